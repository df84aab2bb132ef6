"""The phrase's time: a ruler to scrub, keys to drag, and under them the curve of one parameter."""

import math

import numpy as np

from arstage.app import widgets
from arstage.app.poses.curve_view import CurveView
from arstage.app.theme import ACCENT, INK, QUIET, RAISED, RULE, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import Box, em
from arstage.desk.poses.painter import GHOST_COLOURS
from arstage.desk.poses.workshop import Workshop
from arstage.show import key_edits
from arstage.show.pose_keys import LONGEST_S

_TICKS_S = (0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 300, 600)
_LEAST_SPAN_S, _USUAL_SPAN_S, _ZOOM_A_NOTCH = 0.5, 4.0, 0.8
_RULER_EM, _LANE_EM, _MARGIN_EM = 1.3, 1.6, 3.6


class KeyTrack:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop, self.curve = workshop, CurveView(workshop)
        self._first_s, self._span_s, self._is_zoomed = 0.0, _USUAL_SPAN_S, False
        self.lane = Box(0, 0, 1, 1)
        self._held: int | None = None

    def x_of(self, time_s: float) -> float:
        return self.lane.left + (time_s - self._first_s) / self._span_s * self.lane.width

    def update(self, box: Box, has_curve: bool) -> None:
        with widgets.region("pose track", box, (0, 0)):
            self.lane = lane = Box(
                box.left + em(_MARGIN_EM), box.top + em(_RULER_EM), box.width - em(_MARGIN_EM + 1.2), em(_LANE_EM)
            )
            self._frame_the_time()
            imgui.invisible_button("keys", (box.width, lane.bottom - box.top))
            self._follow_mouse()
            canvas = imgui.get_window_draw_list()
            with widgets.lettering(0.8):
                canvas.add_text((box.left + em(1), lane.top + em(0.45)), packed(QUIET), "Keys")
                self._ruler(box)
                if has_curve:
                    plot = Box(lane.left, lane.bottom + em(0.6), lane.width, box.bottom - lane.bottom - em(1.4))
                    self.curve.update(plot, self._first_s, self._span_s)
            canvas.push_clip_rect((lane.left - em(0.6), box.top), (box.right, box.bottom))
            x = round(self.x_of(self._workshop.time_s))
            canvas.add_rect_filled((x - 1, lane.top - em(0.3)), (x + 1, box.bottom - em(0.5)), packed(ACCENT))
            self._keys()
            canvas.pop_clip_rect()

    def _frame_the_time(self) -> None:
        """There is always room after the last key for another. The scale holds still under a drag."""
        workshop, io = self._workshop, imgui.get_io()
        if imgui.is_any_item_active():
            return
        video_s = workshop.footage.times_s[-1] - workshop.video_start_s if workshop.footage else 0.0
        whole_s = math.ceil(max(1.2 * workshop.take.seconds + 1, workshop.time_s + 0.2, min(video_s, LONGEST_S)))
        whole_s = max(whole_s, int(_USUAL_SPAN_S))
        if io.mouse_wheel and imgui.is_window_hovered():
            span_s = max(self._span_s * _ZOOM_A_NOTCH**io.mouse_wheel, _LEAST_SPAN_S)
            self._first_s = workshop.time_s - (workshop.time_s - self._first_s) * span_s / self._span_s
            self._span_s, self._is_zoomed = span_s, True
        if not self._is_zoomed or self._span_s >= whole_s:
            self._span_s, self._is_zoomed = whole_s, False
        if not 0 <= workshop.time_s - self._first_s <= self._span_s:
            self._first_s = workshop.time_s - self._span_s / 2
        self._first_s = min(max(self._first_s, 0), whole_s - self._span_s)

    def _follow_mouse(self) -> None:
        workshop, io, lane = self._workshop, imgui.get_io(), self.lane
        time_s = self._first_s + (io.mouse_pos.x - lane.left) / lane.width * self._span_s
        gaps = [abs(self.x_of(key.time_s) - io.mouse_pos.x) for key in workshop.motion.poses]
        under = int(np.argmin(gaps)) if min(gaps, default=math.inf) < em(0.55) and io.mouse_pos.y > lane.top else None
        if not imgui.is_item_active():
            moving = "Drag to change its time. With Shift, the later keys go too."
            widgets.tip("Click or drag to go to a moment. The wheel zooms." if under is None else moving)
            return
        if imgui.is_item_activated():
            self._held = under
        if (index := self._held) is None:
            workshop.go_to(time_s)
            return
        if imgui.is_mouse_dragging(0):
            moved = key_edits.retimed(workshop.saved, index, workshop.snapped(time_s), io.key_shift)
            if moved is not workshop.saved:
                workshop.draft("moving a key", lambda _: moved)
        workshop.go_to(workshop.motion.poses[index].time_s)

    def _ruler(self, box: Box) -> None:
        canvas, lane = imgui.get_window_draw_list(), self.lane
        canvas.add_rect_filled(lane[:2], (lane.right, lane.bottom), packed(RAISED))
        end = min(max(self.x_of(self._workshop.take.seconds), lane.left), lane.right)
        canvas.add_rect_filled(lane[:2], (end, lane.bottom), packed(RULE))
        tick_s = next((tick for tick in _TICKS_S if tick / self._span_s * lane.width > em(5)), _TICKS_S[-1])
        for count in range(math.ceil(self._first_s / tick_s), math.ceil((self._first_s + self._span_s) / tick_s)):
            x = round(self.x_of(count * tick_s))
            canvas.add_rect_filled((x, lane.top - em(0.5)), (x + 1, lane.top), packed(QUIET))
            canvas.add_text((x + em(0.3), box.top + em(0.3)), packed(QUIET), f"{count * tick_s:g} s")

    def _keys(self) -> None:
        workshop, canvas, y = self._workshop, imgui.get_window_draw_list(), self.lane.top + self.lane.height / 2
        ghosts = dict(zip(workshop.neighbours_s, GHOST_COLOURS, strict=True)) if workshop.shows_ghosts else {}
        current = workshop.key
        for index, key in enumerate(workshop.motion.poses):
            if -em(1) < (x := self.x_of(key.time_s)) < self.lane.right + em(1):
                radius = em(0.56 if index == current else 0.42)
                code = TEXT if index == current else ghosts.get(key.time_s, QUIET)
                canvas.add_ngon_filled((x, y), radius + 1.5, packed(INK), 4)
                canvas.add_ngon_filled((x, y), radius, packed(code), 4)
