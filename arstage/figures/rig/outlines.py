"""What a pen stroke is on paper: a line, or an outline with an inside."""

import numpy as np
import shapely
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats

_WIDEST_GAP = 0.3  # between the ends of an outline, over the stroke's length. A half circle has 0.64


def evenly(points: ArrayLike, count: int) -> Floats:
    """At equal steps along the stroke, however the pen's speed varied."""
    points = np.asarray(points, float)
    along = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))
    marks = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(marks, along, axis) for axis in points.T])


def is_outline(points: Floats) -> bool:
    """Its ends may fall short of each other, or run past."""
    hull = shapely.MultiPoint(points).convex_hull
    length = np.hypot(*np.diff(evenly(points, 24), axis=0).T).sum()  # of few points, so that tremor adds little
    return bool(np.hypot(*(points[0] - points[-1])) < _WIDEST_GAP * length and length > 0.7 * hull.length)


def inside(points: Floats, pen: float) -> shapely.Polygon:
    """All that the stroke encloses once its ends are joined, even if it crosses itself, widened by `pen`."""
    inked = shapely.LineString(np.vstack([points, points[:1]])).buffer(pen, quad_segs=2)
    return shapely.Polygon(max(shapely.get_parts(inked), key=lambda piece: piece.area).exterior)


def inked(points: Floats, pen: float) -> shapely.Polygon:
    """An outline with its inside, or a line of that half width."""
    return inside(points, pen / 8) if is_outline(points) else shapely.LineString(points).buffer(pen, quad_segs=3)
