"""Lines on the floor, like tape, that the set hides. Their edges are worked out exactly, so they do not shimmer."""

from collections.abc import Collection, Sequence

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import load_program
from arstage.overlay.renderer import Layer, Renderer
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

_LIFT_M = 0.015  # so that the floor itself need not be drawn
_NEAREST_M = 0.4  # from the camera: a stroke is laid out in the picture, and cannot be clipped
_HIGHEST_STEP_M = 0.06  # a line breaks at a riser
_MOST_BOXES = 16  # round the lines, by which to choose the parts of the set that may hide them
_CORNERS = np.array([(0, -1), (1, -1), (1, 1), (0, -1), (1, 1), (0, 1)])


def strokes(points: Floats, colour: Floats, width_m: float, opacity: ArrayLike = 1.0) -> Floats:
    """A row for each stretch of a line through points (N, 3): its ends, blue, green, red, opacity and width.

    `opacity` may be given for each stretch.
    """
    rows = np.empty((len(points) - 1, 11))
    rows[:, :3], rows[:, 3:6], rows[:, 6:9] = points[:-1], points[1:], colour[::-1]
    rows[:, 9], rows[:, 10] = opacity, width_m
    rows[:, (2, 5)] += _LIFT_M
    return rows[np.abs(rows[:, 2] - rows[:, 5]) < _HIGHEST_STEP_M]


class FloorMarks:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._context = renderer, renderer.context
        self._canvas, self._vertices = Canvas(self._context, 1), self._context.buffer(reserve=52, dynamic=True)
        self._program = load_program(self._context, "stroke")
        content = [(self._vertices, "3f 3f 4f 1f 2f", "start", "end", "paint", "width", "corner")]
        self._array = self._context.vertex_array(self._program, content)
        self._last: tuple[object, Floats, Layer | None] | None = None

    def draw(self, lines: Sequence[Floats], lens: Lens, pose: Pose, pieces: Collection[int] | None) -> Layer | None:
        """`lines` are from `strokes`. With a still camera and nothing new, the last layer is given again."""
        if not lines:
            return None
        rows, view = np.concatenate(lines), (lens, pose, pieces)
        if not (self._last and self._last[0] == view and np.array_equal(self._last[1], rows)):
            self._last = view, rows, self._layer(rows, lens, pose, pieces)
        return self._last[2]

    def _layer(self, rows: Floats, lens: Lens, pose: Pose, pieces: Collection[int] | None) -> Layer | None:
        ends = pose.apply(rows[:, :6].reshape(-1, 3))
        pixels, depths_m = lens.project(ends).reshape(-1, 2, 2), np.minimum(ends[::2, 2], ends[1::2, 2])
        margins = (4 + rows[:, 10] * lens.focal[0] / np.maximum(depths_m, _NEAREST_M))[:, None]
        size = (lens.width, lens.height)
        low = np.clip(np.minimum(pixels[:, 0], pixels[:, 1]) - margins, 0, size)
        high = np.clip(np.maximum(pixels[:, 0], pixels[:, 1]) + margins, 0, size)
        shown = (depths_m > _NEAREST_M) & (high - low >= 1).all(axis=1) & (rows[:, 9] > 0)
        if not (rect := Rect.around(np.hstack([low, high])[shown])):
            return None
        rows = rows[shown]
        points, widest_m = rows[:, :6].reshape(-1, 3), rows[:, 10].max()
        firsts = 2 * np.arange(0, len(rows), len(rows) // _MOST_BOXES + 1)
        boxes = np.stack([np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)], axis=1)
        self._canvas.begin(lens, pose, rect)
        self._renderer.draw_set_depth(pose, boxes + np.outer((-widest_m, widest_m), (1, 1, 0)), pieces)
        self._stroke(rows, rect)
        return Layer(rect, self._canvas.read(), None)

    def _stroke(self, rows: Floats, rect: Rect) -> None:
        vertices, context = np.empty((len(rows), len(_CORNERS), 13), "f4"), self._context
        vertices[..., :11], vertices[..., 11:] = rows[:, None], _CORNERS
        self._vertices.orphan(vertices.nbytes)
        self._vertices.write(vertices)
        self._program["half_size"] = rect.width / 2, rect.height / 2
        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        context.blend_equation, context.fbo.depth_mask = moderngl.MAX, False  # where stretches overlap, nothing doubles
        self._array.render(vertices=len(_CORNERS) * len(rows))
        context.blend_equation, context.fbo.depth_mask = moderngl.FUNC_ADD, True
