from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from arstage.blocking.lighting.cues import Lamp, LightCue
from arstage.demo.webcam import LENS
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.virtual_camera import Shot, VirtualCamera
from arstage.media.source import Frame
from arstage.show.archive import load_show, save_show
from arstage.stage.real_light import LightChoice, RealLight
from arstage.tracking.fix import LOST, Fix

BLACKOUT = LightCue(id="out", number=1, fade_s=0, lamps=(Lamp(kind="general", level=0),))


@pytest.fixture
def shots(footage):
    return [Shot(Frame(picture, at / 30), Fix("markers", pose, LENS)) for at, (picture, pose) in enumerate(footage[:3])]


def last_of(demo, shots, performance, **how):
    with closing(Compositor(demo.stage(1))) as compositor:
        return [compositor.compose(shot, performance, 7 + shot.frame.time_s, Drawing(**how)) for shot in shots][-1]


def test_frames_come_out_the_same_each_time_and_light_leaves_the_matte_alone(demo, shots):
    performance, before = demo.performance(1), shots[-1].frame.picture.copy()
    first, again = (last_of(demo, shots, performance, matte=True) for _ in range(2))
    chosen = last_of(demo, shots, performance, matte=True, light=LightChoice(bearing_deg=90, brightness=0.2))
    dark = last_of(demo, shots, performance.relit([BLACKOUT]), matte=True)
    assert (first.picture == again.picture).all() and (shots[-1].frame.picture == before).all()
    assert chosen.picture[first.matte == 255].mean() < 0.7 * first.picture[first.matte == 255].mean()
    assert not dark.picture.any()
    assert (chosen.matte == first.matte).all() and (dark.matte == first.matte).all()


def test_a_lost_model_in_a_blackout_can_still_be_aimed_at(demo, shots):
    lost = replace(shots[0], fix=Fix(LOST, None, LENS))
    share = last_of(demo, [lost], demo.performance(1).relit([BLACKOUT])).picture.mean() / lost.frame.picture.mean()
    assert 0.2 < share < 0.5


def test_cues_dim_the_virtual_set_but_not_the_picture_that_is_kept_of_it(demo):
    with closing(Compositor(demo.stage(1))) as compositor:
        shot = VirtualCamera(compositor.renderer).shot(None, (320, 180))
        assert not compositor.compose(shot, demo.performance(1).relit([BLACKOUT]), 7, Drawing()).picture.any()
    assert shot.frame.picture.mean() > 40


def test_a_choice_overrules_only_what_it_names_and_is_saved(demo, tmp_path):
    choice, read = LightChoice(height_deg=30, warmth=0.5), RealLight(brightness=0.4)
    light = choice.over(read)
    assert (light.height_deg, light.warmth) == pytest.approx((30, 0.5))
    assert (light.bearing_deg, light.brightness) == pytest.approx((read.bearing_deg, 0.4))
    assert np.linalg.norm(light.toward) == pytest.approx(1)
    save_show(tmp_path / "lit.arstage", demo.changed(light=choice))
    assert load_show(tmp_path / "lit.arstage").document.light == choice
    with pytest.raises(ValidationError):
        LightChoice(height_deg=-5)
