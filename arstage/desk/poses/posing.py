"""Changes to one pose: an angle set, a segment aimed, a hand placed. Each gives a new pose, within the limits."""

import numpy as np

from arstage.base.arrays import Floats
from arstage.desk.poses import footing
from arstage.desk.poses.footing import FEET, is_planted, settled, support_of
from arstage.desk.poses.parts import ON_THE_FLOOR, PARAMETERS, SKELETON, WHOLE, range_of
from arstage.figures.motion.curves import short_turn
from arstage.figures.motion.mixing import carry_feet, place
from arstage.figures.rig.limbs import ankle_over
from arstage.figures.rig.parameters import (
    ELBOW,
    FIGURE,
    FOOT_GOALS,
    FOOT_PIN,
    HAND_GOALS,
    HAND_PIN,
    HIGHEST,
    INDEX,
    KNEE,
    LOWEST,
    PITCH,
    is_circular,
    mirrored,
)
from arstage.figures.rig.pose import BodyPose, posed
from arstage.figures.rig.reach import reach
from arstage.figures.rig.skeleton import PALM, SEGMENTS, SIDES
from arstage.show.keyed_playback import LEG_ANGLES

_HINGES = {"forearm": "upper_arm", "shin": "thigh"}  # each is aimed with the help of the twist above it
_SWIVELS = np.array(sorted(range(-120, 121, 4), key=abs), float)  # of an elbow, least first
_MIRRORS = np.array([(INDEX[other], sign) for other, sign in map(mirrored, FIGURE.names)])


def parameters_of(part: str, pose: BodyPose) -> tuple[str, ...]:
    """Those that can be set. The floor decides a planted foot's angles, so that is set by its footprint."""
    side, _, limb = part.partition("_")
    if limb in ("foot", "toes") and is_planted(pose, SIDES.index(side)):
        return ON_THE_FLOOR[side]
    return PARAMETERS[part]


def reading(pose: BodyPose, parameter: str) -> float:
    return short_turn(pose[parameter]) if is_circular(parameter) else pose[parameter]


def with_value(pose: BodyPose, parameter: str, value: float) -> BodyPose:
    """Of two planted feet, a leg that is bent leaves the floor. Bending the only support moves the body over it."""
    value = value if is_circular(parameter) else float(np.clip(value, *range_of(parameter)))
    if leg := LEG_ANGLES.get(parameter):
        if support_of(pose) == leg:
            return _over_the_support(pose, SIDES.index(leg), parameter, value)
        pose = _lifted(pose, SIDES.index(leg))
    values = pose.values.copy()
    values[INDEX[parameter]] = value
    if parameter in PARAMETERS[WHOLE]:
        carry_feet(values, pose.values[:4].copy(), np.ones(2, bool))
        if parameter == "facing" and (support := support_of(pose)) in SIDES:  # it pivots on that foot
            goal = FOOT_GOALS[SIDES.index(support)]
            was = values[:4].copy()
            values[:2] += pose.values[goal : goal + 2] - values[goal : goal + 2]
            carry_feet(values, was, np.ones(2, bool))
    elif parameter.endswith("foot.pitch"):  # the body rises with the heel
        side = SIDES.index(parameter.partition("_")[0])
        before, after = (ankle_over(values, SKELETON.offsets, side, at) for at in (pose[parameter], value))
        footing.shift_hips(values, np.array([0, 0, after[2] - before[2]]))
    return settled(values)


