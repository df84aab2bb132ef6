"""Pictures and poses that a kernel might not expect, and what lasts from one frame or stage to the next."""

import gc
import weakref
from contextlib import closing

import cv2
import numpy as np
import pytest

from arstage.appearance.hands import HandWatch
from arstage.appearance.light_blur import _edge_variances
from arstage.demo.webcam import LENS
from arstage.loop.aids.kinds import AIDS
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.live import View, _Painter
from arstage.loop.locators import KnownPoses, TrackedCamera
from arstage.loop.staging import Staging
from arstage.loop.virtual_camera import Shot, watched
from arstage.media.source import Frame, Source
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.fix import Fix
from tests.support.running import python

CAMERA = View("camera")


def shot_of(footage, number, brightness=1.0):
    picture, pose = footage[number]
    return Shot(Frame(cv2.convertScaleAbs(picture, alpha=brightness), number / 30), Fix("markers", pose, LENS))


@pytest.fixture(scope="module")
def staging(demo):
    return Staging.of(demo, 1)


def light_after(staging, steps):
    """Each step is a source, a shot and a view, for a new painter, as after an edit to the set."""
    painter = None
    for source, shot, view in steps:
        painter = _Painter(staging, source, painter)
        light = painter.paint(staging, 7, view, shot).light
    painter.compositor.close()
    return light


def test_stripes_a_pixel_wide_are_measured_within_their_array():
    stripes = np.tile(np.uint8([0, 255]), (3, 20))
    assert len(_edge_variances.py_func(stripes)) == 3 * 39  # uncompiled, so that indices are checked


def test_the_picture_may_change_to_any_size_with_the_camera_anywhere(demo):
    stage, performance, random = demo.stage(1), demo.performance(1), np.random.default_rng(0)
    how, watch, time_s = Drawing(matte=True, captions=True, aids=frozenset(AIDS)), HandWatch(stage), 7.0
    with closing(Compositor(stage)) as compositor:
        for size in (1, 1), (33, 17), (91, 161), (3, 401):
            for eye in (0, -9, 5), (0, 3, -4), (1, 3, 1):
                picture, time_s = random.integers(0, 256, (*size[::-1], 3), np.uint8), time_s + 0.1
                fix = Fix("markers", Pose.looking(eye, (0, 4, 0)), Lens.guess(*size))
                drawn = compositor.compose(watched(Frame(picture, time_s), fix, watch), performance, time_s, how)
                assert drawn.picture.shape[1::-1] == drawn.matte.shape[::-1] == size


def test_given_poses_follow_a_change_of_size(demo, footage):
    known = KnownPoses(demo, dict.fromkeys((0, 1), footage[0][1]), TrackedCamera(demo, demo.stage(1)))
    for size in (1280, 720), (320, 180):
        assert known.locate(Frame(np.zeros((*size[::-1], 3), np.uint8), 0.0)).lens.size == size


def test_the_light_outlasts_an_edit_to_the_set_but_not_a_change_of_source(staging, footage):
    first, second, dim = Source(), Source(), shot_of(footage, 1, 0.4)
    bright = first, shot_of(footage, 0), CAMERA
    alone = light_after(staging, [(second, dim, CAMERA)])
    assert light_after(staging, [bright, (second, dim, CAMERA)]) == alone
    assert light_after(staging, [bright, (first, dim, CAMERA)]).brightness > 2 * alone.brightness


def test_the_outline_of_the_set_is_not_taken_for_light(staging, footage):
    dim = shot_of(footage, 0, 0.4)
    plain, marked = (light_after(staging, [(None, dim, View("camera", outline=shown))]) for shown in (False, True))
    assert marked == plain


def test_a_closed_compositor_lets_go_of_its_memory_at_once(demo, footage):
    gc.disable()
    try:
        with closing(Compositor(demo.stage(1))) as compositor:
            compositor.compose(shot_of(footage, 0), demo.performance(1), 7, Drawing())
            kept = [weakref.ref(each) for each in (compositor.renderer, compositor.renderer.rig())]
        del compositor
        assert [each() for each in kept] == [None, None]
    finally:
        gc.enable()


def test_rendering_loads_no_library_that_only_voices_microphones_or_finishing_need():
    unused = {"piper", "miniaudio", "huggingface_hub", "scipy.ndimage"}
    program = f"import sys, arstage.loop.batch, arstage.loop.live; print(sorted({unused} & set(sys.modules)))"
    assert python("-c", program).stdout.strip() == "[]"
