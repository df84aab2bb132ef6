"""Gathers markers, edges and flow points near a pose, solves them together, and learns from a believed frame."""

from collections.abc import Sequence

import numpy as np

from arstage.stage.key_view import KeyView
from arstage.stage.markers import MarkerLayout
from arstage.stage.tokens import Dot
from arstage.tracking.dot_cue import DotCue
from arstage.tracking.edge_align import RADIUS, Support, shows_every_side, support, weighed_by_line
from arstage.tracking.edge_cue import EdgeCue
from arstage.tracking.edge_search import search_edges
from arstage.tracking.landmarks import Landmarks
from arstage.tracking.line_term import LineTerm
from arstage.tracking.marker_cue import MarkerCue
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.model import Model
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.reading import Reading, is_certain, is_clear
from arstage.tracking.solver import Prior, Term, linearise, solve
from arstage.tracking.views import MOST_VIEWS, KeyViews, view_change

_CUTOFFS_PX = (3.5, 1.25)  # first and last
_NEW_VIEW, _NEW_VIEW_IN_NEED = 0.2, 0.06  # of `view_change`
_RECHOOSE_AFTER, _RECHOOSE_FRAMES = 0.05, 15
_FEW_POINTS = 30
_CLEAR_VIEW = 0.8  # of the evidence that has lately been usual; below it something is in the way
_FORGETTING = 0.998  # of what is usual, at each frame
_SHARP_RAD_S = 0.5  # faster than this, a frame is too blurred to keep
_GOOD_PX = 1.0


class Cues:
    def __init__(
        self, model: Model, layout: MarkerLayout | None, kept: Sequence[KeyView], dots: Sequence[Dot] = ()
    ) -> None:
        self._model = model
        self.markers = MarkerCue(layout) if layout else None
        self.dots = DotCue(dots) if dots else None
        self.edges = EdgeCue(model) if model.meshes else None
        self.landmarks, self.key_views = Landmarks(model), KeyViews(model, kept)
        self._harvested: list[KeyView] = []
        self._proven_from: KeyView | None = None
        self._chosen_for: CameraState | None = None
        self._usual_support = 0.0
        self._frames = 0

    def read(
        self,
        pyramid: Pyramid,
        camera: CameraState,
        prior: Prior,
        markers: MarkerTerm | None,
        moved: LineTerm | None = None,
    ) -> Reading:
        """`camera` must be right to within two or three pixels."""
        if self.markers:
            markers = self.markers.with_glimpses(markers, pyramid.grey, camera)
        if not self._chosen_for or view_change(self._chosen_for.pose, camera.pose, self._model) > _RECHOOSE_AFTER:
            self._chosen_for = camera
            self.landmarks.choose(camera)
        matches, edges, samples, merit = self.landmarks.match(pyramid, camera), None, None, Support(0.0, 0.0)
        if self.edges:
            samples = self.edges.samples(camera)
            edges = search_edges(pyramid, 0, camera, samples, RADIUS)
            if markers and not self.edges.is_confirmed and not is_certain(support(edges, samples, camera)):
                edges = None  # this may be the wrong set, and must not pull against the markers
            elif not self._model.has_set and not shows_every_side(edges, samples, camera):
                edges = None
        flow_and_markers: list[Term] = [matches.term.within(_CUTOFFS_PX[0]), *([markers] if markers else [])]
        dots = self.dots.find(pyramid, camera) if self.dots else None
        if not (markers and markers.whole >= 3):  # or else they have been solved already, and leave little to find
            rough = [*flow_and_markers, *([edges.within(_CUTOFFS_PX[0])] if edges else []), *([dots] if dots else [])]
            camera = solve(rough, prior, camera, 3).camera
        if dots:
            flow_and_markers.append(dots.within(_CUTOFFS_PX[1]))
        if moved and np.linalg.norm(camera.velocity[:3]) > _SHARP_RAD_S:
            flow_and_markers.append(moved)  # blur shifts edges, but is much the same in two frames running
        flow_and_markers[0] = matches.term.within(_CUTOFFS_PX[1])
        if edges and samples:
            edges = weighed_by_line(edges.within(_CUTOFFS_PX[1]), samples, camera)
        solution = solve([*flow_and_markers, *([edges] if edges else [])], prior, camera, 4)
        if edges and samples:
            merit = support(edges, samples, solution.camera)
        return Reading(solution, markers, edges, samples, merit, matches, dots)

    def learn(self, pyramid: Pyramid, reading: Reading, camera: CameraState, error_px: float) -> None:
        self._frames += 1
        if self.markers:
            self.markers.remember(reading.markers, camera)
        self.landmarks.review(reading.matches, camera)
        edges_hold = is_clear(reading.support)
        if edges_hold:
            self.landmarks.settle(reading.matches, camera)
        if self.edges and reading.edges and reading.samples and edges_hold:
            self.edges.is_confirmed = True
            if self._frames < 10 or self._frames % 4 == 0:
                anchors = linearise([reading.markers], camera) if reading.markers else None
                self.edges.offsets.learn(reading.samples, reading.edges, anchors, camera)
        if self._frames % _RECHOOSE_FRAMES == 0:
            self._chosen_for = None
        if self._is_worth_keeping(reading, camera, error_px):
            view = KeyView(pyramid.grey, camera.lens, camera.pose, error_px, tuple(camera.velocity * camera.readout_s))
            if all(view_change(kept.pose, view.pose, self._model) > _NEW_VIEW_IN_NEED for kept in self.key_views.views):
                self.key_views.add(view)
            self.anchor_to(view, is_proven=False)

    def anchor_to(self, view: KeyView, is_proven: bool) -> None:
        """Take flow points from a view. One that is recognised gives them afresh, since its first may be gone."""
        if not (is_proven and self._proven_from is view):
            self._harvested = [*[old for old in self._harvested if old is not view][-MOST_VIEWS:], view]
            self.landmarks.add_from(view, is_proven)
            self._chosen_for, self._proven_from = None, view if is_proven else None

    def forget_views(self) -> None:
        self.landmarks, self.key_views = Landmarks(self._model), KeyViews(self._model, ())
        self._harvested, self._chosen_for, self._proven_from = [], None, None

    def _is_worth_keeping(self, reading: Reading, camera: CameraState, error_px: float) -> bool:
        """A sharp, well-placed frame with nothing in the way, from somewhere new."""
        self._usual_support = max(_FORGETTING * self._usual_support, reading.support.overall)
        if (
            self._frames % 3 != 1
            or error_px > _GOOD_PX * (1 if self._model.has_set else 2)
            or np.linalg.norm(camera.velocity[:3]) > _SHARP_RAD_S
        ):
            return False
        points, proven = len(reading.flow_points), np.count_nonzero(reading.matches.is_proven)
        is_clear = (
            points >= _CLEAR_VIEW * proven - 3
            and reading.support.overall >= _CLEAR_VIEW * self._usual_support * self._model.has_set
        )
        in_need = points < _FEW_POINTS and not reading.edges and not (reading.markers and reading.markers.whole >= 3)
        nearest = min((view_change(view.pose, camera.pose, self._model) for view in self._harvested), default=np.inf)
        return bool(nearest > _NEW_VIEW_IN_NEED if in_need else is_clear and nearest > _NEW_VIEW)
