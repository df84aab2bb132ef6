"""Keeps the live frame rate by giving up detail, and takes the detail back when there is time for it."""

from collections import deque
from statistics import median

from arstage.overlay.detail import USUAL_DETAIL

_TOO_BUSY, _AT_EASE = 0.92, 0.7  # shares of the time between frames
_TO_JUDGE = 15  # frames; their median is taken, so one slow frame changes nothing
_FIRST_WAIT_S, _LONGEST_WAIT_S = 3.0, 120.0  # at ease, before more detail is tried
_PROVED_S = 20.0  # a level that lasts this long was no mistake


class Governor:
    """A level that is tried and fails waits four times as long for its next try, so nothing flickers."""

    def __init__(self) -> None:
        self.detail = USUAL_DETAIL
        self._loads: deque[float] = deque(maxlen=_TO_JUDGE)
        self._wait_s, self._at_ease_s = _FIRST_WAIT_S, 0.0
        self._on_trial_s: float | None = None  # how long this level has lasted, if it was stepped up to

    def note(self, work_s: float, period_s: float) -> None:
        """A frame took that long to track and draw, and the next was due `period_s` after it."""
        self._loads.append(work_s / period_s)
        if len(self._loads) < _TO_JUDGE:
            return
        load, spent_s = median(self._loads), max(work_s, period_s)
        self._at_ease_s = self._at_ease_s + spent_s if load < _AT_EASE else 0.0
        if self._on_trial_s is not None:
            self._on_trial_s += spent_s
            if self._on_trial_s > _PROVED_S:
                self._on_trial_s, self._wait_s = None, _FIRST_WAIT_S
        if load > _TOO_BUSY and self.detail > 0:
            if self._on_trial_s is not None:
                self._wait_s = min(4 * self._wait_s, _LONGEST_WAIT_S)
            self._step(-1)
        elif self._at_ease_s > self._wait_s and self.detail < USUAL_DETAIL:
            self._step(1)

    def _step(self, by: int) -> None:
        self.detail += by
        self._loads.clear()
        self._at_ease_s, self._on_trial_s = 0.0, 0.0 if by > 0 else None
