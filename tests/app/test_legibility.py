from types import SimpleNamespace

import numpy as np
import pytest

from arstage.app import theme
from arstage.app.status import view_status
from arstage.demo.webcam import LENS
from arstage.figures.figure import rgb
from arstage.loop.live import View
from arstage.stage.pose import Pose
from arstage.tracking.fix import Fix


def contrast(one, other):
    """As WCAG reckons it, for colours that are not nearly black."""
    low, high = sorted(((rgb(code) + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722) for code in (one, other))
    return (high + 0.05) / (low + 0.05)


def test_a_sliders_knob_shows_against_its_track_and_under_its_value():
    assert contrast(theme.KNOB, theme.TEXT) > 3.5 and contrast(theme.KNOB, theme.RULE) > 2.5


@pytest.mark.parametrize(("is_simplified", "cause"), [(False, "More light"), (True, "computer is busy")])
def test_a_slow_picture_is_blamed_on_its_cause(is_simplified, cause):
    meter = SimpleNamespace(rate=1.2)
    feed = SimpleNamespace(problem="", meter=meter, source=SimpleNamespace(is_still=False, is_live=True))
    latest = SimpleNamespace(fix=Fix("markers", Pose.from_vector(np.zeros(6)), LENS))
    camera = SimpleNamespace(feed=feed)
    loop = SimpleNamespace(view=View("camera"), camera=camera, latest=latest, meter=meter, is_simplified=is_simplified)
    _, words, advice = view_status(loop)
    assert "1 frame a second" in words and cause in advice
