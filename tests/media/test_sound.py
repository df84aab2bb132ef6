import importlib
import sys
import time
from contextlib import closing

import av
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.loop.recorder import Recorder
from arstage.media import sound_devices
from arstage.media.clip import FINE_H264, H264, ClipWriter
from arstage.media.microphone import Microphone
from arstage.media.sound import Tape
from arstage.media.sound_bytes import packed, unpacked
from arstage.media.sources import open_source
from tests.support.filming import read_clip
from tests.support.running import python, wait_until
from tests.support.sound import RATE, flashing_video, onsets_s, pitch_hz, record_flashes, sound_of, sync_errors_s


def copy(address, path, encoding=H264):
    source = open_source(str(address))
    with closing(ClipWriter(path, encoding=encoding, sounds=[sound := source.sound()])) as clip:
        for frame in source.frames():
            clip.write(frame.picture, frame.time_s)
    return sound.problem


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("plain.mp4", {}),
        ("sound late.mov", {"starts_s": (0, 0.3), "layout": "mono", "rate": 22_050}),
        ("picture late.mp4", {"starts_s": (0.4, 0), "layout": "5.1", "rate": 48_000}),
        ("broadcast.ts", {"starts_s": (90, 89.8), "gap_s": (90.7, 91.2)}),
        ("drifting.mkv", {"codec": "pcm_s16le", "starts_s": (3, 3.1), "drift": 0.004}),
    ],
)
def test_a_videos_sound_stays_with_its_pictures(tmp_path, name, how):
    flashes = flashing_video(tmp_path / name, 3, **how)
    assert not copy(f"flip:{tmp_path / name}", tmp_path / "clip.mp4", FINE_H264 if "late" in name else H264)
    assert sync_errors_s(tmp_path / "clip.mp4") == pytest.approx([0] * flashes, abs=0.005)


def test_spoilt_sound_is_silent_and_named_and_the_rest_keeps_its_time(tmp_path):
    flashing_video(path := tmp_path / "spoilt.mp4", 3)
    with av.open(str(path)) as container:
        spoilt = [(p.pos, p.size) for p in container.demux(audio=0) if p.size and 0.8 < p.pts * p.time_base < 1.2]
    data = bytearray(path.read_bytes())
    for start, size in spoilt:
        data[start : start + size] = b"\x55" * size
    path.write_bytes(data)
    assert "spoilt.mp4 could not be read" in copy(path, tmp_path / "clip.mp4")
    assert sync_errors_s(tmp_path / "clip.mp4") == pytest.approx([0] * 3, abs=0.005)


def test_sound_that_is_on_time_is_not_touched_and_drift_makes_no_crackle():
    tone = np.sin(np.arange(RATE, dtype=np.float32) * 0.05)[None]
    exact, drifting = Tape(), Tape()
    for start in range(0, RATE, 480):
        exact.lay(round(start / RATE, 3), tone[:, start : start + 480])
        drifting.lay(start / RATE * 1.004, tone[:, start : start + 480])
    assert np.array_equal(exact.read(0, RATE)[:1], tone)
    assert drifting.end == pytest.approx(1.004 * RATE, abs=0.0021 * RATE)
    assert np.abs(np.diff(drifting.read(0, RATE))).max() < 0.052


@pytest.mark.parametrize("drift", [-0.004, 0.004])
def test_a_microphone_that_drifts_and_loses_samples_stays_with_the_pictures(tmp_path, drift):
    flashes, told = record_flashes(tmp_path / "take.mp4", 8, drift, lost_s=(2.8, 3.1))
    assert sync_errors_s(tmp_path / "take.mp4") == pytest.approx([0] * flashes, abs=0.016)
    assert told == [f"Saved the recording as {tmp_path / 'take.mp4'}"]


def test_a_busy_computer_is_not_taken_for_lost_samples():
    microphone, block = Microphone(), np.ones((1, 480), np.float32)
    for number in range(1, 51):
        microphone.hear(block, number / 100 if number <= 30 else 0.58)  # and more are still held up
    assert microphone.read(0, RATE // 2).all()


@pytest.mark.parametrize(("lost_s", "news"), [((1, 9), "stopped after 1 s"), ((-1, 9), "heard nothing")])
def test_a_microphone_that_stops_is_told_of_and_costs_no_picture(tmp_path, lost_s, news):
    assert news in record_flashes(tmp_path / "take.mp4", 3, 0, lost_s)[1][0]
    assert len(read_clip(tmp_path / "take.mp4")) == 90


def test_a_killed_recording_keeps_its_sound_in_step(tmp_path):
    program = "import os, pathlib, sys, tests.support.sound as s\n"
    program += "s.record_flashes(pathlib.Path(sys.argv[1]), 4, 0, stop=False); os._exit(9)"
    assert python("-c", program, tmp_path / "take.mp4").returncode == 9
    assert len(list(open_source(str(tmp_path / "take.mp4")).frames())) >= 90
    assert sync_errors_s(tmp_path / "take.mp4")[:3] == pytest.approx([0] * 3, abs=0.016)


@pytest.mark.parametrize(("has_library", "news"), [(False, "library is missing"), (True, "icrophone")])
def test_with_no_microphone_the_clip_is_still_made(tmp_path, monkeypatch, has_library, news):
    if not has_library:
        monkeypatch.setitem(sys.modules, "miniaudio", None)
    told = []
    recorder = Recorder(lambda *news: told.append(news))
    recorder.start(tmp_path / "take.mp4", "one that nobody has")
    recorder.add(np.zeros((48, 64, 3), np.uint8))
    recorder.stop()
    assert [(news in text, is_bad) for text, is_bad in told] == [(True, True)] * 2
    assert "Saved" in told[1][0]
    assert (len(read_clip(tmp_path / "take.mp4")), sound_of(tmp_path / "take.mp4")) == (1, None)


def test_the_real_library_is_driven_rightly_and_its_dummy_device_is_not_believed(monkeypatch):
    library = importlib.import_module("miniaudio")
    for name in ("Devices", "CaptureDevice", "PlaybackDevice"):
        kind = getattr(library, name)
        monkeypatch.setattr(library, name, lambda *given, kind=kind: kind(*given, backends=[library.Backend.NULL]))
    assert sound_devices.microphones() == []
    with pytest.raises(ArstageError, match="No loudspeaker"):
        sound_devices.play(print)
    monkeypatch.setattr(sound_devices, "_is_dummy", lambda _: False)
    heard, asked, began = [], [], time.monotonic()
    with (
        closing(sound_devices.listen(sound_devices.microphones()[0], lambda *block: heard.append(block))),
        closing(sound_devices.play(lambda count: asked.append(count) or np.zeros((2, count), np.float32))),
    ):
        wait_until(lambda: len(heard) > 2 and len(asked) > 2, "both have run")
    assert heard[0][0].shape == (1, 480)
    assert heard[0][1] > began


@pytest.mark.parametrize("stretch", [0.3, 0.8, 1, 1.6])
def test_a_packed_speech_keeps_its_pitch_and_its_times_at_any_pace(stretch):
    times_s = np.arange(6 * 22_050) / 22_050
    hum = (0.7 * np.sin(2 * np.pi * 200 * times_s) * (times_s % 1 > 0.5)).astype(np.float32)
    sound = unpacked(packed(hum[None], 22_050), stretch)[0]
    assert onsets_s(sound) == pytest.approx(stretch * np.arange(0.5, 6), abs=1 / 30)
    assert pitch_hz(sound) == pytest.approx(200, abs=3)
