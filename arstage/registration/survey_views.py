"""Gathers a survey's views: a few dozen sharp frames, as unlike as can be, with the markers' corners in each."""

from collections import Counter
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.registration.marker_probe import Kind, MarkerProbe, share_ids
from arstage.stage.lens import Lens
from arstage.stage.markers import Marker, MarkerLayout
from arstage.tracking.marker_finder import MarkerFinder

SQUARE = np.array([(-0.5, 0.5, 0), (0.5, 0.5, 0), (0.5, -0.5, 0), (-0.5, -0.5, 0)])  # z comes out of the paper
_MOST_VIEWS, _LARGEST_PX = 60, 1920
_SHARED_ERROR, _CORNER_FLOOR_PX, _ROUGH_PX = 2.0, 0.05, 1.0
_LONGEST_GAP_S = 0.15  # between frames that a corner's speed is taken from
_JERK_PX_S, _BLURRING_PX_S = 90.0, 300.0
_OTHER_MARKER_PX = 15.0  # how much unlike another a view is, for each marker that only one of them has


@dataclass(frozen=True, eq=False)
class View:
    grey: Picture
    time_s: float
    ids: tuple[int, ...]
    corners: Floats  # (markers, 4, 2) px
    whitening: Floats  # (markers, 8, 8): turns the corners' misses into standard deviations
    flow: Floats  # (markers, 4, 2) px/s, for undoing the rolling shutter; zero where it is not known

    def only(self, ids: set[int]) -> "View":
        kept = [at for at, marker in enumerate(self.ids) if marker in ids]
        left = tuple(self.ids[at] for at in kept)
        return View(self.grey, self.time_s, left, self.corners[kept], self.whitening[kept], self.flow[kept])

    @cached_property
    def sides_px(self) -> Floats:
        return np.linalg.norm(self.corners - np.roll(self.corners, 1, axis=1), axis=2).max(axis=1)

    @cached_property
    def sharpness(self) -> float:
        """From 0 to 1."""
        speed = float(np.linalg.norm(self.flow, axis=2).mean())
        return 1 / (1 + speed / _BLURRING_PX_S) if speed else 0.3


@cache
def _finder(kind: Kind, marker: int) -> MarkerFinder:
    """Only its pattern is used, so it may lie anywhere."""
    markers = (Marker(id=marker, corners=SQUARE.tolist()),)
    return MarkerFinder(MarkerLayout(dictionary=kind.dictionary, markers=markers, white_on_black=kind.white_on_black))


