"""`Turns` and `faces`."""

from dataclasses import replace

from arstage.blocking.grammar.complements import Complement
from arstage.blocking.grammar.nouns import Bearing, People, Region, Thing, tangible
from arstage.blocking.grammar.places import Clause
from arstage.blocking.grammar.tokens import Puzzle
from arstage.blocking.moves import (
    Action,
    AtCharacter,
    AtPiece,
    Face,
    TheOthers,
    Toward,
    Watch,
)

_FACINGS = {"D": 0, "L": 90, "U": 180, "R": -90, "front": 0, "out": 0, "down": 0, "up": 180, "back": 180, "rear": 180}


def turn(clause: Clause) -> list[Action]:
    rest, strict = clause.rest, clause.scope.strict
    if (facing := clause.facing()) is not None:
        return [Face(target=Toward(degrees=facing))]
    if (
        clause.meaning == "turn back"
        or rest.particle("away", *() if strict else ("aside",))
        or (rest.find(("from",)) and len(rest.items) == 1)
    ):
        item = rest.take(("on", "to", "from", "toward"))
        if item and item.noun == Region("front"):
            return [Face(target=Toward(degrees=180))]
        is_vague = item and (item.noun == People(()) or not getattr(item.noun, "solid", True))
        return [
            Face(target=clause.target(item) if item and (strict or not is_vague) else _partner(clause, True), away=True)
        ]
    if (degrees := rest.amount("degrees", "")) is not None:
        return [Face(target=Toward(degrees=degrees % 360 if abs(degrees) < 1e9 else 0))]
    item = rest.take(("to", "toward")) or rest.take(("on",), People)
    item = item or rest.take(("",), object if strict or clause.meaning == "face" else Bearing)
    if item:
        rest.particle("round", "back")
        if item.token.text in ("the others", "the rest") or (item.token.text == "them" and not strict):
            return [Face(target=TheOthers())]
        way = getattr(item.noun, "letters", None) or (item.noun.name if isinstance(item.noun, Region) else "")
        return [Face(target=Toward(degrees=_FACINGS[way]) if way in _FACINGS else clause.target(item))]
    if strict and (rest.particle("round") or clause.verb.text.endswith(("round", "about"))):
        return [_about_turn(clause)]
    if strict and (way := rest.particle("out", "up", "down", "back")):
        return [Face(target=Toward(degrees=_FACINGS[way]))]
    # A bare `Turning` on one's own line is toward whoever one is talking to.
    if rest.find(("", "up", "down", "on", "off", "out", "across")) or (
        not strict and rest.particle("to", "up", "down")
    ):
        raise clause.incomplete()
    rest.particle("round", "back")
    if strict or (
        clause.who in clause.scope.speakers and (rest.is_last or clause.scope.vocabulary.tones.get(rest.next_word))
    ):
        return [Face(target=_partner(clause))]
    where = rest.find(("in",), Thing)
    if where and isinstance(where.noun, Thing) and clause.is_furniture(where.noun):
        rest.items.remove(where)  # `turns in her chair`
    if rest.find(("into", "in", "against", "round")):
        raise clause.incomplete()
    return [Face(target=TheOthers())]


def _partner(clause: Clause, away: bool = False) -> AtCharacter | AtPiece | TheOthers:
    """Where a script leaves it in doubt, a turn to or from all the others will do for any one of them."""
    if away and not clause.scope.strict and clause.meaning != "turn back" and clause.who in clause.scope.landmarks:
        return clause.scope.landmarks[clause.who]
    try:
        return AtCharacter(character=clause.listener())
    except Puzzle:
        if clause.scope.strict:
            raise
        return TheOthers()


def _about_turn(clause: Clause) -> Face:
    """From the way that their last move left them, or else from the front."""
    last = clause.scope.last_move.get(clause.who)
    if isinstance(last, Face) and not isinstance(last.target, Toward):
        return last.changed(away=not last.away)
    facing = getattr(last.target if isinstance(last, Face) else last, "degrees", getattr(last, "facing", None))
    if facing is None and (landmark := getattr(getattr(last, "place", None), "of", None)):
        return Face(target=landmark, away=True)
    return Face(target=Toward(degrees=((facing or 0) + 180) % 360))


def turn_and_look(clause: Clause) -> list[Action]:
    rest, strict = clause.rest, clause.scope.strict
    item = rest.take(("at", "to", "toward", "", "out"))
    if item and item.noun == Region("front"):
        return [Face(target=Toward(degrees=0))]
    if not item and strict:
        return turn(clause)
    if not strict and _is_out_of_sight(clause, item):
        return [Face(target=TheOthers())]
    if item and not strict and item.link == "at" and isinstance(item.noun, Thing):
        item = replace(item, noun=tangible(item.noun, clause.scope) or item.noun)
    if not item or (isinstance(item.noun, Thing) and not (strict or item.noun.solid or item.noun.elsewhere)):
        raise clause.incomplete()
    rest.particle("up", "down", "back", "round", "across")
    return [Face(target=clause.target(item))]


def _is_out_of_sight(clause: Clause, item: Complement | None) -> bool:
    """`Turns and looks around`, or sees someone who has yet to come on: it is a turn all the same."""
    if not item:
        return bool(clause.rest.particle("round", "back"))
    return isinstance(item.noun, People) and bool(item.noun.ids) and set(item.noun.ids).isdisjoint(clause.scope.present)


def turn_head(clause: Clause) -> list[Action]:
    """With nothing more, it is toward whoever one is talking to."""
    rest = clause.rest
    if any(item.link in ("away", "from") for item in rest.items) and not rest.find(("to", "toward")):
        return turn(clause)
    item = rest.take(("at", "to", "toward", "on"), People) or rest.take(("at", "to", "toward"))
    if item and not (isinstance(item.noun, Thing) and not clause.is_fixed(item.noun)):
        return [Watch(target=clause.target(item))]
    if item or rest.items:
        raise clause.incomplete()
    return [Watch(target=AtCharacter(character=clause.listener()))]
