"""Everything that follows a verb in its clause, in any order: places, manner, a body position and a cue."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TypeVar

from arstage.blocking.grammar.nouns import Bearing, Measure, Noun, People, Region, Thing, last_thing, noun
from arstage.blocking.grammar.people import owner, people, sees_finite_verb
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor, Puzzle, Token

Kind = TypeVar("Kind")

RELATIONS = ("beside", "behind", "before", "above", "below", "left of", "right of")
_PARTICLES = ("away", "back", "forward", "aside", "onstage", "to and fro", "together")  # these never lead to a noun
_TO_A_THING = ("to", "toward", "nearer", "beside", "behind", "before")
_OTHER_SIDE = {"left of": "right of", "right of": "left of"}
_CLOSE = {("on", "arm"): "with", ("at", "feet"): "beside"} | {(link, "side"): "beside" for link in ("at", "by", "to")}
_SUPPORTS = ("cane", "stick", "staff", "crutch", "crutches")
_ONWARD, _LONGEST_ASIDE = ("to", "toward", "into", "out", "across", "to and fro"), 6
_OWN_SIDES = {"left": "left of", "right": "right of", "side": "beside"}


@dataclass(frozen=True)
class Complement:
    link: str  # empty for a direct object
    noun: Noun | None  # None for a particle, such as `out`
    token: Token
    second: Noun | None = None  # of `between`


@dataclass(frozen=True)
class Cue:
    words: str
    arrive: bool


@dataclass
class Complements:
    """A verb takes the ones that it understands. In a director's sentence, none may be left."""

    items: list[Complement] = field(default_factory=list)
    gait: str | None = None
    mood: str | None = None
    facing: float | None = None
    cue: Cue | None = None
    slightly: bool = False
    wants_a_place: bool = False  # so that `C` is the area, even if it is also somebody's name
    arriving: bool = False  # so those who come `with` the subject are not on yet
    next_word: str = ""  # after the clause and any comma
    is_last: bool = True  # nothing more is said in this direction
    goes_on: bool = False  # the next sentence has more to say of the subject

    def find(self, links: Collection[str], kind: type | tuple[type, ...] = object) -> Complement | None:
        """With a noun."""
        fitting = (i for i in self.items if i.link in links and i.noun is not None and isinstance(i.noun, kind))
        return next(fitting, None)

    def take(self, links: Collection[str], kind: type | tuple[type, ...] = object) -> Complement | None:
        if item := self.find(links, kind):
            self.items.remove(item)
        return item

    def noun(self, links: Collection[str], kind: type[Kind]) -> Kind | None:
        item = self.take(links, kind)
        return item.noun if item and isinstance(item.noun, kind) else None

    def particle(self, *links: str) -> str | None:
        """Alone or with `the room`, which adds nothing to it."""
        for item in self.items:
            if item.link in links and item.noun in (None, Region("room")):
                self.items.remove(item)
                return item.link
        return None

    def amount(self, *units: str) -> float | None:
        for item in self.items:
            if isinstance(item.noun, Measure) and item.noun.unit in units:
                self.items.remove(item)
                if item.link not in ("", "for", "by", "to", "at", "toward"):
                    self.items.append(Complement(item.link, None, item.token))
                return item.noun.amount
        return None


def read_manner(cursor: Cursor, scope: Scope, found: Complements) -> bool:
    """One adverb or cue, which may come before a verb as well as after it."""
    vocabulary, token = scope.vocabulary, cursor.token
    if token.text in ("on", "by") and cursor.ahead().kind == "quote":
        found.cue = Cue(cursor.typed(cursor.ahead())[1:-1], arrive=token.text == "by")
        cursor.at += 2
    elif cursor.sees(scope.names):
        return False
    elif gait := cursor.take(vocabulary.manners):
        found.gait = gait
    elif mood := cursor.take(vocabulary.tones):
        found.mood = mood
    elif position := cursor.take(vocabulary.positions):
        found.facing = -float(position) if scope.mirrored else float(position)
    elif cursor.take(vocabulary.words["slightly"], exact=True):
        found.slightly = True
    elif token.text == "half" and cursor.ahead().text == "a":
        return False
    elif not cursor.take(vocabulary.words["filler"], exact=True):
        if scope.strict or not (token.text.endswith("ly") and len(token.text) > 4):
            return False
        cursor.advance()
    return True


def read_complements(cursor: Cursor, scope: Scope, found: Complements) -> None:
    while not cursor.done:
        start = cursor.at
        if read_manner(cursor, scope, found):
            _join_manners(cursor, scope)
            continue
        if not (scope.strict or found.items) and _sees_an_idle_participle(cursor, scope):
            cursor.advance()
        elif cursor.accept(",", "-") and not (_carries_on(cursor, scope) or _passes_an_aside(cursor, scope, found)):
            cursor.at = start
            return
        _pass_support(cursor, scope)
        _pass_simile(cursor, scope)
        if cursor.at > start:
            continue
        if not (item := _complement(cursor, scope, found)):
            cursor.at = start
            return
        found.items.append(item)
        if isinstance(item.noun, People) and item.noun.ids:
            scope.mentioned.append(item.noun.ids)


