"""From footsteps to a whole moving body.

The body is keyed at every landing and at the middle of every swing, from where the feet are, and splined between.
So one rule gives a walk, a turn on the spot and a flight of stairs. The legs then reach for the feet exactly.
"""

import math
from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.feet import Foot, FootState, Swing
from arstage.figures.footsteps import STRIDE_M, Footprint, Step, direction
from arstage.figures.ik import bend_leg
from arstage.figures.skeleton import (
    REST_JOINTS,
    SEGMENTS,
    SIDE_SIGNS,
    SIDES,
    BodyPose,
    chain_joints,
    chain_rotations,
    rotations_from_angles,
)
from arstage.figures.spline import Spline

_LEGS = [[SEGMENTS[f"{side}_{part}"] for part in ("thigh", "shin", "foot", "toes")] for side in SIDES]
_HIP_OFFSETS = [REST_JOINTS[leg[0]] - REST_JOINTS[0] for leg in _LEGS]
_THIGH_M, _SHIN_M = -np.diff(REST_JOINTS[_LEGS[0][:3], 2])
_STANDING_PELVIS_M = REST_JOINTS[0, 2] - 0.003  # knees just off the lock
_STRAIGHTEST = 0.9985  # share of a leg's length that it is asked to span
_BOTH_FEET_DOWN = 0.2  # share of a step
_SWAY_M = 0.022
_AHEAD_M = 0.035  # of the feet's midpoint in a full stride, since the rear heel is up and lends its leg length
_READY_S = 0.15  # a figure shifts its weight before the first step
_SETTLE_S = 0.3


def _angles(**degrees: tuple[float, float, float]) -> Floats:
    """Joint angles about x, y and z. A limb's name, such as `forearm`, sets both sides as mirror images."""
    angles = np.zeros((len(SEGMENTS), 3))
    for name, turn in degrees.items():
        if name in SEGMENTS:
            angles[SEGMENTS[name]] = turn
        else:
            angles[SEGMENTS[f"left_{name}"]], angles[SEGMENTS[f"right_{name}"]] = turn, np.multiply(turn, (1, -1, -1))
    return np.radians(angles)


_STANDING = _angles(upper_arm=(3, 1.5, 0), forearm=(-14, 2, 0), hand=(0, 5, 0), fingers=(0, 28, 0))
# Added to that, in proportion to: the left foot's lead, the pace, the weight on the left foot, the turn to come.
_LEAD = _angles(
    pelvis=(0, 0, -5),
    waist=(0, 0, 3),
    ribs=(0, 0, 3),
    chest=(0, 0, 3),
    neck=(0, 0, -4),
    left_upper_arm=(19, 0, 0),
    right_upper_arm=(-19, 0, 0),
    left_forearm=(8, 0, 0),
    right_forearm=(-8, 0, 0),
)
_PACE = _angles(waist=(2, 0, 0), ribs=(1.5, 0, 0), head=(-2, 0, 0), upper_arm=(1, -1.5, 0), forearm=(-8, 0, 0))
_WEIGHT = _angles(pelvis=(0, -2.5, 0), waist=(0, 2, 0), ribs=(0, 1, 0))
_TURN = _angles(chest=(0, 0, 8), neck=(0, 0, 12), head=(0, 0, 14))
_BLENDS = np.array([_LEAD, _PACE, _WEIGHT, _TURN]).reshape(4, -1)


def seconds_for(steps: Sequence[Step]) -> float:
    return _READY_S + sum(step.seconds for step in steps) + _SETTLE_S if steps else 0.0


