"""Tells things from changes of light, and from the places that things have left, by whether they have an outline."""

import cv2
import numpy as np

from arstage.appearance.likeness import STALE
from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel

_SMOOTH_LEVELS = 9  # the most that any colour changes over three pixels
_MOST_OPEN, _MOST_OPEN_IF_STALE, _MOST_OPEN_IF_PLAIN = (
    0.6,
    0.1,
    2.0,
)  # of a thing's rim, as a share of the part that has an edge
_SHARED = 0.5  # an edge between two patches may be the other one's
_NEAR, _ROUND = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


def outlined(differing: Picture, frame: Picture, expected: Picture, stale: Floats) -> Picture:
    """`differing`, less each smooth patch of it that runs into the model with no edge between.

    Patches are judged apart, because a shadow always touches its hand.
    """
    steps, plate_steps = _steps(frame), _steps(expected)
    count, labels = cv2.connectedComponents(differing & (steps <= _SMOOTH_LEVELS), connectivity=4, ltype=cv2.CV_32S)
    open_px, edged_px, staleness, pattern_lost = _rims(labels, count, differing, steps, plate_steps, stale).T
    most_open = np.select([staleness > 0, pattern_lost > 0], [_MOST_OPEN_IF_STALE, _MOST_OPEN_IF_PLAIN], _MOST_OPEN)
    is_open = open_px > most_open * edged_px
    kinds = np.where(is_open, 1, 2).astype(np.uint8)
    kinds[0] = 0
    return differing & (cv2.dilate(kinds.take(labels), _ROUND) != 1)


def _steps(picture: Picture) -> Picture:
    blue, green, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEAR))
    return cv2.max(cv2.max(blue, green), red)


@kernel
def _rims(labels: Ints, count: int, differing: Picture, steps: Picture, plate_steps: Picture, stale: Floats) -> Floats:
    """For each patch, how much of its rim is open, and how much is an edge that the plate lacks. Then two sums that
    are positive if it is stale, and if it is plainer than the plate."""
    rims = np.zeros((count, 4))
    for row in range(4, labels.shape[0] - 4):
        for column in range(4, labels.shape[1] - 4):
            patch = labels[row, column]
            if patch:
                rims[patch, 2] += stale[row, column] - STALE
                rims[patch, 3] += min(plate_steps[row, column], 2 * _SMOOTH_LEVELS) - 1.5 * steps[row, column] - 3
                for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                    if not labels[row + down, column + across]:
                        y, x = row + 2 * down, column + 2 * across
                        step = max(steps[row + down, column + across], steps[y, x])
                        rims[patch, 0] += step <= _SMOOTH_LEVELS
                        if step > max(_SMOOTH_LEVELS, 1.3 * plate_steps[y, x]):
                            rims[patch, 1] += _SHARED if differing[row + 4 * down, column + 4 * across] else 1
    return rims
