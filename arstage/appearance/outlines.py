"""Tells things from changes of light, and from the places that things have left, by whether they have an outline."""

import cv2
import numpy as np

from arstage.appearance.likeness import STALE
from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel

_SMOOTH_LEVELS = 9  # the most that any colour changes over three pixels
_MOST_OPEN, _MOST_OPEN_IF_STALE = 0.6, 0.1  # of a thing's rim, as a share of the part that has an edge
_NEAR, _ROUND = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


def outlined(differing: Picture, frame: Picture, expected: Picture, stale: Floats) -> Picture:
    """`differing`, less each smooth patch of it that runs into the model with no edge between.

    Patches are judged apart, because a shadow always touches its hand.
    """
    steps, plate_steps = _steps(frame), _steps(expected)
    count, labels = cv2.connectedComponents(differing & (steps <= _SMOOTH_LEVELS), connectivity=4, ltype=cv2.CV_32S)
    open_px, edged_px, staleness = _rims(labels, count, steps, plate_steps, stale).T
    is_open = open_px > np.where(staleness > 0, _MOST_OPEN_IF_STALE, _MOST_OPEN) * edged_px
    kinds = np.where(is_open, 1, 2).astype(np.uint8)
    kinds[0] = 0
    return differing & (cv2.dilate(kinds.take(labels), _ROUND) != 1)


def _steps(picture: Picture) -> Picture:
    blue, green, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEAR))
    return cv2.max(cv2.max(blue, green), red)


@kernel
def _rims(labels: Ints, count: int, steps: Picture, plate_steps: Picture, stale: Floats) -> Floats:
    """For each patch, how much of its rim is open, and how much is an edge that the plate lacks. And its `stale`, past the limit."""
    rims = np.zeros((count, 3))
    for row in range(2, labels.shape[0] - 2):
        for column in range(2, labels.shape[1] - 2):
            patch = labels[row, column]
            if patch:
                rims[patch, 2] += stale[row, column] - STALE
                for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                    if not labels[row + down, column + across]:
                        y, x = row + 2 * down, column + 2 * across
                        step = max(steps[row + down, column + across], steps[y, x])
                        rims[patch, 0] += step <= _SMOOTH_LEVELS
                        rims[patch, 1] += step > max(_SMOOTH_LEVELS, 1.3 * plate_steps[y, x])
    return rims
