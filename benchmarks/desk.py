"""The window with a full-length play open: its rate, its start, and what it costs when nothing moves."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.blocking import SCRIPTS
from benchmarks.harness import CLIPS, arstage, new_show, python
from benchmarks.loop import probe
from tests.support.running import virtual_display

CLIP = CLIPS / "markers-handheld"
_SPOTS = ((-3.5, 1), (-2, 1.25), (-0.5, 2), (0.25, 3.75), (1.25, 1.25), (3, 1))
_OTHERS = ("Jack", "Gwendolen", "Cecily", "Lady Bracknell", "Merriman", "Miss Prism")  # Algernon and Lane are on
_IDLE_S = 10


def desk(report, folder):
    show, video = new_show(folder / "earnest.arstage", CLIP, "--script", SCRIPTS / "earnest.txt"), CLIP / "video.mp4"
    arstage("direct", show, *(f"{name} is at {spot}" for name, spot in zip(_OTHERS, _SPOTS, strict=True)), "--line", 1)
    python(
        "-m", "compileall", "-q", Path(__file__).parents[1] / "arstage", *sys.path[-1:]
    )  # as a first launch leaves it
    with virtual_display() as environment:
        environment["ARSTAGE_HOME"] = str(folder / "home")
        rate = probe("window", show, video, env=environment)
        report.check("new pictures shown a second, of the source's 30, with eight figures", rate, ">=", 29.5)
        waits_s = []
        for _ in range(5):
            began = time.time()
            waits_s.append([moment - began for moment in probe("first_pictures", show, video, env=environment)])
        picture_s, figures_s = map(statistics.median, zip(*waits_s, strict=True))
        print(f"the figures are in it after {figures_s:.1f} s")
        report.check("s from launch to the first picture, the median of five", picture_s, "<=", 3)
        environment["ARSTAGE_HOME"] = str(folder / "another home")  # so that there is no camera
        report.check("share of one core used when nothing moves", _idle_share(show, environment), "<=", 0.05)


def _idle_share(show, environment):
    with psutil.Popen(
        [sys.executable, "-m", "arstage", "open", show], env=environment, stderr=subprocess.DEVNULL
    ) as window:
        time.sleep(_IDLE_S)
        before_s = sum(window.cpu_times()[:2])
        time.sleep(_IDLE_S)
        used_s = sum(window.cpu_times()[:2]) - before_s
        window.kill()
    return used_s / _IDLE_S
