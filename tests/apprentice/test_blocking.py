"""A whole scene, blocked by the standard rules."""

import itertools

import numpy as np
import pytest

from arstage.apprentice.house import House
from arstage.apprentice.review import problems
from arstage.base.errors import ArstageError
from arstage.demo.scene import demo_show
from arstage.show.apprenticeship import block_scene, keep_move, start_afresh
from arstage.show.archive import load_show, save_show
from arstage.show.briefing import tell, with_busyness
from arstage.show.move_edits import remove_moves
from arstage.stage.theatre import Theatre
from tests.support.apprentice import ids_of, mean_gap_m, off_target, places, show_of, speeches, walks
from tests.support.plays import long_act


def looking_as_lines_begin(show, performance):
    shares = []
    for line in speeches(show)[3:]:
        poses = {f.character: f.pose for f in performance.figures_at(performance.line_times_s[line.id][0])}
        speaker = poses.pop(line.speakers[0])
        shares.append(np.mean([off_target(pose, speaker.ground) < 45 for pose in poses.values()]))
    return np.mean(shares)


def test_the_standard_rules_are_sound_and_each_has_a_sentence(book):
    assert not book.faults
    assert all(rule.because[0].isupper() and rule.because.endswith(".") for rule in book.rules.values())
    assert set(book.terms.goals) <= set(book.concluding)


def test_heads_turn_before_the_line_which_they_do_not_without_it(act, blocked):
    assert looking_as_lines_begin(act, act.performance(1)) < 0.5
    assert looking_as_lines_begin(act, blocked.performance) > 0.85


def test_people_move_sit_keep_apart_and_are_seen(act, blocked):
    performance, times_s = blocked.performance, np.arange(10, blocked.performance.seconds, 0.1)
    trails = [places(performance, who, times_s) for who in performance.actors]
    assert 0.03 < np.mean(np.linalg.norm(np.diff(trails, axis=1), axis=2) > 0.015) < 0.2
    assert min(np.linalg.norm(one - other, axis=1).min() for one, other in itertools.combinations(trails, 2)) > 0.45
    assert not any(outcome.impossible for outcome in performance.outcomes.values())
    assert {"the actor sits", "the actor comes downstage"} <= {move.why.way for move in blocked.moves}
    found = problems(House(performance.company.ground, Theatre()), blocked.show.performance(1), act.scene(1).lines)
    assert sum(problem.lines for problem in found if " from " in problem.text) < 0.06 * len(speeches(act))


def test_the_same_input_gives_the_same_moves_and_they_play_as_they_were_planned(act, blocked, book, tmp_path):
    assert block_scene(blocked.show, 1, book).show.document == blocked.show.document
    save_show(tmp_path / "act.arstage", blocked.show)
    reopened = load_show(tmp_path / "act.arstage")
    assert reopened.document == blocked.show.document
    assert reopened.performance(1).outcomes == blocked.performance.outcomes
    assert start_afresh(reopened, 1).document == act.document


def test_every_move_has_its_reasons_and_some_have_beaten_others(blocked, book):
    for move in (move for move in blocked.moves if move.action.kind != "aim"):
        first = move.why.reasons[0]
        assert first.certainty > 0
        assert book.rules[first.rule.lower()].conclusion == move.why.way
    assert any(reason.depth for move in blocked.moves for reason in move.why.reasons)
    assert any(move.why.beat for move in blocked.moves)


def test_it_builds_round_the_director_and_leaves_someone_where_they_were_put(act, book):
    directed = tell(act, 1, ["Anna crosses to (3.5, 1.2)"], line=10)
    done, anna = block_scene(directed.show, 1, book), ids_of(act)["Anna"]
    assert tuple(move for move in done.show.scene(1).moves if not move.why) == directed.show.scene(1).moves
    arrived_s = done.performance.outcomes[directed.moves[0].id].end_s
    assert places(done.performance, anna, arrived_s + np.arange(1, 50)) == pytest.approx(
        np.tile((3.5, 1.2), (49, 1)), abs=0.05
    )


def test_the_directors_move_takes_the_place_of_the_apprentices_on_that_line(blocked):
    move = next(move for move in walks(blocked) if move.anchor.kind == "line")
    line = next(line for line in speeches(blocked.show) if line.id == move.anchor.line)
    name = blocked.performance.company.cast[move.character].name
    moves = tell(blocked.show, 1, [f"{name} crosses to DL"], line=line).show.scene(1).moves
    assert move not in moves
    assert len(moves) > len(blocked.show.scene(1).moves) - 3


def test_a_kept_move_stays_and_one_taken_out_does_not_come_back(blocked, book):
    first, later = [move for move in walks(blocked) if move.anchor.kind == "line"][0:5:4]
    again = block_scene(keep_move(remove_moves(blocked.show, 1, {first.id}), 1, later.id), 1, book).show.scene(1)
    assert next(move for move in again.moves if move.id == later.id).action == later.action
    assert not any(
        (m.anchor, m.character, m.why.way) == (first.anchor, first.character, first.why.way)
        for m in again.moves
        if m.why
    )


def test_the_dial_sets_how_busy_it_is(act, blocked, book):
    still, busy = (len(walks(block_scene(with_busyness(act, dial), 1, book))) for dial in (0, 1))
    assert 1.3 * still < len(walks(blocked)) < busy / 1.2


def test_a_quick_exchange_is_played_with_looks(book):
    show = show_of("ACT I\n\n[ANNA and BEN are discovered.]\n\n" + "ANNA. You did.\n\nBEN. I did not.\n\n" * 15)
    assert not walks(block_scene(show, 1, book))


