"""Markers as the tracker uses them: followed from frame to frame, or searched for."""

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.tracking.marker_finder import MarkerFinder, Sighting
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.projection import CameraState

_IN_PLACE, _ASTRAY = 0.04, 0.1  # of a marker's side, between where it is seen and where the pose puts it
_WITNESSES, _ASTRAY_FRAMES = 3, 10  # markers in their places, and for how long, before another is said to have moved


class MarkerCue:
    def __init__(self, layout: MarkerLayout) -> None:
        self._finder = MarkerFinder(layout)
        self.count = len(layout.markers)
        self._misses: dict[int, Floats] = {}  # where each marker was last seen, less where the pose put it
        self._ids, self._strikes = [marker.id for marker in layout.markers], [0] * self.count
        self._aside: list[Sighting] = []  # of markers that have moved: watched, but given no say

    @property
    def moved(self) -> list[int]:
        """The ids of the markers that have been knocked out of place, until they are put back."""
        return [marker for marker, strikes in zip(self._ids, self._strikes, strict=True) if strikes >= _ASTRAY_FRAMES]

    def follow(self, grey: Picture, expected: CameraState) -> MarkerTerm | None:
        return self._term(self._finder.follow(grey, expected.lens, self._expected(expected)))

    def detect(self, grey: Picture, lens: Lens) -> MarkerTerm | None:
        return self._term(self._finder.detect(grey, lens))

    def with_glimpses(self, term: MarkerTerm | None, grey: Picture, camera: CameraState) -> MarkerTerm | None:
        """Once the pose is nearly known, add whatever shows of the other markers."""
        sightings = list(term.sightings) if term else []
        if len(sightings) == self.count:
            return term
        seen = {sighting.marker for sighting in sightings + self._aside}
        missing = {marker: corners for marker, corners in self._expected(camera).items() if marker not in seen}
        glimpses = self._finder.glimpse(grey, camera.lens, missing)
        return self._term(sightings + self._aside + glimpses) if glimpses else term

    def remember(self, term: MarkerTerm | None, camera: CameraState) -> None:
        whole = [sighting for sighting in (*(term.sightings if term else ()), *self._aside) if sighting.whole]
        markers, pixels = [seen.marker for seen in whole], np.reshape([seen.corners for seen in whole], (-1, 4, 2))
        misses = pixels - camera.project(self._finder.corners[markers])[0]
        self._misses = dict(zip(markers, misses, strict=True))
        diagonals = pixels[:, 2:] - pixels[:, :2]
        shares = np.sqrt((misses**2).sum(axis=(1, 2)) / (diagonals**2).sum(axis=(1, 2))).tolist()
        is_witnessed = sum(share < _IN_PLACE for share in shares) >= _WITNESSES
        for marker, share in zip(markers, shares, strict=True):
            if share < _IN_PLACE:
                self._strikes[marker] = 0
            elif share > _ASTRAY and is_witnessed:
                self._strikes[marker] += 1

    def _expected(self, camera: CameraState) -> dict[int, Floats]:
        return {marker: at + self._misses.get(marker, 0) for marker, at in self._finder.in_view(camera).items()}

    def _term(self, sightings: list[Sighting]) -> MarkerTerm | None:
        self._aside = [sighting for sighting in sightings if self._strikes[sighting.marker] >= _ASTRAY_FRAMES]
        sightings = [sighting for sighting in sightings if sighting not in self._aside]
        return MarkerTerm(sightings, self._finder.corners) if sightings else None
