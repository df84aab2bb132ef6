"""Flashes with clicks, in a video and at a simulated microphone; stand-in voices; and listening to a clip."""

import json
import time
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import av
import numpy as np

from arstage.loop.recorder import Recorder
from arstage.media.source import Frame

STAND_INS = Path(__file__).with_name("stand_ins")
RATE, FRAME_S = 48_000, 1 / 30
_SIZE, _CLICK_S = (36, 64, 3), 0.01


def write_models(folder, **pitches_hz):
    """For the stand-in Piper: a pitch for each speaker of each."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, pitches in pitches_hz.items():
        (folder / f"{name}.onnx").write_text(json.dumps(pitches))
        (folder / f"{name}.onnx.json").write_text(json.dumps({"num_speakers": len(pitches), "espeak": {"voice": "en"}}))
    return folder


def _clicks(times_s, flashes_s):
    since_s = times_s - flashes_s[np.maximum(np.searchsorted(flashes_s, times_s, "right") - 1, 0)]
    return (0.8 * np.cos(2 * np.pi * 1500 * since_s) * ((since_s >= 0) & (since_s < _CLICK_S))).astype(np.float32)


def _frame_times_s(seconds, uneven):
    """And which of them flash: about one a second."""
    gaps_s = np.random.default_rng(1).choice(
        [1 / 60, 1 / 30, 1 / 24, 0.1] if uneven else [FRAME_S], round(seconds * 60)
    )
    times_s = np.round(np.append(0, np.cumsum(gaps_s)), 3)
    return times_s[times_s < seconds], times_s[np.searchsorted(times_s, np.arange(0.5, seconds - 0.3))]


def flashing_video(path, seconds, codec="aac", rate=44_100, layout="stereo", starts_s=(0, 0), drift=0.0, gap_s=(0, 0)):
    """At an uneven rate. The pictures and the sound start at `starts_s`, and the sound's packets lack `gap_s`.

    With `drift`, it has that share more samples than its timestamps allow for. Returns how many flashes there are.
    """
    times_s, flashes_s = _frame_times_s(seconds, uneven=True)
    with av.open(str(path), "w") as container:
        video = container.add_stream("libx264", 30, {"preset": "veryfast"}, width=_SIZE[1], height=_SIZE[0])
        video.time_base = video.codec_context.time_base = Fraction(1, 1000)
        audio, done = container.add_stream(codec, rate, layout=layout), 0
        for time_s in times_s:
            frame = av.VideoFrame.from_ndarray(np.full(_SIZE, 255 * (time_s in flashes_s), np.uint8), "bgr24")
            frame.pts, frame.time_base = round((time_s + starts_s[0]) * 1000), Fraction(1, 1000)
            container.mux(video.encode(frame))
            while (at_s := starts_s[1] + (done + np.arange(1024)) / (rate * (1 + drift)))[0] < time_s + starts_s[0]:
                clicks = np.tile(_clicks(at_s - starts_s[0], flashes_s), (audio.layout.nb_channels, 1))
                block, done = av.AudioFrame.from_ndarray(clicks, "fltp", layout), done + 1024
                block.sample_rate, block.pts, block.time_base = rate, round(at_s[0] * rate), Fraction(1, rate)
                container.mux([packet for packet in audio.encode(block) if not gap_s[0] <= at_s[0] < gap_s[1]])
        container.mux([*video.encode(None), *audio.encode(None)])
    return len(flashes_s)


def record_flashes(path, seconds, drift, lost_s=(0, 0), tracking_s=0.06, stop=True):
    """By a simulated clock. The microphone's own is fast by the share `drift`, its blocks come late and in bursts, and
    those of `lost_s` never come. Returns how many flashes there were, and the news."""
    (times_s, flashes_s), random = _frame_times_s(seconds, uneven=False), np.random.default_rng(2)
    starts_s = np.arange(-0.1, seconds, 480 / (RATE * (1 + drift)))
    late_s = random.exponential(0.004, len(starts_s)) + 0.15 * (random.random(len(starts_s)) < 0.01)
    came_s = np.maximum.accumulate(starts_s + 0.01 + late_s)
    drawn_s = times_s + tracking_s + random.uniform(-0.008, 0.008, len(times_s))
    now, told, hearers, heard = [0.0], [], [], 0
    recorder = Recorder(lambda text, _: told.append(text), lambda: now[0])
    device = SimpleNamespace(close=lambda: None)
    with patch("arstage.media.sound_devices.listen", lambda _, hear: hearers.append(hear) or device):
        recorder.start(path, "simulated")
    for time_s, now[0] in zip(times_s, drawn_s, strict=True):
        while heard < len(came_s) and came_s[heard] <= now[0]:
            if not lost_s[0] <= starts_s[heard] < lost_s[1]:
                at_s = starts_s[heard] + np.arange(480) / (RATE * (1 + drift))
                hearers[0](_clicks(at_s, flashes_s)[None], came_s[heard])
            heard += 1
        while recorder._clip.is_behind:  # the simulated clock waits for the real encoder
            time.sleep(0.001)
        picture = np.full(_SIZE, 255 * (time_s in flashes_s), np.uint8)
        recorder.cue(None, 0.0, SimpleNamespace(frame=Frame(picture, time_s, time_s)))
        recorder.add(picture)
    if stop:
        recorder.stop()
    return len(flashes_s), told


def sound_of(path):
    """Its first channel from time 0, as a player that counts samples has it. None if it has no sound."""
    with av.open(str(path)) as container:
        if not container.streams.audio:
            return None
        frames = list(container.decode(audio=0))
        assert frames[0].sample_rate == RATE
        return np.concatenate([np.zeros(round(frames[0].time * RATE)), *(frame.to_ndarray()[0] for frame in frames)])


def onsets_s(samples, level=0.3):
    """Of each loud stretch after 40 ms of quiet."""
    loud = np.flatnonzero(np.abs(samples) > level)
    return loud[np.diff(loud, prepend=-RATE) > 0.04 * RATE] / RATE


def pitch_hz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def sync_errors_s(path):
    """For each flash in a clip, how long after it the nearest click comes."""
    with av.open(str(path)) as container:
        flashes_s = np.array([f.time for f in container.decode(video=0) if f.to_ndarray(format="gray").mean() > 128])
    errors_s = onsets_s(sound_of(path))[None] - flashes_s[:, None]
    return errors_s[np.arange(len(flashes_s)), np.abs(errors_s).argmin(axis=1)]
