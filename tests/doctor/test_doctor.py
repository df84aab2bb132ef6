"""Libraries are broken by putting stand-ins ahead of them on the path of the checks' own processes."""

import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from arstage.doctor import probes
from arstage.doctor.rounds import CHECKS, examine, summary
from arstage.doctor.speed import judge_speed
from arstage.media.cameras import CameraName
from arstage.media.source import Frame, Source
from arstage.media.voice_models import own_folder
from tests.support.running import arstage

STAND_INS = Path(__file__).parents[1] / "support" / "stand_ins"


class Camera(Source):
    name, address = "Desk camera", "2"

    def __init__(self, size, rate, level):
        self._picture, self.rate = np.full((*size[::-1], 3), level, np.uint8), rate

    def frames(self):
        yield from (Frame(self._picture, number / self.rate) for number in range(100))


def found(probe):
    return list(probes.findings_of(probe))


def test_it_outlives_every_library_and_says_what_to_do(tmp_path):
    (tmp_path / "moderngl.py").write_text("import os; os._exit(139)")
    (tmp_path / "av.py").write_text("raise ImportError('libavcodec is missing')")
    (tmp_path / "miniaudio.py").write_text("raise OSError('no sound system')")
    for name in ("cv2", "numpy", "numba"):
        (tmp_path / f"{name}.py").write_text("def (")
    ran = arstage("doctor", env={**os.environ, "PYTHONPATH": f"{tmp_path}{os.pathsep}{Path(__file__).parents[2]}"})
    told = " ".join(ran.stdout.split())
    assert (ran.returncode, ran.stderr) == (1, "To put right: OpenGL, Encoder, Microphone, Voices, Cameras.\n")
    assert "The check crashed (exit code 139). Update the graphics driver" in told
    assert "libavcodec is missing). Install arstage again" in told
    assert "Not checked, since it needs OpenGL" in told


def test_a_driver_that_hangs_is_given_up_on_or_cancelled(tmp_path, monkeypatch):
    (tmp_path / "moderngl.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    [(_, [finding])] = examine(checks=[CHECKS[0]._replace(patience_s=0.2)])
    assert (finding.verdict, finding.text) == ("fault", "There was no answer in 0.2 seconds.")
    assert "stopped" in summary(dict(examine(lambda *_: False)))


def test_this_computer_draws_and_encodes():
    assert [finding.verdict for finding in found(probes.opengl) + found(probes.encoder)] == ["ok", "ok"]


def test_an_ffmpeg_without_h264_is_named(monkeypatch):
    monkeypatch.setattr("av.codecs_available", {"aac"})
    [finding] = found(probes.encoder)
    assert (finding.verdict, "no libx264" in finding.text) == ("fault", True)


@pytest.mark.parametrize(
    ("camera", "verdict", "words"),
    [
        (((1280, 720), 30, 120), "ok", "(--source 2) gives 1280×720 at 30 frames"),
        (((1280, 720), 30, 2), "note", "shutter"),
        (((1280, 720), 8, 120), "note", "add a lamp"),
        (((640, 480), 30, 120), "note", "small picture"),
    ],
)
def test_a_camera_is_judged_by_what_it_gives(camera, verdict, words):
    finding = probes.judge_camera(Camera(*camera))
    assert (finding.verdict, words in finding.text + finding.remedy) == (verdict, True)


@pytest.mark.parametrize(("listed", "verdict"), [([], "note"), ([CameraName(0, "Desk camera")], "fault")])
def test_having_no_camera_is_no_fault_but_one_that_will_not_open_is(monkeypatch, listed, verdict):
    monkeypatch.setattr("arstage.media.cameras.list_cameras", lambda: listed)
    monkeypatch.setattr("cv2.VideoCapture", lambda *_: SimpleNamespace(isOpened=bool, release=bool))
    monkeypatch.setattr("arstage.media.webcam.Path", lambda _: SimpleNamespace(exists=bool))
    [finding] = found(probes.cameras)
    assert (finding.verdict, "Plug it in" in finding.remedy) == (verdict, True)


def test_a_damaged_voice_does_not_hide_a_good_one(monkeypatch):
    monkeypatch.syspath_prepend(STAND_INS)
    monkeypatch.delitem(sys.modules, "piper", raising=False)
    assert "no voice yet" in found(probes.voices)[0].text
    own_folder().mkdir(parents=True)
    for name, model in (("cracked", "{"), ("whole", "[120]")):
        (own_folder() / f"{name}.onnx").write_text(model)
        (own_folder() / f"{name}.onnx.json").write_text(json.dumps({"language": {"family": "en"}, "num_speakers": 1}))
    cracked, whole = found(probes.voices)
    del sys.modules["piper"]
    assert (cracked.verdict, cracked.remedy) == ("fault", "Delete it, and fetch it again.")
    assert whole[:2] == ("ok", "whole speaks.")


@pytest.mark.parametrize(("level", "verdict"), [(0.1, "ok"), (0.0, "note")])
def test_a_microphone_is_listened_to(monkeypatch, level, verdict):
    def listen(_, hear):
        hear(np.full((1, 480), level), 0.0)
        return io.BytesIO()

    monkeypatch.setattr("arstage.media.sound_devices.microphones", lambda: ["Headset"])
    monkeypatch.setattr("arstage.media.sound_devices.listen", listen)
    monkeypatch.setattr(probes, "_SAMPLE_S", 0)
    assert [finding.verdict for finding in found(probes.microphone)] == [verdict]


def test_speed_is_judged_by_what_the_live_picture_will_do():
    assert judge_speed(0.02, 0.02, 1).verdict == "ok"
    assert "keeps up by drawing less" in judge_speed(0.045, 0.03, 1).text
    assert "about 10 frames" in (slow := judge_speed(0.2, 0.1, 0.3)).text
    assert (slow.verdict, "Other programs" in slow.remedy) == ("fault", True)
