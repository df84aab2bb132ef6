"""The pose editor in the real window, from a first drag to a direction that uses the phrase."""

import shutil

import numpy as np
import pytest

from arstage.show.archive import save_show
from arstage.show.casting import set_cast
from arstage.show.edits import direct, empty_show
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def posing(window, condition=bool, what="the figure is shown"):
    return window.until(lambda seen: seen.get("posing") and condition(seen["posing"]) and seen["posing"], what)


def keys(window, count):
    return posing(window, lambda shown: len(shown["motion"]["poses"]) == count, f"{count} keys")["motion"]["poses"]


def test_a_phrase_is_posed_shaped_named_and_performed(tmp_path):
    show = direct(set_cast(empty_show("poses"), ["Anna"]).show, 1, ["Anna is at C"]).show
    save_show(path := tmp_path / "poses.arstage", show)
    with opened("open", path) as window:
        window.click("Edit", "Pose editor")
        hand = posing(window)["knobs"]["right_hand"]
        window.drag(hand, np.add(hand, (-70, -170)))
        assert keys(window, 2)[1]["values"]["right_upper_arm.out"] > 30
        window.click(posing(window)["seconds"][2])
        thigh = posing(window, lambda shown: shown["time_s"] == 2, "the playhead moves")["segments"]["left_thigh"]
        window.drag(thigh, np.add(thigh, (40, -5)))
        assert keys(window, 3)[2]["values"]["left_thigh.out"] > 15
        window.click("Edit", "Undo")
        keys(window, 2)
        window.click("Edit", "Redo")
        window.click("Curve")
        window.click(posing(window, lambda shown: len(shown["dots"]) == 3, "the curve shows")["dots"][1])
        _, top, right, bottom = window.box("##Tension")
        window.click((right - 3, (top + bottom) / 2))
        posing(window, lambda shown: shown["motion"]["poses"][1]["shapes"] == {"left_thigh.forward": [1, 0, 0]})
        window.click("Laws", "attach", "Spring", "Name...")
        window.type("bow\r")
        motion = posing(window, lambda shown: shown["motion"]["name"] == "bow", "it is named")["motion"]
        assert [law["kind"] for law in motion["laws"]] == ["spring"]
        window.key("Escape", "Return")
        for words in ("Anna ", "perf", "orms ", "bow\r"):
            window.type(words)
        window.until(lambda seen: seen["moves"][-1] == "Anna performs bow", "the move is made")
