"""Posing one figure, with no window."""

import numpy as np
import pytest

from arstage.desk.easel import lens_for
from arstage.desk.poses import footing, posing
from arstage.desk.poses.footing import settled, support_of, with_support
from arstage.desk.poses.grips import KNOBS, Drag, bones, grip_under
from arstage.desk.poses.parts import PARAMETERS, range_of, title_of
from arstage.desk.poses.workshop import FRONT
from arstage.figures.rig.parameters import FIGURE, JOINT_ANGLES
from arstage.figures.rig.skeleton import PALM, SEGMENTS

LENS, CAMERA = lens_for((900, 600)), FRONT.pose()


@pytest.fixture
def standing():
    return settled(FIGURE.rest)


def pixel(point):
    return LENS.project(CAMERA.apply(point))


def dragged(pose, start, by, **how):
    grip = grip_under(pixel(start), pose, LENS, CAMERA, 9)
    drag = Drag(pose, grip, pixel(start), LENS, CAMERA)
    return grip, [drag.pose_for(pixel(start + share * np.array(by)), **how) for share in (0.3, 0.6, 1)][-1]


def test_every_joint_angle_has_a_control_with_a_title_of_its_own():
    offered = [name for names in PARAMETERS.values() for name in names]
    assert set(JOINT_ANGLES) <= set(offered)
    assert len({title_of(name) for name in offered}) == len(offered)


@pytest.mark.parametrize("name", JOINT_ANGLES)
def test_an_angle_reads_as_it_was_set_and_stops_at_its_limit(standing, name):
    low, high = range_of(name)
    assert posing.with_value(standing, name, 0.6 * high)[name] == pytest.approx(0.6 * high)
    assert posing.with_value(standing, name, low - 50)[name] == pytest.approx(low)


@pytest.mark.parametrize(
    "segment", ["head", "chest", "ribs", "waist", "left_upper_arm", "right_forearm", "left_thigh", "right_shin"]
)
def test_a_click_picks_the_segment_under_it(standing, segment):
    assert (
        grip_under(pixel(bones(standing)[SEGMENTS[segment]].mean(axis=0)), standing, LENS, CAMERA, 9).segment == segment
    )


def test_a_click_beside_the_figure_picks_nothing(standing):
    assert grip_under(pixel((0.8, 0, 1)), standing, LENS, CAMERA, 9) is None


@pytest.mark.parametrize(("segment", "by"), [("right_upper_arm", (-0.4, 0, 0.3)), ("left_thigh", (0.2, 0, 0.05))])
def test_a_dragged_segment_points_at_the_mouse(standing, segment, by):
    start = bones(standing)[SEGMENTS[segment]].mean(axis=0)
    _, pose = dragged(standing, start, by)
    joint, end = bones(pose)[SEGMENTS[segment]]
    wanted = start + by - joint
    assert (end - joint) / np.linalg.norm(end - joint) == pytest.approx(wanted / np.linalg.norm(wanted), abs=0.03)
    assert pose.joints[:6] == pytest.approx(standing.joints[:6], abs=1e-3)


@pytest.mark.parametrize("by", [(-0.3, 0, 0.5), (-0.15, 0, 0.95), (-0.01, 0, 0.02)])
def test_a_dragged_hand_arrives_by_the_arm_alone(standing, by):
    start = standing.point("right_hand", PALM)
    grip, pose = dragged(standing, start, by)
    assert grip.is_knob
    assert pose.point("right_hand", PALM) == pytest.approx(start + by, abs=0.006)
    assert pose.joints[:6] == pytest.approx(standing.joints[:6])


def test_the_whole_body_helps_a_hand_to_what_the_arm_cannot_reach(standing):
    far = np.array([0.2, -0.55, 0.55])
    alone, helped = (posing.with_hand_at(standing, 0, far, whole) for whole in (False, True))
    assert np.linalg.norm(alone.point("left_hand", PALM) - far) > 0.2
    assert helped.point("left_hand", PALM) == pytest.approx(far, abs=0.01)
    assert helped.point("left_toes") == pytest.approx(standing.point("left_toes"), abs=0.003)


def test_a_lifted_foot_leaves_the_other_as_the_support_until_it_is_put_down(standing):
    start = standing.point("left_foot")
    _, lifted = dragged(standing, start, (0.1, 0, 0.25))
    assert lifted.point("left_foot") == pytest.approx(start + np.array([0.1, 0, 0.25]), abs=0.005)
    assert support_of(lifted) == "right"
    stepped = footing.with_foot_at(lifted, 0, start + np.array([0, -0.5, 0.01]))
    assert support_of(stepped) == "both"
    assert stepped.point("left_toes")[2] == pytest.approx(0, abs=0.003)
    assert stepped.ground == pytest.approx((0, -0.25, 0), abs=0.003)


@pytest.mark.parametrize("by", [(0, 0, -0.35), (0.1, 0, -0.1), (2, 0, 0), (0, 0, 1), (0, 0, -3)])
def test_the_hips_move_over_feet_that_stay(standing, by):
    _, pose = dragged(standing, standing.point("pelvis", KNOBS["pelvis"]), by)
    if np.abs(by).max() < 0.5:
        assert pose.joints[0] == pytest.approx(standing.joints[0] + by, abs=0.003)
    for toes in ("left_toes", "right_toes"):
        assert pose.point(toes) == pytest.approx(standing.point(toes), abs=0.031)


@pytest.mark.parametrize(("name", "value"), [("left_shin.bend", 30), ("left_thigh.forward", 20), ("facing", 120)])
def test_the_support_foot_stays_while_the_body_moves_over_it(standing, name, value):
    on_left = with_support(standing, "left")
    assert on_left.centre_of_mass()[0] == pytest.approx(on_left.point("left_foot")[0], abs=0.05)
    pose = posing.with_value(on_left, name, value)
    assert support_of(pose) == "left"
    assert pose[name] == pytest.approx(value, abs=0.5)
    assert pose.point("left_foot") == pytest.approx(standing.point("left_foot"), abs=0.003)


def test_with_no_support_the_feet_go_up_with_the_hips_but_not_through_the_floor(standing):
    free = with_support(standing, "neither")
    up, down = (footing.with_hips_at(free, free.joints[0] + (0, 0, rise)) for rise in (0.4, -0.3))
    assert up.point("left_toes")[2] == pytest.approx(0.4, abs=0.003)
    assert down.point("left_toes")[2] > -0.005
    assert with_support(up, "both").point("left_toes")[2] == pytest.approx(0, abs=0.003)


def test_a_planted_foot_rises_onto_its_toes(standing):
    assert posing.parameters_of("left_foot", standing)[0] == "left_foot.pitch"
    pose = posing.with_value(with_support(standing, "left"), "left_foot.pitch", 30)
    assert pose.joints[0, 2] > standing.joints[0, 2] + 0.03
    assert pose.point("left_toes") == pytest.approx(standing.point("left_toes"), abs=0.003)


def test_a_mirror_image_is_made_where_the_figure_stands(standing):
    pose = standing
    for name, value in (("x", 1), ("facing", 70), ("left_thigh.forward", 50), ("right_forearm.bend", 90)):
        pose = posing.with_value(pose, name, value)
    image = posing.mirror_image(pose)
    assert (image["right_thigh.forward"], image["left_forearm.bend"]) == pytest.approx((50, 90))
    assert (support_of(image), image.facing, image["x"]) == ("left", pytest.approx(70), pytest.approx(1))
    assert posing.mirror_image(image).joints == pytest.approx(pose.joints, abs=1e-6)
    assert support_of(posing.at_ease(pose)) == "both"
