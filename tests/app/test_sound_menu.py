"""Voices, the microphone and a video's sound in the real window, with stand-ins for Piper and the devices."""

import os
import shutil

import numpy as np
import pytest

from arstage.media.voice_models import own_folder
from arstage.show.archive import load_show, save_show
from tests.support.running import wait_until
from tests.support.sound import RATE, STAND_INS, flashing_video, onsets_s, pitch_hz, sound_of, write_models
from tests.support.stand_ins.miniaudio import WHISTLE_HZ
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def test_a_voice_is_chosen_heard_and_recorded_and_a_video_keeps_its_sound(scripted, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(STAND_INS), prepend=os.pathsep)
    monkeypatch.setenv("PLAYED", str(played := tmp_path / "played"))
    save_show(path := tmp_path / "key.arstage", scripted)
    flashing_video(video := tmp_path / "flashes.mp4", 1)

    def heard(since=0):
        """Once there is half a second of it."""

        def loud():
            samples = np.fromfile(played, np.float32)[since // 4 :: 2] if played.exists() else np.zeros(0)
            return [samples] if (np.abs(samples) > 0.3).sum() > RATE / 2 else None

        return wait_until(loud, "a voice is heard")[0]

    with opened("open", path, "--source", video) as window:
        window.key("3")
        window.click("Sound", "Speak this scene")
        window.says("captions show the lines")
        write_models(own_folder(), low=[110], high=[210])
        window.click("Sound", "Choose the voices...", "voice of Anna")
        window.move("high")  # the list takes a frame to find its place
        window.click("high", "hear Anna")
        assert pitch_hz(heard()) == pytest.approx(210, abs=6)
        window.click("Speak this scene")
        window.says("now follow the voices")
        window.key("ctrl+s")
        window.click("Sound", "Record with a microphone", "Whistler", "line 2")
        window.settle()
        since = played.stat().st_size
        window.key("r")
        window.until(lambda seen: seen["line"] == 3, "Ben has spoken")
        window.key("r", "space")
        window.says("Saved the recording")
        assert np.abs(np.fft.rfft(heard(since), 10 * RATE))[1050:1150].max() > 1000  # Ben's 110 Hz
        window.key("2")
        window.click("File", "Export a clip...", "Over the whole of")
        window.box("Keep its sound")
        window.click("Export...")
        window.choose_file(tmp_path / "over.mp4")
        window.says("Wrote the clip")
    take = np.abs(np.fft.rfft(sound_of(tmp_path / "key-take.mp4"), 10 * RATE))
    assert min(take[10 * hz - 50 : 10 * hz + 50].max() for hz in (110, WHISTLE_HZ)) > 1000
    assert onsets_s(sound_of(tmp_path / "over.mp4")) == pytest.approx([0.5], abs=0.1)
    assert len({str(reading.voice) for reading in load_show(path).document.readings}) == 3
