"""One foot through a walk: it lands on the heel, lies flat, peels off over the ball, and swings.

While it is down it only rotates about a point of the sole that is on the floor, so it cannot slide.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.footsteps import STRIDE_M, Footprint
from arstage.figures.skeleton import REST_JOINTS, SEGMENTS
from arstage.figures.spline import ease

_ANKLE_HEIGHT_M = float(REST_JOINTS[SEGMENTS["left_foot"], 2])
_BALL_AHEAD_M = -float(REST_JOINTS[SEGMENTS["left_toes"], 1])
_HEEL_AHEAD_M = -0.06
_PEEL, _STRIKE = math.radians(42), math.radians(-17)  # pitch, toes down, at lift and landing in a full stride
_PEEL_S, _SETTLE_S = 0.27, 0.13


class FootState(NamedTuple):
    ankle: Floats
    facing: float
    pitch: float  # toes down
    toe_pitch: float


@dataclass(frozen=True, eq=False)
class Swing:
    start: Footprint
    end: Footprint
    lift_s: float
    land_s: float


class Foot:
    def __init__(self, first: Footprint, swings: list[Swing], size: float) -> None:
        self._first, self._swings, self._size = first, swings, size
        self._lifts_s = [swing.lift_s for swing in swings]
        # How much of a full stride each swing is: short steps are taken flat-footed.
        lengths = [np.linalg.norm(swing.end.place - swing.start.place) / (2 * STRIDE_M * size) for swing in swings]
        self._vigours = [min(float(length), 1.0) for length in lengths]

    def at(self, time_s: float) -> FootState:
        upcoming = bisect_right(self._lifts_s, time_s)
        footprint, pitch = self._first, 0.0
        if upcoming:
            swing, vigour = self._swings[upcoming - 1], self._vigours[upcoming - 1]
            if time_s < swing.land_s:
                return self._swinging(swing, vigour, (time_s - swing.lift_s) / (swing.land_s - swing.lift_s))
            footprint, pitch = swing.end, _STRIKE * vigour * (1 - ease((time_s - swing.land_s) / _SETTLE_S))
        if upcoming < len(self._swings):
            lift_s = self._lifts_s[upcoming]
            since_s = max(lift_s - _PEEL_S, self._swings[upcoming - 1].land_s if upcoming else 0.0)
            pitch += _PEEL * self._vigours[upcoming] * max((time_s - since_s) / (lift_s - since_s), 0) ** 2
        return FootState(self._ankle(footprint, pitch), footprint.facing, pitch, min(pitch, 0))

    def _ankle(self, footprint: Footprint, pitch: float) -> Floats:
        pivot = _BALL_AHEAD_M if pitch > 0 else _HEEL_AHEAD_M
        ahead = (pivot * (1 - math.cos(pitch)) + _ANKLE_HEIGHT_M * math.sin(pitch)) * self._size
        up = (pivot * math.sin(pitch) + _ANKLE_HEIGHT_M * math.cos(pitch)) * self._size
        return footprint.place + np.array((ahead * math.sin(footprint.facing), -ahead * math.cos(footprint.facing), up))

    def _swinging(self, swing: Swing, vigour: float, share: float) -> FootState:
        """The footprint itself glides through the air, and the foot rolls on it from ball to heel."""
        travelled, hump = ease(share), math.sin(math.pi * share)
        place = swing.start.place + (swing.end.place - swing.start.place) * travelled
        rise = swing.end.place[2] - swing.start.place[2]
        climbed = ease(share / 0.55) if rise > 0 else ease((share - 0.45) / 0.55)  # up before the riser, down after it
        place[2] = swing.start.place[2] + rise * climbed + (0.03 * self._size + 0.15 * abs(rise)) * hump
        facing = swing.start.facing + (swing.end.facing - swing.start.facing) * travelled
        follow_through = 2.4 * share * (1 - share) ** 3  # the heel is still rising as the toes leave
        pitch = vigour * (_PEEL * (1 - travelled + follow_through) + _STRIKE * travelled)
        toe_pitch = pitch * ease((share - 0.1) / 0.5) if pitch > 0 else pitch
        return FootState(self._ankle(Footprint(place, facing), pitch), facing, pitch, toe_pitch)
