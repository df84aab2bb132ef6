"""Edge samples and flow points as a term of the solver: stage points that should land on lines in the picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.tracking.projection import UNKNOWNS, CameraState
from arstage.tracking.solver import Normal


@dataclass(frozen=True, eq=False)
class LineTerm:
    """An edge sample is one row, with several candidates. A flow point is two rows at right angles, with one each."""

    points: Floats  # (N, 3)
    normals: Floats  # (N, 2), in the picture; shorter than a unit for a row that is measured in coarser pixels
    targets: Floats  # (N, candidates): normal·pixel for each candidate line; NaN where there is none
    weights: Floats  # (N, candidates), 1/px²
    cutoff_px: float = 2.0  # a row that misses by this much has no say (Tukey's weights)

    def within(self, cutoff_px: float) -> LineTerm:
        return replace(self, cutoff_px=cutoff_px)

    def linearise(self, camera: CameraState) -> Normal:
        return Normal(*_normal(*self.rows(camera)))

    def rows(self, camera: CameraState) -> tuple[Floats, Floats, Floats]:
        """Each row's miss in pixels from its best candidate (NaN with none), its robust weight and its Jacobian."""
        return _rows(*camera.project(self.points), self.normals, self.targets, self.weights, self.cutoff_px)


@kernel
def _rows(
    pixels: Floats, jacobians: Floats, normals: Floats, targets: Floats, weights: Floats, cutoff_px: float
) -> tuple[Floats, Floats, Floats]:
    misses, says, rows = np.empty(len(pixels)), np.zeros(len(pixels)), np.empty((len(pixels), UNKNOWNS))
    for i in range(len(pixels)):
        along, misses[i] = normals[i, 0] * pixels[i, 0] + normals[i, 1] * pixels[i, 1], np.nan
        for candidate in range(targets.shape[1]):
            miss = along - targets[i, candidate]
            say = weights[i, candidate] * (1 - (miss / cutoff_px) ** 2) ** 2 if abs(miss) < cutoff_px else 0.0
            if say > says[i] or (says[i] == 0 and abs(miss) >= 0 and not abs(misses[i]) < abs(miss)):
                misses[i], says[i] = miss, say
        for k in range(UNKNOWNS):
            rows[i, k] = normals[i, 0] * jacobians[i, 0, k] + normals[i, 1] * jacobians[i, 1, k]
    return misses, says, rows


@kernel
def _normal(misses: Floats, says: Floats, rows: Floats) -> tuple[Floats, Floats, float]:
    hessian, gradient, cost = np.zeros((UNKNOWNS, UNKNOWNS)), np.zeros(UNKNOWNS), 0.0
    for i in range(len(misses)):
        if says[i] > 0:
            cost += says[i] * misses[i] ** 2
            for k in range(UNKNOWNS):
                pull = says[i] * rows[i, k]
                gradient[k] += pull * misses[i]
                for m in range(UNKNOWNS):
                    hessian[k, m] += pull * rows[i, m]
    return hessian, gradient, cost
