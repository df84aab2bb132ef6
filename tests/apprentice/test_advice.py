"""Proposals, why not, emphasis and a scene's problems."""

import pytest

from arstage.apprentice.advice import suggestions, why_not
from arstage.apprentice.house import House
from arstage.apprentice.review import blindness, emphases, problems, tableau_of
from arstage.apprentice.ways import WAYS
from arstage.show.apprenticeship import moment_in, with_suggestion
from arstage.show.briefing import tell
from arstage.stage.theatre import Theatre
from tests.support.apprentice import ids_of, show_of, speeches
from tests.support.running import arstage

TALK = "I have been thinking about what you said, and I am afraid that it will not do at all."


@pytest.fixture(scope="module")
def masked():
    """Blocked by the director alone. Ben is straight below Anna."""
    show = show_of(f"ACT I\n\n[ANNA and BEN are discovered.]\n\nANNA. {TALK}\n\nBEN. {TALK}\n\nANNA. {TALK}")
    return tell(show, 1, ["Anna is at (0, 3)", "Ben is at (0, 1.5)", "Ben turns full back"], line=1).show


def test_up_to_three_different_proposals_that_can_all_be_done(blocked, book):
    counts = []
    for line in speeches(blocked.show)[4:60:8]:
        found = suggestions(book, moment_in(blocked.show, 1, blocked.performance, line.id), "test")
        counts.append(len(found))
        assert len({each.moves[0].why.way for each in found}) == len(found)
        for each in found:
            show = with_suggestion(blocked.show, 1, line.id, each.moves)
            outcomes = show.performance(
                1, blocked.performance.company.ground, show.scene(1).lines.index(line) + 1
            ).outcomes
            assert not any(outcomes[move.id].impossible for move in each.moves)
    assert min(counts) > 0
    assert max(counts) == 3


def test_why_not_names_the_condition_that_failed_or_the_rule_against(masked, book):
    moment, who = moment_in(masked, 1, masked.performance(1), speeches(masked)[2].id), ids_of(masked)
    first, *rest = why_not(book, moment, who["Ben"], WAYS["the actor rises"])
    assert first == "No rule calls for Ben to do that here."
    assert '  "Rise to a speech" holds only if the actor is sitting.' in rest
    assert "The director put them there." in "".join(why_not(book, moment, who["Ben"], WAYS["the actor unmasks"]))


def test_the_directors_own_blocking_is_checked(masked, book):
    performance, lines = masked.performance(1), speeches(masked)
    house, time_s = House(performance.company.ground, Theatre()), performance.line_times_s[lines[0].id][1] - 1
    tableau = tableau_of(house, performance, performance.figures_at(time_s), time_s)
    assert list(blindness(tableau, performance)) == ["Ben masks Anna from middle of the stalls."]
    first = emphases(book, tableau)[0]
    assert first.character == ids_of(masked)["Anna"]
    assert {"Speech", "Watched"} <= {reason.rule for reason in first.reasons}
    assert [(each.line, each.text, each.lines) for each in problems(house, performance, lines)] == [
        (lines[0].id, "Ben masks Anna from middle of the stalls.", 2),
        (lines[1].id, "Ben speaks with their back to the house.", 1),
    ]


def test_the_commands(play_file, tmp_path, monkeypatch):
    monkeypatch.setenv("ARSTAGE_HOME", str(tmp_path))
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "mine.rules").write_text(
        "rule: Odd\n  if the moon is full\n  then the actor sits (50)\n  because Why not."
    )
    arstage("new", show := tmp_path / "key.arstage", "--script", play_file)
    result = arstage("block", show, "--busy", 1)
    assert "Scene 2:" in result.stdout
    assert "mine.rules, line 1: 'the moon is full' is not" in result.stderr
    assert "+60  Speak to someone. A line is said to someone." in arstage("why", show, "--line", 1).stdout
    assert "No rule calls for Ben" in arstage("why", show, "--line", 1, "--not", "Ben rises").stdout
    assert "in 14 lines" in arstage("review", show).stdout
    assert "rule: Unmask the speaker" in arstage("rules", "masking").stdout
