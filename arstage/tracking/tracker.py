"""Every frame: predict, gather evidence, solve, smooth, and judge the result. Lost is better than wrong."""

import math
from dataclasses import replace

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.pose import Pose
from arstage.tracking.calibration import Calibration
from arstage.tracking.fix import LOST, Fix
from arstage.tracking.marker_finder import MarkerFinder, Sighting
from arstage.tracking.marker_pose import locate
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.motion import MotionFilter, vague_prior
from arstage.tracking.projection import CameraState
from arstage.tracking.solver import Prior, Solution, solve

# Pixels here are those of a picture 1280 wide; larger pictures are allowed proportionally more.
_POOR_PX, _LOST_PX = 1.0, 2.5  # expected overlay error
_LOST_WITH_EVERY_MARKER_PX = 10.0  # nothing better can be had, as in a show with one marker
_MEMORY_S = 0.5  # without evidence for this long, the motion so far says nothing
_HINT_S = 2.0  # and after this long, neither does the last pose
_SEARCH_EVERY_S = 0.25  # the whole frame, while fewer than three markers are followed
_FIRST_LENS_ROUNDS = 5

_NO_MARKERS = "No markers in view. Point the camera at the model, and check that it is lit and in focus."
_TOO_FEW = "Too few markers in view. Move back, or uncover another marker."
_MISMATCH = "The markers are not where the layout says. Check the layout, and that no marker has moved."


class Tracker:
    def __init__(
        self,
        layout: MarkerLayout,
        lens: Lens,
        acting_space: Floats,
        start: Pose | None = None,
        learn_lens: bool = False,
    ) -> None:
        """`acting_space` is points, (N, 3), where figures may be: a pose is judged by how well it places them."""
        self._finder = MarkerFinder(layout)
        self._calibration = Calibration(lens, learn_lens)
        self._lens_is_new = learn_lens
        self._acting_space = acting_space
        self._hint, self._seen_s, self._searched_s = start, np.inf, -np.inf
        self._motion: MotionFilter | None = None
        self._misses: dict[int, Floats] = {}  # where each marker was last seen, less where the pose put it

    def track(self, picture: Picture, time_s: float) -> Fix:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
        if time_s - self._seen_s > _MEMORY_S:
            self._motion = None
        if time_s - self._seen_s > _HINT_S:
            self._hint = None
        lens, prior, sightings = self._calibration.lens, None, []
        if self._motion:
            prior = self._motion.predict(time_s)
            prior = replace(prior, expected=self._calibration.applied_to(prior.expected))
            sightings = self._finder.follow(grey, lens, self._expected(prior.expected))
        wanted = min(3, len(self._finder.corners))
        if not sightings or (len(sightings) < wanted and time_s - self._searched_s > _SEARCH_EVERY_S):
            self._searched_s = time_s
            sightings += self._finder.detect(grey, lens, {sighting.marker for sighting in sightings})
        if not sightings:
            return Fix(LOST, None, lens, hint=_NO_MARKERS)
        try:
            return self._resolve(grey, time_s, sightings, prior)
        except np.linalg.LinAlgError:  # evidence so degenerate that no pose follows from it
            self._motion = None
            return Fix(LOST, None, lens, hint=_TOO_FEW)

    def _resolve(self, grey: Picture, time_s: float, sightings: list[Sighting], prior: Prior | None) -> Fix:
        lens, term = self._calibration.lens, MarkerTerm(sightings, self._finder.corners)
        solution = solve([term], prior, prior.expected) if prior else None
        if not (prior and solution and self._continues(term, solution)):
            self._motion, solution = None, self._locate(term)
            if solution is None:
                return Fix(LOST, None, lens, markers=len(sightings), hint=_TOO_FEW)
            if not term.fits(solution.camera):
                return Fix(LOST, None, lens, markers=len(sightings), hint=_MISMATCH)
            prior = vague_prior(solution.camera, self._distance(term, solution.camera))

        seen = {sighting.marker for sighting in sightings}
        expected = self._expected(solution.camera) if len(seen) < len(self._finder.corners) else {}
        missing = {marker: corners for marker, corners in expected.items() if marker not in seen}
        if glimpses := self._finder.glimpse(grey, solution.camera.lens, missing):
            sightings = sightings + glimpses
            term = MarkerTerm(sightings, self._finder.corners)
            solution = solve([term], prior, solution.camera)

        if self._motion:
            self._motion.update(solution)
        else:
            self._motion = MotionFilter(solution, time_s, self._distance(term, solution.camera))
        camera = self._motion.camera
        self._motion.distance = self._distance(term, camera)
        self._hint, self._seen_s = camera.pose, time_s
        misses = term.pixels - camera.project(term.points)[0]
        self._misses = {
            sighting.marker: miss for sighting, miss in zip(sightings, misses, strict=True) if sighting.whole
        }
        if len(sightings) >= 3:
            self._calibration.observe([term], camera, time_s)
        return self._judge(camera, self._motion.covariance[:6, :6], term)

    def _expected(self, camera: CameraState) -> dict[int, Floats]:
        return {marker: at + self._misses.get(marker, 0) for marker, at in self._finder.in_view(camera).items()}

    def _continues(self, term: MarkerTerm, solution: Solution) -> bool:
        """Whether the motion so far explains the markers. A lone one may have been followed into its mirror pose."""
        if not term.fits(solution.camera):
            return False
        if len(term.points) > 1 or solution.evidence.cost < 16:
            return True
        afresh = locate(term, solution.camera, None)
        return afresh is None or afresh.evidence.cost > solution.evidence.cost / 3

    def _locate(self, term: MarkerTerm) -> Solution | None:
        unplaced = CameraState(Pose.from_vector(np.zeros(6)), self._calibration.lens)
        solution = locate(term, self._calibration.applied_to(unplaced), self._hint)
        if solution and self._lens_is_new and len(term.points) >= 3:
            for _ in range(_FIRST_LENS_ROUNDS):
                self._calibration.learn([term], solution.camera, memory=0)
                camera = self._calibration.applied_to(solution.camera)
                solution = solve([term], vague_prior(camera, self._distance(term, camera)), camera, iterations=20)
            self._lens_is_new = not term.fits(solution.camera)
        return solution

    def _judge(self, camera: CameraState, covariance: Floats, term: MarkerTerm) -> Fix:
        pixels, jacobians = camera.project(self._acting_space)
        in_view = ((pixels > 0) & (pixels < (camera.lens.width, camera.lens.height))).all(axis=1)
        jacobians = (jacobians[in_view] if in_view.any() else camera.project(term.points.reshape(-1, 3))[1])[..., :6]
        error_px = float(np.sqrt(((jacobians @ covariance) * jacobians).sum(axis=(1, 2))).mean())
        markers, scale = len(term.points), max(1.0, camera.lens.width / 1280)
        limit_px = _LOST_WITH_EVERY_MARKER_PX if markers == len(self._finder.corners) else _LOST_PX
        if not error_px < limit_px * scale:
            return Fix(LOST, None, camera.lens, markers=markers, hint=_TOO_FEW)
        return Fix(
            "markers", camera.pose, camera.lens, error_px, markers, _TOO_FEW if error_px > _POOR_PX * scale else ""
        )

    @staticmethod
    def _distance(term: MarkerTerm, camera: CameraState) -> float:
        return math.dist(term.points[0, 0], camera.pose.eye)
