"""Microphones and loudspeakers, through miniaudio. arstage works without it, and without either."""

import time
from collections.abc import Callable, Generator
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from arstage.base.errors import ArstageError
from arstage.media.sound import RATE, Samples

USUAL = ""  # in place of a microphone's name: the system's choice
_LISTENING_MS, _LISTENING_PERIODS = 10, 20  # the spare ones hold what comes while the interpreter is busy
_PLAYING_MS, _PLAYING_PERIODS = 30, 3  # long enough to ride out a busy interpreter
PLAYING_DELAY_S = _PLAYING_MS * (_PLAYING_PERIODS - 1) / 1000
_NOT_A_DEVICE = "Discard all samples"  # ALSA's, which makes zeros as fast as they are taken


class Device(Protocol):
    def close(self) -> None: ...


def microphones() -> list[str]:
    try:
        return list(_microphones(_library()))
    except ArstageError:
        return []


def listen(name: str, hear: Callable[[Samples, float], object]) -> Device:
    """`hear` is given each block and the time on the monotonic clock, on the device's thread, until it is closed."""
    library = _library()
    found = _microphones(library)
    if not found:
        raise ArstageError("No microphone was found. Plug one in, and choose it in the Sound menu.")
    if name != USUAL and name not in found:
        raise ArstageError(f"The microphone {name} is not plugged in. Choose another in the Sound menu.")

    def take() -> Generator[None, Any]:
        while True:
            block = yield
            hear(np.frombuffer(block, np.float32)[None], time.monotonic())

    return _started(
        lambda: library.CaptureDevice(
            library.SampleFormat.FLOAT32, 1, RATE, _LISTENING_MS, found.get(name), _LISTENING_PERIODS
        ),
        take(),
        "The microphone cannot be opened. Check that arstage is allowed to use it, and that nothing else has it.",
    )


def play(fill: Callable[[int], Samples]) -> Device:
    """`fill` is asked for that many samples in two channels, on the device's thread, until it is closed."""
    library = _library()

    def give() -> Generator[bytes, int]:
        count = yield b""
        while True:
            count = yield np.clip(fill(count), -1, 1).T.tobytes()

    return _started(
        lambda: library.PlaybackDevice(library.SampleFormat.FLOAT32, 2, RATE, _PLAYING_MS, None, _PLAYING_PERIODS),
        give(),
        "No loudspeaker or headphones were found. Check the system's sound settings.",
    )


def _library() -> ModuleType:
    try:
        import miniaudio
    except (ImportError, OSError):
        raise ArstageError("The sound library is missing. Install it with: pip install miniaudio") from None
    return miniaudio


def _microphones(library: ModuleType) -> dict[str, Any]:
    """Their ids, by name."""
    try:
        devices = library.Devices()
        found = [] if _is_dummy(devices) else devices.get_captures()
    except (library.MiniaudioError, UnicodeError):
        return {}
    return {each["name"]: each["id"] for each in found if not each["name"].startswith(_NOT_A_DEVICE)}


def _started(make: Callable[[], Any], stream: Generator[Any, Any], failure: str) -> Device:
    try:
        if not _is_dummy(device := make()):
            next(stream)
            device.start(stream)
            return device
    except _library().MiniaudioError:
        pass
    raise ArstageError(failure)


def _is_dummy(opened: Any) -> bool:
    """On a computer with no sound system, miniaudio pretends to have one."""
    return opened.backend == "Null"
