"""Which voice each character has, and the readings that a show keeps."""

from collections.abc import Iterable, Mapping, Sequence

from arstage.blocking.moves import Say
from arstage.blocking.readings import Reading, Voice, reader_of
from arstage.show.document import Scene
from arstage.show.show import Show


def speeches_of(scene: Scene, cut_too: bool = False) -> list[tuple[str, str]]:
    """Who reads each, and its text."""
    lines = [line for line in scene.lines if line.label and line.words and (cut_too or not line.cut)]
    said = [(move.character, move.action.text) for move in scene.moves if isinstance(move.action, Say)]
    return [(reader_of(line.speakers), " ".join(line.words)) for line in lines] + said


def unspoken(show: Show, scenes: Iterable[int]) -> list[tuple[str, str]]:
    """The speeches that have no reading in their character's present voice."""
    document = show.document
    read = {
        (each.character, each.text) for each in document.readings if each.voice == document.voices.get(each.character)
    }
    speeches = dict.fromkeys(speech for number in scenes for speech in speeches_of(show.scene(number)))
    return [speech for speech in speeches if speech not in read]


def give_voice(show: Show, who: str, voice: Voice) -> Show:
    """Their lines keep their old readings until they are spoken again."""
    return show.changed(voices={**show.document.voices, who: voice})


def with_readings(show: Show, readings: Sequence[Reading], sounds: Mapping[str, bytes]) -> Show:
    """Those of words that the show no longer has are dropped."""
    wanted = {speech for scene in show.document.scenes for speech in speeches_of(scene, cut_too=True)}
    latest = {(each.character, each.text): each for each in (*show.document.readings, *readings)}
    return _keeping(show, tuple(reading for speech, reading in latest.items() if speech in wanted), sounds)


def without_readings(show: Show) -> Show:
    return _keeping(show, (), {})


def _keeping(show: Show, readings: tuple[Reading, ...], sounds: Mapping[str, bytes]) -> Show:
    unused = {each.sound for each in show.document.readings} - {each.sound for each in readings}
    assets = {name: data for name, data in {**show.assets, **sounds}.items() if name not in unused}
    return Show(show.document.changed(readings=readings), assets)
