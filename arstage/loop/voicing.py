"""Has a show's lines spoken, and keeps the readings in it."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from arstage.base.errors import ArstageError
from arstage.base.progress import Progress, go_on, unwatched
from arstage.base.text import counted
from arstage.blocking.readings import MOUTH_RATE, Reading, Voice
from arstage.loop.voice_casting import cast_voices
from arstage.media.sound_bytes import packed
from arstage.media.speaking import Spoken, speak
from arstage.media.voice_models import NOT_INSTALLED, Model, is_installed
from arstage.show.edits import Edit
from arstage.show.show import Show, asset_name
from arstage.show.voice_edits import speeches_of, unspoken, with_readings

NO_MODEL = "There is no voice model on this computer. Fetch some with 'arstage voices --get starters'."
_SOUNDS = {"a": "aɑæʌɐɒ", "e": "eɛəɜɚɘɝ", "i": "iɪɨjᵻ", "o": "oɔøœɵɤ", "u": "uʊʉyʏɯwɥ", "m": "mbpfvɱβɸ"}  # noqa: RUF001
_SHAPE_OF = {letter: shape for shape, letters in _SOUNDS.items() for letter in letters}
_STRESSES, _LENGTHS = "ˈˌ", "ːˑ̃"
_QUIETEST = 0.04  # of the loudest: less is a pause


def obstacle(models: Mapping[str, Model]) -> str:
    """Why nothing can be spoken on this computer, if so."""
    return NOT_INSTALLED if not is_installed() else "" if models else NO_MODEL


def speak_lines(show: Show, scenes: Sequence[int], models: Mapping[str, Model], progress: Progress = unwatched) -> Edit:
    """Those of these scenes that are new, have changed, or are for a voice that has."""
    if not (waiting := unspoken(show, scenes)):
        return Edit(show, ("Every line has been spoken already.",))
    if why := obstacle(models):
        raise ArstageError(why)
    before, parts = (
        show.document.voices,
        Counter(who for scene in show.document.scenes for who, _ in speeches_of(scene)),
    )
    wanted = sorted({who for who, _ in waiting}, key=lambda who: (-parts[who], who))
    voices, readings, assets = cast_voices(show.document, wanted, models), [], {}
    waiting = unspoken(show := show.changed(voices=voices), scenes)
    for done, (who, text) in enumerate(
        sorted(waiting, key=lambda speech: voices[speech[0]].model)
    ):  # to load each once
        go_on(progress, done, len(waiting))
        spoken = say(voices[who], text, models)
        data = packed(spoken.samples, spoken.rate)
        assets[name := asset_name(data)] = data
        times_s = tuple(round(time_s, 2) for time_s in (*spoken.words_s, spoken.samples.size / spoken.rate))
        readings.append(
            Reading(character=who, text=text, voice=voices[who], sound=name, times_s=times_s, mouth=_mouth(spoken))
        )
    names = {member.id: member.name for member in show.document.cast}
    recast = [
        f"This computer lacks the voice {before[who]}, so {names.get(who, 'the rest')} now has {voices[who]}."
        for who in wanted
        if before.get(who, voices[who]) != voices[who]
    ]
    remark = f"Spoke {counted(len(readings), 'line')}. The timing and the mouths now follow the voices."
    return Edit(with_readings(show, readings, assets), (remark, *recast))


def say(voice: Voice, text: str, models: Mapping[str, Model]) -> Spoken:
    return speak(models[voice.model].path, voice.speaker, voice.pitch, text.split())


def _mouth(spoken: Spoken) -> str:
    """Shapes from the phonemes, and their size from the loudness."""
    count = max(spoken.samples.size * MOUTH_RATE // spoken.rate, 1)
    edges = np.arange(count) * spoken.rate // MOUTH_RATE
    loudness = np.sqrt(np.add.reduceat(spoken.samples[0] ** 2, edges))
    loudness /= max(float(np.quantile(loudness, 0.95)), 1e-6)
    levels = np.round(9 * np.sqrt(np.minimum(loudness, 1)) * (loudness > _QUIETEST)).astype(int)
    starts_s, letters = zip(*spoken.phonemes, strict=True)
    shapes = [_SHAPE_OF.get(letter, "c") for letter in letters]
    for at, letter in enumerate(letters[:-1]):  # a mark takes time, which belongs to its vowel
        shapes[at] = shapes[at + 1] if letter in _STRESSES else shapes[at - 1] if letter in _LENGTHS else shapes[at]
    heard = np.searchsorted(starts_s, (np.arange(count) + 0.5) / MOUTH_RATE, "right") - 1
    return "".join(f"{shapes[max(at, 0)]}{level}" for at, level in zip(heard, levels, strict=True))