def aimed(pose: BodyPose, segment: str, held: Floats, target: Floats) -> BodyPose:
    """Turns a segment about its joint, so that the point `held`, in its own frame, lies toward the target."""
    side, _, limb = segment.partition("_")
    names = [name for name in PARAMETERS[segment] if not name.endswith("twist")]
    names += [f"{side}_{_HINGES[limb]}.twist"] if limb in _HINGES else []
    if names[0] in LEG_ANGLES:
        pose = _lifted(pose, SIDES.index(side))
    index, free, values = SEGMENTS[segment], [INDEX[name] for name in names], pose.values.copy()
    wanted = target - pose.joints[index]
    wanted /= max(np.linalg.norm(wanted), 1e-9)

    def error(values: Floats) -> Floats:
        return np.degrees(posed(SKELETON, values).rotations[index] @ held / np.linalg.norm(held) - wanted)

    for _ in range(20):
        missed, slopes = error(values), np.empty((3, len(free)))
        for column, at in enumerate(free):
            nudged, nudge = values.copy(), -0.1 if values[at] > 0.5 * (LOWEST[at] + HIGHEST[at]) else 0.1
            nudged[at] += nudge
            slopes[:, column] = (error(nudged) - missed) / nudge
        step = np.linalg.solve(slopes.T @ slopes + 0.25 * np.eye(len(free)), -slopes.T @ missed)
        values[free] = np.clip(values[free] + np.clip(step, -20, 20), LOWEST[free], HIGHEST[free])
        if np.abs(step).max() < 0.02:
            break
    return settled(values)


def with_hand_at(pose: BodyPose, side: int, palm: Floats, whole_body: bool = False) -> BodyPose:
    """By the arm alone, its elbow swung no more than the limits need, or else with the trunk and hips helping."""
    hand, goal = f"{SIDES[side]}_hand", HAND_GOALS[side]

    def pinned(point: Floats, swivel: float) -> BodyPose:
        values = pose.values.copy()
        values[goal : goal + 3], values[goal + ELBOW], values[goal + HAND_PIN] = point, swivel, 1
        return posed(SKELETON, values)

    here, twist = pose.point(hand, PALM), f"{SIDES[side]}_upper_arm.twist"
    own = min(_SWIVELS, key=lambda swivel: abs(pinned(here, swivel)[twist] - pose[twist]))
    trials = [pinned(palm, own + swivel) for swivel in _SWIVELS]
    misses_m = np.array([np.linalg.norm(trial.point(hand, PALM) - palm) for trial in trials])
    values = trials[int(np.argmax(misses_m < misses_m.min() + 0.005))].values.copy()
    values[goal : goal + HAND_PIN + 1] = FIGURE.rest[goal : goal + HAND_PIN + 1]
    if whole_body and misses_m.min() > 0.005:
        values = reach(posed(SKELETON, values), {hand: palm}, slack=2.0).pose.values
    return settled(values)


def at_ease(pose: BodyPose) -> BodyPose:
    """Standing where it is, and facing as it does."""
    values = FIGURE.rest.copy()
    place(values, *pose.values[:4])
    return settled(values)


def mirror_image(pose: BodyPose) -> BodyPose:
    """Left for right, where it is."""
    values, (x, y, z, facing) = pose.values.copy(), pose.values[:4]
    place(values, -x, -y, -z, 0.0)
    place(values, 0.0, 0.0, 0.0, -facing)
    values = values[_MIRRORS[:, 0]] * _MIRRORS[:, 1]
    place(values, x, y, z, facing)
    for goal in HAND_GOALS:
        values[goal : goal + 3] = 0
    return settled(values)


def _lifted(pose: BodyPose, side: int) -> BodyPose:
    values = pose.values.copy()
    footing.free_foot(values, pose, side)
    return posed(SKELETON, values)


def _over_the_support(pose: BodyPose, side: int, parameter: str, value: float) -> BodyPose:
    goal, twist = FOOT_GOALS[side], INDEX[f"{SIDES[side]}_thigh.twist"]
    values = pose.values.copy()
    values[INDEX[parameter]], values[goal + FOOT_PIN] = value, 0
    wanted = values[twist]
    ankle = ankle_over(values, SKELETON.offsets, side, values[goal + PITCH])
    footing.shift_hips(values, ankle - posed(SKELETON, values).joints[FEET[side]])
    values[goal + FOOT_PIN] = 1
    for _ in range(4):  # a pinned thigh's twist comes from how far the knee is turned out
        values[goal + KNEE] += wanted - posed(SKELETON, values).values[twist]
    return settled(values)
