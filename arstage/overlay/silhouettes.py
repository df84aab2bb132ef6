"""The shadows that figures and items cast: each one's outline as a lamp sees it, blurred by how far it is thrown."""

import math

import numpy as np

from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel
from arstage.overlay.solids import Crowd
from arstage.stage.facets import fill
from arstage.stage.pose import transformed

_RUN = 64  # points in a row are near each other, so this many are ruled out at once
_SHARPEST_M, _BEHIND_M = 0.015, 0.12  # a shadow begins over this distance behind its caster
NOBODY = np.zeros(0, np.int32)


class Silhouettes:
    def __init__(self, crowd: Crowd, towards: Floats, spread: float, texels: int) -> None:
        """`towards` is the way to the lamp from each solid, or zeros for one that it does not reach."""
        self._spread = spread
        self._frames, self._tables = _drawn(crowd.points, crowd.faces, crowd.starts, towards, texels)

    def shade(self, points: Floats, light: Floats, owners: Ints = NOBODY) -> None:
        """Take from the `light` on each point what the solids keep off it. None shades the points that it owns."""
        _shade(self._frames, self._tables, self._spread, points, owners, light)


@kernel
def _drawn(points: Floats, faces: Ints, starts: Ints, towards: Floats, texels: int) -> tuple[Floats, Floats]:
    """For each solid, a frame and two summed-area tables: of its cover, and of its nearness to the lamp.

    A frame's rows give column, row and nearness in metres. Its last has texels to a metre each way, and the most near.
    """
    frames, tables = np.zeros((len(towards), 4, 4)), np.zeros((len(towards), texels + 1, texels + 1, 2), np.float32)
    corners, nearness = np.empty((len(points), 3)), np.empty((texels, texels), np.float32)
    shown, texel, lit = np.empty((texels, texels), np.int32), np.empty((len(points), 3), np.int32), np.empty_like(faces)
    for solid in range(len(towards)):
        x, y, z = towards[solid, 0], towards[solid, 1], towards[solid, 2]
        if x == y == z == 0:
            continue
        frame, level = frames[solid], math.hypot(x, y)
        frame[0, 0], frame[0, 1] = (-y / level, x / level) if level > 1e-6 else (1.0, 0.0)
        frame[1, 0], frame[1, 1], frame[1, 2] = -z * frame[0, 1], z * frame[0, 0], x * frame[0, 1] - y * frame[0, 0]
        frame[2, 0], frame[2, 1], frame[2, 2] = x, y, z
        first, last = starts[solid, 0], starts[solid + 1, 0]
        for i in range(first, last):
            corners[i, 0], corners[i, 1], corners[i, 2] = transformed(frame, points[i, 0], points[i, 1], points[i, 2])
        for axis in range(3):
            low = high = corners[first, axis]
            for i in range(first, last):
                low, high = min(low, corners[i, axis]), max(high, corners[i, axis])
            scale = texels / (high - low + 1e-3) if axis < 2 else 1.0
            for i in range(first, last):
                corners[i, axis] = (corners[i, axis] - low) * scale - (0.5 if axis < 2 else 0.0)
                texel[i, axis] = corners[i, axis] + 1
            for column in range(3):
                frame[axis, column] *= scale
            frame[axis, 3], frame[3, axis] = -low * scale, scale if axis < 2 else high - low
        nearness[:] = -1
        count = 0
        for face in range(starts[solid, 1], starts[solid + 1, 1]):  # most are too small to hold a texel's middle
            a, b, c = np.uint32(faces[face, 0]), np.uint32(faces[face, 1]), np.uint32(faces[face, 2])
            lit[count, 0], lit[count, 1], lit[count, 2] = a, b, c
            crosses_a_column = (texel[a, 0] != texel[b, 0]) | (texel[a, 0] != texel[c, 0])
            crosses_a_row = (texel[a, 1] != texel[b, 1]) | (texel[a, 1] != texel[c, 1])
            turn = (corners[b, 0] - corners[a, 0]) * (corners[c, 1] - corners[a, 1])
            is_lit = turn > (corners[c, 0] - corners[a, 0]) * (corners[b, 1] - corners[a, 1])
            count += crosses_a_column & crosses_a_row & is_lit
        fill(corners, lit[:count], nearness, shown, np.inf)
        for row in range(texels):
            cover = near = 0.0
            for column in range(texels):
                if nearness[row, column] > -1:
                    cover, near = cover + 1, near + nearness[row, column]
                tables[solid, row + 1, column + 1, 0] = tables[solid, row, column + 1, 0] + cover
                tables[solid, row + 1, column + 1, 1] = tables[solid, row, column + 1, 1] + near
    return frames, tables


