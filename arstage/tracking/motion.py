"""Smoothing by uncertainty: an interacting multiple-model Kalman filter over pose and velocity.

Several models run side by side, from a camera at rest to one being whipped round, and each is believed as far as
it predicts the evidence. So a tripod's frames are averaged over seconds, and a hand is followed without lag.
"""

from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import Prior, Solution

# Angular acceleration of each model, rad/s². Shifts are scaled by the distance to the stage. The first is at rest.
_ACCELERATIONS = np.array([0.0, 0.1, 0.5, 2.5, 15.0])
_CREEP = 2e-5  # rad/√s that a camera at rest may drift
_SWITCH = 0.01  # chance that another model takes over at a frame
_MODELS = len(_ACCELERATIONS)
_TRANSITIONS = np.full((_MODELS, _MODELS), _SWITCH / _MODELS) + (1 - _SWITCH) * np.eye(_MODELS)
_UNKNOWN_SPEED = 0.1  # rad/s, on first sight


def vague_prior(camera: CameraState, distance: float) -> Prior:
    """For a camera just found: anywhere near here, and not moving fast."""
    spread = np.kron([1.0, _UNKNOWN_SPEED], _scales(distance))
    return Prior(replace(camera, velocity=np.zeros(6)), np.diag(spread**-2))


class MotionFilter:
    """Call `predict` and then `update` for each frame. `distance` is from the camera to the stage, in metres."""

    def __init__(self, first: Solution, time_s: float, distance: float) -> None:
        self.camera, self.time_s, self.distance = first.camera, time_s, distance
        self.covariance: Floats = np.linalg.inv(first.total.hessian[:MOTION, :MOTION])
        self._beliefs: Floats = np.full(_MODELS, 1 / _MODELS)
        self._offsets: Floats = np.zeros((_MODELS, MOTION))  # each model's state, as a step from `camera`
        self._covariances: Floats = np.tile(self.covariance, (_MODELS, 1, 1))

    def predict(self, time_s: float) -> Prior:
        """Advance to `time_s`. The prior is the most agile model's, so that it never overrules the picture."""
        elapsed = max(time_s - self.time_s, 1e-3)
        shares = _TRANSITIONS * self._beliefs
        self._beliefs = shares.sum(axis=1)
        offsets, covariances = _merge(shares / self._beliefs[:, None], self._offsets, self._covariances)

        advance = np.tile(np.eye(MOTION), (_MODELS, 1, 1))
        advance[1:, :6, 6:] = elapsed * np.eye(6)
        advance[0, 6:, 6:] = 0
        velocity = np.concatenate([np.zeros(6), self.camera.velocity])
        drift = elapsed * self.camera.velocity
        self._offsets = np.einsum("mij,mj->mi", advance, offsets + velocity) - np.append(drift, self.camera.velocity)
        self._covariances = advance @ covariances @ advance.transpose(0, 2, 1) + self._noise(elapsed)
        self.camera, self.time_s = replace(self.camera, pose=self.camera.pose.moved(drift)), time_s
        return Prior(self.camera, np.linalg.inv(self._covariances[-1]))

    def update(self, solution: Solution) -> None:
        information = solution.evidence.hessian[:MOTION, :MOTION]
        offsets = self._offsets - self.camera.step_to(solution.camera)
        gradient = solution.evidence.gradient[:MOTION]
        pulls = -gradient - offsets @ information
        shrink = np.eye(MOTION) + self._covariances @ information
        covariances = np.linalg.solve(shrink, self._covariances)
        steps = np.einsum("mij,mj->mi", covariances, pulls)
        surprise = (offsets * (gradient - pulls) - pulls * steps).sum(axis=1) + np.linalg.slogdet(shrink)[1]
        beliefs = self._beliefs * np.exp((surprise.min() - surprise) / 2)
        self._beliefs = beliefs / beliefs.sum()
        self._covariances = (covariances + covariances.transpose(0, 2, 1)) / 2
        (mean,), (self.covariance,) = _merge(self._beliefs[None], offsets + steps, self._covariances)
        self.camera, self._offsets = solution.camera.moved(mean), offsets + steps - mean

    def _noise(self, elapsed: float) -> Floats:
        jolt = np.array([[elapsed**2 / 3, elapsed / 2], [elapsed / 2, 1]]) * elapsed**2
        kinds = _ACCELERATIONS[:, None, None] ** 2 * jolt + np.eye(2) * _CREEP**2 * elapsed
        return np.einsum("mab,ij->maibj", kinds, np.diag(_scales(self.distance) ** 2)).reshape(-1, MOTION, MOTION)


def _scales(distance: float) -> Floats:
    return np.array([1, 1, 1, distance, distance, distance])


def _merge(shares: Floats, means: Floats, covariances: Floats) -> tuple[Floats, Floats]:
    """For each row of `shares`, the one Gaussian that matches that mixture of the models."""
    merged = shares @ means
    apart = means - merged[:, None]
    between = (apart * shares[..., None]).transpose(0, 2, 1) @ apart
    return merged, (shares @ covariances.reshape(len(means), -1)).reshape(between.shape) + between
