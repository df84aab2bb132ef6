"""From flat shapes in (y, z) to closed surfaces, whose faces wind anticlockwise from outside."""

from collections.abc import Callable

import numpy as np
import scipy  # its parts are slow to load, and load on first use
import shapely

from arstage.base.arrays import Floats, Ints
from arstage.figures.looks.rings import oval
from arstage.figures.rig.outlines import evenly

Surface = tuple[Floats, Ints]
Thickness = Callable[[Floats], Floats]  # half of it, along x, at places (N, 2)


class Turned:
    """A shape as a stack of ovals along z, or along y, each as long as the shape is there."""

    def __init__(self, shape: shapely.Polygon, half_width_m: float | None = None, axis: int = 1) -> None:
        """Without a greatest `half_width_m` the ovals are circles."""
        self._axis, low, high = axis, shape.bounds[axis], shape.bounds[axis + 2]
        self.middle = np.reshape(shape.bounds, (2, 2)).mean(axis=0)
        self._levels = low + (high - low) * (1 - np.cos(np.linspace(0.12, np.pi - 0.12, 41))) / 2
        cuts = np.stack([np.full((41, 2), (-1e3, 1e3)), np.repeat(self._levels[:, None], 2, axis=1)], axis=2)
        bounds = shapely.bounds(shapely.intersection(shapely.linestrings(cuts if axis else cuts[..., ::-1]), shape))
        sides = bounds[:, 1 - axis :: 2].T
        met = np.isfinite(sides[0])  # a shape may be in pieces
        sides = np.array([np.interp(self._levels, self._levels[met], side[met]) for side in sides])
        sides[:, 1:-1] = (sides[:, :-2] + 2 * sides[:, 1:-1] + sides[:, 2:]) / 4  # of the pen's tremor
        self._middles, self._radii = sides.mean(axis=0), np.maximum((sides[1] - sides[0]) / 2, 1e-3)
        self._widths = self._radii * (half_width_m / self._radii.max() if half_width_m else 1)

    def surface(self, around: int, count: int) -> Surface:
        (x, y), kept = oval(around), self._telling(count)
        across = self._middles[kept, None] + self._radii[kept, None] * y
        levels = np.broadcast_to(self._levels[kept, None], across.shape)
        return tube(np.dstack([self._widths[kept, None] * x, *((across, levels) if self._axis else (levels, across))]))

    def thickness(self, places: Floats) -> Floats:
        levels, across = places[:, self._axis], places[:, 1 - self._axis]
        middles, radii = (np.interp(levels, self._levels, each) for each in (self._middles, self._radii))
        widths = np.interp(levels, self._levels, self._widths, 0, 0)
        return widths * np.sqrt(np.maximum(1 - ((across - middles) / radii) ** 2, 0))

    def _telling(self, count: int) -> list[int]:
        """Some levels at even steps, and then those that the rest say least about, such as a hat's brim."""
        kept = np.linspace(0, len(self._levels) - 1, (count + 2) // 2).round().astype(int).tolist()
        sides = self._middles + np.outer((-1, 1), self._radii)
        while len(kept) < count:
            errors = sum(np.abs(np.interp(self._levels, self._levels[kept], side[kept]) - side) for side in sides)
            kept = sorted([*kept, int(np.where(np.isin(range(len(self._levels)), kept), -1, errors).argmax())])
        return kept


def tube(rings: Floats) -> Surface:
    """Through rings (count, around, 3), with its ends closed."""
    count, around, _ = rings.shape
    grid = np.arange(count * around).reshape(count, around)
    onward = np.roll(grid, -1, axis=1)
    sides = np.stack([grid[:-1], onward[:-1], onward[1:], grid[1:], grid[:-1], onward[1:]], axis=-1).reshape(-1, 3)
    caps = np.array(
        [[onward[0], grid[0], 0 * grid[0] + grid.size], [grid[-1], onward[-1], 0 * grid[0] + grid.size + 1]]
    )
    points = np.vstack([rings.reshape(-1, 3), rings[[0, -1]].mean(axis=1)])
    faces = np.vstack([sides, caps[0].T, caps[1].T])
    return points, faces if np.linalg.det(points[faces]).sum() > 0 else faces[:, ::-1]


def cord(path: Floats, radius_m: float, around: int) -> Surface:
    """Along points (N, 3) that run mostly in y and z. Its ends are drawn in."""
    onward = np.gradient(path, axis=0)
    onward /= np.maximum(np.linalg.norm(onward, axis=1, keepdims=True), 1e-9)
    up = np.cross(onward, (1, 0, 0))
    up /= np.maximum(np.linalg.norm(up, axis=1, keepdims=True), 1e-9)
    (x, y), radii = oval(around), np.full((len(path), 1, 1), radius_m)
    radii[[0, -1]] *= 0.6
    return tube(path[:, None] + radii * (x[:, None] * np.cross(up, onward)[:, None] + y[:, None] * up[:, None]))


def pillow(shape: shapely.Polygon, count: int, over: Thickness | None = None) -> Surface:
    """Blown up like a balloon, so that a circle makes a ball and a spike stays a spike. `count` points go round it.

    Its thickness is the root of the solution of Poisson's equation. It is laid `over` another solid, on both sides.
    """
    flat, faces = _triangulated(shape, count)
    edges = faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    seam = edges[~np.isin(edges @ (len(flat), 1), edges @ (1, len(flat)))]
    heights = 1.85 * np.sqrt(_poisson(flat, faces, np.unique(seam)))
    under = over(flat) if over else np.zeros(len(flat))
    heights = np.hypot(heights * (0.7 if over else 1), 1.04 * under) + 0.003 + 0.005 * (under > 0)
    (a, b), far = seam.T, len(flat)
    band = np.array([b, a, a + far, b, a + far, b + far]).T.reshape(-1, 3)
    points = np.vstack([np.column_stack([sign * heights, flat]) for sign in (1, -1)])
    return points, np.vstack([faces, faces[:, ::-1] + far, band])


def _triangulated(shape: shapely.Polygon, count: int) -> tuple[Floats, Ints]:
    """Points round its rim, a ring just inside where it curves fastest, and a grid. A ragged shape takes its hull."""
    step = shape.exterior.length / count
    rim = evenly(shapely.get_coordinates(shape.exterior), count + 1)[:-1]
    if not (outline := shapely.Polygon(rim)).is_valid:
        return _triangulated(shape.convex_hull, count)
    inset, (left, low, right, high) = min(0.4 * step, 0.7 * outline.area / outline.length), outline.bounds
    rings = [piece.exterior for piece in shapely.get_parts(outline.buffer(-inset)) if not piece.is_empty]
    inner = [evenly(shapely.get_coordinates(ring), max(round(ring.length / step), 2) + 1)[:-1] for ring in rings]
    grid = np.dstack(np.meshgrid(np.arange(left, right, step), np.arange(low, high, step))).reshape(-1, 2)
    flat = np.vstack([rim, *inner, grid[shapely.contains_xy(outline.buffer(-inset - step / 2), *grid.T)]])
    faces = scipy.spatial.Delaunay(flat).simplices.astype(int)  # anticlockwise
    faces = faces[shapely.contains_xy(outline, *flat[faces].mean(axis=1).T)]
    used, faces = np.unique(faces, return_inverse=True)
    return flat[used], faces.reshape(-1, 3)


def _poisson(flat: Floats, faces: Ints, rim: Ints) -> Floats:
    """By linear finite elements: its Laplacian is -1, and it is 0 on the rim."""
    sides = np.roll(flat[faces], -1, axis=1) - np.roll(flat[faces], 1, axis=1)  # opposite each corner
    areas = np.maximum(np.abs(np.linalg.det(sides[:, :2])) / 2, 1e-12)
    stiffness, loads = np.zeros((len(flat),) * 2), np.bincount(faces.ravel(), np.repeat(areas / 3, 3), len(flat))
    np.add.at(
        stiffness, (faces[:, :, None], faces[:, None]), sides @ sides.transpose(0, 2, 1) / (4 * areas[:, None, None])
    )
    free, solution = np.setdiff1d(np.arange(len(flat)), rim), np.zeros(len(flat))
    solution[free] = np.linalg.solve(stiffness[np.ix_(free, free)], loads[free])
    return np.maximum(solution, 0)
