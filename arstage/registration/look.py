"""One tracked frame, as those who watch for moving things use it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.raycast import RayCaster
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid

_SMALL_WIDTH, _RAYS_ACROSS = 320, 64  # of the picture in which changes are sought, and of its depth map
_CHANGE = 12  # levels, in any one colour
_FAR_M = 60.0


@dataclass(frozen=True, eq=False)
class Look:
    picture: Picture
    lens: Lens
    pose: Pose
    time_s: float

    @cached_property
    def camera(self) -> CameraState:
        return CameraState(self.pose, self.lens)

    @cached_property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.picture)

    @cached_property
    def small(self) -> Picture:
        size = _SMALL_WIDTH, round(_SMALL_WIDTH * self.lens.height / self.lens.width)
        return cv2.GaussianBlur(cv2.resize(self.picture, size, interpolation=cv2.INTER_AREA), (3, 3), 0)

    def pixels(self, points: Floats) -> Floats:
        return self.lens.project(self.pose.apply(points))

    def rays(self, pixels: Floats) -> Floats:
        """Directions on the stage, (N, 3)."""
        return self.lens.rays(pixels) @ self.pose.rotation

    def on_plane(self, pixels: Floats, point: Floats, normal: Floats) -> Floats:
        rays, eye = self.rays(pixels), self.pose.eye
        return eye + rays * ((point - eye) @ normal / (rays @ normal + 1e-12))[:, None]

    def surface_at(self, pixel: Floats, surfaces: RayCaster) -> tuple[Floats, Floats] | None:
        """The point that the pixel shows, and the normal there on the camera's side."""
        ray = self.rays(pixel)
        (reach,), (face,) = surfaces.cast(self.pose.eye, ray)
        if face < 0:
            return None
        normal = surfaces.normals[face]
        return self.pose.eye + reach * ray[0], normal * -np.sign(normal @ ray[0])

    def changes_since(self, before: Look, surfaces: RayCaster, only_sure: bool = False) -> Picture:
        """1 where `small` is not as it was, allowing for the camera's movement and exposure.

        `only_sure` leaves out what cannot be compared: whatever is new to view, or is not on the surfaces.
        """
        size = np.array(self.small.shape[1::-1])
        cells = _RAYS_ACROSS, max(round(_RAYS_ACROSS * size[1] / size[0]), 1)
        grid = (np.indices(cells[::-1])[::-1].reshape(2, -1).T + 0.5) * (self.lens.width, self.lens.height) / cells
        rays = self.rays(grid - 0.5)
        reach, faces = surfaces.cast(self.pose.eye, rays, _FAR_M)
        points = self.pose.eye + rays * reach[:, None]
        flow = (before.pixels(points) + 0.5) / before.lens.width - grid / self.lens.width
        flow = cv2.resize((flow * size[0]).reshape(cells[1], cells[0], 2).astype(np.float32), size.tolist())
        flow += np.indices(self.small.shape[:2], np.float32)[::-1].transpose(1, 2, 0)
        then = cv2.remap(before.small, flow[..., 0], flow[..., 1], cv2.INTER_LINEAR)
        gain = float(np.median((self.small[::8, ::8] + 1.0) / (then[::8, ::8] + 1.0)))
        then, near = cv2.convertScaleAbs(then, alpha=gain), np.ones((2, 2), np.uint8)
        beyond = cv2.max(
            cv2.subtract(self.small, cv2.dilate(then, near)), cv2.subtract(cv2.erode(then, near), self.small)
        )
        changed = (cv2.inRange(beyond, (0,) * 3, (_CHANGE,) * 3) == 0).astype(np.uint8)
        if only_sure:
            is_sure = ((faces >= 0) & before.lens.sees(before.pose.apply(points))).reshape(cells[::-1])
            sure = cv2.erode(is_sure.astype(np.uint8), np.ones((3, 3), np.uint8))
            changed &= cv2.resize(sure, size.tolist(), interpolation=cv2.INTER_NEAREST)
        return changed
