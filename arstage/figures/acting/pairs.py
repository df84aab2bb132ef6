"""Business for two."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # its parts are slow to load, and load on first use
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.figures.acting.actor import Actor
from arstage.figures.acting.business import Business, body_measures, business_named
from arstage.figures.acting.checks import points
from arstage.figures.acting.mover import Timing
from arstage.figures.locomotion.footsteps import direction, facing_toward
from arstage.figures.motion.laws import Hold, Law, Signal, Span

_SPEEDS = np.linspace(1, 0.5, 21)
_IN_FILE_M, _PASSING_M = 0.7, 0.55
_WALKED_M = 0.5  # anything nearer is stepped to, without turning
_ABREAST_M, _BEHIND_M, _HAND_HEIGHT_M, _TAKE_HANDS_S = 0.7, 0.3, 0.86, 0.6  # for standard figures


def gap_for(name: str, actor: Actor, partner: Actor) -> float:
    """How far apart the two stand for it."""
    return _suited(name, actor, partner).measured(actor.skeleton, _partner_measures(actor, partner))["gap"]


def together(name: str, actor: Actor, partner: Actor, at_s: float = 0.0) -> Timing:
    """The actor goes straight up to the partner, who turns to meet them. Then each plays their part."""
    business = _suited(name, actor, partner)
    if not business.partner or actor is partner:
        raise ArstageError(f"'{name}' needs two figures." if business.partner else f"'{name}' is not business for two.")
    start_s = min(actor.rise(at_s).start_s, partner.rise(at_s).start_s)
    offset = partner.stance.place - actor.stance.place
    facing = facing_toward(offset) if offset.any() else partner.stance.facing + 180
    _go(actor, partner.stance.place - direction(facing) * gap_for(name, actor, partner), facing)
    partner.turn(facing + 180, max(actor.free_s - 2.0, 0.0))
    met_s = max(actor.free_s, partner.free_s)
    for one, other in ((actor, partner), (partner, actor)):
        one.look_at(other, start_s, met_s + 0.3)
    other_timing = partner.perform(
        business_named(business.partner), met_s, None, False, _partner_measures(partner, actor)
    )
    timing = actor.perform(business, met_s, None, False, _partner_measures(actor, partner))
    return Timing(start_s, max(actor.free_s, partner.free_s), timing.contact_s or other_timing.contact_s)


def lead(
    actor: Actor, partner: Actor, path: ArrayLike, at_s: float = 0.0, clear_of: Sequence[ArrayLike] = ()
) -> Timing:
    """The actor comes alongside the partner, takes a hand, and they walk. The partner's path is the one given.

    Where the floor or the places `clear_of` leave no room abreast, the actor goes ahead.
    """
    if actor is partner:
        raise ArstageError("Leading by the hand needs two figures.")
    way = points(path)
    start_s = min(actor.rise(at_s).start_s, partner.rise(at_s).start_s)
    route = np.vstack([partner.stance.place, way])
    route = route[np.append(True, np.diff(route, axis=0).any(axis=1))]
    if len(route) < 2:
        return Timing(start_s, start_s)
    size = (actor.skeleton.size + partner.skeleton.size) / 2
    route, beside, side = _two_ways(route, actor, size, np.reshape(np.array(clear_of, float), (-1, 2)))
    facing = facing_toward(route[1] - route[0])
    _go(actor, beside[0], facing)
    partner.turn(facing)
    taken_s = max(actor.free_s, partner.free_s)

    # Each walks at the speed that brings both to the end together, at the pace of the shorter legs.
    walks = ((actor, beside[1:]), (partner, route[1:]))
    seconds = max(_walking_seconds(one, own_way, 1.0) for one, own_way in walks)
    for one, own_way in walks:
        misses_s = [abs(_walking_seconds(one, own_way, speed) - seconds) for speed in _SPEEDS]
        one.walk(own_way, speed=_SPEEDS[np.argmin(misses_s)], at_s=taken_s + _TAKE_HANDS_S)
    end_s = max(actor.free_s, partner.free_s)
    for one, hand in ((actor, "right" if side > 0 else "left"), (partner, "left" if side > 0 else "right")):
        for axis, name in enumerate("xyz"):
            between = _Between(
                actor, partner, axis, _HAND_HEIGHT_M * max(actor.skeleton.size, partner.skeleton.size) * (name == "z")
            )
            one.take_over(f"{hand}_hand.{name}", between, taken_s, end_s + _TAKE_HANDS_S, 0.0)
        one.take_over(f"{hand}_hand.elbow", Hold(5), taken_s, end_s, _TAKE_HANDS_S)
        one.take_over(f"{hand}_hand.pin", Hold(1), taken_s, end_s, _TAKE_HANDS_S)
        one.free_s = end_s + _TAKE_HANDS_S
    return Timing(start_s, actor.free_s, taken_s + _TAKE_HANDS_S)


def _two_ways(route: Floats, leader: Actor, size: float, others: Floats) -> tuple[Floats, Floats, int]:
    """The partner's way, the leader's, and 1 if the leader is on the left. With no room abreast, they go in file."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(route, axis=0), axis=1)))
    marks = np.linspace(0, along[-1], math.ceil(along[-1] / 0.1) + 1)
    route = np.column_stack([np.interp(marks, along, axis) for axis in route.T])
    aheads = scipy.ndimage.uniform_filter1d(np.gradient(route, axis=0), 9, axis=0, mode="nearest")
    aheads /= np.maximum(np.linalg.norm(aheads, axis=1, keepdims=True), 1e-9)
    lefts, floor = aheads[:, ::-1] * (-1, 1), leader.ground(route)
    nearer = 1 if (leader.stance.place - route[0]) @ lefts[0] >= 0 else -1
    for side in (nearer, -nearer):
        swept = (
            route + size * (side * out_m * lefts + _BEHIND_M * aheads)
            for out_m in np.arange(0.2, _ABREAST_M + 0.3, 0.1)
        )
        beside = route + size * (side * _ABREAST_M * lefts + _BEHIND_M * aheads)
        crowded = (np.linalg.norm(beside[:, None] - others, axis=2) < _PASSING_M).any()
        if not crowded and all(np.abs(leader.ground(line) - floor).max() < 0.25 for line in swept):
            return route, beside, side
    ahead = min(round(_IN_FILE_M * size / marks[1]), len(route) - 2)
    return route[: len(route) - ahead], route[ahead:], nearer


