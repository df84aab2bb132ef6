"""The apprentice's proposals for one line: asked for, watched as ghosts, and accepted or turned down."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arstage.apprentice.advice import Suggestion, suggestions
from arstage.apprentice.moment import Moment
from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.moves import AtPoint
from arstage.blocking.performance import Performance
from arstage.desk.desk import Desk
from arstage.desk.dropping import Landing, likely_path
from arstage.desk.jobs import Job
from arstage.show.apprenticeship import moment_in, refuse, with_suggestion
from arstage.show.edits import PREVIEWED_LINES
from arstage.show.show import Show

_LEAD_IN_S, _HOLD_S = 0.7, 0.8


@dataclass(frozen=True, eq=False)
class Idea:
    suggestion: Suggestion
    paths: tuple[tuple[str, Floats], ...]  # each with its character


def moment_now(desk: Desk) -> Moment:
    """At the start of the current line."""
    if not (line := desk.transport.line):
        raise ArstageError("Choose a line in the Script tab first.")
    desk.settle()
    return moment_in(desk.show, desk.scene, desk.staging.performance, line.id)


class Ideas:
    """They last until the show changes, or another line is chosen."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._line = desk, ""
        self._show: Show | None = None
        self._job: Job | None = None
        self.offered: list[Idea] = []
        self.watched: Idea | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def ask(self) -> None:
        desk, moment = self._desk, moment_now(self._desk)
        self.put_away()
        assert moment.beat.line
        self._show, self._line = desk.show, moment.beat.line.id
        desk.transport.go_to_line(self._line)
        self.offered = [
            Idea(each, self._paths(moment, each)) for each in suggestions(desk.pupil.book, moment, new_id(""))
        ]
        if not self.offered:
            desk.tell("The apprentice would keep everyone still here.")

    def watch(self, idea: Idea) -> None:
        """It is played by ghosts, once it has been compiled."""
        desk, self.watched = self._desk, idea
        show, scene, ground = self._with(idea)(desk.show), desk.scene, desk.ground
        lines = desk.listing.positions[self._line] + PREVIEWED_LINES

        def work(_: object) -> Performance:
            try:
                return show.performance(scene, ground, lines)
            finally:
                desk.wake()

        self._job = Job("", work, lambda performance: self._play(idea, performance))

    def accept(self, idea: Idea) -> None:
        self._desk.edit("accepting the idea", self._with(idea))
        self.put_away()

    def reject(self, idea: Idea) -> None:
        desk = self._desk
        desk.edit("turning down the idea", lambda show: refuse(show, desk.scene, self._line, idea.suggestion.moves[0]))
        self._show, self.offered = desk.show, [other for other in self.offered if other is not idea]
        self._stop_watching()

    def update(self) -> None:
        line = self._desk.transport.line
        if self.offered and (self._desk.show is not self._show or not line or line.id != self._line):
            self.put_away()
        if (job := self._job) and not job.is_running:
            self._job = None
            job.finish()

    def put_away(self) -> None:
        self.offered = []
        self._stop_watching()

    def _stop_watching(self) -> None:
        self.watched = self._job = None
        self._desk.haunt(None)

    def _with(self, idea: Idea) -> Callable[[Show], Show]:
        return lambda show: with_suggestion(show, self._desk.scene, self._line, idea.suggestion.moves)

    def _play(self, idea: Idea, performance: Performance) -> None:
        outcomes = [performance.outcomes[move.id] for move in idea.suggestion.moves]
        self._desk.haunt(performance)
        self._desk.transport.show(
            max(min(each.start_s for each in outcomes) - _LEAD_IN_S, 0), max(each.end_s for each in outcomes) + _HOLD_S
        )

    def _paths(self, moment: Moment, suggestion: Suggestion) -> tuple[tuple[str, Floats], ...]:
        paths = []
        for move in suggestion.moves:
            if isinstance(end := getattr(move.action, "place", None) or getattr(move.action, "near", None), AtPoint):
                start = moment.placings[move.character].feet
                paths.append(
                    (move.character, likely_path(self._desk.staging, start, Landing(np.array([end.x, end.y]))))
                )
        return tuple(paths)
