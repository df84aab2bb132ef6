"""Moves that take a figure somewhere on the stage, or turn it."""

import math

import numpy as np

from arstage.blocking.business import do
from arstage.blocking.company import Company, Impossible, Outcome
from arstage.blocking.entrances import enter, leave
from arstage.blocking.meeting import release_arms
from arstage.blocking.moves import (
    AtCharacter,
    AtPiece,
    Cross,
    Do,
    Enter,
    Exit,
    Face,
    Lead,
    Near,
    Pursue,
    Retreat,
    Shift,
    Stand,
    Step,
    TheOthers,
    Toward,
)
from arstage.blocking.places import approach, is_clear, spot_for
from arstage.blocking.traffic import check_reachable, go, route, turn, vacated_s, wait_for
from arstage.figures.acting.pairs import lead
from arstage.figures.locomotion.footsteps import direction, facing_toward

_RETREAT_M, _LONGEST_BACKING_M = 1.0, 1.6
_HEAD_TURN_S = 0.8


def stand(company: Company, who: str, action: Stand, start_s: float) -> Outcome:
    """A start of minus infinity is the scene's opening."""
    spot = spot_for(company, who, action.place, None)
    if company.has_lines and start_s > 0:
        start_s = max(start_s, vacated_s(company, spot.place, who))
    now_s = max(start_s, 0.0)
    facing = spot.facing if action.facing is None else action.facing
    if company.is_on(who):
        company.actors[who].appear(spot.place, facing, now_s)
    else:
        company.bring_on(who, spot.place, facing or 0.0, start_s)
    if action.posture == "stand":
        return Outcome(now_s, now_s, spot.remark)
    on = action.place.of if isinstance(action.place, Near) and isinstance(action.place.of, AtPiece) else None
    business = "lie on" if on and action.posture == "lie" else action.posture
    nearby = business == "sit" and isinstance(action.place, Near) and action.place.relation not in ("at", "on")
    settling = Do(business=business, target=None if business == "kneel" else on, nearby=nearby and bool(on))
    try:
        do(company, who, settling, now_s, discovered=True)
    except Impossible as error:
        return Outcome(now_s, now_s, f"{error} So {company.cast[who].name} stands.", missing=error.missing)
    company.actors[who].be_already(now_s)
    return Outcome(now_s, now_s, spot.remark)


def cross(company: Company, who: str, action: Cross, cue_s: float, arrive: bool = False) -> Outcome:
    remark = ""
    if who not in company.actors and not company.has_lines:
        place, ground = spot_for(company, who, action.place, None).place, company.ground
        side = math.copysign(1, place[0])
        wing = ground.free_spot(np.array([side * (ground.stage.width / 2 - 0.5), place[1]]), company.others(), place)
        company.bring_on(who, wing, -90 * side)
        remark = f"{company.cast[who].name} had no place yet, and starts at the side of the stage. "
    elif not company.is_on(who):
        entrance = Enter(place=action.place, gait=action.gait, via=action.via, facing=action.facing)
        return enter(company, who, entrance, cue_s, arrive)
    actor = company.actors[who]
    spot = spot_for(company, who, action.place, actor.stance.place)
    facing = spot.facing if action.facing is None else action.facing
    stride = spot.place - actor.stance.place
    timing = go(company, actor, spot.place, facing, cue_s, action.gait, via=action.via, arrive=arrive)
    if stride.any() and not (isinstance(action.place, Shift) and action.place.way == "counter"):
        company.crosses.append((who, stride))  # so that several can counter one cross
    return Outcome(timing.start_s, timing.end_s, (remark + spot.remark).strip())


def step(company: Company, who: str, action: Step, start_s: float) -> Outcome:
    actor = company.actor(who)
    facing, here = actor.stance.facing, actor.stance.place
    there = here + action.ahead_m * direction(facing) + action.left_m * direction(facing + 90)
    if not is_clear(company, actor, np.linspace(here, there, 40), rise_m=0.25):
        raise Impossible(f"{company.name(actor)} cannot step there: the set, its edge or somebody is in the way.")
    journey = actor.walker.stepping(actor.stance, there)
    actor.rise(start_s)
    return Outcome(start_s, actor.travel(journey, actor.free_s + wait_for(company, actor, journey)[0]).end_s)


