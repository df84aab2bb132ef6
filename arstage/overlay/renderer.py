"""Draws figures as a layer over the camera's picture. Only the rectangle round them is drawn and read back."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from heapq import nlargest
from itertools import product

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Ints, Mask, Picture
from arstage.base.compiled import kernel
from arstage.figures.figure import Display, Figure, Item
from arstage.figures.rig.skeleton import SEGMENTS
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import close_context, create_context
from arstage.overlay.detail import Detail
from arstage.overlay.figure_pass import FigurePass
from arstage.overlay.lamps import Rig
from arstage.overlay.lighting import Lighting
from arstage.overlay.set_pass import SetPass
from arstage.overlay.shadows import figure_shadows, item_shadows
from arstage.overlay.smear import Exposure, smeared
from arstage.overlay.solids import Crowd, figure_solid, item_solid
from arstage.overlay.virtual_set import VirtualSet
from arstage.stage.facets import Facets
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage

# A figure that has its fine skin counts as a little taller, so that a shaking camera does not flick it to and fro.
_FINE_BONUS = 1.12
_GRAZE_M = 0.02  # a toe or a knee that dips less than this into the floor is not worth drawing the floor for
_CROWD = 12  # with more figures than this, the frame rate matters more than their edges
_SOFT_PX = 0.5  # a camera softer than this blurs away what more samples would add
_HEAD = SEGMENTS["head"]
_BOX_CORNERS = np.array(list(product((0, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Layer:
    rect: Rect
    pixels: Picture  # premultiplied colour and alpha, shadows included
    coverage: Picture | None  # the visible bodies and items alone, unblurred, if asked for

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
        self._rigs = lru_cache(maxsize=2)(partial(_rig_for, stage, self.pieces))

    def rig(self, pieces: Collection[int] | None = None) -> Rig:
        """For lighting these pieces: by default, the stage's own."""
        return self._rigs(self._own if pieces is None else frozenset(pieces))

    def draw(
        self,
        figures: Sequence[Figure],
        lens: Lens,
        pose: Pose,
        pieces: Collection[int] | None = None,
        coverage: bool = False,
        items: Sequence[Item] = (),
        display: Display = "skin",
        lighting: Lighting | None = None,
        exposure: Exposure | None = None,
        shadows: bool = True,
    ) -> Layer | None:
        """None if nothing of them is in the picture. `pieces` hide them: by default, the stage's own.

        With `shadows`, the `lighting` learns who is in its beams. So draw before asking it for the picture.
        """
        if not (figures or items):
            return None
        lighting = lighting or Lighting(self.rig(pieces), lens, pose)
        detail = lighting.detail
        self._fine = self._nearest(figures, lens, pose, detail)
        solids = [figure_solid(figure, display, figure.character in self._fine) for figure in figures]
        solids += [item_solid(item) for item in items]
        crowd, darkness, cell_px = Crowd(solids), np.zeros((1, 1), np.uint8), 1
        if shadows:
            contacts = [figure_shadows(one, display == "skin" and one.look.costume == "skirt") for one in figures]
            contacts += [item_shadows(solid.points, figures) for solid in solids[len(figures) :]]
            lighting.cast_by(crowd)
        spreads, margins = None, np.zeros((len(solids), 2), int)
        if exposure and detail.blurs:
            spreads = exposure.spreads(crowd.middles, [figure.character for figure in figures], lens, pose)
            margins = np.array([spread.shape[::-1] for spread in spreads]) // 2
        boxes, shown = _boxes(crowd.bounds, lens, pose)
        drawn = Rect.around(boxes[shown])
        if drawn:
            is_soft = exposure and spreads and exposure.blur.softness_px > _SOFT_PX
            samples = detail.fewer_samples if len(figures) > _CROWD or is_soft else detail.samples
            self._canvas.begin(lens, pose, drawn, per_pixel=samples)
            self.draw_set_depth(pose, _off_the_floor(crowd.bounds, figures)[shown], pieces)
            front = crowd.front(pose.eye, shown)
            light = lighting.on_solids(front.points, front.normals, front.owners if shadows else None)
            self._figures.draw(front, light, lighting.blackest)
        if shadows:  # while a GPU draws
            darkness, cell_px = lighting.shadows(crowd, np.concatenate(contacts))
        boxes = np.clip(boxes + np.hstack([-margins, margins]), 0, (lens.width, lens.height) * 2)[shown]
        rect = Rect.around(np.concatenate([boxes, _box_of_cells(darkness, cell_px, lens)]))
        if rect is None:
            return None
        pixels = np.zeros((rect.height, rect.width, 4), np.uint8)
        if drawn:
            pixels[drawn._replace(left=drawn.left - rect.left, top=drawn.top - rect.top).slices] = self._canvas.read()
        bodies = cv2.extractChannel(pixels, 3) if coverage else None
        if spreads:
            smeared(pixels, boxes - rect[:2] * 2, [spreads[at] for at in np.flatnonzero(shown)])
        _lay_under(pixels, rect.left, rect.top, darkness, cell_px)
        return Layer(rect, pixels, bodies)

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

    def _nearest(self, figures: Sequence[Figure], lens: Lens, pose: Pose, detail: Detail) -> set[str]:
        """The few figures that would stand tallest in the picture, which take their fine skins."""
        heights_px = {}
        for figure in figures:
            head = pose.apply(figure.pose.joints[_HEAD])
            height_px = figure.pose.skeleton.height_m * lens.focal[1] / max(head[2], 1e-3)
            height_px *= _FINE_BONUS if figure.character in self._fine else 1
            if height_px > detail.fine_from_px and head[2] > 0 and math.hypot(*head[:2]) < 1.5 * lens.reach * head[2]:
                heights_px[figure.character] = height_px
        return set(nlargest(detail.most_fine, heights_px, key=heights_px.__getitem__))


