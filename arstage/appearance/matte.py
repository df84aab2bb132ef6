"""How much of each pixel of a frame is hidden by things in front of the model."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.base.compiled import kernel

_CRISP = 1.8  # an enlarged edge is this much too soft
_REACH = 3  # plate pixels from which an edge takes the colours on either side


@dataclass(frozen=True, eq=False)
class Matte:
    hidden: Picture  # from 0 to 255, over the whole frame, but smaller
    size: tuple[int, int]  # the frame's

    @cached_property
    def slices(self) -> tuple[slice, slice]:
        """The part of the frame in which anything is hidden."""
        left, top, width, height = cv2.boundingRect(self.hidden)
        down, across = self.size[1] / self.hidden.shape[0], self.size[0] / self.hidden.shape[1]
        rows = slice(max(int((top - 1) * down), 0), min(int((top + height + 1) * down), self.size[1]))
        return rows, slice(max(int((left - 1) * across), 0), min(int((left + width + 1) * across), self.size[0]))

    def rub_out(self, picture: Picture, before: Picture) -> None:
        """Takes what has been drawn on a picture off the hidden parts. `before` is its `slices` as they were."""
        rows, columns = self.slices
        layered = picture.reshape(*picture.shape[:2], -1)
        _rub_out(layered, before.reshape(*before.shape[:2], -1), rows.start, columns.start, self.hidden)


@kernel
def _rub_out(picture: Picture, before: Picture, top: int, left: int, hidden: Picture) -> None:
    height, width = hidden.shape
    down, across = height / picture.shape[0], width / picture.shape[1]
    for row in range(before.shape[0]):
        y = min(max((top + row + 0.5) * down - 0.5, 0), height - 1.001)
        above, below, lower = hidden[int(y)], hidden[int(y) + 1], y - int(y)
        drawn, undrawn = picture[top + row, left:], before[row]
        for column in range(before.shape[1]):
            changed = 0
            for channel in range(before.shape[2]):
                changed |= drawn[column, channel] ^ undrawn[column, channel]
            if changed:
                x = min(max((left + column + 0.5) * across - 0.5, 0), width - 1.001)
                at, right = int(x), x - int(x)
                level = (1 - lower) * ((1 - right) * above[at] + right * above[at + 1])
                level += lower * ((1 - right) * below[at] + right * below[at + 1])
                share = min(max(0.5 + (level / 255 - 0.5) * _CRISP, 0), 1)
                for channel in range(before.shape[2]):
                    drawn[column, channel] = (
                        0.5 + share * undrawn[column, channel] + (1 - share) * drawn[column, channel]
                    )


def softened(mask: Picture, frame: Picture, expected: Picture) -> Picture:
    """From 0 to 255. A pixel at the rim mixes the thing and the plate, and its colour says how much of each."""
    near = np.ones((3, 3), np.uint8)
    return _unmix(cv2.GaussianBlur(mask * np.uint8(255), (3, 3), 0), cv2.erode(mask, near), frame, expected)


@kernel
def _unmix(blurred: Picture, core: Picture, frame: Picture, expected: Picture) -> Picture:
    hidden, (height, width) = blurred.copy(), blurred.shape
    for row in range(height):
        for column in range(width):
            if blurred[row, column] == 0 or core[row, column]:
                continue
            blue = green = red = count = lit = unlit = 0.0
            for y in range(max(row - _REACH, 0), min(row + _REACH + 1, height)):
                for x in range(max(column - _REACH, 0), min(column + _REACH + 1, width)):
                    if core[y, x]:
                        blue, green, red, count = (
                            blue + frame[y, x, 0],
                            green + frame[y, x, 1],
                            red + frame[y, x, 2],
                            count + 1,
                        )
                    elif blurred[y, x] == 0:
                        lit, unlit = lit + frame[y, x, 1], unlit + expected[y, x, 1]
            if count:
                shade, along, contrast = (lit + 20) / (unlit + 20), 0.0, 0.0
                for channel, total in enumerate((blue, green, red)):
                    behind = shade * expected[row, column, channel]
                    along += (frame[row, column, channel] - behind) * (total / count - behind)
                    contrast += (total / count - behind) ** 2
                share = (255 * along + 600.0 * blurred[row, column]) / (contrast + 600.0)
                hidden[row, column] = min(max(share, 0), 255)
    return hidden
