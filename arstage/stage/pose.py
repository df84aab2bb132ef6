"""Rigid transforms, named by both frames: `camera_from_stage.apply(point_in_stage)`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel


@dataclass(frozen=True, eq=False)
class Pose:
    """`rotation` is orthonormal and right-handed. A camera looks along its z, with x right and y down."""

    rotation: Floats
    translation: Floats

    @staticmethod
    def from_vector(vector: ArrayLike) -> Pose:
        """From OpenCV's six numbers: the Rodrigues vector, then the translation."""
        return _IDENTITY.moved(np.asarray(vector, float).flatten())

    @staticmethod
    def looking(eye: ArrayLike, target: ArrayLike) -> Pose:
        """`camera_from_stage` for an upright camera at `eye` that looks at `target`."""
        position = np.asarray(eye, float)
        forward = np.asarray(target, float) - position
        right = np.cross(forward, (0, 0, 1)) if forward[:2].any() else np.array([1.0, 0, 0])
        rotation = np.array([right, np.cross(forward, right), forward])
        rotation /= np.linalg.norm(rotation, axis=1, keepdims=True)
        return Pose(rotation, -rotation @ position)

    def vector(self) -> Floats:
        return _IDENTITY.step_to(self)

    def matrix(self) -> Floats:
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = self.rotation, self.translation
        return matrix

    def apply(self, points: ArrayLike) -> Floats:
        return np.asarray(points, float) @ self.rotation.T + self.translation

    def inverse(self) -> Pose:
        return Pose(self.rotation.T.copy(), self.eye)

    def __matmul__(self, other: Pose) -> Pose:
        return Pose(self.rotation @ other.rotation, self.apply(other.translation))

    @cached_property
    def eye(self) -> Floats:
        """For `camera_from_stage`, where the camera is on the stage."""
        return -self.translation @ self.rotation

    def moved(self, step: Floats) -> Pose:
        """After a small turn and shift (six numbers), both given in the camera's frame."""
        return Pose(*_moved(self.rotation, self.translation, step))

    def step_to(self, other: Pose) -> Floats:
        """The step for which `self.moved(step)` is `other`."""
        return _step_between(self.rotation, self.translation, other.rotation, other.translation)


_IDENTITY = Pose(np.eye(3), np.zeros(3))


@kernel
def transformed(matrix: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    """`Pose.apply` for kernels, by the first three rows of any matrix."""
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3],
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3],
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3],
    )


@kernel
def _moved(rotation: Floats, translation: Floats, step: Floats) -> tuple[Floats, Floats]:
    """Rodrigues' formula, applied to each column of the rotation and to the translation."""
    x, y, z = step[0], step[1], step[2]
    angle = np.sqrt(x * x + y * y + z * z)
    sine, versine = (np.sin(angle) / angle, (1 - np.cos(angle)) / angle**2) if angle > 1e-5 else (1.0, 0.5)
    turned, shifted = np.empty((3, 3)), np.empty(3)
    for column in range(4):
        a, b, c = (
            (rotation[0, column], rotation[1, column], rotation[2, column])
            if column < 3
            else (translation[0], translation[1], translation[2])
        )
        d, e, f = y * c - z * b, z * a - x * c, x * b - y * a
        once, twice = (d, e, f), (y * f - z * e, z * d - x * f, x * e - y * d)
        for row, start in enumerate((a, b, c)):
            value = start + sine * once[row] + versine * twice[row]
            if column < 3:
                turned[row, column] = value
            else:
                shifted[row] = value + step[3 + row]
    return turned, shifted


@kernel
def _step_between(rotation: Floats, translation: Floats, to_rotation: Floats, to_translation: Floats) -> Floats:
    turn, step = np.zeros((3, 3)), np.empty(6)
    for i in range(3):
        step[3 + i] = to_translation[i]
        for j in range(3):
            for k in range(3):
                turn[i, j] += to_rotation[i, k] * rotation[j, k]
            step[3 + i] -= turn[i, j] * translation[j]
    for i in range(3):
        step[i] = (turn[(i + 2) % 3, (i + 1) % 3] - turn[(i + 1) % 3, (i + 2) % 3]) / 2
    sine, cosine = np.sqrt(step[0] ** 2 + step[1] ** 2 + step[2] ** 2), (turn[0, 0] + turn[1, 1] + turn[2, 2] - 1) / 2
    angle = np.arctan2(sine, cosine)
    if cosine > -0.9:
        for i in range(3):
            step[i] *= angle / sine if sine > 1e-9 else 1.0
        return step
    # Near half a turn the skew part vanishes, so read the axis from the symmetric part.
    main = 0 if turn[0, 0] >= max(turn[1, 1], turn[2, 2]) else 1 if turn[1, 1] >= turn[2, 2] else 2
    scale = (angle if step[main] >= 0 else -angle) / np.sqrt((turn[main, main] - cosine) * (1 - cosine))
    for i in range(3):
        step[i] = ((turn[i, main] + turn[main, i]) / 2 - (cosine if i == main else 0.0)) * scale
    return step
