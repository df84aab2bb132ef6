"""Verbs that take a figure somewhere."""

from collections.abc import Callable
from dataclasses import replace

from arstage.blocking.grammar.complements import RELATIONS, Complement
from arstage.blocking.grammar.doors import appears, enter, enters, is_entrance, is_exit, leave, leaves
from arstage.blocking.grammar.nouns import Bearing, Measure, People, Region, Thing
from arstage.blocking.grammar.people import OBJECT_PRONOUNS
from arstage.blocking.grammar.places import WAYS, Clause
from arstage.blocking.grammar.turning import turn, turn_and_look, turn_head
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
    Rise,
    Shift,
    Step,
    Watch,
)
from arstage.figures.locomotion.manner import gaits

Reading = Callable[[Clause], list[Action]]

_STEP_M = 0.5
_HEIGHTS = {"bottom": -2, "lowest": -2, "lower": -1, "low": -1, "upper": 1, "high": 1, "highest": 2, "top": 2}
_STEPS = {"back": (-1, 0), "forward": (1, 0), "L": (0, 1), "R": (0, -1), "aside": (0, 1)}


def _descends(clause: Clause) -> list[Action]:
    return leave(clause) if clause.scope.is_ghost(clause.who) else go(clause)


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
        return _pass_over(clause)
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
    if rest.slightly and rest.items and not _has_distance(clause) and _is_open_ended(clause):
        rest.items.append(Complement("", Measure(_STEP_M, "m"), clause.verb))
    if item := rest.take(("after",), People):
        return [Pursue(leader=_leader(clause, item), gait=clause.gait())]
    if rest.particle("to and fro") or (not strict and rest.items[:1] and _is_about(clause, rest.items[0])):
        return _pace(clause)
    if strict and len(rest.items) == 1 and rest.items[0].noun is None and (way := rest.particle("up", "down")):
        return [Cross(place=InArea(area=way[0].upper() + "C"), gait=clause.gait(), facing=clause.facing())]
    if _has_distance(clause) and (goal := rest.take(("toward", "nearer", "to"), (People, Thing))):
        rest.particle("forward")
        return [Face(target=clause.landmark(goal)), Step(ahead_m=clause.distance() or _STEP_M)]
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
        if clause.meaning != "step" and not _has_distance(clause):
            return _approach(clause)
        stride = Step(ahead_m=clause.distance() or _STEP_M)
        return [Face(target=AtCharacter(character=clause.listener())), stride]
    if (
        rest.find(("from",), (People, Thing))
        or rest.particle("away")
        or (_has_distance(clause) and rest.particle("back"))
    ):
        return _retreat(clause)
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
            return _approach(clause)
    if item.link == "away" and item.noun is None and verb.startswith(("walk", "hurr", "run", "rush", "go")):
        return [Cross(place=Shift(way="off"), gait=clause.gait())]
    if item.link == "with" and isinstance(item.noun, People) and item.noun.ids:
        if verb.startswith("walk"):
            return [Pursue(leader=clause.other(item), gait=clause.gait())]
        return leave(clause) if verb in ("go", "goes") and _ends_there(clause) else []
    if item.link == "aside":
        return [Step(left_m=_STEP_M)]
    if item.link == "into" and item.noun == Region("room") and not verb.startswith("go"):
        return [Cross(place=Shift(way="on"), gait=clause.gait())]  # from wherever they had stopped
    if item.link == "back" and clause.who not in scope.landmarks and verb.startswith(("mov", "shrink", "edg")):
        return _retreat(clause)
    if isinstance(item.noun, Measure) and verb.startswith(("withdr", "retir")):
        return _retreat(clause)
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
        return _approach(clause)  # when called
    raise clause.incomplete()


def _set_off(clause: Clause) -> list[Action]:
    """One who `starts to go` has not gone: they get as far as the stairs, or a metre nearer the wings."""
    rest = clause.rest
    if clause.is_off or clause.scope.strict:
        raise clause.incomplete()
    if way := rest.find(("", "up", "down", "to", "toward"), (Thing, People)):
        if isinstance(way.noun, Thing) and not (clause.is_fixed(way.noun) and (way.link or is_a_flight(clause, way))):
            raise clause.incomplete()  # `starts to move the table`
        return [Cross(place=Near(of=clause.landmark(way)), gait=clause.gait())]
    if any(item.link in ("on", "with", "through", "into", "round", "across", "to and fro") for item in rest.items):
        raise clause.incomplete()  # `starts to go on`
    return [Cross(place=Shift(way="off", distance_m=2 * _STEP_M), gait=clause.gait())]


def _pass_over(clause: Clause) -> list[Action]:
    gait = clause.gait()
    return [*[Enter(gait=gait)] * clause.is_off, Cross(place=Shift(way="across"), gait=gait), Exit(gait=gait)]


