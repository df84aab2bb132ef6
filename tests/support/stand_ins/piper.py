"""In place of Piper: each letter is a phoneme of 60 ms, and a vowel is a hum at the pitch that the model file holds."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np

SynthesisConfig = SimpleNamespace
_RATE, _PHONEME_S = 16_000, 0.06


class PiperVoice:
    config = SimpleNamespace(sample_rate=_RATE, length_scale=1.0)

    @staticmethod
    def load(path, include_alignments):
        voice = PiperVoice()
        voice.pitches_hz = json.loads(Path(path).read_text())
        return voice

    def phonemize(self, text):
        letters = [letter for letter in text.lower() if letter.isalnum() or letter in " ,"]
        return [letters] if letters else []

    def synthesize(self, text, how, include_alignments):
        length = round(_PHONEME_S * _RATE * how.length_scale)
        for phonemes in self.phonemize(text):
            levels = np.repeat([float(each in "aeiou" or each.isdigit()) for each in phonemes], length)
            hum = np.sin(2 * np.pi * self.pitches_hz[how.speaker_id] * np.arange(len(levels)) / _RATE)
            yield SimpleNamespace(
                audio_float_array=(how.volume * levels * hum).astype(np.float32),
                phonemes=phonemes,
                phoneme_alignments=[SimpleNamespace(phoneme=each, num_samples=length) for each in phonemes],
            )
