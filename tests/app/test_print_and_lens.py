"""The Print and Lens steps in the real window."""

import shutil
from contextlib import closing

import cv2
import pytest

from arstage.media.clip import ClipWriter
from arstage.show.archive import load_show, save_show
from arstage.show.edits import empty_show
from arstage.show.mat_edits import mat_in
from tests.support.boards import LENS, VIEWS, charuco, held_up
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_sheets_are_saved_the_mat_laid_and_the_lens_measured_live(tmp_path):
    with closing(ClipWriter(video := tmp_path / "board.mp4")) as clip:
        for number, view in enumerate(VIEWS):
            picture = cv2.cvtColor(held_up(charuco(), *view), cv2.COLOR_GRAY2BGR)
            for frame in range(6):
                clip.write(picture, (6 * number + frame) / 12)
    save_show(path := tmp_path / "box.arstage", empty_show("Box"))
    with opened("open", path, "--source", video) as window:
        window.click("Camera", "Set up the model...", "sheets")
        window.choose_file(tmp_path / "sheets.pdf")
        window.says("Saved sheets.pdf")
        window.click("The mat is in place", "next step", "Show the board to the camera")
        window.says("The lens takes in")
        window.click("Use this lens")
        window.key("ctrl+s")
        window.until(lambda seen: not seen["title"].startswith("*"), "it is saved")
    document = load_show(path).document
    assert mat_in(document.markers) == "large" and (tmp_path / "sheets.pdf").read_bytes().startswith(b"%PDF")
    assert document.camera.focal == pytest.approx(LENS.focal, rel=0.03)
