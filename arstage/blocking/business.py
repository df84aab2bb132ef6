"""Moves that are business: on the spot, at a piece of furniture, or with a partner."""

import math
from typing import Any

import numpy as np

from arstage.blocking.company import Company, Impossible, Outcome
from arstage.blocking.furniture import SURFACE_HEIGHTS_M
from arstage.blocking.meeting import HELD_GESTURES, meet, release_arms
from arstage.blocking.moves import AtCharacter, AtPiece, Do, Near, Target
from arstage.blocking.places import is_clear, spot_for
from arstage.blocking.seating import nearest_berth, take_seat
from arstage.blocking.traffic import go
from arstage.figures.acting.actor import Actor
from arstage.figures.acting.business import Business, business_named
from arstage.figures.locomotion.footsteps import direction, facing_toward

UNTIL_RELEASED_S = 1e5
_ARMS_REACH_M = 0.55


def do(company: Company, who: str, action: Do, cue_s: float, discovered: bool = False, arrive: bool = False) -> Outcome:
    """One who is `discovered` is put at a seat, and does not walk to it."""
    actor, business = company.actor(who), business_named(action.business)
    if business.is_gesture:
        return _gesture(company, actor, business, action, cue_s)
    start_s = max(cue_s, actor.free_s)
    if business.partner:
        if not isinstance(action.target, AtCharacter):
            raise Impossible(f"Say whom {company.name(actor)} {business.verb}.")
        return meet(company, actor, company.actor(action.target.character), business.name, start_s, arrive)[0]
    if business.name in ("sit", "lie on"):
        target = action.target
        beside = target if isinstance(target, AtCharacter) or (action.nearby and isinstance(target, AtPiece)) else None
        piece = None if beside else _piece_of(company, actor, action)
        take_seat(company, actor, piece, beside or action.near, business.name == "lie on", start_s, discovered, arrive)
    elif business.name == "lean":
        berth = nearest_berth(company, actor, _piece_of(company, actor, action), SURFACE_HEIGHTS_M)
        edge_m = max(0.3 * actor.skeleton.size, math.dist(berth.stand, berth.edge))
        go(company, actor, berth.edge + edge_m * berth.outward, facing_toward(-berth.outward), start_s, arrive=arrive)
        actor.do("lean", surface=berth.height_m, edge=edge_m)
    elif "target_x" in business.given and action.target:
        _reach_for(company, actor, action.target, start_s, arrive)
    else:
        facing = _facing_with_room(company, actor, business, action.target)
        actor.turn(facing, start_s)
        company.seats.pop(who, None)
        actor.do(business.name)
    if business.undo and action.seconds is not None:
        actor.rise(actor.free_s + action.seconds)
    if business.posture not in ("sit", "kneel"):
        release_arms(actor, start_s)
    return Outcome(start_s, actor.free_s)


def _gesture(company: Company, actor: Actor, business: Business, action: Do, cue_s: float) -> Outcome:
    """It goes over whatever else the figure is doing, with the hand that is free, or else nearer the target."""
    target, mirror = company.point(action.target) if action.target else None, actor.name in company.holding
    if isinstance(action.target, AtCharacter):
        target = np.array(company.actor(action.target.character).face_at(cue_s + 1)) - (0, 0, 0.2)
    start_s, aims = cue_s, "target_x" in business.given
    if target is not None:
        x, y, _, facing = actor.place_at(cue_s + 0.5)
        offset = target[:2] - (x, y)
        if offset @ direction(facing) < -0.3 * np.hypot(*offset) and actor.free_s <= cue_s and actor.posture == "stand":
            cue_s, facing = actor.turn(facing_toward(offset), cue_s).end_s - 0.4, facing_toward(offset)
        mirror |= bool(offset @ direction(facing + 90) > 0.3 * np.hypot(*offset))
    held = business.name in HELD_GESTURES and action.seconds is None
    if business.name not in ("nod", "shake head"):
        release_arms(actor, cue_s)
    given = _lasting(business, UNTIL_RELEASED_S if held else action.seconds)
    timing = actor.do(business.name, cue_s, target if aims else None, mirror and not held, **given)
    if target is not None and not aims:
        actor.look_at(target, cue_s, timing.end_s)
    return Outcome(start_s, cue_s + business.fade_s if held else timing.end_s)


def _reach_for(company: Company, actor: Actor, target: Target, start_s: float, arrive: bool) -> None:
    point, arm_m = company.point(target), _ARMS_REACH_M * actor.skeleton.size
    if isinstance(target, AtPiece):
        spot = spot_for(company, actor.name, Near(of=target), actor.stance.place).place
        go(company, actor, spot, facing_toward(point[:2] - spot), start_s, arrive=arrive)
    else:
        actor.turn(facing_toward(point[:2] - actor.stance.place), start_s)
    shoulder = company.point(AtCharacter(character=actor.name)) - (0, 0, 0.2 * actor.skeleton.size)
    nearest = shoulder + (point - shoulder) * min(1.3 * arm_m / max(math.dist(point, shoulder), 1e-6), 1)
    actor.do("reach for", start_s, nearest, mirror=actor.name in company.holding)


def _piece_of(company: Company, actor: Actor, action: Do) -> str | None:
    if isinstance(action.target, AtPiece):
        return action.target.piece
    if action.target or action.business == "lean":
        raise Impossible(f"Say which piece of the set {company.name(actor)} should {action.business.split()[0]} on.")
    return None


def _lasting(business: Business, seconds: float | None) -> dict[str, Any]:
    return {"seconds": seconds} if seconds is not None and "seconds" in business.given else {}


def _facing_with_room(company: Company, actor: Actor, business: Business, target: Target | None) -> float:
    """A jump needs room ahead. To lie or fall, the figure turns as little as it must to have room behind."""
    here, lies = actor.stance.place, business.posture == "lie"
    facing = facing_toward(company.point(target)[:2] - here) if target else actor.stance.facing
    ahead_m = business.measured(actor.skeleton, {}).get("distance", -1.3 * actor.skeleton.size * lies)
    for turn in (0, 30, -30, 60, -60, 90, -90, 135, -135, 180) if lies else (0,):
        line = here + np.linspace(0, 1.1 * ahead_m, 30)[:, None] * direction(facing + turn)
        if not ahead_m or is_clear(company, actor, line, rise_m=0.1 if lies else 0.45):
            return facing + turn
    side = "round" if lies else "in front of" if ahead_m > 0 else "behind"
    raise Impossible(f"There is no room {side} {company.name(actor)} for that. Move or turn them first.")
