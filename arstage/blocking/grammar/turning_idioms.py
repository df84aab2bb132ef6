"""Where the words after `turns` say what the turn is toward: `turns to look at her`, `turns as if to go`."""

from arstage.blocking.grammar.complements import Complements, read_manner, sees_a_turned_back
from arstage.blocking.grammar.people import OBJECT_PRONOUNS, SUBJECT_PRONOUNS, person
from arstage.blocking.grammar.scope import Scope
from arstage.blocking.grammar.tokens import ARTICLES, Cursor

_LONGEST_ASIDE = 8  # words


def _to_look(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """`Turns a little to look at her`, `turns slowly, sees him`, `turns so that she can see the hill`."""
    while not scope.strict and (cursor.accept("round") or read_manner(cursor, scope, Complements())):
        pass
    if not (joint := cursor.accept("to", *() if scope.strict else (",", "and", "so"))):
        return None
    if joint == "so":
        cursor.accept("that")
        if not (cursor.accept(*SUBJECT_PRONOUNS) and cursor.accept("can")):
            return None
    if joint == "and" and cursor.token.text == "through":  # `and through the open door looks`
        cursor.at += next((n for n in range(2, 6) if scope.vocabulary.has("seeing", cursor.ahead(n).text)), 0)
    if not cursor.take(scope.vocabulary.words["seeing"]):
        return None
    has_an_object = cursor.token.text in (*ARTICLES, *OBJECT_PRONOUNS, "at", "out", "to", "toward") or cursor.sees(
        scope.names
    )
    return "turn and look" if has_an_object or joint == "to" else None


def _as_if_to_go(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """The going is in doubt, but not the turn."""
    cursor.accept(",")
    is_leaving = (
        cursor.accept("as") and cursor.accept("if", "though") and cursor.accept("to") and cursor.accept("go", "leave")
    )
    return "turn back" if is_leaving and not cursor.token.text.isalpha() else None


def _past_an_aside(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """To the `to` of `turns, appealing, to Anna` and `turns as if for help to him`."""
    if scope.strict or not (cursor.token.text == "," or cursor.sees(scope.vocabulary.words["doubt"])):
        return None
    for _word in range(_LONGEST_ASIDE):
        cursor.advance()
        if cursor.token.text in ("to", "toward"):
            at, cursor.at = cursor.at, cursor.at + 1
            ids, cursor.at = person(cursor, scope, OBJECT_PRONOUNS), at
            return "turn" if ids and not set(ids).isdisjoint(scope.present) else None
        if (
            cursor.token.text in ("", ".", ";", "-", "and")
            or getattr(cursor.peek(scope.vocabulary.verbs), "form", "plain") != "plain"
            or cursor.sees(scope.names)
        ):
            break
    return None


def back_turned(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """`Stands with her back to him`."""
    is_turned = sees_a_turned_back(cursor)
    cursor.at += 3 * is_turned
    return "turn back" if is_turned else None


AFTER_A_TURN = (_to_look, _as_if_to_go, _past_an_aside)
