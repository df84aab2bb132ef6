"""What tracking learns about the camera as it goes: its rolling shutter and, if the lens was guessed, the lens."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arstage.stage.lens import Lens
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import Term, linearise

# Readout time (s), log of the focal length over the guess, and k1.
_EXPECTED = np.array([0.015, 0.0, 0.0])
_SPREAD = np.array([0.01, 0.2, 0.05])
_LEAST, _MOST = np.array([0.0, -0.9, -0.45]), np.array([0.04, 1.1, 0.3])
_MEMORY = 0.99  # share of the evidence kept at each lesson
_LONGEST_SPAN_S = 0.25  # over which a velocity is taken


class Calibration:
    def __init__(self, lens: Lens, learn_lens: bool) -> None:
        self.lens = self._first_lens = lens
        self._count = 3 if learn_lens else 1
        self._values = _EXPECTED.copy()
        self._information, self._pull = np.zeros((self._count, self._count)), np.zeros(self._count)
        self._recent: list[tuple[Sequence[Term], CameraState, float]] = []

    def applied_to(self, camera: CameraState) -> CameraState:
        return replace(camera, lens=self.lens, readout_s=float(self._values[0]))

    def observe(self, terms: Sequence[Term], camera: CameraState, time_s: float) -> None:
        """Take note of a well-tracked frame. Some are learned from, once the poses on both sides are known.

        The solver's own velocity will not do: it trades off against the readout time, and inflates it.
        """
        self._recent.append((terms, camera, time_s))
        if len(self._recent) == 3:
            (_, before, start_s), (terms, middle, _), (_, after, end_s) = self._recent
            if 0 < end_s - start_s < _LONGEST_SPAN_S:
                self.learn(terms, replace(middle, velocity=before.pose.step_to(after.pose) / (end_s - start_s)))
            self._recent.clear()

    def learn(self, terms: Sequence[Term], camera: CameraState, memory: float = _MEMORY) -> None:
        """Add what one frame says, whatever its pose was (the Schur complement), to what earlier frames said."""
        count, normal = self._count, linearise(terms, self.applied_to(camera))
        mine = slice(MOTION, MOTION + count)
        through_pose = np.linalg.solve(normal.hessian[:6, :6], normal.hessian[:6, mine]).T
        information = normal.hessian[mine, mine] - through_pose @ normal.hessian[:6, mine]
        slope = normal.gradient[mine] - through_pose @ normal.gradient[:6]
        self._information = memory * self._information + information
        self._pull = memory * self._pull + information @ self._values[:count] - slope
        prior = _SPREAD[:count] ** -2
        self._values[:count] = np.linalg.solve(
            self._information + np.diag(prior), self._pull + prior * _EXPECTED[:count]
        )
        self._values = np.clip(self._values, _LEAST, _MOST)
        if count > 1:
            focal = self._first_lens.focal[0] * float(np.exp(self._values[1]))
            distortion = (float(self._values[2]), *self._first_lens.distortion[1:])
            self.lens = replace(self._first_lens, focal=(focal, focal), distortion=distortion)
