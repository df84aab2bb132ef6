"""Coming on and going off."""

import math

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Impossible, Outcome
from arstage.blocking.doorways import Doorway
from arstage.blocking.moves import AtPiece, AtPoint, Enter, Exit, Side
from arstage.blocking.places import spot_for
from arstage.blocking.traffic import go, vacated_s
from arstage.figures.locomotion.footsteps import facing_toward

_IN_VIEW_S = 2.2  # from starting beyond a door to being well through it
_AT_A_DOOR_M, _SLOWEST_S_PER_M = 1.5, 1.4
_LAST_STEPS_S = 0.7  # the figure is gone before it stops


def enter(company: Company, who: str, action: Enter, start_s: float, arrive: bool = False) -> Outcome:
    if company.is_on(who):
        return Outcome(start_s, start_s, f"{company.cast[who].name} is on stage already.")
    if action.sudden:
        spot = spot_for(company, who, action.place, None)
        start_s = max(start_s, vacated_s(company, spot.place, who))
        company.bring_on(who, spot.place, spot.facing or 0.0, start_s)
        return Outcome(start_s, start_s, spot.remark)
    way, lack = _way_or_any(company, action.by, company.ways.get(who), None)
    try:
        spot = spot_for(company, who, action.place, way.beyond)
    except Impossible as error:
        spot, lack = spot_for(company, who, None, way.beyond), error
    cue_s, free_s = start_s, company.actors[who].free_s if who in company.actors else 0.0
    early_s = arrive * (_SLOWEST_S_PER_M * math.dist(way.beyond, spot.place) + _IN_VIEW_S)  # it waits in the wings
    start_s = max(cue_s - early_s, free_s, vacated_s(company, way.beyond, who))
    actor = company.bring_on(who, way.beyond, facing_toward(-way.outward), start_s)
    company.ways[who] = way
    try:
        timing = go(
            company,
            actor,
            spot.place,
            spot.facing if action.facing is None else action.facing,
            cue_s,
            action.gait,
            via=action.via,
            arrive=arrive,
        )
    except Impossible:
        company.take_off(who, start_s)
        raise
    sets_off_s = _sets_off_s(actor.whereabouts.trail, start_s)
    ready_s = min(sets_off_s + _IN_VIEW_S, timing.end_s)
    return Outcome(
        start_s, timing.end_s, str(lack or spot.remark), missing=lack.missing if lack else "", ready_s=ready_s
    )


def way_in(company: Company, who: str, action: Enter) -> Doorway:
    return _way_or_any(company, action.by, company.ways.get(who), None)[0]


def leave(
    company: Company, who: str, action: Exit, start_s: float, way: Doorway | None = None, arrive: bool = False
) -> Outcome:
    if not company.is_on(who):
        return Outcome(start_s, start_s, f"{company.cast[who].name} is not on stage.")
    actor, lack = company.actors[who], None
    if not action.sudden:
        if way is None:
            way, lack = _way_or_any(company, action.by, company.ways.get(who), actor.stance.place)
        company.ways[who] = way
        timing = go(
            company, actor, way.beyond, facing_toward(way.outward), start_s, action.gait, via=action.via, arrive=arrive
        )
        start_s = timing.start_s
    company.take_off(who, end_s := start_s if action.sudden else actor.free_s - _LAST_STEPS_S)
    actor.free_s = max(actor.free_s, end_s)
    ready_s = max(end_s - _IN_VIEW_S, start_s)
    return Outcome(start_s, end_s, str(lack or ""), missing=lack.missing if lack else "", ready_s=ready_s)


def _way_or_any(
    company: Company, by: Side | AtPiece | AtPoint | None, last: Doorway | None, start: Floats | None
) -> tuple[Doorway, Impossible | None]:
    """Who is on stage matters to everything after, so a way that the set lacks does not stop the move."""
    try:
        return _way(company, by, last, start), None
    except Impossible as error:
        return _way(company, None, last, start), Impossible(f"{error} Another way is used.", error.missing)


def _way(company: Company, by: Side | AtPiece | AtPoint | None, last: Doorway | None, start: Floats | None) -> Doorway:
    """With none named: the last one used, or else a door, or else a wing. Always one that can be walked to."""
    ground, stage = company.ground, company.ground.stage
    here = ground.free_spot(np.array([0, stage.depth / 3]), []) if start is None else start
    region = ground.regions[ground.square_of(here)]
    ways = [way for way in company.doorways if ground.regions[ground.square_of(way.beyond)] == region]
    if isinstance(by, AtPiece) and not (by.piece == "door" and any(way.is_door for way in ways)):
        point = company.point(by)[:2]
        if near := [way for way in ways if math.dist(way.middle, point) < _AT_A_DOOR_M]:
            return min(near, key=lambda way: math.dist(way.middle, point))
        spot = ground.free_spot(point, [], here)  # a door that is shut, or only painted: as near as can be
        outward = (point - spot) / distance if (distance := math.dist(point, spot)) else np.array([0.0, 1.0])
        return Doorway(spot - Doorway(np.zeros(2), outward, True).beyond, outward, True)
    if not ways:
        raise Impossible("The set has no door or opening that can be walked to.")
    if isinstance(by, AtPoint):
        return min(ways, key=lambda way: math.dist(way.middle, (by.x, by.y)))
    if isinstance(by, Side):
        x, y = {"left": (0.5, 0.4), "right": (-0.5, 0.4), "up": (0, 1), "down": (0, 0)}[by.side]
        return min(ways, key=lambda way: math.dist(way.middle, (x * stage.width, y * stage.depth)))
    if last and (by is None or last.is_door) and ground.regions[ground.square_of(last.beyond)] == region:
        return last
    return min(
        ways, key=lambda way: (not way.is_door, bool(way.outward[1]) and not way.is_door, math.dist(way.middle, here))
    )


def _sets_off_s(trail: Floats, start_s: float) -> float:
    times_s = trail[0]
    first = int(np.searchsorted(times_s, start_s, "right")) - 1
    still = np.hypot(*(trail[1:, first:] - trail[1:, first, None])) < 1e-6
    return float(max(times_s[first:][still].max(), start_s))
