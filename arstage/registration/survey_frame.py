"""The stage frame without a set: from an earlier survey, from the markers on the floor, or from the front edge."""

from itertools import combinations

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.registration.bundle import Bundle
from arstage.registration.bundle_start import rigid_fit
from arstage.stage.markers import MarkerLayout
from arstage.stage.pose import Pose

_PARALLEL, _NEARLY_ACROSS = np.cos(np.radians(12)), np.cos(np.radians(25))
_SAME_LEVEL, _SAME_PLACE = 0.2, 0.08  # of a marker's side
_FROM_ABOVE = -0.2  # a floor's normal along the camera's up: zero from straight above, and less for a wall


def earlier_frame(bundle: Bundle, earlier: MarkerLayout) -> Pose | None:
    """stage_from_bundle by the markers that have stayed where they were, if half of them, and two, have."""
    before = {marker.id: np.array(marker.corners) for marker in earlier.markers if marker.id in bundle.places}
    now, then = np.array([bundle.corners[marker] for marker in before]), np.array(list(before.values()))
    best = np.zeros(len(before), bool)
    for pair in map(list, combinations(range(len(before)), 2)):
        stayed = np.isin(range(len(before)), pair)
        for _ in range(2):
            misses = np.linalg.norm(rigid_fit(now[stayed], then[stayed]).apply(now) - then, axis=2).max(axis=1)
            if (stayed := misses < 2 * _SAME_PLACE * bundle.side_m).sum() < 2:
                break
        best = stayed if stayed.sum() > best.sum() else best
    return rigid_fit(now[best], then[best]) if best.sum() >= max(2, len(before) / 2) else None


def carried_over(bundle: Bundle, earlier: MarkerLayout) -> dict[int, Floats]:
    """The earlier markers' corners in the bundle's frame, which a set may have moved. Empty if they do not match."""
    frame = earlier_frame(bundle, earlier)
    return {marker.id: frame.inverse().apply(marker.corners) for marker in earlier.markers} if frame else {}


def moved_markers(bundle: Bundle, before: dict[int, Floats]) -> list[int]:
    return [
        marker
        for marker, corners in bundle.corners.items()
        if marker in before and np.linalg.norm(corners - before[marker], axis=1).max() > 2 * _SAME_PLACE * bundle.side_m
    ]


def floor_frame(bundle: Bundle) -> Pose:
    """stage_from_bundle. The camera is taken to have been in the house, and the front markers at the front edge."""
    right, down, _ = np.mean([pose.rotation for pose in bundle.poses], axis=0)
    corners = np.array(list(bundle.corners.values()))
    normals, middles = np.array([place.rotation[:, 2] for place in bundle.places.values()]), corners.mean(axis=1)
    uprightness = normals @ -down - np.abs(normals @ right) / 2
    if uprightness.max() < _FROM_ABOVE:
        raise ArstageError("No marker seems to lie on the floor. Put at least two there, and survey again.")
    is_level = normals @ normals[uprightness.argmax()] > _PARALLEL
    up = _unit(normals[is_level].sum(axis=0))
    # Markers on a table or a platform are level too. A slight error in `up` tells more, the farther apart they are.
    lowest = middles[is_level][(middles[is_level] @ up).argmin()]
    allowed = _SAME_LEVEL * bundle.side_m + 0.015 * np.linalg.norm(middles - lowest, axis=1)
    floor = corners[is_level & ((middles - lowest) @ up < allowed)]
    flattest = np.linalg.svd(floor.reshape(-1, 3) - floor.mean(axis=(0, 1)), full_matrices=False)[2][2]
    up = flattest * np.sign(flattest @ up)
    across = _across(_unit(right - up * (right @ up)), up, normals, floor.mean(axis=1))
    rotation = np.array([across, np.cross(up, across), up])
    turned = floor.reshape(-1, 3) @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    return Pose(rotation, -np.array([(low[0] + high[0]) / 2, low[1], turned[:, 2].mean()]))


def _across(right: Floats, up: Floats, normals: Floats, on_floor: Floats) -> Floats:
    """Along the back wall; or else through two markers at the front; or else as the camera was held."""
    walls = [along for along in np.cross(up, normals) if along @ right > _NEARLY_ACROSS]
    if walls:
        return _unit(np.sum(walls, axis=0))
    rows = [(one, other) for one in on_floor for other in on_floor if (other - one) @ right > 0]
    rows = [(one, other) for one, other in rows if _unit(other - one) @ right > _NEARLY_ACROSS]
    if not rows:
        return right
    upstage = np.cross(up, right)

    # The edge of the markers' outline that faces the house has every other marker behind it.
    def merit(row: tuple[Floats, Floats]) -> float:
        behind = (on_floor - row[0]) @ np.cross(up, _unit(row[1] - row[0]))
        return float(np.linalg.norm(row[1] - row[0]) + 10 * behind.min() - 0.01 * row[0] @ upstage)

    one, other = max(rows, key=merit)
    return _unit(other - one - up * ((other - one) @ up))


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
