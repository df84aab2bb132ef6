"""Rigid transforms, named by both frames: `camera_from_stage.apply(point_in_stage)`."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Pose:
    """`rotation` is orthonormal and right-handed. A camera looks along its z, with x right and y down."""

    rotation: Floats
    translation: Floats

    @staticmethod
    def from_vector(vector: ArrayLike) -> Pose:
        """From OpenCV's six numbers: the Rodrigues vector, then the translation."""
        numbers = np.asarray(vector, float).ravel()
        return Pose(cv2.Rodrigues(numbers[:3])[0], numbers[3:].copy())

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
        return np.concatenate([_rotation_vector(self.rotation), self.translation])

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

    @property
    def eye(self) -> Floats:
        """For `camera_from_stage`, where the camera is on the stage."""
        return -self.translation @ self.rotation

    def moved(self, step: Floats) -> Pose:
        """After a small turn and shift (six numbers), both given in the camera's frame."""
        return Pose.from_vector(step) @ self

    def step_to(self, other: Pose) -> Floats:
        """The step for which `self.moved(step)` is `other`."""
        return (other @ self.inverse()).vector()


def _rotation_vector(rotation: Floats) -> Floats:
    # cv2.Rodrigues returns zero below 1e-5 rad, which is a hundredth of a pixel; take small turns from the skew part.
    skew = (rotation[(2, 0, 1), (1, 2, 0)] - rotation[(1, 2, 0), (2, 0, 1)]) / 2
    if skew @ skew < 1e-8 and rotation.trace() > 0:
        return skew
    return cv2.Rodrigues(rotation)[0].ravel()
