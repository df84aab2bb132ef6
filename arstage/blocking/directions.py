"""Understands a director's sentence: `[Meanwhile] NAME is at PLACE`, `... crosses to PLACE` or `... faces TARGET`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from arstage.base.errors import ArstageError
from arstage.blocking.moves import FARTHEST_M, AtCharacter, AtPoint, Character, Cross, Face, InArea, Stand, Toward
from arstage.stage.stage import AREAS

_MEANWHILE = re.compile(r"meanwhile\b,? ?")
_VERBS = {
    "stand": r"(?:is|stands|starts)(?: (?:at|in))?",
    "cross": r"(?:crosses|walks|goes|moves|comes|x)(?: to)?",
    "face": r"faces|turns(?: to face| towards?| to)?",
}
_SENTENCE = re.compile(
    f"(?P<name>.+?) (?:{'|'.join(f'(?P<{k}>{v})' for k, v in _VERBS.items())})(?: |(?=\\())(?P<rest>.+)"
)
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_POINT = re.compile(rf"\(? ?({_NUMBER}) ?, ?({_NUMBER}) ?\)?")
_DEGREES = re.compile(rf"({_NUMBER}) ?(?:°|degrees)?")
_AREA_WORDS = {
    "up": "u",
    "upstage": "u",
    "down": "d",
    "downstage": "d",
    "left": "l",
    "right": "r",
    "centre": "c",
    "center": "c",
    "stage": "",
    "the": "",
}
_FACINGS = {"front": 0, "audience": 0, "house": 0, "out": 0, "d": 0, "l": 90, "u": 180, "back": 180, "r": -90}


@dataclass(frozen=True)
class Direction:
    character: Character
    action: Stand | Cross | Face
    meanwhile: bool


def folded(text: str) -> str:
    """The form in which names and words are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").casefold().split())


def understand(sentence: str, cast: Sequence[Character]) -> Direction:
    text = folded(sentence).rstrip(".! ")
    meanwhile = _MEANWHILE.match(text)
    text = text[meanwhile.end() :] if meanwhile else text
    try:
        # A name may hold one of the verbs, as "Mr X" does, so look for the verb after any name that fits.
        name_ends = [len(name) for member in cast if text.startswith((name := folded(member.name)) + " ")]
        skipped = max(name_ends, default=1) - 1
        parts = _SENTENCE.fullmatch(text, skipped)
        if not parts:
            example = cast[0].name if cast else "Anna"
            raise ValueError(f"say '{example} is at DL', '{example} crosses to (1.5, 2)' or '{example} faces front'")
        character = _character(text[: parts.end("name")], cast)
        if parts["face"]:
            return Direction(character, Face(target=_target(parts["rest"], character, cast)), bool(meanwhile))
        place = _place(parts["rest"])
        return Direction(character, Stand(place=place) if parts["stand"] else Cross(place=place), bool(meanwhile))
    except ValueError as error:
        raise ArstageError(f'Cannot follow "{sentence.strip()}": {error}.') from None


def _character(name: str, cast: Sequence[Character]) -> Character:
    by_name = {folded(member.name): member for member in cast}
    if name in by_name:
        return by_name[name]
    if nearest := get_close_matches(name, by_name, 1):
        raise ValueError(f"{name.title()} is not in the cast; the nearest name is {by_name[nearest[0]].name}")
    names = ",".join([*(member.name for member in cast), name.title()])
    raise ValueError(f'{name.title()} is not in the cast. Add the name with: arstage change SHOW --cast "{names}"')


def _shorthand(text: str) -> str:
    """`downstage left`, `DSL` and `D.L.` all become `dl`."""
    letters = "".join(_AREA_WORDS.get(word, word) for word in re.split(r"[ .-]+", text))
    return letters.replace("s", "") if re.fullmatch(r"[udlrcs]{1,4}", letters) else letters


def _place(text: str) -> InArea | AtPoint:
    if point := _POINT.fullmatch(text):
        x, y = map(float, point.groups())
        if max(abs(x), abs(y)) > FARTHEST_M:
            raise ValueError(f"{text} is more than {FARTHEST_M:g} m away, and places are in full-size stage metres")
        return AtPoint(x=x, y=y)
    area = "".join(sorted(_shorthand(text), key="udlrc".find)).upper()
    area += "C" if area in ("U", "D") else ""
    if area not in AREAS:
        raise ValueError(f"'{text}' is not a place. Use an area such as DL, C or up right, or metres such as (1.5, 2)")
    return InArea(area=area)


def _target(text: str, who: Character, cast: Sequence[Character]) -> InArea | AtPoint | AtCharacter | Toward:
    for member in cast:
        if folded(member.name) == text:
            if member is who:
                raise ValueError(f"{who.name} can only face somebody else")
            return AtCharacter(character=member.id)
    if _shorthand(text) in _FACINGS:
        return Toward(degrees=_FACINGS[_shorthand(text)])
    if degrees := _DEGREES.fullmatch(text):
        return Toward(degrees=float(degrees[1]) % 360)
    try:
        return _place(text)
    except ValueError:
        raise ValueError(f"'{text}' is not one of the cast, a place, or front, upstage, left or right") from None
