"""Flow points on the model's surfaces. Each is always compared with the key view it came from, so none can drift."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.stage.key_view import KeyView
from arstage.tracking.line_term import LineTerm
from arstage.tracking.model import Model
from arstage.tracking.patch_fit import HALF, fit_patches
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid

_PROBATION = 3  # frames that a point must agree with the final pose before it has a say
_STRIKES = 3  # frames that it may be found in the wrong place
_AGREES_PX = 1.2
_SETTLING = 0.3  # of a point's miss, each time
_PER_VIEW, _MOST_KEPT, _MOST_IN_USE = 160, 3000, 90
_CELLS_ACROSS = 24  # one point is used in each cell of the picture
_LEAST_CORNER = 2.5e-4  # OpenCV's smaller eigenvalue; noise on plain card is well below it
_SCALES = (0.65, 1.6)  # how much a patch may have shrunk or grown

_RECORD = np.dtype(
    [
        ("frame", float, (3, 3)),  # the point, and those that its right and lower neighbours in the key view show
        ("patch", np.uint8, (2 * HALF + 3,) * 2),
        ("error_px", float),  # inherited from the key view
        ("agreed", int),
        ("strikes", int),
        ("unseen", int),  # frames running that it was looked for and not found
    ]
)


@dataclass(frozen=True, eq=False)
class Matches:
    """Two rows for each point that was looked for."""

    rows: LineTerm
    is_proven: Mask  # by point

    @cached_property
    def term(self) -> LineTerm:
        return replace(self.rows, weights=self.rows.weights * np.repeat(self.is_proven, 2)[:, None])

    @property
    def were_found(self) -> Mask:
        return ~np.isnan(self.rows.targets[::2, 0])

    def misses_px(self, camera: CameraState) -> Floats:
        """By point; NaN for one that was not found. A miss along the grain of a patch counts for less."""
        misses, weights = self.rows.rows(camera)[0].reshape(-1, 2), self.rows.weights.reshape(-1, 2)
        return np.sqrt((misses**2 * weights).sum(axis=1) / (weights.max(axis=1, initial=0) + 1e-12))

    def agreeing(self, camera: CameraState) -> Mask:
        return self.misses_px(camera) < _AGREES_PX


class Landmarks:
    def __init__(self, model: Model) -> None:
        self._model, self._all = model, np.zeros(0, _RECORD)
        self._in_use: Ints = np.zeros(0, int)

    @property
    def inherited_px(self) -> float:
        return float(self._all["error_px"][self._in_use].mean()) if len(self._in_use) else 0.0

    def add_from(self, view: KeyView, is_proven: bool = False) -> None:
        """Corners of the view that lie in the middle of a flat surface."""
        pixels = _corners(view, self._model)
        reach = HALF + 2
        around = np.array([(0, 0), (1, 0), (0, 1), (-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)])
        rays = view.lens.rays(_unskewed(pixels, view, self._model)[:, None] + around) @ view.pose.rotation
        distances, faces = self._model.surfaces.cast(view.pose.eye, rays, 1e6)
        sights = (rays * distances[:, None]).reshape(-1, len(around), 3)
        normals, ranges = self._model.surfaces.normals[faces[:: len(around)]], np.linalg.norm(sights[:, 0], axis=1)
        heights = (sights @ normals[..., None])[..., 0]
        flat = (faces >= 0).reshape(-1, len(around)).all(axis=1) & (
            np.ptp(heights, axis=1) < ranges / view.lens.focal[0]
        )
        kept = np.flatnonzero(flat & (np.abs(heights[:, 0]) > 0.2 * ranges))[:_PER_VIEW]
        added = np.zeros(len(kept), _RECORD)
        added["frame"], added["error_px"], added["agreed"] = (
            view.pose.eye + sights[kept, :3],
            view.error_px,
            _PROBATION * is_proven,
        )
        for patch, (x, y) in zip(added["patch"], pixels[kept], strict=True):
            patch[:] = view.grey[y - HALF - 1 : y + HALF + 2, x - HALF - 1 : x + HALF + 2]
        earlier = self._all[self._all["strikes"] < _STRIKES]
        worth = np.minimum(earlier["agreed"], 30) - earlier["unseen"]
        self._all = np.concatenate(
            [earlier[np.sort(np.argsort(-worth, kind="stable")[: _MOST_KEPT - len(added)])], added]
        )
        self._in_use = np.zeros(0, int)

    def choose(self, camera: CameraState) -> None:
        """Pick the points to look for from near this pose: the oldest in each cell."""
        pose, lens, frames = camera.pose, camera.lens, self._all["frame"]
        usable = np.flatnonzero((self._all["strikes"] < _STRIKES) & lens.sees(pose.apply(frames[:, 0])))
        pixels = lens.project(pose.apply(frames[usable]))
        (ux, uy), (vx, vy) = (pixels[:, 1:] - pixels[:, :1]).transpose(1, 2, 0)
        area, longest = ux * vy - uy * vx, np.sqrt(np.maximum(ux * ux + uy * uy, vx * vx + vy * vy))
        alike = (longest < _SCALES[1]) & (area > _SCALES[0] * longest)
        usable, pixels = usable[alike], pixels[alike, 0]
        order = np.argsort(self._all["unseen"][usable] > 2 * _PROBATION, kind="stable")
        self._all["unseen"][usable] = np.maximum(self._all["unseen"][usable] - 1, 0)  # so that all get another try
        cell_px = min(lens.width / _CELLS_ACROSS, np.ptp(pixels, axis=0).max() / 10 + 1) if len(pixels) else 1
        _, first = np.unique((pixels[order] // cell_px) @ (1, 10_000), return_index=True)
        chosen = usable[order[first]]
        chosen = chosen[self._model.surfaces.visible(pose.eye, frames[chosen, 0])]
        self._in_use = chosen[np.linspace(0, len(chosen), min(len(chosen), _MOST_IN_USE), endpoint=False).astype(int)]

    def match(self, pyramid: Pyramid, camera: CameraState) -> Matches:
        """The camera must be right to within two pixels or so."""
        frames = self._all["frame"][self._in_use]
        rows = fit_patches(pyramid.grey, self._all["patch"][self._in_use], camera.project(frames)[0])
        is_proven = (self._all["agreed"][self._in_use] >= _PROBATION) & (self._all["strikes"][self._in_use] < _STRIKES)
        return Matches(LineTerm(np.repeat(frames[:, 0], 2, axis=0), *rows), is_proven)

    def settle(self, matches: Matches, camera: CameraState) -> None:
        """While edges fix the pose, ease each point toward where it is seen.

        Otherwise the error of its key view's pose, and of the set file's depth there, would stay for ever.
        """
        agrees, rows = matches.agreeing(camera), matches.rows
        misses, weights = rows.rows(camera)[0].reshape(-1, 2)[agrees], rows.weights.reshape(-1, 2)[agrees]
        shares = misses * weights / weights.max(axis=1, keepdims=True, initial=1e-12)
        shifts_px, used = (shares[:, None] @ rows.normals.reshape(-1, 2, 2)[agrees])[:, 0], self._in_use[agrees]
        depths = camera.pose.apply(self._all["frame"][used, 0])[:, 2:]
        self._all["frame"][used] -= (_SETTLING * shifts_px * depths / camera.lens.focal @ camera.pose.rotation[:2])[
            :, None
        ]

    def review(self, matches: Matches, camera: CameraState) -> None:
        """With the frame's final pose. A point on a hand or on unmodelled furniture soon strays, and is dropped."""
        misses, used = matches.misses_px(camera), self._in_use
        agrees, strays = misses < _AGREES_PX, misses >= _AGREES_PX
        agreed, strikes = self._all["agreed"][used], self._all["strikes"][used]
        self._all["agreed"][used] = np.where(agrees | (agreed >= _PROBATION), agreed + agrees, 0)
        self._all["strikes"][used] = np.where(agrees & (strikes < _STRIKES), 0, strikes + strays)
        self._all["unseen"][used] = np.where(agrees, 0, np.minimum(self._all["unseen"][used] + 1, 20))


