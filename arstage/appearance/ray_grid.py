"""The rays through a grid of cells over the picture."""

from functools import lru_cache

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.lens import Lens

_RAYS_EVERY_PX = 48  # between these the lens is as good as linear


@lru_cache(maxsize=5)
def ray_grid(lens: Lens, cells: tuple[int, int], cell_px: tuple[float, float]) -> Floats:
    """Through each cell's middle: (rows, columns, 2), at a depth of 1. `cells` and `cell_px` are across and down.

    They are those of a coarser grid, spread out, since a guessed lens changes with every frame.
    """
    step = max(int(_RAYS_EVERY_PX // max(cell_px)), 1)
    across, down = (
        (np.arange(-1, count // step + 2) + 0.5) * step * size_px - 0.5
        for count, size_px in zip(cells, cell_px, strict=True)
    )
    pixels = np.stack(np.meshgrid(across, down), axis=2)
    coarse = lens.rays(pixels)[:, :2].reshape(pixels.shape).astype(np.float32)
    return cv2.resize(coarse, None, fx=step, fy=step)[step : step + cells[1], step : step + cells[0]].copy()
