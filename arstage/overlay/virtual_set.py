"""A picture of the set itself, as a white card model, for when there is no camera."""

from collections.abc import Collection, Sequence
from itertools import product

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import load_program
from arstage.stage.lens import Lens
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage
from arstage.stage.viewpoint import Viewpoint

_BACKGROUND = (0.13, 0.115, 0.11, 1.0)  # blue, green, red, alpha
CARD, WALLS, FLOOR, _GRID = (0.98, 0.96, 0.91), (0.78, 0.78, 0.77), (0.6, 0.56, 0.5), (0.53, 0.49, 0.44)
_MASKING = (0.1, 0.09, 0.1)
_VIEW_ELEVATION, _FILLED = np.radians(24), 0.95  # and the share of the picture that the stage takes
_FARTHEST_M = 2000.0
_BESIDE_M, _TALLEST = 1.0, 0.6  # the set is framed this far beyond the floor, and up to this share of its width


def house_viewpoint(stage: Stage, size: tuple[int, int]) -> Viewpoint:
    """From high in the middle of the house, just far enough back to take in the floor, anyone on it, and the set."""
    floor, beside = stage.floor.bounds, np.multiply([(-1, -1, 0), (1, 1, 0)], _BESIDE_M)
    acting = np.add(floor, [(0, 0, -0.4), (0, 0, 2.4)])
    limits = np.add(floor + beside, [(0, 0, -0.4), (0, 0, _TALLEST * stage.width)])
    boxes = [acting, *(np.clip(piece.mesh.bounds, *limits) for piece in stage.pieces)]
    corners = np.array([corner for box in boxes for corner in product(*np.transpose(box))])
    sine, cosine = np.sin(_VIEW_ELEVATION), np.cos(_VIEW_ELEVATION)
    ahead, up = np.array([0, cosine, -sine]), np.array([0, sine, cosine])
    depths, heights = corners @ ahead, corners @ up
    across = _FILLED * np.tan(np.radians(Viewpoint.model_fields["view_deg"].default / 2))  # the slopes of the edges
    upward = across * size[1] / size[0]
    top, bottom = (heights - upward * depths).max(), (-heights - upward * depths).max()
    depth = min(-(top + bottom) / (2 * upward), (depths - np.abs(corners[:, 0]) / across).min())
    eye = max(depth, -_FARTHEST_M) * ahead + (top - bottom) / 2 * up
    target = eye + ahead * (0.42 * stage.depth - eye[1]) / cosine
    return Viewpoint(eye=eye.tolist(), target=target.tolist(), cutaway=True)


def is_wall(bounds: Floats) -> bool:
    return bool(bounds[1, 2] > 2.3 and (np.ptp(bounds[:, :2], axis=0).max() > 3 or bounds[0, 2] > 2))


class VirtualSet:
    def __init__(self, context: moderngl.Context, stage: Stage, pieces: Sequence[Piece]) -> None:
        """Pieces after the stage's own are black masking."""
        self._context, self._canvases = context, (Canvas(context), Canvas(context, 1))
        lift = np.array([0, 0, 0.003])  # above any floor that the set has of its own
        floor = _flat_shaded(Mesh(stage.floor.vertices + lift, stage.floor.faces), FLOOR)
        parts = [np.concatenate([floor, _flat_shaded(_metre_grid(stage, 2 * lift[2]), _GRID)])]
        for piece in pieces:
            card = WALLS if is_wall(piece.mesh.bounds) else CARD
            parts.append(_flat_shaded(piece.mesh, card if piece in stage.pieces else _MASKING))
        self._starts = np.cumsum([0, *map(len, parts)]).tolist()
        self._array = context.vertex_array(
            load_program(context, "card"),
            [(context.buffer(np.concatenate(parts).astype("f4")), "3f 3f 3f", "position", "normal", "srgb")],
        )

    def draw(self, lens: Lens, pose: Pose, pieces: Collection[int], rough: bool) -> Picture:
        """Through a lens without distortion. A `rough` one has one sample a pixel."""
        canvas = self._canvases[rough]
        canvas.begin(lens, pose, Rect(0, 0, lens.width, lens.height), _BACKGROUND)
        self._context.enable_only(moderngl.DEPTH_TEST)
        for part in (0, *(piece + 1 for piece in sorted(pieces))):
            self._array.render(vertices=self._starts[part + 1] - self._starts[part], first=self._starts[part])
        return cv2.cvtColor(canvas.read(), cv2.COLOR_BGRA2BGR)


def _metre_grid(stage: Stage, height: float) -> Mesh:
    half, line = stage.width / 2, 0.015
    across = [Mesh.box((-half, y - line, 0), (half, y + line, height)) for y in np.arange(1, stage.depth)]
    along = [Mesh.box((x - line, 0, 0), (x + line, stage.depth, height)) for x in np.arange(1 - np.ceil(half), half)]
    return Mesh.joined(across + along)


def _flat_shaded(mesh: Mesh, colour: tuple[float, float, float]) -> Floats:
    normals = mesh.area_vectors()
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    corners = mesh.triangles.reshape(-1, 3)
    return np.column_stack([corners, np.repeat(normals, 3, axis=0), np.tile(colour, (len(corners), 1))])
