"""Plans where and when the feet land: along a path, turning on the spot, and stepping back or aside."""

import math
from dataclasses import dataclass, replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.locomotion.manner import Manner
from arstage.figures.locomotion.strides import (
    BALL,
    HIGHEST_STEP_M,
    SOLE_M,
    WIDEST_TURN,
    GroundHeight,
    footing_costs,
    landings,
)
from arstage.figures.motion.curves import short_turn
from arstage.figures.rig.parameters import STANDING_HALF_WIDTH_M, TOES_OUT
from arstage.figures.rig.skeleton import SIDE_SIGNS

# Ahead and to the left: where else a foot may go, to be clear of a stair's edge.
_SHIFTS_M = np.array(
    [*((ahead, 0) for ahead in np.arange(-5, 6) * 0.04), *((0, left) for left in (-0.1, -0.05, 0.05, 0.1))]
)
_SHIFT_COSTS = np.abs(_SHIFTS_M) @ (3.0, 5.0)
_CAREFUL = 1.25
_SIDE_STEP_M, _BACK_STEP_M = 0.36, 0.42
_QUICKEST_TURNING_S, _SLOWEST_TURNING_S = 0.33, 0.45  # for each step


@dataclass(frozen=True, eq=False)
class Stance:
    """Where a standing figure is."""

    place: Floats  # (2,)
    facing: float  # degrees; not wrapped, so that it changes smoothly through any number of turns


@dataclass(frozen=True, eq=False)
class Footprint:
    place: Floats  # (3,), the floor under the ankle
    heading: float
    stance: Floats  # (2,), the figure's place that it was planned for


@dataclass(frozen=True, eq=False)
class Step:
    side: int  # 0 for the left foot
    lands: Footprint
    seconds: float
    lift: float = 1.0  # times the gait's own


def direction(facing: float) -> Floats:
    return np.array([math.sin(math.radians(facing)), -math.cos(math.radians(facing))])


def facing_toward(offset: Floats) -> float:
    return math.degrees(math.atan2(offset[0], -offset[1]))


def nearest_turn(facing: float, near: float) -> float:
    """`facing`, plus the whole turns that bring it closest to `near`."""
    return near + short_turn(float(facing - near))