def _suited(name: str, actor: Actor, partner: Actor) -> Business:
    """The actor's part."""
    business = business_named(name)
    if not (business.with_a_child and "child" in (actor.physique.body, partner.physique.body)):
        return business
    tallers = business_named(business.with_a_child)
    return tallers if actor.skeleton.height_m >= partner.skeleton.height_m else business_named(tallers.partner)


@dataclass(frozen=True)
class _Between(Law):
    one: Actor
    other: Actor
    axis: int
    offset: float

    def over(self, span: Span) -> Signal:
        def signal(time_s: float) -> float:
            places = self.one.place_at(span.start_s + time_s) + self.other.place_at(span.start_s + time_s)
            return float(places[self.axis] / 2 + self.offset)

        return signal


def _walking_seconds(actor: Actor, way: Floats, speed: float) -> float:
    return actor.walker.walking(actor.stance, way, "walk", None, speed).seconds


def _go(actor: Actor, place: ArrayLike, facing: float) -> None:
    if np.linalg.norm(place - actor.stance.place) > _WALKED_M:
        actor.walk(place, facing=facing)
    else:
        actor.turn(facing)
        actor.step(place)


def _partner_measures(actor: Actor, partner: Actor) -> dict[str, float]:
    body = body_measures(partner.skeleton)
    level = partner.placement[2] - actor.placement[2]
    return {f"partner_{name}": body[name] for name in ("size", "depth", "head", "face")} | {"level": level}
