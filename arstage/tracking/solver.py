"""One robust least-squares solve for the camera. Each kind of evidence is a `Term`; their normal equations are summed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from arstage.base.arrays import Floats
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
    return sum((term.linearise(camera) for term in terms), Normal.empty())


def solve(terms: Sequence[Term], prior: Prior, start: CameraState, iterations: int = 10) -> Solution:
    """Gauss-Newton with reweighting, over pose and velocity. The prior keeps it solvable with little evidence."""
    camera = start
    for remaining in reversed(range(iterations)):
        evidence = linearise(terms, camera)
        total = evidence + prior.linearise(camera)
        step = -np.linalg.solve(total.hessian[:MOTION, :MOTION], total.gradient[:MOTION])
        if not remaining or not -step @ total.gradient[:MOTION] > _SETTLED:
            break
        camera = camera.moved(step)
    return Solution(camera, evidence, total)
