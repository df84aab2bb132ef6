"""Verbs of coming on and going off, and whether `comes` or `goes` is one of them."""

from arstage.blocking.grammar.complements import Complement
from arstage.blocking.grammar.nouns import Bearing, Measure, People, Region, Thing
from arstage.blocking.grammar.people import singular
from arstage.blocking.grammar.places import Clause
from arstage.blocking.grammar.tokens import POSSESSIVES, words_of
from arstage.blocking.moves import (
    Action,
    Enter,
    Exit,
    InArea,
    Retreat,
)

_FROM_OFF = ("up", "down", "out", "back")
_AS_LEFT = ("open", "ed", "ajar", "shut", "of", "a")  # `leaves the door of the stove a little open`
_ALWAYS_ELSEWHERE = ("other", "inner", "next", "adjoining")


def enter(clause: Clause) -> list[Action]:
    rest = clause.rest
    rest.particle("in", "on", "onstage", "into", "back", "")
    goal = rest.take(("to", "toward"))
    corner = rest.find(("", "at", "from"), Bearing)
    by = clause.way("from", "in", "out")
    if goal:
        rest.items.insert(0, goal)
    is_here = goal and (
        not isinstance(goal.noun, People) or set(goal.noun.ids) & set(clause.scope.present) - {clause.who}
    )
    is_named = is_here and goal and not _is_some_of_the_cast(goal.noun, clause)
    place = clause.place() if clause.scope.strict or is_named else None
    if not place and corner and isinstance(corner.noun, Bearing) and corner.noun.letters in ("UL", "UR", "DL", "DR"):
        place = InArea(area=corner.noun.area)
    sudden = clause.scope.is_ghost(clause.who) or (clause.meaning == "appear" and clause.scope.strict and not by)
    return [Enter(by=by, place=place, gait=clause.gait(), sudden=sudden)]


def _is_some_of_the_cast(noun: object, clause: Clause) -> bool:
    """`to the other three Witches`, in a play that has a First Witch, names no piece."""
    word = noun.name.rpartition(" ")[2] if isinstance(noun, Thing) and not noun.known else ""
    return singular(word) != word and any(singular(word) in words_of(m.name) for m in clause.scope.cast.values())


def enters(clause: Clause) -> list[Action]:
    """Someone on stage who `enters the tomb` does not come on."""
    item = clause.rest.find(("",), Thing)
    is_on = not (clause.scope.strict or clause.is_off)
    if is_on and item and isinstance(item.noun, Thing) and item.noun.solid and not clause.is_fixed(item.noun):
        raise clause.incomplete()
    if is_on and (state := clause.rest.find(("into",), Thing)) and not getattr(state.noun, "elsewhere", False):
        raise clause.incomplete()  # `enters into the spirit of it`
    return enter(clause)


def leave(clause: Clause) -> list[Action]:
    if clause.rest.next_word in ("when", "but") and clause.verb.text.startswith(("is ", "are ")):
        raise clause.incomplete()  # `is going out when Anna stops him`
    clause.rest.particle("out", "off", "away", "from", "")
    clause.rest.particle("back")
    by = clause.way("to", "toward", "into", "in", "out", "off")
    is_walk = clause.verb.text.startswith("disappear") and not clause.scope.strict  # merely out of sight
    sudden = clause.scope.is_ghost(clause.who) or (clause.meaning == "vanish" and not by and not is_walk)
    return [Exit(by=by, gait=clause.gait(), sudden=sudden)]


def leaves(clause: Clause) -> list[Action]:
    """Not `leaves the door open`, nor `leaves off`. To leave the table is to move away from it."""
    item = clause.rest.find(("",), Thing)
    if item and isinstance(item.noun, Thing) and len(clause.rest.items) == 1 and not clause.scope.strict:
        if item.noun.elsewhere:
            return [Exit(gait=clause.gait())]
        if clause.is_furniture(item.noun) and not clause.rest.next_word.endswith(_AS_LEFT):
            return [Retreat(away_from=clause.piece(item))]
    if clause.rest.find(("",), (Thing, People)) or clause.rest.particle("off"):
        raise clause.incomplete()
    return leave(clause)


def appears(clause: Clause) -> list[Action]:
    """Not `appears calm`, nor `appears to think`."""
    rest, are_all_on = clause.rest, set(clause.scope.subject) <= set(clause.scope.present)
    if not clause.scope.strict and (
        rest.mood
        or rest.find(("",), (Thing, People))
        or rest.find(("to",))
        or rest.particle("to")
        or (are_all_on and not rest.items)
    ):
        raise clause.incomplete()
    return enter(clause)