def retreat(company: Company, who: str, action: Retreat, start_s: float, arrive: bool) -> Outcome:
    """A short way is backed. Otherwise the figure turns, walks, and turns again."""
    actor, distance_m = company.actor(who), action.distance_m or _RETREAT_M
    here, facing = actor.stance.place, actor.stance.facing
    if action.away_from and (offset := company.point(action.away_from)[:2] - here).any():
        facing = facing_toward(offset)
    spot = company.ground.free_spot(here - distance_m * direction(facing), company.others(who), here)
    if distance_m <= _LONGEST_BACKING_M:
        ahead_m, left_m = ((spot - here) @ direction(actor.stance.facing + by) for by in (0, 90))
        try:
            return step(company, who, Step(ahead_m=ahead_m, left_m=left_m), start_s)
        except Impossible:
            pass
    return Outcome(start_s, go(company, actor, spot, facing, start_s, arrive=arrive).end_s)


def pursue(company: Company, who: str, action: Pursue, start_s: float, arrive: bool) -> Outcome:
    if action.leader in company.visits and not company.is_on(action.leader):
        return leave(company, who, Exit(gait=action.gait), start_s, company.ways.get(action.leader), arrive)
    place = Near(of=AtCharacter(character=action.leader))
    if not company.is_on(who):
        company.actor(action.leader)
        company.ways |= {who: company.ways[action.leader]} if action.leader in company.ways else {}
        return enter(company, who, Enter(place=place, gait=action.gait), start_s, arrive)
    return cross(company, who, Cross(place=place, gait=action.gait), start_s, arrive)


def face(company: Company, who: str, action: Face, start_s: float) -> Outcome:
    """Someone who is sitting, kneeling or lying turns their head instead."""
    actor, target = company.actor(who), action.target
    eyes = company.point(AtCharacter(character=who))
    away = action.away
    if isinstance(target, TheOthers):
        others = [other for other in company.actors if other != who and company.is_on(other)]
        faces = [company.point(AtCharacter(character=other)) for other in others]
        point = np.mean(faces, axis=0) if faces else eyes + np.append(direction(actor.stance.facing), 0)
        away |= not faces
    elif isinstance(target, Toward):
        point = eyes + np.append(10 * direction(target.degrees), 0)
    else:
        point = company.point(target)
    point = eyes + (eyes - point) * (1, 1, 0) if away else point
    actor.look_away(start_s)
    if actor.posture != "stand":
        followed = isinstance(target, AtCharacter) and not action.away and company.actor(target.character)
        actor.look_at(followed or point, start_s)
        return Outcome(start_s, start_s + _HEAD_TURN_S)
    offset = point[:2] - actor.stance.place
    facing = facing_toward(offset) if offset.any() else actor.stance.facing
    return Outcome(start_s, turn(company, actor, facing, start_s).end_s)


def lead_by_the_hand(company: Company, who: str, action: Lead, start_s: float, arrive: bool) -> Outcome:
    actor, partner = company.actor(who), company.actor(action.partner)
    spot = spot_for(company, partner.name, action.place, partner.stance.place)
    check_reachable(company, partner, spot.place)
    if math.dist(actor.stance.place, partner.stance.place) > 1.2 or not company.can_reach(actor, partner.stance.place):
        go(
            company,
            actor,
            *approach(company, who, actor.stance.place, partner.stance.place, 0.8),
            start_s,
            meeting=partner.name,
            arrive=arrive,
        )
    ready_s = max(other.free_s for other in company.actors.values())  # two abreast wait for a clear floor
    others = company.others(who, partner.name)
    timing = lead(
        actor, partner, route(company, partner.stance.place, spot.place, others), max(start_s, ready_s), others
    )
    for one in (actor, partner):
        release_arms(one, timing.start_s - 0.5)
    company.touch(start_s, actor.free_s, actor, partner)
    return Outcome(start_s, max(timing.end_s, actor.free_s), spot.remark)
