"""A frame in grey, at the sizes that the searches need."""

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.base.compiled import kernel


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
        self._levels = [self.grey]

    def level(self, halvings: int) -> Picture:
        """Each pixel is the mean of four, so (x, y) there is ((x, y) + ½)·2ⁿ - ½ in the frame."""
        while len(self._levels) <= halvings:
            rows, columns = (side // 2 for side in self._levels[-1].shape)
            even = self._levels[-1][: 2 * rows, : 2 * columns]
            self._levels.append(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA))
        return self._levels[halvings]


@kernel
def grey_at(grey: Picture, x: float, y: float) -> float:
    """Bilinear; NaN outside the picture."""
    if not (0 <= x < grey.shape[1] - 1 and 0 <= y < grey.shape[0] - 1):
        return np.nan
    column, row = np.uint32(x), np.uint32(y)  # unsigned, so that no code is made for indices from the end
    right, down, one = x - column, y - row, np.uint32(1)
    above = grey[row, column] * (1 - right) + grey[row, column + one] * right
    below = grey[row + one, column] * (1 - right) + grey[row + one, column + one] * right
    return above * (1 - down) + below * down
