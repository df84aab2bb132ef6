"""What a verb or a link can point to: people, things, areas, points and measures."""

import re
from dataclasses import dataclass, replace

from arstage.blocking.grammar.people import OBJECT_PRONOUNS, person, singular
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor, Puzzle
from arstage.blocking.moves import FARTHEST_M, AtPoint
from arstage.stage.stage import AREAS

_INITIALS = re.compile(r"[udlrcs]{1,4}")
_MIRROR = str.maketrans("LR", "RL")
_PARTICIPLES = ("ing", "ed", "built", "set", "drawn", "hung", "put")
_STRIDES = ("forward", "back", "toward", "nearer", "away")
_NAMELESS = ("it", "something", "himself", "herself", "themselves", "what")
_NEVER_IN_A_NAME = ARTICLES | {
    *(
        "of",
        "who",
        "which",
        "that",
        "where",
        "when",
        "is",
        "was",
        "has",
        "it",
        "him",
        "them",
        "he",
        "she",
        "they",
        "or",
    ),
    *("himself", "herself", "themselves", "this", "something", "one", "as", "like", "meeting", "except"),
}


@dataclass(frozen=True)
class People:
    ids: Ids  # empty if nobody can tell who


@dataclass(frozen=True)
class Thing:
    name: str
    known: bool  # the set has it
    solid: bool  # it could be a piece of some set
    elsewhere: bool = False  # a room or the like


@dataclass(frozen=True)
class Bearing:
    letters: str  # `U`, `DL`, `C`

    @property
    def area(self) -> str:
        return self.letters + "C" * (self.letters in ("U", "D"))


@dataclass(frozen=True)
class Measure:
    amount: float
    unit: str  # `m`, `seconds`, `degrees`, or empty


@dataclass(frozen=True)
class Region:
    name: str  # room, floor, front or rear


Noun = People | Thing | Bearing | Measure | Region | AtPoint


def noun(cursor: Cursor, scope: Scope, is_a_place: bool = False) -> Noun | None:
    """The longest reading. A character called C wins over the area, unless the verb wants a place."""
    start, best, end = cursor.at, None, cursor.at
    named = (_bearing, _people) if is_a_place and _INITIALS.fullmatch(cursor.token.text) else (_people, _bearing)
    for reader in (*named, _point, _hour, measure, _region, _piece, _part, _thing):
        cursor.at = start
        if reader is _thing and best is not None and (scope.strict or isinstance(best, Measure | AtPoint)):
            break
        if reader is _thing and isinstance(best, People) and cursor.token.text not in POSSESSIVES:
            break
        if (found := reader(cursor, scope)) is not None and cursor.at > end:
            best, end = found, cursor.at
    cursor.at = end
    return best


def last_thing(cursor: Cursor, scope: Scope) -> Thing | None:
    """What `it` stands for: the last solid thing that the direction named."""
    end, found = cursor.at, None
    for at in reversed(range(end - 1)):
        cursor.at = at
        if cursor.token.text in ARTICLES and isinstance(thing := noun(cursor, scope), Thing):
            found = thing if thing.solid else None
            break
    if not (found and (found.known or scope.vocabulary.kind_of(found.name))):
        found = _last_seen(cursor, scope, end) or found
    cursor.at = end
    return found


def _last_seen(cursor: Cursor, scope: Scope, end: int) -> Thing | None:
    """The letter of `Sees a letter where the box was. Goes to it`."""
    words = [token.text for token in cursor.tokens[:end]]
    for at in reversed(range(1, end - 1)):
        is_seen = words[at - 1] in ("sees", "seeing", "notices") or words[at - 2 : at] == ["fixed", "on"]
        if is_seen and words[at] in ARTICLES:
            cursor.at = at
            thing = noun(cursor, scope)
            is_the_last = words[at:].count(".") <= 1 and "to" not in words[at : end - 2]
            return tangible(thing, scope) if is_the_last and isinstance(thing, Thing) else None
    return None


def tangible(thing: Thing, scope: Scope) -> Thing | None:
    """For a place in a sentence where only a real thing would make sense, so that `a box` is one without `the`."""
    words = thing.name.split()
    is_real = len(words) <= 2 and words[-1] not in (*_NAMELESS, "this", "that")
    return replace(thing, solid=True) if is_real and not is_intangible(words[-1], scope) else None


