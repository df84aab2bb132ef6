"""Draws the set into the depth buffer alone, so that it hides figures."""

from collections.abc import Collection, Sequence

import moderngl
import numpy as np

from arstage.base.arrays import Floats, Mask
from arstage.overlay.context import load_program
from arstage.stage.mesh import subdivide
from arstage.stage.stage import Piece, Stage

# The lens bends vertices, and leaves the edges between them straight. With edges this short, as a share of the
# stage's diagonal, a wide lens (k1 = -0.45) is followed to a fraction of a pixel.
_LONGEST_EDGE = 1 / 40
_TRIANGLES_IN_A_BATCH = 512


class SetPass:
    def __init__(self, context: moderngl.Context, stage: Stage, pieces: Sequence[Piece]) -> None:
        self._context = context
        size = max(
            np.hypot(stage.width, stage.depth), np.ptp([piece.mesh.bounds for piece in pieces], axis=(0, 1)).max() / 2
        )
        by_piece = [_batches(subdivide(piece.mesh.triangles, size * _LONGEST_EDGE)) for piece in pieces]
        batches = [batch for own in by_piece for batch in own]
        self._owners = [number for number, own in enumerate(by_piece) for _ in own]
        self._bounds = np.array([(batch.min(axis=(0, 1)), batch.max(axis=(0, 1))) for batch in batches])
        self._starts = np.cumsum([0, *(3 * len(batch) for batch in batches)])
        corners = np.concatenate(batches).astype("f4").reshape(-1, 3)
        _, first, index = np.unique(corners.view("V12").ravel(), return_index=True, return_inverse=True)
        self._array = context.vertex_array(
            load_program(context, "occluder"),
            [(context.buffer(corners[first]), "3f", "position")],
            context.buffer(index.astype("u4")),
        )

    def draw(self, eye: Floats, figure_bounds: Floats, pieces: Collection[int]) -> None:
        """Only the parts of those pieces that may lie between the eye and one of the figures' boxes, (N, 2, 3)."""
        self._context.enable_only(moderngl.DEPTH_TEST)
        wanted = self._in_the_way(eye, figure_bounds) & np.array([owner in pieces for owner in self._owners])
        ends = np.flatnonzero(np.diff(wanted, prepend=False, append=False))
        for first, last in self._starts[ends].reshape(-1, 2).tolist():
            self._array.render(vertices=last - first, first=first)

    def _in_the_way(self, eye: Floats, figure_bounds: Floats) -> Mask:
        """A share t of the way from the eye, the sightlines to a box fill that box shrunk by t. Does any t overlap?"""
        low, high = (self._bounds - eye).transpose(1, 0, 2)[:, :, None]
        near, far = (figure_bounds - eye).transpose(1, 0, 2)
        # Each axis asks that t·far > low and t·near < high: six limits of the form t·slope > level.
        slopes, levels = np.concatenate([far, -near], axis=1) + 1e-12, np.concatenate([low, -high], axis=2)
        limits = levels / slopes
        earliest, latest = np.where(slopes > 0, limits, 0).max(axis=2), np.where(slopes < 0, limits, 1).min(axis=2)
        return (np.maximum(earliest, 0) < np.minimum(latest, 1)).any(axis=1)


def _batches(triangles: Floats) -> list[Floats]:
    """Split in half along the longest side until each batch is small, so that its box is tight."""
    if len(triangles) <= _TRIANGLES_IN_A_BATCH:
        return [triangles]
    middles = triangles.mean(axis=1)
    order = middles[:, np.ptp(middles, axis=0).argmax()].argsort(kind="stable")
    return [batch for half in np.array_split(order, 2) for batch in _batches(triangles[half])]
