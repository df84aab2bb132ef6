"""Drawings to follow, or to start from, on a sheet that is 1 high and 1 wide. The first seven strokes are the parts."""

import math
from typing import NamedTuple

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.rig.drawing import Stroke

_Place = tuple[float, float]
_MOSS, _BROWN, _DARK, _RED, _WOOD, _PALE = "#8fb069", "#7a4e2d", "#2b2b33", "#d1392f", "#dfb982", "#f2f2f2"
_SKY, _GOLD = "#3f8fd6", "#f0c330"


class Example(NamedTuple):
    strokes: tuple[Stroke, ...]
    height_m: float


def _stroke(points: Floats, colour: str) -> Stroke:
    return Stroke(points=points.round(4).tolist(), colour=colour)


def _oval(start: _Place, end: _Place, half_width: float, colour: str = "", taper: float = 0.0) -> Stroke:
    """From one end to the other, and wider toward the second by the share `taper`."""
    angles, along = np.linspace(0, 2 * math.pi, 41), np.subtract(end, start) / 2
    across = half_width * along[::-1] * (-1, 1) / np.hypot(*along)
    widths = np.sin(angles) * (1 + taper * np.cos(angles))
    return _stroke(np.add(start, along) + np.outer(np.cos(angles), along) + np.outer(widths, across), colour)


def _line(colour: str, *places: _Place) -> Stroke:
    return _stroke(np.array(places), colour)


def _curve(colour: str, *places: _Place) -> Stroke:
    """Closed, with its corners cut until it is smooth."""
    points = np.array(places)
    for _ in range(3):
        onward = np.roll(points, -1, axis=0)
        points = np.hstack([0.75 * points + 0.25 * onward, 0.25 * points + 0.75 * onward]).reshape(-1, 2)
    return _stroke(np.vstack([points, points[:1]]), colour)


EXAMPLES = {
    "Giant": Example(
        (
            _oval((0.47, 0.72), (0.47, 0.9), 0.085, _MOSS, -0.1),
            _oval((0.44, 0.3), (0.45, 0.75), 0.15, "", 0.1),
            _oval((0.44, 0.69), (0.66, 0.53), 0.052, _MOSS),
            _oval((0.63, 0.55), (0.85, 0.51), 0.052, _MOSS, 0.15),
            _oval((0.44, 0.38), (0.48, 0.19), 0.06, _BROWN),
            _oval((0.48, 0.24), (0.44, 0.07), 0.047, _MOSS),
            _oval((0.39, 0.075), (0.58, 0.07), 0.034, _DARK, 0.15),
            _oval((0.53, 0.805), (0.6, 0.79), 0.025, _MOSS, 0.2),
            _oval((0.52, 0.33), (0.53, 0.55), 0.1),
            _line(_RED, (0.49, 0.895), (0.5, 0.93), (0.53, 0.95)),
            _line(_RED, (0.46, 0.895), (0.45, 0.93), (0.46, 0.96)),
            _line(_RED, (0.43, 0.885), (0.41, 0.91), (0.38, 0.92)),
        ),
        3.0,
    ),
    "Puppet": Example(
        (
            _oval((0.47, 0.56), (0.47, 0.82), 0.125, _WOOD),
            _oval((0.46, 0.34), (0.46, 0.57), 0.065, "", -0.2),
            _line(_WOOD, (0.46, 0.52), (0.57, 0.44)),
            _line(_WOOD, (0.57, 0.44), (0.69, 0.47)),
            _oval((0.455, 0.38), (0.51, 0.21), 0.03, _SKY),
            _line(_WOOD, (0.505, 0.225), (0.46, 0.075)),
            _oval((0.42, 0.07), (0.58, 0.07), 0.028, _RED, 0.3),
            _oval((0.58, 0.675), (0.74, 0.69), 0.016, _WOOD, -0.4),
            _line(_GOLD, (0.34, 0.775), (0.6, 0.79), (0.54, 0.815), (0.45, 0.97), (0.39, 0.805), (0.34, 0.775)),
        ),
        1.1,
    ),
    "Ghost": Example(
        (
            _oval((0.47, 0.6), (0.47, 0.92), 0.15, _PALE),
            _curve(
                _PALE,
                (0.37, 0.7),
                (0.57, 0.7),
                (0.6, 0.45),
                (0.68, 0.2),
                (0.62, 0.2),
                (0.3, 0.2),
                (0.25, 0.2),
                (0.34, 0.45),
            ),
            _oval((0.46, 0.56), (0.66, 0.52), 0.04, _PALE),
            _oval((0.63, 0.52), (0.8, 0.58), 0.034, _PALE, -0.2),
            _line(_PALE, (0.46, 0.29), (0.49, 0.17)),
            _line(_PALE, (0.49, 0.17), (0.46, 0.06)),
            _oval((0.435, 0.055), (0.55, 0.055), 0.02, _PALE),
            _curve(_PALE, (0.53, 0.88), (0.46, 0.98), (0.3, 0.99), (0.31, 0.97), (0.4, 0.94), (0.38, 0.86)),
        ),
        1.7,
    ),
}
