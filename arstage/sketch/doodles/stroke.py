"""A stroke as it grows: its points, thinned, and the places at which it may be cut."""

import math
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel

_SAME_PX, _RESTING_PX = 1.3, 3.5
_REST_S = 0.44  # half a second, as a hand judges it
_CORNER_PX, _TROUGH_PX = 5.0, 10.0  # how far along the stroke each is judged over, both ways
_LEAST_BEND, _LEAST_DEPTH_PX = 0.27, 1.5
_LONGEST_UNCUT_PX = 70.0


@dataclass(frozen=True)
class Cut:
    index: int  # of the point
    bend: float  # the sine of half the turn there


class Stroke:
    """A cut is made once the pen has gone a little way past it, and is never changed."""

    def __init__(self) -> None:
        self._rows, self.count = np.zeros((256, 4)), 0  # x, y, the length so far, and the bend at a cut
        self.times_s: list[float] = []
        self.rests: list[tuple[int, float, float]] = []  # the point, and from when to when
        self._near: list[
            float
        ] = []  # the sums of x, y and time of the samples that will be the next point, and how many
        self._still = (0.0, 0.0, 0, 0.0)  # where the pen lingers, for how many samples, and since when
        self._judged, self._last_cut, self._last_s = 1, 0, 0.0

    @property
    def rows(self) -> Floats:
        return self._rows[: self.count]

    def add(self, x: float, y: float, time_s: float) -> list[Cut]:
        """Returns the new cuts."""
        self._last_s = time_s = max(time_s, self._last_s) if self.count else time_s
        if not self.count:
            self._still = x, y, 1, time_s
            self._keep(x, y, time_s)
            return [Cut(0, 1.0)]
        still_x, still_y, samples, since_s = self._still
        if math.hypot(x - still_x, y - still_y) < _RESTING_PX:
            self._still = (
                still_x + (x - still_x) / (samples + 1),
                still_y + (y - still_y) / (samples + 1),
                samples + 1,
                since_s,
            )
        else:
            self._end_rest()
            self._still = x, y, 1, time_s
        near = self._near
        if near and math.hypot(x - near[0] / near[3], y - near[1] / near[3]) > _SAME_PX:
            self._flush()
        self._near = [a + b for a, b in zip(self._near or (0.0,) * 4, (x, y, time_s, 1), strict=True)]
        return self._cuts(self._rows[self.count - 1, 2] - _TROUGH_PX - _CORNER_PX) if self._is_moving() else []

    def finish(self) -> list[Cut]:
        if not self.count:
            return []
        self._end_rest()
        self._flush()
        cuts = self._cuts(self._rows[self.count - 1, 2] - _CORNER_PX)
        return [*cuts, Cut(self.count - 1, 1.0)] if self.count > 1 else cuts

    def _is_moving(self) -> bool:
        """A resting hand shakes, and those points are not to be judged: they are about to be made one."""
        return self._still[2] == 1

    def _end_rest(self) -> None:
        x, y, _, since_s = self._still
        if self._last_s - since_s >= _REST_S:
            while self.count > self._judged and self.times_s[-1] >= since_s:
                self.count -= 1
                self.times_s.pop()
            self._near = []
            if self.count > 1 or since_s > self.times_s[0]:
                self._keep(x, y, since_s)
            self.rests.append((self.count - 1, since_s, self._last_s))

    def _flush(self) -> None:
        if self._near:
            x, y, time_s, samples = self._near
            self._keep(x / samples, y / samples, time_s / samples)
            self._near = []

    def _keep(self, x: float, y: float, time_s: float) -> None:
        if self.count == len(self._rows):
            self._rows = np.vstack([self._rows, self._rows])
        last_x, last_y, along = self._rows[self.count - 1, :3].tolist() if self.count else (x, y, 0.0)
        self._rows[self.count] = x, y, along + math.hypot(x - last_x, y - last_y) + 1e-9, 0.0
        self.count += 1
        self.times_s.append(time_s)

    def _cuts(self, as_far_as_px: float) -> list[Cut]:
        cuts, rows = [], self.rows
        while (at := self._judged) < self.count - 1 and rows[at, 2] <= as_far_as_px:
            bend = 1.0 if any(rest[0] == at for rest in self.rests) else _cut_at(rows, at)
            if bend or rows[at, 2] - rows[self._last_cut, 2] > _LONGEST_UNCUT_PX:
                cuts.append(Cut(at, bend))
                self._last_cut, rows[at, 3] = at, bend
            self._judged += 1
        return cuts


@kernel
def point_along(rows: Floats, along: float) -> tuple[float, float]:
    low, high = 0, len(rows) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if rows[middle, 2] <= along else (low, middle)
    share = min(max((along - rows[low, 2]) / max(rows[high, 2] - rows[low, 2], 1e-12), 0.0), 1.0)
    return rows[low, 0] + share * (rows[high, 0] - rows[low, 0]), rows[low, 1] + share * (rows[high, 1] - rows[low, 1])


@kernel
def bend_at(rows: Floats, at: int, reach: float) -> float:
    (x0, y0), (x1, y1) = point_along(rows, rows[at, 2] - reach), point_along(rows, rows[at, 2] + reach)
    return math.hypot(rows[at, 0] - (x0 + x1) / 2, rows[at, 1] - (y0 + y1) / 2) / reach


@kernel
def _cut_at(rows: Floats, at: int) -> float:
    """The bend, at a corner or a change of vertical direction; else 0. Shapes on their side change across instead."""
    if rows[at, 2] < _CORNER_PX:
        return 0.0
    bend = bend_at(rows, at, _CORNER_PX)
    is_corner, is_extreme, depths = bend > _LEAST_BEND, np.ones(3, np.bool_), np.zeros((2, 3))
    for side, step in enumerate((-1, 1)):
        other = at + step
        while 0 <= other < len(rows) and (abs(rows[other, 2] - rows[at, 2]) <= _TROUGH_PX or other == at + step):
            if is_corner and abs(rows[other, 2] - rows[at, 2]) <= _CORNER_PX:
                is_corner = bend_at(rows, other, _CORNER_PX) < bend + 1e-9 * step
            across, up = rows[other, 0] - rows[at, 0], rows[at, 1] - rows[other, 1]
            for way, depth in enumerate((up, across, -across)):
                is_extreme[way] &= depth > -1e-9 * step
                depths[side, way] = max(depths[side, way], depth)
            other += step
    for way in range(3):
        is_corner |= is_extreme[way] and min(depths[0, way], depths[1, way]) > _LEAST_DEPTH_PX
    return max(bend, 1e-3) if is_corner else 0.0
