"""Pictures of a figure away from the stage: the thread that draws them, their lens, and a bare floor."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.overlay.renderer import Renderer
from arstage.stage.lens import Lens
from arstage.stage.stage import Stage
from arstage.stage.viewpoint import Viewpoint

Work = TypeVar("Work")
_FOCAL_HEIGHTS = 1.8  # the lens goes by the picture's height, so a figure lines up with a video in any window
_BACKDROP, _FLOOR, _GRID = (38, 33, 30), (62, 57, 54), (82, 76, 72)  # blue, green, red
_FLOOR_M, _SQUARE_M = 2.0, 0.5  # to each side of what is looked at


class Easel(Generic[Work]):
    """The renderer's OpenGL context cannot share the window's thread. It rests while nothing is asked."""

    def __init__(self, on_painted: Callable[[], object]) -> None:
        self.latest: Work | None = None
        self.failure: Exception | None = None
        self._on_painted, self._woken, self._is_closed = on_painted, threading.Event(), False
        self._job: Callable[[Renderer], Work] | None = None
        self._thread = threading.Thread(target=self._run, name="easel", daemon=True)
        self._thread.start()

    def ask(self, job: Callable[[Renderer], Work]) -> None:
        """It takes the place of any that has not been begun."""
        self._job = job
        self._woken.set()

    def raise_failure(self) -> None:
        """On the caller's thread, once."""
        if failure := self.failure:
            self.failure = None
            raise failure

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
                if job := self._job:
                    self.latest = job(renderer)
                    self._on_painted()
        except Exception as error:
            self.failure = error
            self._on_painted()
        finally:
            if renderer:
                renderer.close()


def lens_for(size: tuple[int, int]) -> Lens:
    return Lens(size, (_FOCAL_HEIGHTS * size[1],) * 2, ((size[0] - 1) / 2, (size[1] - 1) / 2))


@lru_cache(maxsize=1)
def bare_floor(size: tuple[int, int], view: Viewpoint) -> Picture:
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
