"""The ground plan as a picture. It is seen through a very long lens from overhead, so it works like any other view."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.blocking.height_map import HEADROOM_M
from arstage.blocking.section import LEAST_RISE_M, section
from arstage.figures.figure import Figure, Item, rgb
from arstage.figures.locomotion.footsteps import direction
from arstage.figures.rig.skeleton import SEGMENTS
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage
from arstage.stage.viewpoint import Viewpoint

_VIEW_DEG, _MARGIN_M = 5.0, 1.0
_SAMPLES, _SHIFT = 2, 4  # across a pixel; and the fractional bits of OpenCV's drawing coordinates
# Blue, green and red.
_OFF_STAGE, _FLOOR, _AREA_LINE, _EDGE, _INK = (22, 19, 18), (54, 46, 42), (76, 66, 60), (190, 180, 172), (20, 18, 16)
_TONES = {0.0: 54, 0.15: 72, 0.8: 104, 1.8: 118, 2.4: 142}  # grey level by height
_MASKING = (128, 92, 112)


def plan_view(stage: Stage, aspect: float) -> Viewpoint:
    """The whole floor, in a picture of that width over height."""
    across_m = max(stage.width + 3 * _MARGIN_M, (stage.depth + 2.1 * _MARGIN_M) * aspect)
    return plan_over((0, stage.depth / 2), across_m)


def plan_over(middle: Sequence[float], across_m: float) -> Viewpoint:
    height_m = min(max(across_m, 2.0), 400.0) / 2 / math.tan(math.radians(_VIEW_DEG / 2))
    x, y = np.clip(middle[:2], -200, 200).tolist()
    return Viewpoint(eye=(x, y, height_m), target=(x, y, 0), view_deg=_VIEW_DEG)


def plan_width_m(view: Viewpoint) -> float:
    return 2 * view.eye[2] * math.tan(math.radians(view.view_deg / 2))


def draw_plan(stage: Stage, lens: Lens, pose: Pose, masking: Sequence[Piece] = ()) -> Picture:
    """Lighter is higher. Lintels are left out, so doorways show as gaps. The theatre's masking is mauve."""
    cell_m, shape = pose.eye[2] / lens.focal[0] / _SAMPLES, (lens.width * _SAMPLES, lens.height * _SAMPLES)
    corner = pose.eye[:2] - cell_m * np.array(shape) / 2
    heights = np.ascontiguousarray(section(stage.scenery.triangles, corner, shape, cell_m).T[::-1])

    def pixel(x: float, y: float) -> tuple[int, int]:
        return round((x - corner[0]) / cell_m), round(shape[1] - (y - corner[1]) / cell_m)

    picture, half = np.full((*heights.shape, 3), _OFF_STAGE, np.uint8), stage.width / 2
    cv2.rectangle(picture, pixel(-half, 0), pixel(half, stage.depth), _FLOOR, cv2.FILLED)
    for share in (1 / 3, 2 / 3):
        x, y = (share - 0.5) * stage.width, share * stage.depth
        cv2.line(picture, pixel(x, 0), pixel(x, stage.depth), _AREA_LINE, 2)
        cv2.line(picture, pixel(-half, y), pixel(half, y), _AREA_LINE, 2)
    cv2.rectangle(picture, pixel(-half, 0), pixel(half, stage.depth), _AREA_LINE, 2)
    raised = heights > LEAST_RISE_M
    picture[raised] = np.interp(heights[raised], list(_TONES), list(_TONES.values()))[:, None] * (1.08, 1, 0.95)
    picture[cv2.morphologyEx(heights, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > LEAST_RISE_M] = _EDGE
    for low, high in (piece.mesh.bounds for piece in masking if piece.mesh.bounds[0, 2] < HEADROOM_M):
        cv2.rectangle(picture, pixel(*low[:2]), pixel(*high[:2]), _MASKING, cv2.FILLED)
        cv2.rectangle(picture, pixel(*low[:2]), pixel(*high[:2]), _MASKING, 3)
    return cv2.resize(picture, (lens.width, lens.height), interpolation=cv2.INTER_AREA)


def draw_symbols(picture: Picture, figures: Sequence[Figure], items: Sequence[Item], lens: Lens, pose: Pose) -> None:
    """Shoulders that show the body's facing, and a head with a nose that shows the gaze."""
    scale = lens.focal[0] / pose.eye[2]

    def pixels(points: Floats) -> Floats:
        flat = np.reshape(points, (-1, 2))
        return np.round(lens.project(pose.apply(np.column_stack([flat, np.zeros(len(flat))]))) * 2**_SHIFT).astype("i4")

    def blot(outline: Floats, colour: str) -> None:
        cv2.fillPoly(picture, [pixels(outline)], (255 * rgb(colour)[::-1]).tolist(), cv2.LINE_AA, _SHIFT)
        cv2.polylines(picture, [pixels(outline)], True, _INK, 1, cv2.LINE_AA, _SHIFT)

    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    for figure in figures:
        body, size = figure.pose, max(figure.pose.size, 34 / scale)
        head, hips, feet = (body.joints[SEGMENTS[name], :2] for name in ("head", "pelvis", "left_foot"))
        across, ahead = direction(body.facing + 90), direction(body.facing)
        for start, end in ((hips, head), (hips, (feet + body.joints[SEGMENTS["right_foot"], :2]) / 2)):
            if math.dist(start, end) > 0.35:  # sitting or lying
                blot(
                    cv2.convexHull(np.vstack([start + 0.15 * circle, end + 0.11 * circle]).astype("f4")),
                    figure.look.colour,
                )
        blot((hips + head) / 2 + size * circle @ np.array([0.33 * across, 0.19 * ahead]), figure.look.colour)
        left = body.rotations[SEGMENTS["head"], :2, 0] / max(np.hypot(*body.rotations[SEGMENTS["head"], :2, 0]), 1e-6)
        face = np.vstack([(0.27, 0), 0.125 * circle[3:-2]])
        blot(head + size * face @ np.array([(left[1], -left[0]), left]), "#f4efe6")
    for item in items:
        blot(item.place[:2] + max(0.07, 3 / scale) * circle[3::6], item.colour)
