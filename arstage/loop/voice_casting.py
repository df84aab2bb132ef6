"""Gives each character a voice that suits their body and that nobody else has."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from arstage.blocking.readings import Voice
from arstage.media.speaking import natural_pitch_hz
from arstage.media.voice_models import Model
from arstage.show.document import Document

_USUAL_HZ = {"man": 110, "woman": 205, "child": 270}
_PITCHES = (0, -2, 2, -4, 4)  # semitones; nearer than this, two voices are hard to tell apart
_MOST_SPEAKERS = 12  # that are tried, of a model that has many
# Costs, in semitones away from the usual pitch.
_FREE, _A_SEMITONE_SHIFTED, _SAME_SPEAKER, _SAME_VOICE = 3.0, 0.5, 3.0, 100.0


def cast_voices(document: Document, wanted: Sequence[str], models: Mapping[str, Model]) -> dict[str, Voice]:
    """The document's, with one for each character wanted who has none or lacks its model. The first are served best."""
    voices = {who: voice for who, voice in document.voices.items() if who not in wanted or can_speak(voice, models)}
    if not (waiting := [who for who in wanted if who not in voices]):
        return voices
    chosen = [models[voice.model] for voice in voices.values() if voice.model in models]
    language = Counter(model.language for model in chosen or models.values()).most_common(1)[0][0]
    pitches_hz = {
        Voice(model=name, speaker=speaker, pitch=pitch): natural_pitch_hz(model.path, speaker) * 2 ** (pitch / 12)
        for name, model in models.items()
        if model.language == language
        for speaker in range(min(model.speakers, _MOST_SPEAKERS))
        for pitch in _PITCHES
    }
    bodies = {member.id: member.body for member in document.cast}

    def cost(voice: Voice, who: str) -> float:
        off = abs(12 * math.log2(pitches_hz[voice] / _USUAL_HZ[bodies.get(who, "man")]))
        alike = [other for other in voices.values() if (other.model, other.speaker) == (voice.model, voice.speaker)]
        same = sum(abs(other.pitch - voice.pitch) < 2 for other in alike)
        unsuited = 3 * max(off - _FREE, 0) if math.isfinite(off) else _FREE
        return unsuited + _A_SEMITONE_SHIFTED * abs(voice.pitch) + _SAME_SPEAKER * bool(alike) + _SAME_VOICE * same

    for who in waiting:
        voices[who] = min(pitches_hz, key=lambda voice: cost(voice, who))
    return voices


def can_speak(voice: Voice, models: Mapping[str, Model]) -> bool:
    return voice.model in models and voice.speaker < models[voice.model].speakers