class FootstepPlanner:
    """Each plan returns the steps, and the stance in which they end."""

    def __init__(self, size: float, ground: GroundHeight, manner: Manner, speed: float = 1.0) -> None:
        """`size` is the legs'. Extra speed comes half from longer strides, if legs allow, and half from haste."""
        self.size, self.ground, self.manner = size, ground, manner
        longer = min(math.sqrt(speed), max(1.05, 0.78 / manner.stride_m))
        self.stride_m = manner.stride_m * size * longer
        self._step_s = manner.step_s * math.sqrt(size) * longer / speed  # legs swing as pendulums do
        self._turning_s = min(max(0.75 * manner.step_s, _QUICKEST_TURNING_S), _SLOWEST_TURNING_S) * math.sqrt(size)

    def standing(self, stance: Stance) -> tuple[Footprint, Footprint]:
        return self._footprint(stance, 0), self._footprint(stance, 1)

    def along(self, start: Stance, path: Floats, end_facing: float | None) -> tuple[list[Step], Stance]:
        """Turn toward the path (N, 2), walk it, and come round to `end_facing`."""
        waypoints = self.waypoints(start, path)
        if not waypoints:
            return self.turn(start, start.facing if end_facing is None else end_facing)
        turn = waypoints[0].facing - start.facing
        spare = math.copysign(max(abs(turn) - WIDEST_TURN, 0), turn)  # the first stride makes the rest of the turn
        steps = self._pivot(start, start.facing + spare)[:-1]
        side = 1 - steps[-1].side if steps else int(turn < 0)  # the foot on the side turned to opens the turn
        # A step that has anything to climb or clear, since that foot's last landing, takes longer.
        places = np.array([start.place, start.place, *(waypoint.place for waypoint in waypoints)])
        passed = self.ground(np.linspace(places[:-2], places[2:], 12).reshape(-1, 2)).reshape(12, -1)
        long = np.maximum(np.linalg.norm(places[2:] - places[:-2], axis=1) / (2 * self.stride_m), 1)
        for waypoint, slower in zip(
            waypoints[:-1], np.where(np.ptp(passed, axis=0) > 0.05, _CAREFUL, 1) * long, strict=False
        ):
            step = self._step(side, self._footprint(waypoint, side, striding=True))
            steps.append(replace(step, seconds=step.seconds * slower))
            side = 1 - side
        heading = waypoints[-1].facing
        end = Stance(path[-1], heading if end_facing is None else nearest_turn(end_facing, heading))
        arrival = Stance(end.place, heading + min(max(end.facing - heading, -WIDEST_TURN / 2), WIDEST_TURN / 2))
        steps.append(self._step(side, self._footprint(arrival, side)))
        steps.append(Step(1 - side, self._footprint(arrival, 1 - side), max(0.9 * self._step_s, self._turning_s)))
        closing = self._pivot(arrival, end.facing)
        if closing and closing[0].side == steps[-1].side:
            steps.pop()  # that foot goes straight into the turn
        return steps + closing, end

    def turn(self, start: Stance, facing: float) -> tuple[list[Step], Stance]:
        end = Stance(start.place, nearest_turn(facing, start.facing))
        steps = self._pivot(start, end.facing)
        return steps, end if steps else start

    def without_turning(self, start: Stance, place: Floats) -> tuple[list[Step], Stance]:
        """Feet pass each other going back or forward. Going aside, one opens and the other closes."""
        offset, end = place - start.place, Stance(place, start.facing)
        ahead, left = offset @ direction(start.facing), offset @ direction(start.facing + 90)
        side, distance = int(left < 0), math.hypot(ahead, left)
        if distance < 0.02:
            return [], start
        if abs(left) > 0.35 * abs(ahead):
            pairs = math.ceil(distance / (_SIDE_STEP_M * self.size))
            shares = [(number // 2 + 1) / pairs for number in range(2 * pairs)]
        else:
            count = math.ceil(distance / (_BACK_STEP_M * self.size))
            shares = [min(number + 1, count) / count for number in range(count + 1)]
        steps = []
        for share in shares:
            steps.append(self._step(side, self._footprint(Stance(start.place + share * offset, start.facing), side)))
            side = 1 - side
        return steps, end

    def waypoints(self, start: Stance, path: Floats) -> list[Stance]:
        marks = landings(path, self.stride_m, self.size, self.ground)
        whole_turns = nearest_turn(marks[0, 2], start.facing) - marks[0, 2] if len(marks) else 0.0
        return [Stance(mark[:2], float(mark[2] + whole_turns)) for mark in marks]

    def _step(self, side: int, lands: Footprint) -> Step:
        return Step(side, lands, self._step_s * (1 - self.manner.limp * SIDE_SIGNS[side]))

    def _pivot(self, start: Stance, facing: float) -> list[Step]:
        """Steps round on the spot: one foot opens, and the other follows."""
        turn = facing - start.facing
        pairs, side = math.ceil((abs(turn) - 1) / (1.4 * WIDEST_TURN)), int(turn < 0)
        stances = [Stance(start.place, start.facing + turn * pair / pairs) for pair in range(1, pairs + 1)]
        return [Step(s, self._footprint(stance, s), self._turning_s) for stance in stances for s in (side, 1 - side)]

    def _footprint(self, stance: Stance, side: int, striding: bool = False) -> Footprint:
        sign, left = SIDE_SIGNS[side], direction(stance.facing + 90)
        ahead = direction(heading := stance.facing + sign * TOES_OUT * (0.5 if striding else 1))
        half_width = (self.manner.half_width_m if striding else STANDING_HALF_WIDTH_M) * self.size
        place = stance.place + sign * half_width * left
        soles = place + _SHIFTS_M[:, None] @ np.array([ahead, left]) + (SOLE_M * self.size)[:, None] * ahead
        heights = self.ground(np.vstack([stance.place, soles.reshape(-1, 2)]))
        under, heights = heights[0], heights[1:].reshape(len(soles), -1)
        # Beside a wall, furniture or a drop, both feet keep to the level that the figure is on.
        heights = np.where(np.abs(heights - under) < (HIGHEST_STEP_M if striding else 0.25), heights, under)
        best = (footing_costs(heights) + _SHIFT_COSTS).argmin()
        sole = heights[best, : BALL + 1]
        place = np.append(soles[best, 1], sole[BALL - 1 :].mean() if np.ptp(sole) < 0.03 else sole.max())
        return Footprint(place, heading, stance.place)
