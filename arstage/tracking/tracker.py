"""Every frame: predict, gather evidence, solve, judge, smooth and learn. Lost is better than wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.key_view import KeyView
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.pose import Pose
from arstage.stage.tokens import Dot
from arstage.tracking import hints
from arstage.tracking.acquisition import Acquisition
from arstage.tracking.calibration import Calibration
from arstage.tracking.cues import Cues
from arstage.tracking.edge_align import align
from arstage.tracking.fix import LOST, Fix, Sighting
from arstage.tracking.flow import Flow
from arstage.tracking.line_term import LineTerm
from arstage.tracking.marker_pose import is_mirrored
from arstage.tracking.model import Model
from arstage.tracking.motion import MotionFilter
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.reading import Reading
from arstage.tracking.solver import Prior, solve

_POOR_PX, _LOST_PX = 1.0, 2.5  # expected overlay error, in a picture up to 1280 wide
_LOST_WITH_EVERY_MARKER_PX = 10.0  # nothing better can be had, as in a show with one marker
_MEMORY_S = 0.3  # without evidence for this long, the motion so far says nothing
_DETECT_EVERY_S = 0.25  # the whole frame for markers, while the pose is poor
_FLOW_AGREES_PX = 3.0
_BLURRING_RAD_S = 2.0  # turning this fast doubles the error, with a quarter of the stage in view


class Tracker:
    def __init__(
        self,
        model: Model,
        layout: MarkerLayout | None,
        lens: Lens,
        start: Pose | None = None,
        learn_lens: bool = False,
        key_views: Sequence[KeyView] = (),
        dots: Sequence[Dot] = (),
    ) -> None:
        self._model, self._cues = model, Cues(model, layout, key_views, dots)
        self._calibration = Calibration(lens, learn_lens)
        self._acquisition = Acquisition(model, self._cues, self._calibration, start)
        self._motion: MotionFilter | None = None
        self._flow: Flow | None = None
        self._detect_at_s = np.inf  # when next to search the whole frame for markers, though not lost
        self._seen_s = np.inf

    @property
    def key_views(self) -> tuple[KeyView, ...]:
        return self._cues.key_views.views

    def start_from_corners(self, picture: Picture, points: Floats, pixels: Floats) -> None:
        """From four or more stage points, and where the user clicked them in this picture."""
        self._acquisition.start_from_corners(Pyramid(picture), points, pixels)
        self._motion = None

    def track(self, picture: Picture, time_s: float) -> Fix:
        pyramid, flow, self._flow = Pyramid(picture), self._flow, None
        if time_s - self._seen_s > _MEMORY_S:
            self._motion = None
        if self._motion:
            prior = self._motion.predict(time_s)
            prior = replace(prior, expected=self._calibration.applied_to(prior.expected))
            for reading, flow_led_here in self._followed(pyramid, time_s, prior, flow):
                if evidence := reading.borne_out_by(True, flow_led_here):
                    self._motion.update(reading.solution)
                    return self._accept(pyramid, time_s, reading, evidence, self._motion, False)
        found = self._acquisition.find(pyramid, time_s)
        if isinstance(found, str):
            return Fix(LOST, None, self._calibration.lens, hint=found)
        solution = found[0].solution
        self._motion = MotionFilter(solution, time_s, self._model.distance_from(solution.camera.pose))
        return self._accept(pyramid, time_s, *found, self._motion, True)

    def _followed(
        self, pyramid: Pyramid, time_s: float, prior: Prior, flow: Flow | None
    ) -> Iterator[tuple[Reading, bool]]:
        """Readings from the predicted pose, cheapest first, and whether optical flow led to each."""
        cues, camera = self._cues, prior.expected
        markers = cues.markers.follow(pyramid.grey, camera) if cues.markers else None
        if cues.markers and time_s > self._detect_at_s:
            self._detect_at_s = time_s + _DETECT_EVERY_S
            markers = cues.markers.detect(pyramid.grey, camera.lens) or markers
        moved = flow.follow(pyramid, camera) if flow and not (markers and markers.whole >= 3) else None
        if moved:
            spread_px = float(np.median(np.abs(moved.rows(camera)[0])))
            for cutoff in (6 * spread_px + 2 * moved.cutoff_px, moved.cutoff_px):
                camera = solve([moved.within(cutoff)], prior, camera, 3).camera
        if markers:
            solution = solve([markers, moved] if moved else [markers], prior, camera)
            if not moved and is_mirrored(markers, solution):
                return
            camera = solution.camera
        if moved or markers:
            reading = cues.read(pyramid, camera, prior, markers, moved)
            yield reading, self._model.has_set and moved is not None and _leads_to(moved, reading.solution.camera)
        camera = prior.expected
        if cues.edges and cues.edges.is_confirmed:
            samples = cues.edges.samples(camera)
            for level in (2, 1):
                camera = align(pyramid, level, camera, samples, prior)
        yield cues.read(pyramid, camera, prior, None), False

    def _accept(
        self, pyramid: Pyramid, time_s: float, reading: Reading, evidence: str, motion: MotionFilter, is_fresh: bool
    ) -> Fix:
        camera, markers = motion.camera, len(reading.markers.sightings) if reading.markers else 0
        motion.distance = self._model.distance_from(camera.pose)
        error_px, in_view = self._error_px(reading, motion)
        if evidence == "flow":
            error_px = float(np.hypot(error_px, self._cues.landmarks.inherited_px))
        if evidence != "markers":
            # Blur shifts edges in ways that their scatter does not show, the more so when few sides are in view.
            blur = float(camera.velocity[:3] @ camera.velocity[:3]) / _BLURRING_RAD_S**2
            error_px *= 1 + blur * (0.1 + 1.6 * (1 - in_view) ** 2)
        error_px /= max(1.0, max(camera.lens.width, camera.lens.height) / 1280)
        self._seen_s = time_s
        self._acquisition.note_seen(camera.pose, time_s)
        self._detect_at_s = min(self._detect_at_s, time_s) if error_px > _POOR_PX else np.inf
        has_every_marker = self._cues.markers and markers == self._cues.markers.count
        hint = hints.TOO_FEW_MARKERS if self._cues.markers else hints.TOO_LITTLE
        sighting = Sighting(reading.solution.evidence, reading.solution.camera, camera.pose, is_fresh)
        if not error_px < (_LOST_WITH_EVERY_MARKER_PX if has_every_marker else _LOST_PX):
            return Fix(LOST, None, camera.lens, hint=hint, sighting=sighting)
        self._cues.learn(pyramid, reading, camera, error_px)
        if markers >= 3 or evidence == "edges":
            self._calibration.observe(reading.terms, camera, time_s)
        self._flow = Flow(pyramid, camera, [term for term in (reading.edges, reading.matches.term) if term])
        if evidence == "flow" and self._cues.landmarks.inherited_px > _POOR_PX and not self._cues.markers:
            hint = hints.BY_EYE
        hint = hint if error_px > _POOR_PX else hints.moved(self._cues.markers.moved if self._cues.markers else [])
        points = reading.edge_points, reading.flow_points
        return Fix(evidence, camera.pose, camera.lens, error_px, hint, markers, *points, sighting)

    def _error_px(self, reading: Reading, motion: MotionFilter) -> tuple[float, float]:
        """The pose's uncertainty, carried to the places in view where figures may be; and the share in view."""
        camera, lens = motion.camera, motion.camera.lens
        pixels, jacobians = camera.project(self._model.probes)
        jacobians = jacobians[((pixels > 0) & (pixels < (lens.width, lens.height))).all(axis=1)]
        in_view = len(jacobians) / len(pixels)
        if not in_view:
            corners = reading.markers.points.reshape(-1, 3) if reading.markers else np.zeros((0, 3))
            jacobians = camera.project(np.concatenate([corners, reading.edge_points, reading.flow_points]))[1]
        jacobians = jacobians[..., :6]
        return float(np.sqrt(((jacobians @ motion.covariance[:6, :6]) * jacobians).sum(axis=(1, 2))).mean()), in_view


def _leads_to(moved: LineTerm, camera: CameraState) -> bool:
    """Whether most of the optical flow from the last frame ends where this camera says. Blur is allowed for."""
    limit_px = _FLOW_AGREES_PX * (1 + np.linalg.norm(camera.velocity[:3]) / _BLURRING_RAD_S)
    misses = np.abs(moved.rows(camera)[0])
    return int(np.count_nonzero(misses < limit_px)) >= max(14, 0.7 * len(misses))
