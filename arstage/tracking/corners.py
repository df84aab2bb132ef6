"""A first pose from known points that the user has clicked."""

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.tracking.calibration import Calibration
from arstage.tracking.line_term import LineTerm
from arstage.tracking.marker_pose import solve_pnp
from arstage.tracking.projection import CameraState

_CLICK_PX = 2.0  # how well people click
_WORST_CLICK = 0.012  # of the picture's width


def pose_from_corners(points: Floats, pixels: Floats, calibration: Calibration) -> CameraState:
    targets = pixels.reshape(-1, 1).astype(float)
    axes, weights = np.tile(np.eye(2), (len(points), 1)), np.full_like(targets, _CLICK_PX**-2)
    clicks = LineTerm(np.repeat(points, 2, axis=0), axes, targets, weights, cutoff_px=1e4)
    for pose in solve_pnp(points, calibration.lens.rays(pixels)[:, :2], cv2.SOLVEPNP_SQPNP):
        camera = calibration.with_fitted_lens([clicks], calibration.camera_at(pose), rounds=8)
        if fits_clicks(camera, points, pixels) and camera.pose.eye[2] > points[:, 2].min():
            return camera
    raise ArstageError(
        "Those clicks do not fit the model's corners. Try again, and click each one as the drawing shows it."
    )


def fits_clicks(camera: CameraState, points: Floats, pixels: Floats) -> bool:
    return bool(np.linalg.norm(camera.project(points)[0] - pixels, axis=1).max() < _WORST_CLICK * camera.lens.width)
