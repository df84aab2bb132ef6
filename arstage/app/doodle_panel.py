"""The doodling pen: while it is out, a stroke on the picture moves the chosen figure, and the card is shown."""

import threading
import time

import numpy as np

from arstage.app import marks, widgets
from arstage.app.bench import Bench, Panel
from arstage.app.doodle_card import doodle_card
from arstage.app.pen import PEN
from arstage.app.theme import INK, TEXT, legible, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport, pill
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.desk.doodling import Doodling, starting_place
from arstage.desk.picking import figure_under
from arstage.sketch.doodles.reader import warm_up

_HEIGHTS_M = {"knee": 0.5, "hip": 0.9, "chest": 1.3}  # of a standard figure
_STILL_THERE_S = 1.0


class DoodlePanel(Panel):
    title = "Doodle"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._doodling: Doodling | None = None
        self._ink: list[Floats] = []  # in the window's pixels
        self._pressed_on: str | None = None  # the figure that a click would choose
        self._warming: threading.Thread | None = None
        self._who, self._inked_s = "", 0.0

    def update(self) -> None:
        if self._doodling and not imgui.is_mouse_down(0) and time.monotonic() > self._inked_s + _STILL_THERE_S:
            self.put_away()  # the model was lost in the middle of the stroke
        with widgets.lettering(1.1, bold=True):
            imgui.align_text_to_frame_padding()
            imgui.text_unformatted("Doodle a move")
        imgui.same_line(imgui.get_window_width() - em(4.7))
        if widgets.button("Close", "Put the pen away  (D)", width=em(4)):
            self.bench.is_doodling = False
        imgui.begin_child("card")
        doodle_card()
        imgui.end_child()

    def put_away(self) -> None:
        if self._doodling:
            self._doodling.finish()
        self._doodling, self._ink = None, []

    def work_on(self, viewport: Viewport) -> str:
        desk = self.desk
        if not self._is_ready():
            return "Getting the pen ready. The first time, this takes a few seconds."
        if viewport.pressed:
            self._begin(viewport)
        if self._ink:
            self._go_on(viewport)
        else:
            marks.draw_moves(viewport, desk)
            marks.draw_names(viewport, desk)
        if len(desk.chosen) != 1:
            return "Click the figure that is to move, or choose someone under Who?"
        member = desk.chosen[0]
        drawn = self._doodling.gestures if self._doodling else []
        if (place := drawn[-1].places[-1] if drawn else starting_place(desk, member.id)) is not None:
            _draw_ruler(viewport, place, legible(member.colour), member.physique().skeleton.leg_size)
        if self._ink:
            return "Lift the pen to finish, or press Esc to take the stroke back."
        return f"Draw {member.name}'s steps in one stroke, from {'anywhere' if place is None else 'the ring'}."

    def _is_ready(self) -> bool:
        if not self._warming:
            self._warming = threading.Thread(target=self._warm_up, name="pen", daemon=True)
            self._warming.start()
        return not self._warming.is_alive()

    def _warm_up(self) -> None:
        warm_up()
        self.desk.wake()

    def _begin(self, viewport: Viewport) -> None:
        desk = self.desk
        self.put_away()
        figures = [figure for figure in viewport.shown.figures if figure.character in desk.listing.cast]
        figure = figure_under(viewport.picture_pixel, figures, viewport.lens, viewport.pose)
        self._pressed_on = figure.character if figure else None
        self._ink, self._inked_s = [viewport.mouse], time.monotonic()
        if who := desk.selected[0] if len(desk.selected) == 1 else self._pressed_on:
            backwards = imgui.get_io().key_shift
            self._doodling = Doodling(desk, who, viewport.lens, viewport.pose, backwards, self.bench.meanwhile)
            self._who = who

    def _go_on(self, viewport: Viewport) -> None:
        """The points of one frame come with no times, so they are spread over it."""
        doodling, now_s = self._doodling, time.monotonic()
        points = [np.array(point) for point in PEN.take()] or self._ink[-1:]
        times_s, self._inked_s = np.linspace(self._inked_s, now_s, len(points) + 1)[1:], now_s
        self._ink += points
        is_click = np.ptp(self._ink, axis=0).max() < em(0.35)
        if not doodling:
            self._ink = self._ink if imgui.is_mouse_down(0) else []
            return
        for point, time_s in zip(points, times_s.tolist(), strict=True):
            doodling.add(viewport.in_picture(point), time_s, viewport.pose)
        if not is_click:
            self.desk.selected = (self._who,)
        if imgui.is_key_pressed(imgui.Key.escape):
            doodling.abandon()
            self._doodling, self._ink = None, []
        elif imgui.is_mouse_down(0):
            doodling.keep_up()
            self._draw_ink(viewport, doodling)
        elif is_click and self._pressed_on and not doodling.has_rested:
            self.desk.selected, self._doodling, self._ink = (self._pressed_on,), None, []
        else:
            self.put_away()

    def _draw_ink(self, viewport: Viewport, doodling: Doodling) -> None:
        member, ink = self.desk.listing.cast.get(self._who), np.array(self._ink).tolist()
        for code, thickness in ((INK, 0.22), (TEXT, 0.11)):
            viewport.canvas.add_polyline(ink, packed(code), thickness=em(thickness), flags=0)
        for gesture in doodling.gestures:
            viewport.ring(gesture.places[-1], 0.1, legible(member.colour) if member else TEXT)
        if doodling.gestures and (last := doodling.gestures[-1]).motion:
            pill(last.motion.name.capitalize() + " backwards" * last.backwards, (viewport.mouse + em(1.4)).tolist())


def _draw_ruler(viewport: Viewport, place: Floats, code: str, size: float) -> None:
    """Where the next shape starts, and the heights that the card speaks of."""
    viewport.ring(place, 0.25, code, 2.5)
    if not viewport.is_plan and viewport.sees(place):
        for name, height_m in _HEIGHTS_M.items():
            x, y = viewport.pixels(place + np.array([0, 0, height_m * size])).tolist()
            viewport.canvas.add_line((x - em(1.6), y), (x - em(1.0), y), packed(TEXT), em(0.1))
            with widgets.lettering(0.7):
                pill(name, (x - em(2.4), y), (1, 0.5))
