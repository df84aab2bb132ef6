"""One parameter's curve through the keys, with what its laws make of it."""

import numpy as np

from arstage.app import widgets
from arstage.app.theme import ACCENT, FAIR, INK, QUIET, RAISED, RULE, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import Box, em
from arstage.base.arrays import Floats
from arstage.desk.poses.parts import form_of, range_of, title_of
from arstage.desk.poses.posing import with_value
from arstage.desk.poses.workshop import Workshop
from arstage.figures.rig.parameters import FIGURE


class CurveView:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._low, self._high = 0.0, 1.0
        self.dots: Floats = np.zeros((0, 2))  # the keys' pixels
        self._held_at: float | None = None  # the value of the key being dragged, when it was taken

    def update(self, plot: Box, first_s: float, span_s: float) -> None:
        workshop, canvas, parameter = self._workshop, imgui.get_window_draw_list(), self._workshop.parameter
        times_s, keyed, played = workshop.take.curve(parameter)
        imgui.set_cursor_screen_pos((plot.left - em(0.7), plot.top))
        imgui.invisible_button("curve", (plot.width + em(0.7), plot.height))
        if not imgui.is_item_active():
            self._frame(parameter, np.append(keyed, played))

        def pixels(at_s: Floats, values: Floats) -> Floats:
            heights = (values - self._low) / (self._high - self._low)
            return np.column_stack(
                [plot.left + (at_s - first_s) / span_s * plot.width, plot.bottom - heights * plot.height]
            )

        keys_s = np.array([key.time_s for key in workshop.motion.poses])
        values = np.interp(keys_s, times_s, keyed)
        self.dots = pixels(keys_s, values)
        under = self._follow_mouse(plot, first_s, span_s, values)
        canvas.add_rect_filled(plot[:2], (plot.right, plot.bottom), packed(RAISED))
        self._scale(plot, parameter)
        canvas.push_clip_rect((plot.left - em(0.6), plot.top - em(0.5)), (plot.right, plot.bottom + em(0.5)))
        is_ruled, current = bool(np.abs(played - keyed).max() > 1e-3), workshop.key
        for law in workshop.motion.laws:
            if law.parameter == parameter:
                left, right = pixels(np.array([law.start_s, law.end_s]), np.zeros(2))[:, 0].tolist()
                canvas.add_rect_filled((left, plot.top), (right, plot.bottom), packed(FAIR, 0.08))
        for curve, code in ((played, FAIR), (keyed, ACCENT))[not is_ruled :]:
            canvas.add_polyline(pixels(times_s, curve).tolist(), packed(code), thickness=em(0.14), flags=0)
        for index, dot in enumerate(self.dots.tolist()):
            radius = em(0.48 if index in (under, current) else 0.34)
            canvas.add_circle_filled(dot, radius + 1.5, packed(INK))
            canvas.add_circle_filled(dot, radius, packed(TEXT if index == current else ACCENT))
        canvas.pop_clip_rect()
        for row, (words, code) in enumerate([(title_of(parameter), ACCENT), ("With its laws", FAIR)][: 1 + is_ruled]):
            corner = plot.right - imgui.calc_text_size(words).x - em(0.6), plot.top + em(0.4 + 1.2 * row)
            canvas.add_text(corner, packed(code), words)

    def _frame(self, parameter: str, values: Floats) -> None:
        (low, high), (lowest, highest) = range_of(parameter), FIGURE.limits[parameter]
        margin = max(0.25 * float(np.ptp(values)), 0.15 * (high - low))
        self._low, self._high = max(values.min() - margin, lowest), min(values.max() + margin, highest)

    def _scale(self, plot: Box, parameter: str) -> None:
        canvas = imgui.get_window_draw_list()
        zero = plot.bottom + self._low / (self._high - self._low) * plot.height
        if plot.top < zero < plot.bottom:
            canvas.add_line((plot.left, zero), (plot.right, zero), packed(RULE))
        for value, y in ((self._high, plot.top), (self._low, plot.bottom - em(2.1))):
            rows = form_of(parameter) % value, "limit" * (value in FIGURE.limits[parameter])
            for row, words in enumerate(rows if y == plot.top else rows[::-1]):
                corner = plot.left - imgui.calc_text_size(words).x - em(0.7), y + em(1.05 * row)
                canvas.add_text(corner, packed(QUIET), words)

    def _follow_mouse(self, plot: Box, first_s: float, span_s: float, values: Floats) -> int | None:
        """Returns the key that it is over."""
        workshop, mouse, parameter = self._workshop, imgui.get_io().mouse_pos, self._workshop.parameter
        gaps = np.hypot(*(self.dots - (mouse.x, mouse.y)).T)
        under = int(gaps.argmin()) if imgui.is_item_hovered() and gaps.min() < em(0.9) else None
        if imgui.is_item_activated():
            self._held_at = None if under is None else float(values[under])
            if under is not None:
                workshop.go_to(workshop.motion.poses[under].time_s)
        if not imgui.is_item_active():
            widgets.tip("" if under is None else f"{form_of(parameter) % values[under]}. Drag it up or down.")
        elif self._held_at is None:
            workshop.go_to(first_s + (mouse.x - plot.left) / plot.width * span_s)
        elif imgui.is_mouse_dragging(0, 3):
            value = self._held_at - imgui.get_mouse_drag_delta(0, 3).y / plot.height * (self._high - self._low)
            workshop.draft_pose("changing the curve", lambda pose: with_value(pose, parameter, value))
        return under
