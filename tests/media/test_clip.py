import subprocess
import sys
from contextlib import closing
from pathlib import Path

import av
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.media.clip import H264, LOSSLESS_GREY, ClipWriter, whole_clip
from arstage.media.sources import open_source
from tests.support.filming import read_clip

PICTURE = np.full((45, 61, 3), (40, 120, 200), np.uint8)


def test_late_frames_keep_their_times_in_a_clip_that_players_take(tmp_path):
    times = [0, 0.033, 0.2, 0.21, 1.5]
    with closing(ClipWriter(tmp_path / "clip.mp4")) as clip:
        for time_s in times:
            clip.write(PICTURE, time_s)
    assert [time_s for time_s, _ in read_clip(tmp_path / "clip.mp4")] == pytest.approx(times)
    with av.open(str(tmp_path / "clip.mp4")) as container:
        video = container.streams.video[0]
        assert (video.codec.name, video.pix_fmt, video.width, video.height, video.frames) == (
            "h264",
            "yuv420p",
            62,
            46,
            5,
        )
        assert container.duration / av.time_base == pytest.approx(1.5 + 1 / 30, abs=0.002)


def test_colours_survive_the_way_in_and_out(demo_video, footage):
    difference = next(open_source(str(demo_video)).frames()).picture - footage[0][0].astype(float)
    assert np.abs(difference.mean(axis=(0, 1))).max() < 0.3


def test_a_matte_is_lossless(tmp_path):
    matte = np.random.default_rng(0).integers(0, 256, (45, 61), np.uint8)
    with closing(ClipWriter(tmp_path / "matte.mkv", 30, LOSSLESS_GREY)) as clip:
        clip.write(matte, 0)
    assert (read_clip(tmp_path / "matte.mkv", "gray")[0][1] == matte).all()


def test_a_kill_loses_less_than_a_second(tmp_path):
    program = (
        "import os, sys, numpy, pathlib\n"
        "from arstage.media.clip import ClipWriter\n"
        "clip = ClipWriter(pathlib.Path(sys.argv[1]))\n"
        "for number in range(100): clip.write(numpy.full((48, 64, 3), number, 'u1'), number / 30)\n"
        "os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "clip.mp4"], check=False).returncode == 9
    assert 100 - 30 <= len(list(open_source(str(tmp_path / "clip.mp4")).frames())) < 100


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with pytest.raises(ArstageError, match="the disk is full"), closing(ClipWriter(Path("/dev/full"))) as clip:
        for number in range(100):
            clip.write(PICTURE, number / 30)


@pytest.mark.parametrize("earlier", [{}, {"clip.mp4": b"an earlier clip"}])
def test_a_failed_job_changes_no_file(tmp_path, earlier):
    for name, data in earlier.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(ArstageError), whole_clip(tmp_path / "clip.mp4", 30, H264) as clip:
        clip.write(PICTURE, 0)
        raise ArstageError("the source broke")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == earlier
