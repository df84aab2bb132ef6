"""The Apprentice tab in the real window."""

import shutil

import pytest

from arstage.show.archive import load_show, save_show
from tests.support.apprentice import show_of, speeches
from tests.support.plays import long_act
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_scene_is_blocked_an_idea_accepted_and_explained_and_the_scene_checked(tmp_path):
    save_show(path := tmp_path / "scene.arstage", show_of(long_act(6)))
    with opened("open", path, size=(960, 600)) as window:
        window.key("3")  # the plan, which is quickest to draw
        window.click("Apprentice", "Block this scene")
        window.says("The apprentice has added")
        window.key("Down", "Down", "Down")
        window.click("Ideas", "Accept")
        window.says("Kept")  # under the move's reasons
        window.click("Why not", "Anna", "sits")
        window.click("OK")
        window.click("Focus", "Check the scene")
        window.says("Check again")
        window.key("ctrl+s")
        window.until(lambda seen: not seen["title"].startswith("*"), "it is saved")
    show = load_show(path)
    moves = [move for move in show.scene(1).moves if move.why]
    assert any(move.is_suggested for move in moves)
    kept = next(move for move in moves if move.why.kept)
    assert kept.why.reasons
    assert kept.anchor.line == speeches(show)[2].id
