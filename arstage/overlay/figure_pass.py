"""Draws figures and items, all in one call."""

import moderngl

from arstage.base.arrays import Floats
from arstage.overlay.context import load_program
from arstage.overlay.solids import Front


class FigurePass:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._buffers = points, paint, light, indices = [context.buffer(reserve=192, dynamic=True) for _ in range(4)]
        self._array = context.vertex_array(
            load_program(context, "figure"),
            [(points, "3f", "position"), (paint, "4f", "paint"), (light, "3f", "light")],
            indices,
        )

    def draw(self, front: Front, light: Floats, blackest: float) -> None:
        if not len(front.faces):
            return
        for buffer, data in zip(self._buffers, (front.points, front.paint, light, front.faces), strict=True):
            buffer.orphan(data.nbytes)
            buffer.write(data)
        self._array.program["blackest"] = blackest
        self._context.enable_only(moderngl.DEPTH_TEST)
        self._array.render(vertices=front.faces.size)