def _converge(clause: Clause) -> list[Action]:
    """The first of two takes a step, and the second closes the gap."""
    pair = clause.scope.subject
    if len(pair) != 2 or not set(pair) <= set(clause.scope.present):
        raise clause.incomplete()
    if clause.who == pair[0]:
        return [Face(target=AtCharacter(character=pair[1])), Step(ahead_m=_STEP_M)]
    return [Cross(place=Near(of=AtCharacter(character=pair[0])), gait=clause.gait())]


def _ends_there(clause: Clause) -> bool:
    word = clause.rest.next_word
    return not word.isalpha() or word.endswith("ing") or word in ("as", "while") or bool(clause.scope.names.get(word))


def _is_open_ended(clause: Clause) -> bool:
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
    is_stairs = name == "steps" or clause.scope.vocabulary.pieces.get(name) == "stairs"
    return is_stairs or getattr(item.noun, "known", False)


def _halt(clause: Clause) -> list[Action]:
    """`Stops at the door` and `reaches the table`, but not `stops at the thought` or `reaches out`."""
    links = ("",) if clause.verb.text.startswith("reach") else ("at", "by", "in", *RELATIONS)
    item = clause.rest.find(links, (People, Thing))
    if not item or (isinstance(item.noun, Thing) and not clause.is_furniture(item.noun)):
        raise clause.incomplete()
    return go(clause) if item.link else _approach(clause)


def climb(clause: Clause, flight: Complement) -> list[Action]:
    """Up to the top of a flight of steps, or down to its foot."""
    clause.rest.items.remove(flight)
    name = clause.piece(flight).piece
    treads = [own for own in clause.scope.piece_names if f"{own} ".startswith(f"{name} ")] or [name]
    treads.sort(key=lambda own: (sum(_HEIGHTS.get(word, 0) for word in own.split()), len(own), own))
    if flight.link != "down":
        return [Cross(place=Near(relation="on", of=AtPiece(piece=treads[-1])), gait=clause.gait())]
    return [Cross(place=Near(relation="below", of=AtPiece(piece=treads[0])), gait=clause.gait())]


def _glide(clause: Clause) -> list[Action]:
    items = clause.rest.items
    if not items or (items[0].link == "" and not isinstance(items[0].noun, Bearing)):
        raise clause.incomplete()
    is_over = items[0].link == "across" and items[0].noun in (None, Region("room"))
    has_just_come = clause.is_off or clause.who in clause.scope.just_entered
    if clause.verb.text.startswith("pass") and is_over and has_just_come:
        return _pass_over(clause)
    if items[0].link == "out" and getattr(clause.scope.landmarks.get(clause.who), "piece", "").endswith("door"):
        return go(clause)
    if clause.verb.text.startswith("pass") and len(items) == 1 and items[0].noun is None and items[0].link != "through":
        raise clause.incomplete()  # `passes out` may be a faint
    return go(clause)


def _get(clause: Clause) -> list[Action]:
    """`Gets behind the table` and `gets off the sofa`, but not `gets to the point` or `gets the letter`."""
    item = next(iter(clause.rest.items), None)
    is_a_piece = item and isinstance(item.noun, Thing) and clause.is_furniture(item.noun)
    if item and is_a_piece and item.link in ("off", "out"):
        clause.rest.items.remove(item)
        return [Rise()]
    is_among_people = item and isinstance(item.noun, People) and item.link in ("between", "behind", "before")
    if is_among_people or (item and is_a_piece and item.link in ("to", "behind", "before", "between")):
        return go(clause)
    raise clause.incomplete()


def _has_distance(clause: Clause) -> bool:
    return any(isinstance(item.noun, Measure) for item in clause.rest.items)


def _is_about(clause: Clause, item: Complement) -> bool:
    return item.link == "round" and item.noun in (None, Region("room")) and len(clause.rest.items) == 1


def _pace(clause: Clause) -> list[Action]:
    clause.rest.particle("to and fro", "round")
    clause.rest.particle("")
    return [Cross(place=Shift(way="across"), gait=clause.gait())] * 2


def _advance(clause: Clause) -> list[Action]:
    if item := clause.rest.take(("on",), People):
        return [Cross(place=Near(of=clause.landmark(item)), gait=clause.gait())]
    if not clause.is_off:
        clause.rest.take(("from",), Thing)
    if not clause.scope.strict:
        clause.rest.take(("with",), Thing)
    return go(clause) if clause.rest.items else [Cross(place=Shift(way="ahead"), gait=clause.gait())]


def _counter(clause: Clause) -> list[Action]:
    """With a way or a place of its own, it is a cross like any other."""
    if not clause.scope.strict and not clause.verb.text.endswith(("cross", "crosses", "crossing")):
        raise clause.incomplete()  # a playwright's `counters` is a retort
    if any(not isinstance(item.noun, Measure) for item in clause.rest.items):
        if not _has_distance(clause) and _is_open_ended(clause):
            clause.rest.items.append(Complement("", Measure(2 * _STEP_M, "m"), clause.verb))
        return go(clause)
    return [Cross(place=Shift(way="counter", distance_m=clause.distance()), gait=clause.gait(), facing=clause.facing())]


