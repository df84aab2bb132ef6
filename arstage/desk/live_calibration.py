"""Measuring the lens while a board is shown to the camera: which frames to keep, and what to ask for next."""

import numpy as np

from arstage.base.errors import ArstageError
from arstage.desk.board_footage import why_not_found
from arstage.desk.jobs import Job
from arstage.media.source import Frame
from arstage.registration.boards import Board, BoardFinder, BoardView
from arstage.registration.lens_fit import LEAST_VIEWS, TOO_ALIKE, LensFit, apart, covered, fit_lens, is_new

_LOOK_EVERY_S = 0.12
_STEADY = 0.05  # picture diagonals a second; any faster, and blur and the rolling shutter bend the board
_ENOUGH_VIEWS, _ENOUGH_COVERAGE, _ENOUGH_TURN_DEG, _ENOUGH_DOUBT = 10, 0.75, 30.0, 0.006
_MISSES = 15  # looks in a row with no board, before asking why


class LiveCalibration:
    """`offer` is for the window's thread, which may read the attributes at any time."""

    def __init__(self, board: Board) -> None:
        self._finder = BoardFinder(board)
        self.views: tuple[BoardView, ...] = ()
        self.covered = covered(())
        self.seen: BoardView | None = None  # at the last look
        self.fit: LensFit | None = None
        self._problem = self._why_unseen = ""
        self._is_steady, self._misses, self._looked_s = False, 0, -np.inf
        self._job: Job | None = None

    @property
    def share(self) -> float:
        """Of what is needed, from 0 to 1."""
        fit, amounts = self.fit, [len(self.views) / _ENOUGH_VIEWS, self.covered.mean() / _ENOUGH_COVERAGE]
        amounts += [fit.turn_deg / _ENOUGH_TURN_DEG, _ENOUGH_DOUBT / max(fit.doubt, 1e-9)] if fit else [0, 0]
        return float(np.minimum(amounts, 1).mean())

    @property
    def advice(self) -> str:
        if self.share >= 1:
            return "That is enough. Use this lens."
        if not self.seen:
            return self._why_unseen or "Show the board to the camera, near enough to fill a third of the picture."
        if self._problem and self._problem != TOO_ALIKE:
            return self._problem
        if not self._is_steady:
            return "Hold it still for a moment."
        if len(self.views) >= LEAST_VIEWS and (not self.fit or self.fit.turn_deg < _ENOUGH_TURN_DEG):
            return "The views are too alike. Tilt the board by about 30°: left, right, up and down."
        if self.covered.mean() < _ENOUGH_COVERAGE:
            return f"Move the board to the {self._barest_part()} of the picture, tilt it, and pause."
        return "Bring the board nearer, tilt it a new way, and pause."

    def offer(self, frame: Frame) -> None:
        """Returns at once. A frame that comes while another is being looked at is dropped."""
        if self._job and not self._job.is_running:
            job, self._job = self._job, None
            job.finish()
        if not self._job and abs(frame.time_s - self._looked_s) >= _LOOK_EVERY_S:
            self._job = Job("", lambda _: self.look(frame), lambda _: None)

    def look(self, frame: Frame) -> None:
        view, before, since_s = self._finder.find(frame.picture), self.seen, abs(frame.time_s - self._looked_s)
        self._is_steady = bool(view and before and apart(view, before) <= _STEADY * min(since_s, 0.5))
        self.seen, self._looked_s, self._misses = view, frame.time_s, 0 if view else self._misses + 1
        if view:
            self._why_unseen = ""
        elif not self.views and self._misses % _MISSES == 0:
            self._why_unseen = f"No board in view. {why_not_found(self._finder.board, [frame.picture])}"
        if view and self._is_steady:
            self._keep(view)

    def _keep(self, view: BoardView) -> None:
        views = tuple(other for other in self.views if other.size == view.size)  # the camera may have been changed
        if is_new(view, views):
            self.views = (*views, view)
            self.covered = covered(self.views)
            try:
                self.fit, self._problem = fit_lens(self.views), ""
            except ArstageError as error:
                self.fit, self._problem = None, str(error) * (len(self.views) >= LEAST_VIEWS)

    def _barest_part(self) -> str:
        parts = {
            f"{height} {side}": part.mean()
            for height, band in zip(("top", "bottom"), np.array_split(self.covered, 2), strict=True)
            for side, part in zip(("left", "middle", "right"), np.array_split(band, 3, axis=1), strict=True)
        }
        return min(parts, key=parts.__getitem__)
