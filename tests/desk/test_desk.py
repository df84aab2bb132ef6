import errno
import random
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.desk import directing, dropping
from arstage.desk.desk import Desk
from arstage.desk.offers import MENUS, offers
from arstage.desk.read_timing import ReadTiming
from arstage.desk.show_file import ChangedOnDisk
from arstage.show.archive import load_show, save_show
from arstage.show.recovery import unsaved_work
from arstage.show.versions import go_back_to, keep_version
from tests.support.desk import go_to_speech, news, own_moves


def edit_at_random(desk, choices):
    desk.settle()
    desk.transport.pause_at(choices.uniform(0, desk.transport.seconds))
    member, move = choices.choice(desk.show.document.cast), choices.choice([*desk.played.moves, None])
    place = np.array([choices.uniform(-6, 6), choices.uniform(0, 8)])
    match choices.randrange(9):
        case 0 | 1:
            words = choices.choice(offers(desk.staging, member, choices.choice(MENUS)) or ["waves"])
            directing.give_direction(desk, f"{member.name} {words}")
        case 2 if landing := dropping.landing_at(desk.staging, place):
            dropping.drop(desk, [(member.id, landing)])
        case 3:
            directing.turn(desk, member.id, choices.randrange(-180, 180, 45))
        case 4 if move:
            directing.delete_move(desk, move)
        case 5 if move:
            directing.retime(desk, move, directing.anchor_at(desk, move, desk.transport.time_s))
        case 6 if desk.played.versions and choices.random() < 0.5:
            desk.edit("", lambda show: go_back_to(show, desk.scene, choices.choice(desk.played.versions).id))
        case 6:
            desk.edit("", lambda show: keep_version(show, desk.scene, f"Idea {choices.random()}"))
        case 7:
            desk.undo()
        case 8:
            desk.open_scene(choices.choice((1, 1, 2)))


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_saves_and_undoes_back_to_the_same_file_and_redoes(desk, seed):
    choices, before, first = random.Random(seed), desk.file.path.read_bytes(), desk.show
    for _ in range(40):
        edit_at_random(desk, choices)
    desk.save()
    edited, steps = desk.file.path.read_bytes(), 0
    assert "cannot be played" not in news(desk)
    assert load_show(desk.file.path).document == desk.show.document != first.document
    while desk.show is not first:
        desk.undo()
        steps += 1
    desk.save()
    assert desk.file.path.read_bytes() == before
    for _ in range(steps):
        desk.redo()
    desk.save()
    assert desk.file.path.read_bytes() == edited


def test_a_failed_save_keeps_the_work_the_old_file_and_the_copy_for_recovery(desk, monkeypatch):
    def refuse(source, target):
        if Path(target) == desk.file.path:
            raise OSError(errno.ENOSPC, "")
        return source.rename(target)

    before = desk.file.path.read_bytes()
    go_to_speech(desk, 1)
    directing.give_direction(desk, "Anna crosses to DL")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(ArstageError, match="the disk is full"):
        desk.save()
    assert (desk.file.path.read_bytes(), desk.is_saved) == (before, False)
    desk.close()
    (work,) = unsaved_work()
    with closing(Desk(load_show(work.path), 1, work.path)) as again:
        again.recover(work)
        assert own_moves(again) == ["Anna crosses to DL"]
        assert not again.is_saved


def test_a_file_that_something_else_has_changed_is_noticed_once_and_not_overwritten(desk):
    save_show(desk.file.path, desk.show.changed(title="From outside"))
    assert [desk.file.has_just_changed(), desk.file.has_just_changed()] == [True, False]
    with pytest.raises(ChangedOnDisk):
        desk.save()
    assert desk.load_again()
    assert desk.show.document.title == "From outside"
    desk.file.path.write_bytes(b"not a show any more")
    assert not desk.load_again()
    assert "damaged" in news(desk)
    assert desk.show.document.title == "From outside"


def test_a_read_through_times_the_lines_in_one_step(desk):
    go_to_speech(desk, 1)
    reading, before = ReadTiming(desk), desk.show
    for moment in (10, 12.5, 12.55, 19.5):  # the third is a bounce of the key
        reading.tap(moment)
    desk.settle()
    spans_s = [desk.staging.timing.lines_s[line.id] for line in desk.played.lines if line.label]
    assert [end - start for start, end in spans_s[:2]] == pytest.approx([2.5, 7])
    desk.undo()
    assert desk.show is before


def test_a_version_plays_as_a_ghost_and_can_be_gone_back_to(desk):
    go_to_speech(desk, 1)
    directing.give_direction(desk, "Anna crosses to DL")
    desk.edit("", lambda show: keep_version(show, 1, "Left"))
    directing.give_direction(desk, "Anna crosses to DR")
    desk.compare_with(left := desk.played.versions[0].id)
    desk.settle()
    anna = desk.chosen_move.character
    assert desk.staging.ghost.pose_at(anna, 40).ground[0] > 3 > -3 > desk.staging.performance.pose_at(anna, 40).ground[0]
    desk.edit("", lambda show: go_back_to(show, 1, left))
    assert own_moves(desk) == ["Anna crosses to DL"]
    assert [len(version.moves) - len(desk.played.moves) for version in desk.played.versions] == [0, 1]


def test_the_playhead_stays_inside_the_scene_and_plays_again_from_its_end(desk):
    transport = desk.transport
    transport.pause_at(9999)
    assert (transport.time_s, transport.is_playing) == (transport.seconds, False)
    transport.toggle()
    assert transport.is_playing
    assert transport.time_s < transport.seconds / 2
