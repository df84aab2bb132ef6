"""The set as small triangles, and their depths on a coarse grid. Through OpenGL, with no GPU, that is far slower."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.base.compiled import kernel
from arstage.stage.mesh import Mesh, subdivide
from arstage.stage.stage import Piece, Stage

# As shares of the stage's diagonal. Edges stay straight through a lens, and detail finer than the grain is dropped.
_LONGEST_EDGE, _GRAINS, _ROUND_A_BARE_FLOOR = 1 / 10, (1 / 600, 1 / 300, 1 / 150), 1 / 8
_MOST_FACES = 20_000  # a set with more takes the next grain


@dataclass(frozen=True, eq=False)
class Facets:
    vertices: Floats
    faces: Ints
    planes: Floats  # by face: its normal, of unit length and either way round, and how far along that it lies
    owners: Ints  # by face: the piece's number from 1, or 0 for the floor
    size_m: float  # the stage's diagonal
    bounds: Floats  # (2, 3): of the floor, and the space over it

    @staticmethod
    def of(stage: Stage, pieces: Sequence[Piece]) -> "Facets":
        size_m = math.hypot(stage.width, stage.depth)
        beyond = np.sign(stage.floor.vertices - (0, stage.depth / 2, 0)) * size_m * _ROUND_A_BARE_FLOOR * (not pieces)
        # Just over any floor that the set has of its own.
        meshes = [Mesh(stage.floor.vertices + beyond + (0, 0, size_m * 3e-4), stage.floor.faces)]
        meshes += [piece.mesh for piece in pieces]
        widest_m = max(size_m, *(np.ptp(mesh.bounds, axis=0).max() / 2 for mesh in meshes))
        parts = [subdivide(mesh.triangles, widest_m * _LONGEST_EDGE) for mesh in meshes]
        parts[1:] = [part[~_under_the_floor(part, stage)] for part in parts[1:]]
        corners = np.concatenate(parts).reshape(-1, 3)
        for grain in _GRAINS:
            cubes = np.round(corners / (size_m * grain)).astype(np.int64) @ (1, 1 << 21, 1 << 42)
            _, first, index = np.unique(cubes, return_index=True, return_inverse=True)
            faces = index.reshape(-1, 3)
            if (kept := (faces != faces[:, (1, 2, 0)]).all(axis=1)).sum() <= _MOST_FACES:
                break
        areas = Mesh(corners, np.arange(len(corners)).reshape(-1, 3)).area_vectors()
        lengths = np.linalg.norm(areas, axis=1, keepdims=True)
        kept &= lengths[:, 0] > 0
        owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        bounds = np.add(meshes[0].bounds, [(0, 0, 0), (0, 0, size_m / 4)])
        normals = areas[kept] / lengths[kept]
        planes = np.column_stack([normals, (normals * corners[::3][kept]).sum(axis=1)])
        return Facets(corners[first], faces[kept], planes, owners[kept], size_m, bounds)


def _under_the_floor(triangles: Floats, stage: Stage) -> Mask:
    """Level faces that the floor covers, such as the top and bottom of a baseboard."""
    x, y, z = triangles.T
    inside = (np.abs(x) < stage.width * 0.501) & (np.abs(y - stage.depth / 2) < stage.depth * 0.501)
    return (inside & (z < 1e-6) & (np.abs(z - z[0]) < 1e-6)).all(axis=0)


@kernel
def fill(corners: Floats, faces: Ints, nearness: Floats, shown: Ints, limit: float) -> None:
    """Keep in each cell the greatest nearness under `limit`, and the number of its face.

    `corners` are column, row and nearness, which is linear across the grid. A face with a NaN for a column is left out.
    """
    rows, columns = nearness.shape
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        if corners[a, 1] > corners[b, 1]:
            a, b = b, a
        if corners[b, 1] > corners[c, 1]:
            b, c = c, b
        if corners[a, 1] > corners[b, 1]:
            a, b = b, a
        ax, ay, bx, by = corners[a, 0], corners[a, 1], corners[b, 0], corners[b, 1]
        cx, cy = corners[c, 0], corners[c, 1]
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if not abs(area) > 1e-9 or cy < 0 or ay > rows or max(ax, bx, cx) < 0 or min(ax, bx, cx) > columns:
            continue
        first, last = math.ceil(max(ay, 0.0)), math.ceil(min(cy, float(rows)))
        if first >= last:
            continue
        to_b, to_c = corners[b, 2] - corners[a, 2], corners[c, 2] - corners[a, 2]
        across, down = (to_b * (cy - ay) - to_c * (by - ay)) / area, (to_c * (bx - ax) - to_b * (cx - ax)) / area
        long, upper, lower = (cx - ax) / (cy - ay), (bx - ax) / max(by - ay, 1e-12), (cx - bx) / max(cy - by, 1e-12)
        for row in range(first, last):
            one, other = ax + long * (row - ay), ax + upper * (row - ay) if row < by else bx + lower * (row - by)
            start = corners[a, 2] + down * (row - ay) - across * ax
            left, right = max(min(one, other) - 1e-6, 0.0), min(max(one, other) + 1e-6, float(columns))
            line, first_column = np.uint64(row), math.ceil(left)  # unsigned, so that the loop is vectorised
            level, step, most = np.float32(start + across * first_column), np.float32(across), np.float32(limit)
            for count in range(math.ceil(right) - first_column):
                column, near = np.uint64(first_column + count), level + step * np.float32(count)
                is_nearer = (nearness[line, column] < near) & (near < most)
                nearness[line, column] = near if is_nearer else nearness[line, column]
                shown[line, column] = face if is_nearer else shown[line, column]
