"""The Set and Theatre tabs in the real window."""

import shutil

import pytest

from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import empty_show
from arstage.show.layout import things_of
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_room_is_built_with_the_mouse_and_blocked_in(tmp_path):
    save_show(path := tmp_path / "room.arstage", set_cast(empty_show("Room"), ["Anna"]).show)
    with opened("open", path) as window:
        window.click("Set", "A room of three walls", "add", "Sofa")
        window.drag(window.pixel((0.5, 4.2, 0.46)), window.pixel((-1.5, 4.2, 0.46)))  # in the virtual set
        window.key("3")
        window.until(lambda seen: seen["view"] == "plan", "the plan is shown")
        window.drag(window.pixel((-0.95, 4.5, 0)), window.pixel((-0.45, 4.5, 0)))  # the knob at its end
        window.key("Return")
        for words in ("Anna ", "enters ", "and sits ", "on the ", "sofa\r"):
            window.type(words)
        window.until(lambda seen: len(seen["moves"]) == 2, "the moves are made")
        window.click("Name")
        window.key("ctrl+a")
        window.type("divan")
        window.click(window.pixel((3, 8.8, 0)))  # the back wall, which must not get the name
        window.until(lambda seen: "divan" in seen["moves"][1], "the move has the new name")
        window.key("Delete")
        window.click("divan", "Size Depth")
        window.type("1.1\r")
        window.click("Theatre", "Proscenium arch")
        window.drag(window.pixel((5.1, 0, 0)), window.pixel((4, 0, 0)))
        window.key("ctrl+s")
        window.until(lambda seen: not seen["title"].startswith("*"), "it is saved")
    divan, *walls = things_of(show := load_show(path), 1)
    assert [thing.name for thing in (divan, *walls)] == ["divan", "left wall", "right wall"]
    assert (divan.stance.place[0], *divan.stance.size[:2]) == pytest.approx((-1.75, 2.6, 1.1), abs=0.11)
    assert show.document.theatre.opening.width_m == pytest.approx(8, abs=0.11)
