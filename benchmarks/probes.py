"""Timings taken inside a fresh process, so that starting Python and importing libraries count for neither side."""

import sys
import time
from pathlib import Path

from arstage.cli.main import configure_libraries
from benchmarks.harness import SHARED

_WINDOW_SETTLE_S, _WINDOW_S = 2.0, 20.0


def plain(clip, poses):
    """Milliseconds a frame for the whole of the baseline, decoding included."""
    sys.path.insert(0, str(SHARED / "tools"))
    from plain_aruco import track

    began = time.perf_counter()
    track(clip, poses)
    return 1000 * (time.perf_counter() - began) / (len(Path(poses).read_text().splitlines()) - 1)


def render(show_file, video, out):
    """Milliseconds a frame, from opening the video and starting OpenGL to the closed clip."""
    configure_libraries()
    from arstage.loop import batch
    from arstage.loop.locators import TrackedCamera
    from arstage.media.sources import open_source
    from arstage.show.archive import load_show

    show = load_show(Path(show_file))
    stage, performance = show.stage(1), show.performance(1)
    began = time.perf_counter()
    summary = batch.render(
        stage, performance, (open_source(video), TrackedCamera(show, stage)), Path(out), lambda *_: True
    )
    return 1000 * (time.perf_counter() - began) / summary.frames


def window(show_file, video):
    """New pictures that reach the screen each second."""
    configure_libraries()
    from arstage.app.display import has_display
    from arstage.app.window import run_window
    from arstage.loop.desk import Desk
    from arstage.media.sources import open_source
    from arstage.show.archive import load_show

    shown = []

    def count():
        shown.append(time.perf_counter())
        return shown[-1] - shown[0] < _WINDOW_SETTLE_S + _WINDOW_S

    assert has_display()
    run_window(Desk(load_show(Path(show_file))), open_source(video), count)
    steady = [moment for moment in shown if moment > shown[0] + _WINDOW_SETTLE_S]
    return (len(steady) - 1) / (steady[-1] - steady[0])


if __name__ == "__main__":
    print({"plain": plain, "render": render, "window": window}[sys.argv[1]](*sys.argv[2:]))
