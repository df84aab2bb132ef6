"""The loop run from start to end, dropping nothing: `track` and `render`."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from arstage.appearance.hands import HandWatch
from arstage.base.files import save_atomically
from arstage.base.progress import Progress, go_on
from arstage.blocking.performance import Performance
from arstage.loop.composite import FINEST, Compositor, Drawing
from arstage.loop.finishing import finished
from arstage.loop.locators import Locator
from arstage.loop.poses_file import HEADER, pose_row
from arstage.loop.virtual_camera import CLIP_SIZE, Shot, TimedCut, VirtualCamera, view_at, watched
from arstage.media.clip import FINE_H264, H264, LOSSLESS_GREY, whole_clip
from arstage.media.feed import read_ahead, read_live
from arstage.media.sound import Sound
from arstage.media.source import USUAL_RATE, Frame, Source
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
    with closing(read_live(source) if source.is_live else source.frames()) as frames:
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
    how, (start_s, end_s) = replace(how or Drawing(), matte=bool(matte)), span_s or (0.0, performance.seconds)
    summary = Summary()
    if finish:
        how = replace(how, detail=FINEST)
    if finish and camera:
        locator, progress = finished(*camera, progress)
        camera = camera[0], locator
    with ExitStack() as stack:
        compositor = stack.enter_context(closing(Compositor(stage, masking, theatre)))
        if camera and not camera[0].is_still:
            rate, total = camera[0].rate, camera[0].frame_count
            watch = HandWatch(stage) if how.hide_behind_hands else None
            shots = read_ahead(_located(*camera, end_s - start_s, watch))
        else:
            rate, total = USUAL_RATE, math.ceil((end_s - start_s) * USUAL_RATE)
            still, virtual = camera and next(_located(*camera, 0)), VirtualCamera(compositor.renderer)

            def shot_at(clip_s: float) -> Shot:
                time_s = start_s + clip_s
                shot = still or virtual.following(view_at(cuts, time_s), CLIP_SIZE, performance, time_s)
                return replace(shot, frame=Frame(shot.frame.picture, clip_s))

            shots = (shot_at(number / rate) for number in range(total))
        stack.enter_context(closing(shots))
        clip = stack.enter_context(whole_clip(out, rate, FINE_H264 if finish else H264, sounds))
        matte_clip = stack.enter_context(whole_clip(matte, rate, LOSSLESS_GREY)) if matte else None
        for shot in shots:
            frame = shot.frame
            time_s = start_s + frame.time_s  # past the end of a span, figures hold
            composite = compositor.compose(shot, performance, min(time_s, end_s) if span_s else time_s, how)
            clip.write(composite.picture, frame.time_s)
            if matte_clip and composite.matte is not None:
                matte_clip.write(composite.matte, frame.time_s)
            summary.add(frame, shot.fix)
            if _stops(progress, summary.frames, total):
                break
        clip.close()  # so that if it fails, the matte is not kept either
    return summary


def _stops(progress: Progress, done: int, total: int | None) -> bool:
    """Stopping is how a live source ends. A job that has an end of its own is abandoned, and replaces nothing."""
    if total is None:
        return not progress(done, total)
    go_on(progress, done, total)
    return False


def _located(source: Source, locator: Locator, scene_s: float, watch: HandWatch | None = None) -> Generator[Shot]:
    with closing(read_live(source) if source.is_live else source.frames()) as frames:
        for frame in frames:
            yield watched(frame, locator.locate(frame), watch)
            if source.is_live and frame.time_s >= scene_s:
                return
