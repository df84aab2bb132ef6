"""The set's own shadows: how near it comes to a lamp along each of a grid of rays, and so what the lamp reaches."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.stage.facets import Facets, fill
from arstage.stage.pose import Pose, transformed

_CLEAR = -1e30
_OFF_THE_SURFACE = 1.7  # texels, so that a surface does not shade itself


@dataclass(frozen=True, eq=False)
class LightMap:
    grid_from_stage: Floats  # (4, 4), projective: to column, row and nearness
    nearness: Floats
    texel_m: float  # a shadow's edge is about two of these wide

    @staticmethod
    def from_afar(facets: Facets, toward: ArrayLike, texel_m: float) -> "LightMap":
        lamp_from_stage = Pose.looking(toward, (0, 0, 0))
        corners = lamp_from_stage.apply(list(product(*facets.bounds.T))) / texel_m
        low, high = np.floor(corners.min(axis=0)) - 4, corners.max(axis=0) + 4
        grid_from_lamp = np.diag([1 / texel_m, 1 / texel_m, -1, 1])
        grid_from_lamp[:2, 3] = -low[:2]
        shape = int(high[1] - low[1]), int(high[0] - low[0])
        return _drawn(facets, grid_from_lamp @ lamp_from_stage.matrix(), shape, texel_m, np.inf)

    @staticmethod
    def of_cone(
        facets: Facets, source: Floats, aim: Floats, radius_m: float, texels: int, clear_m: float
    ) -> "LightMap":
        """Whatever is over `clear_m` before the aim casts no shadow: a lamp is hung where it clears the set."""
        throw_m, middle = math.dist(source, aim), (texels - 1) / 2
        focal = middle * throw_m / radius_m
        grid_from_lamp = np.array([(focal, 0, middle, 0), (0, focal, middle, 0), (0, 0, 0, 1), (0, 0, 1, 0)])
        matrix, limit = grid_from_lamp @ Pose.looking(source, aim).matrix(), 1 / max(throw_m - clear_m, 1e-3)
        return _drawn(facets, matrix, (texels, texels), radius_m / middle, limit)

    def shade(self, points: Floats, normals: Floats, light: Floats) -> None:
        """Take from the `light` on each point what the set keeps off it."""
        _shade(self.grid_from_stage, self.nearness, _OFF_THE_SURFACE * self.texel_m, points, normals, light)


def _drawn(facets: Facets, matrix: Floats, shape: tuple[int, int], texel_m: float, limit: float) -> LightMap:
    nearness = np.full(shape, _CLEAR, np.float32)
    fill(_on_grid(matrix, facets.vertices), facets.faces, nearness, np.empty(shape, np.int32), limit)
    return LightMap(matrix, nearness, texel_m)


@kernel
def _placed(matrix: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    column, row, nearness = transformed(matrix, x, y, z)
    depth = matrix[3, 0] * x + matrix[3, 1] * y + matrix[3, 2] * z + matrix[3, 3]
    scale = 1 / max(depth, 1e-3)
    return column * scale if depth > 1e-3 else np.nan, row * scale, nearness * scale


@kernel
def _on_grid(matrix: Floats, vertices: Floats) -> Floats:
    corners = np.empty((len(vertices), 3))
    for i in range(len(vertices)):
        corners[i, 0], corners[i, 1], corners[i, 2] = _placed(matrix, vertices[i, 0], vertices[i, 1], vertices[i, 2])
    return corners


@kernel
def _shade(matrix: Floats, nearness: Floats, lift_m: float, points: Floats, normals: Floats, light: Floats) -> None:
    """Nine texels' answers, weighed by a quadratic B-spline, so that an edge moves smoothly between them."""
    rows, columns = nearness.shape
    for i in range(len(points)):
        if light[i] <= 0:
            continue
        x, y, near = _placed(
            matrix,
            points[i, 0] + lift_m * normals[i, 0],
            points[i, 1] + lift_m * normals[i, 1],
            points[i, 2] + lift_m * normals[i, 2],
        )
        if not (1 <= x < columns - 2 and 1 <= y < rows - 2):
            continue
        column, row = int(x + 0.5), int(y + 0.5)
        left, right = (0.5 - x + column) ** 2 / 2, (0.5 + x - column) ** 2 / 2
        above, below = (0.5 - y + row) ** 2 / 2, (0.5 + y - row) ** 2 / 2
        hidden = 0.0
        for line, weight in ((row - 1, above), (row, 1 - above - below), (row + 1, below)):
            sides = left * (nearness[line, column - 1] > near) + right * (nearness[line, column + 1] > near)
            hidden += weight * (sides + (1 - left - right) * (nearness[line, column] > near))
        light[i] *= max(1 - hidden, 0.0)
