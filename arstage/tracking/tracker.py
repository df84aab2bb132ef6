"""Every frame: predict, gather evidence, solve, judge, smooth and learn. Lost is better than wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.key_view import KeyView
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.pose import Pose
from arstage.tracking import hints
from arstage.tracking.calibration import Calibration
from arstage.tracking.corners import fits_clicks, pose_from_corners
from arstage.tracking.cues import Cues
from arstage.tracking.edge_align import align
from arstage.tracking.edge_finder import EdgeFinder
from arstage.tracking.fix import LOST, Fix
from arstage.tracking.flow import Flow
from arstage.tracking.marker_pose import is_mirrored, locate
from arstage.tracking.model import Model
from arstage.tracking.motion import MotionFilter, vague_prior
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.reading import Reading
from arstage.tracking.solver import Prior, solve
from arstage.tracking.templates import ROLLS_DEG
from arstage.tracking.views import view_change

_POOR_PX, _LOST_PX = 1.0, 2.5  # expected overlay error, in a picture up to 1280 wide
_LOST_WITH_EVERY_MARKER_PX = 10.0  # nothing better can be had, as in a show with one marker
_MEMORY_S = 0.3  # without evidence for this long, the motion so far says nothing
_HINT_S = 2.0  # and after this long, the last pose no longer says which way a lone marker faces
_DETECT_EVERY_S = 0.25  # the whole frame for markers, while the pose is poor
_BLANK = 4.0  # grey levels of contrast below which there is nothing to search
_FLOW_AGREES_PX = 3.0
_NEAR_THE_START, _LEAST_EDGE_POINTS = 0.1, 120
_BLURRING_RAD_S = 2.4  # turning this fast doubles the error
_WORTH_A_SECOND_LOOK = 5  # flow points: from the pose that they give, more come within reach


class Tracker:
    def __init__(
        self,
        model: Model,
        layout: MarkerLayout | None,
        lens: Lens,
        start: Pose | None = None,
        learn_lens: bool = False,
        key_views: Sequence[KeyView] = (),
    ) -> None:
        self._model, self._cues = model, Cues(model, layout, key_views)
        self._calibration = Calibration(lens, learn_lens)
        self._finder = EdgeFinder(model, self._cues.edges, self._calibration) if self._cues.edges else None
        self._motion: MotionFilter | None = None
        self._flow: Flow | None = None
        self._last_pose, self._seen_s = start, np.inf
        self._detect_at_s = np.inf  # when next to search the whole frame for markers, though not lost
        self._has_searched = False

    @property
    def key_views(self) -> tuple[KeyView, ...]:
        return self._cues.key_views.views

    def start_from_corners(self, picture: Picture, points: Floats, pixels: Floats) -> None:
        """Take a picture in which the user has clicked known points as a key view, and look from there."""
        pyramid, camera = Pyramid(picture), pose_from_corners(points, pixels, self._calibration)
        sharper = self._finder.refine(pyramid, camera) if self._finder and self._model.has_set else None
        if self._cues.edges and self._model.has_set:
            self._cues.edges.is_confirmed = True  # the user has vouched for the set, however rough it is
        self._start_at(pyramid, sharper if sharper and fits_clicks(sharper, points, pixels) else camera)

    def _start_at(self, pyramid: Pyramid, camera: CameraState) -> None:
        view = KeyView(pyramid.grey, camera.lens, camera.pose, _POOR_PX / 2)
        self._cues.key_views.add(view)
        self._cues.anchor_to(view, is_proven=True)
        self._calibration.adopt(view.lens)
        self._motion, self._last_pose, self._seen_s = None, view.pose, np.inf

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
                    return self._accept(pyramid, time_s, reading, evidence, self._motion)
        return self._find(pyramid, time_s)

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
            misses = np.abs(moved.rows(reading.solution.camera)[0]) if moved else np.zeros(0)
            yield (
                reading,
                self._model.has_set and int(np.count_nonzero(misses < _FLOW_AGREES_PX)) >= max(20, 0.7 * len(misses)),
            )
        camera = prior.expected
        if cues.edges and cues.edges.is_confirmed:
            samples = cues.edges.samples(camera)
            for level in (2, 1):
                camera = align(pyramid, level, camera, samples, prior)
        yield cues.read(pyramid, camera, prior, None), False

    def _find(self, pyramid: Pyramid, time_s: float) -> Fix:
        cues, lens = self._cues, self._calibration.lens
        if pyramid.level(2).std() < _BLANK and np.ptp(pyramid.level(2)) < 10 * _BLANK:
            return Fix(LOST, None, lens, hint=hints.BLANK)
        markers = cues.markers.detect(pyramid.grey, lens) if cues.markers else None
        hint = self._last_pose if time_s - self._seen_s < _HINT_S else None
        by_markers = locate(markers, self._calibration, hint) if markers else None
        for camera in self._guesses(pyramid, by_markers):
            prior = vague_prior(
                camera, self._model.distance_from(camera.pose), pan=cues.edges.likely_pan if cues.edges else 0
            )
            reading = cues.read(pyramid, camera, prior, markers if camera is by_markers else None)
            if camera is not by_markers and len(reading.flow_points) >= _WORTH_A_SECOND_LOOK:
                reading = cues.read(pyramid, reading.solution.camera, prior, None)
            evidence = reading.borne_out_by(False, set_is_known=bool(cues.edges and cues.edges.is_confirmed))
            if evidence and (evidence != "edges" or self._is_recognisable(reading)):
                self._calibration.adopt(camera.lens)
                self._motion = MotionFilter(reading.solution, time_s, self._model.distance_from(camera.pose))
                return self._accept(pyramid, time_s, reading, evidence, self._motion)
        if markers:
            return Fix(LOST, None, lens, hint=hints.MISPLACED_MARKERS if markers.whole > 1 else hints.TOO_FEW_MARKERS)
        return Fix(
            LOST, None, lens, hint=hints.not_found(bool(cues.markers), self._model.has_set, bool(self.key_views))
        )

    def _is_recognisable(self, reading: Reading) -> bool:
        """A corner of a set fits almost anything, so from nowhere edges count only with most of the stage in view."""
        camera = reading.solution.camera
        start = self._last_pose if np.isinf(self._seen_s) else None  # the user's own, which needs no such care
        if start and view_change(start, camera.pose, self._model) < _NEAR_THE_START:
            return True
        is_large = self._model.is_object or len(reading.edge_points) > _LEAST_EDGE_POINTS
        return is_large and bool(camera.lens.sees(camera.pose.apply(self._model.probes)).mean() >= 0.5)

    def _guesses(self, pyramid: Pyramid, by_markers: CameraState | None) -> Iterator[CameraState]:
        """Where the camera may be, likeliest first."""
        finder, calibration = self._finder, self._calibration
        if by_markers:
            yield by_markers
        # A bare floor seldom shows all its sides, so from the user's start its texture must take over at once.
        is_first_sight = not (self._model.has_set or self.key_views)
        if (
            finder
            and is_first_sight
            and self._last_pose
            and (nudged := finder.refine(pyramid, calibration.camera_at(self._last_pose)))
        ):
            self._start_at(pyramid, nudged)
        rough = [self._last_pose] if self._last_pose else []
        if recognised := self._cues.key_views.recognise(pyramid.grey, calibration.lens):
            self._cues.anchor_to(recognised[0], is_proven=True)
            rough.insert(0, recognised[1])
        for camera in map(calibration.camera_at, rough):
            if finder and self._model.has_set and (refined := finder.refine(pyramid, camera)):
                yield refined
            yield camera
        known = [view.pose for view in self.key_views] + ([self._last_pose] if self._last_pose else [])
        parts, self._has_searched = 1 if self._has_searched else len(ROLLS_DEG), True  # a still has one chance
        for _ in range(parts):
            if finder and (found := finder.search(pyramid, known)):
                yield found

    def _accept(self, pyramid: Pyramid, time_s: float, reading: Reading, evidence: str, motion: MotionFilter) -> Fix:
        camera, markers = motion.camera, len(reading.markers.sightings) if reading.markers else 0
        motion.distance = self._model.distance_from(camera.pose)
        error_px = self._error_px(reading, motion)
        if evidence == "flow":
            error_px = float(np.hypot(error_px, self._cues.landmarks.inherited_px))
        if evidence != "markers":  # blur shifts edges in ways that their scatter does not show
            error_px *= 1 + float(camera.velocity[:3] @ camera.velocity[:3]) / _BLURRING_RAD_S**2
        error_px /= max(1.0, max(camera.lens.width, camera.lens.height) / 1280)
        self._last_pose, self._seen_s = camera.pose, time_s
        self._detect_at_s = min(self._detect_at_s, time_s) if error_px > _POOR_PX else np.inf
        has_every_marker = self._cues.markers and markers == self._cues.markers.count
        hint = hints.TOO_FEW_MARKERS if self._cues.markers else hints.TOO_LITTLE
        if not error_px < (_LOST_WITH_EVERY_MARKER_PX if has_every_marker else _LOST_PX):
            return Fix(LOST, None, camera.lens, hint=hint)
        self._cues.learn(pyramid, reading, camera, error_px)
        if markers >= 3 or evidence == "edges":
            self._calibration.observe(reading.terms, camera, time_s)
        self._flow = Flow(pyramid, camera, [term for term in (reading.edges, reading.matches.term) if term])
        if self._finder:
            self._finder.restart()
        hint = hint if error_px > _POOR_PX else ""
        return Fix(
            evidence, camera.pose, camera.lens, error_px, hint, markers, reading.edge_points, reading.flow_points
        )

    def _error_px(self, reading: Reading, motion: MotionFilter) -> float:
        """The pose's uncertainty, carried to the places in view where figures may be."""
        camera, lens = motion.camera, motion.camera.lens
        pixels, jacobians = camera.project(self._model.probes)
        jacobians = jacobians[((pixels > 0) & (pixels < (lens.width, lens.height))).all(axis=1)]
        if not len(jacobians):
            corners = reading.markers.points.reshape(-1, 3) if reading.markers else np.zeros((0, 3))
            jacobians = camera.project(np.concatenate([corners, reading.edge_points, reading.flow_points]))[1]
        jacobians = jacobians[..., :6]
        return float(np.sqrt(((jacobians @ motion.covariance[:6, :6]) * jacobians).sum(axis=(1, 2))).mean())
