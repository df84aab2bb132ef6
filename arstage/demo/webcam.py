"""A simulated hand-held webcam on the demo's model. Only its pixels reach the tracker, never its poses."""

from __future__ import annotations

import math
import time
from collections.abc import Generator
from contextlib import closing
from functools import cache
from itertools import count

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.demo.bake import BakedModel, bake
from arstage.demo.model_box import blocks
from arstage.media.source import Frame, Source
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import close_context, create_context, load_program
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

LENS = Lens((1280, 720), (1060.0, 1060.0), (642.0, 357.0), (-0.07, 0.02, 0, 0, 0, 0, 0, 0))
_NOISE_LEVELS = 2  # grey levels either way
_TREMOR_HZ = np.array([0.53, 1.1, 2.3, 4.7])
_TREMOR_RAD = np.array([0.003, 0.0012, 0.0004, 0.0001])


def hand_held_pose(time_s: float) -> Pose:
    """A slow drift from side to side in front of the model, with a hand's tremor."""
    swing = 0.3 * math.sin(time_s / 3.3)
    distance, height = 12.6 - 0.5 * math.sin(time_s / 4.7), 5.0 + 0.7 * math.sin(time_s / 2.6)
    eye = (distance * math.sin(swing), 3.2 - distance * math.cos(swing), height)
    tremor = np.sin(2 * np.pi * _TREMOR_HZ * time_s * [[1.0], [1.13], [0.89]] + [[0], [2], [4]]) @ _TREMOR_RAD
    return Pose.looking(eye, (0, 3.2, 1.05)).moved(np.append(tremor, np.zeros(3)))


@cache
def _baked_model(markers: bool) -> BakedModel:
    return bake(blocks(markers))


class ModelCamera:
    """Photographs the model from any pose. Owns an OpenGL context, so keep it to one thread."""

    def __init__(self, live: bool = False, markers: bool = True, model: BakedModel | None = None) -> None:
        model = model or _baked_model(markers)
        self._context = context = create_context()
        supersampling = 1 if live and "llvmpipe" in context.info["GL_RENDERER"] else 2  # no GPU, and no time
        self._canvas, self._random = Canvas(context, supersampling), np.random.default_rng(0)
        self._atlas = context.texture(model.atlas.shape[1::-1], 4, cv2.cvtColor(model.atlas, cv2.COLOR_BGR2BGRA))
        self._atlas.repeat_x = self._atlas.repeat_y = False
        self._vertices = context.buffer(model.vertices.astype("f4"))
        content = [(self._vertices, "3f 2f", "position", "texel")]
        self._array = context.vertex_array(load_program(context, "model", "arstage.demo"), content)
        self._noise = np.empty((0, 0, 3), np.uint8)

    def rearrange(self, vertices: Floats) -> None:
        """As many as the model has."""
        self._vertices.write(vertices.astype("f4"))

    def photograph(self, lens: Lens, pose: Pose) -> Picture:
        self._canvas.begin(lens, pose, Rect(0, 0, lens.width, lens.height), (0.25, 0.23, 0.22, 1))
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._context.front_face = "cw"
        self._atlas.use()
        self._array.render()
        picture = cv2.GaussianBlur(cv2.cvtColor(self._canvas.read(), cv2.COLOR_BGRA2BGR), (3, 3), 0.55)
        if self._noise.shape[:2] != (2 * lens.height, lens.width):
            self._noise = self._random.integers(0, 2 * _NOISE_LEVELS + 1, (2 * lens.height, lens.width, 3), np.uint8)
        first_row = self._random.integers(lens.height)
        return cv2.add(picture, self._noise[first_row : first_row + lens.height], picture)

    def close(self) -> None:
        close_context(self._context)


class SimulatedWebcam(Source):
    """With `seconds`, a recording of that length. Without, live: it keeps to the clock."""

    name = "the demo's webcam"

    def __init__(self, seconds: float | None = None, markers: bool = True) -> None:
        self.is_live, self._markers = seconds is None, markers
        self.frame_count = None if seconds is None else math.ceil(seconds * self.rate)

    def frames(self) -> Generator[Frame]:
        with closing(ModelCamera(self.is_live, self._markers)) as camera:
            began, time_s = time.monotonic(), -1 / self.rate
            for _ in count() if self.frame_count is None else range(self.frame_count):
                time_s += 1 / self.rate
                if self.is_live:
                    now_s = time.monotonic() - began
                    time.sleep(max(time_s - now_s, 0))
                    time_s = max(time_s, now_s - 1 / self.rate)
                yield Frame(camera.photograph(LENS, hand_held_pose(time_s)), time_s)
