"""What a scene sounds like: its voices at their times, and a source's own sound."""

import math
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from arstage.base.text import counted
from arstage.blocking.dialogue import Speech
from arstage.blocking.performance import Performance
from arstage.media.sound import RATE, Samples, Sound, mix_into, silence
from arstage.media.sound_bytes import unpacked
from arstage.media.source import Source
from arstage.show.show import Show

_READY_S = 3.0  # how long before a speech it is unpacked
_UNPACKER = ThreadPoolExecutor(1, "unpack voices")


class Voices(Sound):
    """It may be read in any order. In a hurry, a speech is silent until it has been unpacked."""

    def __init__(
        self, show: Show, performance: Performance, span_s: tuple[float, float] = (0, math.inf), hurry: bool = False
    ) -> None:
        self.performance, self._assets, self._span_s, self._hurry = performance, show.assets, span_s, hurry
        self._speeches = [speech for speech in performance.dialogue.speeches if speech.reading]
        self._times_s = np.array([(speech.start_s, speech.end_s) for speech in self._speeches]).reshape(-1, 2)
        self._unpacked: dict[Speech, Future[Samples]] = {}

    def read(self, start: int, count: int) -> Samples:
        mixed, start = silence(count), start + round(self._span_s[0] * RATE)
        from_s, to_s = start / RATE, (start + count) / RATE
        near = np.flatnonzero((self._times_s[:, 0] < to_s + _READY_S) & (self._times_s[:, 1] > from_s))
        self._unpacked = {speech: self._unpack(speech) for speech in map(self._speeches.__getitem__, near)}
        for speech, sound in self._unpacked.items():
            if speech.start_s < min(to_s, self._span_s[1]) and (sound.done() or not self._hurry):
                mix_into(mixed, sound.result(), round(speech.start_s * RATE) - start)
                if not sound.result().size:
                    self.problem = (
                        f"A line of {speech.label} is damaged. Remove the spoken lines, and speak them again."
                    )
        if to_s > self._span_s[1]:
            mixed[:, max(round(self._span_s[1] * RATE) - start, 0) :] = 0
        return mixed

    def _unpack(self, speech: Speech) -> Future[Samples]:
        assert speech.reading
        known = self._unpacked.get(speech)
        return known or _UNPACKER.submit(unpacked, self._assets[speech.reading.sound], speech.stretch)


def soundtrack(
    show: Show,
    performance: Performance,
    source: Source | None = None,
    span_s: tuple[float, float] | None = None,
    voices: bool = True,
) -> list[Sound]:
    """For `batch.render`. It is empty if there is nothing to hear."""
    own = source.sound() if source else None
    spoken = Voices(show, performance, span_s or (0, math.inf)) if voices and has_voices(performance) else None
    return [sound for sound in (own, spoken) if sound]


def sound_remarks(sounds: Sequence[Sound]) -> list[str]:
    """What a finished clip lacks."""
    lacking = [silent_lines(sound.performance) for sound in sounds if isinstance(sound, Voices)]
    return [remark for remark in (*lacking, *(sound.problem for sound in sounds)) if remark]


def has_voices(performance: Performance) -> bool:
    return any(speech.reading for speech in performance.dialogue.speeches)


def silent_lines(performance: Performance) -> str:
    """A remark on a scene that has voices for only some of its lines."""
    count = sum(not speech.reading for speech in performance.dialogue.speeches)
    if not (count and has_voices(performance)):
        return ""
    return f"No voice has spoken {counted(count, 'line')} yet, so {'it is' if count == 1 else 'they are'} silent."
