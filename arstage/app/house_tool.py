"""The theatre on the plan: its seats and the sides of its opening to drag, and the chosen seat's sightlines."""

import numpy as np

from arstage.app.drag import Drag, Finish, Follow
from arstage.app.theme import ACCENT, FAIR, QUIET, TEXT
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport, pill
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.base.lengths import length_in_words
from arstage.desk.desk import Desk
from arstage.show.theatre_edits import change_theatre, move_seat
from arstage.stage.theatre import Opening, Seat


class HouseTool:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._chosen = desk, 0
        self._drag: Drag | None = None

    @property
    def seats(self) -> list[Seat]:
        return self._desk.show.document.theatre.seats(self._desk.staging.stage)

    @property
    def chosen(self) -> int:
        """A seat, counting from 0."""
        return min(self._chosen, len(self.seats) - 1)

    @chosen.setter
    def chosen(self, number: int) -> None:
        self._chosen = number

    def update(self, viewport: Viewport) -> None:
        seats, chosen, pointed = self.seats, self.chosen, None
        if not (self._drag and self._drag.has_moved):
            self._sightlines(viewport, np.array(seats[chosen].eye))
        em_m = em() / float(np.ptp(viewport.pixels([(0, 0, 0), (1, 0, 0)])[:, 0]))
        for number, seat in enumerate(seats):
            x, y, _ = seat.eye
            pointed = number if viewport.handle((x, y, 0), ACCENT, number == chosen) else pointed
            viewport.caption(str(number + 1), (x, y - em_m, 0), TEXT if number == chosen else QUIET)
        grabbed = self._opening_handles(viewport)
        if self._drag:
            self._drag = self._drag if self._drag.goes_on(viewport) else None
        elif follow := grabbed if pointed is None else self._moving(pointed, seats[pointed]):
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            pill("The opening" if pointed is None else seats[pointed].name, (viewport.mouse + em(1.1)).tolist())
            if viewport.pressed:
                self._drag, self._chosen = Drag(follow, viewport.mouse), chosen if pointed is None else pointed

    def _sightlines(self, viewport: Viewport, eye: Floats) -> None:
        for end in self._desk.show.document.theatre.sightlines(self._desk.staging.stage, eye):
            viewport.line([(*eye[:2], 0), (*end, 0)], ACCENT, 1.5, 0.7)

    def _moving(self, number: int, seat: Seat) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (point := viewport.floor()) is None:
                return None
            self._sightlines(viewport, point)
            viewport.handle(point, ACCENT, lit=True)
            eye = (*point[:2].round(1).tolist(), seat.eye[2])
            return lambda: self._desk.edit("moving the seat", lambda show: move_seat(show, number, eye))

        return follow

    def _opening_handles(self, viewport: Viewport) -> Follow | None:
        theatre = self._desk.show.document.theatre
        if not (opening := theatre.opening) or theatre.form == "round":
            return None
        line_m = min(opening.upstage_m, self._desk.staging.stage.depth)
        pointed = [viewport.handle((side * opening.width_m / 2, line_m, 0), FAIR) for side in (-1, 1)]
        return self._widening(opening, line_m) if any(pointed) else None

    def _widening(self, opening: Opening, line_m: float) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (point := viewport.floor()) is None:
                return None
            wider = opening.changed(width_m=min(max(round(2 * abs(float(point[0])), 1), 1), 200))
            viewport.line([(side * wider.width_m / 2, line_m, 0) for side in (-1, 1)], FAIR, 2)
            pill(length_in_words(wider.width_m, self._desk.show.document.measure), (viewport.mouse + em(1.1)).tolist())
            return lambda: self._desk.edit("changing the opening", lambda show: change_theatre(show, opening=wider))

        return follow
