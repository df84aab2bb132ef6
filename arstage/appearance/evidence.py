"""How much each pixel of a frame speaks for something being in front of the model: from -1, against, to 1."""

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel

F = np.float32
# Colours are the camera's own, gamma and all, in which a change of light or exposure is still a factor.
_NOISE = F(2.0)  # levels
_HUE_SLACK = F(0.02)  # a share of the brightness
_SHADOW_TINT = F(0.08)  # a share of its change: shadows are lit by other light
_DEEPEST_SHADOW, _BRIGHTEST_GLOW = F(0.52), F(1.2)
_CRUSHED, _GLOOM = F(8.0), F(26.0)  # levels: cameras take dark greys to black
_SLIP_PX = F(0.4)  # how far out of register a frame may be
_COLOUR_REACH_PX, _TEXTURE_REACH_PX = F(10.0), F(1.2)  # the doubts that halve each kind of evidence
_TEXTURE_NOISE = F(1.2)
_TEXTURE_WEIGHT, _HUE_AGAINST = F(0.8), F(0.4)
_SPREAD = 0.85  # the share of evidence that is passed to a like neighbour
_EDGE_LEVELS = 10.0  # a step that cuts it to a third
_PASSED = (_SPREAD * np.exp(-np.arange(766) / 3 / _EDGE_LEVELS)).astype(F)


def differences(frame: Picture, expected: Picture, doubt_px: Floats) -> Floats:
    """A shadow keeps the hue and the pattern of what it falls on. A hand changes one or both."""
    greys = [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (frame, expected)]
    means = [cv2.boxFilter(grey, cv2.CV_32F, (5, 5)) for grey in greys]
    near = np.ones((3, 3), np.uint8)
    ranges = cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, near)
    flat = [picture.reshape(-1) for picture in (frame, expected, ranges, *greys, *means, doubt_px)]
    return _differences(*flat).reshape(doubt_px.shape)


@kernel
def _differences(
    frame: Picture,
    expected: Picture,
    ranges: Picture,
    grey: Picture,
    expected_grey: Picture,
    mean: Floats,
    expected_mean: Floats,
    doubt_px: Floats,
) -> Floats:
    evidence, one = np.empty(len(grey), F), F(1)
    for i in range(len(grey)):
        b, g, r = F(frame[3 * i]), F(frame[3 * i + 1]), F(frame[3 * i + 2])
        eb, eg, er = F(expected[3 * i]) + one, F(expected[3 * i + 1]) + one, F(expected[3 * i + 2]) + one
        level, expected_level = (b + g + r) / F(3) + one, (eb + eg + er) / F(3)
        light = level / expected_level
        db, dg, dr = b + one - light * eb, g + one - light * eg, r + one - light * er
        slip = (_SLIP_PX + doubt_px[i]) * F(0.5) * F(max(ranges[3 * i], ranges[3 * i + 1], ranges[3 * i + 2]))
        slack = _NOISE + _HUE_SLACK * level + _SHADOW_TINT * abs(level - expected_level) * min(light, one)
        hue = np.sqrt((db * db + dg * dg + dr * dr) / (slack * slack + F(0.1) * slip * slip))
        beyond = max(level - _BRIGHTEST_GLOW * expected_level, _DEEPEST_SHADOW * expected_level - _CRUSHED - level)
        tone = beyond / (F(3) * _NOISE + slip)
        colour = min(max(hue - one, _HUE_AGAINST * (hue - one), tone), one)
        pattern = (F(expected_grey[i]) - expected_mean[i]) * (mean[i] + F(4)) / (expected_mean[i] + F(4))
        found = F(grey[i]) - mean[i]
        lost = pattern * (pattern - F(2.5) * found) / (pattern * pattern + found * found + F(2) * _TEXTURE_NOISE**2)
        doubt, texture = doubt_px[i] * doubt_px[i], _TEXTURE_WEIGHT * min(max(lost, -one), one)
        both = colour / (one + doubt / _COLOUR_REACH_PX**2) + texture / (one + doubt / _TEXTURE_REACH_PX**2)
        # A shadow on something dark has neither hue nor pattern left.
        is_gloom = (level < _GLOOM) & (expected_level < F(3) * _GLOOM)
        evidence[i] = -_HUE_AGAINST if is_gloom else both
    return evidence


def pooled(evidence: Floats, frame: Picture) -> Floats:
    """Shared between neighbours, but not across the frame's edges: Gastal and Oliveira's recursive filter."""
    evidence = evidence.copy()
    _pool_down(evidence, frame)
    evidence = cv2.transpose(evidence)
    _pool_down(evidence, cv2.transpose(frame))
    return cv2.transpose(evidence)


@kernel
def _pool_down(values: Floats, frame: Picture) -> None:
    height, width = values.shape
    passed = np.empty((height, width), F)
    for row in range(1, height):
        for column in range(width):
            step = np.int32(0)
            for channel in range(3):
                step += abs(np.int32(frame[row, column, channel]) - np.int32(frame[row - 1, column, channel]))
            passed[row, column] = _PASSED[step]
        for column in range(width):
            values[row, column] += passed[row, column] * (values[row - 1, column] - values[row, column])
    for row in range(height - 2, -1, -1):
        for column in range(width):
            values[row, column] += passed[row + 1, column] * (values[row + 1, column] - values[row, column])
