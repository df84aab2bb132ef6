"""Marker corners as a term of the solver."""

from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.tracking.marker_finder import Sighting
from arstage.tracking.projection import UNKNOWNS, CameraState
from arstage.tracking.solver import Normal

_SHARED_ERROR = 2.0  # neighbouring edge samples share pixels and compression artefacts: variance factor
_CORNER_FLOOR_PX = 0.04  # what no number of samples averages away
_MOST_MISS = 0.12  # of a marker's side, between where it is seen and where a good pose puts it
_OUTLIER = 9.0  # misfit, relative to the typical marker's, that halves a marker's weight


class MarkerTerm:
    """Each marker is weighed as a whole, so one that is misplaced or misread is outvoted."""

    def __init__(self, sightings: Sequence[Sighting], layout_corners: Floats) -> None:
        self.sightings, self.whole = sightings, sum(sighting.whole for sighting in sightings)
        self.points = layout_corners[[sighting.marker for sighting in sightings]]
        self.pixels = np.array([sighting.corners for sighting in sightings])
        information = np.array([sighting.information for sighting in sightings]) / _SHARED_ERROR
        self._information = np.linalg.solve(np.eye(8) + _CORNER_FLOOR_PX**2 * information, information)

    def linearise(self, camera: CameraState) -> Normal:
        pixels, jacobians = camera.project(self.points)
        return Normal(
            *_normal((pixels - self.pixels).reshape(-1, 8), jacobians.reshape(-1, 8, UNKNOWNS), self._information)
        )

    def fits(self, camera: CameraState) -> bool:
        """Whether most of the markers are where this camera puts them."""
        misses = ((camera.project(self.points)[0] - self.pixels) ** 2).sum(axis=(1, 2)) / 4
        sides = ((self.pixels[:, 2:] - self.pixels[:, :2]) ** 2).sum(axis=(1, 2)) / 4  # both are squares of lengths
        return 2 * int(np.count_nonzero(misses < _MOST_MISS**2 * sides)) > len(misses)


@kernel
def _normal(misses: Floats, jacobians: Floats, information: Floats) -> tuple[Floats, Floats, float]:
    misfits = np.zeros(len(misses))
    for marker in range(len(misses)):
        for i in range(8):
            for j in range(8):
                misfits[marker] += misses[marker, i] * information[marker, i, j] * misses[marker, j] / 8
    # A rough lens or layout makes every marker miss. That widens the noise; it does not make them all outliers.
    typical = np.inf
    for misfit in misfits:  # the lower median
        if misfit < typical and 2 * sum([other <= misfit for other in misfits]) >= len(misfits):
            typical = misfit
    typical = max(typical, 1.0)
    hessian, gradient, cost = np.zeros((UNKNOWNS, UNKNOWNS)), np.zeros(UNKNOWNS), 0.0
    for marker, misfit in enumerate(misfits):
        weight = 1 / (typical * (1 + (misfit / (_OUTLIER * typical)) ** 2))
        cost += 8 * _OUTLIER * np.log1p(misfit / _OUTLIER)
        for i in range(8):
            for k in range(UNKNOWNS):
                pull = 0.0
                for j in range(8):
                    pull += weight * information[marker, i, j] * jacobians[marker, j, k]
                gradient[k] += pull * misses[marker, i]
                for m in range(UNKNOWNS):
                    hessian[k, m] += pull * jacobians[marker, i, m]
    return hessian, gradient, cost
