"""What becomes of the apprentice's moves and its brief when the rest of the show is edited."""

import pytest

from arstage.apprentice.taste import load_taste
from arstage.base.errors import ArstageError
from arstage.blocking.moves import AtPiece, Attend
from arstage.desk import directing
from arstage.desk.desk import Desk
from arstage.show.apprenticeship import block_scene, keep_move
from arstage.show.archive import save_show
from arstage.show.briefing import tell
from arstage.show.corrections import correct_line, line_as_text
from arstage.show.edits import lines_of_moves
from arstage.show.groups import add_head, drop_head
from arstage.show.layout import things_of
from arstage.show.line_edits import change_lines
from arstage.show.move_edits import remove_moves, take_back
from arstage.show.piece_edits import delete_piece
from arstage.show.place_names import rename_piece
from arstage.show.recasting import merge_characters, remove_character
from arstage.show.scene_breaks import join_scenes, split_scene
from arstage.show.script_edits import load_script, missing_pieces
from arstage.show.versions import go_back_to, keep_version
from tests.support.apprentice import ids_of, play_of, show_of, speeches, walks
from tests.support.mixed_edits import PLAY
from tests.support.plays import THE_KEY, long_act
from tests.support.running import arstage


@pytest.fixture(scope="module")
def key(book):
    return block_scene(block_scene(show_of(PLAY), 1, book).show, 2, book).show


def scripted(show, scene=1):
    return [show.telling().move(move) for move in show.scene(scene).moves if move.origin == "script"]


def on_line(show, line):
    lines = lines_of_moves(show.scene(1))
    return [move for move in show.scene(1).moves if lines[move.id] == line]


def first_sitting(blocked):
    move = next(move for move in blocked.moves if move.why.way == "the actor sits" and "sofa" in move.why.doing)
    return move, next(thing for thing in things_of(blocked.show, 1) if thing.name == move.action.target.piece)


def test_of_its_moves_on_lost_lines_only_those_that_were_kept_wait(blocked):
    kept = walks(blocked)[-1]
    edit = load_script(keep_move(blocked.show, 1, kept.id), play_of(long_act(speeches=3)), "actor")
    assert [move.id for move in edit.show.scene(1).unplaced] == [kept.id]
    assert edit.remarks[-2].startswith("1 move of yours lost the line")
    assert edit.remarks[-1].endswith(blocked.show.telling().move(kept))


def test_the_same_script_again_changes_nothing(key):
    assert load_script(key, play_of(PLAY), "actor").show.document == key.document


def test_its_moves_keep_nobody_in_a_play_that_no_longer_has_them(key):
    text = THE_KEY.replace("CLARA.]", "DORA.]").replace("CLARA.", "DORA.")
    assert sorted(ids_of(load_script(key, play_of(text), "actor").show)) == ["Anna", "Ben", "Dora"]


def test_a_feeling_whose_line_has_gone_holds_from_the_next(key):
    show = tell(key, 1, ["Anna fears Ben"], line=4).show
    gone, after = speeches(show)[3:5]
    revised = load_script(show, play_of(PLAY.replace(f"BEN. {line_as_text(gone)}", "")), "actor").show
    assert [feeling.line for feeling in revised.document.brief.feelings] == [after.id]


def test_nobody_looks_round_for_a_line_that_is_cut_or_is_now_anothers(key):
    look = next(move for move in key.scene(1).moves if isinstance(move.action, Attend))
    line = next(line for line in key.scene(1).lines if line.id == lines_of_moves(key.scene(1))[look.id])
    assert look not in change_lines(key, 1, {line.id}, cut=True).scene(1).moves
    assert look not in correct_line(key, 1, line.id, look.action.lookers[:1], line_as_text(line)).show.scene(1).moves
    assert look in correct_line(key, 1, line.id, None, f"{line_as_text(line)} Indeed.").show.scene(1).moves


def test_merging_in_a_blocked_play_keeps_the_same_entrances_and_the_brief(key):
    def merged(show):
        return merge_characters(show, ids_of(show)["Clara"], ids_of(show)["Ben"]).show

    show = merged(tell(key, 1, ["Clara likes to sit", "Clara loves Ben", "Clara fears Anna"]).show)
    assert [scripted(show, n) for n in (1, 2)] == [scripted(merged(show_of(PLAY)), n) for n in (1, 2)]
    ben, brief = ids_of(show)["Ben"], show.document.brief
    assert brief.habits[ben].likes_to_sit
    assert [(feeling.character, feeling.tie) for feeling in brief.feelings] == [(ben, "fears")]
    assert any(ben in getattr(move.action, "lookers", ()) for move in show.scene(1).moves)


def test_nothing_is_left_of_someone_who_is_removed(key):
    show = tell(key, 1, ["Clara likes to sit", "Anna fears Clara"]).show
    clara = ids_of(show)["Clara"]
    edit = remove_character(show, clara)
    assert clara not in edit.show.document.model_dump_json()
    numbered = [sum(m.is_numbered for s in each.document.scenes for m in s.moves) for each in (show, edit.show)]
    assert f"with {numbered[0] - numbered[1]} moves" in edit.remarks[0]


