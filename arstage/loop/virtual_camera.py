"""Pictures of the virtual set, standing in for a camera's frames and their fixes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arstage.appearance.hands import HandWatch
from arstage.appearance.matte import Matte
from arstage.base.arrays import Floats, Picture
from arstage.blocking.performance import Performance
from arstage.figures.rig.skeleton import SEGMENTS
from arstage.loop.plan import draw_plan
from arstage.media.source import Frame
from arstage.overlay.renderer import Renderer
from arstage.overlay.virtual_set import house_viewpoint, is_wall
from arstage.show.document import Cut
from arstage.show.show import Show
from arstage.stage.stage import Stage
from arstage.stage.viewpoint import Viewpoint
from arstage.tracking.fix import Fix

VIRTUAL, PLAN = "virtual", "plan"  # in place of a fix's evidence
CLIP_SIZE = (1280, 720)
_MOST_HIDDEN = 0.2  # of the acting space, by a wall that is left standing
_EYES_VIEW_DEG = 80.0


@dataclass(frozen=True, eq=False)
class Shot:
    frame: Frame
    fix: Fix
    pieces: frozenset[int] | None = None  # of the renderer's, that stand in it; None for the stage's own
    unseen: str | None = None  # the character whose eyes it is seen through
    hands: Matte | None = None  # and anything else in front of the model
    marked: Picture | None = None  # the frame with guides drawn on it, to be shown in its place

    @property
    def backdrop(self) -> Picture:
        return self.frame.picture if self.marked is None else self.marked


def watched(frame: Frame, fix: Fix, watch: HandWatch | None) -> Shot:
    """A camera's shot."""
    hands = watch.see(frame.picture, fix.lens, fix.pose, frame.time_s) if watch and fix.pose else None
    return Shot(frame, fix, hands=hands)


class TimedCut(NamedTuple):
    time_s: float
    view: Viewpoint
    cut: Cut | None = None


class VirtualCamera:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._last: tuple[object, Shot] | None = None
        self._quick = False  # whether that was drawn roughly, as its viewpoint was moving

    @property
    def is_rough(self) -> bool:
        return self._quick

    def shot(
        self, view: Viewpoint | None, size: tuple[int, int], unseen: str | None = None, hurry: bool = False
    ) -> Shot:
        """With no view, from high in the house. In a `hurry`, a new one is rough until it is asked for again."""
        is_same = self._last is not None and self._last[0] == (view, size)
        if not is_same or self._quick:
            stage, self._quick = self._renderer.stage, hurry and not is_same
            pieces = None
            if view:
                pieces = _standing(stage, view) if view.cutaway else frozenset(range(len(self._renderer.pieces)))
            seen_from = view or house_viewpoint(stage, size)
            lens, pose = seen_from.lens(*size), seen_from.pose()
            picture = self._renderer.virtual_set(lens, pose, pieces, self._quick)
            self._last = (view, size), Shot(Frame(picture, 0.0), Fix(VIRTUAL, pose, lens), pieces, unseen)
        assert self._last
        return self._last[1]

    def following(
        self,
        view: Viewpoint | None,
        size: tuple[int, int],
        performance: Performance,
        time_s: float,
        hurry: bool = False,
    ) -> Shot:
        """As `shot`, for a view that may be through a character's eyes."""
        if view and (seen := through_eyes(view, performance, time_s)):
            return self.shot(seen, size, view.character, hurry)
        return self.shot(view, size, hurry=hurry)

    def plan(self, view: Viewpoint, size: tuple[int, int]) -> Shot:
        if self._last is None or self._last[0] != (PLAN, view, size):
            lens, pose, self._quick = view.lens(*size), view.pose(), False
            stage = self._renderer.stage
            picture = draw_plan(stage, lens, pose, self._renderer.pieces[len(stage.pieces) :])
            self._last = (PLAN, view, size), Shot(Frame(picture, 0.0), Fix(PLAN, pose, lens))
        return self._last[1]


def through_eyes(view: Viewpoint, performance: Performance, time_s: float) -> Viewpoint | None:
    """What a view's character sees, if it has one and they are on stage."""
    if not (view.character and performance.company.is_on(view.character, time_s)):
        return None
    body = performance.pose_at(view.character, time_s)
    eye, ahead = body.point("head", (0, -0.08, 0.1)), -body.rotations[SEGMENTS["head"], :, 1]
    return Viewpoint(eye=eye.tolist(), target=(eye + ahead).tolist(), view_deg=_EYES_VIEW_DEG)


def cuts_in_time(show: Show, scene: int, performance: Performance) -> list[TimedCut]:
    """In order. Those whose line or viewpoint has gone are left out."""
    views, lines_s = {view.id: view for view in show.document.viewpoints}, performance.line_times_s
    cuts = [
        TimedCut((lines_s[cut.line][0] if cut.line else 0.0) + cut.offset_s, views[cut.viewpoint], cut)
        for cut in show.scene(scene).cuts
        if cut.viewpoint in views and (cut.line is None or cut.line in lines_s)
    ]
    return sorted(cuts, key=lambda cut: cut.time_s)


def view_at(cuts: Sequence[TimedCut], time_s: float) -> Viewpoint | None:
    return next((cut.view for cut in reversed(cuts) if cut.time_s <= time_s), None)


def _standing(stage: Stage, view: Viewpoint) -> frozenset[int]:
    """The pieces that remain when walls that hide the stage are cut away."""
    eye, points = np.array(view.eye), stage.acting_space()
    return frozenset(
        at
        for at, piece in enumerate(stage.pieces)
        if not _is_flat(piece.mesh.bounds, stage) or 1 - piece.surface.visible(eye, points).mean() < _MOST_HIDDEN
    )


def _is_flat(bounds: Floats, stage: Stage) -> bool:
    """A wall, and not a whole room in one piece."""
    return is_wall(bounds) and np.ptp(bounds[:, :2], axis=0).prod() < stage.width * stage.depth / 2
