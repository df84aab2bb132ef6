"""Round coloured counters and dots: measuring one that has been clicked, and following counters as they are pushed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.errors import ArstageError
from arstage.registration.look import Look
from arstage.stage.raycast import RayCaster
from arstage.stage.stage import Stage
from arstage.stage.tokens import HUE_DEG, Disc, Dot

_LEAST_SATURATION, _LEAST_VALUE, _LEAST_PIXELS = 90, 50, 6
_ZOOM = 4  # outlines are traced at this many times the picture's size
_SIZES_M, _SIZE_ERROR, _ROUND = (0.03, 1.6), 0.18, 0.82
_THICKEST = 0.35  # of a counter's diameter
_AT_REST, _LEAST_PUSH, _RESTS_S = 0.15, 0.6, 0.55  # the first two are in diameters
_MOST_BLOBS = 24


@dataclass(frozen=True, eq=False)
class _Blob:
    place: Floats  # the middle of its underside
    normal: Floats
    diameter_m: float


def disc_at(look: Look, pixel: Floats, stage: Stage) -> Dot:
    """The counter or dot that has been clicked."""
    x, y = np.clip(pixel.round().astype(int), 1, np.subtract(look.picture.shape[1::-1], 2)).tolist()
    around = np.ascontiguousarray(look.picture[y - 1 : y + 2, x - 1 : x + 2]).reshape(-1, 1, 3)
    vivid = int(np.ptp(around, axis=2).argmax())
    _, saturation, value = cv2.cvtColor(around, cv2.COLOR_BGR2HSV)[vivid, 0]
    if saturation < _LEAST_SATURATION or value < _LEAST_VALUE:
        raise ArstageError("That is too dull to follow. Click the middle of something round and strongly coloured.")
    colour = tuple(around[vivid, 0, ::-1].tolist())
    mask = _coloured(cv2.cvtColor(look.picture, cv2.COLOR_BGR2HSV), colour)
    outlines = [o for o in _outlines(mask) if cv2.pointPolygonTest(o, (x, y), True) > -2]
    blob = _measured(look, outlines[0], colour, stage.surfaces) if outlines else None
    if not (blob and _SIZES_M[0] < blob.diameter_m < _SIZES_M[1]):
        raise ArstageError(
            "Nothing round stands out there. It must lie flat on the model, in full view, on another colour."
        )
    place, normal = blob.place.round(4).tolist(), blob.normal.round(4).tolist()
    return Dot(colour=colour, diameter_m=round(blob.diameter_m, 4), place=place, normal=normal)


@dataclass(eq=False)
class _Counter:
    disc: Disc
    place: Floats | None = None  # where it rests
    arrival: tuple[Floats, float] | None = None  # somewhere new, and since when
    decoys: list[Floats] = field(default_factory=list)  # look-alikes, seen at the same time as it


class CounterWatch:
    """For one thread. Where a counter is first seen is no move."""

    def __init__(self) -> None:
        self.in_view: dict[str, Floats] = {}
        self._counters: dict[str, _Counter] = {}
        self._stage = Stage(1, 1)

    def arrange(self, discs: Mapping[str, Disc], stage: Stage) -> None:
        known, self._stage = self._counters, stage
        self._counters = {
            who: known[who] if who in known and known[who].disc == disc else _Counter(disc)
            for who, disc in discs.items()
        }

    def see(self, look: Look) -> dict[str, Floats]:
        """The counters that have just come to rest somewhere new."""
        self.in_view, pushed = {}, {}
        hsv = cv2.cvtColor(look.picture, cv2.COLOR_BGR2HSV) if self._counters else look.picture
        for who, counter in self._counters.items():
            arrival, counter.arrival = counter.arrival, None
            if (place := self._found(look, hsv, counter)) is None:
                continue
            self.in_view[who], size_m = place, counter.disc.diameter_m
            if counter.place is None:
                counter.place = place
            elif _seems_apart(look, place, counter.place, _LEAST_PUSH * size_m):
                is_still = arrival and math.dist(place, arrival[0]) < _AT_REST * size_m
                counter.arrival = arrival if is_still else (place, look.time_s)
                if arrival and is_still and look.time_s - arrival[1] >= _RESTS_S:
                    pushed[who] = counter.place = (place + arrival[0]) / 2
                    counter.arrival = None
        return pushed

    def _found(self, look: Look, hsv: Picture, counter: _Counter) -> Floats | None:
        disc, places = counter.disc, []
        for outline in _outlines(_coloured(hsv, disc.colour))[:_MOST_BLOBS]:
            blob = _measured(look, outline, disc.colour, self._stage.surfaces, disc.diameter_m)
            if blob and blob.normal[2] > 0.9 and abs(blob.diameter_m / disc.diameter_m - 1) < _SIZE_ERROR:
                places.append(blob.place)
        fresh = [p for p in places if all(math.dist(p, decoy) > disc.diameter_m / 2 for decoy in counter.decoys)]
        home = np.array(disc.place) if counter.place is None else counter.place
        if at_home := [p for p in places if math.dist(p, home) < disc.diameter_m / 2]:
            counter.decoys = [*counter.decoys, *(p for p in fresh if p is not at_home[0])][-_MOST_BLOBS:]
            return at_home[0]
        return fresh[0] if len(fresh) == 1 else None


def _seems_apart(look: Look, one: Floats, other: Floats, least_m: float) -> bool:
    """In the picture too: a counter seems to jump along the line of sight when the set under it is rearranged."""
    return math.dist(one, other) > least_m and math.dist(*look.pixels(np.array([one, other]))) > 4


def _coloured(hsv: Picture, colour: tuple[int, ...]) -> Picture:
    """By hue and saturation, which a shadow or a change of exposure leaves much as they were."""
    hue, saturation, value = cv2.cvtColor(np.array([[colour]], np.uint8), cv2.COLOR_RGB2HSV)[0, 0].tolist()
    mask, half = np.zeros(hsv.shape[:2], np.uint8), HUE_DEG / 2  # OpenCV counts hue in steps of two degrees
    for middle in (hue - 180, hue, hue + 180):
        if middle + half >= 0 and middle - half < 180:
            low = max(round(middle - half), 0), round(0.75 * saturation), round(0.45 * value)
            mask |= cv2.inRange(hsv, low, (round(middle + half), 255, 255))
    return mask


def _outlines(mask: Picture) -> list[Picture]:
    """Of solid patches, largest first."""
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sized = [(area, o) for o in outlines if len(o) > 3 and (area := cv2.contourArea(o)) >= _LEAST_PIXELS]
    solid = [(area, o) for area, o in sized if area > 0.75 * cv2.contourArea(cv2.convexHull(o))]
    return [outline for _, outline in sorted(solid, key=lambda pair: -pair[0])]


def _measured(
    look: Look, outline: Picture, colour: tuple[int, ...], surfaces: RayCaster, expected_m: float | None = None
) -> _Blob | None:
    """None unless it is round. A thick one seems drawn out away from the camera, so its near rim places it."""
    left, top, width, height = cv2.boundingRect(outline)
    if not (surface := look.surface_at(np.array([left + (width - 1) / 2, top + (height - 1) / 2]), surfaces)):
        return None
    point, normal = surface
    rough_m = max(width, height) * math.dist(point, look.pose.eye) / look.lens.focal[0]
    if not (0.6 * expected_m < rough_m < 1.6 * expected_m if expected_m else rough_m < 2 * _SIZES_M[1]):
        return None
    if (rim := _rim(look.picture, (left, top, width, height), colour)) is None:
        return None
    sight = (point - look.pose.eye) / math.dist(point, look.pose.eye)
    across = np.cross(sight + 1e-6 * look.pose.rotation[1], normal)
    across /= np.linalg.norm(across)
    axes = np.array([across, np.cross(normal, across)])  # the second runs away from the camera
    flat = (look.on_plane(rim, point, normal) - point) @ axes.T
    (low, high), steepness = (flat.min(axis=0), flat.max(axis=0)), max(float(-sight @ normal), 0.05)
    diameter_m, length_m = (high - low).tolist()
    smear_m = max(length_m - diameter_m, 0)
    fullness = cv2.contourArea(flat.astype(np.float32)) / (
        diameter_m * (np.pi / 4 * diameter_m + length_m - diameter_m)
    )
    is_round = _ROUND < fullness < 1.13 and length_m > _ROUND * diameter_m
    if not is_round or smear_m * steepness > _THICKEST * diameter_m:
        return None
    return _Blob(point + ((low + high) / 2 - (0, smear_m / 2)) @ axes, normal, diameter_m)


def _rim(picture: Picture, box: tuple[int, int, int, int], colour: tuple[int, ...]) -> Floats | None:
    """Pixels (N, 2), where the colour is half that of the patch and half that of its surroundings."""
    left, top, width, height = np.add(box, (-4, -4, 8, 8)).tolist()
    if min(left, top) < 0 or left + width > picture.shape[1] or top + height > picture.shape[0]:
        return None
    own = np.subtract(colour[::-1], np.mean(colour))
    strength = (picture[top : top + height, left : left + width] @ (own / (own @ own))).astype(np.float32)
    outside = np.median(np.concatenate([strength[0], strength[-1], strength[:, 0], strength[:, -1]]))
    inside = np.percentile(strength[4:-4, 4:-4], 70)
    if inside - outside < 0.25 * inside:
        return None
    large = cv2.resize(strength, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_LINEAR)
    rims = cv2.findContours(
        (large > (inside + outside) / 2).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )[0]
    rim = max(rims, key=cv2.contourArea, default=np.zeros((0, 1, 2), np.int32))[:, 0]
    return (rim + 0.5) / _ZOOM - 0.5 + (left, top) if len(rim) > 7 else None
