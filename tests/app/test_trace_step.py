"""The Trace step in the real window: from an empty show and a video with no markers to a figure behind a piece."""

import shutil
from contextlib import closing

import numpy as np
import pytest

from arstage.demo.model_box import DEPTH_M, WIDTH_M
from arstage.demo.webcam import LENS
from arstage.media.clip import ClipWriter
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import empty_show
from arstage.show.layout import things_of
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from tests.support.filming import film
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
_POSE = Pose.looking((0.5, -9, 6), (0, 3.2, 1))
_DESK = (2.05, 2.35, 0), (3.75, 2.35, 0), (2.05, 3.05, 0), (2.0, 2.3, 0.79)


def test_from_an_empty_show_and_a_video_to_a_figure_walking_behind_a_traced_piece(tmp_path):
    save_show(path := tmp_path / "empty.arstage", set_cast(empty_show("Empty"), ["Anna"]).show)
    (picture,) = film(LENS, [_POSE], markers=False)
    with closing(ClipWriter(video := tmp_path / "model.mp4")) as clip:
        for number in range(10):
            clip.write(picture, number / 10)
    with opened("open", path, "--source", video) as window:
        left, top, width, _ = window.until(lambda seen: seen.get("picture"), "the picture shows")

        def pixels(points):
            return (LENS.project(_POSE.apply(points)) + 0.5) * width / LENS.width + (left, top)

        def difference(point):
            """Between the screen and the video, in grey levels."""
            (x, y), (column, row) = pixels(point).astype(int), LENS.project(_POSE.apply(point)).astype(int)
            shown = window.screenshot()[y - 1 : y + 2, x - 1 : x + 2].mean(axis=(0, 1))
            return np.abs(shown - picture[row - 2 : row + 3, column - 2 : column + 3].mean(axis=(0, 1))).max()

        window.click("Camera", "Set up the model", "Trace##step", "Floor Width")
        window.type(f"{WIDTH_M}\r")
        window.click("Floor Depth")
        window.type(f"{DEPTH_M}\r")
        window.click("floor corners", *pixels(Stage(WIDTH_M, DEPTH_M).floor.vertices))
        window.until(lambda seen: seen["camera"], "the floor is found")
        window.click("Box", *pixels(_DESK))
        window.click("another", "set-up")
        window.key("Return")
        for words in ("Anna is at ", "(1, 3.6) ", "and crosses ", "to (2.9, 3.5)\r"):
            window.type(words)
        window.until(lambda seen: len(seen["moves"]) == 2, "the moves are made")
        window.until(lambda seen: seen["figures"].get("Anna", [0])[0] > 2.8, "she has walked behind the desk")
        window.settle()
        assert difference((2.9, 3.5, 1.2)) > 25
        assert difference((2.9, 3.5, 0.35)) < 12
        window.key("ctrl+s")
        window.says("Saved")
    (desk,) = things_of(show := load_show(path), 1)
    assert not desk.parts[0].virtual
    assert (*desk.stance.place, *desk.stance.size) == pytest.approx((2.9, 2.7, 0, 1.75, 0.75, 0.79), abs=0.15)
    assert show.document.key_views