def _rig_for(stage: Stage, pieces: Sequence[Piece], numbers: frozenset[int]) -> Rig:
    return Rig(Facets.of(stage, [pieces[number] for number in sorted(numbers)]))


def _off_the_floor(bounds: Floats, figures: Sequence[Figure]) -> Floats:
    """Boxes that start just above the floor, so that the floor is not drawn."""
    lifted = bounds.copy()
    for box, figure in zip(lifted, figures, strict=False):
        if 0 < figure.pose.ground[2] - box[0, 2] < _GRAZE_M:
            box[0, 2] = figure.pose.ground[2]
    lifted[:, 0, 2] += 0.005
    return lifted


def _boxes(bounds: Floats, lens: Lens, pose: Pose) -> tuple[Ints, Mask]:
    """The part of the picture that each covers (left, top, right, bottom), and which of them are in it."""
    corners = pose.apply(bounds[:, _BOX_CORNERS, np.arange(3)])
    pixels, size = lens.project(corners), (lens.width, lens.height)
    low, high = np.clip(pixels.min(axis=1) - 2, 0, size), np.clip(pixels.max(axis=1) + 3, 0, size)
    return np.hstack([low, high]).astype(int), (high - low >= 1).all(axis=1) & (corners[..., 2] > 0).any(axis=1)


def _box_of_cells(darkness: Picture, cell_px: int, lens: Lens) -> Ints:
    """Round those that are dark, with room for them to fade: one box, or none."""
    left, top, width, height = cv2.boundingRect(darkness)
    box = np.array([(left - 1, top - 1, left + width + 1, top + height + 1)]) * cell_px
    return np.clip(box, 0, (lens.width, lens.height) * 2)[: bool(width)]


@kernel
def _lay_under(layer: Picture, left: int, top: int, darkness: Picture, cell_px: int) -> None:
    """Put the shadows behind what the layer has, blending between the middles of their cells."""
    (rows, columns), half, step = darkness.shape, cell_px // 2, 1 / cell_px
    start = (half + 0.5) * step - 0.5
    for row in range(-1, rows):
        above, below, y = max(row, 0), min(row + 1, rows - 1), row * cell_px + half - top
        for column in range(-1, columns):
            before, after, x = max(column, 0), min(column + 1, columns - 1), column * cell_px + half - left
            a, b, c, d = (
                darkness[above, before],
                darkness[above, after],
                darkness[below, before],
                darkness[below, after],
            )
            if not a | b | c | d:
                continue
            for line in range(max(y, 0), min(y + cell_px, layer.shape[0])):
                down = start + (line - y) * step
                first, last = a * (1 - down) + c * down, b * (1 - down) + d * down
                for at in range(max(x, 0), min(x + cell_px, layer.shape[1])):
                    shadow, alpha = first + (last - first) * (start + (at - x) * step), layer[line, at, 3]
                    layer[line, at, 3] = alpha + int(shadow * (255.0 - alpha) / 255 + 0.5)


@kernel
def _blend(picture: Picture, layer: Picture, left: int, top: int, opacity: int) -> None:
    """`opacity` is out of 256. Where the layer is empty the picture is not touched."""
    share = np.uint32(opacity)
    for row in range(layer.shape[0]):
        over, under = layer[row].ravel(), picture[top + row]
        words = over.view(np.uint32)
        for column in range(len(words)):
            word = words[column]
            if word:
                at, kept = np.uint32(left + column), 65536 - ((word >> 24) * share * 257 >> 8)
                for channel in range(3):
                    level = under[at, channel] * kept + ((word >> 8 * channel) & 255) * share * 256
                    under[at, channel] = min((level + 32768) >> 16, 255)
