"""A first guess for the bundle, with no layout to go by: marker is chained to marker through the views they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.registration.bundle import Bundle, adjusted
from arstage.registration.survey_views import SQUARE, View
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.marker_pose import solve_pnp

LEAST_VIEWS = 4  # of a marker
_MOST_COMPARED = 16  # views of a pair
_LENSES = ((1.0, 0.0), (1.2, -0.3), (0.65, -0.15), (1.7, 0.0))  # focal length over the usual, and k1
_GOOD_MISFIT = 6.0


def rigid_fit(points: Floats, targets: Floats) -> Pose:
    """The pose that best takes the points to the targets (Kabsch)."""
    points, targets = points.reshape(-1, 3), targets.reshape(-1, 3)
    left, _, right = np.linalg.svd((targets - targets.mean(axis=0)).T @ (points - points.mean(axis=0)))
    rotation = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
    return Pose(rotation, targets.mean(axis=0) - rotation @ points.mean(axis=0))


def best_bundle(views: Sequence[View], side_m: float, lens: Lens, fits_lens: bool) -> Bundle | None:
    """Adjusted. If it fits badly, the guess at the lens may have led it astray, and others are tried."""
    best = None
    for zoom, k1 in _LENSES if fits_lens else _LENSES[:1]:
        guess = replace(lens, focal=(zoom * lens.focal[0],) * 2, distortion=(k1, *lens.distortion[1:]))
        if bundle := _chained(views, side_m, guess if fits_lens else lens, fits_lens):
            bundle = adjusted(_untilted(adjusted(bundle, 8)))
            best = bundle if not best or bundle.typical_misfit < best.typical_misfit else best
        if not best or best.typical_misfit < _GOOD_MISFIT:
            break
    return best


def _chained(views: Sequence[View], side_m: float, lens: Lens, fits_lens: bool) -> Bundle | None:
    """Of the markers that are linked to the one seen most. None if no two are."""
    counts = Counter(marker for view in views for marker in view.ids)
    shared: dict[tuple[int, int], list[View]] = defaultdict(list)
    for view in views:
        for one, other in combinations([marker for marker in view.ids if counts[marker] >= LEAST_VIEWS], 2):
            shared[one, other].append(view)
            shared[other, one].append(view)
    if not shared:
        return None
    square, sizes = SQUARE * side_m, Counter[int]()
    for view in views:
        sizes.update(dict(zip(view.ids, view.sides_px.astype(int).tolist(), strict=True)))
    places = {max((one for one, _ in shared), key=sizes.__getitem__): Pose.from_vector(np.zeros(6))}
    while links := [pair for pair in shared if pair[0] in places and pair[1] not in places]:
        known, new = max(links, key=lambda pair: len(shared[pair]) * sizes[pair[0]])
        if link := _link(shared[known, new], known, new, square, lens):
            places[new] = places[known] @ link
        else:
            del shared[known, new]
    return posed(views, places, side_m, lens, fits_lens)


def posed(views: Sequence[View], places: dict[int, Pose], side_m: float, lens: Lens, fits_lens: bool) -> Bundle | None:
    """With a pose for each view that has two of these markers."""
    kept, poses = [], []
    for view in (view.only(set(places)) for view in views):
        if len(view.ids) > 1:
            points = np.concatenate([places[marker].apply(SQUARE * side_m) for marker in view.ids])
            for pose in solve_pnp(points, lens.rays(view.corners)[:, :2], cv2.SOLVEPNP_SQPNP)[:1]:
                kept.append(view)
                poses.append(pose)
    seen = {marker: place for marker, place in places.items() if any(marker in view.ids for view in kept)}
    return Bundle(tuple(kept), tuple(poses), seen, side_m, lens, fits_lens) if kept else None


def _untilted(bundle: Bundle) -> Bundle:
    """With each marker that began tilted the wrong way put right."""
    square, places = SQUARE * bundle.side_m, {}
    for marker, place in bundle.places.items():
        seen = [(view, pose) for view, pose in zip(bundle.views, bundle.poses, strict=True) if marker in view.ids]
        rays = np.array([bundle.lens.rays(view.corners[view.ids.index(marker)])[:, :2] for view, _ in seen])
        rivals = [place, _triangulated(bundle, marker)]
        for at in (0, len(seen) // 2, -1):
            rivals += [seen[at][1].inverse() @ own for own in solve_pnp(square, rays[at], cv2.SOLVEPNP_IPPE)]
        corners = np.array([rival.apply(square) for rival in rivals])
        points = np.array([pose.apply(corners) for _, pose in seen])
        misses = np.linalg.norm(points[..., :2] / points[..., 2:] - rays[:, None], axis=-1)
        places[marker] = rivals[int(np.median(misses.mean(axis=2), axis=0).argmin())]
    return replace(bundle, places=places)


def _triangulated(bundle: Bundle, marker: int) -> Pose:
    """A marker's place from its corners' lines of sight alone."""
    left, right = np.zeros((4, 3, 3)), np.zeros((4, 3))
    for view, pose in zip(bundle.views, bundle.poses, strict=True):
        if marker in view.ids:
            rays = bundle.lens.rays(view.corners[view.ids.index(marker)]) @ pose.rotation
            across = np.eye(3) - rays[:, :, None] * rays[:, None] / (rays**2).sum(axis=1)[:, None, None]
            left, right = left + across, right + across @ pose.eye
    return rigid_fit(SQUARE * bundle.side_m, np.linalg.solve(left + 1e-9 * np.eye(3), right[..., None]))


def _link(views: Sequence[View], known: int, new: int, square: Floats, lens: Lens) -> Pose | None:
    """known_from_new. A small square has two poses in each view, and only the right ones agree from view to view."""
    candidates, owners = [], []
    for number, view in enumerate(views[:: -(-len(views) // _MOST_COMPARED)]):
        rays = (lens.rays(view.corners[view.ids.index(marker)])[:, :2] for marker in (known, new))
        for one, other in product(*(solve_pnp(square, own, cv2.SOLVEPNP_IPPE) for own in rays)):
            candidates.append(one.inverse() @ other)
            owners.append(number)
    if not candidates:
        return None
    places = np.array([(link.apply(square), link.inverse().apply(square)) for link in candidates])
    apart = np.linalg.norm(places[:, None] - places, axis=-1).mean(axis=(2, 3))
    # With little movement the wrong ones agree too, so it is each view's better fit, its first, that has the vote.
    nearest = apart[:, np.unique(owners, return_index=True)[1]]
    return candidates[int(np.sqrt(nearest).sum(axis=1).argmin())]
