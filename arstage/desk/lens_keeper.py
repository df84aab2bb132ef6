"""Keeps the show's lens right for the camera in use: recalls the one measured for it, and notices a change of zoom."""

import time

from arstage.base.errors import ArstageError
from arstage.desk.desk import Desk
from arstage.desk.jobs import Job
from arstage.loop.live_camera import LiveCamera
from arstage.media.cameras import list_cameras
from arstage.media.source import Frame, Source
from arstage.media.webcam import Webcam
from arstage.registration.lens_check import LensCheck, zoomed
from arstage.registration.lens_memory import remember_lens, remembered_lens
from arstage.show.document import Camera
from arstage.stage.lens import Lens

_LOOK_EVERY_S, _WHEN_SUSPICIOUS_S = 4.0, 0.4  # a look costs as much as tracking a few frames


class LensKeeper:
    """For the window's thread."""

    def __init__(self) -> None:
        self.camera = ""  # the name that its lens is remembered by; empty for a file, which any camera may have made
        self.remembered: Lens | None = None  # for it
        self._source: Source | None = None
        self._size: tuple[int, int] | None = None  # of its frames
        self._check: LensCheck | None = None
        self._checked: object = None  # the markers and lens that the check is of
        self._by_the_set: float | None = None
        self._job: Job | None = None
        self._looked_s, self._has_told = 0.0, False

    @property
    def zoom(self) -> float | None:
        """By which the show's focal length is out, if it is."""
        return self._check.factor if self._check else self._by_the_set

    def update(self, desk: Desk, camera: LiveCamera, now_s: float | None = None) -> None:
        source, feed, shot = camera.source, camera.feed, camera.shot
        if source is not self._source:
            self._source, self._size, self.camera, self.remembered = source, None, "", None
            self._check = self._by_the_set = None
        if not (source and shot and feed and feed.source is source):
            return
        if (size := (shot.frame.picture.shape[1], shot.frame.picture.shape[0])) != self._size:
            self._size, self.camera, self._checked = size, _name_of(source), None
            self.remembered = remembered_lens(self.camera, *size) if self.camera else None
            if self.remembered and not desk.show.document.camera:
                self.use(desk, self.remembered, f"Using the lens that was measured for {self.camera}.")
        self._watch(desk, shot.frame, time.monotonic() if now_s is None else now_s)

    def suits(self, lens: Lens) -> bool:
        """Whether it is for a picture of the camera's shape. With no camera, any is."""
        return not self._size or _suits(lens, *self._size)

    def use(self, desk: Desk, lens: Lens, news: str) -> bool:
        if self._size and not self.suits(lens):
            desk.complain(
                f"That lens is for a {lens.width}×{lens.height} picture, and the camera's is {self._size[0]}×"
                f"{self._size[1]}, a different shape. Measure it from a video, or live, in the mode that you will use."
            )
            return False
        desk.edit("changing the lens", lambda show: show.changed(camera=Camera.of(lens)))
        desk.tell(news)
        return True

    def remember(self, lens: Lens) -> None:
        if self.camera and self._size:
            remember_lens(self.camera, lens.for_picture(*self._size))
            self.remembered = remembered_lens(self.camera, *self._size)

    def correct(self, desk: Desk) -> None:
        if (factor := self.zoom) and (camera := desk.show.document.camera):
            self.use(desk, zoomed(camera.lens(), factor), "The lens now fits the model.")
            self._check = self._by_the_set = None

    def note_zoom(self, desk: Desk, factor: float | None) -> None:
        """What `zoom_by_the_set` found."""
        self._by_the_set = factor
        desk.tell(zoom_in_words(factor) if factor else "The lens fits the set.")

    def settle(self) -> None:
        if self._job:
            self._job.wait()

    def _watch(self, desk: Desk, frame: Frame, now_s: float) -> None:
        markers, camera = desk.show.document.markers, desk.show.document.camera
        if (markers, camera) != self._checked:
            self._checked, self._looked_s, self._has_told = (markers, camera), now_s, False
            self._check = self._by_the_set = None
            if markers and camera and self._size and _suits(camera.lens(), *self._size):
                self._check = LensCheck(markers, camera.lens())
        if not (check := self._check) or (self._job and self._job.is_running):
            return
        if check.factor and not self._has_told:
            self._has_told = True
            desk.complain(f"{zoom_in_words(check.factor)} Correct it in Camera > Set up the model > Lens.")
        if now_s - self._looked_s >= (_WHEN_SUSPICIOUS_S if check.is_suspicious else _LOOK_EVERY_S):
            self._looked_s, self._job = now_s, Job("", lambda _: check.look(frame.picture), lambda _: None)


def zoom_in_words(factor: float) -> str:
    return (
        f"The picture is about {abs(factor - 1):.0%} {'closer' if factor > 1 else 'wider'} than the show's lens says: "
        "the zoom or focus has changed, or this is another camera."
    )


def _name_of(source: Source) -> str:
    """A webcam's number changes with what else is plugged in."""
    cameras = list_cameras() if isinstance(source, Webcam) else []
    named = (camera.name for camera in cameras if str(camera.number) == source.address)
    return next(named, source.name) if source.is_live else ""


def _suits(lens: Lens, width: int, height: int) -> bool:
    try:
        lens.for_picture(width, height)
    except ArstageError:
        return False
    return True