def is_intangible(word: str, scope: Scope) -> bool:
    return scope.vocabulary.has("intangible", word) or scope.vocabulary.has("intangible", word.removesuffix("s"))


def measure(cursor: Cursor, scope: Scope) -> Measure | None:
    start, vocabulary, in_figures = cursor.at, scope.vocabulary, cursor.token.kind == "number"
    if amount := cursor.advance().text if in_figures else cursor.take(vocabulary.numbers, exact=True):
        if not scope.strict:
            _pass_vagueness(cursor, scope)
        if length := cursor.take(vocabulary.lengths, exact=True):
            return Measure(round(float(amount) * float(length), 6), "m")
        unit = cursor.take(vocabulary.words["seconds"]) or cursor.take(vocabulary.words["degrees"])
        if unit or in_figures:
            return Measure(float(amount), unit or "")
    cursor.at = start
    return None


def _pass_vagueness(cursor: Cursor, scope: Scope) -> None:
    """To the unit of `two or three steps` and `a quick step forward`."""
    vocabulary = scope.vocabulary
    if cursor.token.text == "or" and vocabulary.numbers.get(cursor.ahead().text):
        cursor.at += 2
    is_a_stride = cursor.ahead().text in ("step", "steps") and vocabulary.links.get(cursor.ahead(2).text) in _STRIDES
    cursor.at += is_a_stride and cursor.token.kind == "word"


def _people(cursor: Cursor, scope: Scope) -> People | None:
    ids = person(cursor, scope, OBJECT_PRONOUNS)
    return None if ids is None else People(ids)


def _point(cursor: Cursor, _: Scope) -> AtPoint | None:
    start, bracket = cursor.at, cursor.accept("(")
    x, comma, y = cursor.advance(), cursor.advance(), cursor.advance()
    if (x.kind, comma.text, y.kind) != ("number", ",", "number"):
        return None
    if bracket and not (cursor.accept(")") or cursor.done):
        return None
    if max(abs(float(x.text)), abs(float(y.text))) > FARTHEST_M:
        where = cursor.since(start)
        raise Puzzle(
            f"{where.text} is more than {FARTHEST_M:g} m away, and places are in full-size stage metres", where
        )
    return AtPoint(x=float(x.text), y=float(y.text))


def _hour(cursor: Cursor, scope: Scope) -> Bearing | None:
    """In a script it would be the time of day."""
    start, area = cursor.at, cursor.peek(scope.vocabulary.hours)
    cursor.advance()
    if not (scope.strict and cursor.passes(scope.vocabulary.words["o'clock"])):
        return None
    if not area:
        raise Puzzle("the clock face has the hours from 1 to 12", cursor.since(start))
    return Bearing(area[0] if area in ("UC", "DC") else area)


def _bearing(cursor: Cursor, scope: Scope) -> Bearing | None:
    """`downstage left`, `DSL` and `D.L.` are all DL."""
    letters, end, vocabulary = "", cursor.at, scope.vocabulary
    own = cursor.accept("the", *POSSESSIVES) in POSSESSIVES
    while (cursor.peek(vocabulary.links) or "") not in ("left of", "right of", "above", "below", "to and fro"):
        token = cursor.token
        if letter := cursor.take(vocabulary.areas, exact=True):
            letters += letter
        elif _INITIALS.fullmatch(token.text) and (scope.strict or cursor.typed(token).isupper()):
            letters += cursor.advance().text.upper().replace("S", "")
        elif not (cursor.accept("stage") or (letters and cursor.accept("hand", "side"))):
            break
        end = cursor.at
    cursor.at = end
    if letters and cursor.accept("of") and _region(cursor, scope) != Region("room"):
        return None
    letters = "".join(sorted(letters, key="UDLRC".find))
    bearing = Bearing(letters.translate(_MIRROR) if scope.mirrored and not own else letters)
    return bearing if bearing.area in AREAS else None


def _region(cursor: Cursor, scope: Scope) -> Region | None:
    cursor.accept("the")
    if cursor.token.text == "house" and not scope.strict:
        return None  # in a script, it is a building
    names = ("room", "floor", "front", "rear")
    return next((Region(name) for name in names if cursor.take(scope.vocabulary.words[name])), None)


