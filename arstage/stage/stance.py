"""Where a piece stands, how it is turned and how big it is: the upright box that just holds it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import Annotated

import cv2
import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from arstage.base.arrays import Floats
from arstage.base.records import Record

THINNEST_M, LARGEST_M = 0.001, 2000.0
_Place = Annotated[float, Field(ge=-LARGEST_M, le=LARGEST_M)]
_Size = Annotated[float, Field(ge=THINNEST_M, le=LARGEST_M)]
_UNIT_CORNERS = np.array(list(product((-0.5, 0.5), (-0.5, 0.5), (0, 1))))
_SQUARE_ENOUGH = 1.03  # a box along the stage's axes is preferred, unless it covers this much more floor


class Stance(Record):
    """Unturned, a piece's width runs across the stage and its front faces the audience."""

    place: tuple[_Place, _Place, _Place]  # the middle of its underside
    size: tuple[_Size, _Size, _Size]  # width, depth and height
    turn_deg: float = Field(default=0.0, ge=-180, le=180)  # anticlockwise on the plan

    @staticmethod
    def of(place: ArrayLike, size: ArrayLike, turn_deg: float = 0.0) -> Stance:
        """Rounded to a hundredth of a millimetre, with the turn brought into range."""
        place, size = np.round(np.asarray(place), 5) + 0.0, np.maximum(np.round(np.asarray(size), 5), THINNEST_M)
        return Stance(place=place.tolist(), size=size.tolist(), turn_deg=round(math.remainder(turn_deg, 360), 3) + 0.0)

    @staticmethod
    def round(points: Floats, turn_deg: float | None = None) -> Stance:
        """That holds the points (N, 3). With no turn given, the one within 45° of square that covers least floor."""
        if turn_deg is None:
            _, sides, degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
            is_square = np.ptp(points[:, :2], axis=0).prod() <= _SQUARE_ENOUGH * sides[0] * sides[1]
            turn_deg = 0.0 if is_square else math.remainder(round(degrees, 1), 90)
        own = points @ (turn := _turn(turn_deg))
        low, high = own.min(axis=0), own.max(axis=0)
        return Stance.of(turn @ (*(low + high)[:2] / 2, low[2]), high - low, turn_deg)

    @staticmethod
    def on_footprint(corners: ArrayLike, height_m: float, base_m: float = 0.0) -> Stance:
        """From two or more places (N, 2) on the floor. The first two run along its width."""
        flat = np.asarray(corners, float)
        across, up = flat[1] - flat[0]
        points = np.vstack([np.column_stack([flat, np.full(len(flat), z)]) for z in (base_m, base_m + height_m)])
        return Stance.round(points, math.degrees(math.atan2(up, across)))

    @staticmethod
    def of_all(stances: Sequence[Stance]) -> Stance:
        """Turned as the first is."""
        if len(stances) == 1:
            return stances[0]
        return Stance.round(np.vstack([stance.corners() for stance in stances]), stances[0].turn_deg)

    def axes(self) -> Floats:
        """Its columns are the directions of the width, the depth and the height."""
        return _turn(self.turn_deg)

    def stage_from_unit(self) -> Floats:
        """(4, 4). The unit box is centred on the origin in x and y, and rises from 0 to 1."""
        return np.vstack([np.column_stack([self.axes() * self.size, self.place]), (0, 0, 0, 1)])

    def at(self, shares: ArrayLike) -> Floats:
        """Points of the unit box, on the stage."""
        return np.multiply(shares, self.size) @ self.axes().T + self.place

    def corners(self) -> Floats:
        return self.at(_UNIT_CORNERS)

    def covers(self, place: ArrayLike) -> bool:
        offset = (np.asarray(place)[:2] - self.place[:2]) @ self.axes()[:2, :2]
        return bool((np.abs(offset) <= np.divide(self.size[:2], 2)).all())

    def carried(self, before: Stance, after: Stance) -> Stance:
        """As a part of something that has gone from one stance to another."""
        if self == before:
            return after
        change = after.stage_from_unit() @ np.linalg.inv(before.stage_from_unit())
        stretch = np.linalg.norm(change[:3, :3] @ self.axes(), axis=0)
        place = (change @ (*self.place, 1))[:3]
        return Stance.of(place, stretch * self.size, self.turn_deg + after.turn_deg - before.turn_deg)


def _turn(degrees: float) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])
