"""A picture of the set itself, as a white card model, for when there is no camera."""

import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import load_program
from arstage.stage.lens import Lens
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

_BACKGROUND = (0.13, 0.115, 0.11, 1.0)  # blue, green, red, alpha
_CARD, _WALLS, _FLOOR, _GRID = (0.98, 0.96, 0.91), (0.78, 0.78, 0.77), (0.6, 0.56, 0.5), (0.53, 0.49, 0.44)
_VIEW_ELEVATION = np.radians(24)


def house_view(stage: Stage, lens: Lens) -> Pose:
    """From high in the middle of the house, just far enough back to take in the whole floor and anyone on it."""
    target = np.array([0, stage.depth * 0.42, 1.0])
    away = np.array([0, -np.cos(_VIEW_ELEVATION), np.sin(_VIEW_ELEVATION)])
    corners = np.concatenate([stage.floor.vertices * (1.04, 1, 1) + (0, 0, height) for height in (-0.4, 2.4)])
    distance = stage.depth / 2 + 1
    while not lens.sees((pose := Pose.looking(target + distance * away, target)).apply(corners)).all():
        distance *= 1.02
    return pose


def draw_virtual_set(context: moderngl.Context, canvas: Canvas, stage: Stage, lens: Lens, pose: Pose) -> Picture:
    """Through a lens without distortion."""
    lift = np.array([0, 0, 0.003])  # above any floor that the set has of its own
    parts = [(Mesh(stage.floor.vertices + lift, stage.floor.faces), _FLOOR), (_metre_grid(stage, 2 * lift[2]), _GRID)]
    for piece in stage.pieces:
        size = np.ptp(piece.mesh.bounds, axis=0)
        parts.append(
            (
                piece.mesh,
                _WALLS
                if piece.mesh.bounds[1, 2] > 3 and (size[:2].max() > 3 or piece.mesh.bounds[0, 2] > 2)
                else _CARD,
            )
        )
    buffer = context.buffer(np.concatenate([_flat_shaded(mesh, colour) for mesh, colour in parts]).astype("f4"))
    program = load_program(context, "card")
    array = context.vertex_array(program, [(buffer, "3f 3f 3f", "position", "normal", "srgb")])
    canvas.begin(lens, pose, Rect(0, 0, lens.width, lens.height), _BACKGROUND)
    context.enable_only(moderngl.DEPTH_TEST)
    array.render()
    picture = np.ascontiguousarray(canvas.read()[..., :3])
    for used in (array, program, buffer):
        used.release()
    return picture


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
