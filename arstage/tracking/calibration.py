"""What tracking learns about the camera as it goes: its rolling shutter and, if the lens was guessed, the lens."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import Term, invert, linearise

# Readout time (s), log of the focal length over the guess, and k1.
_EXPECTED = np.array([0.015, 0.0, 0.0])
_SPREAD = np.array([0.01, 0.2, 0.05])
_LEAST, _MOST = np.array([0.0, -0.9, -0.45]), np.array([0.04, 1.1, 0.3])
_MEMORY = 0.99  # share of the evidence kept at each lesson
_LONGEST_SPAN_S = 0.25  # over which a velocity is taken


class Calibration:
    def __init__(self, lens: Lens, learn_lens: bool) -> None:
        self.lens = self._first_lens = lens
        self.is_new = learn_lens  # the lens is still the bare guess
        self._readout_s, self._count = float(_EXPECTED[0]), 3 if learn_lens else 1
        self._information, self._pull = np.zeros((self._count, self._count)), np.zeros(self._count)
        self._recent: list[tuple[Sequence[Term], CameraState, float]] = []

    def camera_at(self, pose: Pose) -> CameraState:
        return CameraState(pose, self.lens, readout_s=self._readout_s)

    def applied_to(self, camera: CameraState) -> CameraState:
        return replace(camera, lens=self.lens, readout_s=self._readout_s)

    def adopt(self, lens: Lens) -> None:
        """Start from a lens that `with_fitted_lens` gave."""
        if self.is_new and lens != self._first_lens:
            self.lens, self.is_new = lens, False

    def with_fitted_lens(self, terms: Sequence[Term], camera: CameraState, rounds: int = 2) -> CameraState:
        """The lens and pose that best fit one frame. Nothing is learned, since the pose may prove to be wrong."""
        for _ in range(rounds):
            camera = self._refitted(terms, camera, 0.0)[0]
        return camera

    def observe(self, terms: Sequence[Term], camera: CameraState, time_s: float) -> None:
        """Take note of a well-tracked frame. Some are learned from, once the poses on both sides are known.

        The solver's own velocity will not do: it trades off against the readout time, and inflates it.
        """
        self._recent.append((terms, camera, time_s))
        if len(self._recent) == 3:
            (_, before, start_s), (terms, middle, _), (_, after, end_s) = self._recent
            if 0 < end_s - start_s < _LONGEST_SPAN_S:
                middle = replace(middle, velocity=before.pose.step_to(after.pose) / (end_s - start_s))
                camera, self._information, self._pull = self._refitted(terms, middle, _MEMORY)
                self.lens, self._readout_s, self.is_new = camera.lens, camera.readout_s, False
            self._recent.clear()

    def _refitted(
        self, terms: Sequence[Term], camera: CameraState, memory: float
    ) -> tuple[CameraState, Floats, Floats]:
        """What one frame says, whatever its pose was (the Schur complement), added to what earlier frames said."""
        count, normal, lens = self._count, linearise(terms, camera), camera.lens
        mine = slice(MOTION, MOTION + count)
        values = np.array([camera.readout_s, np.log(lens.focal[0] / self._first_lens.focal[0]), lens.distortion[0]])[
            :count
        ]
        covariance = invert(normal.hessian[:6, :6] + 1e-6 * np.eye(6))[0]
        through_pose = normal.hessian[mine, :6] @ covariance
        sharpness = normal.hessian[mine, mine] - through_pose @ normal.hessian[:6, mine]
        slope = normal.gradient[mine] - through_pose @ normal.gradient[:6]
        information, pull = memory * self._information + sharpness, memory * self._pull + sharpness @ values - slope
        prior = _SPREAD[:count] ** -2
        fitted = invert(information + np.diag(prior))[0] @ (pull + prior * _EXPECTED[:count])
        if not np.isfinite(fitted).all():
            return camera, self._information, self._pull
        fitted = fitted.clip(_LEAST[:count], _MOST[:count])
        if count > 1:
            focal = self._first_lens.focal[0] * float(np.exp(fitted[1]))
            lens = replace(lens, focal=(focal, focal), distortion=(float(fitted[2]), *lens.distortion[1:]))
        pose = camera.pose.moved(-covariance @ normal.gradient[:6] - (fitted - values) @ through_pose)
        return CameraState(pose, lens, camera.velocity, float(fitted[0])), information, pull
