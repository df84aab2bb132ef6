"""A camera by its number."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Generator
from pathlib import Path

import cv2

from arstage.base.errors import ArstageError
from arstage.media.source import USUAL_RATE, Frame, Source

WANTED_SIZE = (1280, 720)
_BACKENDS = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}
BACKEND = _BACKENDS.get(sys.platform, cv2.CAP_ANY)  # each backend numbers the cameras in its own way
_PATIENCE_S = 2.0  # a camera that is starting up gives nothing for a moment


class Webcam(Source):
    """Make it on the main thread: only there does macOS ask the user's permission."""

    is_live = True

    def __init__(self, number: int, name: str | None = None) -> None:
        self.name, self.address, self._number = name or f"camera {number}", str(number), number
        self._subject = name or f"Camera {number}"  # to begin a sentence
        self._opened: cv2.VideoCapture | None = self._open()

    def frames(self) -> Generator[Frame]:
        capture, self._opened = self._opened or self._open(), None
        try:
            start = None
            while (picture := _read(capture)) is not None:
                now = time.monotonic()
                start = now if start is None else start
                yield Frame(picture, now - start)
        finally:
            capture.release()  # at once, so that the camera gets its old number when it is plugged in again
        raise ArstageError(f"{self._subject} has stopped sending pictures. Check its cable, and plug it in again.")

    def _open(self) -> cv2.VideoCapture:
        capture = cv2.VideoCapture(self._number, BACKEND)
        opened = capture.isOpened()
        if opened:
            # Uncompressed 720p crawls over USB 2. V4L2 needs the format before the size, DirectShow after it.
            mjpg = cv2.VideoWriter.fourcc(*"MJPG")
            capture.set(cv2.CAP_PROP_FOURCC, mjpg)
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
            capture.set(cv2.CAP_PROP_FPS, USUAL_RATE)
            capture.set(cv2.CAP_PROP_FOURCC, mjpg)
            if _read(capture) is not None:
                return capture
        capture.release()
        raise ArstageError(self._why_not(opened))

    def _why_not(self, opened: bool) -> str:
        device = Path(f"/dev/video{self._number}")
        if not opened and device.exists() and not os.access(device, os.R_OK | os.W_OK):
            return f"You may not use {self.name}. Add your account to the 'video' group, and log in again."
        if opened or device.exists():
            return (
                f"{self._subject} is busy, or sends no picture. Close other programs that use it, "
                "such as a video call, or try another camera."
            )
        elsewhere = "" if sys.platform == "linux" else " It must be allowed in the privacy settings, and not in use."
        return f"No {self.name} was found. Plug it in, try another camera, or use a video instead.{elsewhere}"


def _read(capture: cv2.VideoCapture) -> cv2.Mat | None:
    deadline = time.monotonic() + _PATIENCE_S
    while time.monotonic() < deadline:
        try:
            got, picture = capture.read()
        except cv2.error:  # a torn MJPG frame
            got = False
        if got:
            return picture
        time.sleep(0.05)
    return None
