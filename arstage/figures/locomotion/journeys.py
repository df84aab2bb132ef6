"""A walk, turn or step, planned but not yet taken: so that it can be timed, and checked against other figures."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.figures.locomotion.footsteps import FootstepPlanner, Stance, Step
from arstage.figures.locomotion.gait import gait_tracks, seconds_for, standing_tracks, trail_of
from arstage.figures.locomotion.hopping import Hops, hopping_tracks
from arstage.figures.locomotion.manner import manner_named
from arstage.figures.locomotion.strides import GroundHeight
from arstage.figures.motion.timeline import ON_STAGE, Placement, Tracks
from arstage.figures.rig.skeleton import Skeleton

_SPEEDS = (0.3, 2.0)


class Leg(NamedTuple):
    tracks: Callable[[], Tracks]
    seconds: float
    afterward: Callable[[], Tracks] | None = None
    placement: Placement = ON_STAGE  # the frame of its tracks
    settles: bool = True


@dataclass(frozen=True, eq=False)
class Journey:
    legs: tuple[Leg, ...]
    trail: Floats  # (N, 3): seconds from the start, x and y
    end: Stance

    @property
    def seconds(self) -> float:
        return float(self.trail[-1, 0])

    def then(self, other: "Journey") -> "Journey":
        trail = np.vstack([self.trail, other.trail[1:] + np.array([self.seconds, 0, 0])])
        return Journey(self.legs + other.legs, trail, other.end)


@dataclass(frozen=True, eq=False)
class Walker:
    skeleton: Skeleton
    rest: Floats
    ground: GroundHeight

    def planner(self, gait: str = "walk", speed: float = 1.0) -> FootstepPlanner:
        if not _SPEEDS[0] <= speed <= _SPEEDS[1]:
            raise ArstageError(f"A speed must be from {_SPEEDS[0]:g} to {_SPEEDS[1]:g} times the gait's own.")
        return FootstepPlanner(self.skeleton.leg_size, self.ground, manner_named(gait), speed)

    def walking(self, start: Stance, way: Floats, gait: str, facing: float | None, speed: float = 1.0) -> Journey:
        planner, route = self.planner(gait, speed), np.vstack([start.place, way])
        if not (planner.manner.hops and (stances := planner.waypoints(start, route))):
            planner = self.planner() if planner.manner.hops else planner
            return self.taking(planner, start, *planner.along(start, route, facing))
        ready = self.turning(start, stances[0].facing)
        even = Hops.even(planner, [ready.end, *stances])
        leg = Leg(partial(hopping_tracks, planner, self.skeleton, self.rest, even), even.seconds)
        hops = ready.then(Journey((leg,), even.trail, stances[-1]))
        return hops if facing is None else hops.then(self.turning(hops.end, facing))

    def turning(self, start: Stance, facing: float) -> Journey:
        planner = self.planner()
        return self.taking(planner, start, *planner.turn(start, facing))

    def stepping(self, start: Stance, place: Floats) -> Journey:
        planner = self.planner()
        return self.taking(planner, start, *planner.without_turning(start, place))

    def taking(self, planner: FootstepPlanner, start: Stance, steps: list[Step], end: Stance) -> Journey:
        if not steps:
            return Journey((), np.array([(0, *start.place)]), start)
        tracks = partial(gait_tracks, planner, self.skeleton, self.rest, start, steps)
        leg = Leg(tracks, seconds_for(steps), partial(standing_tracks, planner, end, steps))
        return Journey((leg,), trail_of(planner, start, steps), end)
