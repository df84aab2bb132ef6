from contextlib import closing

import numpy as np
import pytest

from arstage.appearance.matte import Matte
from arstage.blocking.lighting.cues import Lamp, LightCue
from arstage.blocking.moves import InArea
from arstage.demo.webcam import LENS
from arstage.loop import batch
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.locators import FixedCamera
from arstage.loop.virtual_camera import Shot
from arstage.media.source import Frame
from arstage.tracking.fix import Fix
from tests.support.filming import read_clip

SKIN, UNDER = (120, 150, 200), np.s_[260:610, :990]


@pytest.fixture
def shot(footage):
    """With a flat hand over most of the stage."""
    picture, hidden = footage[0][0].copy(), np.zeros((180, 320), np.uint8)
    picture[248:620, :1000], hidden[62:155, :250] = SKIN, 255
    return Shot(Frame(picture, 0.0), Fix("markers", footage[0][1], LENS), hands=Matte(hidden, LENS.size))


def test_a_hand_takes_the_general_light_but_no_pool_or_shadow(demo, shot):
    lamps = Lamp(kind="general", level=0.25), Lamp(kind="spot", on=InArea(area="C"))
    performance = demo.performance(1).relit([LightCue(id="spot", number=1, fade_s=0, lamps=lamps)])
    with closing(Compositor(demo.stage(1))) as compositor:
        hand, ignored = (
            compositor.compose(shot, performance, 7, Drawing(hide_behind_hands=hides)).picture[UNDER]
            for hides in (True, False)
        )
    assert np.ptp(hand, axis=(0, 1)).max() == 0 and (hand[0, 0] < 0.7 * np.array(SKIN)).all()
    assert ignored[..., 2].max() > hand[0, 0, 2] + 40


def test_a_clip_over_a_frozen_frame_keeps_its_hand_in_front(demo, shot, tmp_path):
    still, out = FixedCamera(shot.frame, shot.fix, shot.hands), tmp_path / "out.mp4"
    batch.render(demo.stage(1), demo.performance(1), (still, still), out, lambda *_: True, span_s=(7, 7.05))
    assert np.abs(read_clip(out)[0][1][UNDER].astype(int) - SKIN).max() < 30
