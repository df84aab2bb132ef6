"""Shows the composite as large as fits, and converts between its pixels and the window's."""

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.overlay.context import load_program


class PictureView:
    """Drawn as a quad of our own: through imgui's blending it costs a software renderer twice as much."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        corners = context.buffer(np.array([0, 0, 1, 0, 0, 1, 1, 1], "f4"))
        program = load_program(context, "picture", "arstage.app")
        self._quad = context.vertex_array(program, [(corners, "2f", "corner")], mode=moderngl.TRIANGLE_STRIP)
        self._texture: moderngl.Texture | None = None
        self._picture: Picture | None = None
        self._corner: Floats = np.zeros(2)
        self._size: Floats = np.ones(2)
        self._zoom = 1.0

    def fit(self, picture: Picture, room: tuple[float, float]) -> None:
        """`room` is the width and height left for it, from the window's top left."""
        size = picture.shape[1::-1]
        self._zoom = max(min(room[0] / size[0], room[1] / size[1]), 1e-3)
        self._size = np.multiply(size, self._zoom).round()
        self._corner = (room - self._size) // 2
        if picture is self._picture:
            return
        if not self._texture or self._texture.size != size:
            if self._texture:
                self._texture.release()
            self._texture = self._context.texture(size, 4)
            self._texture.repeat_x = self._texture.repeat_y = False
        self._texture.write(cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA))
        self._picture = picture

    def draw(self, window_height: float, framebuffer_scale: float) -> None:
        if self._texture:
            box = (self._corner[0], window_height - self._corner[1] - self._size[1], *self._size)
            self._context.viewport = tuple(round(length * framebuffer_scale) for length in box)
            one_to_one = self._context.viewport[2:] == self._texture.size
            self._texture.filter = (moderngl.NEAREST if one_to_one else moderngl.LINEAR,) * 2
            self._texture.use()
            self._quad.render()

    def to_window(self, pixels: Floats) -> Floats:
        return self._corner + (pixels + 0.5) * self._zoom

    def to_picture(self, x: float, y: float) -> Floats | None:
        """None outside the picture."""
        inside = (x, y) - self._corner
        return inside / self._zoom - 0.5 if ((inside >= 0) & (inside < self._size)).all() else None
