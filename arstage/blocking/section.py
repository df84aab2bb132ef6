"""The set as a ground plan shows it: cut off above the actors' heads."""

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.height_map import HEADROOM_M, height_map

LEAST_RISE_M, _THICKEST_WALL_M = 0.06, 2.5
_SHIFT = 4  # the fractional bits of OpenCV's drawing coordinates


def section(triangles: Floats, corner: Floats, shape: tuple[int, int], cell_m: float) -> Floats:
    """As `height_map`, which leaves a wall hollow, since its top is overhead like a lintel.

    Here a narrow space is filled if it is covered all over. Under a lintel, the floor runs on into the open.
    """
    triangles = triangles[triangles[..., 2].max(axis=1, initial=0) > LEAST_RISE_M]
    heights, cover = height_map(triangles, corner, shape, cell_m).astype(np.float32), np.zeros(shape, np.float32)
    tops = triangles[triangles[..., 2].min(axis=1, initial=np.inf) >= HEADROOM_M]
    tops = tops[tops[..., 2].max(axis=1, initial=0).argsort()]
    cells = np.clip((tops[..., 1::-1] - corner[::-1]) / cell_m - 0.5, -30_000, 30_000)
    for top, outline in zip(tops, np.round(cells * 2**_SHIFT).astype("i4"), strict=True):
        cv2.fillConvexPoly(cover, outline, [float(top[:, 2].max())], cv2.LINE_8, _SHIFT)
    low = (heights < HEADROOM_M).astype(np.uint8)
    count, spaces = cv2.connectedComponents(low, connectivity=4)
    is_open = (cover == 0) | (cv2.distanceTransform(low, cv2.DIST_L2, 3) * cell_m > _THICKEST_WALL_M / 2)
    is_inside = np.bincount(spaces[is_open], minlength=count) == 0
    return np.where(is_inside[spaces] & (low > 0), cover, heights)
