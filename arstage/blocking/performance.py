"""Compiles a scene's moves into a performance. A pose is a pure function of the performance and a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.actor import Actor
from arstage.blocking.ground import Ground
from arstage.blocking.moves import AtCharacter, AtPoint, ByMove, Character, Cross, Face, InArea, Move, Stand, Toward
from arstage.blocking.routes import find_route
from arstage.figures.figure import Figure
from arstage.figures.footsteps import Stance, facing_toward

_OPEN = math.radians(45)  # a cross ends no further than a quarter turn from the audience
_TOUCHING_M = 0.4
_HOLD_S, _SHORTEST_S = 1.0, 2.0


@dataclass(frozen=True)
class Outcome:
    """What became of a move."""

    start_s: float
    end_s: float
    remark: str = ""  # anything that differs from what was asked
    impossible: bool = False


class Performance:
    def __init__(self, ground: Ground, cast: Sequence[Character], moves: Sequence[Move]) -> None:
        """A move may hang only on one earlier in the list."""
        self._ground, self._cast = ground, {character.id: character for character in cast}
        self._actors: dict[str, Actor] = {}
        self.outcomes: dict[str, Outcome] = {}
        self._opening: dict[str, str] = {}  # the remark on each move that gives a figure its first place
        self._place_everyone(moves)
        leader_of: dict[str, str] = {}  # moves that run together share a leader
        finished_s: dict[str, float] = {}  # by leader
        for move in moves:
            anchor, cue_s, leader = move.anchor, 0.0, move.id
            if isinstance(anchor, ByMove) and anchor.kind == "with":
                cue_s, leader = self.outcomes[anchor.move].start_s, leader_of[anchor.move]
            elif isinstance(anchor, ByMove):
                cue_s = finished_s[leader_of[anchor.move]]
            self.outcomes[move.id] = outcome = self._perform(move, max(cue_s + anchor.offset_s, 0.0))
            leader_of[move.id], finished_s[leader] = leader, max(finished_s.get(leader, 0.0), outcome.end_s)
        self.seconds = max(max(finished_s.values(), default=0.0) + _HOLD_S, _SHORTEST_S)

    def figures_at(self, time_s: float) -> list[Figure]:
        return [actor.figure_at(time_s) for actor in self._actors.values()]

    def _place_everyone(self, moves: Sequence[Move]) -> None:
        """A first place holds from the start of the scene, so even earlier crosses must go round it."""
        first_moves: dict[str, Move] = {}
        for move in moves:
            first_moves.setdefault(move.character, move)
        for who, move in first_moves.items():
            if isinstance(move.action, Stand):
                others = [actor.stance.place for actor in self._actors.values()]
                place, self._opening[move.id] = self._spot(self._cast[who], move.action.place, others, None)
                self._actors[who] = Actor(self._cast[who], Stance(place, 0.0), self._ground.height_at)

    def is_opening(self, move: Move) -> bool:
        return move.id in self._opening

    def _perform(self, move: Move, cue_s: float) -> Outcome:
        action, character, actor = move.action, self._cast[move.character], self._actors.get(move.character)
        others = [other.stance.place for other in self._actors.values() if other is not actor]
        start_s = max(cue_s, actor.free_s if actor else 0.0)
        if self.is_opening(move):
            return Outcome(start_s, start_s, self._opening[move.id])
        if isinstance(action, Stand):
            place, remark = self._spot(character, action.place, others, None)
            if actor:
                actor.appear(start_s, Stance(place, actor.stance.facing))
            else:
                self._actors[character.id] = Actor(character, Stance(place, 0.0), self._ground.height_at)
            return Outcome(start_s, start_s, remark)
        if isinstance(action, Cross):
            return self._cross(character, action, others, start_s)
        facing = self._facing(actor, action) if actor else None
        if actor is None or facing is None:
            absent = (
                self._cast[action.target.character] if actor and isinstance(action.target, AtCharacter) else character
            )
            return Outcome(
                start_s, start_s, f"{absent.name} is not on stage yet. Say '{absent.name} is at ...' first.", True
            )
        actor.walk(start_s, actor.stance.place[None], facing)
        return Outcome(start_s, actor.free_s)

    def _cross(self, character: Character, action: Cross, others: list[Floats], start_s: float) -> Outcome:
        actor = self._actors.get(character.id)
        place, remark = self._spot(character, action.place, others, actor.stance.place if actor else None)
        if actor is None:
            side = math.copysign(1, place[0])
            wing = self._ground.free_spot(
                np.array([side * (self._ground.stage.width / 2 - 0.5), place[1]]), others, place
            )
            actor = self._actors[character.id] = Actor(
                character, Stance(wing, -side * math.pi / 2), self._ground.height_at
            )
            remark = f"{character.name} had no place yet, and starts at the side of the stage. {remark}".strip()
        path = find_route(self._ground, actor.stance.place, place, others)
        if path is None:
            return Outcome(start_s, start_s, f"{character.name} cannot get there: no door or steps lead to it.", True)
        last_leg = path[-1] - path[-2]
        heading = facing_toward(last_leg) if last_leg.any() else math.remainder(actor.stance.facing, math.tau)
        actor.walk(start_s, path, min(max(heading, -_OPEN), _OPEN))
        return Outcome(start_s, actor.free_s, remark)

    def _spot(
        self, character: Character, place: InArea | AtPoint, others: list[Floats], reached_from: Floats | None
    ) -> tuple[Floats, str]:
        """Coordinates are kept to exactly wherever a figure can stand. An area means any free spot near its middle."""
        wanted = self._point(place)
        if isinstance(place, AtPoint) and self._ground.can_stand(wanted):
            return wanted, self._caution(character, wanted, others)
        spot = self._ground.free_spot(wanted, others, reached_from)
        moved = f"The set is in the way there, so {character.name} stands at ({spot[0]:.1f}, {spot[1]:.1f})."
        return spot, moved if isinstance(place, AtPoint) else ""

    def _caution(self, character: Character, place: Floats, others: list[Floats]) -> str:
        if not self._ground.stage.holds(place):
            return f"That is off the stage, which is {self._ground.stage.width:g} × {self._ground.stage.depth:g} m."
        crowded = any(math.dist(place, other) < _TOUCHING_M for other in others)
        return f"Somebody is standing there already, so {character.name} will overlap them." if crowded else ""

    def _point(self, place: InArea | AtPoint) -> Floats:
        return self._ground.stage.area_centre(place.area) if isinstance(place, InArea) else np.array([place.x, place.y])

    def _facing(self, actor: Actor, action: Face) -> float | None:
        target = action.target
        if isinstance(target, Toward):
            return math.radians(target.degrees)
        if isinstance(target, AtCharacter):
            if target.character not in self._actors:
                return None
            offset = self._actors[target.character].stance.place - actor.stance.place
        else:
            offset = self._point(target) - actor.stance.place
        return facing_toward(offset) if offset.any() else actor.stance.facing
