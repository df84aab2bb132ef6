"""One person moving another: `shows Anna in`, `leads her out`, `helps him up`, `draws her down on the sofa`."""

from dataclasses import replace

from arstage.blocking.grammar.complements import Complements
from arstage.blocking.grammar.doing import DOING, is_seat
from arstage.blocking.grammar.doors import enter, is_exit, leave
from arstage.blocking.grammar.nouns import Region, Thing
from arstage.blocking.grammar.people import OBJECT_PRONOUNS, people, person
from arstage.blocking.grammar.places import Clause
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import Cursor, Puzzle, Token
from arstage.blocking.moves import Action, AtCharacter, Cross, Do, Exit, Lead, Near, Rise

ESCORTING = ("lead", "escort", "urge", "carry", "take", "admit")


def read_escorted(cursor: Cursor, scope: Scope) -> tuple[Ids, str] | None:
    """Who is moved, and any `in` or `out` before their name. Not `takes her hat`, nor `shows Anna the letter`."""
    start = cursor.at
    way = cursor.accept("in", "out") or ""
    ids = None
    if not way and cursor.token.text in OBJECT_PRONOUNS:
        is_let_in = cursor.ahead().text == "in" and cursor.ahead(2).text in ("", ".", ",", ";", "and")
        if is_let_in and not scope.strict and cursor.token.text != "them":
            ids = scope.newcomer(cursor.advance().text)
        else:
            ids = person(cursor, scope, OBJECT_PRONOUNS)
    ids = people(cursor, scope, arriving=way == "in", before_verb=False) if ids is None else ids
    ends = cursor.token.kind in ("mark", "end") or cursor.token.text == "and" or cursor.token.text.endswith("ly")
    ends |= cursor.sees(scope.vocabulary.words["filler"])
    is_things = cursor.tokens[start].text == "them" and not ids
    if ids is not None and not is_things and (ends or cursor.sees(scope.vocabulary.links)):
        return ids, way
    cursor.at = start
    return None


def escort(
    scope: Scope, subject: Ids, moved: Ids, way: str, meaning: str, verb: Token, rest: Complements
) -> list[tuple[str, Action]]:
    """All of these moves are made together."""
    moved = tuple(who for who in moved if who not in subject)
    if not moved:
        raise Puzzle("it is not clear who is moved, so give the name", verb)
    clause = Clause(scope, moved[0], "escort", verb, replace(rest, items=list(rest.items)))
    moves = _moves(clause, subject, moved, way, meaning)
    if scope.strict and clause.rest.items:
        item = clause.rest.items[0]
        raise Puzzle(f"'{item.token.text}' does not go with '{verb.text}'", item.token)
    return moves


def _to_oneself(clause: Clause, mover: str) -> Action | None:
    """`Draws Anna to him`, `pulls her down beside him`."""
    item, them = clause.rest.find(("to", "toward", "beside")), AtCharacter(character=mover)
    pronoun = item.token.text.removesuffix("self") if item else ""
    if not clause.verb.text.startswith(("draw", "pull")) or pronoun not in ("him", "her"):
        return None
    if not clause.scope.fits(mover, pronoun):
        return None
    return Do(business="sit", target=them) if clause.rest.particle("down") else Cross(place=Near(of=them))


def _moves(clause: Clause, subject: Ids, moved: Ids, way: str, meaning: str) -> list[tuple[str, Action]]:
    scope, rest = clause.scope, clause.rest
    is_inward = any(item.link in ("in", "into") and item.noun in (None, Region("room")) for item in rest.items)
    is_inward |= way == "in" or (meaning == "admit" and not clause.verb.text.startswith("let"))
    is_inward |= subject[0] in scope.just_entered and clause.verb.text.endswith("ing")  # `enters, leading Ben`
    away = [
        who for who in (*subject, *moved) if who not in scope.present or (who in moved and who in scope.unannounced)
    ]
    if clause.verb.text == "admitting":
        away += [who for who in moved if who not in away]  # so their exit was missed
    if is_inward and moved[0] in away:
        entrance = enter(clause)[0]
        return [(who, entrance) for who in away]
    if clause.is_off or meaning == "admit":
        raise clause.incomplete()
    if subject[0] in scope.just_left and clause.verb.text.endswith("ing") and meaning != "urge":
        return [(who, Exit()) for who in moved]  # `goes out, taking Ben with her`
    is_put_out = [(item.link, item.noun) for item in rest.items[:1]] == [("out", None)]
    is_put_out &= not scope.strict and clause.verb.text.startswith(("push", "shov", "thrust", "driv", "get", "forc"))
    if meaning == "urge" and (is_put_out or rest.find(("out",), Region)):
        return [(who, Exit()) for who in moved]
    if meaning == "urge" and not scope.strict and (own := _to_oneself(clause, subject[0])):
        return [(moved[0], own)]
    if meaning != "urge" and (way == "out" or is_exit(clause)):
        departure = leave(clause)[0]
        return [(who, departure) for who in (*subject, *moved)]
    goal = rest.find(("to",), Thing)
    is_up = [(item.link, item.noun) for item in rest.items] == [("up", None)] or (
        not rest.items and clause.verb.text.startswith("rais")
    )
    if meaning in ("urge", "escort") and (is_up or (goal and goal.token.text.split()[-1] in ("rise", "feet"))):
        rest.items.clear()
        return [(who, Rise()) for who in moved]
    if not scope.strict:
        rest.take(("by",), Thing)  # `takes him by the throat` is not where to
    if goal and rest.particle("down"):  # `draws her down to the sofa`
        rest.items[rest.items.index(goal)] = replace(goal, link="on")
    seat = rest.find(("on", "in", "into"), Thing)
    if seat and is_seat(clause, clause.piece(seat)):
        return [(moved[0], action) for action in DOING["sit"](clause)]
    if (meaning != "urge" or rest.find(("to", "toward"))) and (place := clause.place()):
        return [(subject[0], Lead(partner=moved[0], place=place))]
    if meaning == "lead" and (shift := clause.shift()):
        return [(subject[0], Lead(partner=moved[0], place=shift))]
    raise clause.incomplete()
