"""Ten minutes of flashes and clicks, through `render` and through the window's recorder."""

import numpy as np

from arstage.loop.poses_file import HEADER
from benchmarks.harness import CLIPS, arstage, new_show, print_scores
from tests.support.sound import FRAME_S, flashing_video, record_flashes, sync_errors_s

_SECONDS = 600
_DRIFT = 300e-6  # several times a cheap sound card's


def sync(report, folder):
    """Each is given beside what counting samples from the start would come to by the end."""
    video, clip, starts_s = folder / "flashes.mkv", folder / "clip.mp4", (7.0, 6.7)
    flashes = flashing_video(video, _SECONDS, "pcm_s16le", starts_s=starts_s, drift=_DRIFT)
    show = new_show(folder / "show.arstage", CLIPS / "markers-tripod-hand", with_set=False)
    (poses := folder / "poses.csv").write_text(HEADER + "\n")
    arstage("render", show, "--source", video, "--poses", poses, "--out", clip)
    _judge(report, "a video's sound, uneven rate", clip, flashes, starts_s[0] - starts_s[1] + _DRIFT * _SECONDS)
    for name, drift in (("fast", _DRIFT), ("slow", -_DRIFT)):
        flashes, _ = record_flashes(clip, _SECONDS, drift, lost_s=(300.0, 300.2))
        _judge(report, f"a {name} microphone that loses 0.2 s", clip, flashes, drift * _SECONDS - 0.2)


def _judge(report, label, clip, flashes, uncorrected_s):
    errors_ms = 1000 * sync_errors_s(clip)
    figures = {"flashes": len(errors_ms), "median ms": np.median(errors_ms), "uncorrected ms": 1000 * uncorrected_s}
    print_scores(label, {name: round(value, 1) for name, value in figures.items()})
    report.check("flashes missing", flashes - len(errors_ms), "<=", 0)
    report.check("worst ms between a flash and its click", np.abs(errors_ms).max(), "<=", 1000 * FRAME_S)
