"""Which kind of marker a picture holds, and whether the camera shows it in a mirror."""

from collections import Counter
from functools import cache

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.markers import opencv_dictionary

USUAL_DICTIONARY = "4X4_50"
_SIZES = (50, 100, 250, 1000)  # each dictionary of a grid begins with the smaller ones
_KINDS = (
    *(USUAL_DICTIONARY, "4X4_1000", "5X5_1000", "6X6_1000", "7X7_1000", "ARUCO_ORIGINAL", "ARUCO_MIP_36H12"),
    *("APRILTAG_36H11", "APRILTAG_36H10", "APRILTAG_25H9", "APRILTAG_16H5"),
)
_EVERY_S, _SETTLED_AFTER = 0.7, 2  # looks that found something
_CLEARLY_MORE = 1.2
_BLANK = 4.0  # grey levels of contrast, as from a camera that is starting


@cache
def _detector(dictionary: str, least_perimeter: float) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.minMarkerPerimeterRate = least_perimeter
    return cv2.aruco.ArucoDetector(opencv_dictionary(dictionary), settings)


def detect(grey: Picture, dictionary: str, least_perimeter: float = 0.03) -> list[tuple[int, Floats]]:
    """Ids and rough corners. `least_perimeter` is a share of the picture's width."""
    quads, ids, _ = _detector(dictionary, least_perimeter).detectMarkers(grey)
    return [(int(np.ravel(ids)[at]), quad.reshape(4, 2).astype(float)) for at, quad in enumerate(quads)]


def smallest_dictionary(dictionary: str, highest_id: int) -> str:
    """A smaller one misreads less."""
    grid, _, size = dictionary.partition("_")
    return f"{grid}_{next(n for n in _SIZES if n > highest_id)}" if size == "1000" else dictionary


class MarkerProbe:
    """Tries every dictionary, both ways round, on a few frames."""

    def __init__(self, dictionary: str) -> None:
        self.dictionary, self.is_mirrored = dictionary, False
        self.saw_tiny_markers = False
        self._votes: Counter[tuple[str, bool]] = Counter()
        self._looks, self._due_s = 0, -np.inf

    def look(self, grey: Picture, time_s: float) -> None:
        if time_s < self._due_s or self._looks >= _SETTLED_AFTER or grey[::8, ::8].std() < _BLANK:
            return
        self._due_s, views = time_s + _EVERY_S, {False: grey, True: cv2.flip(grey, 1)}
        kinds = [(kind, flipped) for flipped in views for kind in dict.fromkeys((self.dictionary, *_KINDS))]
        kinds.remove(("ARUCO_ORIGINAL", True))  # each of these is another of them in a mirror
        counts = {kind: len(detect(views[kind[1]], kind[0])) for kind in kinds}
        if max(counts.values()) < 2:  # one may be chance
            self._due_s += _EVERY_S
            larger = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
            self.saw_tiny_markers |= len(detect(larger, self.dictionary, 0.012)) > counts[kinds[0]]
            return
        self._looks += 1
        self._votes.update(counts)
        best = max(kinds, key=self._votes.__getitem__)  # the first of equals
        if self._votes[best] > _CLEARLY_MORE * self._votes[self.dictionary, self.is_mirrored]:
            self.dictionary, self.is_mirrored = best