def is_entrance(clause: Clause) -> bool:
    items, coming = clause.rest.items, clause.meaning in ("come", "return")
    enters_this_room = any(i.link in ("in", "into", "onstage") and i.noun in (None, Region("room")) for i in items)
    enters_this_room |= any(i.link == "in" and getattr(i.noun, "name", "") == "door" for i in items)
    if (
        coming
        and clause.who in clause.scope.unannounced
        and items
        and all(i.noun is None and i.link in _FROM_OFF for i in items)
    ):
        return True  # until now they were only heard
    coming |= (
        clause.is_off
        and clause.meaning in ("run", "hurry", "walk")
        and bool(clause.rest.find(("from",), (Thing, Bearing)))
    )
    if clause.is_off and (coming or (enters_this_room and not clause.verb.text.startswith("go"))):
        return not any(item.link == "to" and isinstance(item.noun, Thing) and not item.noun.solid for item in items)
    words = [item.link for item in items if item.noun is None or item.link == "followed by"]
    is_back = words in (["up"], ["out"], ["followed by"]) or (clause.meaning == "return" and not words)
    is_back |= clause.scope.stands_alone and not items and clause.verb.text == "comes" and clause.rest.next_word == "."
    is_back &= clause.who not in clause.scope.landmarks
    if coming and not clause.scope.strict and any(map(_is_from_elsewhere, items)):
        return True
    is_silent = clause.who not in clause.scope.speakers or words == ["followed by"]
    if coming and is_back and len(words) == len(items) and is_silent and not clause.scope.strict:
        return True  # so their exit was missed
    if _slips_in(clause):
        return True
    if clause.meaning == "go" or any(isinstance(item.noun, Measure) for item in items):
        return False
    inward = [item for item in items if item.link in ("in", "into", "onstage") or (item.link == "on" and coming)]
    is_already_here = clause.who in clause.scope.speakers and clause.who not in clause.scope.unannounced
    if not (coming or clause.scope.strict) and is_already_here:
        return False  # one who has just spoken, and `runs in`, may be running into the next room
    if not (coming or clause.scope.strict or clause.meaning in ("run", "hurry")) or clause.meaning == "step":
        return False
    return any(
        item.noun in (None, Region("room")) or (coming and isinstance(item.noun, Bearing))
        for item in inward
        if clause.scope.strict or item.link != "on"
    )


def _slips_in(clause: Clause) -> bool:
    """Said of someone who is silent, it is an entrance even if their exit was missed."""
    ways = [item.link for item in clause.rest.items if item.noun is None or item.link != "in"]
    is_furtive = clause.meaning == "tiptoe" or clause.verb.text.startswith(("slip", "ventur", "wander", "drift"))
    is_inward = ways in (["in"], ["in", "from"]) and len(ways) == len(clause.rest.items)
    return is_furtive and is_inward and not clause.scope.strict and clause.who not in clause.scope.speakers


def _is_from_elsewhere(item: Complement) -> bool:
    """`From the kitchen`, `out of the house`, `upstairs`."""
    is_a_floor = not item.link and item.token.text.endswith("stairs")
    return getattr(item.noun, "elsewhere", False) and (item.link in ("from", "out") or is_a_floor)


def is_exit(clause: Clause) -> bool:
    if clause.verb.text.startswith(("come", "coming")) or any(
        isinstance(item.noun, Measure) for item in clause.rest.items
    ):
        return False
    if clause.rest.find(("to",), People) or any(
        i.link == "to" and i.token.text.split()[0] in POSSESSIVES
        for i in clause.rest.items
        if not getattr(i.noun, "elsewhere", False)
    ):
        return False  # `goes out to her` may be no farther than across the room
    if [(item.link, item.token.text) for item in clause.rest.items[:1]] == [("", "it")]:
        return False  # `crosses it out`
    state = clause.rest.find(("into",), Thing)
    if state and isinstance(state.noun, Thing) and not (state.noun.solid or state.noun.elsewhere):
        return False  # `goes off into a fit`
    for item in clause.rest.items:
        elsewhere = isinstance(item.noun, Thing) and item.noun.elsewhere
        if item.link in ("out", "off") and not (isinstance(item.noun, Thing) and not item.noun.solid):
            return (
                clause.meaning != "step" or item.noun is None or elsewhere or getattr(item.noun, "name", "") == "door"
            )
        if elsewhere and not clause.scope.strict and _leads_out(clause, item):
            return True
        if item.link == "from" and item.noun == Region("room") and len(clause.rest.items) == 1:
            return True
        if item.link == "through" and getattr(item.noun, "name", "").endswith("door") and len(clause.rest.items) == 1:
            return True
        is_going = clause.verb.text.startswith("go") and not clause.scope.strict
        if is_going and item.link in ("in", "into") and item.noun == Region("room"):
            return clause.rest.items[0].link != "up"
        is_alone = item.noun is None and len(clause.rest.items) == 1
        if is_alone and item.link in ("in", "below", "away") and is_going:
            return clause.who not in clause.scope.carrying_on and not clause.rest.goes_on
        if is_alone and item.link == "down" and clause.scope.has_stairs and clause.meaning in ("go", "run", "hurry"):
            return (
                clause.verb.text.startswith(("go", "run", "rush", "hurr"))
                and clause.who not in clause.scope.carrying_on
            )
        if is_alone and item.link == "back" and is_going and clause.scope.stands_alone:
            return clause.who not in (*clause.scope.expected, *clause.scope.landmarks) and not clause.rest.goes_on
    return False


def _leads_out(clause: Clause, room: Complement) -> bool:
    """`Walks about in the dark room` does not, and `returns to the kitchen` may be this very room."""
    if room.link == "in":
        return not any(item.link in ("to and fro", "round") for item in clause.rest.items)
    if room.link == "to":
        is_their_own = room.token.text.split()[0] in POSSESSIVES
        return (
            is_their_own or getattr(room.noun, "name", "").startswith(_ALWAYS_ELSEWHERE)
        ) and not clause.rest.particle("up")
    return room.link in ("into", "", "down", "through")
