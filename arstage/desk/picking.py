"""What lies under a click in the picture."""

from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.figure import Figure
from arstage.figures.rig.skeleton import SEGMENTS
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

_BODY_RADIUS_M, _LEAST_RADIUS_PX = 0.28, 8.0
_BEYOND_THE_EDGE_M = 1.5
_TRUNK_AND_LEGS = [
    SEGMENTS[name] for name in ("pelvis", "ribs", "chest", "head", "left_shin", "right_shin", "left_foot", "right_foot")
]


def figure_under(pixel: Floats, figures: Sequence[Figure], lens: Lens, pose: Pose) -> Figure | None:
    """The nearest to the camera, of those whose trunk, head or legs cover the pixel."""
    hits = []
    for figure in figures:
        spine = pose.apply(figure.pose.joints[_TRUNK_AND_LEGS])
        depth = spine[:, 2].min()
        radius_px = max(_BODY_RADIUS_M * lens.focal[0] / depth, _LEAST_RADIUS_PX) if depth > 0 else 0
        if np.linalg.norm(lens.project(spine) - pixel, axis=1).min() < radius_px:
            hits.append((depth, figure))
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def place_under(pixel: Floats, stage: Stage, lens: Lens, pose: Pose) -> Floats | None:
    """The point of the set or the floor that the pixel shows, or None if it shows neither."""
    eye, direction = pose.eye, lens.rays(pixel) @ pose.rotation
    to_floor = -eye[2] / direction[0, 2] if eye[2] * direction[0, 2] < 0 else 1e6
    (reach,), (face,) = stage.surfaces.cast(eye, direction, to_floor * 1.001)
    point = eye + reach * direction[0]
    return point if face >= 0 and stage.holds(point, _BEYOND_THE_EDGE_M) else None
