"""Bundle adjustment: the markers' places, the views' poses and the lens that together best explain the corners."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from arstage.base.arrays import Floats, Ints
from arstage.registration.survey_views import SQUARE, View
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.projection import MOTION, CameraState

# The unknowns: these seven, then a turn and a shift for each marker, then the same for each view.
READOUT, FOCAL, K1, CENTRE_X, CENTRE_Y, K2, SIDE = range(SHARED := 7)
_USUAL_READOUT_S = 0.015
_HELD = 1e-7  # the spread of an unknown that is not to change
_OUTLIER = 6.0  # misfit, relative to the typical sighting's, that halves a sighting's weight
_SETTLED = 0.3  # gain in χ²


@dataclass(frozen=True, eq=False)
class Bundle:
    views: tuple[View, ...]
    poses: tuple[Pose, ...]  # camera_from_stage, for each view
    places: dict[int, Pose]  # stage_from_marker, by id
    side_m: float
    lens: Lens
    fits_lens: bool
    readout_s: float = _USUAL_READOUT_S
    fits_zoom: bool = False  # of a lens that is otherwise held

    @cached_property
    def corners(self) -> dict[int, Floats]:
        return {marker: place.apply(SQUARE * self.side_m) for marker, place in self.places.items()}

    @property
    def unknowns(self) -> int:
        return SHARED + 6 * (len(self.places) + len(self.views))

    def marker_columns(self, marker: int) -> Ints:
        return SHARED + 6 * list(self.places).index(marker) + np.arange(6)

    def view_columns(self, view: int) -> Ints:
        return SHARED + 6 * (len(self.places) + view) + np.arange(6)

    def points(self, view: View) -> Floats:
        return np.array([self.corners[marker] for marker in view.ids])

    def camera(self, view: int) -> CameraState:
        """With the velocity that the corners' flow implies."""
        camera, seen = CameraState(self.poses[view], self.lens, readout_s=self.readout_s), self.views[view]
        rows = camera.project(self.points(seen))[1][..., :6].reshape(-1, 6)
        damping = np.diag(1e-4 * (rows**2).sum(axis=0))
        return replace(camera, velocity=np.linalg.solve(rows.T @ rows + damping, rows.T @ seen.flow.ravel()))

    def reframed(self, new_from_old: Pose, scale: float = 1.0) -> Bundle:
        """Scaled about the old origin first."""
        back = new_from_old.inverse()
        poses = tuple(Pose(pose.rotation, pose.translation * scale) @ back for pose in self.poses)
        places = {m: new_from_old @ Pose(at.rotation, at.translation * scale) for m, at in self.places.items()}
        return replace(self, poses=poses, places=places, side_m=self.side_m * scale)

    def moved(self, step: Floats) -> Bundle:
        lens, steps = self.lens, step[SHARED : self.unknowns].reshape(-1, 6)
        if self.fits_lens or self.fits_zoom:
            zoom, (k1, k2, *rest) = float(np.exp(np.clip(step[FOCAL], -0.5, 0.5))), lens.distortion
            focal = lens.focal[0] * zoom, lens.focal[1] * zoom
            centre = lens.centre[0] + float(step[CENTRE_X]), lens.centre[1] + float(step[CENTRE_Y])
            lens = Lens(lens.size, focal, centre, (k1 + float(step[K1]), k2 + float(step[K2]), *rest))
        places = {
            marker: Pose(place.moved(own).rotation, place.translation + own[3:])
            for (marker, place), own in zip(self.places.items(), steps, strict=False)
        }
        poses = tuple(pose.moved(own) for pose, own in zip(self.poses, steps[len(places) :], strict=True))
        side_m, readout_s = self.side_m * float(np.exp(step[SIDE])), self.readout_s + float(step[READOUT])
        return replace(self, poses=poses, places=places, side_m=side_m, lens=lens, readout_s=readout_s)

    @cached_property
    def projections(self) -> list[tuple[Floats, Floats]]:
        return [
            CameraState(pose, self.lens).project(self.points(view))
            for view, pose in zip(self.views, self.poses, strict=True)
        ]

    @cached_property
    def misses(self) -> list[Floats]:
        """For each view, (markers, 4, 2) px."""
        return [
            pixels - view.corners + self.readout_s * _skew(view)
            for view, (pixels, _) in zip(self.views, self.projections, strict=True)
        ]

    @cached_property
    def misfits(self) -> Floats:
        """The mean square of each sighting's misses in standard deviations, view after view."""
        whitening = np.concatenate([view.whitening for view in self.views])
        return ((whitening @ np.concatenate(self.misses).reshape(-1, 8, 1)) ** 2).mean(axis=(1, 2))

    @property
    def typical_misfit(self) -> float:
        return max(float(np.median(self.misfits)), 1.0)

    def cost(self, typical: float) -> float:
        offsets, spreads = _lens_prior(self)
        return float(
            8 * _OUTLIER * np.log1p(self.misfits / (_OUTLIER * typical)).sum() + ((offsets / spreads) ** 2).sum()
        )


def shared_columns(lens: Lens, pose: Pose, points: Floats, jacobians: Floats) -> Floats:
    """(..., 2, SHARED): how the points' pixels change with the lens, from `CameraState.project`'s Jacobians."""
    seen, columns = pose.apply(points), np.zeros((*points.shape[:-1], 2, SHARED))
    columns[..., :CENTRE_X] = jacobians[..., MOTION:]
    columns[..., 0, CENTRE_X] = columns[..., 1, CENTRE_Y] = 1
    squared = (seen[..., :2] ** 2).sum(axis=-1) / np.maximum(seen[..., 2] ** 2, 1e-12)
    columns[..., K2] = columns[..., K1] * np.minimum(squared, lens.reach**2)[..., None]
    return columns


