"""The edges of meshes that can show in a picture: rims, creases, and folds that may become a silhouette."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.stage.mesh import Mesh

_CREASE_DEG, _FLAT_DEG = 35.0, 0.05
_WELD_BITS = 20  # vertices closer than this many halvings of a mesh's size are one


@dataclass(frozen=True, eq=False)
class Edges:
    ends: Floats  # (N, 2, 3)
    normals: Floats  # (N, 2, 3), of the two faces, made to agree whatever the winding; opposite at a rim
    is_crease: Mask  # sharp enough, or a rim, to show from any side
    mesh: Ints  # which of the meshes it belongs to

    @staticmethod
    def of(meshes: Sequence[Mesh]) -> Edges:
        found = [_edges_of(mesh) for mesh in meshes]
        ends, normals = (np.concatenate(parts) for parts in zip(*found, strict=True))
        is_crease = (normals[:, 0] * normals[:, 1]).sum(axis=1) < np.cos(np.radians(_CREASE_DEG))
        return Edges(ends, normals, is_crease, np.repeat(np.arange(len(meshes)), [len(part) for part, _ in found]))


def _edges_of(mesh: Mesh) -> tuple[Floats, Floats]:
    size = max(float(np.ptp(mesh.bounds, axis=0).max()), 1e-12)
    cells = ((mesh.vertices - mesh.bounds[0]) / size * (1 << _WELD_BITS)).round().astype(np.int64)
    _, first, index = np.unique(cells @ (1 << np.arange(3) * (_WELD_BITS + 1)), return_index=True, return_inverse=True)
    welded = Mesh(mesh.vertices[first], index[mesh.faces])
    faces = welded.faces[np.linalg.norm(welded.area_vectors(), axis=1) > 1e-12 * size**2]

    # A row for each side of each face: its two ends in order of number, and the face's third corner.
    sides = faces[:, (0, 1, 2, 1, 2, 0, 2, 0, 1)].reshape(-1, 3)
    sides[:, :2].sort(axis=1)
    _, one, edge = np.unique(sides[:, 0] * len(first) + sides[:, 1], return_index=True, return_inverse=True)
    start, end, third = welded.vertices[sides.T]
    normals = np.cross(end - start, third - start)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    # Pair each edge's first face with the one most out of its plane, or else with the one that carries the plane on.
    alike = (normals * normals[one][edge]).sum(axis=1)
    order = np.lexsort((alike, np.abs(alike).round(8), edge))
    other = order[np.flatnonzero(np.diff(edge[order], prepend=-1))]
    bent = alike[other] > -np.cos(np.radians(_FLAT_DEG))
    one, other = one[bent], other[bent]
    return np.stack([start[one], end[one]], axis=1), np.stack([normals[one], -normals[other]], axis=1)
