from itertools import pairwise

import cv2
import numpy as np
import pytest

from arstage.appearance.light_blur import BlurMeter
from arstage.appearance.light_meter import LightMeter
from arstage.appearance.light_view import EVERYWHERE, SetView
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.stage.facets import Facets
from arstage.stage.pose import Pose
from arstage.stage.real_light import RealLight
from arstage.stage.stage import Stage
from tests.support.lamplight import degrees_between, photographed, toward

POSE, LEFT, RIGHT = hand_held_pose(1), toward(-60, 40), toward(45, 55)


@pytest.fixture(scope="module")
def facets(demo):
    return Facets.of(stage := demo.stage(1), stage.pieces)


@pytest.fixture(scope="module")
def pictures():
    return photographed(LEFT, POSE), photographed(RIGHT, POSE)


def readings(facets, pictures, pose=POSE):
    meter, lights = LightMeter(facets), []
    for number, picture in enumerate(pictures):
        meter.see(picture, LENS, pose, number / 30)
        lights.append(meter.light)
    return lights


def relit(picture, blue_green_red):
    return (picture * np.power(blue_green_red, 1 / 2.2)).astype(np.uint8)


def test_the_grid_shows_the_points_that_rays_meet(demo, facets):
    view = SetView(facets, LENS, POSE, 10)
    seen = view.near(EVERYWHERE)
    rows, columns = np.divmod(seen.cells, view.shape[1])
    rays = LENS.rays(np.column_stack([columns, rows]) * 10 + 4.5) @ POSE.rotation
    depths, _ = demo.stage(1).surfaces.cast(POSE.eye, rays, 100)
    assert len(rays) > 3000
    assert (np.linalg.norm(POSE.eye + rays * depths[:, None] - seen.points, axis=1) < 0.03).mean() > 0.97
    assert ((seen.normals * rays).sum(axis=1) < 0).all()


def test_faces_that_reach_behind_the_camera_are_seen_too():
    pose = Pose.looking((0.3, 4, 0.2), (0.5, 4.3, 0))
    view = SetView(Facets.of(Stage(12, 9), ()), LENS, pose, 10)
    seen = view.near(EVERYWHERE)
    assert len(seen.cells) > 0.99 * view.faces.size
    assert np.abs(seen.points[:, 2]).max() < 0.05


def test_one_picture_shows_where_the_lamp_is(facets, pictures):
    for picture, lamp in zip(pictures, (LEFT, RIGHT), strict=True):
        assert degrees_between(readings(facets, [picture])[0].toward, lamp) < 12


def test_a_lamp_that_is_moved_is_followed_smoothly(facets, pictures):
    lights = readings(facets, [pictures[0]] * 50 + [pictures[1]] * 200)
    assert degrees_between(lights[-1].toward, RIGHT) < 12
    assert max(degrees_between(a.toward, b.toward) for a, b in pairwise(lights)) < 4


def test_another_photograph_is_read_afresh(facets, pictures):
    meter = LightMeter(facets)
    for picture in pictures:
        meter.see(picture, LENS, hand_held_pose(1), 0.0)
    assert meter.light == readings(facets, pictures[1:])[0]


def test_the_rooms_light_switched_on_is_matched_within_a_second(facets, pictures):
    lights = readings(facets, [relit(pictures[0], 0.25)] * 5 + [pictures[0]] * 30)
    assert lights[4].brightness < 0.4 * lights[-1].brightness
    assert lights[-1].brightness == pytest.approx(readings(facets, pictures[:1])[0].brightness, rel=0.05)


def test_an_orange_bulb_and_blue_daylight_are_told_from_white(facets, pictures):
    warm, white, cold = (readings(facets, [relit(pictures[0], tint)])[0] for tint in ((0.6, 0.8, 1), 1, (1, 0.8, 0.6)))
    assert warm.warmth - white.warmth > 0.25
    assert white.warmth - cold.warmth > 0.25


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_bare_floor_or_a_blank_picture_leaves_the_usual_lamp(facets, level):
    blank = np.full((720, 1280, 3), level, np.uint8)
    for shown in (facets, Facets.of(Stage(11, 7), ())):
        light = readings(shown, [blank])[0]
        assert degrees_between(light.toward, RealLight().toward) < 1
        assert light.brightness > 0.05 and light.warmth == pytest.approx(0)


def test_a_camera_that_looks_away_reads_nothing(facets, pictures):
    assert readings(facets, pictures[:1], Pose.looking((0, -9, 4), (0, -20, 4))) == [RealLight()]


@pytest.mark.parametrize(("softness_px", "shutter_s"), [(0.8, 1 / 40), (1.6, 1 / 120)])
def test_softness_and_shutter_are_read_from_edges(softness_px, shutter_s):
    squares = np.random.default_rng(0).integers(0, 2, (9, 12, 1), np.uint8).repeat(3, 2) * 160 + 40
    sharp, meter = cv2.resize(squares, (1440, 1080), interpolation=cv2.INTER_NEAREST), BlurMeter()
    for speed_px_s in (0, 240, 480):
        streaked = cv2.blur(sharp, (max(round(3 * speed_px_s * shutter_s), 1), 1))
        picture = cv2.resize(
            cv2.GaussianBlur(streaked, (0, 0), 3 * softness_px), (480, 360), None, 0, 0, cv2.INTER_AREA
        )
        meter.look(picture, np.array([speed_px_s, 0.0]))
    assert meter.blur.softness_px == pytest.approx(softness_px, rel=0.2)
    assert meter.blur.shutter_s == pytest.approx(shutter_s, rel=0.2)
