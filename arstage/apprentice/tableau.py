"""The stage picture at an instant. Every array has a row for each person in it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arstage.apprentice.house import HEAD_M, House
from arstage.base.arrays import Floats, Mask
from arstage.blocking.lighting.brightness import brightness
from arstage.stage.lamps import StageLight

FAR_M = 99.0  # the distance to someone who is not there


@dataclass(frozen=True, eq=False)
class Tableau:
    house: House
    who: tuple[str, ...]
    places: Floats  # (K, 3)
    facings: Floats
    postures: tuple[str, ...]
    speaking: Mask
    moving: Mask
    looks: Mask  # (K, K): whether each is looking at each
    leeway_m: float = 0.0
    light: StageLight | None = None  # None in a scene with no light cues

    @cached_property
    def brightness(self) -> Floats:
        """1 is the model's own light."""
        return brightness(self.light, self.places)

    @cached_property
    def heads(self) -> Floats:
        return self.places + np.outer([HEAD_M[posture] for posture in self.postures], (0, 0, 1))

    @cached_property
    def gaps_m(self) -> Floats:
        """(K, K), and far from themselves."""
        return distances_m(self.places, self.places) + FAR_M * np.eye(len(self.who))

    @cached_property
    def hidden(self) -> Mask:
        """(K, seats), by the set."""
        return self.house.hidden(self.heads, self.leeway_m)

    @cached_property
    def masked(self) -> Mask:
        """(K, K, seats): whether each is behind each."""
        return self.house.masked(self.heads, self.heads, self.leeway_m)

    @cached_property
    def unseen(self) -> Mask:
        """(K, seats)."""
        return self.hidden | self.masked.any(axis=1)

    def has_posture(self, posture: str) -> Mask:
        return np.array([own == posture for own in self.postures], bool)

    def lead(self, values: Floats) -> Floats:
        """By how much each exceeds all the others. It is 0 for someone alone."""
        if len(values) < 2:
            return np.zeros(len(values))
        return values - np.where(np.eye(len(values), dtype=bool), -np.inf, values).max(axis=1)


def distances_m(places: Floats, others: Floats) -> Floats:
    """(N, K), on the plan."""
    return np.hypot(places[:, None, 0] - others[:, 0], places[:, None, 1] - others[:, 1])


def turns_to(places: Floats, facings: Floats, points: Floats) -> Floats:
    """Degrees, either way, from each facing to the point."""
    offsets = points[..., :2] - places[..., :2]
    return np.abs((np.degrees(np.arctan2(offsets[..., 0], -offsets[..., 1])) - facings + 180) % 360 - 180)
