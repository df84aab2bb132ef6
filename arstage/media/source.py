"""What every source of pictures gives."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

from arstage.base.arrays import Picture
from arstage.media.sound import Sound

USUAL_RATE = 30.0  # frames a second, where a source has no rate of its own


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture  # upright, in colour; readers must not write to it
    time_s: float  # from the source's first frame
    arrived_at: float | None = None  # on the monotonic clock, if it came through a live feed


class Source:
    """A subclass checks its input as it is made, so that bad input is refused before any work starts."""

    name: str
    address: str = ""  # what `open_source` would reopen it from. A stream's may hold a password: show `name`.
    rate: float = USUAL_RATE  # nominal frames a second
    frame_count: int | None = None  # None if it has no end, or the end is not known
    is_live: bool = False  # it delivers frames at its own pace, and does not wait for a slow reader
    is_still: bool = False

    def frames(self) -> Generator[Frame]:
        """From the start, or for a live source from now. May be called again after it ends or fails."""
        raise NotImplementedError

    def sound(self) -> Sound | None:
        """What goes with `frames`, if it has any."""
        return None
