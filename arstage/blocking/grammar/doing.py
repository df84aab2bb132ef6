"""Verbs of posture, business, looks and moods."""

from dataclasses import replace

from arstage.blocking.grammar.complements import RELATIONS
from arstage.blocking.grammar.doors import enter, leave
from arstage.blocking.grammar.going import climb, is_a_flight
from arstage.blocking.grammar.handling import handle
from arstage.blocking.grammar.nouns import Bearing, People, Region, Thing, tangible
from arstage.blocking.grammar.places import Clause
from arstage.blocking.grammar.tokens import POSSESSIVES, Puzzle
from arstage.blocking.grammar.travel import Reading, step
from arstage.blocking.moves import (
    LONGEST_S,
    Action,
    AtCharacter,
    AtPiece,
    Cross,
    Do,
    Enter,
    Face,
    Feel,
    InArea,
    Near,
    Relax,
    Rise,
    Stand,
    Toward,
    Watch,
)
from arstage.figures.acting.business import all_business

_HAND_HELD_S = 3.0
SEATS = ("sofa", "armchair", "chair", "rocker", "seat", "stool", "bench", "throne", "ottoman", "bed")


def _seconds(clause: Clause, business: str) -> float | None:
    seconds = clause.rest.amount("seconds")
    if seconds is not None and not ("seconds" in all_business()[business].given and 0 <= seconds <= LONGEST_S):
        raise Puzzle(f"only what is held can be given a time, of up to {LONGEST_S:g} seconds", clause.verb)
    return seconds


def _walk_first(clause: Clause) -> list[Action]:
    """For `kneels beside her`."""
    try:
        place = clause.place()
    except Puzzle:
        if clause.scope.strict:
            raise
        return []
    return [Cross(place=place)] if place else []


def _sit(clause: Clause) -> list[Action]:
    rest, strict = clause.rest, clause.scope.strict
    if not strict and (rest.particle("up") or (rest.find(("",), Thing) and not rest.find(("on", "in"), Thing))):
        raise clause.incomplete()  # `sits up`, `sits thinking`: already seated
    if not strict and clause.who in clause.scope.seated and rest.particle("back", "forward"):
        raise clause.incomplete()
    if rest.find(("on",), Region):
        raise Puzzle("a figure can only sit on a piece of the set, but it can kneel or lie down", clause.verb)
    rest.particle("down", "back", "up")
    if not strict and (side := rest.find(("to", "at", "on"), Bearing)) and side.token.text.split()[0] in POSSESSIVES:
        rest.items.remove(side)  # `on her left` is by somebody, but it does not say whom
    if piece := _piece_to_sit_by(clause):
        return [Do(business="sit", target=piece, nearby=True, seconds=_seconds(clause, "sit"))]
    seat = rest.take(("on", "in", "into", "down", *(("at", "against") if strict else ())), Thing)
    if not (seat or rest.find(("at",), Thing)) and (neighbour := rest.take(("beside", "by", "with"), People)):
        is_here = strict or not set(getattr(neighbour.noun, "ids", ())).isdisjoint(clause.scope.present)
        target = clause.landmark(neighbour) if is_here else None
        return [Do(business="sit", target=target, seconds=_seconds(clause, "sit"))]
    if seat and not strict and seat.link == "on" and isinstance(seat.noun, Thing) and seat.token.text.startswith("a "):
        seat = replace(seat, noun=tangible(seat.noun, clause.scope) or seat.noun)
    if seat and not strict and isinstance(seat.noun, Thing) and (seat.noun.elsewhere or not seat.noun.solid):
        if seat.noun.elsewhere:
            raise clause.incomplete()
        seat = None  # `in silence`
    if seat and not strict and seat.link != "on" and not is_seat(clause, spot := clause.piece(seat)):
        return [Cross(place=Near(of=spot)), Do(business="sit")]  # `in the corner`
    if seat:
        own_seat = not strict and clause.piece(seat).piece == "seat"
        return [Do(business="sit", target=None if own_seat else clause.piece(seat), seconds=_seconds(clause, "sit"))]
    return [*_walk_first(clause), Do(business="sit", seconds=_seconds(clause, "sit"))]


