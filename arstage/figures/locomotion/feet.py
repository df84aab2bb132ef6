"""Keys for one foot through a walk: it lands on the heel, lies flat, peels off over the ball, and swings.

While it is down its footprint holds still and only its pitch changes, so it cannot slide.
"""

from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.locomotion.footsteps import Footprint, FootstepPlanner, direction
from arstage.figures.locomotion.strides import HIGHEST_STEP_M
from arstage.figures.motion.curves import Track
from arstage.figures.rig.skeleton import SIDE_SIGNS, SIDES

_TOES_BEND = 50
_PEEL_S, _SETTLE_S = 0.28, 0.13
_FIFTHS = np.array([0.2, 0.4, 0.6, 0.8])
_SOLE_M = np.array([-0.09, 0.0, 0.07, 0.14, 0.25])  # with a little room before the toe and behind the heel
_PROGRESS = np.linspace(0, 1, 21)


@dataclass(frozen=True, eq=False)
class Swing:
    start: Footprint
    end: Footprint
    lift_s: float
    land_s: float
    airborne: float = 0.0  # from 0 in a walk to 1 in a full run
    lift: float = 1.0  # times the gait's own


def foot_tracks(
    planner: FootstepPlanner, side: int, first: Footprint, swings: list[Swing], end_s: float
) -> dict[str, Track]:
    keys: dict[str, list[tuple[float, float]]] = {
        name: [(0.0, value)]
        for name, value in zip(
            ("x", "y", "z", "heading", "pitch", "load"), (*first.place, first.heading, 0, 1), strict=True
        )
    }
    manner, size, landed_s = planner.manner, planner.size, 0.0
    for swing in swings:
        start, end, seconds = swing.start, swing.end, swing.land_s - swing.lift_s
        travel = end.place - start.place
        vigour = min(float(np.hypot(*travel[:2])) / (1.7 * planner.stride_m), 1.0)  # short steps are flat-footed
        clearances = _clearances(planner, swing)
        leaves, arrives = (
            0.16 * (clearances[0] > start.place[2] + 0.03),
            1 - 0.14 * (clearances[-1] > end.place[2] + 0.03),
        )
        for name, a, b in zip(
            ("x", "y", "heading"), (*start.place[:2], start.heading), (*end.place[:2], end.heading), strict=True
        ):
            keys[name] += [(swing.lift_s + leaves * seconds, a), (swing.lift_s + arrives * seconds, b)]
        if manner.circle_m:
            out = SIDE_SIGNS[side] * manner.circle_m * size * vigour * direction((start.heading + end.heading) / 2 + 90)
            for name, middle in zip("xy", (start.place + end.place)[:2] / 2 + out, strict=True):
                keys[name].insert(-1, (swing.lift_s + (leaves + arrives) / 2 * seconds, middle))

        dragged = 0.3 if manner.limp and side else 1.0
        lifts = (
            np.array(manner.lifts_m) * size * dragged * (0.25 + 0.75 * swing.airborne if manner.both_down < 0 else 1)
        )
        lifts *= swing.lift
        lifts = np.where(
            np.ptp([*clearances, start.place[2], end.place[2]]) > 0.03, np.clip(lifts, 0.045 * size, 0.07), lifts
        )
        lifts = lifts * (0.5 if travel[2] < -0.05 else 1)
        keys["z"] += [
            (swing.lift_s, start.place[2]),
            *zip(swing.lift_s + _FIFTHS * seconds, clearances + lifts, strict=True),
            (swing.land_s, end.place[2]),
        ]

        peel, strike = _roll(planner, swing, vigour * dragged)
        down_s = swing.lift_s - landed_s
        flat_s = landed_s + min(_SETTLE_S * size, 0.35 * down_s)
        peels_s = max(swing.lift_s - _PEEL_S, flat_s + 0.1 * down_s)
        keys["pitch"] += [
            *([(flat_s, manner.on_toes)] if landed_s else []),
            (peels_s, manner.on_toes),
            (peels_s + 0.6 * (swing.lift_s - peels_s), manner.on_toes + 0.28 * peel),
            (swing.lift_s, manner.on_toes + peel),
            (swing.lift_s + 0.2 * seconds, manner.on_toes + peel * (1.15 + 0.4 * swing.airborne)),
            (swing.lift_s + 0.65 * seconds, manner.on_toes + (0.15 + 0.3 * swing.airborne) * peel),
            (swing.land_s, manner.on_toes + strike),
        ]
        borne = 1 - 0.95 * swing.airborne
        keys["load"] += [
            (swing.lift_s + s * seconds, load) for s, load in ((0, 1), (0.15, borne), (0.8, borne), (1, 1))
        ]
        landed_s = swing.land_s
    if swings:
        keys["pitch"] += [(landed_s + _SETTLE_S * min(size, 1), manner.on_toes), (end_s, 0.0)]
    tracks = {f"{SIDES[side]}_foot.{name}": Track(*np.array(rows).T) for name, rows in keys.items()}
    load = tracks[f"{SIDES[side]}_foot.load"]
    return (
        tracks
        | level_toes(tracks, side)
        | {f"{SIDES[side]}_foot.soft": Track(load.times_s, np.subtract(1, load.values))}
    )


def level_toes(tracks: dict[str, Track], side: int) -> dict[str, Track]:
    """Toes that bear no weight still bend back as the heel rises, or they would scrape the floor."""
    pitch = tracks[f"{SIDES[side]}_foot.pitch"]
    return {f"{SIDES[side]}_toes.bend": Track(pitch.times_s, np.clip(pitch.values, 0, _TOES_BEND))}


def _roll(planner: FootstepPlanner, swing: Swing, vigour: float) -> tuple[float, float]:
    """The pitch at leaving and at landing. Going backward or down a stair, the ball lands first."""
    travel, manner = swing.end.place - swing.start.place, planner.manner
    forward = float(travel[:2] @ direction(swing.end.heading)) / max(float(np.hypot(*travel[:2])), 1e-9)
    if forward < 0.4:
        return (8.0 if forward > -0.4 else -6.0) * (not manner.on_toes), 26 * vigour + 8
    if abs(travel[2]) > 0.05:
        return min(manner.peel, 38 if travel[2] > 0 else 24), (0 if travel[2] > 0 else 22 * (not manner.on_toes))
    return manner.peel * vigour, manner.strike * vigour


def _clearances(planner: FootstepPlanner, swing: Swing) -> Floats:
    """At each fifth of the swing: the highest thing under the sole, from the fifth before to the fifth after."""
    start, end = swing.start.place, swing.end.place
    travelled = _PROGRESS**2 * (3 - 2 * _PROGRESS)
    ankles = start[:2] + travelled[:, None] * (end - start)[:2]
    headings = np.radians(swing.start.heading + travelled * (swing.end.heading - swing.start.heading))
    aheads = np.column_stack([np.sin(headings), -np.cos(headings)])
    soles = ankles[:, None] + _SOLE_M[:, None] * planner.size * aheads[:, None]
    heights = planner.ground(soles.reshape(-1, 2))
    lowest = min(start[2], end[2])
    # Anything too tall to step over is beside the path, not on it.
    heights = np.where(heights > max(start[2], end[2]) + HIGHEST_STEP_M, lowest, np.maximum(heights, lowest))
    heights = heights.reshape(len(_PROGRESS), -1).max(axis=1)
    heights[0], heights[-1] = start[2], end[2]
    return np.array([heights[4 * fifth - 3 : 4 * fifth + 4].max() for fifth in range(1, 5)])
