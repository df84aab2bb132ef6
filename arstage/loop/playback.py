"""Scene time: the playhead, which runs by the wall clock while it plays."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Playhead:
    """Immutable, so that the loop's thread always reads a whole one."""

    position_s: float = 0.0
    since: float | None = None  # on the monotonic clock; None while paused

    def time_s(self, end_s: float) -> float:
        return min(self.position_s + (0 if self.since is None else time.monotonic() - self.since), end_s)

    def is_playing(self, end_s: float) -> bool:
        return self.since is not None and self.time_s(end_s) < end_s

    @staticmethod
    def playing_from(position_s: float) -> "Playhead":
        return Playhead(position_s, time.monotonic())
