"""Which feet bear the figure. One that does is pinned to its footprint; a free one goes by its leg's angles."""

import math
from typing import Literal

import numpy as np

from arstage.base.arrays import Floats
from arstage.desk.poses.parts import SKELETON
from arstage.figures.rig.parameters import AHEAD, FACING, FOOT_GOALS, FOOT_PIN, HEADING, KNEE, LOAD, PITCH, SIDE, SOFT
from arstage.figures.rig.pose import BodyPose, posed
from arstage.figures.rig.reach import balanced
from arstage.figures.rig.skeleton import HEEL_M, SIDES, STANDARD_JOINTS, both

Support = Literal["left", "both", "right", "neither"]
_BORNE_BY: dict[Support, tuple[bool, bool]] = {
    "left": (True, False),
    "both": (True, True),
    "right": (False, True),
    "neither": (False, False),
}
FEET = both("foot")
_ANKLE_M = float(STANDARD_JOINTS[FEET[0], 2])
_SNAP_M = 0.03  # a foot that is let go this near the floor stands on it


def is_planted(pose: BodyPose, side: int) -> bool:
    return bool(pose.values[FOOT_GOALS[side] + FOOT_PIN] * pose.values[FOOT_GOALS[side] + LOAD] > 0.99)


def support_of(pose: BodyPose) -> Support:
    planted = is_planted(pose, 0), is_planted(pose, 1)
    return next(support for support, feet in _BORNE_BY.items() if feet == planted)


def settled(values: Floats) -> BodyPose:
    """Fit for a key: each foot is wholly planted or wholly free, and a figure on both has its place between them.

    That place is where it stands when the phrase is over.
    """
    pose = posed(SKELETON, values)
    values = pose.values.copy()
    for side in range(2):
        if not is_planted(pose, side):
            free_foot(values, pose, side)
    if support_of(pose) == "both":
        shift = np.mean([values[goal : goal + 2] for goal in FOOT_GOALS], axis=0) - values[:2]
        values[:2] += shift
        shift_hips(values, np.append(-shift, 0))
    return posed(SKELETON, values)


def with_support(pose: BodyPose, support: Support) -> BodyPose:
    """A foot comes down where it is, and the hips shift to bring the weight over the support."""
    values = pose.values.copy()
    for side, bears in enumerate(_BORNE_BY[support]):
        if bears and not is_planted(pose, side):
            free_foot(values, pose, side)
            _aim_foot(values, side, np.append(pose.joints[FEET[side], :2], 0), 1.0)
        elif not bears:  # it keeps its place while the hips shift
            values[FOOT_GOALS[side] + LOAD] = 0
    return settled(balanced(posed(SKELETON, values)).values)


def with_foot_at(pose: BodyPose, side: int, ankle: Floats) -> BodyPose:
    """On the floor and within reach it bears weight, and the hips sink if they must. Elsewhere it is free."""
    values, footprint = pose.values.copy(), ankle - (0, 0, _ANKLE_M)
    if footprint[2] < _SNAP_M:
        footprint[2] = 0
        _aim_foot(values, side, footprint, 1.0)
        stood = settled(values)
        if math.dist(stood.joints[FEET[side], :2], ankle[:2]) < 2 * _SNAP_M:
            return stood
    _aim_foot(values, side, footprint, 0.0)
    # An ankle at its limit tips the foot, which lifts it off its goal.
    miss = footprint + np.array([0, 0, _ANKLE_M]) - posed(SKELETON, values).joints[FEET[side]]
    _aim_foot(values, side, footprint + miss, 0.0)
    return settled(values)


def with_hips_at(pose: BodyPose, point: Floats) -> BodyPose:
    """Planted feet stay, and hold the hips back. A free leg comes along, and bends rather than enter the floor."""
    share, moved = 1.0, pose
    for halving in range(1, 9):
        values = pose.values.copy()
        shift_hips(values, share * (np.maximum(point, (-np.inf, -np.inf, 0.1)) - pose.joints[0]))
        if feet_hold(trial := posed(SKELETON, values), pose):
            moved = trial
            if share == 1:
                break
        share += 0.5**halving * (1 if moved is trial else -1)
    values = moved.values.copy()
    for side, name in enumerate(SIDES):
        lowest_m = min(moved.point(f"{name}_toes")[2], moved.point(f"{name}_foot", (0, HEEL_M, -_ANKLE_M))[2])
        if lowest_m < -0.005 and not is_planted(moved, side):
            _aim_foot(values, side, np.append(moved.joints[FEET[side], :2], 0), 0.0)
    return settled(values)


def feet_hold(pose: BodyPose, before: BodyPose) -> bool:
    """Whether the planted feet still reach their footprints. A heel may rise."""
    toes = [foot + 1 for side, foot in enumerate(FEET) if is_planted(pose, side)]
    return bool(np.abs(pose.joints[toes] - before.joints[toes]).max(initial=0) < _SNAP_M)


def shift_hips(values: Floats, by: Floats) -> None:
    """`by` is in the stage's frame."""
    cosine, sine = math.cos(math.radians(values[FACING])), math.sin(math.radians(values[FACING]))
    values[SIDE : AHEAD + 2] += by[0] * cosine + by[1] * sine, by[0] * sine - by[1] * cosine, by[2]


def free_foot(values: Floats, pose: BodyPose, side: int) -> None:
    """Its footprint is kept under it, so that it comes down truly on the way to a key where it is planted."""
    goal, (x, y, z) = FOOT_GOALS[side], pose.joints[FEET[side]]
    across = pose.rotations[FEET[side], :, 0]
    values[goal : goal + HEADING + 1] = x, y, max(z - _ANKLE_M, 0), math.degrees(math.atan2(across[1], across[0]))
    values[goal + FOOT_PIN] = values[goal + LOAD] = values[goal + SOFT] = 0


def _aim_foot(values: Floats, side: int, footprint: Floats, load: float) -> None:
    goal = FOOT_GOALS[side]
    values[goal : goal + 3] = footprint
    values[goal + PITCH] = values[goal + KNEE] = 0
    values[goal + FOOT_PIN], values[goal + LOAD] = 1, load
