"""Reading strokes as gestures."""

from collections import Counter

import numpy as np
import pytest

from arstage.sketch.doodles.reader import Reader
from arstage.sketch.doodles.sight import Sight
from arstage.sketch.doodles.vocabulary import MOTIONS
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from tests.support.doodle_scores import bare_ground, compared, read, share_right
from tests.support.pen_strokes import doodle, scribble

_FRONT = Sight(bare_ground(), Lens.guess(1280, 720), Pose.looking((0, -9, 6), (0, 4, 0)))


def gestures_of(pixels, **options):
    reader = Reader(_FRONT, **options)
    for number, pixel in enumerate(pixels):
        reader.add(np.array(pixel, float), number / 60)
    reader.finish()
    return reader.gestures()


def test_most_of_a_sample_is_read_as_it_was_meant():
    counts = sum((compared(drawn := doodle(seed), read(drawn)) for seed in range(5000, 5060)), Counter())
    assert share_right(counts) > 0.9  # the benchmark has enough strokes to hold it to 0.95


def test_a_scribble_is_one_gesture_with_no_motion():
    assert sum([gesture.motion for gesture in read(scribble(seed))] == [None] for seed in range(5000, 5010)) >= 8


@pytest.mark.parametrize("motion", [motion for motion in MOTIONS if motion.name != "stand"], ids=lambda m: m.name)
def test_each_picture_on_the_card_is_read_as_its_motion(motion):
    icon = motion.outline()
    points = np.linspace(icon[:-1], icon[1:], 2, endpoint=False, axis=1).reshape(-1, 2)
    along, up = np.vstack([points, icon[-1]]).T
    gestures = gestures_of(_FRONT.pixels(np.column_stack([along - 1, np.full(len(up), 3), up])))
    assert gestures[-1].motion is motion
    assert {gesture.motion.name for gesture in gestures} <= {motion.name, motion.after}


@pytest.mark.parametrize("side", [-1, 1])
def test_a_cross_straight_at_the_camera_is_drawn_on_its_side(side):
    steps = np.linspace(0, 3, 91)
    pixels = _FRONT.pixels(np.column_stack([side * 0.3 * np.abs(np.sin(np.pi * steps)), 5 - 0.7 * steps, 0 * steps]))
    gestures = gestures_of(pixels, backwards=side > 0)
    assert [(gesture.motion.name, gesture.backwards) for gesture in gestures] == [("walk", side > 0)] * 3
    assert [gesture.places[-1, 1] for gesture in gestures] == pytest.approx([4.3, 3.6, 2.9], abs=0.06)


@pytest.mark.parametrize("pixels", [[], [(600, 400)], [(600, 400)] * 5, [(np.nan, 1)], [(x, -4000) for x in range(99)]])
def test_nothing_a_dot_and_a_line_in_the_sky_are_no_gesture(pixels):
    assert gestures_of(pixels) == []