@kernel
def run_box(points: Floats, first: int) -> tuple[int, tuple[float, float, float], tuple[float, float, float]]:
    """Where the run of points from `first` ends, and the middle and the half sides of the box round it."""
    last = min(first + _RUN, len(points))
    x = a = points[first, 0]
    y = b = points[first, 1]
    z = c = points[first, 2]
    for i in range(first, last):
        x, y, z = min(x, points[i, 0]), min(y, points[i, 1]), min(z, points[i, 2])
        a, b, c = max(a, points[i, 0]), max(b, points[i, 1]), max(c, points[i, 2])
    return last, ((a + x) / 2, (b + y) / 2, (c + z) / 2), ((a - x) / 2, (b - y) / 2, (c - z) / 2)


@kernel
def _shade(frames: Floats, tables: Floats, spread: float, points: Floats, owners: Ints, light: Floats) -> None:
    """Percentage-closer soft shadows (Fernando, 2005): find how far off the caster is, and take its cover of a box
    that is as wide as the lamp then looks."""
    texels, last = tables.shape[1] - 1, 0
    while last < len(points):
        first = last
        last, middle, half = run_box(points, first)
        for solid in range(len(frames)):
            frame = frames[solid]
            across, down, nearest = frame[3, 0], frame[3, 1], frame[3, 2]
            column, row, near = transformed(frame, middle[0], middle[1], middle[2])
            wide, tall, deep = _reach(frame, 0, half), _reach(frame, 1, half), _reach(frame, 2, half)
            blur_m = _SHARPEST_M + spread * (nearest - near + deep)
            if not across or near - deep > nearest:
                continue
            if (
                max(-column, column - texels) > wide + blur_m * across + 1
                or max(-row, row - texels) > tall + blur_m * down + 1
            ):
                continue
            for i in range(first, last):
                if light[i] <= 0 or (len(owners) and owners[i] == solid):
                    continue
                column, row, near = transformed(frame, points[i, 0], points[i, 1], points[i, 2])
                blur_m = _SHARPEST_M + spread * max(nearest - near, 0.0)
                wide, tall = blur_m * across + 1, blur_m * down + 1
                left, right = int(min(max(column - wide, 0), texels)), int(min(max(column + wide + 1, 0), texels))
                top, foot = int(min(max(row - tall, 0), texels)), int(min(max(row + tall + 1, 0), texels))
                cover = _within(tables, solid, left, right, top, foot, 0)
                if cover < 0.5:
                    continue
                gap_m = _within(tables, solid, left, right, top, foot, 1) / cover - near
                if gap_m > -_BEHIND_M / 2:
                    blur_m = _SHARPEST_M + spread * max(gap_m, 0.0)
                    wide, tall = max(blur_m * across, 0.7), max(blur_m * down, 0.7)
                    share = _up_to(tables, solid, column + wide, row + tall) - _up_to(
                        tables, solid, column - wide, row + tall
                    )
                    share -= _up_to(tables, solid, column + wide, row - tall) - _up_to(
                        tables, solid, column - wide, row - tall
                    )
                    light[i] *= 1 - min(max(share / (4 * wide * tall), 0.0), 1.0) * min(gap_m / _BEHIND_M + 0.5, 1.0)


@kernel
def _reach(frame: Floats, axis: int, half: tuple[float, float, float]) -> float:
    return abs(frame[axis, 0]) * half[0] + abs(frame[axis, 1]) * half[1] + abs(frame[axis, 2]) * half[2]


@kernel
def _within(tables: Floats, solid: int, left: int, right: int, top: int, foot: int, which: int) -> float:
    below = tables[solid, foot, right, which] - tables[solid, foot, left, which]
    return below - tables[solid, top, right, which] + tables[solid, top, left, which]


@kernel
def _up_to(tables: Floats, solid: int, column: float, row: float) -> float:
    """The cover above and left of a place between texels."""
    edge = tables.shape[1] - 1.000001
    x, y = min(max(column, 0.0), edge), min(max(row, 0.0), edge)
    left, top = int(x), int(y)
    x, y = x - left, y - top
    upper = tables[solid, top, left, 0] * (1 - x) + tables[solid, top, left + 1, 0] * x
    lower = tables[solid, top + 1, left, 0] * (1 - x) + tables[solid, top + 1, left + 1, 0] * x
    return upper + (lower - upper) * y