def test_blocked_scenes_are_joined_with_nobody_entering_twice(key):
    assert scripted(join_scenes(key, 2)) == scripted(join_scenes(show_of(PLAY), 2))


def test_a_scene_that_is_split_blocked_and_joined_has_nobody_placed_twice(key, book):
    show = block_scene(split_scene(key, 1, speeches(key)[3].id), 2, book).show
    assert not [move for move in join_scenes(show, 2).scene(1).moves if move.origin == "director"]


def test_a_head_is_added_and_dropped_without_making_its_moves_the_directors(key):
    more = add_head(key, 2, "Guard")
    assert [move.action.kind for move in more.scene(2).moves if move.origin == "director"] == ["enter", "exit"]
    fewer = drop_head(key, 2, "Guard")
    assert not any(move.why for move in fewer.scene(2).struck)
    assert drop_head(more, 2, "Guard").document == key.document


def test_a_renamed_seat_is_renamed_in_what_it_says(blocked):
    move, seat = first_sitting(blocked)
    show = rename_piece(blocked.show, 1, seat.id, "perch")
    move = next(other for other in show.scene(1).moves if other.id == move.id)
    assert move.action.target == AtPiece(piece="perch")
    assert show.telling().move(move).endswith("the perch")


def test_a_seat_that_only_it_used_is_not_asked_for_once_it_is_deleted(blocked, tmp_path):
    move, seat = first_sitting(blocked)
    save_show(path := tmp_path / "act.arstage", show := delete_piece(blocked.show, 1, seat.id))
    assert missing_pieces(show) == show.performance(1).missing_pieces() == []
    assert f"~ {show.telling().move(move)}  LEFT OUT. " in arstage("lines", path).stdout


def test_a_direction_with_no_line_follows_the_last_that_was_given(blocked):
    show = tell(blocked.show, 1, ["Anna crosses to DL"], line=5).show
    show = tell(tell(show, 1, ["Anna kneels"]).show, 1, ["Give Anna focus by visual line"]).show
    show = tell(show, 1, ["Anna rises"], line=5).show
    assert [*dict.fromkeys(move.words for move in on_line(show, speeches(show)[4].id) if move.words)] == [
        "Anna crosses to DL",
        "Anna kneels",
        "Give Anna focus by visual line",
        "Anna rises",
    ]


def test_it_gives_up_a_seat_that_the_director_wants(blocked):
    sitting, seat = first_sitting(blocked)
    lines = blocked.show.scene(1).lines
    line = lines[[line.id for line in lines].index(lines_of_moves(blocked.show.scene(1))[sitting.id]) + 1]
    name = next(name for name, who in ids_of(blocked.show).items() if who != sitting.character)
    sentence, left = f"{name} lies on the {seat.name}", lambda show: set(show.scene(1).moves)
    assert sitting not in left(tell(blocked.show, 1, [sentence], line=line).show)
    assert sitting in left(tell(blocked.show, 1, [f"{name} kneels"], line=line).show)
    with pytest.raises(ArstageError, match="it is taken"):
        tell(keep_move(blocked.show, 1, sitting.id), 1, [sentence], line=line)


def test_a_request_for_focus_is_listed_by_name_and_taken_back_whole(act, tmp_path):
    save_show(path := tmp_path / "act.arstage", show := tell(act, 1, ["Give Anna focus by actual line"], line=3).show)
    listed = arstage("lines", path).stdout
    assert "look at Anna" in listed
    assert "character-" not in listed
    edit = take_back(show, 1)
    assert edit.remarks == ('Took back "Give Anna focus by actual line".',)
    assert edit.show.document == act.document


def test_undoing_a_second_thought_brings_back_the_first(blocked):
    desk, move = Desk(blocked.show), walks(blocked)[0]
    desk.edit("keeping it", lambda show: keep_move(show, 1, move.id))
    directing.delete_move(desk, move)
    desk.undo()
    desk.settle()
    desk.close(discarding=True)
    assert [lesson.verdict for lesson in load_taste().lessons] == ["accepted"]


def test_joining_scenes_and_going_back_to_a_version_teach_nothing(blocked):
    show = split_scene(blocked.show, 1, speeches(blocked.show)[1].id)
    desk = Desk(remove_moves(keep_version(show, 2, "Monday"), 2, {walks(blocked)[-1].id}))
    desk.edit("joining", lambda show: join_scenes(show, 2))
    desk.edit("keeping", lambda show: keep_version(show, 1, "Tuesday"))
    for version in desk.played.versions:
        assert desk.edit("going back", lambda show, version=version: go_back_to(show, 1, version.id))
    desk.settle()
    desk.close(discarding=True)
    assert not load_taste().lessons
