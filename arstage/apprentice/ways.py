"""All that the apprentice can have an actor do. The rules say when; this says what each means on the floor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from arstage.apprentice.engine.rule import Terms
from arstage.apprentice.facts import FACTS, MOMENT, PICTURE, SPOT
from arstage.apprentice.trial import Trial
from arstage.base.arrays import Floats, Mask

WALKS = "the actor walks"  # what is said for or against this counts for every way of changing place or posture
GOOD_PICTURE, HOLDS_THE_FOCUS = "the picture is good", "the actor holds the focus"


@dataclass(frozen=True, eq=False)
class Way:
    """`doing` may name the `{other}` person, and the `{where}` of the move's end."""

    phrase: str
    doing: str
    kind: Literal["walk", "sit", "rise", "line", "turn", "look"] = "walk"
    where: Callable[[Trial], Mask] = lambda trial: trial.walks_m >= 0  # which spots count as doing it
    on_the_line: bool = False  # a principal does it while speaking, and not in the beat before
    together: bool = False  # all who do it go as a group, nearest the principal first


def _steps(trial: Trial) -> Floats:
    return trial.places - trial.start


def _nearer_m(trial: Trial) -> Floats:
    """To the partner, than the actor now is."""
    if trial.partner is None:
        return np.zeros(len(trial.places))
    return np.hypot(*(trial.start - trial.partner)[:2]) - trial.from_m(trial.partner)


def _below_the_rest(trial: Trial) -> Mask:
    front_m = trial.moment.tableau.places[trial.others, 1].min(initial=np.inf)
    return (_steps(trial)[:, 1] < -0.6) & (trial.places[:, 1] < front_m - 0.5)


def _above_the_principal(trial: Trial) -> Mask:
    principal = trial.moment.of_principal(trial.moment.tableau.places)
    return (_steps(trial)[:, 1] > 0.6) & (trial.places[:, 1] > principal[1] + 0.7) & (trial.routes_m < 3.5)


def _against_the_cross(trial: Trial) -> Mask:
    _, start, end = trial.moment.cross or ("", trial.start, trial.start)
    return (_steps(trial)[:, 0] * np.sign(start[0] - end[0]) > 0.6) & (trial.routes_m < 2.2)


def _in_another_area(trial: Trial) -> Mask:
    areas = trial.moment.house.areas
    return (areas(trial.places) != areas(trial.start)) & (trial.walks_m > 1.8)


def _well_lit(trial: Trial) -> Mask:
    return trial.light_gained > max(0.25, 0.5 * trial.light_gained.max(initial=0))


def _clear_of_ways_in(trial: Trial) -> Mask:
    return trial.moment.house.from_a_way_in_m(trial.places) > 2.2


INTO_VIEW = Way("the actor moves into view", "moves into view, {where}", where=lambda t: ~t.unseen.max(axis=1))
DOWNSTAGE = Way("the actor comes downstage", "comes down to {where}", where=_below_the_rest)
UPSTAGE = Way("the actor goes upstage", "gives stage, up to {where}", where=_above_the_principal, together=True)
LINE = Way("the actor joins a line to the principal", "falls into a line to {other}", "line", together=True)
COUNTER = Way("the actor counters", "counters, to {where}", where=_against_the_cross)
RISE = Way("the actor rises", "rises", "rise", on_the_line=True)
ARRIVAL = Way("the actor comes on", "makes for {where}")
TURN_TO = Way("the actor turns to their partner", "turns to {other}, {where}", "turn")
OPEN_OUT = Way("the actor opens out", "opens out, {where}", "turn")
TURN_AWAY = Way("the actor turns away", "turns from {other}, {where}", "turn")
LOOK = Way("the actor looks at the principal", "takes the focus", "look")
LOOK_AT_PARTNER = Way("the actor looks at their partner", "looks at {other}", "look")
LOOK_AT_A_LOVE = Way("the actor looks at someone they love", "watches {other}", "look")
LOOK_OUT = Way("the actor looks out front", "looks out front", "look")
LOOK_AWAY = Way("the actor looks away", "looks away from {other}", "look")
_ALL = (
    INTO_VIEW,
    Way(
        "the actor unmasks",
        "clears the sightline, to {where}",
        where=lambda t: t.masks(t.moment.is_principal | (t.moment.coming_s > 3)) == 0,
    ),
    DOWNSTAGE,
    UPSTAGE,
    LINE,
    Way("the actor approaches", "closes on {other}, at {where}", where=lambda t: _nearer_m(t) > 0.7, on_the_line=True),
    Way("the actor retreats", "breaks from {other}, to {where}", where=lambda t: _nearer_m(t) < -0.9, on_the_line=True),
    Way("the actor crosses", "crosses to {where}", where=_in_another_area, on_the_line=True),
    COUNTER,
    Way("the actor eases", "eases to {where}", where=lambda t: t.routes_m < 2.8),
    Way("the actor clears the entrance", "clears the entrance, to {where}", where=_clear_of_ways_in),
    Way("the actor keeps with the crowd", "keeps with the crowd, {where}", together=True),
    Way("the actor moves into the light", "moves into the light, {where}", where=_well_lit),
    Way("the actor takes a higher level", "goes up a level, to {where}", where=lambda t: _steps(t)[:, 2] > 0.15),
    Way("the actor sits", "sits on {where}", "sit", on_the_line=True),
    RISE,
    TURN_TO,
    OPEN_OUT,
    TURN_AWAY,
    LOOK,
    LOOK_AT_PARTNER,
    LOOK_AT_A_LOVE,
    LOOK_OUT,
    LOOK_AWAY,
)
WAYS = {way.phrase: way for way in _ALL}
TERMS = Terms(FACTS, dict.fromkeys([*WAYS, WALKS], MOMENT) | {GOOD_PICTURE: SPOT, HOLDS_THE_FOCUS: PICTURE})
