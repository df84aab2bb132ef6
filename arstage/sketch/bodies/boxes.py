"""The oriented box round a stroke."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from arstage.base.arrays import Floats
from arstage.figures.rig.outlines import evenly, is_outline

_ROUND = 1.3  # an outline that is no longer than this, for its width, has no axis of its own
_STOUT = 1.7
_INSET = 0.6  # a joint lies inside the end of an outline, by this share of its half width


@dataclass(frozen=True, eq=False)
class Box:
    points: Floats
    is_outline: bool
    centre: Floats
    axis: Floats  # a unit vector along it
    half_length: float
    half_width: float  # 0 for a line

    @classmethod
    def round(cls, stroke: Floats) -> Self:
        points = evenly(stroke, 48)
        if not is_outline(points):
            chord = points[-1] - points[0]
            length = max(float(np.hypot(*chord)), 1e-9)
            return cls(points, False, (points[0] + points[-1]) / 2, chord / length, length / 2, 0.0)
        # The hull's rim weighs every side alike, wherever the pen ran over its start or left a gap.
        hull = shapely.MultiPoint(points).convex_hull
        rim = evenly(shapely.get_coordinates(hull), 65)[:-1]
        return cls._along(rim, np.linalg.eigh(np.cov(rim.T))[1][:, 1])

    @classmethod
    def _along(cls, rim: Floats, axis: Floats) -> Self:
        frame = np.array([axis, (-axis[1], axis[0])])
        low, high = (rim @ frame.T).min(axis=0), (rim @ frame.T).max(axis=0)
        return cls(rim, True, (low + high) / 2 @ frame, axis, *((high - low) / 2).tolist())

    @property
    def aspect(self) -> float:
        return self.half_length / max(self.half_width, self.half_length / 20)

    @property
    def ends(self) -> Floats:
        """Where joints would be, (2, 2)."""
        reach = self.half_length - _INSET * min(self.half_width, self.half_length / 2)
        return self.centre + np.outer((-reach, reach), self.axis)

    def upright(self) -> "Box":
        """As a torso, with its axis pointing up. A round or a squat one stands straight."""
        if self.is_outline and (self.aspect < _ROUND or abs(self.axis[1]) < 0.7):
            return self._along(self.points, np.array([0.0, 1.0]))
        axis = self.axis * (1 if self.axis[1] >= 0 else -1)
        return Box(self.points, self.is_outline, self.centre, axis, self.half_length, self.half_width)

    def toward(self, way: Floats) -> "Box":
        """A stout torso's own axis says little, so it may be given one."""
        return self._along(self.points, way / np.hypot(*way)) if self.is_outline and self.aspect < _STOUT else self

    def at(self, share: float) -> Floats:
        """On the axis, from 0 at one edge of the box to 1 at the other."""
        return self.centre + (2 * share - 1) * self.half_length * self.axis


def nearest_on(points: Floats, start: Floats, end: Floats) -> Floats:
    """On the segments between, for arrays that broadcast."""
    along = end - start
    share = ((points - start) * along).sum(axis=-1) / np.maximum((along * along).sum(axis=-1), 1e-18)
    return start + np.clip(share, 0, 1)[..., None] * along


def distance_to(points: Floats, start: Floats, end: Floats) -> Floats:
    return np.linalg.norm(points - nearest_on(points, start, end), axis=-1)
