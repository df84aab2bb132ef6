"""The run of shots that a clip is drawn on: a source's frames, one still held, or the virtual set."""

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from arstage.appearance.hands import HandWatch
from arstage.blocking.performance import Performance
from arstage.loop.locators import FixedCamera, Locator
from arstage.loop.virtual_camera import CLIP_SIZE, Shot, TimedCut, VirtualCamera, view_at, watched
from arstage.media.feed import read_ahead, read_live
from arstage.media.source import USUAL_RATE, Frame, Source


class Take(NamedTuple):
    shots: Generator[Shot]  # timed from the clip's start
    rate: float
    frame_count: int | None  # None if the source cannot say


def filmed(source: Source, locator: Locator, scene_s: float, watch: HandWatch | None) -> Take:
    """A video lasts as long as itself, and a still or a live source as long as the scene."""
    if not source.is_still:
        return Take(read_ahead(_located(source, locator, scene_s, watch)), source.rate, source.frame_count)
    with closing(_located(source, locator, 0, None)) as shots:
        still = replace(next(shots), hands=source.hands) if isinstance(source, FixedCamera) else next(shots)
    return _lasting(scene_s, lambda _: still)


def virtual(
    camera: VirtualCamera, performance: Performance, cuts: Sequence[TimedCut], span_s: tuple[float, float]
) -> Take:
    def shot_at(clip_s: float) -> Shot:
        time_s = span_s[0] + clip_s
        return camera.following(view_at(cuts, time_s), CLIP_SIZE, performance, time_s)

    return _lasting(span_s[1] - span_s[0], shot_at)


def frames_of(source: Source) -> Generator[Frame]:
    """All of a file's, or the newest of a live source's each time."""
    return read_live(source) if source.is_live else source.frames()


def _lasting(seconds: float, shot_at: Callable[[float], Shot]) -> Take:
    def shots() -> Generator[Shot]:
        for number in range(count):
            shot = shot_at(clip_s := number / USUAL_RATE)
            yield replace(shot, frame=Frame(shot.frame.picture, clip_s))

    count = math.ceil(seconds * USUAL_RATE)
    return Take(shots(), USUAL_RATE, count)


def _located(source: Source, locator: Locator, scene_s: float, watch: HandWatch | None) -> Generator[Shot]:
    with closing(frames_of(source)) as frames:
        for frame in frames:
            yield watched(frame, locator.locate(frame), watch)
            if source.is_live and frame.time_s >= scene_s:
                return
