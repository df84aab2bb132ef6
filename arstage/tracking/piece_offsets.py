"""Learns how far each piece of furniture stands from where the set file has it."""

from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.tracking.edge_samples import EdgeSamples
from arstage.tracking.line_term import LineTerm
from arstage.tracking.model import Model
from arstage.tracking.projection import CameraState
from arstage.tracking.solver import Normal, invert

_MOST_PIECES = 40
_FIXED = 0.4  # of the model's size: the floor and walls are this large, and are what the stage frame means
_USUAL_SHIFT = 0.0015  # of the model's size
_MEMORY = 0.995  # share of the evidence kept at each lesson
_REPEATED = 0.2  # successive frames repeat each other's errors, so each counts for this much


class PieceOffsets:
    """A shift and a turn on the floor for each loose piece, estimated together with all the poses so far."""

    def __init__(self, model: Model) -> None:
        bounds = np.array([mesh.bounds for mesh in model.meshes])
        sizes = np.linalg.norm(bounds[:, 1] - bounds[:, 0], axis=1)
        order = np.argsort(-sizes)
        has_frame = sizes.max() > _FIXED * model.size
        loose = order[sizes[order] <= _FIXED * model.size][: _MOST_PIECES * has_frame]
        self._slot = np.full(len(sizes), len(loose))  # the last slot is for everything that stays put
        self._slot[loose] = np.arange(len(loose))
        self._middles, self._radii = (
            bounds.mean(axis=1),
            np.linalg.norm((bounds[:, 1] - bounds[:, 0])[:, :2], axis=1) / 2 + 1e-9,
        )
        self._offsets = np.zeros((len(loose) + 1, 3))  # along x, along y, and how far the turn moves a corner
        self._prior = np.eye(3 * len(loose)) / (_USUAL_SHIFT * model.size) ** 2
        self._information, self._pull = np.zeros_like(self._prior), np.zeros(len(self._prior))

    def corrected(self, samples: EdgeSamples) -> EdgeSamples:
        moves = (self._offsets[self._slot[samples.piece], None] @ self._motions(samples))[:, 0]
        return replace(samples, points=samples.points + moves)

    def learn(self, samples: EdgeSamples, edges: LineTerm, others: Normal | None, camera: CameraState) -> None:
        """`edges` was searched from the corrected `samples`; `others` is whatever else fixes the pose by itself."""
        count = len(self._prior)
        if not count:
            return
        others = others or Normal.empty()
        misses, says, rows = edges.rows(camera)
        used = says > 0
        samples, misses, says, rows = samples[used], misses[used], says[used], rows[used, :6]
        by_offset = np.zeros((len(rows), len(self._offsets), 3))
        by_place = rows[:, 3:] @ camera.pose.rotation  # moving a point is moving the camera's frame with it
        by_offset[np.arange(len(rows)), self._slot[samples.piece]] = (self._motions(samples) @ by_place[..., None])[
            ..., 0
        ]
        jacobian = np.column_stack([rows, by_offset.reshape(len(rows), -1)[:, :count]])
        hessian, gradient = (jacobian.T * says) @ jacobian, jacobian.T @ (says * misses)
        through_pose = hessian[6:, :6] @ invert(hessian[:6, :6] + others.hessian[:6, :6] + 1e-6 * np.eye(6))[0]
        information = _REPEATED * (hessian[6:, 6:] - through_pose @ hessian[:6, 6:])
        slope = _REPEATED * (gradient[6:] - through_pose @ (gradient[:6] + others.gradient[:6]))
        if not np.isfinite(information).all():
            return
        self._information = _MEMORY * self._information + information
        self._pull = _MEMORY * self._pull + information @ self._offsets[:-1].ravel() - slope
        self._offsets[:-1] = np.linalg.solve(self._information + self._prior, self._pull).reshape(-1, 3)

    def _motions(self, samples: EdgeSamples) -> Floats:
        """(N, 3, 3): how each point moves with each of its piece's three offsets."""
        arms = (samples.points - self._middles[samples.piece]) / self._radii[samples.piece, None]
        motions = np.zeros((len(samples), 3, 3))
        motions[:, 0, 0] = motions[:, 1, 1] = 1
        motions[:, 2, 0], motions[:, 2, 1] = -arms[:, 1], arms[:, 0]
        return motions
