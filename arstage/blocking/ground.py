"""The set as a place to stand and walk in: a grid of heights, and which squares lead to which."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

import cv2
import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from arstage.base.arrays import Floats, Ints, Mask
from arstage.blocking.height_map import height_map
from arstage.figures.locomotion.strides import HIGHEST_STEP_M
from arstage.stage.stage import Stage

ELBOW_ROOM_M = 0.45  # from furniture, wherever there is a choice
PERSONAL_SPACE_M = 0.85
_WINGS_M = 3.0  # mapped all round the stage; beyond that the floor is taken to be clear
_CELL_M, _MOST_CELLS, _FINER = 0.1, 300, 4
_LEAST_PLATFORM_M2, _HIGHEST_PLATFORM_M = 3.0, 2.5  # tells a level with no stairs from a table or a wall's top
_MOST_REMEMBERED = 4000
Result = TypeVar("Result")
_NEIGHBOURS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Ground:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        size = np.array([stage.width, stage.depth]) + 2 * _WINGS_M
        self.cell_m = max(_CELL_M, float(size.max()) / _MOST_CELLS)
        self.corner = np.array([-stage.width / 2 - _WINGS_M, -_WINGS_M])
        across, deep = np.ceil(size / self.cell_m).astype(int).tolist()
        self.shape, self._last_cell = (across, deep), np.array([across - 1, deep - 1])
        grid = height_map(stage.scenery.triangles, self.corner, self.shape, self.cell_m)
        # Everything below is flat, by square.
        self.heights: Floats = grid.ravel()
        self.centres: Floats = self.corner + (np.indices(self.shape).reshape(2, -1).T + 0.5) * self.cell_m
        self.links, edges = self._link_squares()
        _, self.regions = connected_components(self.links, directed=False)
        room = cv2.distanceTransform(1 - edges.reshape(self.shape), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        self.room_m: Floats = (room.ravel() + 0.5) * self.cell_m  # to the nearest wall, furniture or drop
        lowest = np.full(self.regions.max() + 1, np.inf)
        np.minimum.at(lowest, self.regions, self.heights)
        broad = np.bincount(self.regions) * self.cell_m**2 >= _LEAST_PLATFORM_M2
        self.standable = (broad & (lowest < _HIGHEST_PLATFORM_M))[self.regions]
        x, y = self.centres.T
        self.off_stage = (np.abs(x) > stage.width / 2) | (y < 0.2) | (y > stage.depth)
        level = cv2.morphologyEx(grid.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).ravel() < 0.12
        self._awkward = (
            100.0 * ~self.standable + 20.0 * self.off_stage + 10.0 * (self.room_m < ELBOW_ROOM_M) + 5.0 * ~level
        )
        self._remembered: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.RLock()

    def remembered(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Most of a scene is as it was before an edit, so its spots, routes and footsteps are kept."""
        with self._lock:  # the window's thread may edit while another finishes compiling the last edit
            if key not in self._remembered:
                self._remembered[key] = work()
                if len(self._remembered) > _MOST_REMEMBERED:
                    self._remembered.popitem(last=False)
            self._remembered.move_to_end(key)
            return self._remembered[key]

    def remembered_among(
        self,
        key: Hashable,
        others: Sequence[Floats],
        work: Callable[[Floats], Floats],
        is_near: Callable[[Floats, Floats], Mask],
    ) -> Floats:
        """Only those who turn out to be near the result are counted, so that it is remembered whatever the rest do."""
        everyone, counted = np.reshape(others, (-1, 2)), np.zeros(len(others), bool)
        while True:
            result = self.remembered((key, everyone[counted].tobytes()), partial(work, everyone[counted]))
            if not (near := is_near(result, everyone) & ~counted).any():
                return result
            counted |= near

    def overhead(self) -> Mask:
        """As a grid: the squares that can be stood on, and have part of the set above them."""
        tops = height_map(self.stage.scenery.triangles, self.corner, self.shape, self.cell_m, np.inf)
        return ((tops.ravel() > self.heights + 1) & self.standable).reshape(self.shape)

    def square_of(self, places: Floats) -> Ints:
        """The nearest square to each place (..., 2)."""
        cells = np.minimum(np.maximum((places - self.corner) // self.cell_m, 0), self._last_cell).astype(int)
        return cells[..., 0] * self.shape[1] + cells[..., 1]

    def height_at(self, places: Floats) -> Floats:
        return self.heights[self.square_of(places)]

    def on_the_floor(self, places: Floats) -> Floats:
        """(N, 2) to (N, 3). Someone on a seat counts as on the floor."""
        squares = self.square_of(places)
        return np.column_stack([places, self.heights[squares] * self.standable[squares]])

    def footing(self, places: Floats) -> Floats:
        """As `height_at`, on a finer grid: a foot must know where a stair's edge really is."""
        cells = np.clip((places - self.corner) // (self.cell_m / _FINER), 0, np.subtract(self._fine.shape, 1)).astype(
            int
        )
        return self._fine[cells[..., 0], cells[..., 1]]

    @cached_property
    def _fine(self) -> Floats:
        triangles, (across, deep) = self.stage.scenery.triangles, self.shape
        raised = triangles[triangles[..., 2].max(axis=1, initial=0) > 0]
        return height_map(raised, self.corner, (_FINER * across, _FINER * deep), self.cell_m / _FINER)

    def can_stand(self, place: Floats) -> bool:
        return bool(self.standable[self.square_of(place)])

    def free_spot(self, wanted: Floats, others: Sequence[Floats], reached_from: Floats | None = None) -> Floats:
        """`wanted`, or the nearest place to it with elbow room, clear of other figures and of the edges of steps."""
        region = None if reached_from is None else int(self.regions[self.square_of(reached_from)])

        def search(near: Floats) -> Floats:
            faults = self._awkward + 10.0 * (self.crowding(list(near)) > 0)
            faults += 0 if region is None else 100.0 * (self.regions != region)
            if not faults[self.square_of(wanted)]:
                return wanted
            return self.centres[(faults + np.hypot(*(self.centres - wanted).T)).argmin()]

        def is_near(spot: Floats, everyone: Floats) -> Mask:
            return np.hypot(*(everyone - spot).T) < PERSONAL_SPACE_M + self.cell_m

        return self.remembered_among(("spot", wanted.tobytes(), region), others, search, is_near)

    def crowding(self, others: Sequence[Floats]) -> Floats:
        """For each square, from 0 outside everyone's personal space to 1 where somebody stands."""
        crowding, reach = np.zeros(len(self.heights)), int(PERSONAL_SPACE_M / self.cell_m) + 1
        around = (np.indices((2 * reach + 1,) * 2).reshape(2, -1).T - reach) * self.cell_m
        for other in others:
            near = self.square_of(self.centres[self.square_of(other)] + around)
            closeness = 1 - np.linalg.norm(self.centres[near] - other, axis=1) / PERSONAL_SPACE_M
            crowding[near] = np.maximum(crowding[near], closeness)
        return crowding

    def _link_squares(self) -> tuple[csr_array, Ints]:
        """The distances between neighbours that are a step apart at most, and which squares border a higher rise."""
        numbers = np.arange(len(self.heights)).reshape(self.shape)
        starts, ends, edges = [], [], np.zeros(len(self.heights), np.uint8)
        for across, up in _NEIGHBOURS:
            here = numbers[: self.shape[0] - across, max(-up, 0) : self.shape[1] - max(up, 0)].ravel()
            there = here + across * self.shape[1] + up
            passable = np.abs(self.heights[here] - self.heights[there]) <= HIGHEST_STEP_M
            edges[here[~passable]] = edges[there[~passable]] = 1
            starts.append(here[passable])
            ends.append(there[passable])
        start, end = np.concatenate(starts + ends), np.concatenate(ends + starts)
        lengths = np.linalg.norm(self.centres[start] - self.centres[end], axis=1)
        return coo_array((lengths, (start, end)), shape=(len(self.heights),) * 2).tocsr(), edges
