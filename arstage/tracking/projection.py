"""Where stage points land in the picture, and how that changes with every unknown. All evidence goes through here."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.stage.lens import Lens, to_pixel
from arstage.stage.pose import Pose

# Columns of every Jacobian: steps of the pose (6) and its velocity (6), then readout time, log focal length and k1.
MOTION = 12
UNKNOWNS = 15


@dataclass(frozen=True, eq=False)
class CameraState:
    """The camera during one frame. A rolling shutter sees each row at its own moment, so velocity matters too."""

    pose: Pose  # camera_from_stage, at the middle row
    lens: Lens
    velocity: Floats = field(default_factory=lambda: np.zeros(6))  # `Pose.moved` steps a second
    readout_s: float = 0.0  # from the top row to the bottom one

    def moved(self, step: Floats) -> CameraState:
        return replace(self, pose=self.pose.moved(step[:6]), velocity=self.velocity + step[6:MOTION])

    def step_to(self, other: CameraState) -> Floats:
        return np.concatenate([self.pose.step_to(other.pose), other.velocity - self.velocity])

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """Pixels (..., 2) and Jacobians (..., 2, UNKNOWNS) for stage points. Those behind land far outside."""
        pose = self.pose
        pixels, jacobians = _project(
            points.reshape(-1, 3), pose.rotation, pose.translation, self.velocity, self.readout_s, self.lens.packed
        )
        return pixels.reshape(*points.shape[:-1], 2), jacobians.reshape(*points.shape[:-1], 2, UNKNOWNS)


@kernel
def to_rays(lens: Floats, pixels: Floats) -> Floats:
    """The (x, y) of `Lens.rays`, for pixels (N, 2)."""
    rays = np.zeros((len(pixels), 2))
    for i in range(len(pixels)):
        for _ in range(50):
            x, y = to_pixel(lens, rays[i, 0], rays[i, 1])
            rays[i, 0] += (pixels[i, 0] - x) / lens[0]
            rays[i, 1] += (pixels[i, 1] - y) / lens[1]
            if abs(pixels[i, 0] - x) + abs(pixels[i, 1] - y) < 1e-3:
                break
    return rays


@kernel
def _project(
    points: Floats, rotation: Floats, translation: Floats, velocity: Floats, readout_s: float, lens: Floats
) -> tuple[Floats, Floats]:
    pixels, jacobians, nudge = np.empty((len(points), 2)), np.empty((len(points), 2, UNKNOWNS)), 1e-6
    for i in range(len(points)):
        x, y, z = translation[0], translation[1], translation[2]
        for k in range(3):
            x, y, z = (
                x + rotation[0, k] * points[i, k],
                y + rotation[1, k] * points[i, k],
                z + rotation[2, k] * points[i, k],
            )
        z = max(z, 1e-9)
        row_share = min(max(to_pixel(lens, x / z, y / z)[1] / lens[13], 0.0), 1.0) - 0.5
        delay_s = row_share * readout_s
        speed_x = velocity[1] * z - velocity[2] * y + velocity[3]
        speed_y = velocity[2] * x - velocity[0] * z + velocity[4]
        speed_z = velocity[0] * y - velocity[1] * x + velocity[5]
        depth = max(z + delay_s * speed_z, 1e-9)
        u, v = (x + delay_s * speed_x) / depth, (y + delay_s * speed_y) / depth
        here, right, below = to_pixel(lens, u, v), to_pixel(lens, u + nudge, v), to_pixel(lens, u, v + nudge)
        for axis in range(2):
            by_x, by_y = (right[axis] - here[axis]) / nudge / depth, (below[axis] - here[axis]) / nudge / depth
            by_z = -(by_x * u + by_y * v)
            row = jacobians[i, axis]
            row[0], row[1], row[2] = by_z * y - by_y * z, by_x * z - by_z * x, by_y * x - by_x * y
            row[3], row[4], row[5] = by_x, by_y, by_z
            for k in range(6):
                row[6 + k] = row[k] * delay_s
            row[12] = row_share * (by_x * speed_x + by_y * speed_y + by_z * speed_z)
            row[13] = here[axis] - lens[2 + axis]
            row[14] = lens[axis] * (v if axis else u) * min(u * u + v * v, lens[12])
            pixels[i, axis] = here[axis]
    return pixels, jacobians
