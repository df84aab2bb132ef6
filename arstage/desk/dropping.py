"""What it means to let go of a figure at a place: to cross there, to sit, or to leave."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.moves import Action, AtPiece, AtPoint, Cross, Do, Enter, Exit, Move, Near, Stand
from arstage.blocking.routes import distances_m, find_route
from arstage.desk import directing
from arstage.desk.desk import Desk
from arstage.desk.offers import seats
from arstage.desk.transport import OPENING
from arstage.loop.staging import Staging
from arstage.stage.stage import Stage

_AT_A_DOOR_M, _WINGS_M, _ON_A_SEAT_M = 0.55, 2.5, 0.05


@dataclass(frozen=True, eq=False)
class Landing:
    place: Floats  # (2,)
    seat: str = ""
    is_way_out: bool = False

    @property
    def point(self) -> AtPoint:
        return point_of(self.place)


def point_of(place: Floats) -> AtPoint:
    return AtPoint(x=round(float(place[0]), 2), y=round(float(place[1]), 2))


def landing_at(staging: Staging, place: Floats) -> Landing | None:
    """None where nobody could be."""
    company, stage, place = staging.performance.company, staging.stage, place[:2]
    for name in seats(staging):
        mesh = company.furniture.mesh(name)
        if (
            mesh
            and (
                np.abs(place - mesh.bounds[:, :2].mean(axis=0)) < np.ptp(mesh.bounds[:, :2], axis=0) / 2 + _ON_A_SEAT_M
            ).all()
        ):
            return Landing(place, name)
    way = min(company.doorways, key=lambda way: math.dist(way.middle, place), default=None)
    if way and way.is_door and math.dist(way.middle, place) < _AT_A_DOOR_M:
        return Landing(way.middle, is_way_out=True)
    if stage.holds(place, 0.05):
        return Landing(place)
    return Landing(way.middle, is_way_out=True) if way and place[1] > 0 and stage.holds(place, _WINGS_M) else None


def in_words(stage: Stage, landing: Landing | None) -> str:
    if landing is None:
        return "Off the stage"
    if landing.is_way_out:
        return "Exit here"
    if landing.seat:
        return f"Sit on the {landing.seat}"
    return stage.area_at(landing.place)


def likely_path(staging: Staging, start: Floats, landing: Landing) -> Floats:
    """(N, 3): round the set, taking no account of people."""
    ground = staging.ground
    end = landing.place if ground.can_stand(landing.place) else ground.free_spot(landing.place, [], start[:2])
    path = find_route(ground, start[:2], end, [])
    return staging.on_the_floor(np.array([start[:2], end]) if path is None else path)


def drop(desk: Desk, landings: Sequence[tuple[str, Landing]], gait: str = "walk", meanwhile: bool = False) -> bool:
    """Someone who is not on yet enters, or in a scene with no lines is there from its start."""
    newcomers = all(who not in desk.staging.performance.actors for who, _ in landings) and not desk.played.lines
    if desk.transport.held == OPENING or newcomers:
        return directing.set_opening(desk, [(who, _discovered(landing)) for who, landing in landings])
    actions: list[tuple[str, Action]] = []
    for who, landing in landings:
        is_on = directing.is_on_stage(desk, who)
        if not is_on:
            way, place = (
                (landing.point, None) if landing.is_way_out else (None, None if landing.seat else landing.point)
            )
            actions.append((who, Enter(by=way, place=place, gait=gait)))
        if is_on or landing.seat:
            actions.append((who, _going(landing, gait)))
    return directing.give_actions(desk, actions, meanwhile)


def send_elsewhere(desk: Desk, move: Move, landing: Landing) -> bool:
    """The move keeps its cue, and what it can of its manner."""
    old = move.action
    if isinstance(old, Stand):
        new: Action = _discovered(landing).changed(facing=old.facing)
    elif isinstance(old, Enter):
        new = old.changed(by=landing.point) if landing.is_way_out else old.changed(place=landing.point)
    else:
        new = _going(landing, getattr(old, "gait", "walk"))
        kept = {name: getattr(old, name) for name in ("via", "facing") if hasattr(old, name) and hasattr(new, name)}
        new = new.changed(**kept)
    return directing.replace_action(desk, move, "changing the move", new)


def bend(desk: Desk, move: Move, grabbed: Floats, place: Floats, index: int | None = None) -> bool:
    """Take the path through `place`: in place of that bend, or with a new one where the path was `grabbed`."""
    assert isinstance(move.action, Cross | Enter | Exit)
    via, path = list(move.action.via), np.ascontiguousarray(desk.staging.path_of(move)[:, :2])
    if index is None:
        index = sum(_how_far(path, np.array([bend.x, bend.y])) < _how_far(path, grabbed) for bend in via)
        via.insert(index, point_of(place))
    via[index] = point_of(place)
    return directing.alter(desk, move, "bending the path", via=tuple(via))


def _how_far(path: Floats, place: Floats) -> int:
    """Which leg of the path is nearest."""
    gaps_m = [distances_m(place[None, :2].copy(), path[at : at + 2])[0] for at in range(len(path) - 1)]
    return int(np.argmin(gaps_m)) if gaps_m else 0


def _going(landing: Landing, gait: str) -> Action:
    if landing.is_way_out:
        return Exit(by=landing.point, gait=gait)
    if landing.seat:
        return Do(business="sit", target=AtPiece(piece=landing.seat), near=landing.point)
    return Cross(place=landing.point, gait=gait)


def _discovered(landing: Landing) -> Stand:
    return (
        Stand(place=Near(of=AtPiece(piece=landing.seat)), posture="sit") if landing.seat else Stand(place=landing.point)
    )
