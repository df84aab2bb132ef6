"""Puts a skin together from rings of vertices."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from arstage.base.arrays import Floats, Ints
from arstage.figures.looks.drape import Cloth
from arstage.figures.looks.skin import Material, Morph, Skin
from arstage.figures.rig.skeleton import SEGMENTS

Chain = Sequence[str]  # segments, parents first. A place along it of 1.25 is a quarter of the way from [1] to [2]


class SkinBuilder:
    """Rings are arrays of vertex numbers. Surfaces may be joined in any direction: `build` sorts out the winding."""

    def __init__(self, fine: bool, most_vertices: int = 8192) -> None:
        self.fine, self.count = fine, 0
        self.points, self.shades = np.zeros((most_vertices, 3)), np.ones(most_vertices)
        self.segments, self.shares = np.zeros((most_vertices, 2), int), np.zeros(most_vertices)
        self.materials, self._hosts = np.zeros(most_vertices, int), np.arange(most_vertices)
        self.cloth = Cloth()
        self._morphs: list[Morph] = []
        self._faces: list[Ints] = []
        self._patches: list[Ints] = [np.empty((0, 3), int)]
        self._wound: list[Ints] = []

    def around(self, count: int) -> int:
        """The vertices in a ring that has `count` in the lean skin."""
        return 2 * count if self.fine else count

    def add(self, points: ArrayLike, material: int, chain: Chain, along: float = 0.0) -> Ints:
        added = np.asarray(points, float).reshape(-1, 3)
        vertices = np.arange(self.count, self.count + len(added))
        self.points[vertices], self.materials[vertices], self.count = added, material, self.count + len(added)
        self.bind(vertices, chain, along)
        return vertices

    def bind(self, vertices: Ints, chain: Chain, along: float) -> None:
        first = int(along)
        self.segments[vertices] = SEGMENTS[chain[first]], SEGMENTS[chain[first + (along > first)]]
        self.shares[vertices] = along - first

    def join(self, old: Ints, new: Ints, skip: Sequence[int] = ()) -> None:
        """A band between two rings of one length, in the new one's material, less the quads numbered in `skip`."""
        i = np.delete(np.arange(len(old)), skip) if skip else np.arange(len(old))
        j = (i + 1) % len(old)
        i, j = np.where(2 * i < len(old), (i, j), (j, i))  # the diagonals of the two halves mirror each other
        self._faces.append(np.array([old[i], old[j], new[j], new[i], old[i], new[j]]).T.reshape(-1, 3))

    def graft(self, opening: Ints, ring: Ints) -> None:
        """Join a ring to an opening with as many vertices, wherever each starts and whichever way it runs."""
        steps = np.arange(len(ring))
        turns = opening[np.vstack([steps[:, None] + steps, steps[:, None] - steps]) % len(ring)]
        self.join(turns[((self.points[turns] - self.points[ring]) ** 2).sum(axis=(1, 2)).argmin()], ring)

    def cap(self, ring: Ints, bulge: ArrayLike = (0, 0, 0)) -> Ints:
        """Close a ring with a vertex that stands `bulge` off its middle."""
        tip = self.add(self.points[ring].mean(axis=0) + bulge, self.materials[ring[0]], ["pelvis"])
        self.segments[tip], self.shares[tip] = self.segments[ring[0]], self.shares[ring[0]]
        self._faces.append(np.array([ring, np.roll(ring, -1), tip.repeat(len(ring))]).T)
        return tip

    def surface(self, faces: Ints) -> None:
        """A closed one, whose faces already wind anticlockwise from outside."""
        self._wound.append(faces)

    def patch(self, rows: Floats, material: Material, surface: Ints) -> Ints:
        """An open sheet, (rows, columns, 3), that moves and is lit as the nearest of the `surface` vertices are.

        From outside its rows must run from the top down and its columns from left to right.
        """
        vertices = self.add(rows, material, ["pelvis"])
        hosts = surface[((self.points[vertices, None] - self.points[surface]) ** 2).sum(axis=2).argmin(axis=1)]
        self.segments[vertices], self.shares[vertices] = self.segments[hosts], self.shares[hosts]
        self._hosts[vertices], grid = hosts, vertices.reshape(rows.shape[:2])
        a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
        self._patches.append(np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))
        return vertices

    def front_of(self, surface: Ints, places: Floats) -> Floats:
        """The y at which lines from the front, through places (x, z), meet the faces among these vertices."""
        faces = np.concatenate(self._faces + self._wound)
        corners = self.points[faces[np.isin(faces, surface).all(axis=1)]]
        flat = corners[..., ::2]
        near = (flat.max(axis=1) >= places.min(axis=0)) & (flat.min(axis=1) <= places.max(axis=0))
        frames = np.dstack([flat, np.ones(flat.shape[:2])])
        kept = near.all(axis=1) & (corners[..., 1].mean(axis=1) < 0) & (np.abs(np.linalg.det(frames)) > 1e-9)
        weights = np.column_stack([places, np.ones(len(places))]) @ np.linalg.inv(frames[kept]).transpose(2, 1, 0)
        inmost = weights.min(axis=0).argmax(axis=1)
        return (weights[:, np.arange(len(places)), inmost].T * corners[kept][inmost, :, 1]).sum(axis=1)

    def morph(self, parameter: str, vertices: Ints, offsets: Floats, full: float = 1, also: str | None = None) -> None:
        moved = np.abs(offsets).max(axis=1) > 1e-6
        self._morphs.append(Morph(parameter, vertices[moved], offsets[moved], full, also))

    def build(self) -> Skin:
        faces = np.concatenate([_wound_outward(self.points, np.concatenate(self._faces)), *self._wound, *self._patches])
        used, numbers = np.unique(faces), np.full(self.count, -1)
        numbers[used] = np.arange(len(used))
        morphs = []
        for morph in self._morphs:
            vertices = numbers[morph.vertices]
            morphs.append(morph._replace(vertices=vertices[vertices >= 0], offsets=morph.offsets[vertices >= 0]))
        return Skin(
            self.points[used],
            numbers[faces],
            self.segments[used],
            self.shares[used],
            self.materials[used],
            self.shades[used],
            numbers[self._hosts[used]],
            tuple(morphs),
            self.cloth._replace(vertices=numbers[self.cloth.vertices]),
        )


def _wound_outward(points: Floats, faces: Ints) -> Ints:
    """Flip faces until neighbours agree and each closed surface has a positive volume. Last vertices stay last."""
    count, starts, ends = len(faces), faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    one, other = (np.minimum(starts, ends) * len(points) + np.maximum(starts, ends)).argsort().reshape(-1, 2).T
    # Each face has two sides, numbered f and f + count. Link the sides that meet across an edge.
    clash = count * (starts[one] == starts[other])
    links = np.hstack([(one // 3, other // 3 + clash), (one // 3 + count, other // 3 + count - clash)])
    _, sides = connected_components(coo_array((np.ones(links.shape[1]), links), (2 * count, 2 * count)), directed=False)
    volumes = np.linalg.det(points[faces])
    outward = np.bincount(sides, np.concatenate([volumes, -volumes]))[sides[:count]] > 0
    return np.where(outward[:, None], faces, faces[:, (1, 0, 2)])
