"""The light on the model, overruled in the real window."""

import numpy as np

from arstage.show.archive import load_show
from arstage.stage.real_light import LightChoice
from tests.support.window import opened


def test_a_slider_overrules_the_picture_and_is_saved(demo_file, demo_video):
    with opened("open", demo_file, "--source", demo_video) as window:
        window.pixel((0, 0, 0))
        window.key("2", "End")
        column, row = window.figure(load_show(demo_file).document.cast[0].name).astype(int)

        def level():
            return window.screenshot()[row - 3 : row + 3, column - 3 : column + 3].mean()

        before = level()
        window.click("Camera", "The light on the model...")
        left, top, _, bottom = window.box("##Brightness")
        start, end = np.array([(left + 60, (top + bottom) / 2), (left + 4, (top + bottom) / 2)])
        window.drag(start, end, before_release=lambda: window.until(lambda _: level() < 0.6 * before, "it dims"))
        window.click("Done")
        window.key("ctrl+s")
        window.until(lambda _: load_show(demo_file).document.light != LightChoice(), "it is saved")
    assert load_show(demo_file).document.light.brightness < 0.1
