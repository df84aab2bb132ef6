"""`Goes`, which by its complements is an entrance, an exit, an approach, a retreat or a cross."""

from dataclasses import replace

from arstage.blocking.grammar.complements import Complement
from arstage.blocking.grammar.doors import enter, is_entrance, is_exit, leave
from arstage.blocking.grammar.half_said import half_said_way, step_down
from arstage.blocking.grammar.nouns import Bearing, Measure, People, Region, Thing
from arstage.blocking.grammar.places import WAYS, Clause
from arstage.blocking.moves import (
    Action,
    AtCharacter,
    AtPiece,
    Cross,
    Enter,
    Exit,
    Face,
    InArea,
    Near,
    Pursue,
    Retreat,
    Shift,
    Step,
)

STEP_M = 0.5
_HEIGHTS = {"bottom": -2, "lowest": -2, "lower": -1, "low": -1, "upper": 1, "high": 1, "highest": 2, "top": 2}


def go(clause: Clause) -> list[Action]:
    rest, strict = clause.rest, clause.scope.strict
    if not strict and (kept := [item for item in rest.items if not _is_a_manner(item)]) != rest.items:
        rest.items, rest.next_word = kept, rest.next_word if kept else "with"
    if not strict and [item.token.text for item in rest.items[:2]] in (["right", "on"], ["right", "ahead"]):
        raise clause.incomplete()
    if clause.is_off and rest.find(("past",), Thing):
        raise clause.incomplete()  # `walks past the window`, outside it
    if is_entrance(clause):
        return enter(clause)
    if is_exit(clause):
        return leave(clause)
    if clause.is_off and len(rest.items) == 1 and rest.particle("through"):
        return pass_over(clause)
    if not strict and (actions := half_said_way(clause)):
        return actions
    if not strict and len(rest.items) == 1 and (actions := _with_one_word(clause, rest.items[0])):
        return actions
    if not strict and (item := rest.find(("to", "toward"))) and item.token.text in ("each other", "one another"):
        return _converge(clause)
    if not strict and (met := rest.noun(("to meet",), People)):  # who may have yet to come on
        return [Cross(place=Near(of=AtCharacter(character=_other_of(clause, met))), gait=clause.gait())]
    if not strict and len(rest.items) > 1 and rest.items[1].link in ("up", "down", "across"):
        rest.particle("back", "away")  # `walks away across the room`
    if clause.verb.text.startswith("descend") and (flight := rest.find(("",), Thing)):
        rest.items[rest.items.index(flight)] = replace(flight, link="down")
    is_a_climb = clause.verb.text.startswith(("climb", "mount", "ascend"))
    flight = rest.find(("up", "down", *(("",) if is_a_climb else ())), Thing)
    if flight and is_a_flight(clause, flight) and len(rest.items) == 1:
        is_a_way_off = not (strict or getattr(flight.noun, "known", False) or clause.meaning == "come")
        if (
            is_a_way_off
            and flight.token.text.endswith(("stairs", "stairway", "staircase"))
            and clause.who not in clause.scope.carrying_on
        ):
            return leave(clause)
        return climb(clause, flight)
    if rest.find(("",), (People, Thing)):
        raise clause.incomplete()
    if rest.slightly and rest.items and not has_distance(clause) and is_open_ended(clause):
        rest.items.append(Complement("", Measure(STEP_M, "m"), clause.verb))
    if item := rest.take(("after",), People):
        return [Pursue(leader=leader_in(clause, item), gait=clause.gait())]
    if rest.particle("to and fro") or (not strict and rest.items[:1] and _is_about(clause, rest.items[0])):
        return pace(clause)
    if strict and len(rest.items) == 1 and rest.items[0].noun is None and (way := rest.particle("up", "down")):
        return [Cross(place=InArea(area=way[0].upper() + "C"), gait=clause.gait(), facing=clause.facing())]
    if has_distance(clause) and (goal := rest.take(("toward", "nearer", "to"), (People, Thing))):
        rest.particle("forward")
        return [Face(target=clause.landmark(goal)), Step(ahead_m=clause.distance() or STEP_M)]
    if place := clause.place():
        rest.particle("")
        rest.take(("from",))
        return [Cross(place=place, gait=clause.gait(), facing=clause.facing())]
    if rest.find(("to", "toward"), (Thing, People)):
        raise clause.incomplete()
    if clause.meaning in ("come", "return") and (source := rest.find(("from",))):
        is_a_piece = isinstance(source.noun, Thing) and clause.is_furniture(source.noun)
        if strict or not is_a_piece or clause.scope.vocabulary.kind_of(source.token.text) in ("door", "stairs", "gate"):
            raise clause.incomplete()  # it may be an entrance
    if rest.particle("nearer"):
        if clause.meaning != "step" and not has_distance(clause):
            return approach(clause)
        stride = Step(ahead_m=clause.distance() or STEP_M)
        return [Face(target=AtCharacter(character=clause.listener())), stride]
    if (
        rest.find(("from",), (People, Thing))
        or rest.particle("away")
        or (has_distance(clause) and rest.particle("back"))
    ):
        return retreat(clause)
    if not (clause.meaning == "come" and rest.particle("up")) and (shift := clause.shift()):
        return [Cross(place=shift, gait=clause.gait(), facing=clause.facing())]
    if clause.verb.text.startswith("cross") and not (strict or rest.items):
        return [Cross(place=Shift(way="across"), gait=clause.gait())]
    if rest.items:
        raise clause.incomplete()
    return _with_nothing_more(clause)


