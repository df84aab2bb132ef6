import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from arstage.apprentice.house import House
from arstage.apprentice.knowledge import rulebook
from arstage.apprentice.learning import offered_rules, rules_in_force
from arstage.apprentice.review import emphases, tableau_of
from arstage.apprentice.taste import load_taste, taste_file
from arstage.desk import directing
from arstage.desk.desk import Desk
from arstage.desk.ideas import Ideas
from tests.support.apprentice import show_of, walks
from tests.support.desk import go_to_speech, news
from tests.support.directors import DIRECTORS, corrections_before_and_after
from tests.support.plays import long_act


@pytest.fixture
def desk(blocked):
    desk = Desk(blocked.show)
    desk.settle()
    yield desk
    desk.close(discarding=True)


def certainty_of(move):
    return rules_in_force().rules[move.why.reasons[0].rule.lower()].certainty


@pytest.mark.parametrize("taste", ["nobody sits", "wide distances"])
def test_a_fixed_taste_needs_half_the_corrections_in_an_act_not_yet_seen(act, taste):
    unseen = show_of(long_act(seed=1))
    before, after = corrections_before_and_after(DIRECTORS[taste], (act, 1), (unseen, 1), takes_rules=False)
    assert before >= 4
    assert after <= before / 2


def test_taking_a_move_out_weakens_its_rule_everywhere_and_undo_restores_it(desk, blocked):
    move = walks(blocked)[0]
    written = certainty_of(move)
    directing.delete_move(desk, move)
    assert 0 < certainty_of(move) < written
    desk.undo()
    assert certainty_of(move) == written
    desk.redo()
    assert [lesson.verdict for lesson in load_taste().lessons] == ["rejected"]


def test_dragging_a_move_elsewhere_is_a_correction(desk, blocked):
    move = walks(blocked)[2]
    assert directing.alter(desk, move, "the move", place=move.action.place.changed(x=4.6, y=0.8))
    (lesson,) = load_taste().lessons
    assert lesson.verdict == "corrected"
    assert lesson.shifts["away from the edges"] > 0
    assert desk.listing.told(desk.listing.moves[move.id]).count("crosses to (4.6, 0.8)") == 1


def test_a_repeated_rejection_is_offered_back_as_a_rule(desk, blocked):
    for move in [move for move in blocked.moves if move.why.way == "the actor sits"][:3]:
        directing.delete_move(desk, move)
    assert "offers a rule" in news(desk)
    (rule,) = offered_rules(desk.pupil.taste)
    desk.pupil.answer(rule, takes_it=True)
    assert not offered_rules(desk.pupil.taste)
    assert rulebook().rules["nobody sits"].conclusion == "the actor sits"


def test_ideas_are_watched_as_ghosts_and_teach_when_accepted_or_rejected(desk):
    go_to_speech(desk, 20)
    ideas = Ideas(desk)
    ideas.ask()
    first, second, *_ = ideas.offered
    ideas.watch(first)
    while ideas.is_busy:
        ideas.update()
    assert first.suggestion.moves[0].id in desk.staging.ghost.outcomes
    ideas.reject(first)
    ideas.accept(second)
    assert desk.staging.ghost is None
    assert set(second.suggestion.moves) <= set(desk.played.moves)
    assert [lesson.verdict for lesson in load_taste().lessons] == ["rejected", "accepted"]
    ideas.ask()
    assert first.suggestion.words not in [idea.suggestion.words for idea in ideas.offered]


def test_ideas_and_the_focus_are_asked_for_while_another_thread_plays_the_scene(desk):
    stop, shown, ideas, interval_s = threading.Event(), [[]], Ideas(desk), sys.getswitchinterval()

    def play():
        while not stop.is_set():
            staging, time_s = desk.moment()
            shown[0] = staging.performance.figures_at(time_s)
            if staging.ghost:
                staging.ghost.figures_at(staging.ghost_time_s(time_s))

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        sys.setswitchinterval(1e-4)
        try:
            for number in (5, 20):
                go_to_speech(desk, number)
                ideas.ask()
                ideas.watch(idea := ideas.offered[0])
                while ideas.is_busy:
                    ideas.update()
                    house = House.of(desk.ground, desk.show.document.theatre)
                    tableau = tableau_of(house, desk.staging.performance, shown[0], desk.transport.time_s)
                    assert len(emphases(desk.pupil.book, tableau)) == len(tableau.who)
                ideas.accept(idea)
                assert desk.staging.ghost is None
            desk.settle()
        finally:
            stop.set()
            sys.setswitchinterval(interval_s)
        playing.result()
    assert "cannot be played" not in news(desk)
    assert idea.suggestion.moves[0].id in desk.staging.performance.outcomes


def test_a_damaged_file_of_lessons_is_named_and_left_as_it_is(desk, blocked):
    taste_file().parent.mkdir(parents=True, exist_ok=True)
    taste_file().write_text("{")
    assert directing.delete_move(desk, walks(blocked)[0])
    assert "learned.json is damaged" in news(desk)
    assert taste_file().read_text() == "{"
