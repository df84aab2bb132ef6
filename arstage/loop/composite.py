"""One turn of the camera loop, after tracking: the figures of a moment, drawn into a frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.blocking.performance import Performance
from arstage.figures.figure import Display, Figure
from arstage.loop.aids.painter import AidPainter
from arstage.loop.lights import Lights, while_lost
from arstage.loop.plan import draw_symbols
from arstage.loop.unbuilt import built_pieces, unbuilt_items
from arstage.loop.virtual_camera import PLAN, VIRTUAL, Shot
from arstage.media.source import Frame
from arstage.overlay.captions import draw_caption
from arstage.overlay.detail import DETAILS
from arstage.overlay.renderer import Renderer
from arstage.stage.real_light import LightChoice, RealLight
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
    light: RealLight | None = None  # as read from a camera's picture
    aids: frozenset[str] = frozenset()  # that were drawn


@dataclass(frozen=True)
class Drawing:
    """How a frame is to be drawn."""

    display: Display = "skin"
    hide_behind_set: bool = True
    captions: bool = False
    matte: bool = False
    detail: int = 2  # 3 is for finishing, whatever the time; 1 and 0 are successively cheaper, for a slow machine
    light: LightChoice = field(default_factory=LightChoice)
    aids: frozenset[str] = frozenset()  # of `aids.kinds.AIDS`
    hide_behind_hands: bool = True


class Compositor:
    """Draws a stage's frames, in order. It owns an OpenGL context: make it, use it and close it on one thread."""

    def __init__(self, stage: Stage, masking: Sequence[Piece] = (), theatre: Theatre | None = None) -> None:
        self.renderer = Renderer(stage, masking)
        self._lights = Lights(self.renderer)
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
        cues = None if fix.status == PLAN else performance.light_at(time_s)
        picture, is_drawn_on = frame.picture, bool(caption or (fix.pose and (figures or items or ghosts or aids)))
        if fix.pose and aids:
            self._aids.begin(aids, performance, time_s)
        if fix.pose and fix.status == PLAN:
            picture = picture.copy() if is_drawn_on else picture
            if ghosts:
                draw_symbols(picture, ghosts, (), fix.lens, fix.pose)
                cv2.addWeighted(picture, _GHOSTLY, frame.picture, 1 - _GHOSTLY, 0, picture)
            if aids:
                self._aids.under_figures(picture, figures, how.display, fix.lens, fix.pose, ())
            draw_symbols(picture, figures, items, fix.lens, fix.pose)
        elif fix.pose:
            lighting, exposure = self._lights.of(shot, figures, time_s, cues, how.light, DETAILS[how.detail])
            draw = partial(
                renderer.draw, lens=fix.lens, pose=fix.pose, pieces=hiding, display=how.display, lighting=lighting
            )
            faint = draw(ghosts, shadows=False)
            layer = draw(figures, coverage=how.matte, items=items, exposure=exposure)
            picture = lighting.relit(picture) if cues or is_drawn_on else picture
            hands = shot.hands if how.hide_behind_hands and is_drawn_on else None
            undrawn = picture[hands.slices].copy() if hands else picture
            if aids:
                self._aids.under_figures(picture, figures, how.display, fix.lens, fix.pose, hiding)
            if faint:
                faint.blend_into(picture, _GHOSTLY)
            if layer:
                layer.blend_into(picture, min(0.4 + 0.6 * fix.quality / _SOLID_QUALITY, 1.0))
                if coverage is not None and layer.coverage is not None:
                    coverage[layer.rect.slices] = layer.coverage
            if hands:
                hands.rub_out(picture, undrawn)
                if coverage is not None:
                    hands.rub_out(coverage, np.zeros_like(coverage[hands.slices]))
            if aids:
                self._aids.over_figures(picture, figures, fix.lens, fix.pose)
        elif cues or is_drawn_on:
            picture = while_lost(picture, cues)
        if caption:
            draw_caption(picture, caption)
        return Composite(picture, coverage, fix, figures, frame, self._lights.reading, aids)

    def close(self) -> None:
        self.renderer.close()


def _coincide(ghost: Figure, figure: Figure) -> bool:
    return ghost.character == figure.character and np.abs(ghost.pose.joints - figure.pose.joints).max() < _SAME_POSE_M
