"""The surfaces that a camera sees light fall on: which point of the set is in each cell of a grid over the picture."""

import math
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel
from arstage.stage.facets import Facets, fill
from arstage.stage.lens import Lens, to_pixel
from arstage.stage.pose import Pose

_TILE = 8  # cells each way
_RAYS_EVERY_PX = 48  # between these the lens is as good as linear
EVERYWHERE = np.array([[0, 0, 0, 0, 0, 1, 1e9]])


class Surfaces(NamedTuple):
    """Neighbours in the picture are mostly neighbours here."""

    points: Floats
    normals: Floats  # toward the camera
    cells: Ints  # counted along the rows


class SetView:
    def __init__(self, facets: Facets, lens: Lens, pose: Pose, cell_px: int) -> None:
        self._facets, self._pose, self.cell_px = facets, pose, cell_px
        self._rays = _rays(lens, cell_px)
        self.shape: tuple[int, int] = self._rays.shape[:2]
        self._nearness, self.faces = np.zeros(self.shape, np.float32), np.empty(self.shape, np.int32)
        corners = _projected(facets.vertices, pose.matrix(), lens.packed, cell_px)
        fill(corners, facets.faces, self._nearness, self.faces, np.inf)
        self._tiles = _tiles(self._nearness, self._rays, pose.inverse().matrix())

    def near(self, capsules: Floats) -> Surfaces:
        """All that lie within any of these, (N, 7): two ends and a radius; and some more."""
        tiles, stage_from_camera = _touched(self._tiles, capsules), self._pose.inverse().matrix()
        return Surfaces(
            *_gathered(tiles, self._nearness, self.faces, self._rays, self._facets.planes, stage_from_camera)
        )


@lru_cache(maxsize=3)
def _rays(lens: Lens, cell_px: int) -> Floats:
    """Through each cell's middle: (rows, columns, 2), at a depth of 1."""
    rows, columns, step = -(-lens.height // cell_px), -(-lens.width // cell_px), max(_RAYS_EVERY_PX // cell_px, 1)
    down, across = ((np.arange(-1, count // step + 2) + 0.5) * step * cell_px - 0.5 for count in (rows, columns))
    pixels = np.stack(np.meshgrid(across, down), axis=2)
    coarse = lens.rays(pixels)[:, :2].reshape(pixels.shape).astype(np.float32)
    return cv2.resize(coarse, None, fx=step, fy=step)[step : step + rows, step : step + columns].copy()


@kernel
def _projected(vertices: Floats, camera: Floats, lens: Floats, cell_px: int) -> Floats:
    """As `Lens.project`, in cells, with one over the depth."""
    corners = np.empty((len(vertices), 3))
    for i in range(len(vertices)):
        x, y, z = moved(camera, vertices[i, 0], vertices[i, 1], vertices[i, 2])
        near = 1 / max(z, 1e-3)
        column, row = to_pixel(lens, x * near, y * near)
        corners[i, 0] = (column + 0.5) / cell_px - 0.5 if z > 1e-3 else np.nan
        corners[i, 1], corners[i, 2] = (row + 0.5) / cell_px - 0.5, near
    return corners


@kernel
def moved(matrix: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3],
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3],
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3],
    )


@kernel
def _tiles(nearness: Floats, rays: Floats, stage_from_camera: Floats) -> Floats:
    """For each tile that shows any of the set: its first row and column, and a sphere round what it shows."""
    rows, columns = nearness.shape
    tiles, count = np.empty(((rows // _TILE + 1) * (columns // _TILE + 1), 6)), 0
    for top in range(0, rows, _TILE):
        for left in range(0, columns, _TILE):
            bottom, right, least, most = min(top + _TILE, rows), min(left + _TILE, columns), 1e30, 0.0
            for row in range(top, bottom):
                for column in range(left, right):
                    if nearness[row, column] > 0:
                        least, most = min(least, nearness[row, column]), max(most, nearness[row, column])
            if most:
                x, y = rays[top, left, 0], rays[top, left, 1]
                across, down = (rays[bottom - 1, right - 1, 0] - x) / 2, (rays[bottom - 1, right - 1, 1] - y) / 2
                x, y, depth = x + across, y + down, (1 / least + 1 / most) / 2
                tiles[count, 0], tiles[count, 1] = top, left
                tiles[count, 2], tiles[count, 3], tiles[count, 4] = moved(
                    stage_from_camera, x * depth, y * depth, depth
                )
                along = (1 / least - depth) * math.sqrt(1 + x * x + y * y)
                tiles[count, 5] = along + math.sqrt(across * across + down * down) / least
                count += 1
    return tiles[:count]


@kernel
def _touched(tiles: Floats, capsules: Floats) -> Ints:
    found, count = np.empty((len(tiles), 2), np.int64), 0
    for tile in range(len(tiles)):
        for at in range(len(capsules)):
            x, y, z = (
                tiles[tile, 2] - capsules[at, 0],
                tiles[tile, 3] - capsules[at, 1],
                tiles[tile, 4] - capsules[at, 2],
            )
            a, b, c = (
                capsules[at, 3] - capsules[at, 0],
                capsules[at, 4] - capsules[at, 1],
                capsules[at, 5] - capsules[at, 2],
            )
            share = min(max((x * a + y * b + z * c) / (a * a + b * b + c * c + 1e-12), 0.0), 1.0)
            if (x - share * a) ** 2 + (y - share * b) ** 2 + (z - share * c) ** 2 < (
                tiles[tile, 5] + capsules[at, 6]
            ) ** 2:
                found[count, 0], found[count, 1] = tiles[tile, 0], tiles[tile, 1]
                count += 1
                break
    return found[:count]


@kernel
def _gathered(
    tiles: Ints, nearness: Floats, faces: Ints, rays: Floats, planes: Floats, stage_from_camera: Floats
) -> tuple[Floats, Floats, Ints]:
    most, count, (rows, columns) = len(tiles) * _TILE * _TILE, 0, nearness.shape
    points, normals, cells = np.empty((most, 3), np.float32), np.empty((most, 3), np.float32), np.empty(most, np.int32)
    eye = stage_from_camera[0, 3], stage_from_camera[1, 3], stage_from_camera[2, 3]
    for tile in range(len(tiles)):
        for row in range(tiles[tile, 0], min(tiles[tile, 0] + _TILE, rows)):
            for column in range(tiles[tile, 1], min(tiles[tile, 1] + _TILE, columns)):
                if nearness[row, column] > 0:
                    # The face's plane gives the depth exactly, where a straight edge through a lens does not.
                    face, (x, y, z) = (
                        faces[row, column],
                        moved(stage_from_camera, rays[row, column, 0], rays[row, column, 1], 1.0),
                    )
                    a, b, c, x, y, z = (
                        planes[face, 0],
                        planes[face, 1],
                        planes[face, 2],
                        x - eye[0],
                        y - eye[1],
                        z - eye[2],
                    )
                    slant, rough = a * x + b * y + c * z + 1e-12, 1 / nearness[row, column]
                    depth = (planes[face, 3] - a * eye[0] - b * eye[1] - c * eye[2]) / slant
                    depth, side = min(max(depth, 0.98 * rough), 1.02 * rough), 1.0 if slant < 0 else -1.0
                    x, y, z = eye[0] + depth * x, eye[1] + depth * y, eye[2] + depth * z
                    points[count, 0], points[count, 1], points[count, 2] = x, y, z
                    normals[count, 0], normals[count, 1], normals[count, 2] = a * side, b * side, c * side
                    cells[count] = row * columns + column
                    count += 1
    return points[:count], normals[:count], cells[:count]
