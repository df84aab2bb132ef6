"""A natural path from one place to another: round furniture and standing figures, and up the steps."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from shapely.ops import substring

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.blocking.ground import ELBOW_ROOM_M, Ground
from arstage.figures.locomotion.strides import HIGHEST_STEP_M

_CLIMB = 6.0  # metres of detour that a metre of rise is worth
_ROUNDING_M, _JOIN_M = 0.6, 0.7  # how far before a corner, or a bend that was asked for, the curve begins


def find_route(ground: Ground, start: Floats, end: Floats, others: Sequence[Floats]) -> Floats | None:
    """Points (N, 2) from `start` to `end`, or None if there is no way."""
    first, last = ground.square_of(np.array([start, end]))
    if ground.regions[first] != ground.regions[last]:
        return None
    tolls = ground.remembered("tolls", partial(_tolls, ground)) + 40 * ground.crowding(others) ** 2
    if _cost(ground, tolls, start, end) <= 1.02 * np.linalg.norm(end - start):
        return np.array([start, end])

    links = ground.links
    rises = ground.remembered(
        "rises", lambda: np.abs(ground.heights[links.indices] - np.repeat(ground.heights, np.diff(links.indptr)))
    )
    weighted = csr_array((links.data * tolls[links.indices] + _CLIMB * rises, links.indices, links.indptr), links.shape)
    for limit in (1.6 * math.dist(start, end) + 4, np.inf):  # most ways are found without searching the whole stage
        _, toward_end = dijkstra(weighted, indices=last, return_predecessors=True, limit=limit)
        if first == last or toward_end[first] >= 0:
            break
    squares = [first]
    while squares[-1] != last:
        squares.append(toward_end[squares[-1]])
    return _rounded(_pulled_taut(ground, tolls, np.array([start, *ground.centres[squares[1:-1]], end])))


def joined(ground: Ground, legs: Sequence[Floats]) -> Floats:
    """Routes that follow on from each other, as one. The corner at each join is cut wherever the set leaves room."""
    path, shares = legs[0], np.linspace(0, 1, 11)[:, None]
    for leg in legs[1:]:
        come, go = shapely.LineString(path), shapely.LineString(leg)
        cut_m = min(_JOIN_M, 0.48 * come.length, 0.48 * go.length)
        before, after = (
            shapely.get_coordinates(part)
            for part in (substring(come, 0, come.length - cut_m), substring(go, cut_m, go.length))
        )
        curve = (1 - shares) ** 2 * before[-1] + 2 * shares * (1 - shares) * leg[0] + shares**2 * after[0]
        is_clear = ground.room_m[ground.square_of(curve)].min() > 0.25
        path = np.concatenate([before[:-1], curve, after[1:]] if is_clear else [path, leg[1:]])
    return path


@kernel
def distances_m(places: Floats, path: Floats) -> Floats:
    """From each place to the nearest point of the path."""
    least = np.full(len(places), np.inf)
    for place in range(len(places)):
        for leg in range(len(path) - 1):
            x, y = places[place, 0] - path[leg, 0], places[place, 1] - path[leg, 1]
            along_x, along_y = path[leg + 1, 0] - path[leg, 0], path[leg + 1, 1] - path[leg, 1]
            share = min(max((x * along_x + y * along_y) / max(along_x**2 + along_y**2, 1e-12), 0.0), 1.0)
            least[place] = min(least[place], math.hypot(x - share * along_x, y - share * along_y))
    return least


def _tolls(ground: Ground) -> Floats:
    """For each metre of each square."""
    return 1 + 60 * np.maximum(1 - ground.room_m / (ELBOW_ROOM_M + 0.15), 0) ** 3 + 2 * ground.off_stage


def _cost(ground: Ground, tolls: Floats, start: Floats, end: Floats) -> float:
    return _line_cost(
        ground.heights.reshape(ground.shape), tolls.reshape(ground.shape), ground.corner, ground.cell_m, start, end
    )


@kernel
def _line_cost(heights: Floats, tolls: Floats, corner: Floats, cell_m: float, start: Floats, end: Floats) -> float:
    length = math.hypot(end[0] - start[0], end[1] - start[1])
    samples, toll, climb, before = int(3 * length / cell_m) + 2, 0.0, 0.0, 0.0
    for sample in range(samples):
        share = sample / (samples - 1)
        x = min(max(math.floor((start[0] + share * (end[0] - start[0]) - corner[0]) / cell_m), 0), heights.shape[0] - 1)
        y = min(max(math.floor((start[1] + share * (end[1] - start[1]) - corner[1]) / cell_m), 0), heights.shape[1] - 1)
        rise = abs(heights[x, y] - before) if sample else 0.0
        if rise > HIGHEST_STEP_M:
            return math.inf
        toll, climb, before = toll + tolls[x, y], climb + rise, heights[x, y]
    return length * toll / samples + _CLIMB * climb


def _pulled_taut(ground: Ground, tolls: Floats, points: Floats) -> Floats:
    """Drop every point that a straight line can skip at no extra cost."""
    squares = ground.square_of(points)
    hops = np.linalg.norm(np.diff(points, axis=0), axis=1) * (tolls[squares[1:]] + tolls[squares[:-1]]) / 2
    spent = np.append(0, np.cumsum(hops + _CLIMB * np.abs(np.diff(ground.heights[squares]))))
    kept = [0]
    while (here := kept[-1]) < len(points) - 1:
        ahead = range(len(points) - 1, here + 1, -3)
        cheap = (i for i in ahead if _cost(ground, tolls, points[here], points[i]) <= spent[i] - spent[here] + 0.05)
        kept.append(next(cheap, here + 1))
    return points[kept]


def _rounded(points: Floats) -> Floats:
    """Each corner becomes a parabola between points on its two legs."""
    shares, curve = np.linspace(0, 1, 9)[:, None], [points[:1]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        legs = np.array([before, after]) - corner
        come, go = legs * np.minimum(0.48, _ROUNDING_M / np.maximum(np.linalg.norm(legs, axis=1), 1e-9))[:, None]
        curve.append(corner + (1 - shares) ** 2 * come + shares**2 * go)
    return np.concatenate([*curve, points[-1:]])
