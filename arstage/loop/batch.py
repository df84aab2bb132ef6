"""The loop run from start to end, dropping nothing: `track` and `render`."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from arstage.appearance.hands import HandWatch
from arstage.base.files import save_atomically
from arstage.base.progress import Progress, go_on
from arstage.blocking.performance import Performance
from arstage.loop.composite import Composite, Compositor, Drawing
from arstage.loop.finishing import finished
from arstage.loop.locators import Locator
from arstage.loop.poses_file import HEADER, pose_row
from arstage.loop.takes import Take, filmed, frames_of, virtual
from arstage.loop.virtual_camera import Shot, TimedCut, VirtualCamera
from arstage.media.clip import FINE_H264, H264, LOSSLESS_GREY, Encoding, whole_clip
from arstage.media.sound import Sound
from arstage.media.source import Frame, Source
from arstage.overlay.detail import FINEST
from arstage.stage.lens import Lens
from arstage.stage.stage import Piece, Stage
from arstage.stage.theatre import Theatre
from arstage.tracking.fix import Fix


@dataclass
class Summary:
    frames: int = 0
    tracked: int = 0
    last_time_s: float = 0.0
    lens: Lens | None = None  # the latest
    hints: Counter[str] = field(default_factory=Counter)  # from the lost frames

    def add(self, frame: Frame, fix: Fix) -> None:
        self.frames, self.last_time_s, self.lens = self.frames + 1, frame.time_s, fix.lens
        if fix.pose:
            self.tracked += 1
        else:
            self.hints[fix.hint] += 1


def track(source: Source, locator: Locator, out: Path, progress: Progress, finish: bool = False) -> Summary:
    rows, summary = [HEADER], Summary()
    if finish:
        locator, progress = finished(source, locator, progress)
    # No reading ahead here: a decoder running beside the tracker would count in its times.
    with closing(frames_of(source)) as frames:
        for frame in frames:
            began = time.perf_counter()
            fix = locator.locate(frame)
            rows.append(pose_row(summary.frames, frame.time_s, fix, 1000 * (time.perf_counter() - began)))
            summary.add(frame, fix)
            if _stops(progress, summary.frames, source.frame_count):
                break
    save_atomically(out, "\n".join([*rows, ""]).encode())
    return summary


def render(
    stage: Stage,
    performance: Performance,
    camera: tuple[Source, Locator] | None,
    out: Path,
    progress: Progress,
    how: Drawing | None = None,
    matte: Path | None = None,
    span_s: tuple[float, float] | None = None,
    cuts: Sequence[TimedCut] = (),
    masking: Sequence[Piece] = (),
    *,
    finish: bool = False,
    theatre: Theatre | None = None,
    sounds: Sequence[Sound] = (),
) -> Summary:
    """A video gives a frame for each of its own. Anything else lasts as long as the scene, or that span of it.

    `cuts` and `masking` are for the virtual set, and `theatre` for telling who holds the focus.
    """
    how = replace(how or Drawing(), matte=bool(matte))
    if finish:
        how = replace(how, detail=FINEST)
    if finish and camera:
        locator, progress = finished(*camera, progress)
        camera = camera[0], locator
    with closing(Compositor(stage, masking, theatre)) as compositor:
        start_s, end_s = span_s or (0.0, performance.seconds)
        if camera:
            take = filmed(*camera, end_s - start_s, HandWatch(stage) if how.hide_behind_hands else None)
        else:
            take = virtual(VirtualCamera(compositor.renderer), performance, cuts, (start_s, end_s))

        def composed(shot: Shot) -> Composite:
            time_s = start_s + shot.frame.time_s  # past the end of a span, figures hold
            return compositor.compose(shot, performance, min(time_s, end_s) if span_s else time_s, how)

        return _written(take, composed, out, matte, FINE_H264 if finish else H264, sounds, progress)


def _written(
    take: Take,
    composed: Callable[[Shot], Composite],
    out: Path,
    matte: Path | None,
    encoding: Encoding,
    sounds: Sequence[Sound],
    progress: Progress,
) -> Summary:
    summary = Summary()
    with (
        closing(take.shots),
        whole_clip(out, take.rate, encoding, sounds) as clip,
        whole_clip(matte, take.rate, LOSSLESS_GREY) if matte else nullcontext() as matte_clip,
    ):
        for shot in take.shots:
            composite, time_s = composed(shot), shot.frame.time_s
            clip.write(composite.picture, time_s)
            if matte_clip and composite.matte is not None:
                matte_clip.write(composite.matte, time_s)
            summary.add(shot.frame, shot.fix)
            if _stops(progress, summary.frames, take.frame_count):
                break
        clip.close()  # so that if it fails, the matte is not kept either
    return summary


def _stops(progress: Progress, done: int, total: int | None) -> bool:
    """Stopping is how a live source ends. A job that has an end of its own is abandoned, and replaces nothing."""
    if total is None:
        return not progress(done, total)
    go_on(progress, done, total)
    return False
