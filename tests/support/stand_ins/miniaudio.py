"""In place of miniaudio: a microphone that hears a whistle, and a loudspeaker that plays into a file."""

import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

SampleFormat, MiniaudioError = SimpleNamespace(FLOAT32=None), RuntimeError
WHISTLE_HZ = 3000


class Devices:
    backend = "Stand-in"

    def get_captures(self):
        return [{"name": "Whistler", "id": 1}]


class _Device(Devices):
    def __init__(self, form, channels, rate, period_ms, *_):
        self._rate, self._count, self._closed = rate, rate * period_ms // 1000, threading.Event()

    def start(self, stream):
        threading.Thread(target=self._run, args=(stream,), daemon=True).start()

    def close(self):
        self._closed.set()

    def _run(self, stream):
        began, done = time.monotonic(), 0
        while not self._closed.wait(began + (done + self._count) / self._rate - time.monotonic()):
            self._serve(stream, done)
            done += self._count


class CaptureDevice(_Device):
    def _serve(self, stream, done):
        times_s = (done + np.arange(self._count)) / self._rate
        stream.send((0.1 * np.sin(2 * np.pi * WHISTLE_HZ * times_s)).astype(np.float32).tobytes())


class PlaybackDevice(_Device):
    def _serve(self, stream, done):
        with Path(os.environ["PLAYED"]).open("ab") as file:
            file.write(stream.send(self._count))
