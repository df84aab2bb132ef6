"""Moves that have no verb of their own: `the door opens to admit Anna`, `goes to the door and out`."""

from itertools import takewhile

from arstage.blocking.grammar.complements import Complements, read_complements
from arstage.blocking.grammar.lookahead import STOPS
from arstage.blocking.grammar.nouns import Thing
from arstage.blocking.grammar.people import people
from arstage.blocking.grammar.predicates import Direction, moves_of
from arstage.blocking.grammar.scope import Scope
from arstage.blocking.grammar.tokens import Cursor
from arstage.blocking.moves import AtPiece, Cross, Enter, Exit, Lead, Shift, Side


def sees_an_admission(cursor: Cursor) -> bool:
    """The `admit` of `The door opens to admit Anna`, or the `also` of `The door blows in, also Anna`."""
    if cursor.token.text not in ("admit", "also"):
        return False
    said = list(takewhile(lambda word: word not in STOPS, (t.text for t in reversed(cursor.tokens[: cursor.at]))))
    return "door" in said and (said[0] == "to" if cursor.token.text == "admit" else "in" in said[:3])


def admitted(cursor: Cursor, scope: Scope) -> list[Direction]:
    """Nothing is passed unless somebody is."""
    start = cursor.at
    if sees_an_admission(cursor):
        cursor.advance()
        ids = people(cursor, scope, arriving=True, before_verb=False) or ()
        if ids := tuple(who for who in ids if who not in scope.present or who in scope.unannounced):
            scope.mentioned.append(ids)
            return [Direction(scope.cast[who], Enter(by=AtPiece(piece="door")), who != ids[0]) for who in ids]
    cursor.at = start
    return []


def _next_leg(cursor: Cursor, scope: Scope, last: Direction) -> list[Direction]:
    """The end of `goes to the door, then to the window`. Not `then to Anna`, which says who is spoken to."""
    start, rest = cursor.at, Complements()
    if cursor.tokens[start - 1].text in ("and", "then") and cursor.peek(scope.vocabulary.links) in ("to", "toward"):
        said = [token.text for token in cursor.tokens[:start]]
        comes_straight_after = {"look", "looks", "looking", "points", "turns", *STOPS}.isdisjoint(said[-8:])
        read_complements(cursor, scope, rest)
        goal = rest.items[0].noun if rest.items else None
        if comes_straight_after and isinstance(goal, Thing) and (goal.known or scope.vocabulary.kind_of(goal.name)):
            return moves_of(scope, (last.character.id,), "go", cursor.since(start), rest)
    cursor.at = start
    return []


def onward(cursor: Cursor, scope: Scope, before: list[Direction]) -> list[Direction]:
    """The end of `goes to the door and out`, or `and back`. An exit that it takes further is dropped from `before`."""
    start, last, word = cursor.at, before[-1], cursor.token.text
    if isinstance(last.action, Cross) and (leg := _next_leg(cursor, scope, last)):
        return leg
    is_paired = cursor.tokens[start - 2].text in ("in", "forward")  # `in and out`
    if cursor.tokens[start - 1].text != "and" or word not in ("out", "back") or is_paired:
        return []
    if word == "back":
        is_all = isinstance(last.action, Cross) and cursor.ahead().text in ("", ",", "again", *STOPS)
        cursor.at += is_all
        return [Direction(last.character, Cross(place=Shift(way="on")))] * is_all
    rest = Complements()
    read_complements(cursor, scope, rest)
    if isinstance(last.action, Cross | Lead | Exit) and not cursor.token.text.isalpha():
        is_bare = len(rest.items) == 1 and rest.items[0].noun is None
        departure = moves_of(scope, (last.character.id,), "exit", cursor.since(start), rest)[-1]
        if isinstance(getattr(departure.action, "by", None), Side) or (is_bare and not isinstance(last.action, Exit)):
            if isinstance(last.action, Exit):
                before.pop()
            led = [last.action.partner] if isinstance(last.action, Lead) else []
            return [departure, *(Direction(scope.cast[who], departure.action, True) for who in led)]
    cursor.at = start
    return []
