"""The moments of a scene at which something may be decided, and how the stage stands at each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company
from arstage.blocking.lines import Line
from arstage.blocking.moves import Move


@dataclass(frozen=True, eq=False)
class Placing:
    """Someone on stage, once their moves so far are done."""

    place: Floats  # (3,): under the hips, at the height of the floor
    feet: Floats  # (2,): where they stand, or would on rising
    facing: float
    posture: str
    free_s: float  # when those moves end


@dataclass(frozen=True, eq=False)
class Beat:
    line: Line | None  # None is the scene's opening
    word: int
    cue_s: float
    placings: Mapping[str, Placing]  # after the script's and the director's moves on this word
    moves: Sequence[Move]  # all that are cued by it
    failed: frozenset[str] = frozenset()  # those of them that could not be done


class Prompter(Protocol):
    """Adds moves to a scene while it is compiled. Each is played before the next is asked for."""

    def words(self, line: Line) -> Iterable[int]:
        """At which to be asked, besides the first and those that cue a move."""

    def before(self, beat: Beat, company: Company) -> Iterable[Move]:
        """Ahead of the beat's own moves, which its placings do not yet show."""

    def after(self, beat: Beat) -> Iterable[Move]: ...


def placings_of(company: Company, before: Mapping[str, Placing]) -> dict[str, Placing]:
    """Most people have not moved since `before`, and keep the placing that they had."""
    placings = {}
    for who, actor in company.actors.items():
        if company.is_on(who):
            stance, last = actor.stance, before.get(who)
            if last and last.feet is stance.place and (last.free_s, last.posture) == (actor.free_s, actor.posture):
                placings[who] = last
            else:
                place = np.array([*actor.whereabouts.last_place, company.ground.height_at(stance.place)])
                placings[who] = Placing(place, stance.place, stance.facing, actor.posture, actor.free_s)
    return placings
