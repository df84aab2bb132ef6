"""The scenic painter's finishes. Each fills a picture of a face, top row first, given its pixels to the metre."""

from collections.abc import Callable

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.figures.figure import rgb
from arstage.stage.markers import opencv_dictionary

Paint = Callable[[Picture, float], None]

_GILT, _CREAM = "#b8923f", "#ece4d2"


def _bgr(colour: str, shade: float = 1.0) -> list[float]:
    return (rgb(colour)[::-1] * 255 * shade).clip(0, 255).tolist()


def _fill(face: Picture, ppm: float, box: tuple[float, float, float, float], colour: list[float]) -> None:
    """`box` is left, top, right and bottom in metres; right and bottom count from the far side if zero or less."""
    left, top, right, bottom = (round(edge * ppm) for edge in box)
    face[top : bottom or None, left : right or None] = colour


def _mottle(face: Picture, grain_px: tuple[float, float], strength: float) -> None:
    rows, columns = face.shape[:2]
    coarse = np.random.default_rng(rows * columns).normal(
        1, strength, (int(rows / grain_px[1]) + 2, int(columns / grain_px[0]) + 2)
    )
    face[:] = (face * cv2.resize(coarse, (columns, rows), interpolation=cv2.INTER_CUBIC)[..., None]).clip(0, 255)


def plain(colour: str) -> Paint:
    def paint(face: Picture, ppm: float) -> None:
        face[:] = _bgr(colour)
        _mottle(face, (9, 9), 0.012)

    return paint


def timber(colour: str) -> Paint:
    def paint(face: Picture, ppm: float) -> None:
        face[:] = _bgr(colour)
        _mottle(face, (70, 3), 0.035)

    return paint


def floorboards(face: Picture, ppm: float) -> None:
    random, (depth, width) = np.random.default_rng(1), np.divide(face.shape[:2], ppm)
    for x in np.arange(0, width, 0.25):
        y = 0.0
        while y < depth:
            length = random.uniform(1.2, 3.2)
            _fill(face, ppm, (x, y, x + 0.25, y + length), _bgr("#a97a4e", 0.78))
            _fill(face, ppm, (x + 0.015, y + 0.015, x + 0.25, y + length), _bgr("#a97a4e", random.uniform(0.92, 1.08)))
            y += length
    _mottle(face, (3, 50), 0.025)


def wallpaper(top_m: float) -> Paint:
    """For a face whose top edge is this high: stripes above a panelled dado."""

    def paint(face: Picture, ppm: float) -> None:
        width, dado = face.shape[1] / ppm, top_m - 1.05
        face[:] = _bgr("#8fa79a")
        for x in np.arange(0.1, width, 0.4):
            _fill(face, ppm, (x, 0, x + 0.2, 0), _bgr("#9db3a5"))
        _fill(face, ppm, (0, 0, 0, 0.22), _bgr(_CREAM))
        _fill(face, ppm, (0, 0.22, 0, 0.26), _bgr(_CREAM, 0.7))
        _fill(face, ppm, (0, dado, 0, 0), _bgr(_CREAM))
        _fill(face, ppm, (0, dado + 0.07, 0, dado + 0.1), _bgr(_CREAM, 0.8))
        edges = np.linspace(0.08, width - 0.08, max(round(width / 0.9), 1) + 1)
        for left, right in zip(edges[:-1] + 0.08, edges[1:] - 0.08, strict=True):
            _fill(face, ppm, (left, dado + 0.22, right, dado + 0.8), _bgr(_CREAM, 0.8))
            _fill(face, ppm, (left + 0.03, dado + 0.25, right - 0.02, dado + 0.78), _bgr(_CREAM, 0.96))
        _mottle(face, (12, 12), 0.008)

    return paint


