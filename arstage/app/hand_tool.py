"""Blocking with the mouse, in any view: choose, drag and turn figures, and reshape the chosen move."""

import math

import numpy as np

from arstage.app import marks
from arstage.app.bench import Bench
from arstage.app.drag import Drag, Finish, Follow
from arstage.app.theme import BAD, TEXT, legible, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport, pill
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.blocking.moves import Cross, Do, Enter, Exit, Move
from arstage.blocking.telling import position_name
from arstage.desk import directing, dropping
from arstage.desk.drawn_moves import landings_of, move_landing
from arstage.desk.dropping import Landing
from arstage.desk.picking import figure_under
from arstage.desk.transport import OPENING
from arstage.figures.figure import Figure
from arstage.figures.locomotion.footsteps import direction, facing_toward

_RING_M, _HANDLE_M = 0.45, 0.8


def _nothing(_: Viewport) -> Finish:
    return None


class HandTool:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._desk = bench, bench.desk
        self._drag: Drag | None = None
        self._path: tuple[object, Floats] | None = None  # the last one found, and for what

    @property
    def holds_something(self) -> bool:
        return self._drag is not None and self._drag.follow is not _nothing

    def update(self, viewport: Viewport, pointed: Move | None, boxes: bool) -> None:
        """`pointed` is the move whose number is under the mouse. `boxes` lets a drag on the floor choose several."""
        desk, shown = self._desk, viewport.shown
        figures = [figure for figure in shown.figures if figure.character in desk.listing.cast]
        grabbed = self._turning_handles(viewport, figures) or self._move_handles(viewport)
        if self._drag:
            self._drag = self._drag if self._drag.goes_on(viewport) else None
            return
        if not viewport.hovered:
            return
        figure = figure_under(viewport.picture_pixel, figures, viewport.lens, viewport.pose)
        bending = None if grabbed or figure else self._bending(viewport)
        if grabbed or figure or pointed or bending:
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
        if figure and imgui.is_mouse_clicked(1):
            desk.selected = desk.selected if figure.character in desk.selected else (figure.character,)
            imgui.open_popup("figure")
        if not viewport.pressed:
            return
        if grabbed:
            self._drag = Drag(grabbed, viewport.mouse)
        elif figure:
            self._pick_up(figure.character, viewport)
        elif bending:
            self._drag = Drag(bending, viewport.mouse)
        elif pointed:
            desk.select_move(pointed)
        else:
            self._press_floor(viewport, boxes)

    def _pick_up(self, who: str, viewport: Viewport) -> None:
        desk, transport = self._desk, self._desk.transport
        if imgui.get_io().key_shift or imgui.get_io().key_ctrl:
            desk.selected = tuple(other for other in desk.selected if other != who) + (who,) * (
                who not in desk.selected
            )
            return
        if transport.is_playing and not transport.held:
            transport.pause_at(transport.time_s)
        desk.selected = desk.selected if who in desk.selected else (who,)
        starts = {f.character: f.pose.ground.copy() for f in viewport.shown.figures if f.character in desk.selected}

        def follow(viewport: Viewport) -> Finish:
            if (lead := self._landing(viewport, starts[who], who)) is None:
                return None
            landings = [(who, lead)]
            for other in (other for other in starts if other != who):
                landing = dropping.landing_at(desk.staging, lead.place + (starts[other] - starts[who])[:2])
                if landing := lead if lead.is_way_out or lead.seat else landing:
                    landings.append((other, landing))
                    marks.draw_arrow(viewport, np.array([starts[other], (*landing.place, 0)]), self._colour(other))
            return lambda: dropping.drop(desk, landings, self._bench.gait, self._bench.meanwhile)

        self._drag = Drag(follow, viewport.mouse, lambda: setattr(desk, "selected", (who,)))

    def _press_floor(self, viewport: Viewport, boxes: bool) -> None:
        desk, start, place = self._desk, viewport.mouse, viewport.place()
        landing = None if place is None else dropping.landing_at(desk.staging, place)
        seen = {figure.character for figure in viewport.shown.figures}

        def click() -> None:
            if landing and (waiting := [who for who in desk.selected if who not in seen]):
                dropping.drop(desk, [(waiting[0], landing)], self._bench.gait, self._bench.meanwhile)
            else:
                desk.selected, desk.selected_move = (), None

        def box(viewport: Viewport) -> Finish:
            low, high = np.minimum(start, viewport.mouse), np.maximum(start, viewport.mouse)
            viewport.canvas.add_rect(low.tolist(), high.tolist(), packed(TEXT, 0.8))
            hips = {figure.character: viewport.pixels(figure.pose.joints[0]) for figure in viewport.shown.figures}
            inside = (who for who, pixel in hips.items() if (low <= pixel).all() and (pixel <= high).all())
            desk.selected = tuple(who for who in inside if who in desk.listing.cast)
            return None

        self._drag = Drag(box if boxes else _nothing, start, click)

    def _landing(self, viewport: Viewport, start: Floats | None, who: str) -> Landing | None:
        """Under the mouse, shown with the way there."""
        staging, place = self._desk.staging, viewport.place()
        landing = None if place is None or not viewport.hovered else dropping.landing_at(staging, place)
        if landing and start is not None and self._desk.transport.held != OPENING:
            key = staging, start.tobytes(), tuple(landing.place.round(1))
            if self._path is None or self._path[0] != key:
                self._path = key, dropping.likely_path(staging, start, landing)
            marks.draw_arrow(viewport, self._path[1], self._colour(who), 3)
        if landing and place is not None:
            viewport.ring((*landing.place, place[2] * (not landing.is_way_out)), _RING_M, self._colour(who), 3)
        pill(dropping.in_words(staging.stage, landing), (viewport.mouse + em(1.1)).tolist(), dot="" if landing else BAD)
        return landing

    def _turning_handles(self, viewport: Viewport, figures: list[Figure]) -> Follow | None:
        grabbed = None
        for figure in (figure for figure in figures if figure.character in self._desk.selected):
            who, centre = figure.character, figure.pose.ground.copy()
            viewport.ring(centre, _RING_M, self._colour(who), 2.5)
            if len(self._desk.selected) == 1 and not self._drag:
                ahead = np.append(direction(figure.pose.facing), 0)
                viewport.line([centre + _RING_M * ahead, centre + _HANDLE_M * ahead], self._colour(who))
                if viewport.handle(centre + _HANDLE_M * ahead, self._colour(who)):
                    imgui.set_tooltip("Drag to turn")
                    grabbed = self._turning(who, centre)
        return grabbed

    def _turning(self, who: str, centre: Floats) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (point := viewport.floor(centre[2])) is None:
                return None
            step = 1 if imgui.get_io().key_shift else 45
            degrees = round(math.remainder(step * round(facing_toward((point - centre)[:2]) / step), 360))
            for position in range(0, 360, 45):
                viewport.handle(centre + _HANDLE_M * np.append(direction(position), 0), self._colour(who))
            tip = centre + _HANDLE_M * np.append(direction(degrees), 0)
            viewport.line([centre, tip], TEXT, 3)
            viewport.handle(tip, TEXT, lit=True)
            pill(position_name(degrees).capitalize(), (viewport.mouse + em(1.1)).tolist())
            return lambda: directing.turn(self._desk, who, degrees)

        return follow

    def _move_handles(self, viewport: Viewport) -> Follow | None:
        """The chosen move's arrowhead and bends."""
        desk, move = self._desk, self._desk.chosen_move
        if move is None or self._drag or len(path := desk.staging.path_of(move)) < 2:
            return None
        grabbed: Follow | None = None
        code, action = self._colour(move.character), move.action

        def elsewhere(viewport: Viewport) -> Finish:
            landing = self._landing(viewport, path[0], move.character)
            return (lambda: dropping.send_elsewhere(desk, move, landing)) if landing else None

        can_be_sent = isinstance(action, Cross | Enter | Exit) or (isinstance(action, Do) and action.business == "sit")
        if can_be_sent and viewport.handle(marks.arrow_tip(path), code):
            imgui.set_tooltip("Drag to change where this move ends")
            grabbed = elsewhere
        for index, mark in enumerate(landings_of(action)):
            if viewport.handle(desk.staging.on_the_floor(np.array([(mark.x, mark.y)]))[0], code):
                imgui.set_tooltip("Drag to move this landing")
                grabbed = self._moving_landing(move, index)
        via = getattr(action, "via", ())
        for index, bend in enumerate(via):
            if viewport.handle(point := desk.staging.on_the_floor(np.array([(bend.x, bend.y)]))[0], code):
                imgui.set_tooltip("Drag to bend the path. Right-click to straighten it.")
                grabbed = self._bend(move, path, point, index)
                if imgui.is_mouse_clicked(1):
                    directing.alter(desk, move, "straightening the path", via=via[:index] + via[index + 1 :])
        return grabbed

    def _moving_landing(self, move: Move, index: int) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (place := viewport.place()) is None:
                return None
            viewport.handle(place, TEXT, lit=True)
            return lambda: move_landing(self._desk, move, index, place)

        return follow

    def _bending(self, viewport: Viewport) -> Follow | None:
        """If the mouse is on the chosen move's path."""
        move = self._desk.chosen_move
        if move is None or not isinstance(move.action, Cross | Enter | Exit):
            return None
        path = self._desk.staging.path_of(move)
        if len(path) < 2:
            return None
        fine = np.linspace(path[:-1], path[1:], 12).reshape(-1, 3)
        gaps = np.hypot(*(viewport.pixels(fine) - viewport.mouse).T)
        if gaps.min() > em(0.55):
            return None
        imgui.set_tooltip("Drag to bend the path")
        return self._bend(move, path, fine[gaps.argmin()], None)

    def _bend(self, move: Move, path: Floats, grabbed: Floats, index: int | None) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (place := viewport.place()) is None or not self._desk.staging.stage.holds(place, 0.5):
                return None
            viewport.line([path[0], place, path[-1]], self._colour(move.character), 1.5, 0.8)
            viewport.handle(place, TEXT, lit=True)
            return lambda: dropping.bend(self._desk, move, grabbed, place, index)

        return follow

    def _colour(self, who: str) -> str:
        return legible(member.colour) if (member := self._desk.listing.cast.get(who)) else TEXT
