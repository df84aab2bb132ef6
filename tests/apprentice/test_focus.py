"""Each kind of focus, when the director asks for it."""

import math

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.show.apprenticeship import block_scene
from arstage.show.briefing import tell
from arstage.show.edits import change_scene
from tests.support.apprentice import ids_of, off_target, places, speeches

OTHERS = {"Ben": (0.8, 1.8), "Clara": (-3.6, 1.4), "Dmitri": (4.2, 0.9)}  # nearest first


@pytest.fixture(scope="module")
def room(demo):
    sentences = ["Anna is at (0.2, 3.4)", *(f"{name} is at {place}" for name, place in reversed(OTHERS.items()))]
    return tell(change_scene(demo, 1, moves=()), 1, sentences).show


def given(room, sentence):
    performance, who = tell(room, 1, [sentence]).performance, ids_of(room)
    return performance, who, {name: performance.pose_at(key, performance.seconds) for name, key in who.items()}


def setting_off_s(performance, key):
    times_s = np.arange(0, performance.seconds, 0.05)
    trail = places(performance, key, times_s)
    return times_s[(np.linalg.norm(trail - trail[0], axis=1) > 0.02).argmax()]


def test_by_position_the_principal_ends_below_everyone(room):
    performance, who, ends = given(room, "Give Anna focus by position")
    assert ends.pop("Anna").ground[1] < min(pose.ground[1] for pose in ends.values()) - 0.4
    starts_s = [
        s for name in OTHERS if (s := performance.actors[who[name]].free_s and setting_off_s(performance, who[name]))
    ]
    assert len(starts_s) > 1
    assert starts_s == sorted(starts_s)


def test_by_actual_line_the_others_fall_in_nearest_first_and_point_at_the_principal(room):
    performance, who, ends = given(room, "Give Anna focus by actual line")
    anna = ends["Anna"].ground[:2]
    assert anna == pytest.approx((0.2, 3.4), abs=0.05)
    offsets = np.array([ends[name].ground[:2] - anna for name in OTHERS])
    assert np.ptp(np.degrees(np.unwrap(np.arctan2(*offsets.T)))) < 3
    assert (np.diff(np.linalg.norm(offsets, axis=1)) > 0.7).all()
    assert (np.diff([setting_off_s(performance, who[name]) for name in OTHERS]) > 0.1).all()


def test_by_visual_line_nobody_walks_and_they_turn_to_look_nearest_first(room):
    performance, who, ends = given(room, "give the focus to anna by visual line")
    times_s, starts_s = np.arange(0, performance.seconds, 0.05), []
    for name, place in OTHERS.items():
        assert math.dist(ends[name].ground[:2], place) < 0.1
        assert off_target(ends[name], ends["Anna"].ground) < 15
        starts_s.append(next(t for t in times_s if abs(performance.pose_at(who[name], t).gaze) > 12))
    assert (np.diff(starts_s) > 0.1).all()


def test_the_focus_can_be_a_thing(room):
    performance, _, ends = given(room, "Give the sofa focus")
    sofa = performance.company.furniture.mesh("sofa").bounds.mean(axis=0)
    assert max(off_target(pose, sofa) for pose in ends.values()) < 15


def test_on_a_line_someone_silent_keeps_it_through_the_speech_and_through_blocking_again(blocked, book):
    line, who = next(line for line in speeches(blocked.show)[8:] if len(line.words) == 22), ids_of(blocked.show)
    name, silent = next((name, key) for name, key in who.items() if key not in line.speakers)
    asked = tell(blocked.show, 1, [f"Give {name} focus by visual line"], line=line)
    assert set(asked.moves) <= set(block_scene(asked.show, 1, book).show.scene(1).moves)
    poses = {f.character: f.pose for f in asked.performance.figures_at(asked.performance.line_times_s[line.id][0] + 3)}
    listeners = [pose for key, pose in poses.items() if key != silent and key not in line.speakers]
    assert max(off_target(pose, poses[silent].ground) for pose in listeners) < 45


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Give Ana focus", "nearest is 'Anna'"),
        ("Give Anna focus by magic", "by position, by actual line or by visual line"),
        ("Anna loves Bem", "nearest is 'Ben'"),
        ("Anna fears Anna", "somebody else"),
    ],
)
def test_what_cannot_be_followed_says_why(room, sentence, cause):
    with pytest.raises(ArstageError, match=cause):
        tell(room, 1, [sentence])


def test_focus_needs_the_principal_on_stage_and_someone_to_give_it(room):
    with pytest.raises(ArstageError, match="Anna is not on stage"):
        tell(room, 1, ["Anna exits", "Give Anna focus"])
    with pytest.raises(ArstageError, match="needs somebody else"):
        tell(room, 1, ["Ben exits", "Clara exits", "Dmitri exits", "Give Anna focus by actual line"])
