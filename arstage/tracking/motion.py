"""Smoothing by uncertainty: an interacting multiple-model Kalman filter over pose and velocity.

Several models run side by side, from a camera at rest to one being whipped round, and each is believed as far as
it predicts the evidence. So a tripod's frames are averaged over seconds, and a hand is followed without lag.
"""

from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import Prior, Solution, invert

# Angular acceleration of each model, rad/s². Shifts are scaled by the distance to the stage. The first is at rest.
_ACCELERATIONS = np.array([0.0, 0.1, 0.5, 2.5, 15.0])
_CREEP = 2e-5  # rad/√s that a camera at rest may drift
_SWITCH = 0.01  # chance that another model takes over at a frame
_MODELS = len(_ACCELERATIONS)
_TRANSITIONS = np.full((_MODELS, _MODELS), _SWITCH / _MODELS) + (1 - _SWITCH) * np.eye(_MODELS)
_UNKNOWN_SPEED = 0.1  # rad/s, on first sight


def vague_prior(camera: CameraState, distance: float, angle: float = 1.0, pan: float = 0.0) -> Prior:
    """For a camera just found: about that near its pose, and at rest but for panning by about `pan` rad/s."""
    covariance = np.diag(np.repeat([angle, angle * distance, _UNKNOWN_SPEED, _UNKNOWN_SPEED * distance], 3) ** 2)
    covariance[6:9, 6:9] += pan**2 * np.outer(camera.pose.rotation[:, 2], camera.pose.rotation[:, 2])
    return Prior(replace(camera, velocity=np.zeros(6)), invert(covariance)[0])


class MotionFilter:
    """Call `predict` and then `update` for each frame. `distance` is from the camera to the stage, in metres."""

    def __init__(self, first: Solution, time_s: float, distance: float) -> None:
        self.camera, self.time_s, self.distance = first.camera, time_s, distance
        self.covariance: Floats = invert(first.total.hessian[:MOTION, :MOTION].copy())[0]
        self._beliefs: Floats = np.full(_MODELS, 1 / _MODELS)
        self._offsets: Floats = np.zeros((_MODELS, MOTION))  # each model's state, as a step from `camera`
        self._covariances: Floats = np.tile(self.covariance, (_MODELS, 1, 1))

    def predict(self, time_s: float) -> Prior:
        """Advance to `time_s`. The prior is the most agile model's, so that it never overrules the picture."""
        elapsed = max(time_s - self.time_s, 1e-3)
        shares = _TRANSITIONS * self._beliefs
        self._beliefs = shares.sum(axis=1)
        self._offsets, self._covariances = _merge(shares / self._beliefs[:, None], self._offsets, self._covariances)
        _advance(self._offsets, self._covariances, self.camera.velocity, elapsed, self.distance)
        self.camera = replace(self.camera, pose=self.camera.pose.moved(elapsed * self.camera.velocity))
        self.time_s = time_s
        return Prior(self.camera, invert(self._covariances[-1])[0])

    def update(self, solution: Solution) -> None:
        offsets = self._offsets - self.camera.step_to(solution.camera)
        surprise = _absorb(offsets, self._covariances, solution.evidence.hessian, solution.evidence.gradient)
        beliefs = self._beliefs * np.exp((surprise.min() - surprise) / 2)
        self._beliefs = beliefs / beliefs.sum()
        (mean,), (self.covariance,) = _merge(self._beliefs[None], offsets, self._covariances)
        self.camera, self._offsets = solution.camera.moved(mean), offsets - mean


@kernel
def _merge(shares: Floats, means: Floats, covariances: Floats) -> tuple[Floats, Floats]:
    """For each row of `shares`, the one Gaussian that matches that mixture of the models."""
    merged, spread = np.zeros((len(shares), MOTION)), np.zeros((len(shares), MOTION, MOTION))
    for row in range(len(shares)):
        for model in range(_MODELS):
            for i in range(MOTION):
                merged[row, i] += shares[row, model] * means[model, i]
        for model in range(_MODELS):
            for i in range(MOTION):
                for j in range(MOTION):
                    apart = (means[model, i] - merged[row, i]) * (means[model, j] - merged[row, j])
                    spread[row, i, j] += shares[row, model] * (covariances[model, i, j] + apart)
    return merged, spread


@kernel
def _advance(offsets: Floats, covariances: Floats, velocity: Floats, elapsed: float, distance: float) -> None:
    """Each model's prediction, in place, as a step from a camera that carries on at `velocity`."""
    for model in range(_MODELS):
        offset, covariance = offsets[model], covariances[model]
        carried, kept = (elapsed, 1.0) if model else (0.0, 0.0)
        for i in range(6):
            speed = velocity[i] + offset[6 + i]
            offset[i], offset[6 + i] = offset[i] + carried * speed - elapsed * velocity[i], kept * speed - velocity[i]
            for j in range(MOTION):
                covariance[i, j] += carried * covariance[6 + i, j]
                covariance[6 + i, j] *= kept
        for i in range(6):
            for j in range(MOTION):
                covariance[j, i] += carried * covariance[j, 6 + i]
                covariance[j, 6 + i] *= kept
        for i in range(6):
            scale = distance**2 if i >= 3 else 1.0
            jolt, creep = (_ACCELERATIONS[model] * elapsed) ** 2 * scale, _CREEP**2 * elapsed * scale
            # A quarter would be constant acceleration through the frame, and a third white noise.
            covariance[i, i] += jolt * elapsed**2 * 0.27 + creep
            covariance[i, 6 + i] += jolt * elapsed / 2
            covariance[6 + i, i] += jolt * elapsed / 2
            covariance[6 + i, 6 + i] += jolt + creep


@kernel
def _absorb(offsets: Floats, covariances: Floats, hessian: Floats, gradient: Floats) -> Floats:
    """Each model's Kalman update, in place. Returns how much the evidence surprised it: -2 log likelihood."""
    surprise, pull = np.zeros(_MODELS), np.empty(MOTION)
    for model in range(_MODELS):
        information, log_spread = invert(covariances[model])
        for i in range(MOTION):
            pull[i] = -gradient[i]
            for j in range(MOTION):
                information[i, j] += hessian[i, j]
                pull[i] -= hessian[i, j] * offsets[model, j]
        covariance, log_sharpness = invert(information)
        surprise[model] = log_spread + log_sharpness
        for i in range(MOTION):
            step = 0.0
            for j in range(MOTION):
                step += covariance[i, j] * pull[j]
                covariances[model, i, j] = (covariance[i, j] + covariance[j, i]) / 2
            surprise[model] += offsets[model, i] * (gradient[i] - pull[i]) - pull[i] * step
            offsets[model, i] += step
    return surprise
