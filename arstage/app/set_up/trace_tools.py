"""What the mouse does in the picture during the Trace step. Each tool holds the picture still while it is clicked."""

import math
from contextlib import suppress
from typing import Protocol

import cv2
import numpy as np

from arstage.app.bench import Bench
from arstage.app.picture_view import PictureView
from arstage.app.set_up.plan_underlay import PlanUnderlay
from arstage.app.theme import FAIR, GOOD, INK, QUIET, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import Box, em
from arstage.base.arrays import Floats, Picture
from arstage.base.errors import ArstageError
from arstage.desk.tracing import Tracer
from arstage.loop.composite import Composite
from arstage.loop.corner_clicks import FLOOR_CORNERS, CornerClicks
from arstage.loop.virtual_camera import PLAN, VIRTUAL
from arstage.registration.sketch import Look
from arstage.show.traced_edits import lay_plan
from arstage.stage.edges import Edges
from arstage.stage.key_view import KeyView
from arstage.stage.mesh import Mesh

_KEPT_VIEWS = 6
_DRAWN_FLOOR = (0.12, 0.8), (0.88, 0.8), (0.72, 0.12), (0.28, 0.12)


class Tool(Protocol):
    is_over: bool

    @property
    def asks(self) -> str: ...

    def update(self, shown: Composite, picture: PictureView, hovered: bool) -> None: ...

    def take_back(self) -> None:
        """The last click. With none, it is over."""


class FloorTool:
    """Finds a model that has no markers, from its floor's four corners."""

    def __init__(self, bench: Bench, shown: Composite) -> None:
        floor = bench.desk.show.document.floor
        self._loop, self.is_over = bench.loop, False
        self._clicks = CornerClicks.of_floor(shown.frame, floor.width_m, floor.depth_m)

    @property
    def corner(self) -> int:
        """That is asked for, of FLOOR_CORNERS."""
        return self._clicks.current or 0

    @property
    def asks(self) -> str:
        return f"Click the floor's {FLOOR_CORNERS[self.corner]} corner, as the audience sees it."

    def update(self, shown: Composite, picture: PictureView, hovered: bool) -> None:
        picture.fit(self._clicks.frame.picture, _room())
        if (pixel := _pointed(picture, hovered)) is not None and imgui.is_mouse_clicked(0):
            self._clicks.click(pixel)
        _draw_clicks(picture, list(self._clicks.clicks.values()), pixel)
        if self._clicks.current is None:
            self._loop.clicked.put(self._clicks)
            self._loop.look(kind="camera")
            self.is_over = True

    def take_back(self) -> None:
        self.is_over = not self._clicks.clicks
        self._clicks.take_back()


class PlanTool:
    """Lays a ground plan on the floor, from the two ends of its front edge."""

    def __init__(self, bench: Bench, drawing: Picture) -> None:
        self._bench, self._drawing, self.is_over = bench, drawing, False
        self._clicks: list[Floats] = []

    @property
    def asks(self) -> str:
        corner = FLOOR_CORNERS[len(self._clicks)]
        return f"On the plan, click the floor's {corner} corner, as the audience sees it."

    def update(self, shown: Composite, picture: PictureView, hovered: bool) -> None:
        picture.fit(self._drawing, _room())
        pixel = _pointed(picture, hovered)
        _draw_clicks(picture, self._clicks, pixel)
        if pixel is None or not imgui.is_mouse_clicked(0):
            return
        if not self._clicks:
            self._clicks.append(pixel)
        elif self._bench.desk.edit("laying the plan", lambda s: lay_plan(s, self._drawing, self._clicks[0], pixel)):
            self._bench.loop.look(kind="plan")
            self.is_over = True

    def take_back(self) -> None:
        self.is_over, self._clicks = not self._clicks, []


