import csv
import math

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.blocking import moves as m
from arstage.blocking.doorways import find_doorways
from arstage.blocking.ground import Ground
from arstage.blocking.lines import Line
from arstage.blocking.stretches import french_scenes, stretch_s
from arstage.exports.blocking_table import export_blocking
from arstage.overlay.captions import draw_caption
from arstage.script.play import Part
from arstage.show.edits import change_scene
from arstage.show.line_edits import change_line, give_name

TEN_WORDS = "one two three four five six seven eight nine ten"
DESK, DOOR = m.AtPiece(piece="desk"), m.AtPiece(piece="door")


@pytest.fixture(scope="module")
def ground(demo):
    return Ground(demo.stage(1))


@pytest.fixture(scope="module")
def staged(demo, ground):
    """Lines are (speaker or None, fields). Moves are (who, action, line or None, anchor's fields). All count from 0."""

    def stage(lines, moves):
        ids = [member.id for member in demo.document.cast]
        records = tuple(
            Line(
                id=f"line-{n}",
                parts=(Part(kind="direction" if who is None else "words", text=TEN_WORDS),),
                label="" if who is None else "X",
                speakers=() if who is None else (ids[who],),
                **dict(*fields),
            )
            for n, (who, *fields) in enumerate(lines)
        )
        anchored = tuple(
            m.Move(
                id=f"move-{n}",
                character=ids[who],
                action=action,
                anchor=m.AtStart() if line is None else m.OnLine(line=f"line-{line}", **dict(*fields)),
            )
            for n, (who, action, line, *fields) in enumerate(moves)
        )
        return change_scene(demo, 1, lines=records, moves=anchored)

    return stage


def at(x, y):
    return m.AtPoint(x=x, y=y)


def someone(demo, number):
    return m.AtCharacter(character=demo.document.cast[number].id)


BOTH_ON = [(0, m.Stand(place=at(0, 1.2)), None), (1, m.Stand(place=at(-4, 1.2)), None)]


def test_the_door_and_both_wings_are_found(ground):
    ways = find_doorways(ground)
    assert [way.is_door for way in ways] == [True, False, False]
    assert ways[0].middle == pytest.approx((-2.2, 7.1), abs=0.12)
    assert np.array([way.outward for way in ways]) == pytest.approx(np.array([(0, 1), (1, 0), (-1, 0)]), abs=0.01)


@pytest.mark.parametrize(
    ("relation", "test"),
    [
        ("behind", lambda x, y: 2 < x < 3.8 and 3.3 < y < 3.9),
        ("below", lambda x, y: 2 < x < 3.8 and 1.5 < y < 2.1),
        ("left", lambda x, y: 4 < x < 4.6 and 2.3 < y < 3.1),
        ("right", lambda x, y: 1.2 < x < 1.8 and 2.3 < y < 3.1),
        ("at", lambda x, y: 1.2 < x < 2 and 1.6 < y < 2.4),
    ],
)
def test_places_by_a_piece(staged, ground, relation, test):
    show = staged([], [*BOTH_ON, (0, m.Cross(place=m.Near(relation=relation, of=DESK)), None)])
    assert test(*show.performance(1, ground).figures_at(99)[0].pose.ground[:2])


def test_a_doorway_is_the_gap_and_not_the_piece_that_frames_it(staged, ground):
    company = staged([], BOTH_ON).performance(1, ground).company
    assert company.known_as(m.AtPiece(piece="middle doorway")) == at(*find_doorways(ground)[0].middle)


def test_places_by_people(demo, staged, ground):
    anna, ben = someone(demo, 0), someone(demo, 1)
    for place, expected in (
        (m.Near(relation="left", of=anna), (1.1, 1.2)),
        (m.Near(relation="behind", of=anna, distance_m=1), (0, 2.2)),
        (m.Near(of=anna), (1.1, 1.2)),
        (m.Between(one=anna, other=ben), (-2, 1.2)),
        (m.Shift(way="on", distance_m=2), (2.5, 1)),
    ):
        show = staged([], [*BOTH_ON, (2, m.Stand(place=at(4.5, 1)), None), (2, m.Cross(place=place), None)])
        assert show.performance(1, ground).figures_at(99)[2].pose.ground[:2] == pytest.approx(expected, abs=0.12)


