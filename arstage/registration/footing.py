"""Where furniture can stand: on the floor, and on platforms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.stance import Stance


@dataclass(frozen=True, eq=False)
class Floor:
    bounds: Floats  # of the whole set
    levels: Sequence[Stance]

    @property
    def heights(self) -> set[float]:
        return {0.0, *(level.place[2] + level.size[2] for level in self.levels)}

    def height_at(self, places: Floats) -> Floats:
        """For places (N, 2). NaN outside the model."""
        heights = np.zeros(len(places))
        for level in self.levels:
            offsets = (places - level.place[:2]) @ level.axes()[:2, :2]
            is_over = (np.abs(offsets) <= np.divide(level.size[:2], 2)).all(axis=1)
            heights = np.maximum(heights, is_over * (level.place[2] + level.size[2]))
        return np.where(((places >= self.bounds[0, :2]) & (places <= self.bounds[1, :2])).all(axis=1), heights, np.nan)

    def lift_m(self, stance: Stance) -> float:
        """How far above its floor a piece is, as a lamp is on a table."""
        return stance.place[2] - float(np.nan_to_num(self.height_at(np.array([stance.place[:2]]))[0]))