def _piece_to_sit_by(clause: Clause) -> AtPiece | None:
    """The desk of `sits at the desk`, or of `crosses to the desk and sits`. It takes a chair."""
    scope, rest = clause.scope, clause.rest
    item = rest.find(("at", "by", "beside"), Thing)
    if rest.find(("on", "in", "into"), Thing):
        rest.items = [other for other in rest.items if other is not item or not scope.strict]  # it says which seat
        return None
    if item and not (scope.strict or getattr(item.noun, "solid", False)):
        return None
    piece: object = clause.piece(item) if item else None
    if clause.continues and not rest.find(("beside", "by", "at")):
        piece = getattr(getattr(scope.last_move.get(clause.who), "place", None), "of", None)
    if not isinstance(piece, AtPiece):
        return None
    kinds = {scope.vocabulary.pieces.get(word) for word in piece.piece.split()} - {None}
    is_for_sitting = not kinds.isdisjoint((*SEATS, "stairs", "platform")) or (scope.strict and not kinds)
    if is_for_sitting and not (item and item.link != "at"):
        return None
    rest.items = [other for other in rest.items if other is not item]
    return piece


def _sink(clause: Clause) -> list[Action]:
    """Onto a seat or the floor. Anything else that sinks or drops is no move."""
    rest, links = clause.rest, ("on", "in", "into", "to")
    if clause.scope.is_ghost(clause.who):
        return leave(clause)
    if _is_at_their_feet(clause):
        return [*_walk_first(clause), Do(business="kneel")]
    item = None if rest.find(("",)) else rest.find(links)
    if item and item.noun == Region("floor"):
        rest.items.remove(item)
        return [Do(business="fall")]
    if (
        item
        and isinstance(item.noun, Thing)
        and clause.scope.vocabulary.pieces.get(item.noun.name.split()[-1]) in SEATS
    ):
        return _sit(clause)
    is_down = any(own.link == "down" for own in rest.items) or clause.verb.text.endswith("down")
    is_bare = [(own.link, own.noun) for own in rest.items] in ([("back", None)], [("down", None)])
    if is_bare and clause.verb.text.startswith("sink") and clause.who not in clause.scope.seated:
        return _sit(clause)
    is_on_a_step = item and getattr(item.noun, "name", "").endswith(("step", "steps", "stairs"))
    if is_down and not rest.find(("",)) and (is_on_a_step or rest.find(("beside", "by", "at"), (People, Thing))):
        return _sit(clause)
    raise clause.incomplete()


def _is_at_their_feet(clause: Clause) -> bool:
    item = clause.rest.find(("beside",), People)
    return item is not None and item.token.text.endswith("feet") and not clause.rest.find(("on", "in", "into"), Thing)


def _lie(clause: Clause) -> list[Action]:
    rest = clause.rest
    down = rest.particle("down") or clause.verb.text.endswith("down")
    item = rest.take(("on", "in", *(("",) if clause.meaning == "lie on" else ())))
    if item and item.noun != Region("floor"):
        return [Do(business="lie on", target=clause.piece(item), seconds=_seconds(clause, "lie on"))]
    if not (item or down):
        raise clause.incomplete()
    return [*_walk_first(clause), Do(business="lie", seconds=_seconds(clause, "lie"))]


