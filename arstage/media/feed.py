"""Two ways to read a source on a thread of its own: every frame in turn, or only ever the newest."""

from __future__ import annotations

import queue
import threading
import time
from collections import deque
from collections.abc import Generator
from contextlib import closing, suppress
from typing import TypeVar

from arstage.base.errors import ArstageError
from arstage.media.source import Frame, Source

Item = TypeVar("Item")

_RETRY_S = 0.5
_GIVE_UP_S = 10.0  # where nobody is watching a window


def read_ahead(items: Generator[Item], depth: int = 3) -> Generator[Item]:
    """Every item in turn, each made while the caller works on the one before."""
    ready: queue.Queue[Item | Exception | None] = queue.Queue(depth)
    abandoned = threading.Event()

    def produce() -> None:
        try:
            with closing(items):
                for item in items:
                    ready.put(item)
                    if abandoned.is_set():
                        return
            ready.put(None)
        except Exception as error:
            ready.put(error)

    thread = threading.Thread(target=produce, name="read ahead", daemon=True)
    thread.start()
    try:
        while (item := ready.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        abandoned.set()
        while thread.is_alive():
            with suppress(queue.Empty):
                ready.get(timeout=0.01)


class RateMeter:
    """Events a second, over the last two seconds."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=240)

    def tick(self) -> None:
        self._times.append(time.monotonic())

    @property
    def rate(self) -> float:
        since = time.monotonic() - 2
        recent = [moment for moment in self._times.copy() if moment > since]
        return (len(recent) - 1) / (recent[-1] - recent[0]) if recent and recent[-1] > recent[0] else 0.0


class LiveFeed:
    """Any source as a camera. Stale frames are dropped, a file plays in a loop, and a lost camera is waited for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.problem = ""  # why no frames are coming
        self.meter = RateMeter()  # the rate really delivered, whatever the device claims
        self._newest: Frame | None = None
        self._arrived, self._closed = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def take(self, timeout_s: float) -> Frame | None:
        """The newest frame not yet taken. Its time goes on rising through loops and reconnections."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest, timeout_s)
            frame, self._newest = self._newest, None
        return frame

    def close(self) -> None:
        self._closed.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        began = due = time.monotonic()
        while not self._closed.is_set():
            try:
                due = self._play_once(began, max(due, time.monotonic() - 0.1)) + 1 / self.source.rate
                if self.source.is_live:
                    self.problem = f"The stream {self.source.name} has ended. Waiting for it to start again."
            except ArstageError as error:
                self.problem = str(error)
            except Exception as error:  # drivers raise all sorts, and this thread must live to try again
                self.problem = f"Cannot read {self.source.name} ({error}). Trying again."
            if self.problem:
                self._closed.wait(_RETRY_S)

    def _play_once(self, began: float, start: float) -> float:
        """Returns when the last frame was due, on the monotonic clock."""
        due = start
        with closing(self.source.frames()) as frames:
            for frame in frames:
                due = start + frame.time_s
                if self._closed.wait(0 if self.source.is_live else due - time.monotonic()):
                    break
                self.problem = ""
                self.meter.tick()
                with self._arrived:
                    self._newest = Frame(frame.picture, due - began, time.monotonic())
                    self._arrived.notify()
        return due


def read_live(source: Source) -> Generator[Frame]:
    """A live source's newest frame each time, counted from the first. It ends if the source stays away."""
    feed, start_s = LiveFeed(source), None
    try:
        while frame := feed.take(_GIVE_UP_S):
            start_s = frame.time_s if start_s is None else start_s
            yield Frame(frame.picture, frame.time_s - start_s)
        if start_s is None:
            raise ArstageError(feed.problem or f"No picture came from {source.name}. Check that it is switched on.")
    finally:
        feed.close()