class Gait:
    """A figure that starts on two footprints, takes some steps (or none) and stands. Time counts from its start."""

    def __init__(self, footprints: tuple[Footprint, Footprint], steps: Sequence[Step], size: float) -> None:
        self._size = size
        prints, time_s = list(footprints), _READY_S
        swings: tuple[list[Swing], list[Swing]] = ([], [])
        times_s, stances = [0.0], [footprints]
        for step in steps:
            margin_s = step.seconds * _BOTH_FEET_DOWN / 2
            swings[step.side].append(
                Swing(prints[step.side], step.lands, time_s + margin_s, time_s + step.seconds - margin_s)
            )
            prints[step.side], time_s = step.lands, time_s + step.seconds
            times_s.append(time_s)
            stances.append((prints[0], prints[1]))
        times_s[-1] = seconds_for(steps)
        self._feet = [Foot(first, swung, size) for first, swung in zip(footprints, swings, strict=True)]
        self._travel = Spline(times_s, self._travel_keys(stances))
        self._carriage = self._key_carriage(times_s, steps)

    def pose_at(self, time_s: float) -> BodyPose:
        x, y, ground, facing, lead, pace, turn = self._travel.at(time_s).tolist()
        height, weight = self._carriage.at(time_s).tolist()
        feet = [foot.at(time_s) for foot in self._feet]
        angles = _STANDING + ((lead, pace, weight, turn) @ _BLENDS).reshape(-1, 3)
        angles[0, 2] += facing
        for (_, _, foot, toes), state in zip(_LEGS, feet, strict=True):
            angles[foot], angles[toes] = (state.pitch, 0, state.facing), (state.toe_pitch, 0, state.facing)
        local = rotations_from_angles(angles)
        rotations = chain_rotations(local)

        sway = weight * _SWAY_M * self._size
        pelvis = np.array([x + sway * math.cos(facing), y + sway * math.sin(facing), height])
        hips = [rotations[0] @ offset * self._size for offset in _HIP_OFFSETS]
        pelvis[2] = min(height, self._highest_pelvis(pelvis, hips, feet))
        for (thigh, _, foot, toes), hip, state in zip(_LEGS, hips, feet, strict=True):
            knee_facing = (state.facing + facing) / 2
            rotations[thigh:foot] = bend_leg(
                pelvis + hip, state.ankle, knee_facing, _THIGH_M * self._size, _SHIN_M * self._size
            )
            rotations[foot], rotations[toes] = local[foot], local[toes]
        return BodyPose(
            rotations, chain_joints(rotations, pelvis, self._size), self._size, np.array([x, y, ground]), facing
        )

    def _travel_keys(self, stances: list[tuple[Footprint, Footprint]]) -> list[tuple[float, ...]]:
        """At each landing: the place between the feet, the facing, and the lead, pace and turn to blend in."""
        facings = [(left.facing + right.facing) / 2 for left, right in stances]
        keys = []
        for index, ((left, right), facing) in enumerate(zip(stances, facings, strict=True)):
            lead = (left.place - right.place)[:2] @ direction(facing) / (STRIDE_M * self._size)
            turn = np.clip(facings[min(index + 1, len(facings) - 1)] - facing, -1, 1) if index else 0
            middle = (left.place + right.place) / 2
            middle[:2] += direction(facing) * abs(lead) * _AHEAD_M * self._size
            keys.append((*middle, facing, lead, abs(lead), turn))
        return keys

    def _key_carriage(self, landings_s: list[float], steps: Sequence[Step]) -> Spline:
        """The pelvis's height, and which foot bears the weight: as high as both legs allow, at each half step."""
        moments = [(landings_s[0], 0)]
        for step, start_s, end_s in zip(steps, landings_s, landings_s[1:], strict=False):
            moments += [((start_s + end_s) / 2, -SIDE_SIGNS[step.side]), (end_s, 0)]
        keys = []
        for time_s, weight in moments:
            _, _, ground, facing, _, pace, _ = self._travel.at(time_s)
            turn = rotations_from_angles(np.array([(0, 0, facing)]))[0]
            hips = [turn @ offset * self._size for offset in _HIP_OFFSETS]
            # The leading leg is at full stretch just before it lands, and the trailing one just after.
            limits = [
                self._highest_pelvis(self._travel.at(near_s), hips, [foot.at(near_s) for foot in self._feet])
                for near_s in (time_s - 0.07, time_s, time_s + 0.07)
            ]
            upright = ground + (_STANDING_PELVIS_M - 0.008 * pace) * self._size
            keys.append((min(upright, *limits), weight))
        return Spline([time_s for time_s, _ in moments], keys)

    def _highest_pelvis(self, pelvis: Floats, hips: list[Floats], feet: list[FootState]) -> float:
        """From which both legs still reach their ankles. `hips` are offsets from the pelvis."""
        reach, heights = _STRAIGHTEST * (_THIGH_M + _SHIN_M) * self._size, []
        for hip, foot in zip(hips, feet, strict=True):
            apart = math.hypot(pelvis[0] + hip[0] - foot.ankle[0], pelvis[1] + hip[1] - foot.ankle[1])
            heights.append(foot.ankle[2] + math.sqrt(max(reach**2 - apart**2, 0.01)) - hip[2])
        return min(heights)
