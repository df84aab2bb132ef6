"""The cameras that are plugged in, by name."""

from collections import Counter
from dataclasses import dataclass

import cv2

from arstage.media.webcam import BACKEND


@dataclass(frozen=True)
class CameraName:
    number: int  # as `Webcam` takes it
    name: str


def list_cameras() -> list[CameraName]:
    """Opens no stream, and never raises. Call on the main thread, where macOS reports newly plugged cameras."""
    if BACKEND == cv2.CAP_ANY:  # on any other system, the only way to list them is to open each
        return []
    try:
        from cv2_enumerate_cameras import enumerate_cameras  # on macOS it loads AVFoundation, which is slow

        found = sorted((camera.index, _tidied(str(camera.name or ""))) for camera in enumerate_cameras(BACKEND))
    except Exception:  # drivers raise all sorts
        return []
    cameras, seen = [], Counter[str]()
    for number, given in found:
        name = given or f"Camera {number}"
        seen[name] += 1
        cameras.append(CameraName(number, name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return cameras


def _tidied(name: str) -> str:
    """Linux repeats a name until 31 letters are used: 'Integrated Camera: Integrated C'."""
    first, _, second = name.partition(":")
    return (first if first.startswith(second.strip()) else name).strip()
