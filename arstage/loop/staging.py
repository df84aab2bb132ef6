"""A show with one scene made ready to play: the snapshot that the window and the loop's thread share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Outcome
from arstage.blocking.ground import Ground
from arstage.blocking.moves import Move
from arstage.blocking.performance import Performance
from arstage.show.show import Show
from arstage.stage.stage import Stage

_LEAST_PATH_M = 0.15


@dataclass(frozen=True, eq=False)
class Timing:
    """When everything in a scene happens. A line or move that has only just been added may be missing."""

    seconds: float
    lines_s: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # by id: the start and the end
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)  # by the move's id
    cues_s: Mapping[str, float] = field(default_factory=dict)  # when each light cue goes
    cue_remarks: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def of(performance: Performance) -> Timing:
        cues_s, remarks = (board.times_s, board.remarks) if (board := performance.board) else ({}, {})
        return Timing(performance.seconds, performance.line_times_s, performance.outcomes, cues_s, remarks)

    def under(self, preview: Performance) -> Timing:
        """The preview's times as far as it goes, and then these."""
        lines_s, outcomes = {**self.lines_s, **preview.line_times_s}, {**self.outcomes, **preview.outcomes}
        cues_s = {**self.cues_s, **Timing.of(preview).cues_s}
        return Timing(max(self.seconds, preview.seconds), lines_s, outcomes, cues_s, self.cue_remarks)


@dataclass(frozen=True, eq=False)
class Staging:
    show: Show
    scene: int
    ground: Ground
    performance: Performance  # only the loop's thread may ask it for poses
    timing: Timing
    ghost: Performance | None = None  # another version of the blocking

    @staticmethod
    def of(show: Show, scene: int, ground: Ground | None = None, lines: int | None = None) -> Staging:
        ground = ground or Ground(show.stage(scene))
        performance = show.performance(scene, ground, lines)
        return Staging(show, scene, ground, performance, Timing.of(performance))

    @property
    def stage(self) -> Stage:
        return self.ground.stage

    def place_of(self, who: str, time_s: float) -> Floats | None:
        """The floor under someone, (3,), if they are on stage then."""
        if not self.performance.company.is_on(who, time_s):
            return None
        times_s, x, y = self.performance.actors[who].whereabouts.trail
        return self.on_the_floor(np.array([[np.interp(time_s, times_s, x), np.interp(time_s, times_s, y)]]))[0]

    def path_of(self, move: Move) -> Floats:
        """(N, 3) on the floor. One point for a move on the spot, and none for one that does not happen."""
        if move.id not in self._paths:
            self._paths[move.id] = self._path_of(move)
        return self._paths[move.id]

    @cached_property
    def _paths(self) -> dict[str, Floats]:
        return {}

    def _path_of(self, move: Move) -> Floats:
        outcome, actor = self.performance.outcomes.get(move.id), self.performance.actors.get(move.character)
        if outcome is None or outcome.impossible or actor is None:
            return np.zeros((0, 3))
        trail = actor.whereabouts.trail
        during = trail[1:, (trail[0] >= outcome.start_s) & (trail[0] <= outcome.end_s)].T
        end = np.array([[np.interp(outcome.end_s + 1e-6, trail[0], along) for along in trail[1:]]])
        if move.action.kind in ("stand", "look", "say", "feel", "attend", "aim") or not len(during):
            return self.on_the_floor(end)
        path = np.vstack([during, end])
        path = path[np.append(True, np.linalg.norm(np.diff(path, axis=0), axis=1) > 1e-4)]
        return self.on_the_floor(path if np.ptp(path, axis=0).max() > _LEAST_PATH_M else end)

    def on_the_floor(self, places: Floats) -> Floats:
        return self.ground.on_the_floor(places)

    def ghost_time_s(self, time_s: float) -> float:
        """The ghost keeps to the same place in the script, though its moves may take longer."""
        own_s, ghosts_s = self._line_starts_s
        return time_s + float(np.interp(time_s, own_s, ghosts_s - own_s))

    @cached_property
    def _line_starts_s(self) -> Floats:
        theirs = self.ghost.line_times_s if self.ghost else {}
        pairs = [(own[0], theirs[line][0]) for line, own in self.performance.line_times_s.items() if line in theirs]
        return np.array(sorted([(0.0, 0.0), *pairs])).T