def test_an_aside_is_not_watched(book):
    aside = "ANNA. [Aside.] He has no idea where the letter is, and I do not mean to tell him until it is far too late."
    show = show_of(
        f"ACT I\n\n[ANNA and BEN are discovered.]\n\nANNA. Good morning.\n\nBEN. And to you.\n\n{aside}\n\nBEN. Eh?"
    )
    performance, who = block_scene(show, 1, book).performance, ids_of(show)
    for time_s in np.linspace(*performance.line_times_s[speeches(show)[2].id], 6)[1:-2]:
        anna, ben = (performance.pose_at(who[name], time_s) for name in ("Anna", "Ben"))
        assert off_target(ben, anna.ground) > 45
        assert abs(anna.gaze) < 30


def test_love_draws_two_together_and_fear_from_a_line_on_parts_them(act, book):
    who, middle = ids_of(act), speeches(act)[60]
    show = tell(act, 1, ["Anna loves Ben"]).show
    performance = block_scene(tell(show, 1, ["Anna fears Ben"], line=middle).show, 1, book).performance
    turn_s = performance.line_times_s[middle.id][0]
    loving, fearing = (
        mean_gap_m(performance, who["Anna"], who["Ben"], np.arange(*span_s))
        for span_s in ((20, turn_s), (turn_s + 30, performance.seconds))
    )
    assert fearing > loving + 1


def test_habits_and_status(act, book):
    who, habits = ids_of(act), ["Anna walks quickly four times in five", "Ben likes to sit", "Clara serves Anna"]
    done = block_scene(tell(act, 1, [*habits, "Anna is always restless", "Anna never sits"]).show, 1, book)
    gaits = [move.action.gait for move in walks(done) if move.character == who["Anna"]]
    assert 0.55 < gaits.count("hurry") / len(gaits) < 1
    sitting = {
        name: np.mean([done.performance.actors[key].whereabouts.posture_at(t) == "sit" for t in range(800)])
        for name, key in who.items()
    }
    assert sitting["Ben"] > 0.5
    assert sitting["Anna"] == sitting["Clara"] == 0


def test_a_crowd_keeps_together_and_apart(book):
    show = show_of(long_act(30, ("Anna", "Ben")).replace("Anna and Ben.]", "Anna, Ben and five Soldiers.]"))
    done = block_scene(show, 1, book)
    soldiers = [key for name, key in ids_of(show).items() if name.startswith("Soldier")]
    assert len(soldiers) == 5
    for time_s in (60, done.performance.seconds):
        at = np.vstack([places(done.performance, key, [time_s]) for key in soldiers])
        assert np.linalg.norm(at - at.mean(axis=0), axis=1).mean() < 1.9
        assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(at, 2)) > 0.6


def test_in_the_round_nobody_plays_to_a_front(act, blocked, book):
    done = block_scene(act.changed(theatre=Theatre(form="round")), 1, book)
    assert max(abs(move.action.facing) for move in walks(blocked)) <= 90
    assert max(abs(move.action.facing) for move in walks(done)) >= 135
    assert any(reason.rule == "Play on the diagonals" for move in done.moves for reason in move.why.reasons)


def test_a_stage_with_no_room_and_a_scene_with_no_lines(act, book, demo):
    cupboard = act.changed(floor=act.document.floor.changed(width_m=0.5, depth_m=0.5))
    assert block_scene(cupboard, 1, book).moves
    with pytest.raises(ArstageError, match="Load a script"):
        block_scene(demo, 1, book)


def test_nobody_turns_to_and_fro_among_five(book):
    done = block_scene(show_of(long_act(60, ("Anna", "Ben", "Clara", "Dmitri", "Eve"))), 1, book)
    turns = [(m.character, done.performance.outcomes[m.id].start_s) for m in done.moves if m.action.kind == "face"]
    gaps_s = [b[1] - a[1] for a, b in itertools.pairwise(sorted(turns)) if a[0] == b[0]]
    assert sum(gap_s < 12 for gap_s in gaps_s) <= 3


def test_a_walk_is_measured_round_the_furniture(blocked):
    distances = House.of(blocked.performance.company.ground, Theatre()).distances
    behind_the_sofa, in_the_open = distances.round_about_m(np.array([-2.2, 2.2]), np.array([(-2.2, 4.5), (1, 1.2)]))
    assert behind_the_sofa > 1.5
    assert in_the_open < 0.2


def test_seats_that_a_wall_shuts_out_are_not_played_to(blocked):
    front, thrust = (House.of(blocked.performance.company.ground, Theatre(form=f)) for f in ("proscenium", "thrust"))
    assert front.played_to.seats == front.seats
    assert 0 < len(thrust.played_to.seats) < len(thrust.seats)


def test_lovers_stay_close_and_a_servant_does_not_wander(act, book):
    who, done = ids_of(act), block_scene(tell(act, 1, ["Anna loves Ben", "Clara serves Anna"]).show, 1, book)
    assert mean_gap_m(done.performance, who["Anna"], who["Ben"]) < 2.3
    ways = {move.why.way.removeprefix("the actor ") for move in walks(done) if move.character == who["Clara"]}
    assert not ways & {"crosses", "approaches", "counters", "joins a line to the principal"}


def test_in_the_demo_people_walk_sit_and_take_focus_and_the_review_finds_nothing():
    show = demo_show()
    performance, played = show.performance(1), show.scene(1)
    assert 60 < performance.seconds < 80
    assert sum(move.action.kind == "cross" for move in played.moves) >= 4
    assert "the actor comes downstage" in {move.why.way for move in played.moves if move.why}
    assert any(actor.whereabouts.posture_at(40) == "sit" for actor in performance.actors.values())
    assert not problems(House(performance.company.ground, Theatre()), performance, played.lines)
