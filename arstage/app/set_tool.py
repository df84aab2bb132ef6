"""Arranging the set with the mouse, in any view. A drag shows an outline, and the piece follows when it is let go."""

from itertools import product

import numpy as np

from arstage.app.bench import Bench
from arstage.app.drag import Drag, Finish, Follow
from arstage.app.navigation import navigate
from arstage.app.theme import ACCENT, FAIR, TEXT
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport, pill
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.base.lengths import length_in_words
from arstage.desk import handles
from arstage.desk.workshop import Workshop
from arstage.show.layout import Thing
from arstage.stage.stance import Stance

_FOOTPRINT = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0), (-0.5, -0.5, 0)])
_FINE_M, _FARTHEST_M = 0.001, 10.0  # the grid while Shift is held; and how far off the stage a drag can go
_LEAST_HANDLED_EM = 2.2  # a piece that looks thinner than this has its handles set off, so that it can be picked up


class SetTool:
    def __init__(self, bench: Bench, workshop: Workshop) -> None:
        self._bench, self._desk, self._shop = bench, bench.desk, workshop
        self._drag: Drag | None = None

    def update(self, viewport: Viewport) -> None:
        shop, grabbed = self._shop, None
        if (chosen := shop.thing) and not chosen.is_struck:
            is_moving = self._drag is not None and self._drag.has_moved
            _outline(viewport, chosen.stance, ACCENT, 0.35 if is_moving else 1)
            grabbed = None if is_moving else self._handles(viewport, chosen)
        spot = self._spots(viewport)
        if self._drag:
            self._drag = self._drag if self._drag.goes_on(viewport) else None
            return
        if not viewport.hovered:
            return
        hit = None if grabbed or spot else shop.picker.under(viewport.pose.eye, _ray(viewport))
        if grabbed or spot or hit:
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
        if hit and hit[0] is not chosen:
            _outline(viewport, hit[0].stance, TEXT, 0.6)
            pill(hit[0].name, (viewport.mouse + em(1.1)).tolist())
        if not viewport.pressed:
            return
        if grabbed:
            self._drag = Drag(grabbed, viewport.mouse)
        elif spot:
            shop.choose(spot)
            self._drag = Drag(self._moving_spot(spot), viewport.mouse)
        elif hit:
            shop.choose(hit[0].id)
            self._drag = Drag(self._sliding(viewport, *hit), viewport.mouse)
        else:
            self._drag = Drag(self._orbit, viewport.mouse, lambda: shop.choose(""))

    @property
    def _grid_m(self) -> float:
        return _FINE_M if imgui.get_io().key_shift else handles.GRID_M[self._desk.show.document.measure]

    def _words(self, *lengths_m: float) -> str:
        return " by ".join(length_in_words(length, self._desk.show.document.measure) for length in lengths_m)

    def _pointed(self, viewport: Viewport, height_m: float) -> Floats | None:
        point = viewport.floor(height_m)
        return point if point is not None and self._desk.staging.stage.holds(point, _FARTHEST_M) else None

    def _offer(self, viewport: Viewport, thing: Thing, stance: Stance, verb: str, words: str) -> Finish:
        _outline(viewport, stance, ACCENT)
        pill(words, (viewport.mouse + em(1.1)).tolist())
        return lambda: self._shop.place(thing, stance, verb)

    def _orbit(self, viewport: Viewport) -> Finish:
        if self._bench.loop.view.kind == "virtual":
            navigate(viewport, self._bench.loop, self._desk.staging.stage, True, True)
        return None

    def _sliding(self, viewport: Viewport, thing: Thing, held: Floats) -> Follow:
        """A point near eye level would shoot away, so the floor under the mouse leads where there is one."""
        under = self._pointed(viewport, thing.stance.place[2])
        start = held if under is None or held[2] < viewport.pose.eye[2] / 2 else under

        def follow(viewport: Viewport) -> Finish:
            if (point := self._pointed(viewport, start[2])) is None:
                return None
            stance = self._shop.settled(thing, handles.slid(thing.stance, point - start, self._grid_m))
            x, y, _ = stance.place
            across = f"{self._words(abs(x))} {'left' if x > 0 else 'right'}" if x else "On centre"
            return self._offer(viewport, thing, stance, "moving", f"{across}, {self._words(y)} up")

        return follow

    def _handles(self, viewport: Viewport, thing: Thing) -> Follow | None:
        stance, grabbed = thing.stance, None
        middle, axes = np.array(stance.place), stance.axes()
        if not viewport.sees(middle):
            return None
        em_m = em() / np.maximum(np.hypot(*(viewport.pixels(middle + axes.T[:2]) - viewport.pixels(middle)).T), em(0.6))
        reach_m = np.maximum(np.divide(stance.size[:2], 2), em_m * _LEAST_HANDLED_EM / 2)
        knob = middle - axes[:, 1] * (reach_m[1] + 1.7 * em_m[1])
        viewport.line([stance.at((0, -0.5, 0)), knob], FAIR, 1.5)
        to_eye = (viewport.pose.eye - middle) / np.linalg.norm(viewport.pose.eye - middle)
        for axis, side in product((0, 1), (-1, 1)):
            is_behind_it = side * axes[:, axis] @ to_eye < -0.55  # where its knob would be taken for the piece
            if not is_behind_it and viewport.handle(middle + side * reach_m[axis] * axes[:, axis], ACCENT):
                imgui.set_tooltip(f"Drag to change its {('width', 'depth')[axis]}")
                grabbed = self._stretching(thing, axis, side, viewport.floor(middle[2]))
        if not viewport.is_plan:
            top = stance.at((0, 0, 1))
            viewport.line([top, above := np.add(top, (0, 0, 1.5 * em_m.min()))], ACCENT, 1.5)
            if viewport.handle(above, ACCENT) and not grabbed:
                imgui.set_tooltip("Drag to change its height")
                grabbed = self._raising(thing, _ray(viewport))
        if viewport.handle(knob, FAIR):
            imgui.set_tooltip("Drag to turn it. This side is its front.")
            grabbed = self._turning(thing)
        return grabbed

    def _stretching(self, thing: Thing, axis: int, side: int, start: Floats | None) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if start is None or (point := self._pointed(viewport, start[2])) is None:
                return None
            stance = handles.stretched(thing.stance, axis, side, point - start, self._grid_m)
            return self._offer(viewport, thing, stance, "resizing", self._words(*stance.size[:2]))

        return follow

    def _raising(self, thing: Thing, start: Floats) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            stance = handles.raised(thing.stance, viewport.pose.eye, (start, _ray(viewport)), self._grid_m)
            return self._offer(viewport, thing, stance, "resizing", f"{self._words(stance.size[2])} high")

        return follow

    def _turning(self, thing: Thing) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (point := viewport.floor(thing.stance.place[2])) is None:
                return None
            stance = handles.turned(thing.stance, point, 1 if imgui.get_io().key_shift else handles.TURN_STEP_DEG)
            viewport.line(np.array([stance.place, point]), FAIR, 1.5)
            return self._offer(viewport, thing, stance, "turning", f"{stance.turn_deg:g}°")

        return follow

    def _spots(self, viewport: Viewport) -> str | None:
        """Draws them all, and returns the one under the mouse."""
        pointed, chosen = None, self._shop.spot
        for name, spot in self._shop.spots.items():
            pointed = name if viewport.handle((spot.x, spot.y, 0), FAIR, name == chosen) else pointed
            if not viewport.is_plan:  # which letters them itself
                viewport.label(name, (spot.x, spot.y, 0.25))
        return pointed

    def _moving_spot(self, name: str) -> Follow:
        def follow(viewport: Viewport) -> Finish:
            if (point := self._pointed(viewport, 0)) is None:
                return None
            viewport.handle(point, FAIR, lit=True)
            return lambda: self._shop.move_spot(name, *point[:2].round(2).tolist())

        return follow


def _ray(viewport: Viewport) -> Floats:
    return (viewport.lens.rays(viewport.picture_pixel) @ viewport.pose.rotation)[0]


def _outline(viewport: Viewport, stance: Stance, code: str, alpha: float = 1.0) -> None:
    base = stance.at(_FOOTPRINT)
    viewport.line(base, code, 2, alpha)
    if not viewport.is_plan:
        top = np.add(base, (0, 0, stance.size[2]))
        for line in (top, *np.stack([base[:4], top[:4]], axis=1)):
            viewport.line(line, code, 1.5, alpha)
