"""Draws figures as a layer over the camera's picture. Only the rectangle round them is drawn, read back or changed."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import compress, product

import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel
from arstage.figures.figure import Display, Figure, Item
from arstage.figures.rig.skeleton import SEGMENTS
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import close_context, create_context
from arstage.overlay.figure_pass import FigurePass
from arstage.overlay.set_pass import SetPass
from arstage.overlay.shadows import figure_shadows, item_shadows, widen_box
from arstage.overlay.solids import box_round, figure_solid, item_solid
from arstage.overlay.virtual_set import VirtualSet
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage

# The few figures that would stand tallest in the picture take their fine skins, from this height up. One that has
# its fine skin counts as a little taller, so that a shaking camera does not flick it to and fro.
_FINE_FROM_PX, _MOST_FINE, _FINE_BONUS = 340, 3, 1.12
_CROWD = 12  # with more figures than this, the frame rate matters more than their edges
_HEAD = SEGMENTS["head"]
_BOX_CORNERS = np.array(list(product((0, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Layer:
    rect: Rect
    pixels: Picture  # premultiplied colour and alpha, shadows included
    coverage: Picture | None  # the visible bodies and items alone, if asked for

    def blend_into(self, picture: Picture, opacity: float = 1.0) -> None:
        _blend(picture, self.pixels, self.rect.left, self.rect.top, round(256 * opacity))


class Renderer:
    """Owns an OpenGL context: make it, use it and close it on one thread."""

    def __init__(self, stage: Stage, masking: Sequence[Piece] = ()) -> None:
        """The theatre's `masking` counts only where it is asked for, by its numbers in `pieces`."""
        self.stage, self.pieces, self._context = stage, (*stage.pieces, *masking), create_context()
        self._own = frozenset(range(len(stage.pieces)))
        self._virtual: VirtualSet | None = None
        self._canvas, self._figures = Canvas(self._context), FigurePass(self._context)
        self._set = SetPass(self._context, stage, self.pieces) if self.pieces else None
        self._fine: set[str] = set()  # characters

    def draw(
        self,
        figures: Sequence[Figure],
        lens: Lens,
        pose: Pose,
        pieces: Collection[int] | None = None,
        coverage: bool = False,
        items: Sequence[Item] = (),
        display: Display = "skin",
    ) -> Layer | None:
        """None if no figure or item is in the picture. `pieces` hide them: by default, the stage's own."""
        self._fine = self._nearest(figures, lens, pose)
        solids = [figure_solid(figure, display, figure.character in self._fine) for figure in figures]
        shadows = [figure_shadows(figure, display == "skin" and figure.look.costume == "skirt") for figure in figures]
        for item in items:
            solids.append(item_solid(item))
            shadows.append(item_shadows(solids[-1].points, figures))
        bounds = np.array([_bounds(solid.points, under) for solid, under in zip(solids, shadows, strict=True)])
        rect, shown = _enclosing_rect(bounds.reshape(-1, 2, 3), lens, pose)
        if rect is None:
            return None
        self._canvas.begin(lens, pose, rect, quick=len(figures) > _CROWD)
        if self._set:
            self._set.draw(pose.eye, bounds[shown], self._own if pieces is None else pieces)
        self._figures.draw_solids(list(compress(solids, shown)), pose.eye)
        bodies = self._canvas.read()[..., 3] if coverage else None
        self._figures.draw_shadows(np.concatenate(list(compress(shadows, shown))))
        return Layer(rect, self._canvas.read(), bodies)

    @property
    def context(self) -> moderngl.Context:
        return self._context

    def draw_set_depth(self, pose: Pose, bounds: Floats, pieces: Collection[int] | None) -> None:
        """Into a canvas that has been begun, so that the set hides whatever is drawn next within those boxes."""
        if self._set:
            self._set.draw(pose.eye, bounds, self._own if pieces is None else pieces)

    def virtual_set(
        self, lens: Lens, pose: Pose, pieces: Collection[int] | None = None, rough: bool = False
    ) -> Picture:
        self._virtual = self._virtual or VirtualSet(self._context, self.stage, self.pieces)
        return self._virtual.draw(lens, pose, self._own if pieces is None else pieces, rough)

    def close(self) -> None:
        close_context(self._context)

    def _nearest(self, figures: Sequence[Figure], lens: Lens, pose: Pose) -> set[str]:
        heights_px = {}
        for figure in figures:
            head = pose.apply(figure.pose.joints[_HEAD])
            height_px = figure.pose.skeleton.height_m * lens.focal[1] / max(head[2], 1e-3)
            height_px *= _FINE_BONUS if figure.character in self._fine else 1
            if height_px > _FINE_FROM_PX and head[2] > 0 and math.hypot(*head[:2]) < 1.5 * lens.reach * head[2]:
                heights_px[figure.character] = height_px
        return set(nlargest(_MOST_FINE, heights_px, key=heights_px.__getitem__))


def _bounds(points: Floats, shadows: Floats) -> Floats:
    box = box_round(points)
    widen_box(box, shadows)
    return box


def _enclosing_rect(bounds: Floats, lens: Lens, pose: Pose) -> tuple[Rect | None, Floats]:
    """The part of the picture that the boxes cover, and which of them are in it."""
    corners = pose.apply(bounds[:, _BOX_CORNERS, np.arange(3)])
    pixels, size = lens.project(corners), (lens.width, lens.height)
    low, high = np.clip(pixels.min(axis=1) - 2, 0, size), np.clip(pixels.max(axis=1) + 3, 0, size)
    shown = (high - low >= 1).all(axis=1) & (corners[..., 2] > 0).any(axis=1)
    if not shown.any():
        return None, shown
    (left, top), (right, bottom) = low[shown].min(axis=0).astype(int), high[shown].max(axis=0).astype(int)
    return Rect(int(left), int(top), int(right - left), int(bottom - top)), shown


@kernel
def _blend(picture: Picture, layer: Picture, left: int, top: int, opacity: int) -> None:
    """`opacity` is out of 256. Where the layer is empty the picture is not touched."""
    for row in range(layer.shape[0]):
        for column in range(layer.shape[1]):
            if layer[row, column, 3]:
                kept = 65280 - layer[row, column, 3] * opacity
                for channel in range(3):
                    under = picture[top + row, left + column, channel] * kept
                    level = (under + layer[row, column, channel] * opacity * 255 + 32640) // 65280
                    picture[top + row, left + column, channel] = min(level, 255)
