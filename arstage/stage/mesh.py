"""Triangle meshes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats, Ints

_BOX_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


@dataclass(frozen=True, eq=False)
class Mesh:
    """Nothing may rely on the faces' winding or on the surface being closed: people's files have neither."""

    vertices: Floats  # (N, 3)
    faces: Ints  # (M, 3)

    @staticmethod
    def box(low: ArrayLike, high: ArrayLike) -> Mesh:
        corners = np.array(list(product(*np.column_stack([np.asarray(low, float), np.asarray(high, float)]))))
        return Mesh(corners, _BOX_QUADS[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3))

    @staticmethod
    def joined(meshes: Sequence[Mesh]) -> Mesh:
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        return Mesh(
            np.concatenate([np.empty((0, 3)), *(mesh.vertices for mesh in meshes)]),
            np.concatenate([np.empty((0, 3), int), *(m.faces + at for m, at in zip(meshes, starts, strict=False))]),
        )

    @property
    def triangles(self) -> Floats:
        return self.vertices[self.faces]

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and highest corner, (2, 3)."""
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    def area_vectors(self) -> Floats:
        """Each face's normal, as long as its area."""
        corners = self.triangles
        return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2

    def transformed(self, matrix: Floats) -> Mesh:
        """By a (3, 4) or (4, 4) affine matrix."""
        return Mesh(self.vertices @ matrix[:3, :3].T + matrix[:3, 3], self.faces)

    def welded(self) -> Mesh:
        """With repeated vertices merged, and unused ones and collapsed faces dropped."""
        vertices, index = np.unique(
            self.triangles.reshape(-1, 3) + 0.0, axis=0, return_inverse=True
        )  # -0.0 becomes 0.0
        faces = index.reshape(-1, 3)
        return Mesh(vertices, faces[(faces != faces[:, (1, 2, 0)]).all(axis=1)])


def subdivide(triangles: Floats, longest: float) -> Floats:
    """Halve each triangle's longest edge until none exceeds `longest`.

    Whether an edge is halved depends on that edge alone, so neighbours always meet without cracks.
    """
    finished = [triangles[:0]]
    while len(triangles):
        lengths = ((triangles[:, (1, 2, 0)] - triangles) ** 2).sum(axis=2)
        split = lengths.max(axis=1) > longest**2
        finished.append(triangles[~split])
        order = (lengths[split].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(triangles[split], order[..., None], axis=1).transpose(1, 0, 2)
        middle = (a + b) / 2
        triangles = np.concatenate([np.stack([a, middle, c], axis=1), np.stack([middle, b, c], axis=1)])
    return np.concatenate(finished)
