"""Cues that are typed, and those that the playwright wrote."""

import pytest

from arstage.base.errors import ArstageError
from arstage.blocking.grammar import Scope, standard_vocabulary
from arstage.blocking.lighting.reading import is_about_light
from arstage.blocking.lighting.telling import cue_moment
from arstage.show.briefing import tell
from arstage.show.casting import set_cast
from arstage.show.edits import empty_show
from arstage.show.light_edits import remove_cue
from arstage.show.move_edits import take_back
from arstage.show.scene_breaks import join_scenes
from arstage.show.script_edits import load_script
from tests.support.apprentice import play_of, show_of

TALK = (
    "ACT I\n\n[Enter ANNA and BEN.]\n\nANNA. Good night.\n\nBEN. Is it?\n\nANNA. It was.\n\n{}\n\nBEN. Then I go. {}\n"
)


@pytest.fixture(scope="module")
def lit(scripted):
    return tell(scripted, 1, ["follow-spot on Ben", "amber wash DL"], line=1, preview=True).show


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("lights fade to blackout over 3 seconds", "Blackout, over 3 s"),
        ("Blackout.", "Blackout"),
        ("slow fade to black", "Blackout, over 6 s"),
        ("blue spot on Anna", "Blue spot on Anna, over 2 s"),
        ("spot follows Anna", "Follow-spot on Anna, over 2 s"),
        ("amber wash downstage right", "Amber wash DR, over 2 s"),
        ("wash up left", "Wash UL, over 2 s"),
        ("red wash upstage", "Red wash upstage, over 2 s"),
        ("lights up", "General light to full, over 2 s"),
        ("restore", "Back to plain light, over 2 s"),
        ("lights go blue", "Blue general light to 45%, over 2 s"),
        ("general light out", "General light out, over 2 s"),
        ("spot off", "Follow-spot on Ben out, over 2 s"),
        ("fade the wash", "Wash DL out, over 3 s"),
        ("fade in spots on Anna and Ben", "Spot on Anna, spot on Ben, over 3 s"),
        ("snap lights down to 20% and a spot up on Anna", "General light to 20%, spot on Anna"),
        ("tight spot on the sofa from above at 70% in 1", "Spot on the sofa 1.4 m wide from above at 70%, over 1 s"),
    ],
)
def test_a_typed_cue_is_understood(lit, called, sheet, typed, told):
    assert sheet(called({2: typed}, lit))[1:] == [(2, told)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("blu spot on Anna", "the nearest word is 'blue'"),
        ("spot on Ana", "the nearest name is Anna"),
        ("spot on the piano", "'piano' is not"),
        ("lights to 200%", "from 0 to 100%"),
        ("blackout over 9000 seconds", "from 0 to 600 seconds"),
        ("follow-spot on the sofa", "one of the cast"),
        ("spot on Anna off", "not on then"),
        ("spot", "say where"),
        ('blackout on "handbag"', "not in that line"),
    ],
)
def test_a_cue_that_cannot_be_followed_says_why(lit, called, typed, message):
    with pytest.raises(ArstageError, match=message):
        called({2: typed}, lit)


def test_people_and_their_business_are_not_taken_for_light():
    scope = Scope(set_cast(empty_show(""), ["Amber", "Spot"]).show.document.cast, (), standard_vocabulary())
    moves = "Amber crosses to DL", "Spot sits", "lights a candle", "turns to the light", "follows Spot"
    assert not any(is_about_light(sentence, scope) for sentence in moves)
    assert all(is_about_light(sentence, scope) for sentence in ("amber wash DL", "amber spot on Amber", "fade out"))


def test_calls_at_one_moment_are_one_cue_and_then_starts_another(called, sheet):
    show = called({2: 'blue spot on Anna | red spot on Anna | blackout on "pocket", then lights up'})
    assert [told for _, told in sheet(show)] == [
        "General light to 45%, red spot on Anna, over 2 s",
        "Blackout",
        "General light to full, over 2 s",
    ]
    moments = [cue_moment(cue, show.scene(1).lines) for cue in show.scene(1).lights]
    assert moments == ["Line 2", 'Line 2, on "pocket"', 'Line 2, on "pocket", after 1 s']


def test_with_no_script_cues_follow_the_moves_and_are_taken_back_in_turn(sheet):
    sentences = "Anna is at DL", "Anna crosses to C", "lights fade to blackout over 3 seconds", "lights up", "Anna bows"
    done = tell(set_cast(empty_show(""), ["Anna"]).show, 1, sentences)
    arrival_s = done.performance.outcomes[done.moves[1].id].end_s
    assert list(done.performance.board.times_s.values()) == pytest.approx([arrival_s, arrival_s + 4])
    show = take_back(take_back(done.show, 1).show, 1).show
    assert (len(show.scene(1).moves), sheet(show)) == (2, [(1, "Blackout, over 3 s")])


@pytest.mark.parametrize(
    ("middle", "end", "cues"),
    [
        ("", "[Blackout.]", ["Blackout"]),
        ("", "\n\n[Exit BEN. The lights slowly fade.]", ["Blackout, over 6 s"]),
        ("[Blackout.]", "", []),
        ("", "[Blackout.] Or do I?", []),
        ("", "\n\n[Blackout. Lights up.]", []),
        ("", "\n\n[Blackout.]\n\n[Exit ANNA.]", []),
        ("", "[He lights the lamp.]", []),
    ],
)
def test_only_a_written_blackout_that_ends_the_scene_is_a_cue(sheet, middle, end, cues):
    assert [told for _, told in sheet(show_of(TALK.format(middle, end)))] == cues


def test_a_written_blackout_follows_the_draft_unless_it_was_deleted(sheet):
    text = TALK.format("[The lights dim.]", "[Blackout.]") + "\nACT II\n\nANNA. Morning.\n\nBEN. Is it?\n"
    show = show_of(text)
    again = load_script(show, play_of(text), "actor")
    assert again.show.scene(1).lights == show.scene(1).lights and sheet(show) == [(1, "Blackout")]
    assert "No cue was made for 1 direction about light" in " ".join(again.remarks)
    deleted = remove_cue(show, 1, show.scene(1).lights[0].id)
    assert not sheet(load_script(deleted, play_of(text), "actor").show)
    assert not sheet(load_script(show, play_of(text.replace("[Blackout.]", "")), "actor").show)
    assert not sheet(join_scenes(show, 2))
