"""The pictures that one actor would make, at each of many spots, with everybody else where they are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arstage.apprentice.house import HEADS, LEEWAY_M, Spots, facings_on
from arstage.apprentice.moment import Moment
from arstage.apprentice.tableau import FAR_M, distances_m
from arstage.base.arrays import Floats, Mask
from arstage.blocking.lighting.brightness import brightness

_LEVEL_M, _IN_LINE_M = 0.45, 0.35


@dataclass(frozen=True, eq=False)
class Trial:
    """Arrays have a row for each spot, and a column for each of the others."""

    moment: Moment
    row: int  # the actor's, in the moment's tableau
    spots: Spots
    posture: str = "stand"

    @property
    def places(self) -> Floats:
        return self.spots.places

    @property
    def start(self) -> Floats:
        return self.moment.tableau.places[self.row]

    @cached_property
    def others(self) -> Mask:
        return np.arange(len(self.moment.who)) != self.row

    @cached_property
    def partner(self) -> Floats | None:
        row = self.moment.partners[self.row]
        return None if row < 0 else self.moment.tableau.places[row]

    @cached_property
    def facings(self) -> Floats:
        if self.spots.berths:
            return facings_on(self.spots.berths)
        return self.moment.house.facings(self.places, self.moment.playing_to(self.row))

    @cached_property
    def gaps_m(self) -> Floats:
        return distances_m(self.places, self.moment.tableau.places[self.others])

    @cached_property
    def walks_m(self) -> Floats:
        """As the crow flies."""
        return self.from_m(self.start)

    @cached_property
    def routes_m(self) -> Floats:
        """As the actor must go."""
        return self.walks_m + self.round_about_m

    @cached_property
    def unseen(self) -> Mask:
        """(N, seats)."""
        tableau = self.moment.tableau
        return self.spots.hidden | tableau.house.masked(self._heads, tableau.heads[self.others], LEEWAY_M).any(axis=1)

    @cached_property
    def masking(self) -> Floats:
        """The share of the seats from which the actor would mask each of the others."""
        tableau = self.moment.tableau
        return tableau.house.masked(tableau.heads[self.others], self._heads, LEEWAY_M).mean(axis=2).T

    @cached_property
    def light_gained(self) -> Floats:
        """As a share of the model's own light. A follow-spot goes along, and so nothing is gained or lost."""
        moment, light = self.moment, self.moment.tableau.light
        if light is None or moment.copy.is_followed(moment.who[self.row], moment.at, moment.beat.word):
            return np.zeros(len(self.places))
        return brightness(light, self.places) - moment.tableau.brightness[self.row]

    @cached_property
    def level_with(self) -> Floats:
        """How many stand as far upstage."""
        standing = self.others & self.moment.tableau.has_posture("stand")
        return (np.abs(self.places[:, 1:2] - self.moment.tableau.places[standing, 1]) < _LEVEL_M).sum(axis=1)

    @cached_property
    def off_the_line_m(self) -> Floats:
        """From the line through the two nearest people."""
        if self.gaps_m.shape[1] < 2:
            return np.full(len(self.places), FAR_M)
        one, other = self.moment.tableau.places[self.others, :2][np.argsort(self.gaps_m, axis=1)[:, :2].T]
        along, offset = other - one, self.places[:, :2] - one
        return np.abs(along[:, 0] * offset[:, 1] - along[:, 1] * offset[:, 0]) / (np.hypot(*along.T) + 1e-6)

    def from_m(self, point: Floats | None, otherwise: float = FAR_M) -> Floats:
        if point is None:
            return np.full(len(self.places), otherwise)
        return np.hypot(self.places[:, 0] - point[0], self.places[:, 1] - point[1])

    def nearest_m(self, among: Mask | None = None) -> Floats:
        return (self.gaps_m if among is None else self.gaps_m[:, among[self.others]]).min(axis=1, initial=FAR_M)

    def masks(self, among: Mask) -> Floats:
        return 100 * self.masking[:, among[self.others]].max(axis=1, initial=0)

    def passes(self, point: Floats | None, side: int) -> Mask:
        """Whether the straight way there goes by below (-1) or above (1) that point."""
        if point is None:
            return np.zeros(len(self.places), bool)
        steps = self.places - self.start
        share = (point[0] - self.start[0]) / np.where(steps[:, 0], steps[:, 0], 1e-9)
        return (share > 0) & (share < 1) & (side * (self.start[1] + share * steps[:, 1] - point[1]) > -_IN_LINE_M)

    @cached_property
    def round_about_m(self) -> Floats:
        """What furniture, walls and levels add to the way there."""
        feet = self.moment.placings[self.moment.who[self.row]].feet
        ends = np.array([berth.stand for berth in self.spots.berths]) if self.spots.berths else self.places[:, :2]
        return self.moment.house.distances.round_about_m(feet, ends) * (self.walks_m > 0.1)

    @cached_property
    def _heads(self) -> Floats:
        return self.places + HEADS[self.posture]
