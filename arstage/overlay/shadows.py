"""Where the soft contact shadows lie. Each is a row: its centre, its darkness, and its two half axes on the floor."""

import math
from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.figures.figure import Figure
from arstage.figures.rig.skeleton import SEGMENTS, SIDES
from arstage.overlay.silhouettes import run_box

_REACH_M = 0.15  # a surface this far above or below a shadow's floor takes none of it
_FAINTEST = 0.03
_BODY_RADIUS_M, _BODY_DARKNESS, _BODY_FADE_M = 0.5, 0.2, 0.9
_HEM_DARKNESS, _HEM_FADE_M = 0.55, 0.3
_ITEM_DARKNESS, _ITEM_FADE_M = 0.65, 0.15

# Parts that darken the floor as they near it: the joints at their two ends, then in metres how high the lower of
# those is when the part touches, the shadow's radius, and the further height at which it has faded to a third.
_PARTS: list[tuple[str, str, float, float, float]] = [
    ("pelvis", "neck", 0.13, 0.4, 0.2),
    ("neck", "head", 0.13, 0.26, 0.1),
] + [
    (f"{side}_{start}", f"{side}_{end}", touching, radius, fade)
    for side in SIDES
    for start, end, touching, radius, fade in (
        ("foot", "toes", 0.03, 0.17, 0.07),
        ("shin", "foot", 0.06, 0.16, 0.08),
        ("thigh", "shin", 0.08, 0.2, 0.08),
        ("forearm", "fingers", 0.03, 0.12, 0.06),
    )
]
_ENDS = np.array([(SEGMENTS[part[0]], SEGMENTS[part[1]]) for part in _PARTS])
_SIZES = np.array([part[2:] for part in _PARTS], float)
_CONTACT_DARKNESS = 0.5
_HEAD, _LEFT_FOOT, _RIGHT_FOOT = SEGMENTS["head"], SEGMENTS["left_foot"], SEGMENTS["right_foot"]


def figure_shadows(figure: Figure, skirted: bool) -> Floats:
    pose = figure.pose
    return _under_body(pose.joints, pose.ground[2], pose.size, skirted)


def item_shadows(corners: Floats, figures: Sequence[Figure]) -> Floats:
    """An item does not know its floor, so take that of the nearest figure."""
    middle, bottom = corners.mean(axis=0), corners[:, 2].min()
    grounds = [figure.pose.ground for figure in figures]
    floor = min(bottom, min(grounds, key=lambda ground: math.dist(ground, middle))[2] if grounds else 0.0)
    darkness = _ITEM_DARKNESS * math.exp((floor - bottom) / _ITEM_FADE_M)
    if darkness < _FAINTEST:
        return np.empty((0, 8))
    spreads, ways = np.linalg.eigh(np.cov(corners[:, :2].T))
    axes = ways * (2 * np.sqrt(np.maximum(spreads, 0)) + 0.08)
    return np.array([(*middle[:2], floor, darkness, *axes.T.ravel())])


def contact_capsules(shadows: Floats) -> Floats:
    """Round each: two ends and a radius."""
    radii = np.sqrt((shadows[:, 4:].reshape(-1, 2, 2) ** 2).sum(axis=2)).max(axis=1)
    return np.column_stack([shadows[:, :3], shadows[:, :3], radii])


@kernel
def darken_by_contact(shadows: Floats, points: Floats, normals: Floats, left: Floats) -> None:
    """`left` is the factor for each point's colour."""
    last = 0
    while last < len(points):
        first = last
        last, middle, half = run_box(points, first)
        for row in range(len(shadows)):
            x, y, z, darkness = shadows[row, 0], shadows[row, 1], shadows[row, 2], shadows[row, 3]
            a, b, c, d = shadows[row, 4], shadows[row, 5], shadows[row, 6], shadows[row, 7]
            if abs(middle[0] - x) > half[0] + abs(a) + abs(c) or abs(middle[1] - y) > half[1] + abs(b) + abs(d):
                continue
            long, short = 1 / (a * a + b * b), 1 / (c * c + d * d)
            for i in range(first, last):
                dx, dy = points[i, 0] - x, points[i, 1] - y
                falloff = 1 - ((dx * a + dy * b) * long) ** 2 - ((dx * c + dy * d) * short) ** 2
                level = min(1.3 * (1 - abs(points[i, 2] - z) / _REACH_M), 1.0)
                if falloff > 0 and level > 0:
                    left[i] *= 1 - darkness * falloff * falloff * level * (0.6 + 0.4 * normals[i, 2])


@kernel
def _under_body(joints: Floats, ground: float, size: float, skirted: bool) -> Floats:
    """A wide faint one from the feet to the head, and a tight dark one under each part that is near the floor."""
    shadows, lowest = np.empty((len(_ENDS) + 2, 8)), joints[:, 2].min()
    feet, floor = (joints[_LEFT_FOOT] + joints[_RIGHT_FOOT]) / 2, min(ground, lowest)
    darkness = _BODY_DARKNESS * math.exp((floor - lowest) / _BODY_FADE_M)
    count = _stretch(shadows, 0, feet, joints[_HEAD], ground, darkness, _BODY_RADIUS_M * size)
    if skirted:
        darkness = _HEM_DARKNESS * math.exp((floor - lowest) / _HEM_FADE_M)
        count = _stretch(shadows, count, joints[_LEFT_FOOT], joints[_RIGHT_FOOT], floor, darkness, 0.38 * size)
    for part in range(len(_ENDS)):
        start, end = joints[_ENDS[part, 0]], joints[_ENDS[part, 1]]
        low, high = min(start[2], end[2]), max(start[2], end[2])
        gap = max(max(low, high - 0.12 * size) - _SIZES[part, 0] * size - ground, 0.0)  # an upright part casts none
        darkness = _CONTACT_DARKNESS * math.exp(-gap / _SIZES[part, 2])
        count = _stretch(shadows, count, start, end, min(ground, low), darkness, _SIZES[part, 1] * size)
    return shadows[:count]


@kernel
def _stretch(
    shadows: Floats, row: int, start: Floats, end: Floats, floor: float, darkness: float, radius: float
) -> int:
    """Write an oval round the two points, unless it is too faint to see. Returns the next row."""
    if darkness < _FAINTEST:
        return row
    x, y = end[0] - start[0], end[1] - start[1]
    half, angle = radius + 0.55 * math.hypot(x, y), math.atan2(y, x)
    shadows[row, 0], shadows[row, 1] = start[0] + x / 2, start[1] + y / 2
    shadows[row, 2], shadows[row, 3] = floor, darkness
    shadows[row, 4], shadows[row, 5] = half * math.cos(angle), half * math.sin(angle)
    shadows[row, 6], shadows[row, 7] = -radius * math.sin(angle), radius * math.cos(angle)
    return row + 1
