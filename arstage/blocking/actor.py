"""One character's part in a performance: a run of walks, each starting where the last one ended."""

from bisect import bisect_right
from dataclasses import dataclass

from arstage.base.arrays import Floats
from arstage.blocking.moves import Character
from arstage.figures.figure import Figure, Look
from arstage.figures.footsteps import FootstepPlanner, GroundHeight, Stance, Step
from arstage.figures.gait import Gait, seconds_for
from arstage.figures.skeleton import STANDARD_HEIGHT_M


@dataclass(frozen=True, eq=False)
class _Walk:
    start_s: float
    stance: Stance
    steps: list[Step]


class Actor:
    """On stage from the start of the scene, at its first place."""

    def __init__(self, character: Character, stance: Stance, ground: GroundHeight) -> None:
        self.character, self.stance, self.free_s = character, stance, 0.0  # the last two as the latest walk ends
        self._look = Look(character.colour, character.skin, character.hair)
        self._size = character.height_m / STANDARD_HEIGHT_M
        self._planner = FootstepPlanner(self._size, ground)
        self._walks = [_Walk(0.0, stance, [])]
        self._latest: tuple[_Walk, Gait] | None = None  # a gait is keyed only when it is needed

    def appear(self, time_s: float, stance: Stance) -> None:
        self._walks.append(_Walk(time_s, stance, []))
        self.stance, self.free_s = stance, time_s

    def walk(self, time_s: float, path: Floats, end_facing: float) -> None:
        steps, end = self._planner.plan(self.stance, path, end_facing)
        self._walks.append(_Walk(time_s, self.stance, steps))
        self.stance, self.free_s = end if steps else self.stance, time_s + seconds_for(steps)

    def figure_at(self, time_s: float) -> Figure:
        walk = self._walks[max(bisect_right(self._walks, time_s, key=lambda walk: walk.start_s) - 1, 0)]
        latest = self._latest
        if not latest or latest[0] is not walk:
            self._latest = latest = walk, Gait(self._planner.standing(walk.stance), walk.steps, self._size)
        return Figure(self.character.id, self._look, latest[1].pose_at(time_s - walk.start_s))
