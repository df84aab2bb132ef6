"""Where a verb means other than it says: `takes centre`, `gives her a kiss`, `goes and opens the door`."""

from arstage.blocking.grammar.complements import Complement, Complements
from arstage.blocking.grammar.nouns import Bearing, People, Thing, measure, noun
from arstage.blocking.grammar.people import OBJECT_PRONOUNS, owner, person
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor

_GIVEN = {"kiss": "", "embrace": "", "strike": "", "nod": "to", "wave": "to", "bow": "to", "curtsy": "to", "look": "at"}


def read_idiom(cursor: Cursor, scope: Scope, meaning: str, rest: Complements) -> str:
    """The meaning that the verb turns out to have. If it is another, its object is added to `rest`."""
    start = cursor.at
    readers = {"take": (_steps, _place, _hand, _in_arms), "give": (_gesture,), "put": (_arm,), "go": (_errand,)}
    for reader in readers.get(meaning, ()):
        if found := reader(cursor, scope, rest):
            return found
        cursor.at = start
    return meaning


def _steps(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    start = cursor.at
    found, cursor.at = measure(cursor, scope), start
    return "step" if found else None


def _place(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    if cursor.token.text in (*POSSESSIVES, "up", "down"):
        return None
    place = noun(cursor, scope)
    place = Bearing("C") if cursor.since(start).text in ("stage", "the stage", "the floor") else place
    if not isinstance(place, Bearing):
        return None
    rest.items.append(Complement("to", place, cursor.since(start)))
    return "go"


def _errand(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """To go and open the door, or to go to open it, is to go to the door."""
    is_over = cursor.accept("over", "across")
    if scope.strict or not cursor.accept("and", "to"):
        return None
    if not cursor.take(scope.vocabulary.words["working"]):
        if not is_over or cursor.tokens[cursor.at - 1].text == "to" or cursor.sees(scope.vocabulary.verbs):
            return None
        cursor.advance()  # whatever it is that one goes over and does
    start, piece = cursor.at, noun(cursor, scope)
    if not (isinstance(piece, Thing) and (scope.vocabulary.kind_of(piece.name) or (is_over and piece.solid))):
        return None
    rest.items.append(Complement("to", piece, cursor.since(start)))
    return "go"


def _hand(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    cursor.accept("both")
    ids = owner(cursor, scope)
    if ids is None or not cursor.accept("hand", "hands", "arm") or cursor.token.text in ("away", "from", "off", "out"):
        return None
    return _done_to(ids, "", cursor, start, rest, "take hand")


def _in_arms(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    ids = person(cursor, scope, OBJECT_PRONOUNS)
    if ids is not None and [cursor.ahead(n).text for n in range(3)] == ["by", "the", "hand"]:
        is_all = not cursor.ahead(3).text.isalpha() or cursor.ahead(3).text == "and"
        return _done_to(ids, "", cursor, start, rest, "take hand") if is_all else None
    if ids is None or not (cursor.accept("in", "into") and cursor.accept(*POSSESSIVES) and cursor.accept("arms")):
        return None
    return _done_to(ids, "", cursor, start, rest, "embrace")


def _gesture(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    ids = person(cursor, scope, OBJECT_PRONOUNS)
    verb = cursor.take(scope.vocabulary.verbs) if ids is not None and cursor.accept("a", "an") else None
    if ids is None or not verb or verb.meaning not in _GIVEN:
        return None
    return _done_to(ids, _GIVEN[verb.meaning], cursor, start, rest, verb.meaning)


def _arm(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    cursor.accept(*ARTICLES)
    if not (cursor.accept("arm", "arms") and cursor.accept("round", "around", "about")):
        return None
    start = cursor.at
    ids = owner(cursor, scope)
    if ids is None or not cursor.accept("neck", "waist", "shoulder", "shoulders"):
        cursor.at = start
        ids = person(cursor, scope, OBJECT_PRONOUNS)
    return None if ids is None else _done_to(ids, "", cursor, start, rest, "embrace")


def _done_to(ids: Ids, link: str, cursor: Cursor, start: int, rest: Complements, meaning: str) -> str:
    rest.items.append(Complement(link, People(ids), cursor.since(start)))
    return meaning
