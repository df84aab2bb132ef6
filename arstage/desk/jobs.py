"""A long piece of work, done beside the window."""

import threading
import time
from collections.abc import Callable
from typing import Any

from arstage.base.progress import Progress
from arstage.base.text import counted

_SETTLING_S = 2.0  # before the rate of progress is worth going by


class Job:
    """`work` runs on a thread of its own, and must touch nothing that the window does. `then` is given its result."""

    def __init__(self, title: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        self.title, self._then = title, then
        self.share: float | None = None  # done, if that is known
        self.is_cancelled = False
        self._first: tuple[float, float] | None = None  # when progress was first heard of, and its share
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def time_left(self, now: float | None = None) -> str:
        """In words; empty until there is a rate to go by."""
        if self._first is None or (share := self.share) is None:
            return ""
        spent_s, gained = (time.monotonic() if now is None else now) - self._first[0], share - self._first[1]
        if spent_s < _SETTLING_S or gained <= 0:
            return ""
        left_s = spent_s / gained * (1 - share)
        amount = counted(round(left_s / 60), "minute") if left_s > 55 else f"{5 * (left_s // 5 + 1):.0f} seconds"
        return f"About {amount} left"

    def wait(self) -> None:
        self._thread.join()

    def finish(self) -> None:
        """On the window's thread. Raises what the work raised."""
        self.wait()
        if self._error:
            raise self._error
        self._then(self._result)

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self._result = work(self._progress)
        except Exception as error:
            self._error = error

    def _progress(self, done: int, total: int | None) -> bool:
        self.share = done / total if total else None
        if self._first is None and self.share is not None:
            self._first = time.monotonic(), self.share
        return not self.is_cancelled
