"""Ways that a playwright leaves half said: `through to the left`, `up behind`, `back to his work`, `gets down`."""

from itertools import pairwise

from arstage.blocking.grammar.doors import leave
from arstage.blocking.grammar.nouns import Bearing, Thing
from arstage.blocking.grammar.places import Clause
from arstage.blocking.moves import (
    Action,
    AtCharacter,
    Cross,
    Near,
    Shift,
)


def half_said_way(clause: Clause) -> list[Action]:
    """Empty if the clause has none."""
    rest, scope = clause.rest, clause.scope
    particles, goal = [item.link for item in rest.items if item.noun is None], rest.find(("to",))
    thing = goal.noun if goal and isinstance(goal.noun, Thing) else None
    is_passing = clause.verb.text.startswith("pass") and particles in (["on"], ["through"], ["on", "through"])
    is_passing |= clause.verb.text.startswith("mov") and particles == ["through"] and goal is not None
    if is_passing and len(rest.items) == len(particles) + bool(goal) and not clause.is_off:
        is_a_way_off = not goal or isinstance(goal.noun, Bearing)
        is_a_way_off |= particles == ["through"] and thing is not None and not clause.is_furniture(thing)
        if is_a_way_off and clause.who in (*scope.carrying_on, *scope.expected[:2]):
            return [Cross(place=Shift(way="off"), gait=clause.gait())]
        return leave(clause) if is_a_way_off else []
    if clause.meaning == "come" and particles[-1:] == ["behind"] and clause.who not in scope.speakers:
        return [Cross(place=Near(relation="behind", of=AtCharacter(character=clause.listener())), gait=clause.gait())]
    for source, hiding in pairwise(rest.items):
        if (source.link, source.noun, hiding.link) == ("from", None, "behind") and isinstance(hiding.noun, Thing):
            rest.items = [item for item in rest.items if item not in (source, hiding)]
            return [] if goal else [Cross(place=Near(relation="before", of=clause.piece(hiding)), gait=clause.gait())]
    if goal and thing and (clause.meaning == "return" or particles == ["back"]):
        if thing.elsewhere and clause.who in scope.just_entered:
            raise clause.incomplete()  # it is this very room
        if thing.name == "work" and clause.who in scope.landmarks and len(rest.items) == len(particles) + 1:
            return [Cross(place=Shift(way="on"), gait=clause.gait())]
    return []


def step_down(clause: Clause) -> list[Action]:
    """From what is named, or else from what they were last seen to climb on."""
    source, place = (
        clause.rest.find(("from", "off"), Thing),
        getattr(clause.scope.last_move.get(clause.who), "place", None),
    )
    if source and isinstance(source.noun, Thing) and clause.is_furniture(source.noun):
        return [Cross(place=Near(relation="below", of=clause.piece(source)))]
    if len(clause.rest.items) == 1 and isinstance(place, Near) and place.relation == "on":
        return [Cross(place=place.changed(relation="below"))]
    raise clause.incomplete()
