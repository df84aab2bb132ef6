"""Figures and items as triangles on the stage, ready to be drawn together."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.base.compiled import kernel
from arstage.figures.figure import Display, Figure, Item, Look, rgb
from arstage.figures.looks import Skin, skin_of
from arstage.figures.looks.palette import palette
from arstage.figures.looks.skin import HOLLOW
from arstage.figures.rig.quaternions import minus, vector_at

# A unit cube whose sides share no vertices, so that each is lit flat.
_SQUARE = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]) / 2
_CUBE = np.vstack([np.roll(_SQUARE * (sign, 1, sign), axis, axis=1) for axis in range(3) for sign in (1, -1)])
_CUBE_FACES = (np.arange(0, 24, 4)[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)


class Solid(NamedTuple):
    points: Floats
    faces: Ints
    hosts: Ints  # as in a Skin
    paint: Floats  # (N, 4): blue, green, red and shade


class Front(NamedTuple):
    """The faces that look at the eye, and their vertices. Leaving out the rest spares half the lighting and drawing."""

    points: Floats
    normals: Floats
    paint: Floats
    owners: Ints
    faces: Ints


class Crowd:
    """Solids in one list of points and one of faces."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        self._solids = solids
        # Each one's first point and first face, and where the last ends.
        self.starts = np.cumsum([(0, 0), *((len(solid.points), len(solid.faces)) for solid in solids)], axis=0)
        self.points = np.concatenate([solid.points for solid in solids])
        self.faces = np.concatenate([solid.faces + at for solid, at in zip(solids, self.starts[:, 0], strict=False)])
        self.bounds = np.array([box_round(solid.points) for solid in solids])
        self.middles = (self.bounds[:, 0] + self.bounds[:, 1]) / 2
        self.radii = np.linalg.norm(self.bounds[:, 1] - self.middles, axis=1)

    def front(self, eye: Floats, shown: Mask) -> Front:
        points, faces = self.starts[-1]
        places, normals, paint = (np.empty((points, columns), np.float32) for columns in (3, 3, 4))
        owners, corners, points, faces = np.empty(points, np.int32), np.empty((faces, 3), np.uint32), 0, 0
        for owner in np.flatnonzero(shown).tolist():
            points, faces = _pack(
                *self._solids[owner], eye, owner, points, faces, places, normals, paint, owners, corners
            )
        return Front(places[:points], normals[:points], paint[:points], owners[:points], corners[:faces])


def figure_solid(figure: Figure, display: Display, fine: bool) -> Solid:
    skin = skin_of(figure.look, display, fine)
    return Solid(skin.posed(figure.pose), skin.faces, skin.hosts, _paint(skin, figure.look))


def item_solid(item: Item) -> Solid:
    corners, faces = _CUBE * item.size_m, _CUBE_FACES
    if item.shape:  # a set's faces may wind either way, so each is drawn from both sides
        corners = np.concatenate([item.shape.triangles, item.shape.triangles[:, ::-1]]).reshape(-1, 3)
        faces = np.arange(len(corners)).reshape(-1, 3)
    paint = np.tile(np.append(rgb(item.colour)[::-1], 1.0), (len(corners), 1))
    return Solid(corners @ item.rotation.T + item.place, faces, np.arange(len(corners)), paint)


@lru_cache(maxsize=256)
def _paint(skin: Skin, look: Look) -> Floats:
    return np.column_stack([palette(look)[skin.materials, ::-1], skin.shades])


@kernel
def box_round(points: Floats) -> Floats:
    """The lowest and highest corner. numpy takes ten times as long over an axis of three."""
    box = np.empty((2, 3))
    for axis in range(3):
        low = high = points[0, axis]
        for vertex in range(len(points)):
            low, high = min(low, points[vertex, axis]), max(high, points[vertex, axis])
        box[0, axis], box[1, axis] = low, high
    return box


@kernel
def _pack(
    points: Floats,
    faces: Ints,
    hosts: Ints,
    paint: Floats,
    eye: Floats,
    owner: int,
    row: int,
    count: int,
    to_points: Floats,
    to_normals: Floats,
    to_paint: Floats,
    to_owners: Ints,
    to_faces: Ints,
) -> tuple[int, int]:
    """Add a solid to a `Front` that has `row` points and `count` faces. Returns how many it then has."""
    normals, rows, first_face = np.zeros((len(points), 3)), np.zeros(len(points), np.int64), count
    for face in range(len(faces)):
        origin = vector_at(points, faces[face, 0])
        a, b = minus(vector_at(points, faces[face, 1]), origin), minus(vector_at(points, faces[face, 2]), origin)
        x, y, z = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
        for corner in range(2 if paint[faces[face, 2], 3] <= HOLLOW else 0, 3):
            vertex = faces[face, corner]
            normals[vertex, 0] += x
            normals[vertex, 1] += y
            normals[vertex, 2] += z
        if x * (eye[0] - origin[0]) + y * (eye[1] - origin[1]) + z * (eye[2] - origin[2]) > 0:
            for corner in range(3):
                to_faces[count, corner], rows[faces[face, corner]] = faces[face, corner], 1
            count += 1
    for vertex in range(len(points)):
        if rows[vertex]:
            x, y, z = vector_at(normals, hosts[vertex])
            scale = 1 / math.sqrt(x * x + y * y + z * z + 1e-30)
            for axis in range(3):
                to_points[row, axis], to_normals[row, axis] = points[vertex, axis], normals[hosts[vertex], axis] * scale
            for channel in range(4):
                to_paint[row, channel] = paint[vertex, channel]
            to_owners[row], rows[vertex] = owner, row
            row += 1
    for face in range(first_face, count):
        for corner in range(3):
            to_faces[face, corner] = rows[to_faces[face, corner]]
    return row, count
