"""Records the live loop by the wall clock."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from arstage.base.arrays import Picture
from arstage.base.errors import ArstageError
from arstage.media.clip import ClipWriter


class Recorder:
    """`add` is for the loop's thread, and the rest for the window's. `tell` is given news, and whether it is bad."""

    def __init__(self, tell: Callable[[str, bool], None]) -> None:
        self._tell, self._lock = tell, threading.RLock()
        self._clip: ClipWriter | None = None
        self._began = 0.0

    @property
    def is_recording(self) -> bool:
        return self._clip is not None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def start(self, path: Path) -> None:
        try:
            self._began, self._clip = time.monotonic(), ClipWriter(path)
        except ArstageError as error:
            self._tell(str(error), True)

    def add(self, picture: Picture) -> None:
        """Never waits: if the encoder is behind, the frame before stays up a little longer."""
        with self._lock:
            if self._clip and not self._clip.is_behind:
                if not self._clip.frame_count:
                    self._began = time.monotonic()
                try:
                    self._clip.write(picture, self.seconds if self._clip.frame_count else 0.0)
                except ArstageError:
                    self.stop()

    def stop(self) -> None:
        with self._lock:
            clip, self._clip = self._clip, None
        if clip is None:
            return
        try:
            clip.close()
            failed = not clip.frame_count
            news = f"Saved the recording as {clip.path}" if clip.frame_count else "There was no picture to record."
        except ArstageError as error:
            failed = True
            news = f"The recording has stopped. {error} What was recorded until then has been kept."
        if not clip.frame_count:
            clip.path.unlink(missing_ok=True)
        self._tell(news, failed)
