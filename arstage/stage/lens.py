"""A camera's lens, in OpenCV's model. The centre of the top left pixel is (0, 0)."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats, Mask
from arstage.base.compiled import kernel
from arstage.base.errors import ArstageError

GUESSED_VIEW_DEG = 72.0  # across the diagonal: between a laptop's camera and a phone's main one
NO_DISTORTION = (0.0,) * 8


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int] | None  # width, height; None where a camera file does not say
    focal: tuple[float, float]  # px
    centre: tuple[float, float]
    distortion: tuple[float, ...] = NO_DISTORTION  # k1 k2 p1 p2 k3 k4 k5 k6

    @staticmethod
    def guess(width: int, height: int) -> Lens:
        focal = float(np.hypot(width, height) / 2 / np.tan(np.radians(GUESSED_VIEW_DEG / 2)))
        return Lens((width, height), (focal, focal), ((width - 1) / 2, (height - 1) / 2))

    def for_picture(self, width: int, height: int) -> Lens:
        """This lens for a picture of the same shape at another size."""
        if self.size is None:
            if abs(self.centre[0] / width - 0.5) > 0.15 or abs(self.centre[1] / height - 0.5) > 0.15:
                raise ArstageError(
                    f"The camera file gives no picture size, and its lens does not fit this {width}×{height} "
                    "picture. Add image_width and image_height to the file."
                )
            return replace(self, size=(width, height))
        across, down = width / self.size[0], height / self.size[1]
        if abs(across / down - 1) > 0.01:
            raise ArstageError(
                f"The camera file is for a {self.size[0]}×{self.size[1]} picture, and this one is {width}×{height}, "
                "a different shape. Use a camera file made for this shape, or drop it with: "
                "arstage change SHOW --camera none"
            )
        centre = ((self.centre[0] + 0.5) * across - 0.5, (self.centre[1] + 0.5) * down - 0.5)
        return Lens((width, height), (self.focal[0] * across, self.focal[1] * down), centre, self.distortion)

    @property
    def width(self) -> int:
        return self.size[0] if self.size else round(2 * self.centre[0] + 1)

    @property
    def height(self) -> int:
        return self.size[1] if self.size else round(2 * self.centre[1] + 1)

    @cached_property
    def matrix(self) -> Floats:
        return np.array([[self.focal[0], 0, self.centre[0]], [0, self.focal[1], self.centre[1]], [0, 0, 1]])

    @cached_property
    def reach(self) -> float:
        """The radius, as the tangent of the angle off axis, out to which the distortion formula is used.

        Some way past the picture's corners the polynomial folds back and would bring far-off points into view,
        so beyond this radius its factor is held constant.
        """
        corner = np.hypot(
            max(self.centre[0], self.width - self.centre[0]) / self.focal[0],
            max(self.centre[1], self.height - self.centre[1]) / self.focal[1],
        )
        radii = np.linspace(0, 3 * corner, 301)
        bent = radii * self._radial(radii**2)
        ends = np.append((np.diff(bent) <= 0) | (bent[:-1] > 1.25 * corner), True)
        return float(radii[max(int(ends.argmax()), 1)])

    @cached_property
    def packed(self) -> Floats:
        """For kernels and shaders: fx fy cx cy, the eight coefficients, the reach squared, and the height."""
        return np.array([*self.focal, *self.centre, *self.distortion, self.reach**2, self.height], float)

    def project(self, points_in_camera: ArrayLike) -> Floats:
        """Pixels, (..., 2). Points behind the camera land far outside the picture."""
        points = np.asarray(points_in_camera, float)
        depth = np.maximum(points[..., 2], 1e-9)
        x, y = points[..., 0] / depth, points[..., 1] / depth
        squared = x * x + y * y
        held = np.minimum(1, self.reach**2 / np.maximum(squared, 1e-12))
        radial, (p1, p2) = self._radial(squared * held), self.distortion[2:4]
        bent_x = x * radial + held * (2 * p1 * x * y + p2 * (squared + 2 * x * x))
        bent_y = y * radial + held * (2 * p2 * x * y + p1 * (squared + 2 * y * y))
        return np.stack([bent_x, bent_y], axis=-1) * self.focal + self.centre

    def sees(self, points_in_camera: Floats) -> Mask:
        pixels = self.project(points_in_camera)
        return (points_in_camera[..., 2] > 0) & ((pixels >= 0) & (pixels < (self.width, self.height))).all(axis=-1)

    def rays(self, pixels: ArrayLike) -> Floats:
        """Directions in the camera's frame, (N, 3) with z = 1."""
        flat = np.asarray(pixels, float).reshape(-1, 1, 2)
        if not len(flat):
            return np.zeros((0, 3))
        # OpenCV's default of five iterations leaves whole pixels of error in a wide lens's corners.
        criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-4)
        undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)  # merged in OpenCV 5
        ideal = undistort(flat, self.matrix, np.array(self.distortion), R=None, P=None, criteria=criteria)
        return np.column_stack([ideal.reshape(-1, 2), np.ones(len(flat))])

    def _radial(self, squared: Floats) -> Floats:
        k1, k2, _, _, k3, k4, k5, k6 = self.distortion
        above = 1 + squared * (k1 + squared * (k2 + squared * k3))
        return above / (1 + squared * (k4 + squared * (k5 + squared * k6)))


@kernel
def to_pixel(lens: Floats, x: float, y: float) -> tuple[float, float]:
    """`Lens.project` for the ray (x, y, 1). `lens` is `Lens.packed`."""
    squared = x * x + y * y
    held = min(1.0, lens[12] / max(squared, 1e-12))
    s = squared * held
    radial = (1 + s * (lens[4] + s * (lens[5] + s * lens[8]))) / (1 + s * (lens[9] + s * (lens[10] + s * lens[11])))
    bent_x = x * radial + held * (2 * lens[6] * x * y + lens[7] * (squared + 2 * x * x))
    bent_y = y * radial + held * (2 * lens[7] * x * y + lens[6] * (squared + 2 * y * y))
    return lens[0] * bent_x + lens[2], lens[1] * bent_y + lens[3]
