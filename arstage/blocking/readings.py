"""A speech as a voice has read it. The show keeps it, so that it is timed and heard alike on every computer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from arstage.base.records import Record
from arstage.figures.acting.speech import Heard, mouth_shape

MOUTH_RATE = 30  # shapes a second
MOST_SEMITONES = 6
SLOWEST = 1.6  # a voice is drawn out no further than this, and the rest of its time is a pause


class Voice(Record):
    model: str = Field(min_length=1)
    speaker: int = Field(default=0, ge=0)  # of a model that has several
    pitch: int = Field(default=0, ge=-MOST_SEMITONES, le=MOST_SEMITONES)  # semitones

    def __str__(self) -> str:
        return self.model + f":{self.speaker}" * bool(self.speaker) + f"{self.pitch:+}" * bool(self.pitch)


class Reading(Record):
    character: str
    text: str
    voice: Voice
    sound: str  # an Ogg Opus asset
    times_s: tuple[float, ...]  # when each word starts, when the last one ends, and when the next speech may begin
    # For each shape: a vowel, m for closed lips or c for another consonant, then its loudness from 0 to 9.
    mouth: str = Field(pattern=r"^([aeioumc][0-9])+$")

    @model_validator(mode="after")
    def _times_fit(self) -> Self:
        times_s = self.times_s
        is_rising = all(earlier <= later for earlier, later in pairwise((0.0, *times_s)))
        if len(times_s) != len(self.text.split()) + 2 or not is_rising or not 0 < times_s[-1] <= 36_000:
            raise ValueError("the times of a spoken line do not fit its words")
        return self

    def heard(self, stretch: float) -> Heard:
        shapes = [
            np.multiply(mouth_shape(sound), (sound != "m") * int(loudness) / 9)
            for sound, loudness in zip(self.mouth[::2], self.mouth[1::2], strict=True)
        ]
        times_s = np.append(0, np.arange(len(shapes) + 1) + 0.5) / MOUTH_RATE
        mouth = np.column_stack([times_s * stretch, [np.zeros(3), *shapes, np.zeros(3)]])
        return Heard(np.multiply(self.times_s[:-1], stretch), mouth)


def reader_of(speakers: Sequence[str]) -> str:
    """Whose voice is heard: the first, of several who speak together."""
    return speakers[0] if speakers else ""
