"""Marker corners as a term of the solver."""

from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.tracking.marker_finder import Sighting
from arstage.tracking.projection import UNKNOWNS, CameraState
from arstage.tracking.solver import Normal

_SHARED_ERROR = 2.0  # neighbouring edge samples share pixels and compression artefacts: variance factor
_CORNER_FLOOR_PX = 0.04  # what no number of samples averages away
_OUTLIER = 9.0  # misfit, relative to the typical marker's, that halves a marker's weight


class MarkerTerm:
    """Each marker is weighed as a whole, so one that is misplaced or misread is outvoted."""

    def __init__(self, sightings: Sequence[Sighting], layout_corners: Floats) -> None:
        self.points = layout_corners[[sighting.marker for sighting in sightings]]
        self.pixels = np.array([sighting.corners for sighting in sightings])
        information = np.array([sighting.information for sighting in sightings]) / _SHARED_ERROR
        self._information = np.linalg.solve(np.eye(8) + _CORNER_FLOOR_PX**2 * information, information)

    def linearise(self, camera: CameraState) -> Normal:
        pixels, jacobians = camera.project(self.points)
        misses, jacobians = (pixels - self.pixels).reshape(-1, 8, 1), jacobians.reshape(-1, 8, UNKNOWNS)
        pulls = self._information @ misses
        misfits = np.maximum((misses * pulls).mean(axis=(1, 2)), 0)
        # A rough lens or layout makes every marker miss. That widens the noise; it does not make them all outliers.
        typical = max(1.0, float(np.sort(misfits)[(len(misfits) - 1) // 2]))
        weights = 1 / (typical * (1 + (misfits / (_OUTLIER * typical)) ** 2))
        weighted = (jacobians * weights[:, None, None]).reshape(-1, UNKNOWNS).T
        hessian = weighted @ (self._information @ jacobians).reshape(-1, UNKNOWNS)
        return Normal(hessian, weighted @ pulls.ravel(), float(8 * np.log1p(misfits / _OUTLIER).sum() * _OUTLIER))

    def misses_px(self, camera: CameraState) -> Floats:
        """How far each marker's corners lie from where the camera puts them, on average."""
        return np.linalg.norm(camera.project(self.points)[0] - self.pixels, axis=2).mean(axis=1)
