"""Each walk as an arrow on the floor, from a little before it starts until a little after it ends."""

from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.ground import Ground
from arstage.overlay.floor_marks import strokes

_AHEAD_S, _AFTER_S, _FADE_S = 1.2, 0.7, 0.5
_HALT_S, _SHORTEST_M = 0.5, 0.8  # a longer halt ends a walk, and a shorter walk is only a shuffle
_STRETCH_M, _WIDTH_M, _BARB_M = 0.12, 0.11, 0.32
_TRODDEN = 0.35  # the opacity of what lies behind the walker


@dataclass(frozen=True, eq=False)
class Walk:
    times_s: Floats  # when each point is passed
    points: Floats  # (N, 3)

    def strokes_at(self, time_s: float, colour: Floats) -> list[Floats]:
        opacity = 0.9 * showing(self.times_s[0], self.times_s[-1], time_s)
        if opacity <= 0:
            return []
        ahead = np.interp(self.times_s[1:] - time_s, (-0.4, 0.1), (_TRODDEN, 1))
        tip, back = self.points[-1], (self.points[-4] - self.points[-1]) * (1, 1, 0)
        back *= _BARB_M / max(float(np.linalg.norm(back)), 1e-6)
        across = 0.65 * np.array([back[1], -back[0], 0])
        head = np.array([tip + back + across, tip, tip + back - across])
        return [strokes(self.points, colour, _WIDTH_M, opacity * ahead), strokes(head, colour, _WIDTH_M, opacity)]


def showing(start_s: float, end_s: float, time_s: float) -> float:
    """How plainly a walk shows, from 0 to 1."""
    return min(max(min(time_s - start_s + _AHEAD_S, end_s + _AFTER_S - time_s) / _FADE_S, 0.0), 1.0)


def walks_along(trail: Floats, ground: Ground) -> list[Walk]:
    """From a `Whereabouts.trail`. Coming on again at another door takes no time, and is no walk."""
    times_s, steps_m = trail[0], np.hypot(*np.diff(trail[1:]))
    moving = np.flatnonzero((steps_m > 1e-4) & (np.diff(times_s) > 1e-6))
    leapt_m = np.cumsum(np.where(np.diff(times_s) > 1e-6, 0, steps_m))
    breaks = (times_s[moving[1:]] - times_s[moving[:-1] + 1] > _HALT_S) | (np.diff(leapt_m[moving]) > _STRETCH_M)
    walks = []
    for steps in filter(len, np.split(moving, np.flatnonzero(breaks) + 1)):
        gone_m = np.append(0, np.cumsum(steps_m[steps[0] : steps[-1] + 1]))
        if gone_m[-1] > _SHORTEST_M:
            even_m = np.linspace(0, gone_m[-1], int(gone_m[-1] / _STRETCH_M) + 2)
            when_s, x, y = (np.interp(even_m, gone_m, row) for row in trail[:, steps[0] : steps[-1] + 2])
            walks.append(Walk(when_s, ground.on_the_floor(np.column_stack([x, y]))))
    return walks
