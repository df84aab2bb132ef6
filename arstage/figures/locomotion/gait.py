"""From footsteps to keys for the whole body.

The body is keyed at every landing and at the middle of every swing, from where the feet are. So one rule gives a
walk, a run, a turn on the spot and a flight of stairs.
"""

from collections.abc import Sequence

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel
from arstage.figures.locomotion.feet import Swing, foot_tracks
from arstage.figures.locomotion.footsteps import FootstepPlanner, Stance, Step, direction
from arstage.figures.motion.curves import Curves, Track, value_at
from arstage.figures.rig.limbs import headroom
from arstage.figures.rig.parameters import FIGURE, INDEX, LENGTHS, RISE, mirrored
from arstage.figures.rig.skeleton import Skeleton

READY_S = 0.2  # a figure shifts its weight before the first step
SETTLE_S = 0.3
_RELAX_S = 1.2  # from stopping to standing at ease
_WALKING_BOTH_DOWN, _LONGEST_WALKING_STRIDE_M = 0.2, 0.55
_AHEAD_M = 0.082  # of the feet's midpoint in a full stride, since the rear heel is up and lends its leg length
_FULL_STRIDE_M = 0.66
_SAMPLE_S = 1 / 40
_TURNING = FIGURE.values({"chest.twist": 8, "neck.twist": 12, "head.twist": 14, "eyes.turn": 12}) - FIGURE.rest
_MIRRORS = np.array([(INDEX[other], sign) for other, sign in map(mirrored, FIGURE.names)]).T


def seconds_for(steps: Sequence[Step]) -> float:
    return READY_S + sum(step.seconds for step in steps) + SETTLE_S if steps else 0.0


def standing_tracks(planner: FootstepPlanner, stance: Stance, steps: Sequence[Step] = ()) -> dict[str, Track]:
    """On the footprints where any steps ended."""
    feet = list(planner.standing(stance))
    for step in steps:
        feet[step.side] = step.lands
    values = dict(zip("xyz", (*stance.place, (feet[0].place[2] + feet[1].place[2]) / 2), strict=True)) | {
        "facing": (feet[0].heading + feet[1].heading) / 2,
        "at_ease": 1,
    }
    tracks = {name: Track([0.0], [value]) for name, value in values.items()}
    return tracks | foot_tracks(planner, 0, feet[0], [], 0) | foot_tracks(planner, 1, feet[1], [], 0)


def relaxing(end_s: float) -> dict[str, Track]:
    return {"at_ease": Track([end_s, end_s + _RELAX_S], [0, 1])}


def gait_tracks(
    planner: FootstepPlanner, skeleton: Skeleton, rest: Floats, start: Stance, steps: Sequence[Step]
) -> dict[str, Track]:
    """In the stage frame, from standing to standing."""
    manner, size, end_s = planner.manner, planner.size, seconds_for(steps)
    first = planner.standing(start)
    feet, changes_s, leads_m, landings_s, middles = _travel(planner, start, steps)
    leads = np.clip(leads_m / planner.stride_m, -1, 1)

    # A run leaves the floor only in its longer strides.
    walking_m = _LONGEST_WALKING_STRIDE_M * size
    airborne = np.clip((np.abs(leads_m) - walking_m) / max(0.9 * planner.stride_m - walking_m, 1e-6), 0, 1)
    airborne *= (manner.both_down < 0) & (np.abs(feet[:, 0, 2] - feet[:, 1, 2]) < 0.05)
    grounded = manner.both_down if manner.both_down > 0 else _WALKING_BOTH_DOWN
    both_down = grounded + airborne * (manner.both_down - grounded)

    swings: tuple[list[Swing], list[Swing]] = ([], [])
    for number, step in enumerate(steps):
        lift_s = changes_s[number] + both_down[number] * step.seconds / 2
        land_s = changes_s[number + 1] - both_down[number + 1] * step.seconds / 2
        leaves = swings[step.side][-1].end if swings[step.side] else first[step.side]
        flight = airborne[number : number + 2].mean()
        swings[step.side].append(Swing(leaves, step.lands, lift_s, land_s, flight, step.lift))
    tracks = foot_tracks(planner, 0, first[0], swings[0], end_s) | foot_tracks(planner, 1, first[1], swings[1], end_s)

    for name, values in zip(("x", "y", "z", "facing"), middles.T, strict=True):
        tracks[name] = Track(landings_s, values, "catmull-rom" if name in "xy" else "monotone")

    # At the half steps: how far under way, the left foot's lead, the foot that bears the weight, and the turn to come.
    times_s = np.empty(2 * len(steps) + 1)
    times_s[::2], times_s[1::2] = landings_s, (changes_s[:-1] + changes_s[1:]) / 2
    going = np.ones(len(landings_s)) if manner.both_down > 0 else np.clip(0.35 + np.abs(leads), 0, 1)
    turning = np.clip(np.append(np.diff(middles[:, 3]), 0) / 55, -1, 1)
    going[[0, -1]] = turning[0] = 0
    going, lead, turning = (np.interp(times_s, landings_s, signal) for signal in (going, leads, turning))
    on_left, on_right = np.zeros((2, len(times_s)))
    on_left[1::2], on_right[1::2] = ([step.side == side for step in steps] for side in (1, 0))
    turning[1] = np.clip((middles[min(2, len(steps)), 3] - middles[0, 3]) / 55, -1, 1)  # the head goes first
    on_the_right = manner.bearing[_MIRRORS[0]] * _MIRRORS[1] + manner.hurting
    poses = np.array([manner.going, manner.leading, manner.bearing, on_the_right, _TURNING])
    added = np.column_stack([going, lead, on_left, on_right, turning]) @ poses
    added[:, RISE] += (
        going
        * np.where(on_left + on_right, *manner.rise_m)
        * (0.4 + 0.6 * np.interp(times_s, landings_s, airborne) if manner.both_down < 0 else 1)
    )
    return within_reach(tracks | body_tracks(times_s, added, rest, size), skeleton, rest, end_s) | relaxing(end_s)


