"""A source flipped from left to right, for a camera that shows everything as a mirror does."""

from collections.abc import Generator
from contextlib import closing

import cv2

from arstage.media.sound import Sound
from arstage.media.source import Frame, Source

PREFIX = "flip:"  # before any other source's address


class Flipped(Source):
    def __init__(self, source: Source) -> None:
        self.source, self.name = source, f"{source.name}, flipped"
        self.address = source.address and PREFIX + source.address
        self.rate, self.frame_count = source.rate, source.frame_count
        self.is_live, self.is_still = source.is_live, source.is_still

    def frames(self) -> Generator[Frame]:
        with closing(self.source.frames()) as frames:
            for frame in frames:
                yield Frame(cv2.flip(frame.picture, 1), frame.time_s)

    def sound(self) -> Sound | None:
        return self.source.sound()


def flipped(source: Source) -> Source:
    return source.source if isinstance(source, Flipped) else Flipped(source)