def test_whoever_leaves_by_a_way_comes_back_by_it_and_is_waited_for(staged, ground):
    lines = [(0,), (None,), (1,), (None,), (0,)]
    show = staged(lines, [*BOTH_ON, (0, m.Exit(by=m.Side(side="left")), 1), (0, m.Enter(), 3)])
    performance = show.performance(1, ground)
    gone, back = performance.outcomes["move-2"], performance.outcomes["move-3"]
    assert [len(performance.figures_at(t)) for t in (gone.end_s - 0.1, gone.end_s + 0.1, back.start_s + 0.1)] == [
        2,
        1,
        2,
    ]
    assert min(performance.figures_at(t)[0].pose.ground[0] for t in (gone.end_s - 0.1, back.start_s + 0.1)) > 5.7
    assert performance.figures_at(performance.line_times_s["line-4"][0])[0].pose.ground[0] < 5.7
    assert [(part.first, part.last, len(part.present)) for part in french_scenes(show.scene(1).lines, performance)][
        -1
    ] == (3, 3, 2)


def test_a_crowd_comes_through_one_door_in_file_and_one_follows_another_off(demo, staged, ground):
    entering = [(who, m.Enter(by=DOOR), 0) for who in range(4)]
    leaving = [(0, m.Exit(by=m.Side(side="right")), 2), (1, m.Pursue(leader=demo.document.cast[0].id), 2)]
    performance = staged([(None,), (0,), (None,)], entering + leaving).performance(1, ground)
    for time_s in np.arange(0, performance.seconds, 0.1):
        places = [figure.pose.ground[:2] for figure in performance.figures_at(time_s)]
        assert all(math.dist(a, b) > 0.4 for index, a in enumerate(places) for b in places[:index])
    assert len(performance.figures_at(999)) == 2
    assert performance.pose_at(demo.document.cast[1].id, 999).ground[0] < -5.7


def test_someone_discovered_sitting_is_seated_from_the_first_frame(staged, ground):
    sitting = m.Stand(place=m.Near(of=m.AtPiece(piece="couch")), posture="sit")
    performance = staged([(0,)], [(0, sitting, None), (0, m.Cross(place=at(0, 1)), 0, {"word": 5})]).performance(
        1, ground
    )
    assert performance.figures_at(0)[0].pose.joints[0, 2] < 0.65
    assert performance.line_times_s["line-0"][0] == 1
    assert performance.figures_at(99)[0].pose.ground == pytest.approx((0, 1, 0))


def test_moves_start_on_a_word_or_arrive_by_one_and_follow_cuts_holds_and_pace(staged, ground):
    crosses = [
        (0, m.Cross(place=at(1, 1.2)), 1, {"word": 5}),
        (1, m.Cross(place=at(-2, 1.2)), 3, {"word": 8, "arrive": True}),
    ]
    show = staged([(0,), (1,), (0,), (1,)], BOTH_ON + crosses)

    def times(show):
        performance = show.performance(1, ground)
        return performance.line_times_s, performance.outcomes["move-2"], performance.outcomes["move-3"]

    lines, on_word, by_word = times(show)
    length_s = lines["line-0"][1] - lines["line-0"][0]
    assert 2.5 < length_s < 4
    assert 0.35 < (on_word.start_s - lines["line-1"][0]) / length_s < 0.55
    assert 0.6 < (by_word.end_s - lines["line-3"][0]) / length_s < 0.85
    assert times(change_line(show, 1, 1, cut=True))[1].start_s == pytest.approx(on_word.start_s - length_s)
    assert times(change_line(show, 1, 2, pause_s=-1))[1].start_s == pytest.approx(on_word.start_s - 1)
    assert times(change_line(show, 1, 1, seconds=10))[0]["line-1"][0] == pytest.approx(11)
    assert times(show.changed(pace=2))[0]["line-1"][0] == pytest.approx(1 + length_s / 2)
    assert stretch_s(show.scene(1).lines, show.performance(1, ground), "2-3") == (
        lines["line-1"][0],
        lines["line-2"][1],
    )
    for wanted, cause in (("3-2", "not a stretch"), ("9", "no line 9: this scene has 4 lines")):
        with pytest.raises(ArstageError, match=cause):
            stretch_s(show.scene(1).lines, show.performance(1, ground), wanted)


def test_a_missing_piece_is_listed_once_and_works_once_it_is_named(staged, ground):
    to_the_stove = m.Cross(place=m.Near(of=m.AtPiece(piece="stove")))
    show = staged([(0,), (1,)], [*BOTH_ON, (0, to_the_stove, 0), (1, to_the_stove, 1)])
    assert show.performance(1, ground).missing_pieces() == ["stove"]
    for meaning, near in (("Fireplace", (-4.6, 3)), ("(1, 4)", (1, 4))):
        performance = give_name(show, "the Stove", meaning).show.performance(1, ground)
        assert performance.missing_pieces() == []
        assert math.dist(performance.figures_at(99)[0].pose.ground[:2], near) < 1.1
    with pytest.raises(ArstageError, match="nearest is 'fireplace'"):
        give_name(show, "stove", "firplace")