def rug(face: Picture, ppm: float) -> None:
    bands = ((0, "#2c3850"), (0.1, "#c9ad7c"), (0.16, "#2c3850"), (0.36, "#c9ad7c"), (0.41, "#7d3a36"))
    for inset, colour in bands:
        _fill(face, ppm, (inset, inset, -inset, -inset), _bgr(colour))
    middle = np.array(face.shape[1::-1]) / 2
    for size, colour in ((0.62, "#c9ad7c"), (0.56, "#2c3850"), (0.3, "#c9ad7c"), (0.24, "#7d3a36")):
        diamond = middle * (1 + size * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]))
        cv2.fillConvexPoly(face, diamond.astype(np.int32), _bgr(colour), cv2.LINE_AA)
    _mottle(face, (4, 4), 0.04)


def books(face: Picture, ppm: float) -> None:
    random, (height, width) = np.random.default_rng(2), np.divide(face.shape[:2], ppm)
    spines = ("#7d3a36", "#2f4a5c", "#b08d4a", "#3f5c43", "#d8cbb0", "#5a3a50")
    timber("#5b3a25")(face, ppm)
    for top in np.arange(0.12, height - 0.5, 0.44):
        _fill(face, ppm, (0.08, top, -0.08, top + 0.38), _bgr("#1d130e"))
        x = 0.09
        while (end := x + random.uniform(0.05, 0.1)) < width - 0.08:
            _fill(face, ppm, (x, top + random.uniform(0.04, 0.14), end - 0.01, top + 0.38), _bgr(random.choice(spines)))
            x = end


def landscape(frame: str = _GILT, panes: tuple[int, int] = (1, 1)) -> Paint:
    """Hills under an evening sky: a painting, or with panes, the view from a window."""

    def paint(face: Picture, ppm: float) -> None:
        rows, columns = face.shape[:2]
        down, across = np.linspace(0, 1, rows)[:, None], np.linspace(0, 1, columns)
        face[:] = np.linspace(_bgr("#8db8dc"), _bgr("#fff0cc", 1.1), rows)[:, None]
        for level, wave, colour in ((0.58, 5, "#93aeb0"), (0.7, 8, "#7a9a6c"), (0.84, 4, "#567548")):
            face[down > level + 0.05 * np.sin(wave * across + rows)] = _bgr(colour)
        height, width = rows / ppm, columns / ppm
        for x in np.linspace(0.03, width - 0.09, panes[0] + 1):
            _fill(face, ppm, (x, 0, x + 0.06, 0), _bgr(frame))
        for y in np.linspace(0.03, height - 0.09, panes[1] + 1):
            _fill(face, ppm, (0, y, 0, y + 0.06), _bgr(frame))
        cv2.rectangle(face, (0, 0), (columns - 1, rows - 1), _bgr(frame, 0.8), round(0.08 * ppm))

    return paint


def folds(colour: str, every_m: float) -> Paint:
    """Upright pleats or the joins between cushions."""

    def paint(face: Picture, ppm: float) -> None:
        count = max(round(face.shape[1] / ppm / every_m), 1)
        swell = np.abs(np.sin(np.linspace(0, count * np.pi, face.shape[1]))) ** (0.08 / every_m)
        face[:] = np.multiply.outer(0.62 + 0.38 * swell, _bgr(colour))

    return paint


def hearth(face: Picture, ppm: float) -> None:
    plain("#ddd8cd")(face, ppm)
    _fill(face, ppm, (0.25, 0.28, -0.25, 0), _bgr("#50615c"))
    _fill(face, ppm, (0.42, 0.44, -0.42, 0), _bgr("#191514"))


def marker_card(dictionary: str, marker_id: int) -> Paint:
    """A marker with one cell of white margin. The face's size must be a whole number of pixels to the cell."""

    def paint(face: Picture, ppm: float) -> None:
        codes = opencv_dictionary(dictionary)
        cells = np.pad(cv2.aruco.generateImageMarker(codes, marker_id, codes.markerSize + 2), 1, constant_values=255)
        face[:] = cv2.resize(cells, face.shape[1::-1], interpolation=cv2.INTER_NEAREST)[..., None].clip(28, 240)

    return paint
