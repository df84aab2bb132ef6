"""The nine areas, taped and lettered on the floor."""

from itertools import pairwise, product

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.ground import Ground
from arstage.overlay.floor_marks import strokes

_WHITE = np.ones(3)
_LINE_OPACITY, _LETTER_OPACITY = 0.5, 0.7
# As shares of the floor's shorter side. Letters are long, like those on a road, since they are seen from low down.
_TAPE, _PEN, _LETTER, _STRETCH = 0.004, 0.0065, (0.038, 0.085), 0.03


def _arc(x: float, y: float, across: float, up: float, from_deg: float, to_deg: float) -> list[tuple[float, float]]:
    angles = np.radians(np.linspace(from_deg, to_deg, round(abs(to_deg - from_deg) / 20) + 1))
    return [(x + across * np.cos(angle), y + up * np.sin(angle)) for angle in angles]


# Each as one line in the unit square.
_LETTERS: dict[str, list[tuple[float, float]]] = {
    "U": [(0, 1), *_arc(0.5, 0.3, 0.5, 0.3, 180, 360), (1, 1)],
    "D": [(0, 0), (0, 1), *_arc(0.35, 0.5, 0.65, 0.5, 90, -90), (0, 0)],
    "C": _arc(0.56, 0.5, 0.56, 0.5, 45, 315),
    "L": [(0.1, 1), (0.1, 0), (0.95, 0)],
    "R": [(0, 0), (0, 1), *_arc(0.5, 0.72, 0.45, 0.28, 90, -90), (0, 0.44), (0.5, 0.44), (1, 0)],
}


def area_strokes(ground: Ground) -> Floats:
    stage, lines = ground.stage, []
    side_m = min(stage.width, stage.depth)
    for third in (1 / 3, 2 / 3):
        for ends in np.array([[(third - 0.5, 0), (third - 0.5, 1)], [(-0.5, third), (0.5, third)]]):
            places = _cut_short(ends * (stage.width, stage.depth), _STRETCH * side_m)
            lines.append(strokes(ground.on_the_floor(places), _WHITE, _TAPE * side_m, _LINE_OPACITY))
    for area in map("".join, product(("U", "", "D"), "RCL")):
        for at, letter in enumerate(area):
            shape = np.add(_LETTERS[letter], (1.45 * (at - (len(area) - 1) / 2) - 0.5, -0.5))
            places = _cut_short(stage.area_centre(area) + shape * _LETTER * side_m, _STRETCH * side_m)
            lines.append(strokes(ground.on_the_floor(places), _WHITE, _PEN * side_m, _LETTER_OPACITY))
    return np.concatenate(lines)


def _cut_short(places: Floats, longest_m: float) -> Floats:
    """So that the line follows the lens's curve and the floor's levels."""
    parts = [np.linspace(a, b, int(np.linalg.norm(b - a) / longest_m) + 1, endpoint=False) for a, b in pairwise(places)]
    return np.vstack([*parts, places[-1]])
