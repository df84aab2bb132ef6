"""A long piece of work, done beside the window."""

import threading
from collections.abc import Callable
from typing import Any

from arstage.base.progress import Progress


class Job:
    """`work` runs on a thread of its own, and must touch nothing that the window does. `then` is given its result."""

    def __init__(self, title: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        self.title, self._then = title, then
        self.share: float | None = None  # done, if that is known
        self.is_cancelled = False
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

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
        return not self.is_cancelled
