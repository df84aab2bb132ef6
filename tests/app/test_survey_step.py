"""The Survey step in the real window."""

import shutil

import cv2
import numpy as np
import pytest

from arstage.show.archive import load_show, save_show
from arstage.show.edits import empty_show
from tests.support.surveying import LAYOUT, carried_round, worst_corner_m, write_clip
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_mirrored_camera_is_flipped_and_surveys_the_markers(tmp_path):
    save_show(path := tmp_path / "box.arstage", empty_show("Box").changed(scale=50))
    pictures = [cv2.flip(picture, 1) for picture in carried_round()]
    with opened("open", path, "--source", write_clip(tmp_path / "box.mp4", pictures + pictures[::-1])) as window:
        window.click("Camera", "Set up the model...", "Survey##step")
        window.click(np.add(window.box("Black square")[:2], (150, 10)))
        window.key("ctrl+a")
        window.type("32\r")
        window.click("Start the survey", "Flip the picture")
        window.says("where 5 markers lie")
        window.until(lambda seen: seen["camera"], "the markers are tracked")
        window.key("2")
        window.settle()
        window.click("Click its two ends", window.pixel((-4, -0.5, 0)), window.pixel((4, -0.5, 0)))
        window.key("ctrl+s")
        window.until(lambda seen: not seen["title"].startswith("*"), "it is saved")
    upstage = [marker.changed(corners=np.add(marker.corners, (0, 0.5, 0)).tolist()) for marker in LAYOUT.markers]
    assert worst_corner_m(load_show(path).document.markers, upstage) < 0.15
