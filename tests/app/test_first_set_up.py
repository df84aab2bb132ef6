"""In the real window, from the start screen through the set-up to a piece that stands where it was clicked."""

import shutil

import cv2
import numpy as np
import pytest

from arstage.show.archive import load_show
from arstage.show.layout import things_of
from arstage.stage.lens import Lens
from arstage.stage.lens_file import write_lens
from tests.support.surveying import carried_round, write_clip
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
_BOX = np.array([(1, 3, 0), (2.6, 3, 0), (2.6, 3.8, 0), (2.6, 3, 0.8)])


def test_a_new_show_leads_into_the_set_up_and_through_it_to_the_cast(tmp_path):
    video = write_clip(tmp_path / "box.mp4", carried_round() + carried_round()[::-1])
    cv2.imwrite(str(still := tmp_path / "box.png"), carried_round()[0])
    write_lens(lens := tmp_path / "another shape.yml", Lens.guess(640, 480))
    with opened() as window:
        window.drop(lens)
        window.says(lens.name)
        window.click("Create")
        window.click("Survey##step", "##Model scale", "1:50", "source", "A video or photograph")
        window.choose_file(still)
        window.says("needs the model from several sides")
        window.drop(video)
        window.says("the survey will measure this one")
        window.click(np.add(window.box("Black square")[:2], (150, 10)))
        window.key("ctrl+a")
        window.type("32\r")
        window.click("Start the survey", "next step")  # which must not throw the survey away
        window.says("where 5 markers lie")
        window.until(lambda seen: seen["camera"], "the markers are tracked")
        window.key("2")
        window.settle()
        clicks, ends = window.pixel(_BOX), window.pixel([(-4, -0.5, 0), (4, -0.5, 0)])
        window.click("Click its two ends", *ends)
        window.until(lambda _: np.abs(window.pixel((-4, 0, 0)) - ends[0]).max() < 3, "the frozen frame has the edge")
        window.click("next step", "Box", "Snap to", *clicks)
        window.says("The set has 1 piece")
        window.click("next step", "next step")
        window.box("Add")
        window.key("ctrl+s")
        window.choose_file(path := tmp_path / "box.arstage")
        window.says("Saved")
    assert things_of(load_show(path), 1)[0].stance.place == pytest.approx((1.8, 3.9, 0), abs=0.15)
