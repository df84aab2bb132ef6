"""Verbs that take a figure somewhere."""

from collections.abc import Callable

from arstage.blocking.grammar.complements import RELATIONS, Complement
from arstage.blocking.grammar.doors import appears, enter, enters, is_exit, leave, leaves
from arstage.blocking.grammar.going import (
    STEP_M,
    approach,
    go,
    has_distance,
    is_a_flight,
    is_open_ended,
    leader_in,
    pace,
    pass_over,
    retreat,
)
from arstage.blocking.grammar.half_said import step_down
from arstage.blocking.grammar.nouns import Bearing, Measure, People, Region, Thing
from arstage.blocking.grammar.people import OBJECT_PRONOUNS
from arstage.blocking.grammar.places import Clause
from arstage.blocking.grammar.turning import turn, turn_and_look, turn_head
from arstage.blocking.moves import (
    Action,
    Cross,
    Enter,
    Near,
    Pursue,
    Rise,
    Shift,
    Step,
    Watch,
)
from arstage.figures.locomotion.manner import gaits

Reading = Callable[[Clause], list[Action]]

_STEPS = {"back": (-1, 0), "forward": (1, 0), "L": (0, 1), "R": (0, -1), "aside": (0, 1)}


def _descends(clause: Clause) -> list[Action]:
    return leave(clause) if clause.scope.is_ghost(clause.who) else go(clause)


def _set_off(clause: Clause) -> list[Action]:
    """One who `starts to go` has not gone: they get as far as the stairs, or a metre nearer the wings."""
    rest = clause.rest
    if clause.is_off or clause.scope.strict:
        raise clause.incomplete()
    if clause.verb.text.endswith("follow"):
        if not clause.scope.just_left:
            raise clause.incomplete()
        rest.take(("",), People)
    elif clause.verb.text.endswith("through") and not rest.find(("",), Thing):
        raise clause.incomplete()
    if way := rest.find(("", "up", "down", "to", "toward"), (Thing, People)):
        is_a_way = way.link or is_a_flight(clause, way) or clause.verb.text.endswith("through")
        if isinstance(way.noun, Thing) and not (clause.is_fixed(way.noun) and is_a_way):
            raise clause.incomplete()  # `starts to move the table`
        return [Cross(place=Near(of=clause.landmark(way)), gait=clause.gait())]
    if any(item.link in ("on", "with", "through", "into", "round", "across", "to and fro") for item in rest.items):
        raise clause.incomplete()  # `starts to go on`
    return [Cross(place=Shift(way="off", distance_m=2 * STEP_M), gait=clause.gait())]


def _halt(clause: Clause) -> list[Action]:
    """`Stops at the door` and `reaches the table`, but not `stops at the thought` or `reaches out`."""
    links = ("",) if clause.verb.text.startswith("reach") else ("at", "by", "in", *RELATIONS)
    item = clause.rest.find(links, (People, Thing))
    if not item or (isinstance(item.noun, Thing) and not clause.is_furniture(item.noun)):
        raise clause.incomplete()
    return go(clause) if item.link else approach(clause)


def _glide(clause: Clause) -> list[Action]:
    items = clause.rest.items
    if not items or (items[0].link == "" and not isinstance(items[0].noun, Bearing)):
        raise clause.incomplete()
    is_over = items[0].link == "across" and items[0].noun in (None, Region("room"))
    has_just_come = clause.is_off or clause.who in clause.scope.just_entered
    if clause.verb.text.startswith("pass") and is_over and has_just_come:
        return pass_over(clause)
    if items[0].link == "out" and getattr(clause.scope.landmarks.get(clause.who), "piece", "").endswith("door"):
        return go(clause)
    is_bare = len(items) == 1 and items[0].noun is None
    if clause.verb.text.startswith("pass") and is_bare and items[0].link not in ("through", "on"):
        raise clause.incomplete()  # `passes out` may be a faint
    return go(clause)


def _get(clause: Clause) -> list[Action]:
    """`Gets behind the table` and `gets off the sofa`, but not `gets to the point` or `gets the letter`."""
    item = next(iter(clause.rest.items), None)
    is_a_piece = item and isinstance(item.noun, Thing) and clause.is_furniture(item.noun)
    if item and is_a_piece and item.link in ("off", "out"):
        clause.rest.items.remove(item)
        return [Rise()]
    if item and item.link == "down" and item.noun is None:
        return step_down(clause)
    is_among_people = item and isinstance(item.noun, People) and item.link in ("between", "behind", "before")
    if is_among_people or (item and is_a_piece and item.link in ("to", "behind", "before", "between")):
        return go(clause)
    raise clause.incomplete()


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
        if not has_distance(clause) and is_open_ended(clause):
            clause.rest.items.append(Complement("", Measure(2 * STEP_M, "m"), clause.verb))
        return go(clause)
    return [Cross(place=Shift(way="counter", distance_m=clause.distance()), gait=clause.gait(), facing=clause.facing())]


def _follow(clause: Clause) -> list[Action]:
    if clause.is_off:
        have_passed = not set(clause.scope.just_entered) & set(clause.scope.present)
        return pass_over(clause) if clause.scope.just_entered and have_passed else enter(clause)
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
        leader = leader_in(clause, item) if item else clause.listener()
    if is_exit(clause):
        return leave(clause)
    if not scope.strict and clause.rest.find(("to", "toward"), Thing) and (place := clause.place()):
        return [Cross(place=place, gait=clause.gait())]  # `follows him to the door`
    return [Pursue(leader=leader, gait=clause.gait())]


def step(clause: Clause) -> list[Action]:
    rest = clause.rest
    if clause.verb.text.startswith(("mak", "a ", "an ", "with ")) and rest.items and not has_distance(clause):
        rest.items.append(Complement("", Measure(STEP_M, "m"), clause.verb))
    if rest.find(("to", "toward", "nearer"), (People, Thing)) or rest.find(("from",)):
        return go(clause)
    if any(item.link in _STEPS for item in rest.items):
        rest.particle("to")
    side = next((i for i in rest.items if isinstance(i.noun, Bearing) and i.noun.letters in _STEPS), None)
    if not (side or any(item.link in _STEPS for item in rest.items)):
        return go(clause)
    distance_m = clause.distance() or STEP_M
    if side:
        rest.items.remove(side)
    way = side.noun.letters if side and isinstance(side.noun, Bearing) else rest.particle(*_STEPS) or "back"
    return [Step(ahead_m=_STEPS[way][0] * distance_m, left_m=_STEPS[way][1] * distance_m)]


def _open_door(clause: Clause) -> list[Action]:
    """One who is off, `tears open the door` and then speaks, has come in by it."""
    item, scope = clause.rest.find(("",), Thing), clause.scope
    is_a_door = item is not None and scope.vocabulary.kind_of(item.token.text) == "door"
    is_all = clause.verb.text.endswith("open") and not clause.rest.next_word.isalpha()
    if item and is_a_door and is_all and clause.is_off and clause.who in scope.expected[:2]:
        return [Enter(by=clause.piece(item))]
    return _lead_nobody(clause)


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
    "approach": approach,
    "pace": pace,
    "retreat": retreat,
    "follow": _follow,
    "step": step,
    **dict.fromkeys(("lead", "escort", "urge"), _lead_nobody),
    "glide": _glide,
    "get": _get,
    "set off": _set_off,
    "admit": _open_door,
    "halt": _halt,
    "turn and look": turn_and_look,
    "turn head": turn_head,
}
