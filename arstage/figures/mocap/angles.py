"""A figure's parameters at every key of a take, with joints kept within their limits and free of jumps."""

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Mask
from arstage.figures.mocap.rotations import from_angles, swung, to_angles, twist_of
from arstage.figures.rig.parameters import AXIS_PARAMETERS, AXIS_SIGNS, FIGURE, HIGHEST, LOWEST
from arstage.figures.rig.skeleton import SEGMENTS

FASTEST_TURN = 900.0  # degrees a second: a kick's knee, and far less than a marker's glitch
_SWIFT = ("upper_arm", "forearm", "thigh", "shin", "foot", "toes")
_CALM = 0.6  # the share of that speed allowed to the other joints, and to every twist
_NEAR_HALF_TURN = 140.0
_OVERHEAD = 130.0  # a swing beyond which a small move of the bone is a large change of its angles
_WIDEST_SWING = 175.0
_CHANGE_WEIGHT = 0.5  # of a change of angles between keys, against a miss of the same size


class Angles:
    def __init__(self, step_s: float) -> None:
        self.tracks: dict[str, Floats] = {}
        self.step_s = step_s

    def turn(self, segment: str, parent: Floats, wanted: Floats) -> Floats:
        """Turn a joint as near as it can come to a rotation on the stage, and give the rotation that it comes to."""
        relative = parent.mT @ wanted
        angles, (low, high) = to_angles(relative), limits(segment)
        overhead = np.hypot(angles[:, 0], angles[:, 1]) > _OVERHEAD
        for run in runs(scipy.ndimage.binary_dilation(overhead)) if high[2] > low[2] else ():
            if np.any((angles[run] < low) | (angles[run] > high)):
                angles[run] = _overhead(relative[run], low, high)
        return parent @ self.put(segment, angles)

    def put(self, segment: str, angles: Floats) -> Floats:
        """Key a joint's turns about its x, y and z. Gives its rotation on its parent."""
        index = SEGMENTS[segment]
        angles = np.column_stack([_on_one_side(angles[:, axis]) for axis in range(3)])
        low, high = limits(segment)
        paces = np.array([1, 1, _CALM] if segment.endswith(_SWIFT) else [_CALM] * 3)
        angles = np.clip(paces * slowed(np.clip(angles, low, high) / paces, FASTEST_TURN * self.step_s), low, high)
        for axis, parameter in enumerate(AXIS_PARAMETERS[index]):
            if parameter >= 0:
                self.tracks[FIGURE.names[parameter]] = angles[:, axis] * AXIS_SIGNS[index, axis]
        return from_angles(angles)


def limits(segment: str) -> tuple[Floats, Floats]:
    """The least and the greatest turns about x, y and z."""
    parameters, signs = AXIS_PARAMETERS[SEGMENTS[segment]], AXIS_SIGNS[SEGMENTS[segment]]
    ends = np.array([LOWEST[parameters], HIGHEST[parameters]]) * signs
    return ends.min(axis=0), ends.max(axis=0)


def runs(mask: Mask) -> list[slice]:
    """Each unbroken stretch of keys at which it is true."""
    return [run for (run,) in scipy.ndimage.find_objects(scipy.ndimage.label(mask)[0])]


def slowed(values: Floats, most: float) -> Floats:
    """(keys, axes), with any step longer than `most` spread over the keys on both sides of it."""
    if np.all(np.linalg.norm(np.diff(values, axis=0), axis=1) <= most):
        return values
    return (_chased(values, most) + _chased(values[::-1], most)[::-1]) / 2


def _chased(values: Floats, most: float) -> Floats:
    chaser, caught_up = values.copy(), 0
    for key in np.flatnonzero(np.linalg.norm(np.diff(values, axis=0), axis=1) > most) + 1:
        caught_up = max(caught_up, int(key))
        while caught_up < len(values) and (gap := np.linalg.norm(values[caught_up] - chaser[caught_up - 1])) > most:
            chaser[caught_up] += (chaser[caught_up - 1] - values[caught_up]) * (1 - most / gap)
            caught_up += 1
    return chaser


def _on_one_side(degrees: Floats) -> Floats:
    """An angle that wavers about half a turn stays at the limit that it came by, and does not flap between the two."""
    near = np.abs(degrees) > _NEAR_HALF_TURN
    entered = near & ~np.r_[False, near[:-1]]
    entry = np.maximum.accumulate(np.where(entered, np.arange(len(degrees)), 0))
    return np.where(near, np.copysign(degrees, degrees[entry]), degrees)


def _overhead(wanted: Floats, low: Floats, high: Floats) -> Floats:
    """A raised arm may be described as having come by the front, by the side, or any way between.

    Of a ring of such ways at each key, find the chain that keeps nearest to what is wanted with the least change.
    """
    ways = np.radians(np.arange(0, 360, 6))
    axes = np.column_stack([np.cos(ways), np.sin(ways)])
    x, y, z = wanted[..., 2].T
    sizes = np.minimum(np.degrees(np.arctan2(np.column_stack([-y, x]) @ axes.T, z[:, None])) % 360, _WIDEST_SWING)
    swings = np.clip(sizes[..., None] * axes, low[:2], high[:2]).reshape(-1, 2)
    repeated = np.repeat(wanted, len(ways), axis=0)
    options = np.column_stack([swings, np.clip(twist_of(swung(swings).mT @ repeated), low[2], high[2])])
    misses = np.degrees(np.linalg.norm(from_angles(options) - repeated, axis=1)) ** 2 @ (0.25, 0.25, 1)  # aim first
    options, misses = options.reshape(len(wanted), -1, 3), misses.reshape(len(wanted), -1)

    costs, came_from = misses[0], []
    for key in range(1, len(wanted)):
        onward = costs + _CHANGE_WEIGHT * np.sum((options[key][:, None] - options[key - 1]) ** 2, axis=-1)
        came_from.append(onward.argmin(axis=1))
        costs = onward.min(axis=1) + misses[key]
    chosen = [costs.argmin()]
    for links in reversed(came_from):
        chosen.append(links[chosen[-1]])
    return options[np.arange(len(wanted)), chosen[::-1]]
