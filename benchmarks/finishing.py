"""The finished track beside the live one, scored against true poses; and what the aids cost."""

import csv
import json
import time
from contextlib import closing

import numpy as np

from arstage.cli.main import configure_libraries
from arstage.demo.scene import demo_show
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.loop.aids.kinds import AIDS, aids_named
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.virtual_camera import Shot
from arstage.media.clip import FINE_H264, ClipWriter
from arstage.media.source import Frame
from arstage.media.sources import open_source
from arstage.tracking.fix import Fix
from benchmarks.harness import CLIPS, arstage, new_show, print_scores, tool

_SAME_PX = 0.01  # errors that differ by less than this are alike
_COVERED = ("markers-handheld", "bare-painted")  # filmed again with the lens covered for four frames in every forty
_NO_LENS = ("markers-closeup", "bare-black")


def finish(report, folder):
    for clip in sorted(CLIPS.iterdir()):
        show = new_show(folder / "show.arstage", clip)
        _compare(report, clip.name, clip, show, clip / "video.mp4")
        if clip.name in _COVERED:
            held = _compare(report, f"{clip.name}, covered", clip, show, _covered(clip, folder / "covered.mp4"))
            report.check("held, with losses bridged", held, ">=", 0.95)
        if clip.name in _NO_LENS:
            arstage("change", show, "--camera", "none")
            _compare(report, f"{clip.name}, no lens", clip, show, clip / "video.mp4")


def _compare(report, label, clip, show, video):
    poses, lens, scores = show.with_name("poses.csv"), show.with_name("lens.yml"), []
    for name, flags in (("live", ()), ("finished", ("--finish",))):
        arstage("track", show, "--source", video, "--out", poses, "--save-camera", lens, *flags)
        scores.append(json.loads(tool("score_track.py", clip, poses, lens)))
        del scores[-1]["ms"]
        bridged = sum(row["status"] == "bridged" for row in csv.DictReader(poses.read_text().splitlines()))
        print_scores(f"{label}, {name}", scores[-1] | {"bridged": bridged})
    live, finished = scores
    report.check("held", finished["held"], ">=", live["held"])
    report.check("wrong", finished["wrong"], "<=", live["wrong"])
    # Bridged frames are scored too, though the live track has nothing for them, so then only the median compares.
    for name in ("median",) if bridged else ("median", "p95", "jitter"):
        report.check(name, finished[name], "<=", live[name] + _SAME_PX)
    return finished["held"]


def _covered(clip, path):
    with closing(ClipWriter(path, encoding=FINE_H264)) as writer:
        for number, frame in enumerate(open_source(str(clip / "video.mp4")).frames()):
            writer.write(frame.picture * (not 20 <= number % 40 < 24), frame.time_s)
    return path


def aids(report, folder):
    """CPU time of drawing the demo's scene for a hand-held camera, so that no layer can be used twice."""
    configure_libraries()
    show, frame, costs_ms = demo_show(True), Frame(np.zeros((LENS.height, LENS.width, 3), np.uint8), 0.0), {}
    performance = show.performance(1)
    times_s = np.arange(0, min(performance.seconds, 10), 1 / 30)
    shots = [Shot(frame, Fix("markers", hand_held_pose(time_s), LENS)) for time_s in times_s]
    with closing(Compositor(show.stage(1))) as compositor:
        for name in ("all", "none", *AIDS, "all"):  # the first warms up
            how, began_s = Drawing(aids=aids_named(name)), time.process_time()
            for shot, time_s in zip(shots, times_s, strict=True):
                compositor.compose(shot, performance, time_s, how)
            costs_ms[name] = round(1000 * (time.process_time() - began_s) / len(shots), 1)
    print_scores("CPU ms a frame", costs_ms)
    report.check("CPU ms that all five add", costs_ms["all"] - costs_ms["none"], "<=", 12)
