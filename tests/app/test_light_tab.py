"""The Light tab in the real window."""

import shutil

import pytest

from arstage.show.archive import load_show, save_show
from tests.support.apprentice import speeches
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_scene_is_lit_with_the_mouse_and_by_typing(scripted, tmp_path):
    save_show(path := tmp_path / "key.arstage", scripted)
    with opened("open", path) as window:
        window.click("line 2", "Light", "add cue", "add follow", "Ben", "colour follow-spot on Ben", "amber")
        window.click("add spot", "Where I click")
        window.click(window.pixel((-3, 2, 0)))
        window.until(lambda seen: "amber follow-spot on Ben, spot at (-3, 2)" in seen["cues"][0], "the cue is made")
        window.key("Down", "Down", "Return")
        for words in ("lights fade ", "to blackout ", "over 3 seconds\r"):
            window.type(words)
        window.until(lambda seen: seen["cues"][1:] == ["Blackout, over 3 s"], "the typed cue is made")
        window.settle()
        column, row = window.pixel((0, 1, 0)).astype(int)
        window.until(lambda _: window.screenshot()[row, column].max() < 20, "the floor is black")
        window.click("Working light")
        window.until(lambda _: window.screenshot()[row, column].max() > 60, "the floor can be seen")
        _, top, _, _ = window.box("lanes")
        first_x, second_x = window.seen["cues_x"]
        window.drag((second_x + 8, top + 32), ((first_x + second_x) / 2 + 60, top + 32))
        window.key("ctrl+s")
        window.until(lambda seen: not seen["title"].startswith("*"), "it is saved")
    assert [cue.line for cue in load_show(path).scene(1).lights] == [line.id for line in speeches(scripted)[1:3]]
