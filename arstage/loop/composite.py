"""One turn of the camera loop, after tracking: the figures of a moment, drawn into a frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.blocking.performance import Performance
from arstage.figures.figure import Display, Figure
from arstage.loop.aids.painter import AidPainter
from arstage.loop.plan import draw_symbols
from arstage.loop.unbuilt import built_pieces, unbuilt_items
from arstage.loop.virtual_camera import PLAN, VIRTUAL, Shot
from arstage.media.source import Frame
from arstage.overlay.captions import draw_caption
from arstage.overlay.renderer import Renderer
from arstage.stage.stage import Piece, Stage
from arstage.stage.theatre import Theatre
from arstage.tracking.fix import Fix

USUAL_DETAIL, FINEST = 2, 3
_GHOSTLY, _SAME_POSE_M = 0.42, 0.25
_SOLID_QUALITY = 0.5  # below this the figures fade


@dataclass(frozen=True, eq=False)
class Composite:
    picture: Picture
    matte: Picture | None  # the figures' visible coverage, if asked for
    fix: Fix
    figures: list[Figure]
    frame: Frame  # as it came
    aids: frozenset[str] = frozenset()  # that were drawn


@dataclass(frozen=True)
class Drawing:
    """How a frame is to be drawn."""

    display: Display = "skin"
    hide_behind_set: bool = True
    captions: bool = False
    matte: bool = False
    detail: int = (
        USUAL_DETAIL  # 3 is for finishing, whatever the time; 1 and 0 are successively cheaper, for a slow machine
    )
    aids: frozenset[str] = frozenset()  # of `aids.kinds.AIDS`


class Compositor:
    """Draws a stage's frames, in order. It owns an OpenGL context: make it, use it and close it on one thread."""

    def __init__(self, stage: Stage, masking: Sequence[Piece] = (), theatre: Theatre | None = None) -> None:
        self.renderer = Renderer(stage, masking)
        self._aids = AidPainter(self.renderer, theatre or Theatre())

    def compose(
        self, shot: Shot, performance: Performance, time_s: float, how: Drawing, ghosts: Sequence[Figure] = ()
    ) -> Composite:
        """`ghosts` are drawn faintly, but for those that stand where their own figure does."""
        renderer, frame, fix, items = self.renderer, shot.frame, shot.fix, performance.items_at(time_s)
        figures = [figure for figure in performance.figures_at(time_s) if figure.character != shot.unseen]
        ghosts = [ghost for ghost in ghosts if not any(_coincide(ghost, figure) for figure in figures)]
        hiding = shot.pieces if how.hide_behind_set else frozenset()
        if fix.status not in (VIRTUAL, PLAN) and (stage := renderer.stage).as_built is not stage:
            items, hiding = [*items, *unbuilt_items(stage)], built_pieces(stage) if hiding is None else hiding
        coverage = np.zeros(frame.picture.shape[:2], np.uint8) if how.matte else None
        caption = performance.dialogue.caption_at(time_s) if how.captions else ""
        aids = how.aids & {"focus"} if fix.status == PLAN else how.aids  # the window letters the plan itself
        picture = (
            frame.picture.copy() if (fix.pose and (figures or items or ghosts or aids)) or caption else frame.picture
        )
        if fix.pose and aids:
            self._aids.begin(aids, performance, time_s)
            floor_hiding = frozenset[int]() if fix.status == PLAN else hiding
            self._aids.under_figures(picture, figures, how.display, fix.lens, fix.pose, floor_hiding)
        if fix.pose and fix.status == PLAN:
            if ghosts:
                draw_symbols(picture, ghosts, (), fix.lens, fix.pose)
                cv2.addWeighted(picture, _GHOSTLY, frame.picture, 1 - _GHOSTLY, 0, picture)
            draw_symbols(picture, figures, items, fix.lens, fix.pose)
        elif fix.pose:
            if ghosts and (layer := renderer.draw(ghosts, fix.lens, fix.pose, hiding, display=how.display)):
                layer.blend_into(picture, _GHOSTLY)
            if layer := renderer.draw(figures, fix.lens, fix.pose, hiding, how.matte, items, how.display):
                layer.blend_into(picture, min(0.4 + 0.6 * fix.quality / _SOLID_QUALITY, 1.0))
                if coverage is not None and layer.coverage is not None:
                    coverage[layer.rect.slices] = layer.coverage
        if fix.pose and aids and fix.status != PLAN:
            self._aids.over_figures(picture, figures, fix.lens, fix.pose)
        if caption:
            draw_caption(picture, caption)
        return Composite(picture, coverage, fix, figures, frame, aids)

    def close(self) -> None:
        self.renderer.close()


def _coincide(ghost: Figure, figure: Figure) -> bool:
    return ghost.character == figure.character and np.abs(ghost.pose.joints - figure.pose.joints).max() < _SAME_POSE_M