def _piece(cursor: Cursor, scope: Scope) -> Thing | None:
    start = cursor.at
    if not (name := cursor.take(scope.pieces, exact=True)):
        cursor.at = start + (cursor.token.text in ARTICLES)
        name = cursor.take(scope.pieces, exact=True)
    return Thing(name, known=True, solid=True) if name else None


def _part(cursor: Cursor, scope: Scope) -> Thing | None:
    """A piece by its part, as in `the far end of the sofa`."""
    if not (article := cursor.accept("the", "one")) and scope.strict:
        return None
    if article == "one" and cursor.accept("of"):  # `one of the chairs`
        several = noun(cursor, scope)
        name = singular(several.name) if isinstance(several, Thing) else ""
        known = scope.pieces.get(*name.split())
        return Thing(known or name, bool(known), True) if known or scope.vocabulary.kind_of(name) else None
    cursor.accept("other", "far", "near", "opposite", "further", "long")
    if not (cursor.take(scope.vocabulary.words["part"]) and cursor.accept("of")):
        return None
    whole = noun(cursor, scope)
    if isinstance(whole, Thing) and (whole.known or scope.vocabulary.pieces.get(whole.name.split()[-1])):
        return whole
    return None


def _thing(cursor: Cursor, scope: Scope) -> Thing | None:
    """Any run of words that could be a name."""
    if word := cursor.accept(*_NAMELESS):
        return Thing(word, known=False, solid=False)
    vocabulary, article = scope.vocabulary, cursor.accept(*ARTICLES, "that", "this", "another")
    words: list[str] = []
    if not (article or scope.strict) and _sees_a_proper_name(cursor):
        return Thing(" ".join(cursor.advance().text for _ in range(3)), known=False, solid=True)
    if (
        article
        and cursor.token.text in ("back", "round", "outside", "side", "middle", "centre", "center")
        and cursor.ahead().kind == "word"
    ):
        words.append(cursor.advance().text)
        if _ends_a_name(cursor, scope, words) or cursor.token.text.endswith("ing"):  # `at the back watering flowers`
            return None
    while not _ends_a_name(cursor, scope, words) or (article and not words and cursor.token.text in ("left", "right")):
        words.append(cursor.advance().text)
    if article in ("that", "this") and not words:
        return Thing(article, known=False, solid=False)
    is_doing = words and not article and words[0].endswith("ing") and not vocabulary.pieces.get(words[-1])
    if not words or (is_doing and not scope.strict):
        return None
    is_another_stage = words[-1] == "stage" and len(words) > 1  # a play within the play
    words = [word for word in words[:-1] if not vocabulary.has("adjective", word)] + words[-1:]
    words = ["door"] if vocabulary.pieces.get(*words) == "door" and not scope.pieces.get(*words) else words
    if known := scope.pieces.get(*words):
        return Thing(known, known=True, solid=True)
    listed = vocabulary.pieces.get(words[-1]) or vocabulary.pieces.get(*words)
    is_definite = article in ("the", "that", "this")
    solid = (
        bool(listed) or is_another_stage or (is_definite and len(words) <= 3 and not is_intangible(words[-1], scope))
    )
    return Thing(" ".join(words), False, solid, vocabulary.has("elsewhere", words[-1]))


def _sees_a_proper_name(cursor: Cursor) -> bool:
    """`Tree of Knowledge`."""
    first, joint, last = (cursor.typed(cursor.ahead(n)) for n in range(3))
    return first.istitle() and joint == "of" and last.istitle()


def _ends_a_name(cursor: Cursor, scope: Scope, words: list[str]) -> bool:
    token, vocabulary = cursor.token, scope.vocabulary
    if token.kind != "word" or token.text in _NEVER_IN_A_NAME or token.text == "'s":
        return True
    if cursor.sees(vocabulary.links) or cursor.sees(vocabulary.words["then"]) or cursor.sees(vocabulary.areas):
        return True
    if not words:
        return False
    is_head = vocabulary.pieces.get(words[-1]) or vocabulary.has("elsewhere", words[-1])
    follows_head = is_head and not vocabulary.pieces.get(token.text)
    is_manner = token.text.endswith("ly") or cursor.sees(vocabulary.words["filler"]) or cursor.sees(vocabulary.manners)
    return bool(is_manner or _INITIALS.fullmatch(token.text) or (follows_head and token.text.endswith(_PARTICIPLES)))
