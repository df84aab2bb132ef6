"""The whole loop at 1280×720, with eight figures or twenty: its speed, its memory, and where it cuts the figures."""

import json
import random
import statistics
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import psutil

from arstage.media.clip import ClipWriter
from arstage.media.sources import open_source
from arstage.stage.lens_file import read_lens
from arstage.stage.stage import AREAS
from benchmarks.harness import CLIPS, SHARED, arstage, new_show, python
from tests.support.occlusion import cut_errors_px
from tests.support.running import virtual_display

CLIP = CLIPS / "markers-handheld"
SPOTS = [(-5, 3.5), (-3.5, 1), (-2, 1.25), (-0.5, 2), (0.25, 3.75), (1.25, 1.25), (3, 1), (0.5, 7)]  # free on every set
HAND_CLIPS = [CLIPS / "markers-handheld-hand", CLIPS / "bare-white-hand"]
ROUNDS = 3


def walking_show(folder, crosses, clip=CLIP):
    """Each figure crosses from spot to spot, starting again as soon as it arrives."""
    show = new_show(folder / "eight.arstage", clip, "--cast", "A,B,C,D,E,F,G,H")
    sentences, choices, at = (
        [f"{name} is at {spot}" for name, spot in zip("ABCDEFGH", SPOTS, strict=True)],
        random.Random(0),
        list(SPOTS),
    )
    for _ in range(crosses):
        for index, name in enumerate("ABCDEFGH"):
            at[index] = choices.choice([spot for spot in SPOTS if np.hypot(*np.subtract(spot, at[index])) > 4])
            sentences.append(f"Meanwhile {name} crosses to {at[index]}")
    arstage("direct", show, *sentences)
    return show


def busy_show(folder):
    """Twenty figures of every kind, who are all sent across at once, and gesture while one of them speaks."""
    names = [f"{name} {number}" for number in range(5) for name in ("Lord", "Lady", "Boy", "Sir")]
    show, choices = new_show(folder / "twenty.arstage", CLIP, "--cast", ",".join(names)), random.Random(0)
    areas, gaits = [*AREAS], ("walks", "walks", "strolls", "hurries")
    sentences = [f"{name} is at {areas[number % len(areas)]}" for number, name in enumerate(names)]
    for turn in range(4):
        sentences.append(
            f'{names[turn]} says "Friends, neighbours, countrymen! Come closer, and hear what I have seen."'
        )
        for name in names:
            sentences.append(f"Meanwhile {name} {choices.choice(gaits)} to {choices.choice(areas)}")
            sentences.append(f"Meanwhile {name} {choices.choice(('waves', 'shrugs', 'nods', 'is happy'))}")
    arstage("direct", show, *sentences)
    return show


def twenty(report, folder):
    show, video = busy_show(folder), CLIP / "video.mp4"
    rounds = [
        (probe("plain", CLIP, folder / "poses.csv"), probe("render", show, video, folder / "c.mp4"))
        for _ in range(ROUNDS)
    ]
    for plain_ms, ours_ms in rounds:
        print(f"plain ArUco {plain_ms:.1f} ms a frame, arstage render {ours_ms:.1f} ms")
    report.check("frames a second in render", 1000 / statistics.median(ours for _, ours in rounds), ">=", 30)
    with virtual_display() as environment:
        report.check(
            "new pictures shown a second, of the source's 30", probe("window", show, video, env=environment), ">=", 29.5
        )


def watched(*arguments):
    """Runs arstage. Returns its seconds, and its resident megabytes ten times a second."""
    began, megabytes = time.perf_counter(), []
    with psutil.Popen([sys.executable, "-m", "arstage", *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            megabytes.append(process.memory_info().rss / 1e6)
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"arstage {arguments[0]} failed")
    return time.perf_counter() - began, megabytes


def probe(*arguments, **options):
    return json.loads(python("-m", "benchmarks.probes", *arguments, **options))


def render(report, folder):
    show, video, clip = walking_show(folder, 3), CLIP / "video.mp4", folder / "clip.mp4"
    _, megabytes = watched("render", show, "--source", video, "--out", clip)
    rounds = [(probe("plain", CLIP, folder / "poses.csv"), probe("render", show, video, clip)) for _ in range(ROUNDS)]
    for plain_ms, ours_ms in rounds:
        print(f"plain ArUco {plain_ms:.1f} ms a frame, arstage render {ours_ms:.1f} ms ({1000 / ours_ms:.0f} a second)")
    report.check("time over plain ArUco's", statistics.median(ours / plain for plain, ours in rounds), "<=", 3)
    report.check("peak MB", max(megabytes), "<=", 600)
    bare = CLIPS / "bare-painted"
    rate = 1000 / probe("render", walking_show(folder, 3, bare), bare / "video.mp4", clip)
    report.check("frames a second with no markers, the search for the model included", rate, ">=", 30)
    for hand in HAND_CLIPS:
        rate = 1000 / probe("render", walking_show(folder, 3, hand), hand / "video.mp4", clip)
        report.check(f"frames a second on {hand.name}", rate, ">=", 30)


def window(report, folder):
    for clip in (CLIP, CLIPS / "bare-painted", *HAND_CLIPS):
        show = walking_show(folder, 5, clip)
        with virtual_display() as environment:
            rate = probe("window", show, clip / "video.mp4", env=environment)
        report.check(f"{clip.name}: new pictures shown a second, of the source's 30", rate, ">=", 29.5)


def endurance(report, folder):
    """Ten minutes of video: the clip forwards and backwards, over and over."""
    pictures = [frame.picture for frame in open_source(str(CLIP / "video.mp4")).frames()]
    pictures += pictures[-2:0:-1]
    with closing(ClipWriter(folder / "long.mp4")) as video:
        for number in range(18_000):
            video.write(pictures[number % len(pictures)], number / 30)
    show = walking_show(folder, 85)
    seconds, megabytes = watched("render", show, "--source", folder / "long.mp4", "--out", folder / "clip.mp4")
    tenths = [float(np.median(part)) for part in np.array_split(megabytes, 10)]
    print(f"{seconds:.0f} s; MB in each tenth of the run: {' '.join(f'{size:.0f}' for size in tenths)}")
    report.check("peak MB", max(megabytes), "<=", 600)
    report.check("MB gained from the second tenth to the last", tenths[-1] - tenths[1], "<=", 10)


def occlusion(report, folder):
    files = [*sorted(CLIPS.glob("*/camera.yml")), SHARED / "data/real/markers/aruco_table_video/intrinsics.yml"]
    worst = 0
    for lens in map(read_lens, files):
        for share in ((0.5, 0.5), (0.05, 0.08), (0.95, 0.08), (0.05, 0.92), (0.95, 0.92)):
            worst = max(worst, np.abs(cut_errors_px(lens, np.multiply(share, lens.size))).max())
    report.check(
        f"px from a cut to the true edge, at worst, in the middle and corners of {len(files)} lenses", worst, "<=", 1
    )
