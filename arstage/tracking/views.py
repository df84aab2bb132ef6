"""The key views: which to keep, and finding the camera again from their texture."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.key_view import KeyView
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.model import Model

MOST_VIEWS = 24
_FEATURES, _FEATURE_WIDTH = 700, 640
_LEAST_MATCHES, _MATCH_PX = 12, 1.5
_TRIED_AT_ONCE = 4


def view_change(one: Pose, other: Pose, model: Model) -> float:
    """Roughly in radians: how far the camera has moved as seen from the model, and half of how far it has turned."""
    step = one.step_to(other).tolist()
    return math.hypot(math.hypot(*step[3:]) / model.distance_from(one), math.hypot(*step[:3]) / 2)


class KeyViews:
    def __init__(self, model: Model, kept: Sequence[KeyView]) -> None:
        self._model, self.views = model, tuple(kept)  # replaced whole, so that another thread may read it
        self._features: dict[KeyView, tuple[Floats, Picture]] = {}  # worked out only if the camera is ever lost
        self._next = 0

    def add(self, view: KeyView) -> None:
        """When there are too many, the one most like another goes."""
        views = [*self.views, view]
        if len(views) > MOST_VIEWS:
            nearest = [min(view_change(a.pose, b.pose, self._model) for b in views if b is not a) for a in views[:-1]]
            self._features.pop(views.pop(int(np.argmin(nearest))), None)
        self.views = tuple(views)

    def recognise(self, grey: Picture, lens: Lens) -> tuple[KeyView, Pose] | None:
        """Tries the newest view and the next few in turn."""
        pixels, descriptors = _features(grey) if self.views else ((), None)
        if len(pixels) < _LEAST_MATCHES:
            return None
        turn = [self.views[(self._next + i) % len(self.views)] for i in range(_TRIED_AT_ONCE - 1)]
        self._next += _TRIED_AT_ONCE - 1
        rays, best = lens.rays(pixels)[:, :2], None
        for view in dict.fromkeys([self.views[-1], *turn]):
            points, known = self._features_of(view)
            pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(known, descriptors, 2) if len(points) else []
            matches = np.array([(a.queryIdx, a.trainIdx) for a, b in pairs if a.distance < 0.8 * b.distance])
            if len(matches) < _LEAST_MATCHES:
                continue
            limit = _MATCH_PX * max(lens.width / _FEATURE_WIDTH, 1) / lens.focal[0]
            votes, pose = _consensus(points[matches[:, 0]], rays[matches[:, 1]], limit)
            if pose and votes >= _LEAST_MATCHES and (not best or votes > best[0]):
                best = votes, view, pose
        return best[1:] if best else None

    def _features_of(self, view: KeyView) -> tuple[Floats, Picture]:
        if view not in self._features:
            pixels, descriptors = _features(view.grey, self._model.outline(view.lens, view.pose))
            rays = view.lens.rays(pixels) @ view.pose.rotation
            distances, faces = self._model.surfaces.cast(view.pose.eye, rays)
            self._features[view] = (view.pose.eye + rays * distances[:, None])[faces >= 0], descriptors[faces >= 0]
        return self._features[view]


def _features(grey: Picture, outline: Floats | None = None) -> tuple[Floats, Picture]:
    shrink = max(max(grey.shape) / _FEATURE_WIDTH, 1)
    small, mask = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA), None
    if outline is not None:
        mask = cv2.rectangle(np.zeros_like(small), *(outline / shrink).astype(int), 255, -1)
    detector = cv2.ORB.create(_FEATURES, 1.25, 4, edgeThreshold=19, patchSize=19, fastThreshold=7)
    corners, descriptors = detector.detectAndCompute(small, mask)
    if not corners:
        return np.zeros((0, 2)), np.zeros((0, 32), np.uint8)
    return (np.array([corner.pt for corner in corners]) + 0.5) * shrink - 0.5, descriptors


def _consensus(points: Floats, rays: Floats, limit: float) -> tuple[int, Pose | None]:
    try:
        found, turn, shift, agreeing = cv2.solvePnPRansac(
            points, rays, np.eye(3), None, iterationsCount=300, reprojectionError=limit, flags=cv2.SOLVEPNP_AP3P
        )
        if not found:
            return 0, None
        chosen = agreeing.ravel()
        _, turn, shift = cv2.solvePnP(points[chosen], rays[chosen], np.eye(3), None, flags=cv2.SOLVEPNP_SQPNP)
    except cv2.error:  # points in a line
        return 0, None
    return len(chosen), Pose.from_vector(np.append(turn, shift))