def _other_of(clause: Clause, people: People) -> str:
    if clause.who in people.ids:
        raise clause.incomplete()
    return people.ids[0]


def _is_a_manner(item: Complement) -> bool:
    """`In a temper` and `with a tray` say nothing of where."""
    if not isinstance(item.noun, Thing) or item.noun.elsewhere:
        return False
    return item.link == "with" or (item.link == "in" and not item.noun.solid and item.token.text.split()[0] != "the")


def _with_one_word(clause: Clause, item: Complement) -> list[Action]:
    """A playwright's `over`, `away` or `with him`, whose place is understood."""
    scope, verb = clause.scope, clause.verb.text
    if item.link == "across" and item.noun is None:
        is_called = not scope.stands_alone and clause.who not in scope.speakers and verb.startswith("go")
        if is_called or clause.meaning == "come":
            clause.rest.items.clear()
            return approach(clause)
    if item.link == "away" and item.noun is None and verb.startswith(("walk", "hurr", "run", "rush", "go")):
        return [Cross(place=Shift(way="off"), gait=clause.gait())]
    if item.link == "with" and isinstance(item.noun, People) and item.noun.ids:
        if verb.startswith("walk"):
            return [Pursue(leader=clause.other(item), gait=clause.gait())]
        return leave(clause) if verb in ("go", "goes") and _ends_there(clause) else []
    if item.link == "together":
        return _converge(clause)
    if item.link == "down" and item.noun is None and verb.startswith(("spring", "scrambl", "climb", "slip")):
        return step_down(clause)  # and not downstage
    if item.link == "round" and isinstance(item.noun, Thing) and clause.is_furniture(item.noun):
        return [Cross(place=Near(relation="beside", of=clause.piece(item)), gait=clause.gait())]
    if item.link == "aside":
        return [Step(left_m=STEP_M)]
    if item.link == "into" and item.noun == Region("room") and not verb.startswith("go"):
        return [Cross(place=Shift(way="on"), gait=clause.gait())]  # from wherever they had stopped
    if item.link == "back" and clause.who not in scope.landmarks and verb.startswith(("mov", "shrink", "edg")):
        return retreat(clause)
    if isinstance(item.noun, Measure) and verb.startswith(("withdr", "retir")):
        return retreat(clause)
    is_rocking = item.link == "to and fro" and (
        clause.rest.slightly or (clause.who in scope.seated and verb == "moving")
    )
    if is_rocking:
        raise clause.incomplete()
    return []


def _with_nothing_more(clause: Clause) -> list[Action]:
    scope, verb = clause.scope, clause.verb.text.split()[-1]
    if clause.meaning == "return" and clause.who in scope.landmarks and not scope.strict and _ends_there(clause):
        return [Cross(place=Shift(way="on"), gait=clause.gait())]  # `goes to the door, looks out, comes back`
    if verb.startswith(("retir", "withdr")):
        stays = not scope.strict and (clause.rest.next_word == "and" or clause.who in scope.carrying_on)
        return [Cross(place=Shift(way="up"), gait=clause.gait())] if stays else leave(clause)
    # `Goes and sits down` is no exit, and nor is anything that goes on in words that were not understood.
    if scope.strict or not _ends_there(clause):
        raise clause.incomplete()
    if verb in ("go", "goes", "gone", "flees", "flee"):
        return leave(clause)
    if verb == "going" and clause.rest.is_last:
        return [Cross(place=Shift(way="off"), gait=clause.gait())]
    if verb == "comes" and not scope.stands_alone and clause.who not in scope.speakers:
        return approach(clause)  # when called
    raise clause.incomplete()


