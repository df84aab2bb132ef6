"""What dragging a piece or one of its handles does to its stance, and which piece is under the mouse."""

import math
from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.lengths import FOOT_M, Measure
from arstage.overlay.virtual_set import is_wall
from arstage.show.layout import Thing
from arstage.stage.stance import Stance

GRID_M: dict[Measure, float] = {"metres": 0.05, "feet": FOOT_M / 4}
TURN_STEP_DEG, LEAST_SIZE_M = 15.0, 0.05
_TALLEST_M = 30.0
_FLOOR_M = 0.02  # a piece that rises no higher is the floor, which is chosen only from the list


def slid(stance: Stance, shift: Floats, grid_m: float) -> Stance:
    return Stance.of((*_snapped(stance.place[:2] + shift[:2], grid_m), stance.place[2]), stance.size, stance.turn_deg)


def turned(stance: Stance, toward: Floats, step_deg: float) -> Stance:
    """So that its front faces that place."""
    x, y = toward[:2] - stance.place[:2]
    return Stance.of(stance.place, stance.size, step_deg * round(math.degrees(math.atan2(x, -y)) / step_deg))


def stretched(stance: Stance, axis: int, side: int, shift: Floats, grid_m: float) -> Stance:
    """One `side` (-1 or 1) of its width (`axis` 0) or depth (1) is pulled, and the opposite side stays."""
    outward, size = side * stance.axes()[:, axis], list(stance.size)
    size[axis] = max(float(_snapped(size[axis] + shift[:2] @ outward[:2], grid_m)), LEAST_SIZE_M)
    return Stance.of(stance.place + outward * (size[axis] - stance.size[axis]) / 2, size, stance.turn_deg)


def raised(stance: Stance, eye: Floats, rays: tuple[Floats, Floats], grid_m: float) -> Stance:
    """By as much as the second ray passes its upright middle line above the first."""
    start_m, end_m = (ray[2] * ((stance.place[:2] - eye[:2]) @ ray[:2]) / max(ray[:2] @ ray[:2], 1e-9) for ray in rays)
    height_m = np.clip(_snapped(stance.size[2] + end_m - start_m, grid_m), LEAST_SIZE_M, _TALLEST_M)
    return Stance.of(stance.place, (*stance.size[:2], float(height_m)), stance.turn_deg)


class Picker:
    """By the pieces' boxes, so that a chair can be picked up between its legs."""

    def __init__(self, things: Sequence[Thing]) -> None:
        self._things = [thing for thing in things if not thing.is_struck and thing.mesh.bounds[1, 2] > _FLOOR_M]
        boxes = [thing.stance.stage_from_unit() for thing in self._things]
        self._unit_from_stage = np.linalg.inv(np.reshape(boxes, (-1, 4, 4)))[:, :3]
        self._is_wall = np.array([is_wall(thing.mesh.bounds) for thing in self._things], bool)

    def under(self, eye: Floats, ray: Floats) -> tuple[Thing, Floats] | None:
        """The first along the ray, and the point on it. Walls are looked through, if anything is behind them."""
        start, step = self._unit_from_stage @ (*eye, 1), self._unit_from_stage[..., :3] @ ray + 1e-12
        ends = (np.array([(-0.5, -0.5, 0), (0.5, 0.5, 1)])[:, None] - start) / step
        enter, leave = ends.min(axis=0).max(axis=1), ends.max(axis=0).min(axis=1)
        if not len(hits := np.flatnonzero((enter < leave) & (enter > 0))):
            return None
        first = min(hits, key=lambda hit: (self._is_wall[hit], enter[hit]))
        return self._things[first], eye + enter[first] * ray


def _snapped(lengths_m: Floats, grid_m: float) -> Floats:
    return grid_m * np.round(lengths_m / grid_m)