def trail_of(planner: FootstepPlanner, start: Stance, steps: Sequence[Step]) -> Floats:
    """(N, 3): the time, x and y of the body at each landing."""
    *_, landings_s, middles = _travel(planner, start, steps)
    return np.column_stack([landings_s, middles[:, :2]])


def _travel(planner: FootstepPlanner, start: Stance, steps: Sequence[Step]) -> tuple[Floats, ...]:
    """At the start and after each step: both footprints, when the weight changes feet, the left foot's lead in metres,
    and the time of the body's key with its x, y, z and facing."""
    feet = np.array([[(*foot.place, foot.heading) for foot in planner.standing(start)]] * (len(steps) + 1))
    for number, step in enumerate(steps, 1):
        feet[number:, step.side] = (*step.lands.place, step.lands.heading)
    changes_s, middles = READY_S + np.cumsum([0, *(step.seconds for step in steps)]), feet.mean(axis=1)
    aheads = np.array([direction(facing) for facing in middles[:, 3]])
    leads_m = ((feet[:, 0, :2] - feet[:, 1, :2]) * aheads).sum(axis=1)
    full_m = _AHEAD_M * min(planner.stride_m / _FULL_STRIDE_M, planner.size)
    middles[:, :2] += aheads * full_m * np.minimum(np.abs(leads_m) / planner.stride_m, 1)[:, None]
    middles[0, :2], middles[-1, :2] = (
        start.place,
        steps[-1].lands.stance,
    )  # the feet may have shifted, but not the figure
    return feet, changes_s, leads_m, np.array([0, *changes_s[1:-1], seconds_for(steps)]), middles


def body_tracks(times_s: Floats, added: Floats, rest: Floats, size: float) -> dict[str, Track]:
    """`added` has a row of changes to a standard figure's rest pose for each time."""
    values = rest + added * np.where(LENGTHS, size, 1)
    return {FIGURE.names[i]: Track(times_s, values[:, i], "catmull-rom") for i in np.flatnonzero(added.any(axis=0))}


def within_reach(tracks: dict[str, Track], skeleton: Skeleton, rest: Floats, end_s: float) -> dict[str, Track]:
    """Lower the pelvis, in good time and smoothly, wherever a leg could not otherwise reach its foot."""
    times_s = np.linspace(0, end_s, round(end_s / _SAMPLE_S) + 1)
    curves = Curves(tracks, FIGURE)
    wanted, highest = _rises(curves.keys, curves.starts, curves.indices, times_s, rest, skeleton.offsets)
    sunk = scipy.ndimage.minimum_filter1d(np.minimum(highest, wanted), 5, mode="nearest")
    smooth = scipy.ndimage.convolve1d(sunk, np.array([1, 2, 3, 2, 1]) / 9, mode="nearest")
    smooth[[0, -1]] = np.minimum(highest, wanted)[[0, -1]]
    return tracks | {"pelvis.rise": Track(times_s, smooth)}


@kernel
def _rises(keys: Floats, starts: Ints, indices: Ints, times_s: Floats, rest: Floats, offsets: Floats) -> Floats:
    rises, values = np.empty((2, len(times_s))), rest.copy()
    for sample in range(len(times_s)):
        for curve in range(len(indices)):
            values[indices[curve]] = value_at(keys, starts[curve], starts[curve + 1], times_s[sample])
        rises[0, sample], rises[1, sample] = values[RISE], values[RISE] + headroom(values, offsets)
    return rises
