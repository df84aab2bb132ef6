"""Focus by actual line: places in a row that points at the principal."""

from collections.abc import Sequence

import numpy as np

from arstage.apprentice.house import HEADS, LEEWAY_M
from arstage.apprentice.moment import Moment
from arstage.apprentice.tableau import distances_m
from arstage.base.arrays import Floats

_FIRST_M, _SPACINGS_M, _SPARE_PLACES, _CLEAR_M = 1.3, (1.2, 1.0, 0.8), 4, 0.75
_ANGLES = np.radians(np.arange(0, 360, 7.5))


def routes_m(moment: Moment, rows: Sequence[int], places: Floats) -> Floats:
    """How far each of these people has to walk to their place."""
    starts, ends = [moment.placings[moment.who[row]].feet for row in rows], places[:, None, :2]
    extra_m = [moment.house.distances.round_about_m(*way)[0] for way in zip(starts, ends, strict=True)]
    return np.hypot(*(places[:, :2] - starts).T) + extra_m


def line_to(moment: Moment, head: Floats, rows: Sequence[int]) -> Floats | None:
    """(N, 2): a place for each of these people, who are in order of nearness to that head. None if no line fits.

    It is the line that takes least walking, hides least, balances the stage and is nearest to a diagonal.
    It may skip furniture.
    """
    house, tableau, count = moment.house, moment.tableau, len(rows)
    rest = np.delete(tableau.places, list(rows), axis=0)
    region = house.region_of(moment.placings[moment.who[rows[0]]].feet)
    rays = np.column_stack([np.sin(_ANGLES), -np.cos(_ANGLES)])
    for spacing_m in _SPACINGS_M:
        along_m = _FIRST_M * spacing_m + spacing_m * np.arange(count + _SPARE_PLACES)
        places = head[:2] + along_m[:, None] * rays[:, None]
        is_free = house.has_room(places, 0.3) & (house.region_of(places) == region)
        is_free &= (distances_m(places.reshape(-1, 2), rest).min(axis=1, initial=9) > _CLEAR_M).reshape(is_free.shape)
        best = np.inf, places[0]
        for ray in np.flatnonzero(is_free.sum(axis=1) >= count):
            taken = np.flatnonzero(is_free[ray])[:count]
            spots = house.spots_at(places[ray, taken])
            heads = np.vstack([head, spots.places + HEADS["stand"]])
            masked = house.masked(heads, heads, LEEWAY_M).any(axis=1).mean(axis=1)
            cost = routes_m(moment, rows, spots.places).mean() + 0.8 * (taken[-1] + 1 - count)
            cost += 30 * masked[0] + 6 * (masked[1:].mean() + spots.hidden.mean())
            cost += abs(np.r_[spots.places[:, 0], rest[:, 0]].mean())  # which keeps the stage balanced
            cost += 3 * abs(rays[ray, 1] - 0.5)  # from a little upstage, so that it leads down to the principal
            best = min(best, (cost, spots.places[:, :2]), key=lambda choice: choice[0])
        if best[0] < np.inf:
            return best[1].round(2)
    return None