def test_a_chair_is_carried_as_a_copy_of_itself(staged, ground):
    moves = [
        (0, m.Handle(kind="take", prop="stool"), None),
        (0, m.Handle(kind="put", prop="stool", target=at(0, 2)), None),
    ]
    performance = staged([], BOTH_ON[:1] + moves).performance(1, ground)
    (stool,) = performance.items_at(99)
    assert performance.items_at(0) == []
    assert (stool.shape.vertices + stool.place)[:, 2].min() == pytest.approx(0, abs=0.01)
    assert stool.place[:2] == pytest.approx((0, 2), abs=0.01)


def test_the_table_has_who_speaks_who_hears_and_who_sits(demo, staged, ground, tmp_path):
    show = staged([(0,), (0, {"aside": True}), (None,)], [*BOTH_ON, (1, m.Do(business="kneel"), 2)])
    performance = show.performance(1, ground)
    export_blocking(performance, tmp_path / "b.csv", (0, performance.seconds))
    rows = {(float(row["time"]), row["character"]): row for row in csv.DictReader((tmp_path / "b.csv").open())}
    (heard_s, _), (aside_s, end_s) = (np.round(performance.line_times_s[f"line-{n}"], 1) for n in (0, 1))
    assert ",".join(rows[0, "Anna"]) == "time,character,x,y,z,facing,gaze,posture,speaking,marks"
    assert [
        rows[round(t, 1), "Anna"][column] for t in (heard_s + 1, aside_s + 1) for column in ("speaking", "marks")
    ] == ["1", "", "1", "aside"]
    assert (
        float(rows[round(heard_s + 1.5, 1), "Ben"]["gaze"])
        > 60
        > abs(math.remainder(float(rows[round(end_s - 0.2, 1), "Ben"]["gaze"]), 360))
    )
    assert [rows[round(t, 1), "Ben"]["posture"] for t in (end_s - 0.2, end_s + 0.2)] == ["stand", "kneel"]


@pytest.mark.parametrize("size", [(720, 1280), (40, 60)])
def test_captions_follow_the_speech_and_fit_the_picture(staged, ground, size):
    dialogue, picture = staged([(0,)], BOTH_ON).performance(1, ground).dialogue, np.full((*size, 3), 100, np.uint8)
    assert [dialogue.caption_at(time_s) for time_s in (0.5, 2)] == ["", f"X: {TEN_WORDS}"]
    draw_caption(picture, "Соня: " + TEN_WORDS * 3)
    assert picture.max() > 200 and picture.min() < 40
    assert size[0] < 100 or (picture[:500] == 100).all()


def test_an_overlap_does_not_drag_later_lines_over_a_long_one(staged, ground):
    times_s = staged([(0, {"seconds": 30}), (1, {"pause_s": -25}), (0,)], BOTH_ON).performance(1, ground).line_times_s
    assert [round(times_s[f"line-{number}"][0]) for number in range(3)] == [1, 6, 31]


def test_a_first_cross_on_a_late_line_is_an_entrance_and_can_arrive_by_a_word(staged, ground):
    crossing = (2, m.Cross(place=at(2, 1.2)), 5, {"word": 5, "arrive": True})
    performance = staged([(0,), (1,)] * 3, [*BOTH_ON, crossing]).performance(1, ground)
    start_s, end_s = performance.line_times_s["line-5"]
    assert [len(performance.figures_at(time_s)) for time_s in (0, end_s)] == [2, 3]
    assert start_s + 1 < performance.outcomes["move-2"].end_s < end_s - 1


def test_a_door_that_the_set_lacks_is_listed_but_the_exit_happens(staged, ground):
    performance = staged([(None,)], [*BOTH_ON, (0, m.Exit(by=m.AtPiece(piece="music room")), 0)]).performance(1, ground)
    assert (len(performance.figures_at(99)), performance.missing_pieces()) == (1, ["music room"])


def test_sitting_beside_someone_takes_the_next_seat(demo, staged, ground):
    sitting = [
        (0, m.Do(business="sit", target=m.AtPiece(piece="sofa")), 0),
        (1, m.Do(business="sit", target=someone(demo, 0)), 1),
    ]
    anna, ben = staged([(None,), (None,)], BOTH_ON + sitting).performance(1, ground).figures_at(99)
    assert 0.55 < math.dist(anna.pose.joints[0], ben.pose.joints[0]) < 0.75