def _approach(clause: Clause) -> list[Action]:
    if clause.is_off and clause.who not in clause.scope.speakers:
        return enter(clause)
    item = clause.rest.take(("", "to"), (People, Thing))
    if item and isinstance(item.noun, Thing) and not (clause.scope.strict or clause.is_furniture(item.noun)):
        raise clause.incomplete()  # `nears the end`
    if not item and clause.rest.find(("", "to")):
        return go(clause)
    landmark = clause.landmark(item) if item else AtCharacter(character=clause.listener())
    return [Cross(place=Near(of=landmark), gait=clause.gait(), facing=clause.facing())]


def _retreat(clause: Clause) -> list[Action]:
    rest = clause.rest
    if rest.find(("",), Thing):  # `draws back the curtains`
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


def _leader(clause: Clause, item: Complement) -> str:
    """Who may have just gone off."""
    is_gone = isinstance(item.noun, People) and item.noun.ids and clause.who not in item.noun.ids
    return item.noun.ids[0] if is_gone and isinstance(item.noun, People) else clause.other(item)


def _follow(clause: Clause) -> list[Action]:
    if clause.is_off:
        have_passed = not set(clause.scope.just_entered) & set(clause.scope.present)
        return _pass_over(clause) if clause.scope.just_entered and have_passed else enter(clause)
    item = clause.rest.take(("", "after"), (People, Thing))
    if any(other.token.text.endswith(("eyes", "gaze", "glance")) for other in clause.rest.items):
        if not item:
            raise clause.incomplete()
        return [Watch(target=clause.landmark(item))]
    scope, led_by = clause.scope, getattr(item.noun, "ids", ()) if item else ()
    has_come_in = any(who in scope.just_entered or isinstance(scope.last_move.get(who), Enter) for who in led_by)
    if has_come_in and not scope.strict and clause.rest.particle("in"):
        return enter(clause)
    gone = [who for who in scope.just_left if who != clause.who and scope.fits(who, item.token.text if item else "")]
    if gone and not (item and item.token.text not in OBJECT_PRONOUNS):
        return [Pursue(leader=gone[-1], gait=clause.gait())]
    ahead = {who for who in scope.just_crossed if who not in scope.subject}
    if len(ahead) == 1 and not led_by and (not item or item.token.text in ("him", "her")):
        leader = ahead.pop()
        if not scope.fits(leader, item.token.text if item else ""):
            raise clause.incomplete()
    else:
        leader = _leader(clause, item) if item else clause.listener()
    if is_exit(clause):
        return leave(clause)
    if not scope.strict and clause.rest.find(("to", "toward"), Thing) and (place := clause.place()):
        return [Cross(place=place, gait=clause.gait())]  # `follows him to the door`
    return [Pursue(leader=leader, gait=clause.gait())]


def step(clause: Clause) -> list[Action]:
    rest = clause.rest
    if clause.verb.text.startswith(("mak", "a ", "an ", "with ")) and rest.items and not _has_distance(clause):
        rest.items.append(Complement("", Measure(_STEP_M, "m"), clause.verb))
    if rest.find(("to", "toward", "nearer"), (People, Thing)) or rest.find(("from",)):
        return go(clause)
    if any(item.link in _STEPS for item in rest.items):
        rest.particle("to")
    side = next((i for i in rest.items if isinstance(i.noun, Bearing) and i.noun.letters in _STEPS), None)
    if not (side or any(item.link in _STEPS for item in rest.items)):
        return go(clause)
    distance_m = clause.distance() or _STEP_M
    if side:
        rest.items.remove(side)
    way = side.noun.letters if side and isinstance(side.noun, Bearing) else rest.particle(*_STEPS) or "back"
    return [Step(ahead_m=_STEPS[way][0] * distance_m, left_m=_STEPS[way][1] * distance_m)]


def _lead_nobody(clause: Clause) -> list[Action]:
    """Whoever is led has been looked for already."""
    if led := clause.rest.find(("",)):
        clause.other(led)
    raise clause.incomplete()


TRAVEL: dict[str, Reading] = {
    **dict.fromkeys(("go", "come", "return", *gaits()), go),
    **dict.fromkeys(("exit", "exeunt", "vanish"), leave),
    **dict.fromkeys(("turn", "face", "turn back"), turn),
    "enter": enters,
    "appear": appears,
    "leave": leaves,
    "descend": _descends,
    "advance": _advance,
    "counter": _counter,
    "approach": _approach,
    "pace": _pace,
    "retreat": _retreat,
    "follow": _follow,
    "step": step,
    **dict.fromkeys(("lead", "escort", "urge"), _lead_nobody),
    "glide": _glide,
    "get": _get,
    "set off": _set_off,
    "admit": _lead_nobody,
    "halt": _halt,
    "turn and look": turn_and_look,
    "turn head": turn_head,
}
