"""One robust least-squares solve for the camera. Each kind of evidence is a `Term`, and the terms are summed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Protocol

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.tracking.projection import MOTION, UNKNOWNS, CameraState

_SETTLED = 0.2  # a step's squared length, in standard deviations, below which iterating stops


@dataclass(frozen=True, eq=False)
class Normal:
    """Normal equations over all the unknowns: the cost of a step `s` is `cost + 2 gradient·s + s·hessian·s`."""

    hessian: Floats
    gradient: Floats
    cost: float

    @staticmethod
    def empty() -> Normal:
        return Normal(np.zeros((UNKNOWNS, UNKNOWNS)), np.zeros(UNKNOWNS), 0.0)

    def __add__(self, other: Normal) -> Normal:
        return Normal(self.hessian + other.hessian, self.gradient + other.gradient, self.cost + other.cost)


class Term(Protocol):
    def linearise(self, camera: CameraState) -> Normal:
        """Residuals in standard deviations, with the term's own robust weights applied."""
        ...


@dataclass(frozen=True, eq=False)
class Prior:
    """What was expected before looking at the picture."""

    expected: CameraState
    information: Floats  # (MOTION, MOTION)

    def linearise(self, camera: CameraState) -> Normal:
        normal, offset = Normal.empty(), self.expected.step_to(camera)
        normal.hessian[:MOTION, :MOTION] = self.information
        normal.gradient[:MOTION] = self.information @ offset
        return Normal(normal.hessian, normal.gradient, float(offset @ normal.gradient[:MOTION]))


@dataclass(frozen=True, eq=False)
class Solution:
    camera: CameraState
    evidence: Normal  # the picture's terms at `camera`
    total: Normal  # the same with the prior


def linearise(terms: Sequence[Term], camera: CameraState) -> Normal:
    return reduce(add, (term.linearise(camera) for term in terms))


def solve(terms: Sequence[Term], prior: Prior, start: CameraState, iterations: int = 10) -> Solution:
    """Gauss-Newton with reweighting, over pose and velocity. The prior keeps it solvable with little evidence."""
    camera = start
    for remaining in reversed(range(iterations)):
        evidence = linearise(terms, camera)
        total = evidence + prior.linearise(camera)
        step = -invert(total.hessian[:MOTION, :MOTION].copy())[0] @ total.gradient[:MOTION]
        if not remaining or not -step @ total.gradient[:MOTION] > _SETTLED:
            break
        camera = camera.moved(step)
    return Solution(camera, evidence, total)


@kernel
def invert(matrix: Floats) -> tuple[Floats, float]:
    """The inverse and log determinant of a positive definite matrix. At this size numpy is mostly overhead."""
    inverse, log_determinant = matrix.copy(), 0.0
    for pivot in range(len(matrix)):
        scale, inverse[pivot, pivot] = inverse[pivot, pivot], 1.0
        log_determinant += np.log(scale)
        for column in range(len(matrix)):
            inverse[pivot, column] /= scale
        for row in range(len(matrix)):
            if row != pivot:
                factor, inverse[row, pivot] = inverse[row, pivot], 0.0
                for column in range(len(matrix)):
                    inverse[row, column] -= factor * inverse[pivot, column]
    return inverse, log_determinant
