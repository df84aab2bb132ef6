"""Cues through every other kind of edit."""

from contextlib import closing

import pytest

from arstage.blocking.lighting.cues import Lamp, state_after
from arstage.desk import directing, lighting
from arstage.desk.desk import Desk
from arstage.show.archive import load_show, save_show
from arstage.show.corrections import correct_line
from arstage.show.layout import things_of
from arstage.show.light_edits import change_cue, renumber
from arstage.show.piece_edits import delete_piece
from arstage.show.place_names import rename_piece
from arstage.show.recasting import merge_characters, remove_character
from arstage.show.scene_breaks import join_scenes, split_scene
from arstage.show.script_edits import load_script
from arstage.show.versions import go_back_to, keep_version
from tests.support.apprentice import ids_of, play_of, speeches
from tests.support.desk import go_to_speech, who
from tests.support.plays import THE_KEY


@pytest.fixture
def lit(called):
    return called({2: 'spot on the sofa on "pocket"', 4: "follow-spot on Ben", 9: "blackout"})


def test_cues_are_saved(lit, tmp_path):
    save_show(tmp_path / "lit.arstage", lit)
    assert len(lit.scene(1).lights) == 3 and load_show(tmp_path / "lit.arstage").document == lit.document


def test_numbers_stay_put_and_newcomers_take_points(lit, called, sheet):
    show = called({3: "wash DL", 1: "wash DR"}, lit)
    assert [number for number, _ in sheet(show)] == [0.5, 1, 1.5, 2, 3]
    show = change_cue(show, 1, lit.scene(1).lights[2].id, line=speeches(show)[2].id, word=2)
    assert [number for number, _ in sheet(show)] == [0.5, 1, 1.5, 1.8, 2]
    assert [number for number, _ in sheet(renumber(show))] == [1, 2, 3, 4, 5]


def test_cues_keep_to_their_words_through_a_new_draft_and_a_correction(lit, sheet):
    rows = [
        row for row in THE_KEY.replace("Then it is", "Well then, I dare say it is").split("\n\n") if "bills" not in row
    ]
    edit = load_script(lit, play_of("\n\n".join(rows)), "actor")
    first, second, _ = edit.show.scene(1).lights
    assert sheet(edit.show) == sheet(lit) and "1 light cue of yours lost the line" in " ".join(edit.remarks)
    assert speeches(edit.show)[1].words[first.word] == "pocket." and second.line == speeches(lit)[4].id
    assert correct_line(lit, 1, first.line, None, "In a pocket.").show.scene(1).lights[0].word == 2


def test_a_split_scene_opens_in_the_light_that_it_had_and_joins_again(lit):
    split = split_scene(lit, 1, speeches(lit)[5].id)
    assert state_after(split.scene(2).lights[:1]) == state_after(lit.scene(1).lights[:2])
    assert len(split.performance(2, lines=1).light_at(0).beams) == 2
    again = load_script(split, play_of(THE_KEY), "actor").show
    assert [scene.lights for scene in again.document.scenes] == [scene.lights for scene in split.document.scenes]
    assert join_scenes(split, 2).scene(1).lights == lit.scene(1).lights


def test_a_scene_that_is_joined_on_is_not_left_in_the_dark(lit):
    performance = join_scenes(lit, 2).performance(1)
    assert performance.light_at(performance.line_times_s[speeches(lit, 2)[0].id][0]).general == (1, 1, 1)


def test_lamps_follow_the_cast_and_outlast_a_version(lit, scripted, sheet):
    ids = ids_of(lit)
    assert sheet(merge_characters(lit, ids["Ben"], ids["Clara"]).show)[1] == (2, "Follow-spot on Clara, over 2 s")
    assert sheet(remove_character(lit, ids["Ben"]).show) == sheet(lit)[::2]
    kept = keep_version(lit, 1, "Monday")
    assert sheet(go_back_to(kept, 1, kept.scene(1).versions[0].id).show) == sheet(lit)


def test_a_lamp_follows_its_pieces_name_and_is_flagged_without_it(lit, sheet):
    sofa = next(thing.id for thing in things_of(lit, 1) if thing.name == "sofa")
    assert "spot on the divan" in sheet(rename_piece(lit, 1, sofa, "divan"))[0][1]
    board = delete_piece(lit, 1, sofa).performance(1).board
    assert "The set has no sofa" in board.remarks[lit.scene(1).lights[0].id] and len(board.light_at(30).beams) == 1


def test_the_desk_shows_each_change_and_undoes_it(scripted):
    with closing(Desk(scripted)) as desk:

        def seen():
            desk.settle()
            return desk.staging.performance.light_at(desk.transport.time_s)

        go_to_speech(desk, 2)
        lighting.add_cue(desk)
        for level in (0.7, 0.4, 0.0):
            lighting.set_lamps(desk, desk.chosen_cue, [Lamp(kind="general", level=level)], gesture="one drag")
        assert seen().general == (0, 0, 0) and desk.transport.line == speeches(scripted)[1]
        desk.undo()
        assert seen().general == (1, 1, 1)
        desk.selected = (who(desk, "Anna"),)
        assert directing.give_direction(desk, directing.sentence_for(desk, "blue spot on Ben"))
        assert [desk.listing.told_cue(cue) for cue in desk.played.lights] == [
            "General light to 45%, blue spot on Ben, over 2 s"
        ]
        desk.settle()
        words_s = desk.staging.performance.words_s[line := speeches(scripted)[3].id]
        assert (moment := lighting.moment_at(desk, words_s[4] + 0.01))["line"] == line and moment["word"] == 4
        desk.undo()
        desk.undo()
        assert seen() is None
