"""When each foot of a take is on the floor, and how high that floor is."""

from dataclasses import dataclass

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Mask
from arstage.figures.mocap.angles import FASTEST_TURN, runs, slowed
from arstage.figures.mocap.legs import Leg, speeds
from arstage.figures.mocap.rotations import BACK, LEFT, UP, about, applied, eased, heading_of
from arstage.figures.mocap.take import Take
from arstage.figures.rig.skeleton import HEEL_M, SEGMENTS, STANDARD_OFFSETS

_, _BALL_Y, _SOLE_Z = STANDARD_OFFSETS[SEGMENTS["left_toes"]]
BALL = _BALL_Y * BACK  # from the footprint

_PITCHES = (-75, 80)  # any steeper, and the toes could not lie flat
_STILL_M_S, _SETTLED_M_S = 0.45, 0.25  # a contact stays under the first, and at some time is under the second
_UNEVEN_M = 0.1  # how far a capture's floor may seem to rise from its lowest
_SUNK_M = 0.25
_CLEAR_M = 0.045  # a foot that is this far above the other is held up
_CREEP_M = 0.05  # a foot that strays farther than this along the floor has taken a step
_FLOOR_SMOOTHED_S = 0.2


@dataclass(frozen=True, eq=False)
class Tread:
    """How the standard foot would lie, at every key, if it hung from the source's ankle."""

    ball: Floats  # where that would be with the sole flat; a foot swivels about it
    heading: Floats
    pitch: Floats
    soled: Floats  # 1 while it could be stood on, and 0 when it is on its side or its back
    speed: Floats  # of its stillest part
    underside: Floats  # its height

    @property
    def exact(self) -> bool:
        """Whether it stands dead still, as in an animation or an export. Then it has no noise to be forgiven."""
        still = self.speed[self.speed < _STILL_M_S]
        return len(still) > 0 and bool(np.median(still) < 0.001)


def tread_of(take: Take, leg: Leg) -> Tread:
    """The inverse of `limbs.ankle_over`."""
    most = FASTEST_TURN * take.step_s
    heading = slowed(np.unwrap(heading_of(leg.foot[..., 0]), period=360)[:, None], 2 * most)[:, 0]
    pitch = np.degrees(np.arctan2(leg.foot[:, 2, 1], leg.foot[:, 2, 2]))
    soled = eased(np.abs(leg.foot[:, 2, 0]), 0.85, 0.55) * eased(pitch, 130, 100) * eased(pitch, -75, -45)
    pitch = slowed(np.clip(np.where(pitch < -135, 180, pitch), *_PITCHES)[:, None], most)[:, 0]
    pivot = np.outer(np.where(pitch > 0, _BALL_Y, HEEL_M), BACK)
    ankle = pivot + applied(about(LEFT, pitch), -pivot - _SOLE_Z * UP)
    ball = leg.ankle + applied(about(UP, heading), BALL - ankle)
    speed = np.min([speeds(part, take.times_s) for part in (ball, leg.ankle, leg.ball)], axis=0)
    return Tread(ball, heading, pitch, soled, speed, soled * ball[:, 2] + (1 - soled) * (leg.ankle[:, 2] + _SOLE_Z / 2))


def find_contacts(take: Take, treads: list[Tread]) -> tuple[list[Mask], Floats]:
    """Each foot's keys on the floor, and the floor's height at every key. A capture's floor is seldom quite level."""
    lowest = np.minimum(treads[0].underside, treads[1].underside)
    level = _lowest_floor(take, treads, lowest)
    contacts = [_contacts(tread, np.minimum(level + _UNEVEN_M, lowest + _CLEAR_M), take.times_s) for tread in treads]
    heights = np.full((2, len(lowest)), np.inf)
    for side, (tread, contact) in enumerate(zip(treads, contacts, strict=True)):
        for run in runs(contact):
            heights[side, run] = np.median(tread.ball[run, 2])
    if not (known := contacts[0] | contacts[1]).any():
        return contacts, np.full(len(known), level)
    floor = np.interp(take.times_s, take.times_s[known], heights.min(axis=0)[known])
    return contacts, scipy.ndimage.gaussian_filter1d(floor, _FLOOR_SMOOTHED_S / take.step_s, mode="nearest")


def _lowest_floor(take: Take, treads: list[Tread], lowest: Floats) -> float:
    """A sole that lies flat and still is trusted over a hand or a knee that seems to sink a little under it."""
    level = float(np.percentile(np.minimum(lowest, _lowest_flesh(take)), 5))
    stood = np.concatenate([t.ball[(t.speed < _SETTLED_M_S) & (t.soled == 1) & (abs(t.pitch) < 15), 2] for t in treads])
    return float(stood.min()) if len(stood) and 0 < stood.min() - level < _SUNK_M else level


def _lowest_flesh(take: Take) -> Floats:
    """The underside of whatever else may be on the floor, as when kneeling, lying or on the hands."""
    anatomy, heights = take.anatomy, take.places[..., 2]
    depths_m = dict.fromkeys([*anatomy.spine, *anatomy.neck, *(leg.root for leg in anatomy.legs)], 0.09)
    depths_m |= {leg.middle: 0.05 for leg in anatomy.legs} | {arm.end: 0.02 for arm in anatomy.arms}
    return np.min([heights[joint] - depth_m for joint, depth_m in depths_m.items()], axis=0)


def _contacts(tread: Tread, highest: Floats, times_s: Floats) -> Mask:
    contact = (tread.speed < _STILL_M_S) & (tread.soled > 0.95) & (tread.ball[:, 2] < highest)
    for run in runs(~contact):  # a jolt, after which the foot is where it was
        inside = run.start > 0 and run.stop < len(contact) and run.stop - run.start <= 2
        if inside and np.linalg.norm(tread.ball[run.stop] - tread.ball[run.start - 1]) < 0.03:
            contact[run] = True
    _part_shuffles(contact, tread.ball[:, :2], times_s, _CREEP_M / 5 if tread.exact else _CREEP_M)
    for run in runs(contact):
        if tread.speed[run].min() > _SETTLED_M_S or run.stop - run.start < min(2, len(contact)):
            contact[run] = False
    return contact


def _part_shuffles(contact: Mask, places: Floats, times_s: Floats, creep_m: float) -> None:
    """Break a contact that wanders where it is fastest, until each piece keeps to one spot."""
    speed, pieces = speeds(places, times_s), runs(contact)
    while pieces:
        run = pieces.pop()
        if run.stop - run.start > 1 and np.linalg.norm(places[run] - np.median(places[run], 0), axis=1).max() > creep_m:
            margin = (run.stop - run.start) // 300 * 30  # or a long drift would be whittled away a few keys at a time
            fastest = run.start + margin + int(speed[run.start + margin : run.stop - margin].argmax())
            start, stop = max(fastest - 2, run.start), min(fastest + 3, run.stop)
            contact[start:stop] = False
            pieces += [slice(run.start, start), slice(stop, run.stop)]
