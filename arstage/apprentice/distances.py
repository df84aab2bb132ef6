"""How far it is to walk, when the furniture has to be gone round."""

from functools import lru_cache

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from arstage.base.arrays import Floats, Ints
from arstage.blocking.ground import Ground
from arstage.figures.locomotion.strides import HIGHEST_STEP_M

_EVERY = 3  # of the ground's squares, each way
_HOPS = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2))
_SHOULDER_M, _NO_WAY_M = 0.24, 30.0


class Distances:
    """On a coarse grid: good to a pace, and quick enough to ask for every spot on every beat."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        squares = np.arange(len(ground.heights)).reshape(ground.shape)[::_EVERY, ::_EVERY]
        is_open = ground.standable & (ground.room_m > _SHOULDER_M)
        self._places = ground.centres[squares[(is_open & ~ground.off_stage)[squares]]]
        nodes = np.full(len(ground.heights), -1)
        nodes[ground.square_of(self._places)] = np.arange(len(self._places))
        hops = _EVERY * ground.cell_m * np.array(_HOPS)
        along = ground.square_of(self._places[:, None, None] + hops[:, None] * np.linspace(0, 1, 7)[:, None])
        is_level = np.abs(np.diff(ground.heights[along])).max(axis=2) <= HIGHEST_STEP_M
        start, hop = np.nonzero(is_open[along].all(axis=2) & is_level & (nodes[along[..., -1]] >= 0))
        ends = start, nodes[along[start, hop, -1]]
        links = coo_array((np.hypot(*hops.T)[hop], ends), shape=(len(self._places),) * 2).tocsr()
        self._links, self._nearest = links + links.T, np.full(len(ground.heights), -1)
        self._from = lru_cache(256)(lambda node: dijkstra(self._links, indices=node))

    def round_about_m(self, start: Floats, ends: Floats) -> Floats:
        """How much longer than a straight line the way to each end, (N, 2), is."""
        if not len(self._places):
            return np.zeros(len(ends))
        first, lasts = int(self._nodes(start[None])[0]), self._nodes(ends)
        straight_m = np.hypot(*(self._places[lasts] - self._places[first]).T)
        return np.minimum(self._from(first)[lasts] - straight_m, _NO_WAY_M)

    def _nodes(self, places: Floats) -> Ints:
        squares = self._ground.square_of(places)
        if len(new := squares[self._nearest[squares] < 0]):
            offsets = self._ground.centres[new, None] - self._places
            self._nearest[new] = np.hypot(offsets[..., 0], offsets[..., 1]).argmin(axis=1)
        return self._nearest[squares]
