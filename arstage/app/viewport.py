"""The picture of the stage as a surface to draw on and point at, whichever view it shows. None of it is recorded."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from arstage.app import widgets
from arstage.app.picture_view import PictureView
from arstage.app.theme import INK, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import Box, em
from arstage.base.arrays import Floats
from arstage.blocking.ground import Ground
from arstage.desk.picking import floor_under, place_under
from arstage.loop.composite import Composite
from arstage.loop.virtual_camera import PLAN
from arstage.stage.pose import Pose

_CIRCLE = np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.linspace(0, 2 * np.pi, 33)])
_NEAREST_M = 0.1


class Viewport:
    """Made afresh each frame, inside the picture's imgui window. Points are on the stage, and pixels the window's."""

    def __init__(self, shown: Composite, pose: Pose, picture: PictureView, ground: Ground, hovered: bool) -> None:
        self.shown, self.lens, self.pose, self._picture, self._ground = shown, shown.fix.lens, pose, picture, ground
        self.box, self.canvas = picture.box, imgui.get_window_draw_list()
        self.mouse: Floats = np.array([imgui.get_io().mouse_pos.x, imgui.get_io().mouse_pos.y])
        self.hovered = hovered  # by the mouse, with no menu or dialog in between
        self._labels: list[Box] = []

    @property
    def is_plan(self) -> bool:
        return self.shown.fix.status == PLAN

    @property
    def pressed(self) -> bool:
        return self.hovered and imgui.is_mouse_clicked(0)

    @property
    def picture_pixel(self) -> Floats:
        """Under the mouse."""
        return self.in_picture(self.mouse)

    def in_picture(self, pixel: Floats) -> Floats:
        return self._picture.to_picture(pixel)

    def pixels(self, points: ArrayLike) -> Floats:
        return self._picture.to_window(self.lens.project(self.pose.apply(points)))

    def sees(self, point: ArrayLike) -> bool:
        return bool(self.lens.sees(self.pose.apply(point)))

    def floor(self, height_m: float = 0.0) -> Floats | None:
        """The point under the mouse, on a level plane."""
        return floor_under(self.picture_pixel, self.lens, self.pose, height_m)

    def place(self) -> Floats | None:
        """The point under the mouse, on the floor or the furniture, or in a doorway. Walls are looked through."""
        return place_under(self.picture_pixel, self._ground, self.lens, self.pose)

    def line(self, points: ArrayLike, code: str, thickness: float = 2.0, alpha: float = 1.0) -> None:
        """Through points (N, 3), leaving out any behind the camera."""
        seen = self.pose.apply(points)
        pixels = self._picture.to_window(self.lens.project(seen[seen[:, 2] > _NEAREST_M]))
        if len(pixels) > 1:
            self.canvas.add_polyline(pixels.tolist(), packed(code, alpha), thickness=thickness * em(1 / 16), flags=0)

    def ring(self, centre: ArrayLike, radius_m: float, code: str, thickness: float = 2.0, alpha: float = 1.0) -> None:
        self.line(centre + radius_m * _CIRCLE, code, thickness, alpha)

    def handle(self, point: ArrayLike, code: str, lit: bool = False) -> bool:
        """A knob to drag. Returns whether the mouse is on it."""
        if not self.sees(point):
            return False
        pixel = self.pixels(point)
        is_under = self.hovered and bool(np.hypot(*(pixel - self.mouse)) < em(0.65))
        radius = em(0.46 if is_under or lit else 0.34)
        self.canvas.add_circle_filled(pixel.tolist(), radius + 1.5, packed(INK))
        self.canvas.add_circle_filled(pixel.tolist(), radius, packed(TEXT if is_under or lit else code))
        return is_under

    def label(self, text: str, point: ArrayLike, dot: str = "", scale: float = 0.82) -> None:
        """Above the point, and above any label that is there already."""
        if self.sees(point):
            with widgets.lettering(scale):
                box = pill_box(text, self.pixels(point).tolist(), (0.5, 1), bool(dot))
                while clash := next((other for other in self._labels if _overlap(box, other)), None):
                    box = box._replace(top=clash.top - box.height - 1)
                self._labels.append(box)
                draw_pill(text, box, dot)

    def caption(self, text: str, point: ArrayLike, code: str, scale: float = 0.8) -> None:
        """Plain words, centred on the point."""
        if self.sees(point):
            with widgets.lettering(scale):
                size, (x, y) = imgui.calc_text_size(text), self.pixels(point).tolist()
                self.canvas.add_text((round(x - size.x / 2), round(y - size.y / 2)), packed(code), text)


def pill_box(text: str, at: Sequence[float], pivot: tuple[float, float], dot: bool = False) -> Box:
    """With `pivot`, in shares of its size, at that pixel."""
    size = imgui.calc_text_size(text, wrap_width=em(34))
    width, height = size.x + em(2.05 if dot else 1.2), size.y + em(0.5)
    return Box(round(at[0] - pivot[0] * width), round(at[1] - pivot[1] * height), width, height)


def draw_pill(text: str, box: Box, dot: str = "") -> None:
    canvas = imgui.get_window_draw_list()
    canvas.add_rect_filled(box[:2], (box.right, box.bottom), packed(INK, 0.8), em(0.5))
    if dot:
        canvas.add_circle_filled((box.left + em(0.8), box.top + em(0.75)), em(0.3), packed(dot))
    corner = box.left + em(1.45 if dot else 0.6), box.top + em(0.25)
    canvas.add_text(imgui.get_font(), em(), corner, packed(TEXT), text, wrap_width=em(34))


def pill(text: str, at: Sequence[float], pivot: tuple[float, float] = (0, 0), dot: str = "") -> Box:
    draw_pill(text, box := pill_box(text, at, pivot, bool(dot)), dot)
    return box


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom
