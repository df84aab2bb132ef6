"""Notices, from markers or the set's edges, that zoom or focus has changed the focal length since it was measured."""

from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.errors import ArstageError
from arstage.registration.bundle import Bundle, adjusted, spreads
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.stage import Stage
from arstage.tracking.marker_finder import MarkerFinder
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker

_LEAST_MARKERS, _LOOKS = 3, 5
_LEAST_CHANGE = 0.025
_MOST_DOUBT = 0.015  # a view from straight above a flat layout cannot tell zoom from distance
_LEAST_GAIN = 1.5  # in the corners' fit. A knocked marker or a rolling shutter spoils it at any focal length.
_TRACKED_PX = 1920
_PASSES = 12  # over one frame, for the tracker's idea of the lens to settle


@dataclass(frozen=True)
class Zoom:
    factor: float  # the focal length that fits best, over the lens's
    doubt: float  # one standard deviation
    gain: float  # the corners' error with the lens as it is, over that with the best


def zoomed(lens: Lens, factor: float) -> Lens:
    return replace(lens, focal=(lens.focal[0] * factor, lens.focal[1] * factor))


def fit_zoom(points: Floats, pixels: Floats, lens: Lens) -> Zoom | None:
    """From stage points (N, 3) and where one frame has them, by Gauss-Newton over the pose and the log of the zoom."""
    distortion = np.array(lens.distortion)
    try:
        _, turn, shift = cv2.solvePnP(points, pixels, lens.matrix, distortion, flags=cv2.SOLVEPNP_SQPNP)
        state, errors_px = np.concatenate([turn.ravel(), shift.ravel(), [0.0]]), []
        for unknowns in (6, 7):
            for _ in range(8):
                trial = zoomed(lens, float(np.exp(state[6].clip(-2, 2))))
                seen, slopes = cv2.projectPoints(points, state[:3], state[3:6], trial.matrix, distortion)
                jacobian = np.column_stack([slopes[:, :6], slopes[:, 6:8] @ trial.focal])[:, :unknowns]
                misses, covariance = pixels.ravel() - seen.ravel(), np.linalg.inv(jacobian.T @ jacobian)
                state[:unknowns] += covariance @ jacobian.T @ misses
            errors_px.append(max(float(np.sqrt(np.mean(misses**2))), 0.1))
    except (cv2.error, np.linalg.LinAlgError):
        return None
    doubt = errors_px[1] * float(np.sqrt(abs(covariance[6, 6])))
    return Zoom(trial.focal[0] / lens.focal[0], doubt, errors_px[0] / errors_px[1]) if doubt < _MOST_DOUBT else None


def zoom_by_the_set(picture: Picture, stage: Stage, lens: Lens) -> float | None:
    """By which the focal length is out, if it is. This takes about half a second, so it is done only on request."""
    grey, lens = _as_tracked(picture, lens)
    tracker = Tracker(Model(stage.as_built, None), None, lens, learn_lens=True)
    for number in range(_PASSES):
        fix = tracker.track(grey, number / 5)
    if fix.status != "edges":
        raise ArstageError("The set was not found in the picture. Show the whole model from the front, and try again.")
    factor = fix.lens.focal[0] / lens.focal[0]
    return factor if abs(factor - 1) > _LEAST_CHANGE else None


def zoom_in_survey(bundle: Bundle) -> float | None:
    """By which the focal length of a bundle's given lens is out, if it is."""
    free = adjusted(replace(bundle, fits_zoom=True))
    gain = float(np.sqrt(bundle.typical_misfit / free.typical_misfit))
    zoom = Zoom(free.lens.focal[0] / bundle.lens.focal[0], spreads(free)[0], gain)
    return zoom.factor if _is_changed(zoom) else None


class LensCheck:
    """By markers, frame after frame."""

    def __init__(self, layout: MarkerLayout, lens: Lens) -> None:
        self._finder, self._lens = MarkerFinder(layout), lens
        self._zooms: deque[Zoom] = deque(maxlen=_LOOKS)
        self.factor: float | None = None  # by which the focal length is out, while the last few looks agree on that

    @property
    def is_suspicious(self) -> bool:
        """And so worth another look soon."""
        return self.factor is None and bool(self._zooms) and _is_changed(self._zooms[-1])

    def look(self, picture: Picture) -> None:
        """The picture is of the lens's shape."""
        grey, lens = _as_tracked(picture, self._lens)
        if len(sightings := self._finder.detect(grey, lens)) < _LEAST_MARKERS:
            return
        points = np.concatenate([self._finder.corners[sighting.marker] for sighting in sightings])
        if zoom := fit_zoom(points, np.concatenate([sighting.corners for sighting in sightings]), lens):
            self._zooms.append(zoom)
            factors = [zoom.factor for zoom in self._zooms if _is_changed(zoom)]
            do_agree = len(factors) >= _LOOKS - 1 and max(factors) / min(factors) < 1 + 2 * _LEAST_CHANGE
            self.factor = float(np.median(factors)) if do_agree else None


def _as_tracked(picture: Picture, lens: Lens) -> tuple[Picture, Lens]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
    shrink = -(-max(grey.shape) // _TRACKED_PX)
    grey = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return grey, lens.for_picture(grey.shape[1], grey.shape[0])


def _is_changed(zoom: Zoom) -> bool:
    return abs(zoom.factor - 1) > max(_LEAST_CHANGE, 3 * zoom.doubt) and zoom.gain > _LEAST_GAIN
