"""Clauses that borrow their verb from the one before: `and so does Ben`, `Ben likewise`, `and Ben to the left`."""

from arstage.blocking.grammar.complements import Complements, read_complements
from arstage.blocking.grammar.lookahead import MARKS
from arstage.blocking.grammar.nouns import Bearing
from arstage.blocking.grammar.people import people
from arstage.blocking.grammar.predicates import Direction, moves_of
from arstage.blocking.grammar.scope import Scope
from arstage.blocking.grammar.tokens import Cursor
from arstage.blocking.moves import Cross, Enter, Exit

_BEFORE = (("so", "does"), ("so", "do"), ("does",))
_AFTER = (("does", "the", "same"), ("do", "the", "same"), ("does", "likewise"), ("likewise",), ("also",), ("too",))
_MEANINGS = {Cross: "go", Enter: "enter", Exit: "exit"}


def echo(cursor: Cursor, scope: Scope, last: Direction) -> list[Direction]:
    """Nothing is passed unless there is one."""
    start = cursor.at
    is_same = _passes(cursor, _BEFORE) or cursor.tokens[start - 1].text == "also"
    ids = people(cursor, scope) if cursor.sees(scope.names) or cursor.token.text in ("he", "she") else None
    if ids and last.character.id not in ids:
        if (is_same or _passes(cursor, _AFTER)) and cursor.token.text in ("", *MARKS):
            return [Direction(scope.cast[who], last.action, True) for who in ids]
        name, rest = cursor.since(start), Complements()
        if not is_same and type(last.action) in _MEANINGS and _names_a_side(cursor):
            read_complements(cursor, scope, rest)
        if len(rest.items) == 1 and isinstance(rest.items[0].noun, Bearing) and cursor.token.text in ("", *MARKS):
            return moves_of(scope, ids, _MEANINGS[type(last.action)], name, rest)
    cursor.at = start
    return []


def _names_a_side(cursor: Cursor) -> bool:
    return cursor.token.text in ("left", "right") or (
        cursor.token.text in ("to", "from") and cursor.ahead().text == "the"
    )


def _passes(cursor: Cursor, phrases: tuple[tuple[str, ...], ...]) -> bool:
    for phrase in phrases:
        if all(cursor.ahead(n).text == word for n, word in enumerate(phrase)):
            cursor.at += len(phrase)
            return True
    return False
