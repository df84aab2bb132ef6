"""Cubic splines through keys at uneven times."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats


class Spline:
    """Catmull-Rom: hits every key, starts and ends at rest, and holds its end values outside the keys."""

    def __init__(self, times_s: Sequence[float], values: ArrayLike) -> None:
        self.times_s, self.values = list(times_s), np.asarray(values, float)
        spans = np.diff(self.times_s)[:, None]
        if not (spans > 0).all() or len(self.values) != len(self.times_s) or not len(self.values):
            raise ValueError("a spline needs one value for each key, and rising times")
        chords = np.diff(self.values, axis=0) / spans
        slopes = np.zeros_like(self.values)
        slopes[1:-1] = (chords[:-1] * spans[1:] + chords[1:] * spans[:-1]) / (spans[:-1] + spans[1:])
        start, end = slopes[:-1] * spans, slopes[1:] * spans
        rise = chords * spans
        # For each span, the coefficients of the powers 0 to 3 of how far through it the time is.
        self._cubics = np.stack([self.values[:-1], start, 3 * rise - 2 * start - end, start + end - 2 * rise], axis=1)

    def at(self, time_s: float) -> Floats:
        after = bisect_right(self.times_s, time_s)
        if after in (0, len(self.times_s)):
            return self.values[max(after - 1, 0)]
        share = (time_s - self.times_s[after - 1]) / (self.times_s[after] - self.times_s[after - 1])
        return np.dot((1, share, share**2, share**3), self._cubics[after - 1])


def ease(share: float) -> float:
    """The cubic from 0 to 1 that starts and ends at rest; held outside that range."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
