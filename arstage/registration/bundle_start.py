"""A first guess for the bundle, with no layout to go by: marker is chained to marker through the views they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.registration.bundle import Bundle
from arstage.registration.survey_views import SQUARE, View
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.marker_pose import solve_pnp

LEAST_VIEWS = 4  # of a marker
_MOST_COMPARED = 16  # views of a pair


def rigid_fit(points: Floats, targets: Floats) -> Pose:
    """The pose that best takes the points to the targets (Kabsch)."""
    points, targets = points.reshape(-1, 3), targets.reshape(-1, 3)
    left, _, right = np.linalg.svd((targets - targets.mean(axis=0)).T @ (points - points.mean(axis=0)))
    rotation = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
    return Pose(rotation, targets.mean(axis=0) - rotation @ points.mean(axis=0))


def first_bundle(views: Sequence[View], side_m: float, lens: Lens, fits_lens: bool) -> Bundle | None:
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


def triangulated(bundle: Bundle, marker: int) -> Pose:
    """A marker's place from its corners' lines of sight alone, which cannot tilt it the wrong way as one view can."""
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
    nearest = np.minimum.reduceat(apart, np.unique(owners, return_index=True)[1], axis=1)
    return candidates[int(np.sqrt(nearest).sum(axis=1).argmin())]
