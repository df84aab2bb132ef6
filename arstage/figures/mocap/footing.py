"""The goals that keep any figure's feet on the floor, and still while they bear weight."""

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Mask
from arstage.figures.mocap.angles import FASTEST_TURN, Angles, limits, runs, slowed
from arstage.figures.mocap.contacts import BALL, Tread, find_contacts, tread_of
from arstage.figures.mocap.legs import Leg
from arstage.figures.mocap.rotations import LEFT, UP, about, applied, eased, heading_of, seen_from, swing_to, swung
from arstage.figures.mocap.take import Take
from arstage.figures.rig.limbs import KNEE_FOLLOWS_FOOT
from arstage.figures.rig.skeleton import SEGMENTS, SIDE_SIGNS, SIDES, STANDARD_OFFSETS

_TOES_M = 0.07
_KNEE_FROM_FOOT = 25.0  # degrees between the ways that they point; the ankle has a little more to give
_SWIVEL = 12.0  # degrees that a source's planted foot may turn before the figure's follows it
_EASE_S = 0.2
_LEAST_LIFT_M, _LONGEST_STEP_S = 0.02, 0.8
_PINNED_UP_TO_M = (0.12, 0.35)  # a foot that skims the floor follows its goal, or longer shins would drag it under


def plant_feet(take: Take, angles: Angles, legs: list[Leg], pelvis: Floats, hips: Floats) -> Floats:
    """Keys both feet's goals, with z from the floor. Gives the floor's height in the take at every key."""
    treads = [tread_of(take, leg) for leg in legs]
    contacts, floor = find_contacts(take, treads)
    for side, (leg, tread, contact) in enumerate(zip(legs, treads, contacts, strict=True)):
        ball, heading = _held_still(tread, floor, contact, take.times_s)
        height = ball[:, 2]
        away_s = (
            scipy.ndimage.distance_transform_edt(~contact) * take.step_s
            if contact.any()
            else np.full(len(contact), np.inf)
        )
        load = eased(away_s, _EASE_S, 0) * _gradual(eased(tread.soled, 0, 0.95), take.step_s)
        skimming = eased(height, *_PINNED_UP_TO_M[::-1]) * tread.soled
        hip = hips + applied(pelvis, STANDARD_OFFSETS[SEGMENTS[f"{SIDES[side]}_thigh"]] * LEFT)
        knee = _knee(leg, side, pelvis, hip, heading)
        goal = dict(zip("xyz", (ball - applied(about(UP, heading), BALL)).T, strict=True)) | {
            "heading": heading,
            "pitch": tread.pitch,
            "knee": slowed(knee[:, None], FASTEST_TURN * take.step_s / 2)[:, 0],
            "load": load,
            "pin": np.maximum(_gradual(skimming, take.step_s), load),
        }
        angles.tracks |= {f"{SIDES[side]}_foot.{name}": values for name, values in goal.items()}
        clearing = tread.soled * (tread.pitch - np.degrees(np.arcsin(np.clip(height / _TOES_M, 0, 1))))
        angles.put(f"{SIDES[side]}_toes", np.outer(-np.maximum(leg.toes_bend, clearing), LEFT))
    return floor


def _gradual(shares: Floats, step_s: float) -> Floats:
    return slowed(shares[:, None], 2 * step_s / _EASE_S)[:, 0]


def _held_still(tread: Tread, floor: Floats, contact: Mask, times_s: Floats) -> tuple[Floats, Floats]:
    """The ball's places and the headings, which stay put through each contact and rejoin the source's between."""
    source = np.column_stack([tread.ball - np.outer(floor, UP), tread.heading])
    held, swivel = source.copy(), 0 if tread.exact else _SWIVEL
    for run in runs(contact):
        held[run, :2], held[run, 2] = np.median(source[run, :2], axis=0), 0
        held[run, 3] = _with_play(source[run, 3], swivel)
    change, lift = held - source, np.zeros(len(contact))
    for gap in runs(~contact):
        edges = [edge for edge in (gap.start - 1, gap.stop) if 0 <= edge < len(contact)]
        step_s = times_s[edges[1]] - times_s[edges[0]] if len(edges) == 2 else np.inf
        for edge in edges:
            share = eased(np.abs(times_s[gap] - times_s[edge]), min(_EASE_S, step_s), 0)
            held[gap] += np.outer(share, change[edge])
        if step_s < _LONGEST_STEP_S:  # a step that never left the floor would look like a slide
            stride = np.linalg.norm(held[edges[1], :2] - held[edges[0], :2])
            arc = np.sin(np.pi * (times_s[gap] - times_s[edges[0]]) / step_s)
            lift[gap] = _LEAST_LIFT_M * eased(stride, 0, 0.08) * arc
    held[:, 2] = np.maximum(held[:, 2], lift)
    return held[:, :3], held[:, 3]


def _with_play(values: Floats, play: float) -> Floats:
    """Stays at the usual value, and is dragged along only when the source is farther off than `play`."""
    held = np.full(len(values), np.median(values))
    distances = np.abs(values - held)
    if distances.max() > play:
        start = int(distances.argmin())
        for key in (*range(start + 1, len(values)), *range(start - 1, -1, -1)):
            held[key] = min(max(held[key - 1 if key > start else key + 1], values[key] - play), values[key] + play)
    return held


def _knee(leg: Leg, side: int, pelvis: Floats, hip: Floats, heading: Floats) -> Floats:
    """How far the source's knee points outward of where `limbs.bend_leg` would put it.

    It gives way before the ankle or the hip reaches its limit, which would pull the foot off its footprint.
    """
    aimed = pelvis @ swung(swing_to(seen_from(pelvis, hip - leg.ankle)))
    across = seen_from(aimed, about(UP, heading)[..., 0])
    foot = np.degrees(np.arctan2(across[:, 1], np.abs(across[:, 0])))
    low, high = limits(f"{SIDES[side]}_thigh")
    swivel = np.clip(heading_of(seen_from(aimed, leg.hinge)), foot - _KNEE_FROM_FOOT, foot + _KNEE_FROM_FOOT)
    return SIDE_SIGNS[side] * (np.clip(swivel, low[2] + 5, high[2] - 5) - KNEE_FOLLOWS_FOOT * foot)
