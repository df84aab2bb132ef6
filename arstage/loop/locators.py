"""Ways of knowing where the camera is in each frame."""

from typing import Protocol

from arstage.base.errors import ArstageError
from arstage.media.source import Frame
from arstage.show.show import Show
from arstage.stage.lens import GUESSED_VIEW_DEG, Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.tracking.fix import LOST, Fix
from arstage.tracking.tracker import Tracker

GUESSED_LENS = (
    f"This show has no camera file, so the lens starts as a guess ({GUESSED_VIEW_DEG:g}° across the diagonal). "
    "For the closest fit, add one with: arstage change SHOW --camera FILE"
)


class Locator(Protocol):
    def locate(self, frame: Frame) -> Fix: ...


def lens_for(show: Show, frame: Frame) -> Lens:
    height, width = frame.picture.shape[:2]
    camera = show.document.camera
    return camera.lens().for_picture(width, height) if camera else Lens.guess(width, height)


class TrackedCamera:
    """Tracks frames of any size: a replugged camera may come back at another."""

    def __init__(self, show: Show, stage: Stage, start: Pose | None = None) -> None:
        if not show.document.markers:
            raise ArstageError("This show has no markers to track. Add them with: arstage change SHOW --markers FILE")
        self._show, self._layout, self._stage, self._start = show, show.document.markers, stage, start
        self._trackers: dict[tuple[int, ...], Tracker] = {}

    def locate(self, frame: Frame) -> Fix:
        shape = frame.picture.shape
        if shape not in self._trackers:
            lens, guessed = lens_for(self._show, frame), self._show.document.camera is None
            self._trackers = {shape: Tracker(self._layout, lens, self._stage.acting_space(), self._start, guessed)}
        return self._trackers[shape].track(frame.picture, frame.time_s)


class KnownPoses:
    """Poses from a file, by frame number. A frame without one is lost."""

    def __init__(self, show: Show, poses: dict[int, Pose]) -> None:
        self._show, self._poses, self._number = show, poses, -1
        self._lens: Lens | None = None

    def locate(self, frame: Frame) -> Fix:
        self._number += 1
        self._lens = self._lens or lens_for(self._show, frame)
        pose = self._poses.get(self._number)
        return Fix("given" if pose else LOST, pose, self._lens, hint="" if pose else "The poses file has none for it.")
