"""Finds the layout's markers: where they are expected, which is cheap, or in the whole frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout, opencv_dictionary
from arstage.tracking import marker_fit
from arstage.tracking.projection import CameraState, to_rays

_SAMPLES_ALONG_A_CELL = (0.3, 0.7)
_LEAST_CELL_PX = 1.5
_LEAST_MATCH = 0.75  # correlation at which a search's best place is worth fitting
_WHOLE_SHARE, _PART_SHARE = 0.6, 0.35  # of a marker's edges that must agree
_SEARCH_RADII = (0.005, 0.03)  # shares of the picture's width: the second is tried if the first fails


@dataclass(frozen=True, eq=False)
class Sighting:
    marker: int  # index in the layout
    corners: Floats  # (4, 2) px
    information: Floats  # (8, 8), 1/px²; weak in some directions if the marker is partly covered
    whole: bool  # every cell read right, so it is surely this marker


@dataclass(frozen=True, eq=False)
class _Pattern:
    """A marker and one cell of white margin, in the forms that `marker_fit` takes."""

    cells: Floats
    edges: Floats

    @staticmethod
    def of(dictionary: cv2.aruco.Dictionary, marker_id: int, white_on_black: bool) -> "_Pattern":
        side = dictionary.markerSize + 2
        white = np.pad(cv2.aruco.generateImageMarker(dictionary, marker_id, side) > 0, 1, constant_values=True)
        white ^= white_on_black
        cells = [((column - 0.5) / side, (row - 0.5) / side, level) for (row, column), level in np.ndenumerate(white)]
        edges = []
        for axis, grid in enumerate((white, white.T)):
            for (row, column), step in np.ndenumerate(np.diff(grid.astype(int))):
                for along in _SAMPLES_ALONG_A_CELL if step else ():
                    place = (column / side, (row - 1 + along) / side)
                    edges.append((*(place[::-1] if axis else place), axis, step))
        return _Pattern(np.array(cells, float), np.array(edges, float))


class MarkerFinder:
    def __init__(self, layout: MarkerLayout) -> None:
        dictionary = opencv_dictionary(layout.dictionary)
        self.corners: Floats = np.array([marker.corners for marker in layout.markers])  # (markers, 4, 3)
        self._index_of = {marker.id: index for index, marker in enumerate(layout.markers)}
        self._patterns = [_Pattern.of(dictionary, marker.id, layout.white_on_black) for marker in layout.markers]
        self._white_on_black = layout.white_on_black
        self._least_side_px = _LEAST_CELL_PX * (dictionary.markerSize + 2)
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self._detector = cv2.aruco.ArucoDetector(dictionary, settings)

    def in_view(self, camera: CameraState) -> dict[int, Floats]:
        """The expected corners of the markers that face the camera, are in its picture and are big enough to read."""
        pixels = camera.project(self.corners)[0]
        limits = (camera.lens.width, camera.lens.height, self._least_side_px)
        return {marker: corners for marker, corners in enumerate(pixels) if marker_fit.is_readable(corners, *limits)}

    def follow(self, grey: Picture, lens: Lens, expected: dict[int, Floats]) -> list[Sighting]:
        """The whole markers near their expected corners."""
        sightings, drift = [], np.zeros(2)
        for marker, corners in expected.items():
            rays = to_rays(lens.packed, corners + drift)
            for share in _SEARCH_RADII:
                *shift, match = marker_fit.search(
                    grey, lens.packed, rays, self._patterns[marker].cells, share * lens.width
                )
                sighting = self._fit(grey, lens, marker, corners + drift + shift) if match > _LEAST_MATCH else None
                if sighting and sighting.whole:
                    sightings.append(sighting)
                    drift = sighting.corners[0] - corners[0]  # the others have probably moved as this one did
                    break
        return sightings

    def glimpse(self, grey: Picture, lens: Lens, expected: dict[int, Floats]) -> list[Sighting]:
        """Whatever shows of markers at corners that are already known to within a fraction of a cell."""
        return list(filter(None, (self._fit(grey, lens, marker, corners) for marker, corners in expected.items())))

    def detect(self, grey: Picture, lens: Lens) -> list[Sighting]:
        """Search the whole frame. An id that shows twice is left out: either may be it."""
        quads, ids, _ = self._detector.detectMarkers(255 - grey if self._white_on_black else grey)
        found = [self._index_of.get(int(marker_id)) for marker_id in np.ravel(ids)] if len(quads) else []
        sightings = []
        for marker, quad in zip(found, quads, strict=True):
            if marker is None or found.count(marker) > 1:
                continue
            corners = quad.reshape(4, 2).astype(float)
            fitted = self._fit(grey, lens, marker, corners)
            rough = Sighting(marker, corners, np.eye(8), whole=True)
            sightings.append(fitted if fitted and fitted.whole else rough)
        return sightings

    def _fit(self, grey: Picture, lens: Lens, marker: int, start: Floats) -> Sighting | None:
        pattern, rays = self._patterns[marker], to_rays(lens.packed, start)
        corners, information = np.empty((4, 2)), np.empty((8, 8))
        share = marker_fit.align(grey, lens.packed, rays, pattern.cells, pattern.edges, corners, information)
        if share < _PART_SHARE or not np.isfinite(information.sum()):
            return None
        misread = marker_fit.read_cells(grey, lens.packed, rays, pattern.cells)[2]
        return Sighting(marker, corners, information, whole=share >= _WHOLE_SHARE and not misread)
