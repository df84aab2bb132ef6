"""Business for two: going to the partner, and parting afterward."""

import math

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Impossible, Outcome
from arstage.blocking.places import approach, is_clear
from arstage.blocking.traffic import go, wait_for
from arstage.figures.acting.actor import Actor
from arstage.figures.acting.pairs import gap_for, together
from arstage.figures.locomotion.footsteps import direction, facing_toward
from arstage.figures.rig.skeleton import LIPS

HELD_GESTURES = ("fold arms", "hands on hips")  # these last until the character's next business
_CLOSE_M, _APART_M = 0.62, 0.85
_STOOPING_M, _SIDE_BY_SIDE_M = np.arange(0.45, 1.05, 0.05), 1.0
_BROW = (0.0, -0.09, 0.12)


def release_arms(actor: Actor, time_s: float) -> None:
    for name in HELD_GESTURES:
        actor.release(time_s, name)


def meet(
    company: Company, actor: Actor, partner: Actor, name: str, start_s: float, arrive: bool
) -> tuple[Outcome, float]:
    """Also returns when they touch."""
    if partner.posture != "stand" and name in ("hand over", "shake hands", "kiss"):
        return _stoop(company, actor, partner, name, start_s, arrive)
    gap_m, remark = (
        gap_for(name, actor, partner),
        f"{company.name(partner)} stands up for it." * (partner.posture != "stand"),
    )
    spot, facing = approach(company, actor.name, actor.stance.place, partner.stance.place, gap_m)
    met_s = go(company, actor, spot, facing, start_s, meeting=partner.name, arrive=arrive).end_s
    release_arms(actor, actor.free_s - 1)
    release_arms(partner, max(actor.free_s - 1, partner.free_s))
    company.seats.pop(partner.name, None)
    timing = together(name, actor, partner, start_s)
    if gap_m < _CLOSE_M:
        _part(company, actor, partner, _APART_M - gap_m)
    end_s = max(timing.end_s, actor.free_s, partner.free_s)
    company.touch(met_s - 1.5, end_s, actor, partner)
    return Outcome(start_s, end_s, remark), timing.contact_s or met_s


def _part(company: Company, actor: Actor, partner: Actor, by_m: float) -> None:
    """One of them steps back, or back and aside: whoever has the room, and the one who came up if both have."""
    for aside in (0, 45, -45):
        for one, other in ((actor, partner), (partner, actor)):
            here = one.stance.place
            apart = here - by_m * (1.25 if aside else 1) * direction(one.stance.facing + aside)
            if is_clear(company, one, np.linspace(here, apart, 5), other.name):
                back = one.walker.stepping(one.stance, apart)
                one.travel(back, one.free_s + wait_for(company, one, back, other.name)[0])
                return


def _stoop(
    company: Company, actor: Actor, partner: Actor, name: str, start_s: float, arrive: bool
) -> tuple[Outcome, float]:
    """To someone who sits, kneels or lies, and stays so. Two who sit side by side pass things without rising."""
    theirs = partner.pose_at(partner.free_s + 1)
    aim = (
        theirs.point("head", _BROW if partner.posture != "lie" else LIPS)
        if name == "kiss"
        else theirs.point("right_upper_arm")
    )
    beside = (
        name != "kiss" and actor.posture == "sit" and math.dist(actor.whereabouts.last_place, aim[:2]) < _SIDE_BY_SIDE_M
    )
    if not beside:
        _go_near(company, actor, partner, aim, start_s, arrive)
    met_s = max(start_s, actor.free_s, partner.free_s)
    for one in (actor, partner):
        release_arms(one, met_s - 0.5)
    partner.look_at(actor, met_s - 1, met_s + 2)
    if name == "kiss":
        timing = actor.do("stoop to kiss", met_s, aim)
    else:
        toward = actor.pose_at(met_s).point("right_upper_arm") - aim
        hands = (
            aim
            + 0.4 * partner.skeleton.size * toward / np.linalg.norm(toward)
            - (0, 0, 0.15 * (partner.posture != "lie"))
        )
        if beside:  # before them both
            between = (actor.whereabouts.last_place + partner.whereabouts.last_place) / 2
            hands = np.append(between + 0.32 * direction(partner.stance.facing), aim[2] - 0.2)
        timing = actor.do("meet hands" if beside else "reach for", met_s, hands)
        partner.do("meet hands", (timing.contact_s or met_s) - 0.7, hands)
    company.touch(met_s - 1.5, timing.end_s, actor, partner)
    actor.free_s = partner.free_s = timing.end_s
    return Outcome(start_s, timing.end_s), timing.contact_s or met_s


def _go_near(company: Company, actor: Actor, partner: Actor, aim: Floats, start_s: float, arrive: bool) -> None:
    """As near as the set and the partner's own knees allow."""
    ground, gaps_m = company.ground, np.repeat(_STOOPING_M, 24)
    spots = aim[:2] + gaps_m[:, None] * [direction(15.0 * turn) for turn in range(len(gaps_m))]
    squares, others = ground.square_of(spots), np.array(company.others(actor.name))
    free = (ground.room_m[squares] > 0.1) & (np.linalg.norm(spots[:, None] - others, axis=2).min(axis=1) > 0.42)
    free &= ground.regions[squares] == ground.regions[ground.square_of(actor.stance.place)]
    if not free.any():
        raise Impossible(
            f"{company.name(actor)} cannot get near enough to {company.name(partner)}: the set is in the way."
        )
    costs = gaps_m + 0.02 * np.linalg.norm(spots - actor.stance.place, axis=1)
    spot = spots[free][(costs + 0.3 * (ground.room_m[squares] < 0.2))[free].argmin()]  # with room to turn away after
    go(company, actor, spot, facing_toward(aim[:2] - spot), start_s, meeting=partner.name, arrive=arrive)
