from contextlib import closing

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.base.progress import unwatched
from arstage.demo.webcam import LENS, SimulatedWebcam
from arstage.loop.finishing import finished
from arstage.loop.locators import TrackedCamera
from arstage.media.clip import ClipWriter
from arstage.media.sources import open_source
from tests.support.filming import overlay_error, read_clip
from tests.support.running import arstage


@pytest.fixture(scope="module")
def blinking(footage, tmp_path_factory):
    """Twelve frames, of which the sixth and seventh are black."""
    with closing(ClipWriter(path := tmp_path_factory.mktemp("finish") / "blink.mp4")) as clip:
        for number, (picture, _) in enumerate(footage[:12]):
            clip.write(picture * (number not in (5, 6)), number / 30)
    return path


def test_a_finished_clip_has_figures_in_every_frame_at_that_frames_time(demo_file, blinking, tmp_path):
    out, matte = tmp_path / "out.mp4", tmp_path / "matte.mkv"
    done = arstage(
        "render", demo_file, "--source", blinking, "--out", out, "--matte", matte, "--finish", "--aids", "all"
    )
    assert "12 tracked" in done.stdout, done.stderr
    assert [time_s for time_s, _ in read_clip(out)] == pytest.approx(np.arange(12) / 30, abs=1e-3)
    assert all(picture.any() for _, picture in read_clip(matte, "gray"))


def test_with_no_camera_file_every_frame_gets_the_learned_lens(demo, blinking, footage):
    show, source, told = demo.changed(camera=None), open_source(str(blinking)), []
    locator, progress = finished(source, TrackedCamera(show, show.stage(1)), lambda *step: not told.append(step))
    fixes = [locator.locate(frame) for frame in source.frames()]
    assert len({fix.lens for fix in fixes}) == 1
    assert max(overlay_error(fix, LENS, pose) for fix, (_, pose) in zip(fixes, footage, strict=False)) < 2
    progress(12, 12)
    assert told == [(done, 36) for done in (*range(1, 25), 36)]


def test_it_can_be_stopped_and_refuses_a_live_source(demo, blinking):
    camera = TrackedCamera(demo, demo.stage(1))
    with pytest.raises(ArstageError, match="Stopped"):
        finished(open_source(str(blinking)), camera, lambda *_: False)
    with pytest.raises(ArstageError, match="Record a video first"):
        finished(SimulatedWebcam(None, True), camera, unwatched)
