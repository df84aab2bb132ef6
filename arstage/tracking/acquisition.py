"""Finding the camera with no motion to go on: at the start, after a loss, or from the user's clicks."""

from collections.abc import Iterator

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.key_view import KeyView
from arstage.stage.pose import Pose
from arstage.tracking import hints
from arstage.tracking.calibration import Calibration
from arstage.tracking.corners import fits_clicks, pose_from_corners
from arstage.tracking.cues import Cues
from arstage.tracking.edge_finder import EdgeFinder
from arstage.tracking.marker_pose import locate
from arstage.tracking.model import Model
from arstage.tracking.motion import vague_prior
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.reading import Reading
from arstage.tracking.templates import ROLLS_DEG
from arstage.tracking.views import view_change

_HINT_S = 2.0  # after this long, the last pose no longer says which way a lone marker faces
_BLANK = 4.0  # grey levels of contrast below which there is nothing to search
_SMALLEST_PX, _SMALL_PX = 32, 400  # a picture that is not looked at, and one whose size is blamed
_ON_EDGES_PX, _BY_EYE_PX = 0.5, 1.2  # the error of a start: the second is enough to show as poor
_NEAR_THE_START = 0.1  # of `view_change`
_FEW_LINES, _SUPPORT_WITH_FEW_LINES = 40, 0.56  # a box or two can be fitted to a tiled floor
_LEAST_EDGE_POINTS = 120
_PROMISING = 0.18  # edge support that is likewise worth a second look
_WORTH_A_SECOND_LOOK = 5  # flow points: from the pose that they give, more come within reach


class Acquisition:
    def __init__(self, model: Model, cues: Cues, calibration: Calibration, start: Pose | None) -> None:
        self._model, self._cues, self._calibration = model, cues, calibration
        self._finder = EdgeFinder(model, cues.edges, calibration) if cues.edges else None
        self._last_pose, self._seen_s = start, np.inf
        self._start = start  # the user's own pose, until the model has been tracked
        self._has_searched = self._has_anchored_start = False

    def note_seen(self, pose: Pose, time_s: float) -> None:
        self._last_pose, self._seen_s, self._start = pose, time_s, None
        if self._finder:
            self._finder.restart()

    def start_from_corners(self, pyramid: Pyramid, points: Floats, pixels: Floats) -> None:
        """Take a picture in which the user has clicked known points as a key view, and look from there."""
        camera, error_px = pose_from_corners(points, pixels, self._calibration), _BY_EYE_PX
        if self._cues.edges and self._finder and self._model.has_set:
            if (sharper := self._finder.refine(pyramid, camera)) and fits_clicks(sharper, points, pixels):
                camera, error_px = sharper, _ON_EDGES_PX
            self._cues.edges.is_confirmed = True  # the user has vouched for the set, however rough it is
        self._cues.forget_views()  # they may have come from earlier, worse clicks
        self._start_at(pyramid, camera, error_px)

    def find(self, pyramid: Pyramid, time_s: float) -> tuple[Reading, str] | str:
        """A reading and the evidence that bears it out; or else what would help."""
        cues = self._cues
        if min(pyramid.grey.shape) < _SMALLEST_PX:
            return hints.TINY
        if pyramid.level(2).std() < _BLANK and np.ptp(pyramid.level(2)) < 10 * _BLANK:
            return hints.BLANK
        markers = cues.markers.detect(pyramid.grey, self._calibration.lens) if cues.markers else None
        recent = self._last_pose if time_s - self._seen_s < _HINT_S else None
        by_markers = locate(markers, self._calibration, recent) if markers else None
        pan, set_is_known = (cues.edges.likely_pan, cues.edges.is_confirmed) if cues.edges else (0.0, False)
        for camera in self._guesses(pyramid, by_markers):
            prior = vague_prior(camera, self._model.distance_from(camera.pose), pan=pan)
            reading = cues.read(pyramid, camera, prior, markers if camera is by_markers else None)
            is_promising = len(reading.flow_points) >= _WORTH_A_SECOND_LOOK or reading.support.overall > _PROMISING
            if camera is not by_markers and is_promising:
                reading = cues.read(pyramid, reading.solution.camera, prior, None)
            evidence = reading.borne_out_by(False, set_is_known=set_is_known)
            if evidence and (evidence != "edges" or self._is_recognisable(reading)):
                self._calibration.adopt(camera.lens)
                return reading, evidence
        if markers:
            return hints.MISPLACED_MARKERS if markers.whole > 1 else hints.TOO_FEW_MARKERS
        if max(pyramid.grey.shape) < _SMALL_PX:
            return hints.TINY
        return hints.not_found(bool(cues.markers), self._model.has_set, bool(cues.key_views.views))

    def _guesses(self, pyramid: Pyramid, by_markers: CameraState | None) -> Iterator[CameraState]:
        """Where the camera may be, likeliest first."""
        if by_markers:
            yield by_markers
        for camera in map(self._calibration.camera_at, self._rough_poses(pyramid)):
            if self._finder and self._model.has_set and (refined := self._finder.refine(pyramid, camera)):
                yield refined
            yield camera
        known = [view.pose for view in self._cues.key_views.views] + ([self._last_pose] if self._last_pose else [])
        parts, self._has_searched = 1 if self._has_searched else len(ROLLS_DEG), True  # a still has one chance
        for _ in range(parts):
            yield from self._finder.search(pyramid, known) if self._finder else ()

    def _rough_poses(self, pyramid: Pyramid) -> list[Pose]:
        if recognised := self._cues.key_views.recognise(pyramid.grey, self._calibration.lens):
            self._cues.anchor_to(recognised[0], is_proven=True)
            return [recognised[1], *([self._last_pose] if self._last_pose else [])]
        # A bare floor seldom shows all its sides, so from the user's start its texture must take over at once.
        finder = None if self._model.has_set or self._has_anchored_start else self._finder
        if finder and self._start and (nudged := finder.refine(pyramid, self._calibration.camera_at(self._start))):
            self._start_at(pyramid, nudged, _BY_EYE_PX)
        return [self._last_pose] if self._last_pose else []

    def _start_at(self, pyramid: Pyramid, camera: CameraState, error_px: float) -> None:
        view = KeyView(pyramid.grey, camera.lens, camera.pose, error_px)
        self._cues.key_views.add(view)
        self._cues.anchor_to(view, is_proven=True)
        self._calibration.adopt(view.lens)
        self._last_pose = self._start = view.pose
        self._seen_s, self._has_anchored_start = np.inf, True

    def _is_recognisable(self, reading: Reading) -> bool:
        """A corner of a set fits almost anything, so from nowhere edges count only with most of the stage in view."""
        camera = reading.solution.camera
        if self._start and view_change(self._start, camera.pose, self._model) < _NEAR_THE_START:
            return True
        if not self._model.has_set:  # a rectangle fits any other, and itself the wrong way round
            return len(reading.flow_points) >= 2 * _WORTH_A_SECOND_LOOK
        is_sparse = reading.samples is None or len(np.unique(reading.samples.line)) < _FEW_LINES
        if is_sparse and not self._cues.key_views.views and reading.support.overall < _SUPPORT_WITH_FEW_LINES:
            return False
        is_large = self._model.is_object or len(reading.edge_points) > _LEAST_EDGE_POINTS
        return is_large and bool(camera.lens.sees(camera.pose.apply(self._model.probes)).mean() >= 0.5)
