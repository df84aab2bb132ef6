"""Divides a path into strides: shorter at both ends and round bends, one to a stair, and clear of anything low."""

import math
from collections.abc import Callable

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel

GroundHeight = Callable[[Floats], Floats]  # from places (N, 2) to the height of the floor there (N,)

HIGHEST_STEP_M = 0.42 + 1e-6
WIDEST_TURN = 55.0  # degrees in one step
# Ahead of a standard ankle: just behind the heel, the arch, each side of the ball, and just past the toe.
SOLE_M, BALL = np.array([-0.075, 0.0, 0.1, 0.15, 0.225]), 3
_SAMPLE_M = 0.025
_FIRST_STRIDE_M, _GATHERING = 0.36, 0.62  # strides grow by that share of the distance from either end
_OBSTACLE_M = 0.5  # anything shorter than this along the path is stepped over, not onto


def level_floor(places: Floats) -> Floats:
    return np.zeros(len(places))


def landings(path: Floats, stride_m: float, size: float, ground: GroundHeight) -> Floats:
    """(N, 3): x, y and the path's facing, unwrapped, at each landing. The last is the path's end."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
    if along[-1] < 0.02:
        return np.empty((0, 3))
    distances = np.linspace(0, along[-1], max(math.ceil(along[-1] / _SAMPLE_M), 2) + 1)
    spacing = distances[1]
    places = np.column_stack([np.interp(distances, along, path[:, axis]) for axis in range(2)])
    tangents = np.diff(places, axis=0)
    facings = np.degrees(np.unwrap(np.arctan2(tangents[:, 0], -tangents[:, 1])))
    facings = scipy.ndimage.uniform_filter1d(
        np.append(facings, facings[-1]), 2 * round(0.25 * size / spacing) + 1, mode="nearest"
    )

    middles = distances[1:] - spacing / 2
    gathered = _FIRST_STRIDE_M * size + _GATHERING * np.minimum(middles, along[-1] - middles)
    effort = spacing / np.minimum(stride_m, gathered) + np.abs(np.diff(facings)) / (1.6 * WIDEST_TURN)
    heights = ground(places)
    if np.ptp(heights) < 0.03:
        spent = np.append(0, np.cumsum(effort))
        marks = np.linspace(0, spent[-1], math.ceil(spent[-1] - 0.1) + 1 if spent[-1] > 0.1 else 2)[1:]
        return np.column_stack([np.interp(marks, spent, values) for values in (*places.T, facings)])

    floor = scipy.ndimage.grey_opening(heights, 2 * round(_OBSTACLE_M / 2 / spacing) + 1, mode="nearest")
    near_a_change = scipy.ndimage.uniform_filter1d(np.abs(np.diff(heights)), round(0.7 / spacing) + 1) > 1e-4
    effort = np.maximum(effort, near_a_change * spacing / (0.6 * size))  # nobody runs up a step at full stride
    under_sole = np.clip(
        np.arange(len(heights))[:, None] + np.rint(SOLE_M * size / spacing).astype(int), 0, len(heights) - 1
    )
    costs = footing_costs(heights[under_sole]) + 6 * (heights[under_sole] - floor[under_sole] > 0.03).any(axis=1)
    levels = floor[under_sole[:, BALL]] / (0.22 * size)
    levels[0] = floor[0] / (0.22 * size)
    chosen = _cheapest(np.append(0, np.cumsum(effort)), levels, costs)
    return np.column_stack([places[chosen], facings[chosen]])


def footing_costs(heights: Floats) -> Floats:
    """For the heights (N, 5) under each sole. Heel or toe may overhang a little, but nothing may be inside a riser."""
    above_the_ball = heights - heights[:, BALL, None]
    return 8.0 * (above_the_ball > 0.03).any(axis=1) + (above_the_ball < -0.03) @ np.array([0.4, 0.8, 5, 0, 0.4])


@kernel
def _cheapest(spent: Floats, stairs: Floats, landing_costs: Floats) -> Ints:
    """By dynamic programming: the samples to land on, for strides near one unit of effort and one stair."""
    costs, before = np.full(len(spent), np.inf), np.zeros(len(spent), np.int64)
    costs[0] = 0.0
    for to in range(1, len(spent)):
        for start in range(to - 1, -1, -1):
            effort, climb = spent[to] - spent[start], abs(stairs[to] - stairs[start])
            if effort > 1.4 and start < to - 1:
                break
            cost = costs[start] + landing_costs[to] + (effort - 1) ** 2 * (6 if effort > 1 else 1.5) + 0.05
            cost += 4 * max(climb - 1, 0.0) ** 2 + 2.5 * (climb > 1.25)
            if cost < costs[to]:
                costs[to], before[to] = cost, start
    chosen = [len(spent) - 1]
    while before[chosen[-1]] > 0:
        chosen.append(before[chosen[-1]])
    return np.array(chosen[::-1])
