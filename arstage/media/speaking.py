"""Speaks with a Piper model, and says when each word and each sound came."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from arstage.base.errors import ArstageError
from arstage.media.sound import Samples, silence
from arstage.media.voice_models import NOT_INSTALLED

_BREATH_S, _STOP_S, _LOUDEST = 0.1, 0.25, 0.7
_LONGEST_SENTENCE = 60  # words; the model's memory grows with the square of this
_TITLE = re.compile(r"\b(Mr|Mrs|Ms|Dr|St|Mme|Mlle)\.", re.IGNORECASE)
_MARKUP = re.compile(r"[\[\]_*]")  # Piper takes [[...]] for phonemes, and would read the rest out
_SENTENCE_END = re.compile(r"[.!?…。！？]\W*$")  # noqa: RUF001
_SAMPLE = "1 2 3 4 5 6 7 8 9"  # which every language can say


@dataclass(frozen=True, eq=False)
class Spoken:
    samples: Samples  # mono
    rate: int
    words_s: list[float]  # when each starts, and when the last has ended
    phonemes: list[tuple[float, str]]  # when each starts, and its letter in the IPA


def speak(model: Path, speaker: int, semitones: int, words: Sequence[str]) -> Spoken:
    """A higher voice is one spoken slowly and played fast, which makes the throat seem smaller too."""
    voice, ratio = _loaded(model), 2 ** (semitones / 12)
    from piper import SynthesisConfig

    how = SynthesisConfig(speaker_id=speaker, length_scale=voice.config.length_scale * ratio, volume=_LOUDEST)
    rate = round(voice.config.sample_rate * ratio)
    blocks, words_s, phonemes = [silence(round(_BREATH_S * rate), 1)], [], []
    for sentence in _sentences([_MARKUP.sub(" ", _TITLE.sub(r"\1", word)) for word in words]):
        said: list[tuple[float, str]] = []
        try:
            for chunk in voice.synthesize(" ".join(sentence), how, include_alignments=True):
                said += _timed(chunk, sum(block.size for block in blocks), rate)
                blocks.append(chunk.audio_float_array[None])
            alone = ["".join("".join(part) for part in voice.phonemize(word)) for word in sentence]
        except Exception as error:  # onnxruntime's have no common base
            raise ArstageError(f"The voice {model.stem} cannot speak ({error}). Choose another.") from None
        end_s = sum(block.size for block in blocks) / rate
        words_s += _word_starts_s(alone, said, end_s)
        phonemes += [*said, (end_s, "$")]
        blocks.append(silence(round(_STOP_S * rate), 1))
    return Spoken(np.hstack(blocks), rate, [*words_s, phonemes[-1][0]], phonemes)


@lru_cache(maxsize=256)
def natural_pitch_hz(model: Path, speaker: int) -> float:
    """The median, over its voiced stretches, of the delay at which the sound best repeats."""
    spoken = speak(model, speaker, 0, _SAMPLE.split())
    size, shortest, longest = spoken.rate // 20, spoken.rate // 400, spoken.rate // 65
    frames = spoken.samples[0, : spoken.samples.size // size * size].reshape(-1, size)
    echoes = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * size)) ** 2)
    voiced = echoes[echoes[:, shortest:longest].max(axis=1) > 0.4 * echoes[:, 0], shortest:longest]
    return float(np.median(spoken.rate / (shortest + voiced.argmax(axis=1)))) if len(voiced) else math.nan


@lru_cache(maxsize=2)
def _loaded(model: Path) -> Any:
    try:
        from piper import PiperVoice
    except ImportError:
        raise ArstageError(NOT_INSTALLED) from None
    try:
        return PiperVoice.load(model, include_alignments=True)
    except Exception:
        raise ArstageError(f"The voice {model} is damaged, or is not Piper's. Delete it, and fetch it again.") from None


def _sentences(words: Sequence[str]) -> Iterator[Sequence[str]]:
    first = 0
    for count, word in enumerate(words, 1):
        if _SENTENCE_END.search(word) or count - first == _LONGEST_SENTENCE or count == len(words):
            yield words[first:count]
            first = count


def _timed(chunk: Any, start: int, rate: int) -> list[tuple[float, str]]:
    """A model that does not say how long its phonemes are is taken to give each the same time."""
    lengths = [(each.phoneme, int(each.num_samples)) for each in chunk.phoneme_alignments or ()]
    lengths = lengths or [(phoneme, len(chunk.audio_float_array) // len(chunk.phonemes)) for phoneme in chunk.phonemes]
    timed = []
    for phoneme, length in lengths:
        timed += [((start + length * at / len(phoneme)) / rate, letter) for at, letter in enumerate(phoneme)]
        start += length
    return timed


def _word_starts_s(alone: Sequence[str], said: Sequence[tuple[float, str]], end_s: float) -> list[float]:
    """Words run together and change in a sentence, so each one's own phonemes are matched against the whole."""
    expected, heard = " ".join(alone), "".join(letter for _, letter in said)
    blocks = SequenceMatcher(None, expected, heard, autojunk=False).get_matching_blocks()
    pairs = [(block.a + step, block.b + step) for block in blocks for step in range(max(block.size, 1))]
    firsts = np.cumsum([0, *(len(word) + 1 for word in alone[:-1])])
    places = np.interp(firsts, *np.transpose(pairs))
    return np.interp(places, np.arange(len(said) + 1), [*(time_s for time_s, _ in said), end_s]).tolist()
