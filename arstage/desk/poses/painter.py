"""Draws the posed figure and its ghosts, over a bare floor or a video's frame, on a thread of its own."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.desk.easel import Easel, bare_floor, lens_for
from arstage.desk.poses.footage import Footage
from arstage.desk.poses.take import Take
from arstage.desk.poses.workshop import Workshop
from arstage.figures.figure import Display, Figure, Look
from arstage.figures.rig.pose import BodyPose
from arstage.overlay.renderer import Renderer
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.viewpoint import Viewpoint

GHOST_COLOURS = ("#56b4e9", "#e69f00")  # of the key before, and the key after
_COLOUR = "#dddddd"
_GHOSTLY = 0.38


@dataclass(frozen=True)
class Sitting:
    """All that a picture depends on."""

    take: Take
    time_s: float
    with_laws: bool
    ghosts_s: tuple[float | None, float | None]
    view: Viewpoint
    size: tuple[int, int]
    display: Display
    footage: Footage | None
    frame: int
    opacity: float

    @staticmethod
    def of(workshop: Workshop, room: tuple[float, float], with_laws: bool = True) -> "Sitting":
        """As large as fits the room, and of the video's shape if there is one."""
        footage, shape = workshop.footage, workshop.footage.size if workshop.footage else room
        scale = min(room[0] / shape[0], room[1] / shape[1])
        return Sitting(
            workshop.take,
            workshop.time_s,
            with_laws,
            workshop.neighbours_s if workshop.shows_ghosts and not workshop.is_playing else (None, None),
            workshop.view,
            (max(round(scale * shape[0]), 16), max(round(scale * shape[1]), 16)),
            "skin" if workshop.part == "face" else "solid",
            footage,
            footage.frame_at(workshop.time_s + workshop.video_start_s) if footage else 0,
            workshop.opacity if footage else 1.0,
        )


@dataclass(frozen=True, eq=False)
class Painting:
    picture: Picture
    pose: BodyPose
    lens: Lens
    camera: Pose


@dataclass(frozen=True, eq=False)
class _Order:
    sitting: Sitting
    pose: BodyPose
    ghosts: list[Figure]


class Painter(Easel[Painting]):
    _order: _Order | None = None

    def paint(self, sitting: Sitting) -> None:
        if self._order and self._order.sitting == sitting:
            return
        take = sitting.take  # which is for this thread alone
        pose = take.played(sitting.time_s) if sitting.with_laws else take.keyed(sitting.time_s)
        ghosts = [
            Figure(colour, Look(colour, colour, colour), take.keyed(time_s))
            for colour, time_s in zip(GHOST_COLOURS, sitting.ghosts_s, strict=True)
            if time_s is not None
        ]
        self._order = _Order(sitting, pose, [g for g in ghosts if np.abs(g.pose.joints - pose.joints).max() > 0.005])
        self.ask(partial(_painted, order=self._order))


def _painted(renderer: Renderer, order: _Order) -> Painting:
    sitting = order.sitting
    lens, camera = lens_for(sitting.size), sitting.view.pose()
    picture = _backdrop(sitting.size, sitting.view, sitting.footage, sitting.frame).copy()
    figures = [(ghost, _GHOSTLY) for ghost in order.ghosts] + [(Figure("posed", Look(_COLOUR), order.pose), 1.0)]
    for figure, opacity in figures:
        if layer := renderer.draw([figure], lens, camera, display=sitting.display):
            layer.blend_into(picture, opacity * sitting.opacity)
    return Painting(picture, order.pose, lens, camera)


def _backdrop(size: tuple[int, int], view: Viewpoint, footage: Footage | None, frame: int) -> Picture:
    return cv2.resize(footage.picture(frame), size) if footage else bare_floor(size, view)
