"""Markers as the tracker uses them: followed from frame to frame, or searched for."""

from arstage.base.arrays import Floats, Picture
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.tracking.marker_finder import MarkerFinder, Sighting
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.projection import CameraState


class MarkerCue:
    def __init__(self, layout: MarkerLayout) -> None:
        self._finder = MarkerFinder(layout)
        self.count = len(layout.markers)
        self._misses: dict[int, Floats] = {}  # where each marker was last seen, less where the pose put it

    def follow(self, grey: Picture, expected: CameraState) -> MarkerTerm | None:
        return self._term(self._finder.follow(grey, expected.lens, self._expected(expected)))

    def detect(self, grey: Picture, lens: Lens) -> MarkerTerm | None:
        return self._term(self._finder.detect(grey, lens))

    def with_glimpses(self, term: MarkerTerm | None, grey: Picture, camera: CameraState) -> MarkerTerm | None:
        """Once the pose is nearly known, add whatever shows of the other markers."""
        sightings = list(term.sightings) if term else []
        if len(sightings) == self.count:
            return term
        seen = {sighting.marker for sighting in sightings}
        missing = {marker: corners for marker, corners in self._expected(camera).items() if marker not in seen}
        glimpses = self._finder.glimpse(grey, camera.lens, missing)
        return self._term(sightings + glimpses) if glimpses else term

    def remember(self, term: MarkerTerm | None, camera: CameraState) -> None:
        misses = zip(term.sightings, term.pixels - camera.project(term.points)[0], strict=True) if term else ()
        self._misses = {sighting.marker: miss for sighting, miss in misses if sighting.whole}

    def _expected(self, camera: CameraState) -> dict[int, Floats]:
        return {marker: at + self._misses.get(marker, 0) for marker, at in self._finder.in_view(camera).items()}

    def _term(self, sightings: list[Sighting]) -> MarkerTerm | None:
        return MarkerTerm(sightings, self._finder.corners) if sightings else None
