"""Plans where and when the feet land, for walking along a path and for turning on the spot."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.skeleton import SIDE_SIGNS

GroundHeight = Callable[[Floats], Floats]  # from places (N, 2) to the height of the floor there (N,)

# For a figure of standard height.
STRIDE_M = 0.66  # from one foot's landing to the other's
_STEP_S = 0.52
_STANDING_HALF_WIDTH_M, _WALKING_HALF_WIDTH_M = 0.1, 0.07
_TOES_OUT = math.radians(8)
_WIDEST_TURN = math.radians(55)  # in one step
_SOLE_M = np.array([-0.05, 0.04, 0.14])  # heel, arch and ball, ahead of the ankle
_SHIFTS_M = np.array([0, 0.06, -0.06, 0.12, -0.12, 0.18, -0.18])  # tried in turn, to get a whole foot onto a stair


@dataclass(frozen=True, eq=False)
class Stance:
    """Where a standing figure is."""

    place: Floats  # (2,)
    facing: float  # radians; not wrapped, so that it changes smoothly through any number of turns


@dataclass(frozen=True, eq=False)
class Footprint:
    place: Floats  # (3,), the floor under the ankle
    facing: float


@dataclass(frozen=True, eq=False)
class Step:
    side: int  # 0 for the left foot
    lands: Footprint
    seconds: float


def direction(facing: float) -> Floats:
    return np.array([math.sin(facing), -math.cos(facing)])


def facing_toward(offset: Floats) -> float:
    return math.atan2(offset[0], -offset[1])


def nearest_turn(facing: float, near: float) -> float:
    """`facing`, plus the whole turns that bring it closest to `near`."""
    return near + math.remainder(facing - near, math.tau)


class FootstepPlanner:
    def __init__(self, size: float, ground: GroundHeight) -> None:
        self._size, self._ground = size, ground
        self._step_s = _STEP_S * math.sqrt(size)  # legs swing as pendulums do

    def standing(self, stance: Stance) -> tuple[Footprint, Footprint]:
        return self._footprint(stance, 0, standing=True), self._footprint(stance, 1, standing=True)

    def plan(self, start: Stance, path: Floats, end_facing: float) -> tuple[list[Step], Stance]:
        """Turn toward the path (N, 2), walk it, and come round to `end_facing`. Also returns the end stance."""
        waypoints = self._waypoints(path, start.facing)
        if waypoints:
            side = int(waypoints[0].facing < start.facing)  # the foot on the side turned to opens the turn
            turn = waypoints[0].facing - start.facing
            spare = math.copysign(max(abs(turn) - _WIDEST_TURN, 0), turn)  # the first stride makes the rest of the turn
            steps = self._pivot(start, start.facing + spare, close=False)
            side = 1 - steps[-1].side if steps else side
            for index, waypoint in enumerate(waypoints[:-1]):
                steps.append(Step((side + index) % 2, self._footprint(waypoint, (side + index) % 2), self._step_s))
            side = (side + len(waypoints) - 1) % 2
            end = Stance(path[-1], nearest_turn(end_facing, waypoints[-1].facing))
            limit = _WIDEST_TURN / 2
            arrival = Stance(
                end.place, waypoints[-1].facing + np.clip(end.facing - waypoints[-1].facing, -limit, limit)
            )
            steps.append(Step(side, self._footprint(arrival, side, standing=True), self._step_s))
            steps.append(Step(1 - side, self._footprint(arrival, 1 - side, standing=True), self._step_s * 0.9))
            closing = self._pivot(arrival, end.facing, close=True)
            if closing and closing[0].side == steps[-1].side:
                steps.pop()  # that foot goes straight into the turn
            return steps + closing, end
        end = Stance(start.place, nearest_turn(end_facing, start.facing))
        return self._pivot(start, end.facing, close=True), end

    def _pivot(self, start: Stance, facing: float, close: bool) -> list[Step]:
        """Steps round on the spot: one foot opens, and the other follows. Unless `close`, the last one is left out."""
        turn = facing - start.facing
        pairs, side = math.ceil((abs(turn) - 0.02) / (1.5 * _WIDEST_TURN)), int(turn < 0)
        steps = []
        for pair in range(1, pairs + 1):
            stance = Stance(start.place, start.facing + turn * pair / pairs)
            steps += [Step(s, self._footprint(stance, s, standing=True), self._step_s * 0.75) for s in (side, 1 - side)]
        return steps if close else steps[:-1]

    def _waypoints(self, path: Floats, facing: float) -> list[Stance]:
        """The body's place at each landing. Strides are shorter at both ends, round bends and on stairs."""
        along = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
        if along[-1] < 0.02:
            return []
        distances = np.linspace(0, along[-1], max(math.ceil(along[-1] / 0.05), 2) + 1)
        places = np.column_stack([np.interp(distances, along, path[:, axis]) for axis in range(2)])
        tangents = np.gradient(places, axis=0)
        facings = np.unwrap(np.arctan2(tangents[:, 0], -tangents[:, 1]))
        facings += nearest_turn(facings[0], facing) - facings[0]
        stride, middles = STRIDE_M * self._size, (distances[1:] + distances[:-1]) / 2
        from_an_end = np.minimum(middles, along[-1] - middles)
        effort = np.diff(distances) / stride * (1 + 0.35 * (from_an_end < 0.8 * stride))
        effort += np.abs(np.diff(facings)) / (2 * _WIDEST_TURN)
        climbs = np.abs(np.diff(self._ground(places))) / (0.3 * self._size)
        spread = max(round(0.5 / distances[1]), 1)  # a riser slows the half metre around it
        effort += np.convolve(climbs, np.ones(spread) / spread)[spread // 2 :][: len(climbs)]
        spent = np.append(0, np.cumsum(effort))
        marks = np.linspace(0, spent[-1], math.ceil(spent[-1]) + 1)[1:]
        x, y, turned = (np.interp(marks, spent, values) for values in (*places.T, facings))
        return [Stance(np.array(place), float(angle)) for *place, angle in zip(x, y, turned, strict=True)]

    def _footprint(self, stance: Stance, side: int, standing: bool = False) -> Footprint:
        sign, ahead = SIDE_SIGNS[side], direction(stance.facing)
        half_width = (_STANDING_HALF_WIDTH_M if standing else _WALKING_HALF_WIDTH_M) * self._size
        place = stance.place + sign * half_width * np.array([-ahead[1], ahead[0]])
        shifts = _SHIFTS_M[:1] if standing else _SHIFTS_M
        soles = place + (shifts[:, None] + _SOLE_M * self._size)[..., None] * ahead
        heights = self._ground(soles.reshape(-1, 2)).reshape(len(shifts), -1)
        flattest = (np.ptp(heights, axis=1) // 0.05).argmin()
        height = heights[flattest].max()
        if standing:  # beside a wall or a drop, both feet keep to the level that the figure stands on
            under = self._ground(stance.place[None])[0]
            height = height if abs(height - under) < 0.25 else under
        toes_out = _TOES_OUT * (1 if standing else 0.5)
        return Footprint(np.append(place + shifts[flattest] * ahead, height), stance.facing + sign * toes_out)
