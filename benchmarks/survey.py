"""`arstage survey` from only the video, the markers' size and the set, against the true lens and layout."""

import json
import os

import numpy as np

from arstage.registration.bundle_start import rigid_fit
from arstage.show.archive import load_show
from arstage.stage.lens_file import read_lens
from arstage.stage.markers import read_layout
from benchmarks.harness import CLIPS, SHARED, arstage, tool

MOVING_CLIPS = "markers-handheld", "markers-handheld-hand", "markers-wood-shadow", "markers-closeup"


def survey(report, folder):
    for clip in (CLIPS / name for name in MOVING_CLIPS):
        show, poses = folder / f"{clip.name}.arstage", folder / "poses.csv"
        arstage("new", show, "--set", clip / "set.obj", "--units", "m", "--up", "z")
        before = os.times()
        arstage("survey", show, "--source", clip / "video.mp4", "--size", "32mm")
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        arstage(
            "track", show, "--source", clip / "video.mp4", "--out", poses, "--save-camera", lens := folder / "lens.yml"
        )
        document = load_show(show).document
        found, true = _paired(document.markers, clip)
        focal = document.camera.focal[0] / read_lens(clip / "camera.yml").focal[0]
        print(clip.name)
        report.check("focal length's error, %", 100 * abs(focal - 1), "<=", 1.5)
        report.check("worst corner, mm of the model", 40 * np.linalg.norm(found - true, axis=2).max(), "<=", 1)
        report.check("processor seconds", seconds, "<=", 20)
        report.check(
            "median px, tracking from it", json.loads(tool("score_track.py", clip, poses, lens))["median"], "<=", 0.7
        )

    real = SHARED / "data/real/markers/aruco_table_video"
    for name, flags in (("no lens", ()), ("its camera file", ("--camera", real / "intrinsics.yml"))):
        arstage("new", show := folder / f"{name}.arstage", "--scale", 50, *flags)
        arstage("survey", show, "--source", real / "chessboard.avi", "--size", "34mm")
        found, true = _paired(load_show(show).document.markers, real)
        print(f"aruco_table_video, real footage, with {name}")
        for label, corners in (("as surveyed", found), ("laid over it", rigid_fit(found, true).apply(found))):
            rms_mm = 20 * np.sqrt(((corners - true) ** 2).sum(axis=2).mean())
            report.check(f"mm from the published layout, {label}, root mean square", rms_mm, "<=", 1.5)


def _paired(layout, folder):
    """The surveyed and true corners of every true marker."""
    found, true = {marker.id: marker.corners for marker in layout.markers}, read_layout(folder / "markers.json").markers
    return np.array([found[marker.id] for marker in true]), np.array([marker.corners for marker in true])
