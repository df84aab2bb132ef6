"""Making phrases in the pose editor's workshop, and performing them, with no window."""

import random
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from pydantic import ValidationError

from arstage.base.errors import ArstageError
from arstage.desk.desk import Desk
from arstage.desk.directing import give_direction
from arstage.desk.poses import footing, posing
from arstage.desk.poses.footage import read_footage
from arstage.desk.poses.law_menu import LAWS, laws_for, new_law
from arstage.desk.poses.painter import Painter, Sitting
from arstage.desk.poses.parts import PARAMETERS, range_of
from arstage.desk.poses.thinning import thinned_keys
from arstage.desk.poses.workshop import Workshop
from arstage.media.clip import ClipWriter
from arstage.show import key_edits
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import direct, empty_show
from arstage.show.motion_edits import with_motion
from arstage.show.motions import Motion, Reference
from tests.support.bvh import bvh_of, poses_of, stroll
from tests.support.desk import news, who
from tests.support.running import wait_until

ARM = "right_upper_arm.out"


@pytest.fixture
def workshop():
    show = direct(set_cast(empty_show("poses"), ["Anna"]).show, 1, ["Anna is at (0, 4)"]).show
    with closing(Desk(show)) as desk:
        yield Workshop(desk)


def key(workshop, time_s, parameter, value):
    workshop.go_to(time_s)
    workshop.edit_pose("posing", lambda pose: posing.with_value(pose, parameter, value))


def attach(workshop, kind, parameter, start_s=0.5, end_s=2.0, **fields):
    law = partial(new_law(kind, parameter, start_s, end_s).changed, **fields)
    return workshop.edit("a law", lambda motion: key_edits.with_law(motion, len(motion.laws), law()))


def performed(workshop):
    """Anna's pose at a time in the phrase."""
    desk = workshop.desk
    desk.transport.pause_at(0)
    assert give_direction(desk, f"Anna performs {workshop.saved.name.upper()}."), news(desk)
    desk.settle()
    start_s = desk.staging.timing.outcomes[desk.played.moves[-1].id].start_s
    return lambda time_s: desk.staging.performance.pose_at(who(desk, "Anna"), start_s + time_s)


@pytest.fixture
def salute(workshop):
    for time_s, value in ((1, 60), (2, 120), (3, 7)):
        key(workshop, time_s, ARM, value)
    assert workshop.rename("salute")
    return workshop


def test_looking_in_changes_nothing_and_a_drag_is_one_step(workshop):
    desk, before = workshop.desk, workshop.desk.show
    for value in (20, 40, 60):
        workshop.draft_pose("the arm", partial(posing.with_value, parameter=ARM, value=value))
    assert desk.show is before
    assert workshop.take.played(1)[ARM] == 60
    workshop.finish()
    assert [key.time_s for key in desk.show.document.motions[0].poses] == [0, 1]
    desk.undo()
    assert desk.show is before
    assert workshop.is_new


def test_a_phrase_is_performed_by_name_and_follows_later_changes(salute, tmp_path):
    pose_at = performed(salute)
    assert pose_at(2)[ARM] == pytest.approx(120, abs=0.1)
    save_show(tmp_path / "show.arstage", salute.desk.show)
    assert load_show(tmp_path / "show.arstage").document == salute.desk.show.document
    reopened = Workshop(salute.desk)
    key(reopened, 2, ARM, 90)
    reopened.rename("Привет d'été 2")
    salute.desk.settle()
    assert pose_at(2)[ARM] == pytest.approx(90, abs=0.1)
    assert performed(reopened)(1)[ARM] == pytest.approx(60, abs=0.1)


def test_posing_goes_on_after_the_open_phrase_is_undone_away(salute):
    reopened = Workshop(salute.desk)
    while salute.desk.history.to_undo:
        salute.desk.undo()
    reopened.update()
    key(reopened, 2, ARM, 50)
    reopened.update()
    assert (reopened.time_s, reopened.key) == (2, 1)


def test_a_phrase_of_one_pose_can_be_performed(workshop):
    key(workshop, 0, ARM, 80)
    assert performed(workshop)(0.4)[ARM] == pytest.approx(80, abs=8)


@pytest.mark.parametrize("name", ["", "bow.", '"bow"', "a/b", "x" * 61, " SALUTE "])
def test_a_name_that_a_direction_could_not_use_is_refused(salute, name):
    salute.begin_phrase()
    assert not salute.rename(name)
    assert "name" in news(salute.desk)


