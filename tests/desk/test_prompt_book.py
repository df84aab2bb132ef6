import random
import re

import pytest

from arstage.desk.bookmark import Bookmark
from arstage.desk.directing import give_direction
from arstage.desk.searching import search
from arstage.desk.typesetting import Typesetter
from arstage.script import read_play
from arstage.show import groups, recasting
from arstage.show.archive import load_show, save_show
from arstage.show.corrections import correct_line, line_as_text
from arstage.show.edits import direct
from arstage.show.line_edits import change_line, change_lines, give_name
from arstage.show.move_edits import remove_moves
from arstage.show.prop_edits import carry_on
from arstage.show.scene_breaks import join_scenes, split_scene
from arstage.show.script_edits import load_script
from arstage.show.versions import keep_version
from tests.support.desk import go_to_speech, news


def pages(desk, width=20):
    desk.settle()
    return Typesetter(lambda text: len(text) / 2, width).pages(desk.listing, desk.staging.timing.outcomes)


def test_a_move_is_numbered_on_its_cue_word_and_set_below_its_line(desk):
    go_to_speech(desk, 2)
    assert give_direction(desk, 'Ben waves on "pocket"')
    desk.edit("a note", lambda show: change_line(show, 1, 2, directors_note="Airily\n" + "長" * 80))
    book = pages(desk)
    top, bottom = book.spans[desk.transport.line.id]
    line, note, move = book.between(top, bottom - 0.01)
    assert [run.text for run in line.runs[:2]] == ["Then it is in a", "3"]
    assert [run.text for run in move.runs] == ["Ben waves"]
    assert "".join(run.text for run in note.runs) == "Airily" + "長" * 80
    assert max(run.x + run.width for entry in book.entries for run in entry.runs) <= 20


def test_a_move_is_flagged_until_its_place_has_a_name(desk):
    line = desk.played.lines[1]
    desk.edit("correcting", lambda show: correct_line(show, 1, line.id, None, "[Goes to the piano.] Where is it?"))
    (flag,) = (entry for entry in pages(desk, 99).entries if entry.kind == "flag")
    assert flag.runs[0].text.startswith("The set has no piano")
    desk.edit("naming", lambda show: give_name(show, "the piano", "DL"))
    assert not any(entry.kind == "flag" for entry in pages(desk).entries)


def test_the_search_covers_the_whole_play_and_the_notes(scripted):
    show = change_line(scripted, 1, 3, directors_note="Café voice")

    def found(query):
        return [(hit.scene, hit.number) for hit in search(show, query)]

    assert found("FOUR") == [(1, 5), (2, 1)]
    assert (found("o\u2019clock"), found("cafe"), found("13"), found(" ? ")) == ([(2, 1)], [(1, 3)], [(1, 13)], [])
    assert "better time" in search(show, "better time")[0].excerpt("better time")


def test_turning_to_a_line_of_another_scene_waits_for_that_scene(desk):
    bookmark, line = Bookmark(desk), desk.show.scene(2).lines[2]
    bookmark.turn_to(2, line.id)
    assert bookmark.line == line.id
    desk.settle()
    bookmark.update()
    assert desk.transport.time_s == desk.staging.timing.lines_s[line.id][0] > 0
    bookmark.play_up_to(desk.played.lines[1].id)
    assert bookmark.stretch() == range(1, 3)


def random_edit(chance, show, play):
    scene = chance.randrange(len(show.document.scenes)) + 1
    line, (one, other) = chance.choice(show.scene(scene).lines), chance.choices(show.document.cast, k=2)
    moves, name = show.scene(scene).moves, chance.choice(["Anna", "Ben", "Dora", "Maid", "Maid 2"])
    text = chance.choice([line_as_text(line), "[Kneels.] So.", "No. [Exit.]\nBen: Yes."])
    return chance.choice(
        [
            lambda show: change_lines(show, scene, {line.id}, cut=not line.cut, directors_note=name),
            lambda show: correct_line(show, scene, line.id, [one.id], text),
            lambda show: correct_line(show, scene, line.id, [], text),
            lambda show: direct(show, scene, [f"{one.name} looks at {other.name}, and bows"], line=line).show,
            lambda show: remove_moves(show, scene, {move.id for move in moves[1::3]}),
            lambda show: keep_version(show, scene, name),
            lambda show: split_scene(show, scene, line.id),
            lambda show: join_scenes(show, scene),
            lambda show: recasting.add_character(show, name),
            lambda show: recasting.rename_character(show, one.id, name),
            lambda show: recasting.merge_characters(show, one.id, other.id),
            lambda show: recasting.remove_character(show, one.id) if one is not other else show,
            lambda show: groups.add_head(show, scene, groups.group_name(one)),
            lambda show: groups.drop_head(show, scene, groups.group_name(one)),
            lambda show: carry_on(show, scene, one.id, "letter"),
            lambda show: load_script(show, play, "actor"),
        ]
    )


def own_work(show):
    scenes = show.document.scenes
    moves = {move.id for scene in scenes for move in scene.moves if move.origin != "script"}
    return moves, [[(line.id, line.parts, line.speakers, line.cut) for line in scene.lines] for scene in scenes]


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_survive_a_save_and_the_script_and_are_undone(desk, play_file, tmp_path, seed):
    chance, play, start = random.Random(seed), read_play(play_file), desk.show.document
    for _ in range(30):
        desk.edit("an edit", random_edit(chance, desk.show, play))
        assert own_work(load_script(desk.show, play, "actor").show) == own_work(desk.show)
    desk.settle()
    assert not re.search("That cannot be done|cannot be played", news(desk))
    save_show(tmp_path / "edited.arstage", desk.show)
    assert load_show(tmp_path / "edited.arstage").document == desk.show.document != start
    while desk.history.to_undo:
        desk.undo()
    assert desk.show.document == start