class PieceTool:
    """Traces a piece. The camera is tracked meanwhile, behind the held picture, so that the model is not lost."""

    def __init__(self, bench: Bench, tracer: Tracer, underlay: PlanUnderlay | None) -> None:
        self._bench, self._tracer, self._underlay = bench, tracer, underlay
        self._held: Composite | None = None
        self.is_over = False

    @property
    def has_picture(self) -> bool:
        return self._held is not None

    @property
    def asks(self) -> str:
        return self._tracer.asks if self._held else "Point the camera at the model, until it is tracked."

    def update(self, shown: Composite, picture: PictureView, hovered: bool) -> None:
        desk, tracer = self._bench.desk, self._tracer
        is_drawn = kind_of_view(shown) != "camera"
        if self._held and tracer.sketch and kind_of_view(self._held) != kind_of_view(shown):
            tracer.begin(tracer.sketch.kind, tracer.name)  # the clicks belong to the other view
            self._held = None
        if is_drawn and tracer.sketch and not tracer.sketch.clicks:
            self._held = shown
        held = self._held = self._held or (shown if shown.fix.pose else None)
        if not (held and held.fix.pose and tracer.sketch):
            return
        picture.fit(held.picture if is_drawn else held.frame.picture, _room())
        viewport = Viewport(held, held.fix.pose, picture, desk.staging.ground, hovered)
        look = Look(held.fix.lens, held.fix.pose, None if is_drawn else held.frame.picture)
        pixel, sketch = _pointed(picture, hovered), tracer.sketch
        with suppress(ArstageError):
            sketch = sketch if pixel is None else tracer.foreseen(look, pixel, viewport.is_plan)
        imgui.push_clip_rect(picture.box[:2], (picture.box.right, picture.box.bottom), True)
        if self._underlay:
            self._underlay.draw(viewport, desk.show)
        if len(sketch.clicks) > 1:
            shape, stance, _ = sketch.solid()
            draw_wires(viewport, wires_of(shape.mesh(stance)), FAIR)
        _draw_clicks(picture, [clicked for _, clicked in tracer.sketch.clicks], None)
        imgui.pop_clip_rect()
        if pixel is not None and imgui.is_mouse_clicked(0) and tracer.click(look, pixel, viewport.is_plan):
            work, self.is_over = tracer.work(self._key_views(held, look)), True
            self._bench.dialogs.run("Fitting it to the picture", lambda _: work(), lambda finish: finish())

    def take_back(self) -> None:
        self._tracer.take_back()
        self.is_over = self._tracer.sketch is None

    def _key_views(self, held: Composite, look: Look) -> list[KeyView]:
        """Only a model with no markers and no set file needs them. The last has the lens that was traced through."""
        show, seen = self._bench.desk.show, self._bench.loop.camera.seen
        if look.picture is None or show.document.markers or not show.is_traced:
            return []
        own = KeyView(cv2.cvtColor(look.picture, cv2.COLOR_BGR2GRAY), look.lens, look.pose, held.fix.error_px)
        others = [view for view in (seen[1] if seen else ()) if math.dist(view.pose.eye, look.pose.eye) > 0.2]
        return [*others[:_KEPT_VIEWS], own]


def draw_floor(corner: int) -> None:
    """In the panel, as the audience sees it, with the corners before that one done."""
    at, canvas, width = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list(), imgui.get_content_region_avail().x
    points = [(at.x + x * width, at.y + y * em(6)) for x, y in _DRAWN_FLOOR]
    canvas.add_polyline([*points, points[0]], packed(QUIET), thickness=em(0.1), flags=0)
    for number, point in enumerate(points[: corner + 1]):
        canvas.add_circle_filled(point, em(0.4), packed(FAIR if number == corner else GOOD))
    words = "the audience"
    canvas.add_text(
        (round(at.x + (width - imgui.calc_text_size(words).x) / 2), round(at.y + em(5.2))), packed(QUIET), words
    )
    imgui.dummy((width, em(6.5)))


def wires_of(mesh: Mesh) -> Floats:
    """(N, 2, 3)."""
    if not mesh.area_vectors().any():
        return np.zeros((0, 2, 3))
    edges = Edges.of([mesh])
    return edges.ends[edges.is_crease]


def draw_wires(viewport: Viewport, wires: Floats, code: str, alpha: float = 1.0) -> None:
    ahead = wires[(viewport.pose.apply(wires)[..., 2] > 0.1).all(axis=1)]
    for start, end in viewport.pixels(ahead).tolist():
        viewport.canvas.add_line(start, end, packed(code, alpha), em(0.09))


def kind_of_view(shown: Composite) -> str:
    return shown.fix.status if shown.fix.status in (PLAN, VIRTUAL) else "camera"


def _room() -> Box:
    corner, size = imgui.get_window_pos(), imgui.get_window_size()
    return Box(corner.x, corner.y, size.x, size.y)


def _pointed(picture: PictureView, hovered: bool) -> Floats | None:
    """The picture's pixel under the mouse."""
    mouse, box = imgui.get_io().mouse_pos, picture.box
    is_inside = hovered and box.left <= mouse.x < box.right and box.top <= mouse.y < box.bottom
    return picture.to_picture(np.array([mouse.x, mouse.y])) if is_inside else None


def _draw_clicks(picture: PictureView, clicks: list[Floats], pointed: Floats | None) -> None:
    """Joined up, and on to the mouse, if that is given."""
    canvas = imgui.get_window_draw_list()
    if clicks and pointed is not None:
        path = picture.to_window(np.array([*clicks, pointed])).tolist()
        canvas.add_polyline(path, packed(FAIR), thickness=em(0.09), flags=0)
    for pixel in clicks:
        canvas.add_circle(picture.to_window(pixel).tolist(), em(0.3), packed(INK), 0, em(0.22))
        canvas.add_circle(picture.to_window(pixel).tolist(), em(0.3), packed(GOOD), 0, em(0.1))
