"""Against a stand-in for `cv2.VideoCapture`, since a test machine has no camera."""

import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.media import webcam
from arstage.media.feed import LiveFeed
from tests.support.running import wait_until


class Device:
    def __init__(self):
        self.plugged_in, self.busy, self.sent, self.settings, self.handles = True, False, 0, [], 0

    def open(self, *_):
        self.handles += 1
        return self

    def isOpened(self):
        return self.plugged_in

    def set(self, name, value):
        self.settings.append((name, value))

    def read(self):
        time.sleep(0.005)
        if self.busy or not self.plugged_in:
            return False, None
        self.sent += 1
        return True, np.full((2, 2, 3), self.sent)

    def release(self):
        self.handles -= 1


@pytest.fixture
def device(monkeypatch):
    device = Device()
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    monkeypatch.setattr(webcam, "_PATIENCE_S", 0.1)
    return device


def test_mjpg_is_asked_for_before_720p(device):
    webcam.Webcam(99)
    mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    assert device.settings[:3] == [mjpg, (cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]


@pytest.mark.parametrize(("plugged_in", "cause"), [(False, "No camera 99 was found"), (True, "Camera 99 is busy")])
def test_a_missing_camera_is_told_from_a_busy_one(device, plugged_in, cause):
    device.plugged_in, device.busy = plugged_in, True
    with pytest.raises(ArstageError, match=cause):
        webcam.Webcam(99)
    assert device.handles == 0


def test_a_slow_reader_gets_the_newest_frame(device):
    with closing(LiveFeed(webcam.Webcam(99))) as feed:
        wait_until(lambda: device.sent > 20, "frames have piled up")
        assert feed.take(10).picture[0, 0, 0] >= 20
        assert 0 < feed.meter.rate <= 200  # measured, whatever was asked for


def test_a_camera_is_picked_up_again_after_unplugging(device):
    with closing(LiveFeed(webcam.Webcam(99))) as feed:
        before = feed.take(10)
        device.plugged_in = False
        assert "amera 99" in wait_until(lambda: feed.problem, "the loss is noticed")
        feed.take(0)
        device.plugged_in = True
        assert feed.take(10).time_s > before.time_s + 0.1
        assert not feed.problem
    assert device.handles == 0
