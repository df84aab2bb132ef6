"""Which kind of marker a picture holds, and whether the camera shows it in a mirror."""

from collections import Counter
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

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
_SURELY = 3  # markers in one picture, which are not there by chance
_BLANK = 4.0  # grey levels of contrast, as from a camera that is starting


@cache
def _detector(dictionary: str, least_perimeter: float) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.minMarkerPerimeterRate = least_perimeter
    return cv2.aruco.ArucoDetector(opencv_dictionary(dictionary), settings)


class Kind(NamedTuple):
    dictionary: str
    is_mirrored: bool = False
    white_on_black: bool = False

    def found_in(self, grey: Picture, least_perimeter: float = 0.03) -> list[tuple[int, Floats]]:
        """Ids and rough corners. `least_perimeter` is a share of the picture's width."""
        plain = 255 - grey if self.white_on_black else grey
        plain = cv2.flip(plain, 1) if self.is_mirrored else plain
        quads, ids, _ = _detector(self.dictionary, least_perimeter).detectMarkers(plain)
        corners = np.array(quads, float).reshape(-1, 4, 2)
        if self.is_mirrored:
            corners[..., 0] = grey.shape[1] - 1 - corners[..., 0]
        return [(int(np.ravel(ids)[at]), quad) for at, quad in enumerate(corners)]


def smallest_dictionary(dictionary: str, highest_id: int) -> str:
    """A smaller one misreads less."""
    grid, _, size = dictionary.partition("_")
    return f"{grid}_{next(n for n in _SIZES if n > highest_id)}" if size == "1000" else dictionary


def share_ids(one: str, other: str) -> bool:
    """Whether a number is the same marker in both dictionaries."""
    return one == other or (one[0].isdigit() and one.partition("_")[0] == other.partition("_")[0])


class MarkerProbe:
    """Tries every dictionary, both ways round and in both colours, on a few frames."""

    def __init__(self, dictionary: str) -> None:
        self.kind = self._expected = Kind(dictionary)
        self.saw_tiny_markers = False
        self._votes: Counter[Kind] = Counter()
        self._looks, self._due_s = 0, -np.inf

    @property
    def dictionary(self) -> str:
        return self.kind.dictionary

    @property
    def is_mirrored(self) -> bool:
        return self.kind.is_mirrored

    def look(self, grey: Picture, time_s: float) -> None:
        is_settled = self._looks >= _SETTLED_AFTER
        if time_s < self._due_s or (is_settled and self.kind == self._expected) or grey[::8, ::8].std() < _BLANK:
            return
        self._due_s = time_s + _EVERY_S
        if not is_settled:
            self._vote(grey)
        if self.kind != self._expected and self._expected_are_there_too(grey):
            self.kind, self._looks = self._expected, _SETTLED_AFTER

    def _vote(self, grey: Picture) -> None:
        counts: dict[Kind, int] = {}
        for white_on_black in (self.kind.white_on_black, not self.kind.white_on_black):
            kinds = product(dict.fromkeys((self.dictionary, *_KINDS)), (False, True), [white_on_black])
            for kind in sorted(starmap(Kind, kinds), key=lambda kind: kind.is_mirrored):
                if kind[:2] != ("ARUCO_ORIGINAL", True):  # each of these is another of them in a mirror
                    counts[kind] = len(kind.found_in(grey))
            if max(counts.values()) >= _SURELY:
                break
        if max(counts.values()) < 2:  # one may be chance
            self._due_s += _EVERY_S
            larger = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
            self.saw_tiny_markers |= len(self.kind.found_in(larger, 0.012)) > counts.get(self.kind, 0)
            return
        self._looks += 1
        self._votes.update(counts)
        best = max(counts, key=self._votes.__getitem__)  # the first of equals
        if self._votes[best] > _CLEARLY_MORE * self._votes[self.kind]:
            self.kind = best

    def _expected_are_there_too(self, grey: Picture) -> bool:
        """Then the others, however many, are not the model's: a calibration board may be lying about."""
        others = [quad.astype("f4") for _, quad in self.kind.found_in(grey)]
        apart = {
            marker
            for marker, quad in self._expected.found_in(grey)
            if all(cv2.pointPolygonTest(other, quad.mean(axis=0).tolist(), False) < 0 for other in others)
        }
        return len(apart) >= _SURELY
