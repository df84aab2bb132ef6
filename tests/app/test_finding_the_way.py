"""A newcomer's wrong turnings, in the real window."""

import shutil

import pytest

from arstage.show.archive import save_show
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def shows(seen, label):
    return any(text == label for text, *_ in seen["controls"])


def test_the_window_says_why_not_and_escape_backs_out(scripted, demo_video, tmp_path):
    save_show(path := tmp_path / "key.arstage", scripted)
    (tmp_path / "torn.arstage").write_bytes(b"PK")
    with opened("open", path, "--source", demo_video) as window:
        window.click("Camera", "No camera")
        window.move("Live")
        window.says("There is no camera yet")
        window.key("f")
        window.says("Choose Live or Frozen first")

        window.click("viewpoints", "Middle of the stalls", "viewpoints", "Cut to this viewpoint here", "Save")
        window.click("viewpoints", "Watch with the cuts", "viewpoints", "Remove a cut")
        window.key("Escape", "3")
        window.until(lambda seen: seen["view"] == "plan", "the menu has gone, and the keys work")

        assert window.seen["title"].startswith("*")
        window.drop(tmp_path / "torn.arstage")
        window.says("torn.arstage")
        assert not shows(window.seen, "Don't save")

        window.key("Return")
        window.type("Anna cro")
        window.says("Go on typing")
        window.key("Escape")

        window.key("ctrl+e", "F1")
        window.says("Keep this pose as a key")
        assert not shows(window.seen, "Cross, sit or exit")