def _sees_an_idle_participle(cursor: Cursor, scope: Scope) -> bool:
    """`Comes tumbling in`, `lies sleeping on the sofa`. Not `enters showing in Anna`, which is a move of its own."""
    if not cursor.token.text.endswith("ing"):
        return False
    verb, link = cursor.peek(scope.vocabulary.verbs), cursor.ahead().text
    if link in ("in", "out") and not (verb and verb.meaning in ("escort", "lead", "carry", "admit")):
        return True
    is_a_piece = scope.vocabulary.kind_of(f"{cursor.ahead(2).text} {cursor.ahead(3).text}")
    return not verb and link in ("on", "upon", "at", "by", "beside") and bool(is_a_piece)


def _passes_an_aside(cursor: Cursor, scope: Scope, found: Complements) -> bool:
    """After the first comma of `walks, in silence, to the door`."""
    start, vocabulary = cursor.at, scope.vocabulary
    for _ in range(0 if scope.strict or found.items else _LONGEST_ASIDE):
        if cursor.token.kind != "word" or sees_finite_verb(cursor, scope) or cursor.sees(scope.names):
            break
        cursor.advance()
        if cursor.accept(","):
            if cursor.peek(vocabulary.links) in _ONWARD:
                return not cursor.typed(cursor.ahead())[:1].isupper()  # `, to ANNA` says who is spoken to
            break
    cursor.at = start
    return False


def _join_manners(cursor: Cursor, scope: Scope) -> None:
    """`Slowly and sadly to the door` goes on, but `slowly and sadly sits` does not."""
    start = cursor.at
    joined = cursor.accept("and") and cursor.token.text.endswith("ly") and read_manner(cursor, scope, Complements())
    cursor.at = start + bool(joined and not cursor.sees(scope.vocabulary.verbs))


def _carries_on(cursor: Cursor, scope: Scope) -> bool:
    """After a comma."""
    vocabulary = scope.vocabulary
    if not scope.strict and cursor.token.text in ("left", "right") and cursor.ahead().kind != "word":
        return True
    is_cue = cursor.token.text in ("on", "by") and cursor.ahead().kind == "quote" and cursor.ahead(2).text in ("", ".")
    is_position = cursor.sees(vocabulary.positions)
    is_side = [cursor.ahead(n).text for n in range(3)] in (["to", "the", "left"], ["to", "the", "right"])
    return (
        is_cue
        or (cursor.token.text == "followed" and not scope.strict)
        or is_position
        or is_side
        or cursor.peek(vocabulary.links) in ("with", "followed by", "through", "by", "from")
    )


def _complement(cursor: Cursor, scope: Scope, found: Complements) -> Complement | None:
    start, vocabulary = cursor.at, scope.vocabulary
    joins = cursor.sees(vocabulary.words["then"]) or cursor.sees(vocabulary.words["meanwhile"])
    if (
        (joins or cursor.sees(vocabulary.words["except"]))
        and not cursor.sees(scope.names)
        and cursor.peek(vocabulary.links) not in ("to", "beside")
    ):  # `as far as`, `next to`
        return None
    if not scope.strict and sees_a_turned_back(cursor):
        return None
    link = _link(cursor, scope)
    named = cursor.at
    if link in _PARTICLES or (link and _is_manner(cursor, scope)):
        return Complement(link, None, cursor.since(start))
    ids = owner(cursor, scope) if link in ("on", "at", "by", "to") else None
    if ids and (link, cursor.token.text) in _CLOSE and cursor.ahead().text != "of":
        return Complement(_CLOSE[link, cursor.advance().text], People(ids), cursor.since(named))
    cursor.at = named
    if link in ("to", "at", "on") and (ids := _side_of_another(cursor, scope)) is not None:
        return Complement("beside", People(ids), cursor.since(named))
    if link in ("with", "followed by", "after") and not scope.strict:
        ids = people(cursor, scope, arriving=found.arriving and link != "after", before_verb=False)
        if ids and cursor.token.text != "'s":
            cursor.at += cursor.token.text == "following" and not cursor.ahead().text.isalpha()
            return Complement(link, People(ids), cursor.since(named))
        cursor.at = named
    if link and cursor.sees(vocabulary.links) and cursor.token.text not in ("up", "down", "back"):
        return Complement(link, None, cursor.since(start))
    target = noun(cursor, scope, found.wants_a_place and link in ("", "to", "at", "in"))
    if not scope.strict and cursor.since(named).text == "it" and link in _TO_A_THING:
        target = last_thing(cursor, scope) or target
    others = tuple(who for who in scope.present if who not in scope.subject)
    if link == "between" and target == People(()) and len(others) == 2:
        target = People(others)
    is_bare = cursor.tokens[named].text not in ARTICLES and cursor.tokens[named - 1].text in ("out", "off")
    if is_bare and not scope.strict and isinstance(target, Thing) and not (target.solid or target.elsewhere):
        target = None  # `goes out herself`, `goes off unnoticed`
    if target is None or (isinstance(target, People) and not scope.strict and _starts_a_clause(cursor, scope)):
        cursor.at = named
        return Complement(link, None, cursor.since(start)) if link else None
    if isinstance(target, People) and cursor.accept("'s"):
        if side := cursor.accept(*_OWN_SIDES):
            return Complement(_OWN_SIDES[side], target, cursor.since(named))
        owned = noun(cursor, scope)
        target = Thing(cursor.since(named).text, False, False) if not isinstance(owned, Thing) else owned
    if link == "between":
        if not (cursor.accept("and") and (second := noun(cursor, scope))):
            if isinstance(target, People) and len(target.ids) == 2:
                return Complement(link, People(target.ids[:1]), cursor.since(named), People(target.ids[1:]))
            raise Puzzle("say between which two, as in 'between Anna and the desk'", cursor.since(start))
        return Complement(link, target, cursor.since(named), second)
    return Complement(link, target, cursor.since(named))


