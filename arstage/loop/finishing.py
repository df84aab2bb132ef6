"""Finishing: a file is tracked from end to end before anything is drawn, so each pose can use later frames too."""

from collections.abc import Generator, Iterable
from contextlib import closing

from arstage.base.errors import ArstageError
from arstage.base.progress import Progress
from arstage.loop.locators import Locator, TrackedCamera
from arstage.media.feed import read_ahead
from arstage.media.source import Frame, Source
from arstage.tracking.fix import Fix
from arstage.tracking.smoothing import Timed, smoothed


class FinishedTrack:
    """Gives each frame's fix in turn."""

    def __init__(self, fixes: Iterable[Fix], source: Source) -> None:
        self._fixes, self._source = iter(list(fixes)), source

    def locate(self, frame: Frame) -> Fix:
        if (fix := next(self._fixes, None)) is None:
            raise ArstageError(f"{self._source.name} has grown since it was tracked. Wait until it is complete.")
        return fix


def finished(source: Source, locator: Locator, progress: Progress) -> tuple[Locator, Progress]:
    """The locator for one more reading of the source, and how that reading is to report its share of the job.

    Poses that were given, and a still's, stay as they are.
    """
    if source.is_live:
        raise ArstageError(
            f"Finishing reads its source twice, and {source.name} is live. Record a video first, or leave out --finish."
        )
    if source.is_still or not isinstance(locator, TrackedCamera):
        return locator, progress
    readings, length = 3 if locator.learns_lens else 2, source.frame_count

    def during(reading: int) -> Progress:
        return (lambda done, _: progress(reading * length + done, readings * length)) if length else progress

    if locator.learns_lens:  # poses seen through a lens that was still changing cannot be averaged
        for _, fix in _tracked(source, locator, during(0)):
            lens = fix.lens
        locator = locator.again_through(lens)
    track = FinishedTrack(smoothed(_tracked(source, locator, during(readings - 2)), locator.model), source)
    return track, during(readings - 1)


def _tracked(source: Source, locator: Locator, progress: Progress) -> Generator[Timed]:
    with closing(read_ahead(source.frames())) as frames:
        for done, frame in enumerate(frames, 1):
            yield frame.time_s, locator.locate(frame)
            if not progress(done, source.frame_count):
                raise ArstageError("Stopped. No file was changed.")