def _unskewed(pixels: Ints, view: KeyView, model: Model) -> Floats:
    """Where those pixels' points would have been, had the shutter not rolled."""
    rays = view.lens.rays(pixels) @ view.pose.rotation
    points = view.pose.eye + rays * model.surfaces.cast(view.pose.eye, rays, 1e6)[0][:, None]
    return 2 * pixels - CameraState(view.pose, view.lens, np.array(view.skew), 1.0).project(points)[0]


def _corners(view: KeyView, model: Model) -> Ints:
    """Whole pixels (N, 2), strongest first. A model that is small in the picture is searched at full size."""
    margin = HALF + 3
    low, high = model.outline(view.lens, view.pose).clip(margin, np.subtract(view.grey.shape[::-1], margin)).astype(int)
    if (high - low).min() < 2 * margin:
        return np.zeros((0, 2), int)
    part, shrink = view.grey[low[1] : high[1], low[0] : high[0]], 1 + int((high - low).prod() > 320 * 320)
    part = cv2.resize(part, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    spacing = max(max(part.shape) / 45, 6)
    corners, strengths = cv2.goodFeaturesToTrackWithQuality(part, 3 * _PER_VIEW, 1e-3, spacing, None, blockSize=5)
    if corners is None:
        return np.zeros((0, 2), int)
    return corners.reshape(-1, 2)[np.ravel(strengths) > _LEAST_CORNER].astype(int) * shrink + low
