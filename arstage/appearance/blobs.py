"""Which of the patches that differ from the plate are things in front of it."""

import cv2
import numpy as np

from arstage.appearance.likeness import STALE
from arstage.appearance.plate import Comparison
from arstage.base.arrays import Floats, Ints, Mask, Picture
from arstage.base.compiled import kernel

SURE = 0.5  # evidence
# One that reaches in from the picture's edge is somebody's arm. Any other has been put down, and joins the model.
_ARM_RESTS_S, _THING_RESTS_S = 120.0, 1.5
_LEAST_NEW_PX, _ENOUGH_NEW_PX = 24, 150
_NEW_WITHIN_PX, _NEW_LEVELS, _MEAN_OVER, _NEW_MEAN_LEVELS = 4, 18, (9, 9), 10
_KNOWN_PX = 1.5  # nothing is first noticed where the plate is in more doubt
_PATTERN_LEVELS = 8
_OWN_OUTLINE, _ARMS_OUTLINE = 0.25, 0.7  # the share of its rim at which the frame has an edge that the plate lacks
_BRIDGE, _NEAR = np.ones((5, 5), np.uint8), np.ones((3, 3), np.uint8)
_AT_EDGE, _NEW, _RIM, _OWN_RIM, _PLATES_RIM, _STALE, _BUSIER, _PATTERN_KEPT = range(8)


def may_hold_a_thing(own: Floats) -> bool:
    """A quick test of each pixel's own evidence, which most frames with nothing in front fail."""
    return bool(cv2.minMaxLoc(cv2.boxFilter((own > SURE).view(np.uint8), -1, (7, 7), normalize=False))[1] >= 14)


def aged(
    differing: Picture, own: Floats, vouched: Mask, stale: Floats, seen: Comparison, ages: Floats, step_s: float
) -> Floats:
    """How far each pixel of a thing is toward joining the model, at 1. Elsewhere it is 0. `ages` is the last answer,
    and `vouched` is where the colour is that of what was in front then.

    A thing has colours that the plate has nowhere near, which a patch that is only out of register lacks. It has an
    outline in the frame, where the place that a thing has left has one in the plate, and a face in new light has one
    in both.
    """
    count, labels = cv2.connectedComponents(cv2.dilate(differing, _BRIDGE), ltype=cv2.CV_32S)
    is_sure = (own > SURE) | (vouched & (ages > 0))
    sure = cv2.morphologyEx(is_sure.view(np.uint8), cv2.MORPH_CLOSE, _NEAR) & differing
    # A plate that was learnt from blurred frames lacks the colours of fine patterns, but has their mean.
    means = cv2.absdiff(cv2.blur(seen.frame, _MEAN_OVER), cv2.blur(seen.expected, _MEAN_OVER))
    may_be_new = cv2.inRange(means, (0,) * 3, (_NEW_MEAN_LEVELS,) * 3) == 0
    sure <<= may_be_new & ((seen.doubt_px < _KNOWN_PX) | (ages > 0))
    sums = _measure(labels, count, differing, sure, seen.frame, seen.expected, seen.inside, stale)
    at_edge, new, rim, own_rim, plates_rim, staleness, busier, pattern_kept = sums.T
    has_outline = own_rim >= np.maximum(_OWN_OUTLINE * rim, plates_rim / 2)
    is_only_light, has_left = pattern_kept > 0, (staleness >= 0) & (busier >= 0)
    # With the camera on the move, props that the set file lacks slide about. They do not reach the picture's edge.
    least_px = np.minimum(_LEAST_NEW_PX * (1 + np.where(at_edge, 1, 5) * seen.parallax_px), _ENOUGH_NEW_PX)
    is_thing = has_outline & ~is_only_light & ~has_left & (new >= least_px)
    is_arm = (at_edge > 0) & ((busier < 0) | (own_rim > _ARMS_OUTLINE * rim))
    steps = is_thing * (step_s + 1e-4) / np.where(is_arm, _ARM_RESTS_S, _THING_RESTS_S)
    step = steps.astype(np.float32).take(labels) * differing
    return (ages + step) * (step > 0)


@kernel
def _measure(
    labels: Ints,
    count: int,
    differing: Picture,
    sure: Picture,
    frame: Picture,
    expected: Picture,
    inside: Picture,
    stale: Floats,
) -> Floats:
    sums, (height, width) = np.zeros((count, 8)), labels.shape
    for row in range(height):
        for column in range(width):
            if not differing[row, column]:
                continue
            blob = labels[row, column]
            if not (2 <= row < height - 2 and 2 <= column < width - 2) or not (
                inside[row - 2, column] & inside[row + 2, column] & inside[row, column - 2] & inside[row, column + 2]
            ):
                sums[blob, _AT_EDGE] += 1
            elif sure[row, column]:
                sums[blob, _STALE] += stale[row, column] - STALE
                ends = row - 1, column - 1, row + 1, column + 1
                sums[blob, _BUSIER] += min(_step(frame, frame, *ends), 30) - min(_step(expected, expected, *ends), 30)
                slope = np.int32(frame[row + 1, column + 1, 1]) - frame[row - 1, column - 1, 1]
                plates_slope = np.int32(expected[row + 1, column + 1, 1]) - expected[row - 1, column - 1, 1]
                if abs(plates_slope) > _PATTERN_LEVELS:
                    sums[blob, _PATTERN_KEPT] += 1 if slope / plates_slope > 0.4 else -1.5
                if sums[blob, _NEW] < _ENOUGH_NEW_PX and sure[row, column] == 2:
                    sums[blob, _NEW] += _is_new(frame, expected, row, column)
                for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                    if not sure[row + down, column + across] and not differing[row + 2 * down, column + 2 * across]:
                        ends = row - 2 * down, column - 2 * across, row + 2 * down, column + 2 * across
                        now, before = _step(frame, frame, *ends), _step(expected, expected, *ends)
                        sums[blob, _RIM] += 1
                        sums[blob, _OWN_RIM] += now > 1.5 * before + 12
                        sums[blob, _PLATES_RIM] += before > 1.5 * now + 12
    return sums


@kernel
def _is_new(frame: Picture, expected: Picture, row: int, column: int) -> bool:
    for y in range(max(row - _NEW_WITHIN_PX, 0), min(row + _NEW_WITHIN_PX + 1, frame.shape[0])):
        for x in range(max(column - _NEW_WITHIN_PX, 0), min(column + _NEW_WITHIN_PX + 1, frame.shape[1])):
            if _step(frame, expected, row, column, y, x) < _NEW_LEVELS:
                return False
    return True


@kernel
def _step(one: Picture, other: Picture, row: int, column: int, other_row: int, other_column: int) -> int:
    levels = np.int32(0)
    for channel in range(3):
        levels += abs(np.int32(one[row, column, channel]) - np.int32(other[other_row, other_column, channel]))
    return int(levels)
