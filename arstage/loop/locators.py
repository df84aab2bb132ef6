"""Ways of knowing where the camera is in each frame."""

from collections.abc import Generator
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import cv2

from arstage.appearance.matte import Matte
from arstage.base.arrays import Floats, Picture
from arstage.media.source import Frame, Source
from arstage.show.document import Camera
from arstage.show.key_views import key_views_of
from arstage.show.show import Show
from arstage.stage.key_view import KeyView
from arstage.stage.lens import GUESSED_VIEW_DEG, Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.tracking.fix import LOST, Fix
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker

_LARGEST_TRACKED = 1920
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
    """Tracks frames of any size: a replugged camera may come back at another, and a 4K one is shrunk first."""

    def __init__(self, show: Show, stage: Stage, start: Pose | None = None, views: tuple[KeyView, ...] = ()) -> None:
        """`views` are used in place of the show's."""
        self._show, self._stage, self._start, self._views = show, stage.as_built, start, views
        self._tracking: tuple[tuple[int, ...], Tracker] | None = None

    @property
    def key_views(self) -> tuple[KeyView, ...]:
        return self._tracking[1].key_views if self._tracking else self._views

    @property
    def learns_lens(self) -> bool:
        return not self._show.document.camera

    @cached_property
    def model(self) -> Model:
        return Model(self._stage, self._show.document.markers, self._show.is_traced)

    def again_through(self, lens: Lens) -> "TrackedCamera":
        """A fresh start, with a lens that is known."""
        return TrackedCamera(self._show.changed(camera=Camera.of(lens)), self._stage, self._start, self._views)

    def locate(self, frame: Frame) -> Fix:
        picture = _for_tracking(frame.picture)
        fix = self._tracker(frame).track(picture, frame.time_s)
        return fix if picture is frame.picture else replace(fix, lens=fix.lens.for_picture(*frame.picture.shape[1::-1]))

    def start_from_corners(self, frame: Frame, points: Floats, pixels: Floats) -> None:
        """From four or more stage points, and where the user clicked them in this frame."""
        picture = _for_tracking(frame.picture)
        self._tracker(frame).start_from_corners(
            picture, points, (pixels + 0.5) * len(picture) / len(frame.picture) - 0.5
        )

    def _tracker(self, frame: Frame) -> Tracker:
        if not self._tracking or self._tracking[0] != frame.picture.shape:
            document, size = self._show.document, _for_tracking(frame.picture).shape[1::-1]
            lens, views = lens_for(self._show, frame).for_picture(*size), self.key_views or key_views_of(self._show)
            views = [_at_scale(view, max(size)) for view in views]
            if self._show.is_traced and not document.camera and views and views[-1].lens.size == lens.size:
                lens = views[-1].lens  # the pieces were traced through it
            dots = document.following.dots
            tracker = Tracker(self.model, document.markers, lens, self._start, self.learns_lens, views, dots)
            self._tracking = frame.picture.shape, tracker
        return self._tracking[1]


class KnownPoses:
    """Poses from a file, by frame number. A frame without one is lost."""

    def __init__(self, show: Show, poses: dict[int, Pose], tracked: TrackedCamera) -> None:
        """With no camera file, `tracked` learns the lens again, just as `track` did when it wrote the poses."""
        self._show, self._poses, self._tracked, self._number = show, poses, tracked, -1
        self._lens: Lens | None = None

    def locate(self, frame: Frame) -> Fix:
        self._number += 1
        if self._show.document.camera and not (self._lens and self._lens.size == frame.picture.shape[1::-1]):
            self._lens = lens_for(self._show, frame)  # a replugged camera may come back at another size
        lens, pose = self._lens or self._tracked.locate(frame).lens, self._poses.get(self._number)
        return Fix("given" if pose else LOST, pose, lens, hint="" if pose else "The poses file has no pose for those.")


class FixedCamera(Source):
    """One frame that has been tracked already, as both a source and its locator."""

    name, frame_count, is_still = "frozen frame", 1, True

    def __init__(self, frame: Frame, fix: Fix, hands: Matte | None = None) -> None:
        self._frame, self._fix, self.hands = replace(frame, time_s=0.0), fix, hands

    def frames(self) -> Generator[Frame]:
        yield self._frame

    def locate(self, frame: Frame) -> Fix:
        return self._fix


def _at_scale(view: KeyView, longer_side: int) -> KeyView:
    """Patches match only at about the size that they were taken."""
    factor = longer_side / max(view.grey.shape)
    if factor == 1 or min(view.grey.shape) * factor < 100:
        return view
    grey = cv2.resize(
        view.grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    )
    return replace(view, grey=grey, lens=view.lens.for_picture(*grey.shape[::-1]))


def _for_tracking(picture: Picture) -> Picture:
    shrink = -(-max(picture.shape) // _LARGEST_TRACKED)
    return (
        picture
        if shrink == 1
        else cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    )