class Gatherer:
    def __init__(self, dictionary: str, lens: Lens | None, riding: Collection[MarkerLayout] = ()) -> None:
        """`riding` are markers on furniture that moves, which must not place the camera."""
        self.probe, self._given_lens, self._riding = MarkerProbe(dictionary), lens, riding
        self.lens = Lens.guess(2, 2)  # for the views' pictures
        self.frame_size = (0, 0)
        self.recent: list[View] = []  # the last three frames, whether or not they are kept
        self._start_again()

    def add(self, picture: Picture, time_s: float) -> None:
        grey, kind = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), self.probe.kind
        size, shrink = (grey.shape[1], grey.shape[0]), -(-max(grey.shape) // _LARGEST_PX)
        if shrink > 1:
            grey = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        self.probe.look(grey, time_s)
        if size != self.frame_size or kind != self.probe.kind:
            self.lens = (self._given_lens or Lens.guess(*size)).for_picture(*size).for_picture(*grey.shape[::-1])
            self.frame_size = size
            self._start_again()
        view = self._read(grey, time_s)
        self.recent = [*self.recent[-2:], view]
        if len(self.recent) == 3 and self.views and self.views[-1] is self.recent[1]:
            self.views[-1] = _with_flow(*self.recent)
        if len(self.views) >= _MOST_VIEWS:
            del self.views[self._dullest()]
        if len(view.ids) > 1:
            self.views.append(view)

    def snapshot(self) -> "Gatherer":
        """For another thread to read while this one gathers on."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def _start_again(self) -> None:
        self.views: list[View] = []  # in order of time
        self.recent = []
        self.frames_with: Counter[int] = Counter()
        self.frames_with_two: Counter[int] = Counter()
        self.largest_px: dict[int, float] = {}

    def _read(self, grey: Picture, time_s: float) -> View:
        kind = self.probe.kind._replace(is_mirrored=False)
        riding = {own.markers[0].id for own in self._riding if share_ids(own.dictionary, kind.dictionary)}
        found = [(marker, quad) for marker, quad in kind.found_in(grey) if marker not in riding]
        counts = Counter(marker for marker, _ in found)
        self.frames_with.update(counts.keys())
        self.frames_with_two.update(marker for marker, count in counts.items() if count > 1)
        ids, corners, information = [], [], []
        for marker, quad in found:
            if counts[marker] == 1:
                fits = [f for f in _finder(kind, marker).glimpse(grey, self.lens, {0: quad}) if f.whole]
                ids.append(marker)
                corners.append(fits[0].corners if fits else quad)
                information.append(fits[0].information / _SHARED_ERROR if fits else np.eye(8) / _ROUGH_PX**2)
        strengths, axes = np.linalg.eigh(np.reshape(information, (-1, 8, 8)))
        spreads = np.sqrt(1 / strengths.clip(1e-3) + _CORNER_FLOOR_PX**2)
        pixels = np.reshape(corners, (-1, 4, 2))
        view = View(grey, time_s, tuple(ids), pixels, axes.transpose(0, 2, 1) / spreads[..., None], 0 * pixels)
        for marker, side in zip(ids, view.sides_px.tolist(), strict=True):
            self.largest_px[marker] = max(side, self.largest_px.get(marker, 0))
        return view

    def _dullest(self) -> int:
        """The view that adds least: blurred, like another, and with no marker that is seldom seen."""
        counts = Counter(marker for view in self.views for marker in view.ids)
        columns = {marker: at for at, marker in enumerate(counts)}
        middles = np.full((len(self.views), len(columns)), np.nan, complex)
        for row, view in zip(middles, self.views, strict=True):
            row[[columns[marker] for marker in view.ids]] = view.corners.mean(axis=1) @ (1, 1j)
        apart, has = np.abs(middles[:, None] - middles), np.isfinite(middles)
        unlike = np.nansum(apart, axis=2) / np.maximum(np.isfinite(apart).sum(axis=2), 1)
        unlike += _OTHER_MARKER_PX * (has[:, None] & ~has).sum(axis=2)
        np.fill_diagonal(unlike, np.inf)
        rarity = has @ (1 / has.sum(axis=0))
        return int(np.argmin(unlike.min(axis=1) * rarity * [view.sharpness for view in self.views]))


def _with_flow(before: View, view: View, after: View) -> View:
    """A marker that is missing from either neighbour is taken to move as the rest do."""
    gaps = view.time_s - before.time_s, after.time_s - view.time_s
    if not all(0 < gap < _LONGEST_GAP_S for gap in gaps):
        return view
    known = {}
    for marker, corners in zip(view.ids, view.corners, strict=True):
        if marker in before.ids and marker in after.ids:
            coming = (corners - before.corners[before.ids.index(marker)]).mean(axis=0) / gaps[0]
            going = (after.corners[after.ids.index(marker)] - corners).mean(axis=0) / gaps[1]
            if np.linalg.norm(going - coming) < _JERK_PX_S + np.linalg.norm(going + coming) / 4:  # or else a cut
                known[marker] = (coming * gaps[1] + going * gaps[0]) / sum(gaps)
    if not known:
        return view
    usual = np.mean(list(known.values()), axis=0)
    return replace(view, flow=np.array([[known.get(marker, usual)] * 4 for marker in view.ids]))
