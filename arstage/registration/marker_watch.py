"""Notices markers that are no longer where the layout has them, however far they have gone."""

from collections import Counter

import numpy as np

from arstage.base.arrays import Picture
from arstage.registration.marker_probe import Kind
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.pose import Pose

_ASTRAY = 0.12  # of a marker's side
_LOOKS = 3  # in a row


class MarkerWatch:
    def __init__(self, layout: MarkerLayout) -> None:
        self.layout, self.moved = layout, frozenset[int]()
        self._corners = {marker.id: np.array(marker.corners) for marker in layout.markers}
        self._strikes = Counter[int]()

    def look(self, grey: Picture, lens: Lens, pose: Pose) -> None:
        """Only a frame in which most markers are in their places says anything about the rest."""
        astray = {
            marker: bool(
                np.linalg.norm(lens.project(pose.apply(self._corners[marker])) - quad, axis=1).mean()
                > _ASTRAY * np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).max() + 1
            )
            for marker, quad in Kind(self.layout.dictionary, white_on_black=self.layout.white_on_black).found_in(grey)
            if marker in self._corners
        }
        if 2 * sum(astray.values()) < len(astray):
            for marker, is_astray in astray.items():
                self._strikes[marker] = (self._strikes[marker] + 1) * is_astray
            self.moved = frozenset(marker for marker, strikes in self._strikes.items() if strikes >= _LOOKS)
