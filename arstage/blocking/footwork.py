"""Moves that carry their own landings: steps and jumps. The figure keeps to them, and others keep out of its way."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Impossible, Outcome
from arstage.blocking.ground import Ground
from arstage.blocking.meeting import release_arms
from arstage.blocking.moves import AtPoint, Footwork, Jump
from arstage.blocking.traffic import go, keep_to, turn
from arstage.figures.acting.actor import Actor
from arstage.figures.acting.springing import springing
from arstage.figures.locomotion.footfalls import Footfall, treading
from arstage.figures.locomotion.footsteps import facing_toward
from arstage.figures.locomotion.strides import HIGHEST_STEP_M

NEAR_ENOUGH_M = 0.45  # to set out from where the figure is, and not walk to the start
_HIGHEST_CLIMB_M, _OVER_THE_EDGE_M = 2.5, 0.3


def tread(company: Company, who: str, action: Footwork | Jump, start_s: float) -> Outcome:
    actor, start = company.actor(who), _place(action.start)
    marks = [_place(mark) for mark in action.landings] if isinstance(action, Footwork) else [_place(action.place)]
    height_m = action.height_m if isinstance(action, Jump) else None
    for here, there in pairwise([start, *marks]):
        if fault := obstacle(company.ground, here, there, height_m):
            raise Impossible(f"{company.name(actor)} cannot land there: {fault}. Draw it again, or move the set.")
    _reach_the_start(company, actor, start, marks, action.backwards, height_m, start_s)
    if isinstance(action, Footwork):
        falls = [Footfall(_place(mark), mark.seconds, mark.lift) for mark in action.landings]
        journey = treading(actor.walker, actor.stance, falls, action.gait, action.backwards)
    else:
        how = action.height_m, action.seconds, action.backwards
        journey = springing(actor.walker, actor.stance, action.jump, marks[0], *how)
        release_arms(actor, start_s)
    keep_to(company, actor, journey, start_s)
    if action.facing is not None:
        turn(company, actor, action.facing, start_s)
    return Outcome(start_s, actor.free_s)


def obstacle(ground: Ground, start: Floats, end: Floats, jump_m: float | None) -> str:
    """What stops a step, or a jump of that height, in words. Empty if nothing does."""
    if not ground.stage.holds(end, _OVER_THE_EDGE_M):
        return "it is off the stage"
    shares = np.linspace(0, 1, math.ceil(2 * math.dist(start, end) / ground.cell_m) + 2)
    line = start + shares[:, None] * (end - start)
    heights = ground.height_at(line)
    if jump_m is None:
        is_clear = np.abs(np.diff(heights)).max() <= HIGHEST_STEP_M and ground.standable[ground.square_of(line)].all()
    else:  # the knees are drawn up as it flies
        arc = heights[0] + shares * (heights[-1] - heights[0]) + 4 * jump_m * shares * (1 - shares) + HIGHEST_STEP_M
        is_clear = (heights <= np.maximum(arc, heights[[0, -1]].max())).all() and ground.can_stand(end)
        is_clear &= abs(heights[-1] - heights[0]) <= _HIGHEST_CLIMB_M
    return "" if is_clear else "the set is in the way"


def _reach_the_start(
    company: Company,
    actor: Actor,
    start: Floats,
    marks: Sequence[Floats],
    backwards: bool,
    jump_m: float | None,
    at_s: float,
) -> None:
    """Earlier moves may have been changed since it was drawn."""
    here = actor.stance.place
    if math.dist(here, start) > NEAR_ENOUGH_M or obstacle(company.ground, here, marks[0], jump_m):
        facing = facing_toward(marks[-1] - start) + 180 * backwards if math.dist(start, marks[-1]) > 0.2 else None
        go(company, actor, start, facing, at_s)


def _place(point: AtPoint) -> Floats:
    return np.array([point.x, point.y])
