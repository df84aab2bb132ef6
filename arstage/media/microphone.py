"""A microphone's samples, put on the wall clock. Its own clock runs a little fast or slow, and it may lose some."""

import math
from collections import deque
from queue import SimpleQueue

from arstage.media.sound import RATE, Samples, Sound, Tape

_LOOK_AHEAD = 50  # blocks
_STOPPED_S = 1.0
_STEP_S, _STEADY_S, _STEADY_BLOCKS, _LONGEST_DOUBT_S = 0.02, 0.008, 5, 1.0


class Microphone(Sound):
    """`hear` is for the device's thread."""

    lag_s = 0.2

    def __init__(self) -> None:
        self.zero_at = 0.0  # the moment, on the monotonic clock, that is to be heard with the first picture
        self._tape, self._heard_s = Tape(), 0.0
        # Each block, with its start by the device's clock, and how far the wall clock was ahead when it came.
        self._arriving: SimpleQueue[tuple[Samples, float, float]] = SimpleQueue()
        self._waiting: deque[tuple[Samples, float, float]] = deque()  # the next few, on the reader's thread
        self._last_at, self._is_silent = -math.inf, True
        self._ahead_s, self._sure_s = math.inf, 0.0  # of the wall clock; when that was last known, by the device's

    def hear(self, block: Samples, now: float) -> None:
        start_s, self._heard_s = self._heard_s, self._heard_s + block.shape[1] / RATE
        self._arriving.put((block, start_s, now - self._heard_s))
        self._last_at, self._is_silent = now, self._is_silent and not block.any()

    def read(self, start: int, count: int) -> Samples:
        while self._tape.end is None or self._tape.end < start + count:
            while len(self._waiting) < _LOOK_AHEAD and not self._arriving.empty():
                self._waiting.append(self._arriving.get())
            if not self._waiting:
                break
            self._compare_clocks()
            block, start_s, _ = self._waiting.popleft()
            self._tape.lay(start_s + self._ahead_s - self.zero_at, block)
        return self._tape.read(start, count)

    def fault(self, now: float) -> str:
        if self._is_silent:
            return "The microphone heard nothing. Check that it is not muted, and that arstage is allowed to use it."
        if now - self._last_at > _STOPPED_S:
            return f"The microphone stopped after {max(self._last_at - self.zero_at, 0):.0f} s. Check its plug."
        return ""

    def _compare_clocks(self) -> None:
        """A block can come late but never early, so the promptest of the next few gives the true time.

        If all are late, samples may have been lost, or the computer was busy. After a loss, they come steadily.
        """
        aheads_s, start_s = [each[2] for each in self._waiting], self._waiting[0][1]
        least_s = min(aheads_s)
        is_steady = sum(ahead_s < least_s + _STEADY_S for ahead_s in aheads_s) >= _STEADY_BLOCKS
        if least_s < self._ahead_s + _STEP_S or is_steady or start_s - self._sure_s > _LONGEST_DOUBT_S:
            self._ahead_s, self._sure_s = least_s, start_s
