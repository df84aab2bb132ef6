"""Draws the posed figure and its ghosts, over a bare floor or a video's frame, on a thread of its own."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.desk.poses.footage import Footage
from arstage.desk.poses.take import Take
from arstage.desk.poses.workshop import Workshop
from arstage.figures.figure import Display, Figure, Look
from arstage.figures.rig.pose import BodyPose
from arstage.overlay.renderer import Renderer
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.stage.viewpoint import Viewpoint

GHOST_COLOURS = ("#56b4e9", "#e69f00")  # of the key before, and the key after
_COLOUR = "#dddddd"
_GHOSTLY = 0.38
_FOCAL_HEIGHTS = 1.8  # the lens goes by the picture's height, so a figure lines up with a video in any window
_BACKDROP, _FLOOR, _GRID = (38, 33, 30), (62, 57, 54), (82, 76, 72)  # blue, green, red
_FLOOR_M, _SQUARE_M = 2.0, 0.5  # to each side of what is looked at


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


class Painter:
    """The renderer's OpenGL context cannot share the window's thread. It rests while nothing changes."""

    def __init__(self, on_painted: Callable[[], object]) -> None:
        self.latest: Painting | None = None
        self.failure: Exception | None = None
        self._on_painted, self._woken, self._is_closed = on_painted, threading.Event(), False
        self._order: _Order | None = None
        self._thread = threading.Thread(target=self._run, name="pose painter", daemon=True)
        self._thread.start()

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
        self._woken.set()

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()
        self._thread.join()

    def _run(self) -> None:
        renderer = None
        try:
            renderer = Renderer(Stage(2 * _FLOOR_M, 2 * _FLOOR_M))
            while self._woken.wait():
                self._woken.clear()
                if self._is_closed:
                    break
                if order := self._order:
                    self.latest = _painted(renderer, order)
                    self._on_painted()
        except Exception as error:
            self.failure = error
            self._on_painted()
        finally:
            if renderer:
                renderer.close()


def lens_for(size: tuple[int, int]) -> Lens:
    return Lens(size, (_FOCAL_HEIGHTS * size[1],) * 2, ((size[0] - 1) / 2, (size[1] - 1) / 2))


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
    return cv2.resize(footage.picture(frame), size) if footage else _floor(size, view)


@lru_cache(maxsize=1)
def _floor(size: tuple[int, int], view: Viewpoint) -> Picture:
    picture, lens, camera = np.empty((size[1], size[0], 3), np.uint8), lens_for(size), view.pose()
    cv2.rectangle(picture, (0, 0), size, _BACKDROP, cv2.FILLED)
    starts = np.arange(-_FLOOR_M, _FLOOR_M, _SQUARE_M)
    corners = _SQUARE_M * np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    corners[:, :2] += _SQUARE_M * np.round(np.divide(view.target[:2], _SQUARE_M))
    squares = camera.apply(np.array([corners + np.array([x, y, 0]) for x in starts for y in starts]))
    outlines = list(np.round(16 * lens.project(squares[squares[..., 2].min(axis=1) > 0.2])).astype(np.int32))
    for outline in outlines:
        cv2.fillConvexPoly(picture, outline, _FLOOR, shift=4)
    cv2.polylines(picture, outlines, True, _GRID, 1, cv2.LINE_AA, 4)
    return picture