def test_a_phrase_in_use_is_not_deleted(salute):
    _ = performed(salute)
    salute.delete_phrase()
    assert "performs 'salute' in scene 1" in news(salute.desk)
    salute.desk.undo()
    salute.delete_phrase()
    assert not salute.desk.show.document.motions


def test_a_step_keeps_the_support_foot_still_and_ends_where_it_lands(workshop):
    for time_s, side, ankle in ((0.5, 0, (0.1, -0.2, 0.25)), (1, 0, (0.1, -0.4, 0.08)), (2, 1, (-0.1, -0.4, 0.08))):
        workshop.go_to(time_s)
        workshop.edit_pose("a step", partial(footing.with_foot_at, side=side, ankle=np.array(ankle)))
    pose_at = performed(workshop)
    assert np.ptp([pose_at(time_s).point("right_toes") for time_s in np.linspace(0.4, 1, 20)], axis=0).max() < 0.004
    assert min(pose_at(time_s).point("left_toes")[2] for time_s in np.linspace(0, 2, 60)) > -0.02
    assert pose_at(4).ground[:2] == pytest.approx((0, 3.6), abs=0.04)


def test_keys_are_stepped_through_retimed_and_deleted(salute):
    salute.go_to(1.5)
    assert (salute.key, salute.neighbours_s) == (None, (1, 2))
    salute.go_to_neighbour(True)
    assert (salute.key, salute.neighbours_s) == (2, (1, 3))
    motion = salute.saved
    assert key_edits.retimed(motion, 2, 3.2) is motion
    assert [key.time_s for key in key_edits.retimed(motion, 2, 3.2, with_later=True).poses] == [0, 1, 3.2, 4.2]
    for _ in range(4):
        salute.go_to(salute.saved.poses[-1].time_s)
        salute.delete_key()
    assert len(salute.saved.poses) == 1
    assert "at least one key" in news(salute.desk)


def test_a_shape_belongs_to_one_curve_until_it_is_given_to_all(salute):
    key(salute, 1, "head.twist", 15)
    key(salute, 2, "head.twist", 30)

    def speeds():
        return [
            (salute.take.played(1.005)[name] - salute.take.played(0.995)[name]) * 100 for name in (ARM, "head.twist")
        ]

    assert speeds() == pytest.approx([56.5, 15], abs=1)
    salute.edit("tension", lambda motion: key_edits.with_shape(motion, 1, (1, 0, 0), ARM))
    assert speeds() == pytest.approx([0, 15], abs=1)
    salute.edit("tension", lambda motion: key_edits.with_shape(motion, 1, (-1, 0, 0)))
    assert speeds() == pytest.approx([113, 30], abs=1)


@pytest.mark.parametrize("kind", LAWS)
def test_each_law_plays_on_the_stage_as_it_does_in_the_editor(salute, kind):
    parameter = "pelvis.rise" if kind == "fall" else ARM
    assert kind in laws_for(parameter)
    assert attach(salute, kind, parameter)
    times_s, keyed, played = salute.take.curve(parameter)
    assert np.abs(played - keyed).max() > (0.3 if kind == "fall" else 5)
    pose_at, late = performed(salute), times_s > 0.45
    on_stage = [pose_at(time_s)[parameter] for time_s in times_s[late]]
    assert on_stage == pytest.approx(played[late], abs=0.04 if kind == "fall" else 1)


def test_a_law_on_a_planted_leg_lets_the_foot_go_and_may_outlast_the_keys(workshop):
    attach(workshop, "ease", "left_thigh.forward", 0, 2)
    assert workshop.take.seconds == pytest.approx(2.3)
    assert performed(workshop)(2)["left_thigh.forward"] == pytest.approx(48.5, abs=0.5)


def test_a_bad_law_is_a_message_and_a_wild_one_is_held(salute):
    before = salute.desk.show
    assert not attach(salute, "formula", ARM, formula="keyed + sine(t)")
    assert "nearest is 'sin'" in news(salute.desk)
    assert not attach(salute, "follow", ARM, leader=ARM)
    assert "cannot follow itself" in news(salute.desk)
    assert salute.desk.show is before
    assert attach(salute, "formula", "pelvis.ahead", formula="10 ^ 300 / (t - 1)")
    assert np.isfinite([performed(salute)(1.5).joints, salute.take.played(1.2).joints]).all()


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"poses": [{"time_s": 1}, {"time_s": 1}]},
        {"poses": [{"time_s": 0, "values": {"tail.wag": 1}}]},
        {"poses": [{"time_s": 0}], "laws": [{"parameter": ARM, "kind": "ease", "end_s": 1}]},
        {"poses": [{"time_s": 0}], "laws": [{"parameter": ARM, "kind": "hold", "end_s": 0}]},
    ],
)
def test_a_damaged_motion_is_refused(fields):
    with pytest.raises(ValidationError):
        Motion(id="motion", name="bow", **fields)


