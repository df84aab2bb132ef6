from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.media import webcam
from arstage.media.cameras import CameraName, list_cameras
from arstage.media.sources import open_source


def test_cameras_are_numbered_by_the_backend_that_opens_them(monkeypatch):
    names = {4: "C920", 0: "Integrated Camera: Integrated C", 2: "C920", 6: None, 8: "Cam Link: HDMI"}
    found = {webcam.BACKEND: [SimpleNamespace(index=index, name=name) for index, name in names.items()]}
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", found.get)
    expected = {0: "Integrated Camera", 2: "C920", 4: "C920 (2)", 6: "Camera 6", 8: "Cam Link: HDMI"}
    assert list_cameras() == [CameraName(*camera) for camera in expected.items()]


def test_a_failing_driver_lists_nothing(monkeypatch):
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda _: 1 / 0)
    assert list_cameras() == []


def test_a_camera_goes_by_its_name(monkeypatch):
    device = SimpleNamespace(isOpened=lambda: True, set=max, read=lambda: (True, np.zeros((2, 2, 3))), release=int)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
    camera = webcam.Webcam(99, "C920")
    assert (camera.name, camera.address) == ("C920", "99")
    device.isOpened = lambda: False
    with pytest.raises(ArstageError, match="No C920 was found"):
        webcam.Webcam(99, "C920")


def test_an_address_reopens_its_source_from_any_folder(demo_video, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("shot1.png", np.zeros((4, 4, 3), np.uint8))
    (tmp_path / "clip.mp4").write_bytes(demo_video.read_bytes())
    sources = [open_source(text) for text in ("shot1.png", "shot%d.png", "clip.mp4")]
    monkeypatch.chdir(tmp_path.parent)
    for source in sources:
        again = open_source(source.address)
        assert (type(again), again.name) == (type(source), source.name)