def _rise(clause: Clause) -> list[Action]:
    if clause.is_off and clause.scope.is_ghost(clause.who):
        return enter(clause)
    if clause.verb.text.endswith(" up") and (flight := clause.rest.find(("",), Thing)) and is_a_flight(clause, flight):
        return climb(clause, flight)  # `starts up the stairs`
    perch = clause.rest.find(("in", "into", "on"), Thing) if clause.verb.text.endswith(" up") else None
    if perch and getattr(perch.noun, "solid", False) and not clause.scope.strict:
        if clause.scope.vocabulary.kind_of((top := clause.piece(perch)).piece) == "sill" or (
            perch.link == "on" and is_seat(clause, top)
        ):
            return [Cross(place=Near(relation="on", of=top))]
        raise clause.incomplete()  # `jumps up into the cart` is a climb
    for item in () if clause.scope.strict else clause.rest.items[:1]:
        is_defiance = item.link == "to" and isinstance(item.noun, People) and clause.verb.text.startswith("stand")
        is_object = not item.link and isinstance(item.noun, Thing) and clause.verb.text.startswith("get")
        if is_defiance or is_object or (item.link, item.token.text) == ("to", "it"):
            raise clause.incomplete()  # `stands up to him`, `gets up courage`, `rises to it`
    goal = clause.rest.take(("to", "on"), Thing)
    if goal and not goal.token.text.endswith("feet") and (clause.scope.strict or goal.token.text.startswith("the ")):
        raise Puzzle("say 'rises and crosses to ...'", goal.token)
    clause.rest.particle("up")
    clause.rest.take(("from",), (Thing, Region))
    return [Rise()]


def _is_somewhere(clause: Clause) -> list[Action]:
    rest, strict = clause.rest, clause.scope.strict
    if clause.meaning != "stand" and rest.mood and not rest.items:
        return _feel(clause)
    if not strict and (clause.meaning == "start" or rest.find(("",), (Thing, People))):
        raise clause.incomplete()
    if clause.meaning == "stand" and [item.link for item in rest.items] in (["aside"], ["back"]):
        return step(clause)
    if clause.meaning == "stand" and not rest.items and (strict or clause.who in clause.scope.seated):
        return [Rise()]
    if strict and len(rest.items) == 1 and (way := rest.particle("up", "down")):
        return [Stand(place=InArea(area=way[0].upper() + "C"))]
    if clause.meaning == "stand" and (under := rest.take(("across",), People)):  # `stands over her`
        rest.items.append(replace(under, link="beside"))
    if not strict and [item.token.text.split()[-1] for item in rest.items if item.link == "on"] == ["feet"]:
        return [Rise()] * (clause.who in clause.scope.seated)
    is_in_a_doorway = any(item.link == "in" and getattr(item.noun, "name", "") == "door" for item in rest.items)
    if not (place := clause.place()):
        raise clause.incomplete()
    facing = clause.facing()
    if is_in_a_doorway and clause.is_off and clause.scope.speakers and clause.who in clause.scope.expected:
        return [Enter(by=AtPiece(piece="door"))]
    if clause.meaning == "stand" and (clause.continues or not (strict or clause.is_off)):
        return [Cross(place=place, facing=facing)]
    if not (strict or clause.is_off):
        raise clause.incomplete()  # where someone already is
    return [Stand(place=place, facing=facing)]


def _feel(clause: Clause) -> list[Action]:
    mood, clause.rest.mood = clause.rest.mood, None
    if not mood:
        raise clause.incomplete()
    return [Feel(mood=mood)]


def _look(clause: Clause) -> list[Action]:
    item = clause.rest.take(("at", "toward", "to", *(("",) if clause.meaning == "watch" else ())))
    item = item or clause.rest.take(("", "out"), (Region, Bearing) if clause.scope.strict else Region)
    if item and item.noun == Region("front"):
        clause.rest.particle("out")
        return [Face(target=Toward(degrees=0))]
    if not item:
        return _feel(clause)
    clause.rest.particle("up", "down", "back", "across", "round")
    if isinstance(item.noun, Thing) and not (clause.scope.strict or clause.is_fixed(item.noun)):
        raise clause.incomplete()  # most likely a prop
    return [Watch(target=clause.target(item))]


