"""From motion capture, which has a key in every frame, to few enough keys to edit."""

import math

import numpy as np

from arstage.base.arrays import Floats
from arstage.desk.poses.parts import SKELETON
from arstage.figures.motion.phrase import Phrase
from arstage.figures.rig.parameters import FIGURE, HIGHEST, LENGTHS
from arstage.figures.rig.pose import posed
from arstage.show.pose_keys import LONGEST_S, PoseKey, named

_RATE = 30
_TOLERANCES = np.where(LENGTHS, 0.03, np.where(HIGHEST == 1, 0.4, 10.0))  # metres, shares and degrees
_WIDEST_TURN = 120  # between keys, since a curve takes the short way round


def thinned_keys(phrase: Phrase) -> tuple[PoseKey, ...]:
    """Douglas and Peucker's: a stretch is split where it strays most from a straight run, until none strays."""
    times_s = np.arange(math.floor(min(phrase.seconds, LONGEST_S) * _RATE + 1e-3) + 1) / _RATE
    rows = np.array([posed(SKELETON, FIGURE.values(phrase.at(time_s))).values for time_s in times_s])
    kept, stretches = {0, len(rows) - 1}, [(0, len(rows) - 1)]
    while stretches:
        first, last = stretches.pop()
        if last - first > 1 and (split := _split(rows[first : last + 1])):
            kept.add(first + split)
            stretches += [(first, first + split), (first + split, last)]
    return tuple(PoseKey(time_s=round(float(times_s[at]), 4), values=named(rows[at])) for at in sorted(kept))


def _split(rows: Floats) -> int:
    """Zero if there is no need."""
    strays = (np.abs(rows - np.linspace(rows[0], rows[-1], len(rows))) / _TOLERANCES).max(axis=1)
    if strays.max() > 1:
        return int(strays.argmax())
    return len(rows) // 2 * bool(np.abs(rows[-1] - rows[0])[FIGURE.circular].max() > _WIDEST_TURN)
