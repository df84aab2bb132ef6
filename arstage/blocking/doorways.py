"""The ways on and off the stage, found from the set's shape: doors under lintels, and openings at the floor's edges."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.ground import Ground

_DOOR_WIDTHS_M, _THICKEST_WALL_M, _JAMB_M = (0.55, 4.0), 1.0, 1.5
_BEYOND_M, _LEAST_ROOM_M = 1.1, 0.3
_WING_DEPTH = 0.3  # the share of the way upstage at which an open side is best used


@dataclass(frozen=True, eq=False)
class Doorway:
    middle: Floats  # (2,), on the threshold
    outward: Floats
    is_door: bool

    @property
    def beyond(self) -> Floats:
        """Where a figure is taken to be out of sight."""
        return self.middle + _BEYOND_M * self.outward


def doorways_of(ground: Ground) -> list[Doorway]:
    return ground.remembered("doorways", lambda: find_doorways(ground))


def find_doorways(ground: Ground) -> list[Doorway]:
    doors = list(_doors(ground))
    wings = [wing for wing in _wings(ground) if all(np.linalg.norm(wing.middle - door.middle) > 1.5 for door in doors)]
    return doors + wings


def _doors(ground: Ground) -> Iterator[Doorway]:
    count, labels = cv2.connectedComponents(ground.overhead().astype(np.uint8))
    for label in range(1, count):
        middle, sizes, degrees = cv2.minAreaRect(ground.centres[labels.ravel() == label].astype(np.float32))
        width_m, angle = max(sizes) + ground.cell_m, np.radians(degrees + 90 * (sizes[1] > sizes[0]))
        along = np.array([np.cos(angle), np.sin(angle)])
        outward = np.array([-along[1], along[0]])
        outward *= 1 if outward @ np.subtract(middle, (0, ground.stage.depth / 2)) > 0 else -1
        beside = middle + np.array([[-1], [1]])[:, None] * (width_m / 2 + np.array([[0.05], [0.15], [0.25]])) * along
        has_jambs = (ground.height_at(beside).max(axis=1) > ground.height_at(np.array(middle)) + _JAMB_M).all()
        door = Doorway(np.array(middle), outward, True)
        shaped = _DOOR_WIDTHS_M[0] < width_m < _DOOR_WIDTHS_M[1] and min(sizes) < _THICKEST_WALL_M
        if shaped and has_jambs and len(set(ground.regions[ground.square_of(np.array([middle, door.beyond]))])) == 1:
            yield door


def _wings(ground: Ground) -> Iterator[Doorway]:
    """One for each stretch of a side or the back that can be walked straight through. The front is a last resort."""
    half, depth = ground.stage.width / 2, ground.stage.depth
    edges = (
        ((half, 0), (half, depth), (1, 0)),
        ((-half, 0), (-half, depth), (-1, 0)),
        ((-half, depth), (half, depth), (0, 1)),
    )
    found = False
    for start, end, outward in edges:
        shares = np.linspace(0, 1, 121)
        points = np.add(start, shares[:, None] * np.subtract(end, start))
        squares = ground.square_of(points[:, None] + np.linspace(-0.7, _BEYOND_M, 19)[:, None] * outward)
        clear = (ground.room_m[squares] > _LEAST_ROOM_M).all(axis=1) & ground.standable[squares].all(axis=1)
        clear &= points[:, 1] > min(0.5, depth / 4)
        for first, stop in np.flatnonzero(np.diff(np.r_[0, clear, 0])).reshape(-1, 2):
            margin = min((stop - first - 1) // 2, 8)
            best = np.clip(round(120 * (0.5 if outward[1] else _WING_DEPTH)), first + margin, stop - 1 - margin)
            found = True
            yield Doorway(points[best], np.array(outward, float), False)
    if not found:
        yield from (Doorway(np.array([x, 0.0]), np.array([0.0, -1.0]), False) for x in (0.7 * half, -0.7 * half))
