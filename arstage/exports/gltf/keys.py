"""From a value in every frame to the few keys that give the same motion."""

import math

import numpy as np

from arstage.base.arrays import Floats, Mask
from arstage.base.compiled import kernel
from arstage.exports.gltf.document import Document

RATE = 30  # frames a second
PLACE_M, TURN_DEG = 0.001, 0.1  # how far a node may stray, along or about each axis, for a key that is left out
_EARLY_S = 0.1 / RATE  # so that no rounding of the time puts an entrance in the next frame


def frame_times_s(seconds: float) -> Floats:
    return np.arange(math.ceil(seconds * RATE) + 1) / RATE


def key_places(document: Document, node: int, times_s: Floats, places: Floats, within_m: float = PLACE_M) -> None:
    document.lists["nodes"][node]["translation"] = places[0].tolist()
    if (kept := _keys(times_s, places, within_m)).any():
        document.channel(node, "translation", times_s[kept], places[kept].astype(np.float32), "LINEAR")


def key_turns(document: Document, node: int, times_s: Floats, turns: Floats, within_deg: float = TURN_DEG) -> None:
    """`turns` are quaternions. They are kept in 16 bits, which is good to 0.004°."""
    turns = unflipped(turns)
    document.lists["nodes"][node]["rotation"] = (turns[0] / np.linalg.norm(turns[0])).tolist()
    if (kept := _keys(times_s, turns, math.radians(within_deg) / 2)).any():
        document.channel(node, "rotation", times_s[kept], np.round(turns[kept] * 32767).astype(np.int16), "LINEAR")


def key_weights(document: Document, node: int, times_s: Floats, weights: Floats, within: Floats) -> None:
    """Of morph targets, from 0 to 1. `within` has an allowance for each."""
    document.lists["meshes"][document.lists["nodes"][node]["mesh"]]["weights"] = weights[0].tolist()
    if (kept := _keys(times_s, weights / within, 1.0)).any():
        document.channel(
            node, "weights", times_s[kept], np.round(weights[kept] * 255).astype(np.uint8).ravel(), "LINEAR"
        )


def key_presence(document: Document, node: int, times_s: Floats, is_on: Mask) -> None:
    """glTF cannot hide a node without an extension, so one that is off stage is scaled to nothing."""
    if not is_on.all():
        changes = np.flatnonzero(np.append(True, is_on[1:] != is_on[:-1]))
        scales = np.repeat(is_on[changes, None], 3, axis=1).astype(np.float32)
        document.lists["nodes"][node]["scale"] = scales[0].tolist()
        document.channel(node, "scale", np.maximum(times_s[changes] - _EARLY_S, 0), scales, "STEP")


def unflipped(turns: Floats) -> Floats:
    """A quaternion and its negative are one turn. Each is given the sign that is nearer the one before."""
    flips = np.append(0, np.cumsum((turns[1:] * turns[:-1]).sum(axis=1) < 0))
    return turns * np.where(flips % 2, -1.0, 1.0)[:, None]


def _keys(times_s: Floats, values: Floats, within: float) -> Mask:
    """None at all for a value that stays where it starts."""
    if np.abs(values - values[0]).max() <= within:
        return np.zeros(len(values), bool)
    return needed(times_s, np.ascontiguousarray(values, float), within)


@kernel
def needed(times_s: Floats, values: Floats, within: float) -> Mask:
    """The rows to keep, so that straight lines between them pass `within` every number of the rest.

    From each key it keeps the range of slopes that suit all the rows so far, and goes on until a row lies outside that.
    """
    count, columns = values.shape
    kept, lows, highs, key = np.zeros(count, np.bool_), np.empty(columns), np.empty(columns), 0
    kept[0] = kept[count - 1] = True
    for row in range(1, count):
        for column in range(columns if row > key + 1 else 0):
            slope = (values[row, column] - values[key, column]) / (times_s[row] - times_s[key])
            if not lows[column] <= slope <= highs[column]:
                key, kept[row - 1] = row - 1, True
                break
        for column in range(columns):
            rise, run = values[row, column] - values[key, column], times_s[row] - times_s[key]
            low, high = (rise - within) / run, (rise + within) / run
            lows[column] = low if row == key + 1 else max(lows[column], low)
            highs[column] = high if row == key + 1 else min(highs[column], high)
    return kept
