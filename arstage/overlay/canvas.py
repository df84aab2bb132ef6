"""A supersampled framebuffer for one rectangle of the picture, with the camera that looks into it."""

from typing import NamedTuple

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.overlay.context import wait_for_drawing
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

_NEAR_M = 0.05
_SIZE_STEP = 64  # framebuffers come in sizes of this many samples, so that one can be reused
_MOST_SAMPLES = 10_000_000


class Rect(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @staticmethod
    def around(boxes: Floats) -> "Rect | None":
        """Each box is left, top, right and bottom. None if they cover nothing."""
        if not len(boxes):
            return None
        left, top, right, bottom = map(int, (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)))
        return Rect(left, top, right - left, bottom - top) if right > left and bottom > top else None

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)


class Canvas:
    """With no GPU, time goes with the framebuffer's area, and multisampling is slower than supersampling."""

    def __init__(self, context: moderngl.Context, supersampling: int = 2) -> None:
        self._context, self._supersampling = context, supersampling
        self._camera = context.buffer(reserve=36 * 4, dynamic=True)
        self._framebuffer: moderngl.Framebuffer | None = None
        self._rect, self._samples = Rect(0, 0, 1, 1), (1, 1)
        self._readback = np.empty(0, np.uint8)

    def begin(
        self,
        lens: Lens,
        pose: Pose,
        rect: Rect,
        background: tuple[float, ...] = (0, 0, 0, 0),
        per_pixel: tuple[int, int] | None = None,
    ) -> None:
        """Clear, and aim every program that includes `camera.glsl` at this rectangle.

        `per_pixel` is the samples across and down, in place of the canvas's own.
        """
        across, down = per_pixel or (self._supersampling,) * 2
        while across > 1 and across * down * rect.width * rect.height > _MOST_SAMPLES:
            across, down = across - 1, max(down - 1, 1)
        self._rect, self._samples = rect, (rect.width * across, rect.height * down)
        samples = self._samples
        framebuffer = self._fitted(samples)
        framebuffer.use()
        framebuffer.viewport = (0, 0, *samples)
        framebuffer.clear(*background)
        size = np.array([rect.width, rect.height])
        scale = 2 * np.array(lens.focal) / size
        offset = 2 * (np.array(lens.centre) + 0.5 - (rect.left, rect.top)) / size - 1
        block = [
            pose.matrix().T.ravel(),
            scale,
            offset,
            lens.distortion,
            (lens.reach**2, _NEAR_M, 0, 0),
            pose.eye,
            (0,),
        ]
        self._camera.write(np.concatenate(block).astype("f4"))
        self._camera.bind_to_uniform_block(0)

    def read(self) -> Picture:
        """The rectangle at the picture's resolution: blue, green and red premultiplied by alpha, and alpha."""
        assert self._framebuffer
        width, height = self._samples
        samples = self._readback[: 4 * width * height]
        wait_for_drawing(self._context)
        self._framebuffer.read_into(samples, viewport=(0, 0, width, height), components=4)
        size = (self._rect.width, self._rect.height)
        # Halving one way is the same by either method, and OpenCV's linear one is far quicker at it.
        method = cv2.INTER_LINEAR if (width, height) == (2 * size[0], size[1]) else cv2.INTER_AREA
        return cv2.resize(samples.reshape(height, width, 4), size, interpolation=method)

    def _fitted(self, samples: tuple[int, int]) -> moderngl.Framebuffer:
        if self._framebuffer:
            spare = [have - need for have, need in zip(self._framebuffer.size, samples, strict=True)]
            if min(spare) >= 0 and max(spare) <= 4 * _SIZE_STEP:
                return self._framebuffer
            for part in (self._framebuffer, *self._framebuffer.color_attachments, self._framebuffer.depth_attachment):
                part.release()
        width, height = ((need // _SIZE_STEP + 2) * _SIZE_STEP for need in samples)
        colour, depth = self._context.renderbuffer((width, height)), self._context.depth_renderbuffer((width, height))
        self._framebuffer = self._context.framebuffer(colour, depth)
        if len(self._readback) < 4 * width * height:
            self._readback = np.empty(4 * width * height, np.uint8)
        return self._framebuffer
