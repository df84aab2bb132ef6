"""Finds the model by its edges alone: search, refine the best few, and leave the verdict to the tracker."""

from collections.abc import Iterator, Sequence

import numpy as np

from arstage.stage.pose import Pose
from arstage.tracking.calibration import Calibration
from arstage.tracking.edge_align import RADIUS, align, support
from arstage.tracking.edge_cue import EdgeCue
from arstage.tracking.edge_samples import EdgeSamples
from arstage.tracking.edge_search import search_edges
from arstage.tracking.model import Model
from arstage.tracking.motion import vague_prior
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.templates import ROLLS_DEG, Templates, Viewpoint, front_viewpoints, viewpoints_near

_CANDIDATES = 14
_LEAST_SPAN_PX = 40
_NUDGE = 0.025  # of the picture's width
# Each round: the pyramid's levels, the samples used, how many poses go on, and the support they need for that.
_Round = tuple[tuple[int, ...], int, int, float]
_ROUNDS: tuple[_Round, ...] = (((3, 3, 2), 192, 4, 0.1), ((3, 2, 2, 1), 300, 1, 0.15), ((1, 0), 500, 1, 0.2))
_NUDGE_ROUNDS: tuple[_Round, ...] = (((2, 1), 300, 1, 0.15), _ROUNDS[-1])
_HOW_ROUGH = 0.05  # radians


class EdgeFinder:
    """A whole search takes several frames' time, so each frame does one part of it."""

    def __init__(self, model: Model, edges: EdgeCue, calibration: Calibration) -> None:
        self._model, self._edges, self._calibration = model, edges, calibration
        self._front: list[Viewpoint] = []
        self._by_roll: dict[float, Templates] = {}
        self._near: dict[Pose, Templates] = {}
        self._turn = 0

    def refine(self, pyramid: Pyramid, camera: CameraState) -> CameraState | None:
        """From a pose that is right to within some tens of pixels."""
        samples = self._edges.sampler.sample(camera.lens, camera.pose, _ROUNDS[0][1])
        if self._model.has_set:
            return self._best_of(pyramid, [(camera, samples)], _ROUNDS)
        # Four straight lines fit too many things, so a bare floor is only ever nudged into place.
        refined = self._best_of(pyramid, [(camera, samples)], _NUDGE_ROUNDS)
        if refined is None:
            return None
        moved_px = np.abs(refined.project(samples.points)[0] - camera.project(samples.points)[0]).max(initial=0)
        return refined if moved_px < _NUDGE * camera.lens.width else None

    def search(self, pyramid: Pyramid, known: Sequence[Pose]) -> Iterator[CameraState]:
        """Anywhere in front of the set with a level camera; and by turns, with a tilted one or near a `known` pose."""
        if not self._model.has_set:
            return
        turn, self._turn = self._turn, self._turn + 1
        self._near = {pose: templates for pose, templates in self._near.items() if pose in known}
        if self._model.is_object and known:  # a lone box looks the same from several sides
            parts = [self._near_to(known[-1 - turn % len(known)])]
        elif not known:
            parts = [self._in_front(ROLLS_DEG[turn % len(ROLLS_DEG)])]
        else:
            parts = [self._in_front(ROLLS_DEG[0])]
            if turn % 6 == 2:
                parts.append(self._near_to(known[-1 - turn // 6 % len(known)]))
            if turn % 6 == 5:
                parts.append(self._in_front(ROLLS_DEG[1 + turn // 6 % 2]))
        for templates in parts:
            found = templates.best(pyramid.picture, _CANDIDATES)
            if camera := self._best_of(
                pyramid, [(self._calibration.camera_at(pose), samples) for pose, samples in found], _ROUNDS
            ):
                yield camera

    def _in_front(self, roll_deg: float) -> Templates:
        lens = self._calibration.lens
        self._front = self._front or front_viewpoints(self._model, self._edges.sampler, lens)
        if roll_deg not in self._by_roll:
            self._by_roll[roll_deg] = Templates(lens, [viewpoint.rolled(roll_deg) for viewpoint in self._front])
        return self._by_roll[roll_deg]

    def _near_to(self, pose: Pose) -> Templates:
        if pose not in self._near:
            lens = self._calibration.lens
            self._near[pose] = Templates(lens, viewpoints_near(pose, self._edges.sampler, lens))
        return self._near[pose]

    def restart(self) -> None:
        self._turn = 0

    def _best_of(
        self, pyramid: Pyramid, trials: list[tuple[CameraState, EdgeSamples]], rounds: Sequence[_Round]
    ) -> CameraState | None:
        for number, (levels, count, kept, needed) in enumerate(rounds):
            ranked = []
            for camera, samples in trials:
                if number:
                    samples = self._edges.offsets.corrected(self._edges.sampler.sample(camera.lens, camera.pose, count))
                camera = self._aligned(pyramid, levels, camera, samples)
                merit = support(search_edges(pyramid, levels[-1], camera, samples, RADIUS), samples, camera, levels[-1])
                if merit.overall > needed:
                    ranked.append((merit.overall + merit.pieces, camera, samples))
            trials = [trial[1:] for trial in sorted(ranked, key=lambda trial: -trial[0])[:kept]]
        return trials[0][0] if trials else None

    def _aligned(
        self, pyramid: Pyramid, levels: Sequence[int], camera: CameraState, samples: EdgeSamples
    ) -> CameraState:
        # A model that is small in the picture has no shape left at the coarsest levels.
        span_px = np.ptp(self._model.outline(camera.lens, camera.pose), axis=0).max()
        for level in np.minimum(levels, int(np.log2(max(span_px / _LEAST_SPAN_PX, 1)))).tolist():
            prior = vague_prior(camera, self._model.distance_from(camera.pose), _HOW_ROUGH, self._edges.likely_pan)
            camera = align(pyramid, level, camera, samples, prior)
            if self._calibration.is_new and len(samples):
                edges = search_edges(pyramid, level, camera, samples, RADIUS)
                camera = self._calibration.with_fitted_lens([edges.within(RADIUS << level)], camera)
        return camera
