"""Hopping along a path on the right foot, with the left carried."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.locomotion.feet import Swing, foot_tracks, level_toes
from arstage.figures.locomotion.footsteps import Footprint, FootstepPlanner, Stance, direction
from arstage.figures.locomotion.gait import body_tracks, relaxing, within_reach
from arstage.figures.motion.curves import Track
from arstage.figures.motion.laws import GRAVITY
from arstage.figures.rig.parameters import RISE, SIDE
from arstage.figures.rig.skeleton import Skeleton

_ONTO_ONE_FOOT_S, _LONGEST_DIP_S = 0.55, 0.2
_CARRIED = (0.24, 0.2, 62.0)  # the free foot: metres behind and up, and its pitch


@dataclass(frozen=True, eq=False)
class Hops:
    """From standing in the first stance, by a hop to each of the others, to standing in the last."""

    stances: Sequence[Stance]
    prints: Sequence[Footprint]  # of the right foot, in each
    airs_s: Floats  # of each hop
    downs_s: Floats  # on the floor, after each

    @staticmethod
    def even(planner: FootstepPlanner, stances: Sequence[Stance]) -> "Hops":
        hops_s = np.full(len(stances) - 1, planner.manner.step_s * math.sqrt(planner.size))
        prints, in_air = [planner.standing(stance)[1] for stance in stances], -planner.manner.both_down
        return Hops(stances, prints, in_air * hops_s, (1 - in_air) * hops_s)

    @property
    def lifts_s(self) -> Floats:
        return _ONTO_ONE_FOOT_S + np.append(0, np.cumsum(self.airs_s + self.downs_s)[:-1])

    @property
    def seconds(self) -> float:
        return float(self.lifts_s[-1] + self.airs_s[-1] + _ONTO_ONE_FOOT_S)

    @property
    def trail(self) -> Floats:
        """(N, 3): time, x and y. The body passes over each footprint at the bottom of its bounce."""
        places = [stance.place for stance in (self.stances[0], *self.stances, self.stances[-1])]
        before_s, after_s = np.minimum(self.downs_s[[0, -1]] / 2, _LONGEST_DIP_S)
        lowest_s = self.lifts_s + self.airs_s + np.append(self.downs_s[:-1] / 2, after_s)
        return np.column_stack([[0, _ONTO_ONE_FOOT_S - before_s, *lowest_s, self.seconds], places])


def hopping_tracks(planner: FootstepPlanner, skeleton: Skeleton, rest: Floats, hops: Hops) -> dict[str, Track]:
    manner, size, stances, rights = planner.manner, planner.size, hops.stances, hops.prints
    lefts, lifts_s, end_s = [planner.standing(stance)[0] for stance in stances], hops.lifts_s, hops.seconds
    usual_s = -manner.both_down * manner.step_s * math.sqrt(size)
    swings = [
        Swing(a, b, at_s, at_s + air_s, 1.0, (air_s / usual_s) ** 2)
        for a, b, at_s, air_s in zip(rights, rights[1:], lifts_s, hops.airs_s, strict=False)
    ]
    tracks = foot_tracks(planner, 1, rights[0], swings, end_s)

    lowest_s = hops.trail[1:-1, 0]
    over = np.array(
        [(*stance.place, foot.place[2], stance.facing) for stance, foot in zip(stances, rights, strict=True)]
    )
    for name, values in zip(("x", "y", "z", "facing"), over.T, strict=True):
        tracks[name] = Track(lowest_s, values)
    behind_m, up_m, pitch = _CARRIED
    carried = np.array(
        [(*(f.place - np.append(direction(f.heading) * behind_m, -up_m) * size), f.heading, pitch) for f in lefts]
    )
    carried[:, 2] = over[:, 2] + up_m * size
    down = [(*foot.place, foot.heading, 0) for foot in (lefts[0], lefts[-1])]
    for name, values in zip(("x", "y", "z", "heading", "pitch"), np.array([down[0], *carried, down[1]]).T, strict=True):
        tracks[f"left_foot.{name}"] = Track([0.12, *lowest_s, end_s - 0.12], values)

    tracks |= level_toes(tracks, 0)
    tracks["left_foot.load"] = Track([0.3, lowest_s[0], lowest_s[-1], end_s - 0.3], [1, 0, 0, 1])

    # In the air, the height is a parabola between the heights at which the foot leaves and lands.
    shares = np.linspace(0, 1, 5)
    rows = [(0.0, 0.0, 0.0)]  # time, rise, and weight on the foot
    for bottom_s, lift_s, air_s in zip(lowest_s, lifts_s, hops.airs_s, strict=False):
        arc = 0.02 + GRAVITY * air_s**2 / 2 * shares * (1 - shares) / size
        flight = np.column_stack([shares * air_s, arc, 0 * shares])
        rows += [(bottom_s, manner.rise_m[0], 1), *(flight + np.array([lift_s, 0, 0]))]
    times_s, rises, borne = np.array([*rows, (lowest_s[-1], manner.rise_m[0], 1), (end_s, 0, 0)]).T
    going = ((times_s > 0) & (times_s < end_s)).astype(float)
    added = np.outer(going, manner.going) + np.outer(borne, manner.bearing)
    added[:, RISE], added[:, SIDE] = rises, -0.08 * going
    tracks |= body_tracks(times_s, added, rest, size)
    return within_reach(tracks, skeleton, rest, end_s) | relaxing(end_s)