def test_a_bvh_opens_and_its_copy_has_few_keys_that_keep_to_it(salute, tmp_path):
    (path := tmp_path / "salute.bvh").write_text(bvh_of(poses_of(stroll)))
    salute.desk.edit("loading", lambda show: with_motion(show, str(path))[0])
    salute.update()
    captured = salute.take
    assert (salute.saved.name, salute.saved.poses) == ("salute 2", ())
    with pytest.raises(ArstageError, match="Make a copy"):
        salute.set_key()
    salute.copy_phrase(thinned_keys(salute.saved.phrase(salute.desk.show.assets)))
    assert 3 < len(salute.saved.poses) < 36  # of 73 frames
    gaps_m = [np.abs(salute.take.played(t).joints - captured.played(t).joints).max() for t in np.arange(0, 2.4, 0.05)]
    assert max(gaps_m) < 0.1
    salute.open(captured.motion.id)
    salute.delete_phrase()
    assert not salute.desk.show.assets


def test_the_playhead_steps_by_a_videos_own_frames_and_the_figure_is_drawn_over_them(workshop, tmp_path):
    with closing(ClipWriter(path := tmp_path / "bow.mp4", 25)) as clip:
        for frame in range(20):
            clip.write(np.full((120, 160, 3), 10 * frame, np.uint8), frame / 25)
    workshop.hold_footage(path, read_footage(path))
    workshop.edit("video", lambda motion: motion.changed(reference=Reference(path=str(path), start_s=0.2)))
    workshop.go_to(0, -1)
    for _ in range(3):
        workshop.go_to(workshop.time_s, 1)
    assert workshop.time_s == 0.12
    with closing(Painter(lambda: None)) as painter:
        painter.paint(Sitting.of(workshop, (900, 300)))
        picture = wait_until(lambda: painter.latest, "it is painted").picture
    assert picture.shape == (300, 400, 3)
    assert picture[5, 5] == pytest.approx([80] * 3, abs=4)
    assert picture[120, 200].min() > 100
    for _ in range(20):  # and on, past the video's end
        before_s = workshop.time_s
        workshop.go_to(before_s, 1)
        assert workshop.time_s > before_s
    (tmp_path / "notes.mp4").write_text("Ring the solicitor.")
    with pytest.raises(ArstageError, match=r"notes\.mp4"):
        read_footage(tmp_path / "notes.mp4")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_stay_playable_and_undo_to_the_same_document(workshop, tmp_path, seed):
    desk, choices, first = workshop.desk, random.Random(seed), workshop.desk.show.document

    def parameter():
        return choices.choice(choices.choice(list(PARAMETERS.values())))

    def point():
        return np.array([choices.uniform(-1, 1), choices.uniform(-1, 1), choices.uniform(-0.3, 2)])

    def pose(change):
        return lambda: workshop.edit_pose("posing", change)

    edits = [
        pose(lambda own: posing.with_value(own, name := parameter(), choices.uniform(*range_of(name)))),
        pose(lambda own: posing.with_hand_at(own, choices.randrange(2), point(), choices.random() < 0.3)),
        pose(lambda own: posing.aimed(own, choices.choice(["head", "left_shin"]), np.array([0, 0, -0.1]), point())),
        pose(lambda own: footing.with_foot_at(own, choices.randrange(2), point())),
        pose(lambda own: footing.with_hips_at(own, point())),
        pose(lambda own: footing.with_support(own, choices.choice(["left", "both", "right", "neither"]))),
        pose(posing.mirror_image),
        lambda: attach(workshop, choices.choice(laws_for(name := parameter())), name),
        lambda: workshop.edit("time", lambda motion: key_edits.retimed(motion, 0, choices.uniform(0, 2), True)),
        *(workshop.set_key, workshop.delete_key, workshop.copy_phrase, desk.undo, desk.redo),
    ]
    for _ in range(80):
        workshop.go_to(choices.randrange(8) / 2)
        choices.choice(edits)()
        workshop.update()
        assert np.isfinite(workshop.take.played(choices.uniform(0, 4)).joints).all()
    assert workshop.saved.phrase({}).seconds == pytest.approx(workshop.take.seconds, abs=1e-3)
    save_show(tmp_path / "show.arstage", desk.show)
    assert load_show(tmp_path / "show.arstage").document == desk.show.document
    while desk.history.to_undo:
        desk.undo()
    assert desk.show.document == first
