"""Shows a picture as large as fits, and converts between its pixels and the window's."""

import cv2
import moderngl
import numpy as np

from arstage.app.widgets import Box
from arstage.base.arrays import Floats, Picture
from arstage.overlay.context import load_program


class PictureView:
    """Drawn as a quad of our own: through imgui's blending it costs a software renderer twice as much."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        # With no GPU, OpenCV scales a picture in a fraction of the time that OpenGL takes.
        self._is_software = "llvmpipe" in context.info["GL_RENDERER"]
        corners = context.buffer(np.array([0, 0, 1, 0, 0, 1, 1, 1], "f4"))
        program = load_program(context, "picture", "arstage.app")
        self._quad = context.vertex_array(program, [(corners, "2f", "corner")], mode=moderngl.TRIANGLE_STRIP)
        self._texture: moderngl.Texture | None = None
        self._picture: Picture | None = None
        self.box, self._zoom, self._is_wanted = Box(0, 0, 1, 1), 1.0, False

    def fit(self, picture: Picture, room: Box) -> None:
        """Call in each frame that is to show it."""
        size, self._is_wanted = picture.shape[1::-1], True
        self._zoom = max(min(room.width / size[0], room.height / size[1]), 1e-3)
        width, height = (round(side * self._zoom) for side in size)
        left, top = round(room.left + (room.width - width) / 2), round(room.top + (room.height - height) / 2)
        self.box = Box(left, top, width, height)
        size = (max(width, 1), max(height, 1)) if self._is_software else size
        if picture is self._picture and self._texture and self._texture.size == size:
            return
        if not self._texture or self._texture.size != size:
            if self._texture:
                self._texture.release()
            self._texture = self._context.texture(size, 4)
            self._texture.repeat_x = self._texture.repeat_y = False
        sized = picture if size == picture.shape[1::-1] else cv2.resize(picture, size)
        self._texture.write(cv2.cvtColor(sized, cv2.COLOR_BGR2RGBA))
        self._picture = picture

    def draw(self, window_height: float, framebuffer_scale: float) -> None:
        is_wanted, self._is_wanted = self._is_wanted, False
        if self._texture and is_wanted:
            box = (self.box.left, window_height - self.box.bottom, *self.box[2:])
            self._context.viewport = tuple(round(length * framebuffer_scale) for length in box)
            one_to_one = self._context.viewport[2:] == self._texture.size
            self._texture.filter = (moderngl.NEAREST if one_to_one else moderngl.LINEAR,) * 2
            self._texture.use()
            self._quad.render()

    def texture_of(self, picture: Picture) -> moderngl.Texture:
        """For imgui to draw a small picture with. The caller releases it."""
        return self._context.texture(picture.shape[1::-1], 4, cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA))

    def to_window(self, pixels: Floats) -> Floats:
        return self.box[:2] + (pixels + 0.5) * self._zoom

    def to_picture(self, pixels: Floats) -> Floats:
        return (pixels - self.box[:2]) / self._zoom - 0.5
