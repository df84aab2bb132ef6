"""A place from which the virtual set is seen."""

from __future__ import annotations

import math
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from arstage.base.records import Record
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.stage.theatre import Seat

Coordinate = Annotated[float, Field(ge=-5000, le=5000)]
Point = tuple[Coordinate, Coordinate, Coordinate]
_ELEVATIONS_DEG, _DISTANCES_M = (-5.0, 88.0), (1.0, 1000.0)


class Viewpoint(Record):
    """With a `character`, it is through their eyes while they are on stage, and otherwise from `eye`."""

    id: str = ""
    name: str = ""
    eye: Point
    target: Point
    view_deg: float = Field(default=46.0, ge=5, le=120)  # across the picture
    character: str | None = None
    cutaway: bool = False  # walls between the eye and the stage are left out

    @model_validator(mode="after")
    def _looks_somewhere(self) -> Self:
        if math.dist(self.eye, self.target) < 0.01:
            raise ValueError("a viewpoint's eye is at its target")
        return self

    def pose(self) -> Pose:
        return Pose.looking(self.eye, self.target)

    def lens(self, width: int, height: int) -> Lens:
        focal = width / 2 / math.tan(math.radians(self.view_deg / 2))
        return Lens((width, height), (focal, focal), ((width - 1) / 2, (height - 1) / 2))

    def orbited(self, round_deg: float, up_deg: float, farther: float = 1.0) -> Viewpoint:
        """A new, unnamed one, swung round the same target."""
        x, y, z = np.subtract(self.eye, self.target)
        bearing = math.atan2(y, x) + math.radians(round_deg)
        elevation = math.radians(np.clip(math.degrees(math.atan2(z, math.hypot(x, y))) + up_deg, *_ELEVATIONS_DEG))
        away = np.append(math.cos(elevation) * np.array([math.cos(bearing), math.sin(bearing)]), math.sin(elevation))
        eye = self.target + away * np.clip(math.hypot(x, y, z) * farther, *_DISTANCES_M)
        return Viewpoint(eye=eye.tolist(), target=self.target, view_deg=self.view_deg, cutaway=True)

    def slid(self, right: float, up: float) -> Viewpoint:
        """A new, unnamed one, moved across the picture by these shares of its width."""
        width_m = 2 * math.dist(self.eye, self.target) * math.tan(math.radians(self.view_deg / 2))
        shift = width_m * np.array([right, -up, 0]) @ self.pose().rotation
        target = np.clip(self.target + shift, -200, 200)
        eye = target + np.subtract(self.eye, self.target)
        return Viewpoint(eye=eye.tolist(), target=target.tolist(), view_deg=self.view_deg, cutaway=True)


def seen_from_seat(seat: Seat, stage: Stage) -> Viewpoint:
    """Toward the middle of the stage, and wide enough to take most of it in."""
    target = (0.0, 0.4 * stage.depth, 1.3)
    view_deg = 2 * math.degrees(math.atan2(0.68 * stage.width, math.dist(seat.eye, target)))
    return Viewpoint(name=seat.name, eye=seat.eye, target=target, view_deg=min(max(view_deg, 25), 90))