def _business(clause: Clause) -> list[Action]:
    business, rest, strict = all_business()[clause.meaning], clause.rest, clause.scope.strict
    seconds = _seconds(clause, business.name)
    if business.name == "fall" and _is_at_their_feet(clause):
        return _sink(clause)
    if business.name == "fall" and not strict and [item.link for item in rest.items] == ["down", "beside"]:
        return [*_walk_first(clause), Do(business="kneel")]
    if business.partner:
        if not (item := rest.take(("", "with"))):
            others = [who for who in clause.scope.subject if who != clause.who]
            if business.name == "shake hands" and not (others or rest.items):
                return [Do(business=business.name, target=AtCharacter(character=clause.listener()))]
            if len(others) != 1 or rest.items:
                raise clause.incomplete()
            is_first = clause.who == clause.scope.subject[0]  # `They kiss` is one move
            return [Do(business=business.name, target=AtCharacter(character=others[0]))] * is_first
        return [Do(business=business.name, target=AtCharacter(character=clause.other(item)))]
    if business.name == "lean" or "target_x" in business.given:
        item = rest.take(("on", "in", "at", "against") if business.name == "lean" else ("", "at", "to", "toward"))
        if not item and strict and (way := rest.particle("up", "down")) and business.name != "lean":
            return [Do(business=business.name, target=InArea(area=way[0].upper() + "C"), seconds=seconds)]
        if not item and business.name == "lean" and strict:
            return [Do(business="lean", seconds=seconds)]
        if not item or (isinstance(item.noun, Thing) and not (strict or clause.is_furniture(item.noun))):
            raise clause.incomplete()
        target = clause.piece(item) if business.name == "lean" else clause.target(item)
        if business.name == "lean" and not strict and is_seat(clause, target):
            raise clause.incomplete()  # `leans back in the chair`
        return [Do(business=business.name, target=target, seconds=seconds)]
    if not strict and rest.find(("",)):
        raise clause.incomplete()  # `bows her head`, `waves the letter`
    if business.is_gesture:
        item = rest.take(("at", "to", "toward"), object if strict else People)
        return [Do(business=business.name, target=clause.target(item) if item else None, seconds=seconds)]
    rest.particle("down")
    if business.name == "fall" and (floor := rest.find(("to", "on"), Region)):
        rest.items.remove(floor)
    if not strict and business.name in ("fall", "jump", "leap") and (rest.items or business.name != "fall"):
        raise clause.incomplete()  # `falls into a chair`, `jumps at the noise`
    if business.name in ("bow", "curtsy", "kneel") and (item := rest.take(("to",), object if strict else People)):
        return [Do(business=business.name, target=clause.target(item), seconds=seconds)]
    walk = _walk_first(clause) if strict or rest.find((*RELATIONS, "by", "at")) else []
    return [*walk, Do(business=business.name, seconds=seconds)]


def is_seat(clause: Clause, target: object) -> bool:
    return isinstance(target, AtPiece) and clause.scope.vocabulary.kind_of(target.piece) in SEATS


def _take_hand(clause: Clause) -> list[Action]:
    if not (item := clause.rest.take(("",), People)):
        raise clause.incomplete()
    partner = AtCharacter(character=clause.other(item))
    walk: list[Action] = [Cross(place=Near(of=partner))] * clause.scope.strict  # a script would have said so
    return [*walk, Do(business="hold out", target=partner, seconds=_HAND_HELD_S)]


def turn_to_position(clause: Clause) -> list[Action]:
    """A body position that the verb had no use for, as in `Kn PL`."""
    facing = clause.facing()
    return [] if facing is None else [Face(target=Toward(degrees=facing))]


HANDLING = ("take", "pick up", "put", "give", "carry")
DOING: dict[str, Reading] = {
    **{name: _business for name, business in all_business().items() if business.verb},
    **dict.fromkeys(HANDLING, handle),
    **dict.fromkeys(("be", "stand", "start"), _is_somewhere),
    **dict.fromkeys(("look", "watch"), _look),
    **dict.fromkeys(("lie", "lie on"), _lie),
    "take hand": _take_hand,
    "sit": _sit,
    "sink": _sink,
    "rise": _rise,
    "feel": _feel,
    "relax": lambda _: [Relax()],
    "die": lambda clause: [Do(business="fall")] if not clause.rest.find(("away", "down", "out")) else [],
}
