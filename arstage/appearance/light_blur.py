"""How a camera spreads light: the softness of its edges at rest, and how long its shutter is open."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel

_LINES, _FEWEST_EDGES, _LOOKS = 24, 12, 40
_LEAST_STEP = 28  # grey levels
_SHARPEST = 30  # this percentile of the edges: the rest are slanting, or soft in themselves
_DRAWN_PX2 = 0.2  # an edge that is only anti-aliased measures this
_SOFTEST_PX, _LONGEST_S = 3.0, 1 / 24
_USUAL_S, _TELLING_PX_S = 1 / 80, 150.0  # the shutter is taken to be usual, until the picture has moved this fast


@dataclass(frozen=True)
class Blur:
    softness_px: float = 0.0  # a Gaussian's deviation
    shutter_s: float = 0.0


class BlurMeter:
    """A streak adds a twelfth of its length squared to an edge's variance, so that is a line against speed squared."""

    def __init__(self) -> None:
        self.blur = Blur(0.5, _USUAL_S)
        self._looks: deque[tuple[float, float]] = deque(maxlen=_LOOKS)

    def look(self, picture: Picture, speed_px_s: Floats) -> None:
        """`picture` is the part that shows the stage, and moves at that speed across and down."""
        for lines, speed in zip((picture[..., 1], picture[..., 1].T), speed_px_s, strict=True):
            variances = _edge_variances(np.ascontiguousarray(lines[:: max(len(lines) // _LINES, 1)]))
            if len(variances) >= _FEWEST_EDGES:
                rank = len(variances) * _SHARPEST // 100
                self._looks.append((speed**2 / 12, np.partition(variances, rank)[rank] - _DRAWN_PX2))
        if self._looks:
            streaks, variances = np.transpose(self._looks)
            apart, doubt = streaks - streaks.mean(), (_TELLING_PX_S**2 / 12) ** 2
            slope = (apart @ variances + doubt * _USUAL_S**2) / (apart @ apart + doubt)
            slope = min(max(slope, 0.0), _LONGEST_S**2)
            at_rest = min(max((variances - slope * streaks).mean(), 0.0), _SOFTEST_PX**2)
            self.blur = Blur(float(at_rest**0.5), float(slope**0.5))


@kernel
def _edge_variances(lines: Picture) -> Floats:
    """Of the slope of each large step along the lines, in pixels squared."""
    variances, count = np.empty(lines.size), 0  # fine stripes have a step at every pixel
    for line in range(len(lines)):
        at, end = 0, lines.shape[1] - 1
        while at < end:
            start, total, first, second = at, 0.0, 0.0, 0.0
            way = 1.0 if lines[line, at + 1] > lines[line, at] else -1.0
            while at < end:
                rise = way * lines[line, at + 1] - way * lines[line, at]
                if rise <= 2:
                    break
                total, first, second = total + rise, first + rise * (at - start), second + rise * (at - start) ** 2
                at += 1
            if total >= _LEAST_STEP:
                variances[count] = second / total - (first / total) ** 2
                count += 1
            at = max(at, start + 1)
    return variances[:count]
