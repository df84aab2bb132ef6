"""The rule editor in the real window, from a new rule to a scene that is blocked by it."""

import shutil

import pytest

from arstage.apprentice import knowledge
from arstage.apprentice.engine.rule import Condition
from arstage.show.archive import save_show
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_rule_is_built_from_menus_tried_kept_and_switched_off(scripted, tmp_path):
    untracked = scripted.changed(markers=None, sets=tuple(s.changed(file_name="") for s in scripted.document.sets))
    save_show(path := tmp_path / "key.arstage", untracked)
    knowledge.own_folder().mkdir(parents=True)
    (knowledge.own_folder() / "mine.rules").write_text("\nnonsense")
    with opened("open", path) as window:
        window.click("Edit", "Rules...", "rule files")
        window.says("mine.rules, line 2")
        window.click("Close", "new rule", "conclusion")
        window.click("the actor crosses", "add")
        window.type("is stan\r")
        window.says("###remove")
        window.click("##Name")
        window.type("Go")
        window.says("Give the reason")
        window.click("##because")
        window.type("Fun")
        window.says("A new rule, not yet kept.")
        window.click("Try the change")
        window.says("With the change")
        assert not knowledge.made_in_the_window()
        window.click("Keep, and block")
        window.until(lambda seen: seen["title"].startswith("*"), "the scene is blocked")
        (rule,) = knowledge.made_in_the_window()
        assert (rule.name, rule.conclusion) == ("Go", "the actor crosses")
        assert rule.conditions == (Condition("the actor is standing"),)
        window.click("On")
        window.key("Escape")
        window.says("Keep your change?")
        window.key("Return")
        window.settle()
        assert knowledge.made_in_the_window()[0].certainty == 0