def normal_equations(bundle: Bundle) -> tuple[Floats, Floats]:
    """The Hessian and gradient of the corners and of what lenses are usually like. The frame and scale are free."""
    hessian, gradient = np.zeros((bundle.unknowns,) * 2), np.zeros(bundle.unknowns)
    typical, first = bundle.typical_misfit, 0
    weights = (typical + bundle.misfits / _OUTLIER) ** -0.5
    columns_of = {marker: bundle.marker_columns(marker) for marker in bundle.places}
    for number, (view, pose) in enumerate(zip(bundle.views, bundle.poses, strict=True)):
        count, points, jacobians = len(view.ids), bundle.points(view), bundle.projections[number][1]
        by_place, arms = jacobians[..., 3:6] @ pose.rotation, (points - points.mean(axis=1, keepdims=True))[:, :, None]
        shared = shared_columns(bundle.lens, pose, points, jacobians)
        shared[..., READOUT], shared[..., SIDE] = _skew(view), (by_place * arms).sum(axis=-1)
        own = np.zeros((count, 4, 2, count, 6))
        own[np.arange(count), :, :, np.arange(count)] = np.concatenate([np.cross(arms, by_place), by_place], axis=-1)
        parts = [shared, own.reshape(count, 4, 2, -1), jacobians[..., :6], bundle.misses[number][..., None]]
        rows = view.whitening @ np.concatenate(parts, axis=-1).reshape(count, 8, -1)
        rows = (rows * weights[first : first + count, None, None]).reshape(8 * count, -1)
        columns = np.concatenate(
            [np.arange(SHARED), *map(columns_of.__getitem__, view.ids), bundle.view_columns(number)]
        )
        product, first = rows.T @ rows, first + count
        hessian[np.ix_(columns, columns)] += product[:-1, :-1]
        gradient[columns] += product[:-1, -1]
    offsets, spreads = _lens_prior(bundle)
    hessian[range(SIDE), range(SIDE)] += spreads**-2
    gradient[:SIDE] += offsets / spreads**2
    return hessian, gradient


def solved(hessian: Floats, right: Floats, damping: float = 1e-12) -> Floats:
    scale = 1 / np.sqrt(np.diag(hessian) + 1e-12)
    factor = cho_factor(hessian * scale * scale[:, None] + damping * np.eye(len(scale)), check_finite=False)
    return (scale * cho_solve(factor, (scale * right.T).T, check_finite=False).T).T


def adjusted(bundle: Bundle, rounds: int = 30) -> Bundle:
    """Levenberg-Marquardt, with the markers' size held."""
    damping = 1e-5
    for _ in range(rounds):
        hessian, gradient = normal_equations(bundle)
        hessian[SIDE, SIDE] += _HELD**-2
        typical = bundle.typical_misfit
        while True:
            trial = bundle.moved(-solved(hessian, gradient, damping))
            if (gain := bundle.cost(typical) - trial.cost(typical)) > 0:
                break
            if (damping := damping * 30) > 10:
                return bundle
        bundle, damping = trial, max(damping / 20, 1e-10)
        if gain < _SETTLED:
            break
    return bundle


def spreads(bundle: Bundle) -> tuple[float, dict[int, float]]:
    """The standard deviation of the focal length, as a share of it; and of each marker's place among the rest."""
    hessian, count = normal_equations(bundle)[0], len(bundle.places)
    hessian[SIDE, SIDE] += _HELD**-2
    # The frame is held by the markers as a whole, so that no one marker's tilt swings the others about.
    middles = np.array([place.translation for place in bundle.places.values()])
    rigid = np.zeros((count, 6, 6))
    rigid[:, :3, :3], rigid[:, 3:, 3:] = np.eye(3) * bundle.side_m**2 / 4, np.eye(3)
    rigid[:, 3:, :3] = np.cross(np.eye(3), (middles - middles.mean(axis=0))[:, None]).transpose(0, 2, 1)
    mine, held = slice(SHARED, SHARED + 6 * count), rigid.reshape(-1, 6) / (1e-5 * bundle.side_m)
    hessian[mine, mine] += held @ held.T
    variances = np.diag(solved(hessian, np.eye(bundle.unknowns)[:, : mine.stop]))
    places = np.sqrt(variances[mine].reshape(-1, 6)[:, 3:].sum(axis=1))
    return float(np.sqrt(variances[FOCAL])), dict(zip(bundle.places, places.tolist(), strict=True))


def _skew(view: View) -> Floats:
    """How far each corner is carried by a second of readout: its row is read before or after the middle one."""
    return view.flow * (view.corners[..., 1:] / len(view.grey) - 0.5)


def _lens_prior(bundle: Bundle) -> tuple[Floats, Floats]:
    """How far the readout and the lens are from the usual, and how far they may well be."""
    lens, late_s = bundle.lens, bundle.readout_s - _USUAL_READOUT_S
    if not bundle.fits_lens:
        return np.array([late_s, 0, 0, 0, 0, 0]), np.array([0.01, 0.4 if bundle.fits_zoom else _HELD, *[_HELD] * 4])
    usual, off_centre = Lens.guess(lens.width, lens.height), 0.01 * lens.width
    offsets = late_s, np.log(lens.focal[0] / usual.focal[0]), lens.distortion[0]
    return (
        np.array([*offsets, *np.subtract(lens.centre, usual.centre), lens.distortion[1]]),
        np.array([0.01, 0.4, 0.2, off_centre, off_centre, 0.05]),
    )
