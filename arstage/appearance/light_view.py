"""The surfaces that a camera sees light fall on: which point of the set is in each cell of a grid over the picture."""

import math
from typing import NamedTuple

import numpy as np

from arstage.appearance.ray_grid import ray_grid
from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel
from arstage.stage.facets import Facets, fill
from arstage.stage.lens import Lens, to_pixel
from arstage.stage.pose import Pose, transformed

_TILE = 8  # cells each way
_NEAREST_M = 1e-3  # in front of the camera
EVERYWHERE = np.array([[0, 0, 0, 0, 0, 1, 1e9]])


class Surfaces(NamedTuple):
    """Neighbours in the picture are mostly neighbours here."""

    points: Floats
    normals: Floats  # toward the camera
    cells: Ints  # counted along the rows


class SetView:
    def __init__(self, facets: Facets, lens: Lens, pose: Pose, cell_px: int) -> None:
        self._facets, self._pose, self.cell_px = facets, pose, cell_px
        self.shape = -(-lens.height // cell_px), -(-lens.width // cell_px)
        self._rays = ray_grid(lens, self.shape[::-1], (cell_px, cell_px))
        self._nearness, self.faces = np.zeros(self.shape, np.float32), np.empty(self.shape, np.int32)
        corners = _projected(facets.vertices, pose.matrix(), lens.packed, cell_px)
        if np.isnan(corners[:, 0]).any():  # the camera is in among the set
            stumps, wholes = _stumps(pose.apply(facets.vertices), facets.faces)
            in_threes = np.arange(len(stumps)).reshape(-1, 3)
            fill(_projected(stumps, np.eye(4), lens.packed, cell_px), in_threes, self._nearness, self.faces, np.inf)
            self.faces[self._nearness > 0] = wholes[self.faces[self._nearness > 0]]
        fill(corners, facets.faces, self._nearness, self.faces, np.inf)
        self._tiles = _tiles(self._nearness, self._rays, pose.inverse().matrix())

    def near(self, capsules: Floats) -> Surfaces:
        """All that lie within any of these, (N, 7): two ends and a radius; and some more."""
        tiles, stage_from_camera = _touched(self._tiles, capsules), self._pose.inverse().matrix()
        return Surfaces(
            *_gathered(tiles, self._nearness, self.faces, self._rays, self._facets.planes, stage_from_camera)
        )


@kernel
def _projected(vertices: Floats, camera: Floats, lens: Floats, cell_px: int) -> Floats:
    """As `Lens.project`, in cells, with one over the depth."""
    corners = np.empty((len(vertices), 3))
    for i in range(len(vertices)):
        x, y, z = transformed(camera, vertices[i, 0], vertices[i, 1], vertices[i, 2])
        near = 1 / max(z, _NEAREST_M)
        column, row = to_pixel(lens, x * near, y * near)
        corners[i, 0] = (column + 0.5) / cell_px - 0.5 if z > _NEAREST_M else np.nan
        corners[i, 1], corners[i, 2] = (row + 0.5) / cell_px - 0.5, near
    return corners


@kernel
def _stumps(in_camera: Floats, faces: Ints) -> tuple[Floats, Ints]:
    """The parts in front of the camera, of the faces that reach behind it: three corners each, and each one's face."""
    corners, wholes, count = np.empty((6 * len(faces), 3)), np.empty(2 * len(faces), np.int32), 0
    outline, cut_m = np.empty((4, 3)), 2 * _NEAREST_M
    for face in range(len(faces)):
        if min(in_camera[faces[face, 0], 2], in_camera[faces[face, 1], 2], in_camera[faces[face, 2], 2]) > _NEAREST_M:
            continue
        sides = 0
        for corner in range(3):
            start, end = faces[face, corner], faces[face, (corner + 1) % 3]
            from_m, to_m = in_camera[start, 2] - cut_m, in_camera[end, 2] - cut_m
            if from_m > 0:
                for axis in range(3):
                    outline[sides, axis] = in_camera[start, axis]
                sides += 1
            if (from_m > 0) != (to_m > 0):
                share = from_m / (from_m - to_m)
                for axis in range(3):
                    outline[sides, axis] = (1 - share) * in_camera[start, axis] + share * in_camera[end, axis]
                sides += 1
        for last in range(2, sides):
            for corner, at in enumerate((0, last - 1, last)):
                for axis in range(3):
                    corners[3 * count + corner, axis] = outline[at, axis]
            wholes[count], count = face, count + 1
    return corners[: 3 * count], wholes[:count]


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
                tiles[count, 2], tiles[count, 3], tiles[count, 4] = transformed(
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
                        transformed(stage_from_camera, rays[row, column, 0], rays[row, column, 1], 1.0),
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