def sees_a_turned_back(cursor: Cursor) -> bool:
    """`With her back to him` is no way back to him."""
    return cursor.token.text == "with" and cursor.ahead().text in POSSESSIVES and cursor.ahead(2).text == "back"


def _side_of_another(cursor: Cursor, scope: Scope) -> Ids | None:
    """`Her left` is no side of the stage when it is a man who moves."""
    pronoun = {"his": "him", "her": "her"}.get(cursor.token.text)
    if scope.strict or not pronoun or cursor.ahead().text not in ("left", "right"):
        return None
    after = cursor.ahead(2)
    if any(scope.fits(who, pronoun) for who in scope.subject) or (
        after.kind == "word" and after.text not in ("side", "and") and not scope.vocabulary.links.get(after.text)
    ):
        return None
    cursor.at += 2 + (after.text == "side")
    return scope.pronoun(pronoun)


def _pass_support(cursor: Cursor, scope: Scope) -> None:
    """`Leaning on a stick` says only how someone walks."""
    words = [cursor.ahead(n).text for n in range(4)]
    is_leaning = words[0] == "leaning" and words[1] in ("on", "upon") and words[2] in ARTICLES
    cursor.at += 4 * (is_leaning and not scope.strict and words[3] in _SUPPORTS)


def _pass_simile(cursor: Cursor, scope: Scope) -> None:
    """To the `to` of `turns like a tired child to him`."""
    if scope.strict or cursor.token.text != "like" or cursor.ahead().text not in ("a", "an"):
        return
    for count in range(3, _LONGEST_ASIDE):
        word = cursor.ahead(count - 1)
        if word.kind != "word" or scope.vocabulary.links.get(word.text) or word.text.endswith(("ing", "who")):
            return
        if scope.vocabulary.links.get(cursor.ahead(count).text) in _ONWARD:
            cursor.at += count
            return


def _link(cursor: Cursor, scope: Scope) -> str:
    """Empty if there is none, or if it is the start of an area, as in `up left`."""
    start, links = cursor.at, scope.vocabulary.links
    if cursor.sees(scope.names):
        return ""
    if cursor.accept("followed"):  # `followed, reluctantly, by`
        while cursor.accept(",") or read_manner(cursor, scope, Complements()):
            pass
        if cursor.accept("by"):
            return "followed by"
        cursor.at = start
    if cursor.token.text == "leaning" and cursor.ahead().text in ("on", "upon"):
        cursor.at += 2
        is_on_an_arm = owner(cursor, scope) and cursor.token.text == "arm"
        cursor.at = start + bool(is_on_an_arm)
    link = cursor.take(links) or ""
    end = cursor.at
    if link == "onstage" and cursor.sees(scope.vocabulary.areas) and cursor.tokens[start].text == "on":
        cursor.at = start + 1  # `on stage right`
        return "on"
    if link in ("up", "down"):
        cursor.at = start
        is_area = isinstance(noun(cursor, scope), Bearing) and cursor.at > end
        cursor.at = start if is_area else end
        return "" if is_area else link
    if link in ("to", "at", "on"):
        cursor.accept("the")
        if (relation := cursor.take(links)) in (*RELATIONS, "between") and relation:
            link = relation
        else:
            cursor.at = end
    return _OTHER_SIDE.get(link, link) if scope.mirrored else link


def _is_manner(cursor: Cursor, scope: Scope) -> bool:
    start = cursor.at
    found = read_manner(cursor, scope, Complements()) and cursor.tokens[start].text not in ("all", "both")
    cursor.at = start
    return found


def _starts_a_clause(cursor: Cursor, scope: Scope) -> bool:
    return sees_finite_verb(cursor, scope) and not cursor.sees(scope.vocabulary.links)
