"""Frame-to-frame optical flow, which says roughly where the camera has gone before anything is searched for."""

from collections.abc import Sequence

import cv2
import numpy as np

from arstage.tracking.line_term import LineTerm
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid

_POINTS = 48
_WIDTH = 400  # flow is measured on the pyramid's first level that is no wider
_ROUND_TRIP_PX = 0.5  # at that level
_SETTINGS = {
    "winSize": (9, 9),
    "maxLevel": 2,
    "criteria": (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
    "flags": cv2.OPTFLOW_USE_INITIAL_FLOW,
    "minEigThreshold": 1e-5,
}


class Flow:
    """Follows the evidence that agreed with a frame's final pose, so nothing is taken from a hand."""

    def __init__(self, pyramid: Pyramid, camera: CameraState, terms: Sequence[LineTerm]) -> None:
        self._pyramid, self._camera, self._terms = pyramid, camera, terms

    def follow(self, pyramid: Pyramid, expected: CameraState) -> LineTerm | None:
        """Each point is checked forward and backward. Along an edge flow says nothing, so only its normal is used."""
        agreed = [term.rows(self._camera)[1] > 0 for term in self._terms]
        if sum(map(np.count_nonzero, agreed)) < _POINTS // 2:
            return None
        points = np.concatenate([term.points[used] for term, used in zip(self._terms, agreed, strict=True)])
        normals = np.concatenate([term.normals[used] for term, used in zip(self._terms, agreed, strict=True)])
        normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        chosen = np.unique((np.arange(_POINTS) * 0.618034 % 1 * len(points)).astype(int))
        points, normals = points[chosen], normals[chosen]

        level = max(int(np.ceil(np.log2(pyramid.grey.shape[1] / _WIDTH))), 0)
        scale, before, now = 1 << level, self._pyramid.level(level), pyramid.level(level)
        starts, guesses = (
            ((camera.project(points)[0] + 0.5) / scale - 0.5).astype("f4") for camera in (self._camera, expected)
        )
        ends, found, _ = cv2.calcOpticalFlowPyrLK(before, now, starts, guesses.copy(), **_SETTINGS)
        returns, back, _ = cv2.calcOpticalFlowPyrLK(now, before, ends, ends + starts - guesses, **_SETTINGS)
        sound = (found & back).ravel().astype(bool) & (
            np.abs(((returns - starts) * normals).sum(axis=1)) < _ROUND_TRIP_PX
        )
        if sound.sum() < 12:
            return None
        targets = (((ends + 0.5) * scale - 0.5) * normals).sum(axis=1, keepdims=True)[sound]
        return LineTerm(points[sound], normals[sound], targets, np.full_like(targets, (0.25 * scale) ** -2), scale)
