"""The skeleton that a drawing stands for. Start at `drawn_body`.

Each part is lifted off the paper and stood as the rig stands: torso upright, limbs hanging and the foot level.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from arstage.base.arrays import Floats
from arstage.figures.rig.drawing import BONES, PARTS, Drawing, Part
from arstage.figures.rig.outlines import evenly, inked, inside, is_outline
from arstage.figures.rig.skeleton import SEGMENTS, STANDARD_HEIGHT_M, Skeleton, both

# Lengths are metres, for a drawing of the standard height.
LIMB_PEN_M, _TORSO_PEN_M = 0.028, 0.06  # the half width of a part that is a single line
_LEAST_HEAD_M, _LEAST_TORSO_M, _LEAST_LEG_M, _LEAST_ARM_M = 0.07, 0.25, 0.3, 0.22
_UPPER_SHARES = 0.35, 0.65  # of a limb. One that is less even cannot fold
STANDARD_HEAD = np.array([0.096, 0.11])  # half its depth and height
CHIN_M = 0.04  # below the standard head's joint
STARTS_AT: dict[Part, str] = {
    "head": "head",
    "torso": "pelvis",
    "upper arm": "left_upper_arm",
    "lower arm": "left_forearm",
    "upper leg": "left_thigh",
    "lower leg": "left_shin",
    "foot": "left_foot",
}


@dataclass(frozen=True, eq=False)
class DrawnBody:
    """A part's place is (y, z) in the figure's frame: from its joint, or for the torso from the hips."""

    skeleton: Skeleton
    paper: list[Floats]  # each stroke in metres, facing -x
    frames: dict[Part, tuple[Floats, Floats]]  # an origin on the paper, and the matrix that follows it
    shapes: dict[Part, shapely.Polygon]  # in their places
    torso_half_width_m: float
    splay_m: float  # how far outside their bones thick legs are drawn, so as to stay apart
    clearance: float  # degrees that the arms are held out, to pass the torso

    def lifted(self, part: Part, points: Floats) -> Floats:
        origin, matrix = self.frames[part]
        return (points - origin) @ matrix


@lru_cache(maxsize=64)
def drawn_body(drawing: Drawing) -> DrawnBody:
    heights = np.concatenate([stroke.points for stroke in drawing.strokes if stroke.part])[:, 1]
    to_paper = STANDARD_HEIGHT_M / max(np.ptp(heights), 1e-3) * np.array([-drawing.facing, 1])
    paper = [evenly(stroke.points, 64) * to_paper for stroke in drawing.strokes]
    own = {stroke.part: points for stroke, points in zip(drawing.strokes, paper, strict=True) if stroke.part}
    ends = {part: to_paper * [drawing.joint(name) for name in names] for part, names in BONES.items()}
    lengths = _workable({part: math.dist(*pair) for part, pair in ends.items()})

    frames = {part: _frame(ends[part], lengths[part], (0, -1)) for part in PARTS[2:-1]}
    frames["torso"] = _frame(ends["torso"][::-1], lengths["torso"], (0, 1))
    frames["foot"] = _frame(ends["foot"], lengths["foot"], (-1, 0))
    shapes = {part: _fleshed(part, own[part], frames[part], ends[part]) for part in BONES}
    frames["head"], shapes["head"], chin = _head(own["head"])

    shoulder_m = ((ends["upper arm"][0] - frames["torso"][0]) @ frames["torso"][1])[1]
    neck_gap_m = min(chin - ends["torso"][0][1], 0.5)
    scales, torso_half_width_m, clearance = _scales(shapes, lengths, shoulder_m, neck_gap_m)
    skeleton = Skeleton(scales)
    thickest_m = max(_radius(shapes["upper leg"]) * 0.8, _radius(shapes["lower leg"]))
    hips_m = max(thickest_m + 0.012, 0.42 * torso_half_width_m)
    splay_m = max(hips_m - skeleton.offsets[SEGMENTS["left_thigh"], 0], 0.0)
    return DrawnBody(skeleton, paper, frames, shapes, torso_half_width_m, splay_m, clearance)


def _workable(drawn: dict[Part, float]) -> dict[Part, float]:
    """The bones' lengths, changed only where a body could not move with them."""
    lengths: dict[Part, float] = {"torso": max(drawn["torso"], _LEAST_TORSO_M)}
    leg_m = max(drawn["upper leg"] + drawn["lower leg"], _LEAST_LEG_M)
    clear_of_the_floor_m = leg_m + 0.75 * lengths["torso"] - 0.18
    arm_m = max(min(drawn["upper arm"] + drawn["lower arm"], clear_of_the_floor_m), _LEAST_ARM_M)
    limbs: list[tuple[Part, Part, float]] = [("upper leg", "lower leg", leg_m), ("upper arm", "lower arm", arm_m)]
    for upper, lower, whole_m in limbs:
        share = float(np.clip(drawn[upper] / (drawn[upper] + drawn[lower]), *_UPPER_SHARES))
        lengths |= {upper: share * whole_m, lower: (1 - share) * whole_m}
    return lengths | {"foot": float(np.clip(drawn["foot"], 0.08, 0.6 * leg_m))}


