import numpy as np
import pytest

from arstage.blocking.routes import distances_m
from arstage.desk import directing, dropping
from arstage.desk.completion import completions
from arstage.desk.transport import OPENING
from tests.support.desk import go_to_speech, news, own_moves, who

SOFA, DOOR = (-1.6, 3.3), (-2.2, 7.1)


def drop(desk, name, place):
    desk.settle()
    assert dropping.drop(desk, [(who(desk, name), dropping.landing_at(desk.staging, np.array(place)))])
    desk.settle()


def test_a_figure_let_go_on_the_floor_a_seat_or_a_door_crosses_sits_or_exits_on_that_line(desk):
    for number, (name, place) in enumerate((("Anna", (1, 1)), ("Anna", SOFA), ("Ben", DOOR)), 1):
        go_to_speech(desk, number)
        drop(desk, name, place)
        assert desk.listing.speech_numbers[desk.chosen_move.anchor.line] == number
    assert own_moves(desk) == ["Anna crosses to DLC (1, 1)", "Anna sits on the sofa", "Ben exits upstage"]
    assert desk.staging.place_of(who(desk, "Anna"), 60)[0] == pytest.approx(SOFA[0], abs=0.1)  # on that cushion
    assert dropping.landing_at(desk.staging, np.array([0, -3])) is None


def test_at_the_opening_a_figure_is_discovered_where_it_is_put(desk):
    desk.transport.go_to_line(OPENING)
    count = len(desk.played.moves)
    drop(desk, "Ben", (4, 1))
    assert desk.staging.place_of(who(desk, "Ben"), 0) == pytest.approx((4, 1, 0))
    assert len(desk.played.moves) == count


def test_a_turn_ends_the_cross_just_made_and_a_bend_takes_its_path_through_a_place(desk):
    go_to_speech(desk, 1)
    drop(desk, "Anna", (4.5, 1))
    directing.turn(desk, who(desk, "Anna"), -90)
    desk.settle()
    bend = np.array([0.5, 0.5])
    assert distances_m(bend[None], desk.staging.path_of(desk.chosen_move)[:, :2].copy())[0] > 0.7
    dropping.bend(desk, desk.chosen_move, np.array([1, 1.5]), bend)
    desk.settle()
    assert own_moves(desk) == ["Anna crosses to DL (4.5, 1), profile right"]
    assert distances_m(bend[None], desk.staging.path_of(desk.chosen_move)[:, :2].copy())[0] < 0.3


def test_a_later_move_that_an_edit_spoils_is_flagged_by_its_number(desk):
    go_to_speech(desk, 5)
    directing.give_direction(desk, "Anna sits on the stool")
    spoilt = desk.chosen_move
    go_to_speech(desk, 2)
    directing.give_direction(desk, "Ben sits on the stool")
    desk.settle()
    assert f"Move {desk.listing.numbers[spoilt.id]} can no longer be done" in news(desk)
    assert desk.staging.timing.outcomes[spoilt.id].impossible


def test_a_refused_direction_changes_nothing(desk):
    before = desk.show
    assert not directing.give_direction(desk, "Anna crosses to the sofer")
    assert "sofa" in news(desk)
    assert (desk.show, desk.history.to_undo) == (before, "")


def test_a_move_dragged_later_hangs_on_the_word_that_it_reaches(desk):
    go_to_speech(desk, 1)
    directing.give_direction(desk, "Anna crosses to DL")
    desk.settle()
    start_s, end_s = desk.staging.timing.lines_s[[line for line in desk.played.lines if line.label][2].id]
    directing.retime(desk, desk.chosen_move, directing.anchor_at(desk, desk.chosen_move, (start_s + end_s) / 2))
    desk.settle()
    assert desk.listing.cue(desk.chosen_move.anchor).startswith('Line 3, on "')
    assert desk.staging.timing.outcomes[desk.selected_move].start_s == pytest.approx((start_s + end_s) / 2, abs=0.7)


def test_a_direction_plays_before_the_rest_of_the_scene_is_ready_and_just_as_it_will_after(desk):
    go_to_speech(desk, 2)
    preview = directing.trial(desk, "Ben kneels")().performance
    directing.give_direction(desk, "Ben kneels")
    desk.settle()
    time_s, whole = desk.staging.timing.outcomes[desk.selected_move].end_s, desk.staging.performance
    before, after = (played.pose_at(who(desk, "Ben"), time_s) for played in (preview, whole))
    assert np.array_equal(before.joints, after.joints)
    assert after.joints[0, 2] < 0.65
    assert preview.seconds < whole.seconds


def test_names_verbs_and_pieces_are_completed(desk):
    assert completions(desk, "An") == ["Anna "]
    assert "Anna crosses to behind the sofa" in completions(desk, "Anna crosses to behind the so")
    assert "Anna waves and sits on the stool" in completions(desk, "Anna waves and sits on the st")