def pass_over(clause: Clause) -> list[Action]:
    gait = clause.gait()
    return [*[Enter(gait=gait)] * clause.is_off, Cross(place=Shift(way="across"), gait=gait), Exit(gait=gait)]


def _converge(clause: Clause) -> list[Action]:
    """The first of two takes a step, and the second closes the gap."""
    pair = clause.scope.subject
    if len(pair) != 2 or not set(pair) <= set(clause.scope.present):
        raise clause.incomplete()
    if clause.who == pair[0]:
        return [Face(target=AtCharacter(character=pair[1])), Step(ahead_m=STEP_M)]
    return [Cross(place=Near(of=AtCharacter(character=pair[0])), gait=clause.gait())]


def _ends_there(clause: Clause) -> bool:
    word = clause.rest.next_word
    return not word.isalpha() or word.endswith("ing") or word in ("as", "while") or bool(clause.scope.names.get(word))


def is_open_ended(clause: Clause) -> bool:
    """Whether `a little` can say how far: it does in `a little closer`, but not in `a little wearily to the door`."""
    return all(
        item.link in ("nearer", "toward")
        or (item.noun is None and item.link in ("up", "down", "back", "forward", "away"))
        or (item.link == "from" and isinstance(item.noun, People))
        or (isinstance(item.noun, Bearing) and item.noun.letters in WAYS)
        for item in clause.rest.items
    )


def is_a_flight(clause: Clause, item: Complement) -> bool:
    name = getattr(item.noun, "name", "")
    is_stairs = name == "steps" or clause.scope.vocabulary.kind_of(name) == "stairs"
    return is_stairs or getattr(item.noun, "known", False)


def climb(clause: Clause, flight: Complement) -> list[Action]:
    """Up to the top of a flight of steps, or down to its foot."""
    clause.rest.items.remove(flight)
    name = clause.piece(flight).piece
    treads = [own for own in clause.scope.piece_names if f"{own} ".startswith(f"{name} ")] or [name]
    treads.sort(key=lambda own: (sum(_HEIGHTS.get(word, 0) for word in own.split()), len(own), own))
    if flight.link != "down":
        return [Cross(place=Near(relation="on", of=AtPiece(piece=treads[-1])), gait=clause.gait())]
    return [Cross(place=Near(relation="below", of=AtPiece(piece=treads[0])), gait=clause.gait())]


def has_distance(clause: Clause) -> bool:
    return any(isinstance(item.noun, Measure) for item in clause.rest.items)


def _is_about(clause: Clause, item: Complement) -> bool:
    return item.link == "round" and item.noun in (None, Region("room")) and len(clause.rest.items) == 1


def pace(clause: Clause) -> list[Action]:
    clause.rest.particle("to and fro", "round")
    clause.rest.particle("")
    return [Cross(place=Shift(way="across"), gait=clause.gait())] * 2


def approach(clause: Clause) -> list[Action]:
    item = clause.rest.find(("", "to"), (People, Thing))
    is_literal = clause.scope.strict or clause.verb.text.endswith(("toward", "towards", "approaches"))
    if item and isinstance(item.noun, Thing) and not (is_literal or clause.is_furniture(item.noun)):
        raise clause.incomplete()  # `nears the end`
    if clause.is_off and clause.who not in clause.scope.speakers:
        return enter(clause)
    clause.rest.take(("", "to"), (People, Thing))
    if not item and clause.rest.find(("", "to")):
        return go(clause)
    landmark = clause.landmark(item) if item else AtCharacter(character=clause.listener())
    return [Cross(place=Near(of=landmark), gait=clause.gait(), facing=clause.facing())]


def retreat(clause: Clause) -> list[Action]:
    rest = clause.rest
    is_a_mood = not clause.scope.strict and bool(rest.items) and rest.items[0].link in ("in", "with")
    if rest.find(("",), Thing) and not is_a_mood:  # `draws back the curtains`
        raise clause.incomplete()
    if clause.verb.text.startswith("back") and rest.particle("out"):
        return leave(clause)
    rest.particle("away", "back", "off", "up")
    away_from = rest.take(("from",))
    if away_from and away_from.token.text == "it" and not clause.scope.strict:
        away_from = None
    if place := clause.place():
        return [Cross(place=place, gait=clause.gait())]
    return [Retreat(away_from=clause.landmark(away_from) if away_from else None, distance_m=clause.distance())]


def leader_in(clause: Clause, item: Complement) -> str:
    """Who may have just gone off."""
    is_gone = isinstance(item.noun, People) and item.noun.ids and clause.who not in item.noun.ids
    return item.noun.ids[0] if is_gone and isinstance(item.noun, People) else clause.other(item)