def _frame(ends: Floats, length_m: float, way: tuple[float, float]) -> tuple[Floats, Floats]:
    """It turns the bone to point that way, and stretches it to that length."""
    (start, end), drawn_m = ends, math.dist(*ends)
    (x, y), (a, b) = (end - start) / drawn_m, way
    stretch = min(length_m / drawn_m, 3.0)  # joints that were dragged together must not blow the outline up
    return start, stretch * np.outer((x, y), (a, b)) + np.outer((-y, x), (-b, a))


def _fleshed(part: Part, points: Floats, frame: tuple[Floats, Floats], ends: Floats) -> shapely.Polygon:
    """With a core from joint to joint, so that parts always meet."""
    pen_m = _TORSO_PEN_M if part == "torso" else LIMB_PEN_M
    shape, bone = inked((points - frame[0]) @ frame[1], pen_m), (ends - frame[0]) @ frame[1]
    core_m = pen_m if part == "torso" else max(0.48 * shape.area / (math.dist(*bone) + 4 * pen_m), pen_m)
    return shape.union(shapely.LineString(bone).buffer(core_m, quad_segs=3))


def _head(points: Floats) -> tuple[tuple[Floats, Floats], shapely.Polygon, float]:
    """Its frame, its shape, and its chin's height on the paper. It is not turned: a hat stays on top."""
    shape = inside(points, 0.003) if is_outline(points) else shapely.MultiPoint(points).convex_hull
    least = shape.centroid.buffer(_LEAST_HEAD_M)
    low, high = np.reshape((shape := shape.union(least)).bounds, (2, 2))
    origin = np.array([(low[0] + high[0]) / 2, low[1] + CHIN_M * (high[1] - low[1]) / 2 / STANDARD_HEAD[1]])
    return (origin, np.eye(2)), shapely.transform(shape, lambda points: points - origin), low[1]


def _radius(shape: shapely.Polygon) -> float:
    front, _, back, _ = shape.bounds
    return (back - front) / 2


def _scales(
    shapes: dict[Part, shapely.Polygon], lengths: dict[Part, float], shoulder_m: float, neck_gap_m: float
) -> tuple[Floats, float, float]:
    """Business is fitted by these too: the ribs' depth says how a body lies, and the thighs' how it sits."""
    scales = np.ones((len(SEGMENTS), 3))
    trunk, arm_m = lengths["torso"] / 0.6, _radius(shapes["upper arm"])
    head = np.ptp(np.reshape(shapes["head"].bounds, (2, 2)), axis=0) / 2 / STANDARD_HEAD
    depth_m = _radius(shapes["torso"])
    half_width_m = max(depth_m, min(1.35 * depth_m, 0.2))  # people are wider than they are deep, but a ball is not
    shoulder_m = float(np.clip(shoulder_m, 0.395 * trunk, 0.495 * trunk))
    levels = np.linspace(shoulder_m, 0, 8)
    cuts = shapely.intersection(shapely.linestrings([[(-9, z), (9, z)] for z in levels]), shapes["torso"])
    widths_m = shapely.length(cuts) / 2 * half_width_m / depth_m  # from the shoulders down
    shoulders_m = max(widths_m[0], 0.7 * half_width_m, 0.08) + 0.5 * arm_m
    ankle_m = float(np.clip(-0.85 * shapes["foot"].bounds[1], 0.025, 0.14))
    legs = (lengths["upper leg"] + lengths["lower leg"] + ankle_m + 0.04 * trunk) / 0.95
    reach = (lengths["upper arm"] + lengths["lower arm"]) / 0.534

    def stretch(names: str, *factors: float) -> None:
        for name in names.split():
            scales[SEGMENTS[name] if name in SEGMENTS else list(both(name))] = factors

    depth = max(depth_m, 0.75 * head[0] * STANDARD_HEAD[0]) / 0.115
    stretch("pelvis", legs, depth, trunk)
    stretch("waist ribs", shoulders_m / 0.18, depth, trunk)
    stretch("chest", shoulders_m / 0.18, max(min(depth, 1.3 * reach), 0.8 * reach), trunk)
    stretch("collar", shoulders_m / 0.18, 1, (0.52 * trunk - shoulder_m) / 0.025)
    stretch("neck", 1, 1, max(0.03 * trunk + neck_gap_m + CHIN_M * head[1], 0.03) / 0.09)
    stretch("head", head[0], head[0], head[1])
    stretch("upper_arm", 1, 1, lengths["upper arm"] / 0.288)
    stretch("forearm", 1, 1, lengths["lower arm"] / 0.246)
    hand = float(np.clip(_radius(shapes["lower arm"]) / 0.045, 0.85, 1.7))
    stretch("hand fingers index", 1.6 * hand, 1.3 * hand, min(0.85 * hand, 1.15))
    flesh = max((_radius(shapes["upper leg"]) + 0.04 * trunk - 0.02) / 0.112, 0.4)
    stretch("thigh", flesh, flesh, lengths["upper leg"] / 0.42)
    stretch("shin", flesh, flesh, lengths["lower leg"] / 0.41)
    stretch("foot toes", 1, -shapes["foot"].bounds[0] / 0.195, ankle_m / 0.08)
    slopes = np.degrees(np.arctan2(widths_m + 0.7 * arm_m - shoulders_m, shoulder_m - levels))[2:]
    return scales, half_width_m, float(np.clip(slopes.max() - 4, 0, 25))
