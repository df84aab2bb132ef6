from contextlib import closing

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.loop.aids.focus import Focus
from arstage.loop.aids.kinds import AIDS, aids_named
from arstage.loop.aids.paths import walks_along
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.virtual_camera import VIRTUAL, Shot
from arstage.media.source import Frame
from arstage.overlay.name_tags import NameTags, Tag
from arstage.stage.pose import Pose
from arstage.stage.theatre import Theatre
from arstage.tracking.fix import Fix

POSE, GREY = hand_held_pose(0), np.full((720, 1280, 3), 90, np.uint8)


@pytest.fixture(scope="module")
def played(demo):
    return demo.performance(1)


@pytest.fixture
def compose(demo, played):
    with closing(Compositor(demo.stage(1))) as compositor:

        def compose(aids, time_s=0.0, pose=POSE, **how):
            shot = Shot(Frame(GREY, 0.0), Fix(VIRTUAL, pose, LENS))  # whose light is the same in every frame
            return compositor.compose(shot, played, time_s, Drawing(aids=aids_named(aids), matte=True, **how))

        yield compose


def drawn(compose, aids, *when, **how):
    return (compose(aids, *when, **how).picture != compose("", *when, **how).picture).any(axis=2)


def near(mask, point):
    x, y = LENS.project(POSE.apply(point)).round().astype(int)
    return mask[y - 2 : y + 3, x - 2 : x + 3].any()


def test_aids_are_named_in_any_case_and_a_wrong_name_is_explained():
    assert aids_named("Names, paths") == {"names", "paths"}
    assert aids_named("all") == set(AIDS)
    with pytest.raises(ArstageError, match="outlines"):
        aids_named("names,outline")


def test_each_shows_and_none_touches_the_matte_or_a_later_frame(compose):
    plain = compose("")
    for aid in AIDS:
        aided = compose(aid)
        assert (aided.picture != plain.picture).any(), aid
        assert np.array_equal(aided.matte, plain.matte), aid
    assert np.array_equal(compose("").picture, plain.picture)


def test_floor_marks_lie_under_figures_and_behind_furniture(compose, played):
    assert not drawn(compose, "areas,paths", 2.0)[compose("", 2.0).matte == 255].any()
    line_x = played.company.ground.stage.width / 6  # between two areas
    in_the_open, behind_the_sofa = (line_x, 1.0, 0), (-line_x, 4.2, 0)
    marks, unhidden = drawn(compose, "areas"), drawn(compose, "areas", hide_behind_set=False)
    assert near(marks, in_the_open)
    assert near(unhidden, behind_the_sofa)
    assert not near(marks, behind_the_sofa)


def test_floor_marks_do_not_shimmer_as_the_camera_creeps(compose):
    poses = [POSE.moved(np.array([share / 1060, 0, 0, 0, 0, 0])) for share in np.linspace(0, 1, 5)]
    inks = [
        (compose("areas", 0.0, pose).picture.astype(int) - compose("", 0.0, pose).picture).clip(0).sum()
        for pose in poses
    ]
    assert np.ptp(inks) < 0.1 * np.mean(inks)


def test_a_camera_standing_on_the_stage_draws_nothing_above_the_horizon(compose):
    marks = drawn(compose, "areas,paths", 2.0, Pose.looking((1.9, 1, 0.9), (1.9, 9, 0.9)))
    assert marks[400:].any()
    assert not marks[:350].any()


def test_only_the_figure_behind_the_wall_is_outlined(compose, played):
    outline = drawn(compose, "outlines")
    hips = {played.company.cast[f.character].name: f.pose.joints[0] for f in played.figures_at(0)}
    assert [name for name, point in hips.items() if near(outline, point)] == ["Dmitri"]
    assert not drawn(compose, "outlines", hide_behind_set=False).any()


def test_a_path_shows_about_the_time_of_its_walk(compose, played):
    trail = np.array([(0, 0, 1), (5, 0, 1), (7, 2, 1), (9, 2, 1), (9, -4, 1), (11, -4, 3), (12, -4, 3), (13, -4, 3.3)])
    first, second = walks_along(trail.T.astype(float), played.company.ground)  # a leap and a shuffle are not walks
    assert np.allclose([*first.points[[0, -1], 0], *second.times_s[[0, -1]]], (0, 2, 9, 11))
    assert [bool(first.strokes_at(time_s, np.ones(3))) for time_s in (3, 4.5, 6, 7.3, 8)] == [0, 1, 1, 1, 0]
    assert not drawn(compose, "paths", played.seconds + 1).any()


def test_the_ring_goes_to_a_speaker_and_is_never_passed_on_at_once(played):
    focus, times_s, holders = Focus(played, Theatre()), np.arange(0, played.seconds, 0.1), []
    for time_s in times_s:
        focus.strokes_at(played.figures_at(time_s), time_s, 0.1 if time_s else None)
        holders.append(focus.holder)
    changes_s = times_s[1:][np.array(holders[1:]) != holders[:-1]]
    assert np.diff(changes_s).min() > 0.35
    spoken = [(who, speech) for who, t in zip(holders, times_s, strict=True) for speech in played.dialogue.at(t)]
    assert np.mean([who in speech.speakers for who, speech in spoken]) > 0.6


def test_names_make_way_gradually_and_may_hang_off_the_picture():
    tags, tops = NameTags(), []
    for x in range(100, 300, 4):
        picture = np.zeros((720, 400, 3), np.uint8)
        feet = {"Anna": (200, 100), "Ben": (x, 100), "Off": (x - 220, 730)}
        tags.draw(picture, [Tag(who, who, (1, 1, 1), np.array(foot)) for who, foot in feet.items()], 0.25)
        tops.append(np.flatnonzero((picture > 128).any(axis=(1, 2)))[0])
    assert tops[0] - min(tops) > 15
    assert np.abs(np.diff(tops)).max() < 8
    assert abs(tops[-1] - tops[0]) <= 1
