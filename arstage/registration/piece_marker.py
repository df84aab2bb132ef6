"""A marker that rides on a piece: where it is on the piece, and from then on where the piece is."""

import math

import cv2
import numpy as np
from pydantic import ValidationError

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.registration.footing import Floor
from arstage.registration.look import Look
from arstage.registration.piece_fit import own_from_stage
from arstage.stage.markers import Marker, MarkerLayout, opencv_dictionary
from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster
from arstage.stage.stance import Stance
from arstage.tracking.marker_finder import MarkerFinder

_USUAL_DICTIONARIES = "4X4_50", "5X5_100", "6X6_250", "APRILTAG_36H11", "ARUCO_MIP_36H12", "ARUCO_ORIGINAL"
_MOST_MISS = 0.04  # of the marker's side in the picture: more, and the piece is in the air


def marker_on(look: Look, pixel: Floats, mesh: Mesh, stance: Stance, surveyed: MarkerLayout | None) -> MarkerLayout:
    """The marker at that pixel, in the frame of the piece that it is stuck on."""
    dictionary, marker_id, quad = _marker_at(look, pixel, [surveyed.dictionary] if surveyed else [])
    if surveyed and dictionary == surveyed.dictionary and any(other.id == marker_id for other in surveyed.markers):
        raise ArstageError(f"Marker {marker_id} places the camera, and must stay put. Use a spare one on the piece.")
    if not (surface := look.surface_at(quad.mean(axis=0), RayCaster(mesh))):
        raise ArstageError("That marker is not on the piece. Put the real piece where its outline is, and click again.")

    def layout(pixels: Floats) -> MarkerLayout:
        corners = own_from_stage(stance).apply(look.on_plane(pixels, *surface)).round(5).tolist()
        return MarkerLayout(dictionary=dictionary, markers=(Marker(id=marker_id, corners=corners),))

    try:
        sharper = MarkerFinder(layout(quad)).glimpse(look.pyramid.grey, look.lens, {0: quad})
        return layout(sharper[0].corners if sharper else quad)
    except ValidationError:
        raise ArstageError("That marker does not lie flat on the piece. Stick it on its top or on a side.") from None


class PieceMarker:
    def __init__(self, layout: MarkerLayout) -> None:
        self.layout, self._finder = layout, MarkerFinder(layout)

    def stance(self, look: Look, was: Stance, floor: Floor) -> Stance | None:
        """None if the marker is not in view, or the piece is not standing."""
        grey, own = look.pyramid.grey, self._finder.corners[0]
        expected = look.pixels(own_from_stage(was).inverse().apply(own))
        is_in_view = ((expected > 0) & (expected < grey.shape[::-1])).all()
        sightings = self._finder.follow(grey, look.lens, {0: expected}) if is_in_view else []
        if not (sightings := sightings or self._finder.detect(grey, look.lens)):
            return None
        pixels, fits = sightings[0].corners, []
        for height in floor.heights:
            miss_px, stance = _solved(look, own, pixels, was, height + floor.lift_m(was))
            if floor.height_at(np.array([stance.place[:2]]))[0] == height:
                fits.append((miss_px, stance))
        miss_px, best = min(fits, key=lambda fit: fit[0], default=(math.inf, was))
        return best if miss_px < _MOST_MISS * np.ptp(pixels, axis=0).max() else None


def _solved(look: Look, own: Floats, pixels: Floats, was: Stance, base_m: float) -> tuple[float, Stance]:
    """The miss in pixels, and the stance. The best of many turns is the start for Gauss-Newton."""
    middle = own.mean(axis=0)
    centre = look.on_plane(pixels.mean(axis=0), np.array([0, 0, base_m + middle[2]]), np.array([0.0, 0, 1]))[0]
    if math.dist(centre, look.pose.eye) > 10 * math.dist(was.place, look.pose.eye):
        return math.inf, was

    def misses(state: Floats) -> Floats:
        cos, sin = math.cos(state[2]), math.sin(state[2])
        turned = (own - middle) @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])
        return (look.pixels(turned + np.append(state[:2], centre[2])) - pixels).ravel()

    starts = [np.append(centre[:2], turn) for turn in np.linspace(-np.pi, np.pi, 18, endpoint=False)]
    state = min(starts, key=lambda start: float(np.abs(misses(start)).sum()))
    for _ in range(5):
        here = misses(state)
        slopes = np.column_stack([(misses(state + nudge) - here) / 1e-5 for nudge in 1e-5 * np.eye(3)])
        state = state - np.linalg.lstsq(slopes, here, rcond=None)[0]
    miss_px = float(np.sqrt((misses(state) ** 2).mean()))
    if not miss_px < np.ptp(pixels):
        return math.inf, was
    arm = Stance.of((0, 0, 0), was.size, math.degrees(state[2])).axes() @ middle
    return miss_px, Stance.of((*(state[:2] - arm[:2]), base_m), was.size, math.degrees(state[2]))


def _marker_at(look: Look, pixel: Floats, first: list[str]) -> tuple[str, int, Floats]:
    for name in dict.fromkeys([*first, *_USUAL_DICTIONARIES]):
        quads, ids, _ = cv2.aruco.ArucoDetector(opencv_dictionary(name)).detectMarkers(look.pyramid.grey)
        for quad, marker_id in zip(quads, np.ravel(ids) if len(quads) else (), strict=True):
            if cv2.pointPolygonTest(quad[0], pixel.tolist(), True) > -4:
                return name, int(marker_id), quad[0].astype(float)
    raise ArstageError(
        "No marker can be read there. Bring the camera closer or face it squarely, and click its middle."
    )
