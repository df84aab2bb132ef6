"""Mixes a clip's sounds and writes them beside its pictures."""

from collections.abc import Sequence
from fractions import Fraction

import av
import numpy as np
from av.container import OutputContainer

from arstage.media.sound import RATE, Sound, as_frame, silence

_BLOCK = 1024  # AAC's frame, which is also how long it takes to start
_BITS_A_SECOND = 160_000


class SoundEncoder:
    def __init__(self, container: OutputContainer, sounds: Sequence[Sound]) -> None:
        stream = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="stereo", bit_rate=_BITS_A_SECOND)
        assert isinstance(stream, av.AudioStream)
        self._container, self._stream, self._sounds = container, stream, sounds
        self._lag_s = max(sound.lag_s for sound in sounds)
        # The encoder puts a block of its own first. A fragmented file cannot tell players to skip that, so it takes
        # the place of our first.
        self._written = _BLOCK

    def keep_up(self, time_s: float) -> None:
        """Silence is written too, since the file takes no picture until it has the sound that goes with it."""
        while self._written + _BLOCK <= (time_s - self._lag_s) * RATE:
            self._write(_BLOCK)

    def finish(self, end_s: float) -> None:
        while (left := round(end_s * RATE) - self._written) > 0:
            self._write(min(left, _BLOCK))
        self._container.mux(self._stream.encode(None))

    def _write(self, count: int) -> None:
        mixed = sum((sound.read(self._written, count) for sound in self._sounds), silence(count))
        frame = as_frame(np.clip(np.nan_to_num(mixed), -1, 1))
        frame.pts, frame.time_base = self._written, Fraction(1, RATE)
        self._container.mux(self._stream.encode(frame))
        self._written += count
