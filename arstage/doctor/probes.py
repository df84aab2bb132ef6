"""The checks themselves. `python -m arstage.doctor.probes NAME FILE` runs one, and writes each finding as it is made.

Each imports what it checks, so that one broken library spoils no other's findings.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from arstage.base.errors import ArstageError
from arstage.doctor.findings import REINSTALL, Finding

if TYPE_CHECKING:
    from arstage.media.source import Source

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_SAMPLE_S = 1.0  # of a camera's pictures, or a microphone's sound
_BLACK, _SMOOTH_RATE, _ENOUGH_PX = 16, 20, 1280


def opengl() -> Iterator[Finding]:
    import moderngl

    from arstage.overlay.context import close_context, create_context, load_program

    context = create_context()
    try:
        name = context.info["GL_RENDERER"]
        load_program(context, "figure")
        (frame := context.simple_framebuffer((4, 4))).clear(1, 0, 1)
        trouble = "" if frame.read()[:3] == b"\xff\x00\xff" else "it gives back the wrong colours"
    except moderngl.Error as error:
        trouble = " ".join(str(error).split())
    version = f"{context.version_code // 100}.{context.version_code // 10 % 10}"
    close_context(context)
    if trouble:
        yield Finding("fault", f"{name} cannot draw: {trouble}.", "Update the graphics driver.")
    else:
        plain = " It uses no graphics card, and arstage needs none." * any(word in name.lower() for word in _SOFTWARE)
        yield Finding("ok", f"Version {version}, on {name}.{plain}")


def encoder() -> Iterator[Finding]:
    """Writes a short clip as a take is written, and reads it back."""
    import av
    import numpy as np

    from arstage.media.clip import H264, ClipWriter
    from arstage.media.microphone import Microphone

    if lacking := [codec for codec in (H264.codec, "aac") if codec not in av.codecs_available]:
        remedy = "Install PyAV's own build: python -m pip install --force-reinstall --only-binary av av"
        yield Finding("fault", f"This FFmpeg has no {' or '.join(lacking)}, so clips cannot be written.", remedy)
        return
    levels = range(20, 220, 20)
    with TemporaryDirectory() as folder:
        with closing(ClipWriter(path := Path(folder, "check.mp4"), sounds=[Microphone()])) as clip:
            for number, level in enumerate(levels):
                clip.write(np.full((180, 320, 3), level, np.uint8), number / 30)
        with av.open(str(path)) as written:
            has_sound = bool(written.streams.audio)
            read = [frame.to_ndarray(format="bgr24").mean() for frame in written.decode(video=0)]
    if has_sound and len(read) == len(levels) and np.allclose(read, levels, atol=8):
        yield Finding("ok", f"A clip in H.264 and AAC was written and read back, by PyAV {av.__version__}.")
    else:
        yield Finding("fault", "A clip did not read back as it was written.", REINSTALL)


def cameras() -> Iterator[Finding]:
    from arstage.media.cameras import list_cameras
    from arstage.media.webcam import Webcam

    listed = list_cameras()
    for number, name in [(camera.number, camera.name) for camera in listed] or [(0, "")]:  # some are never listed
        try:
            yield judge_camera(Webcam(number, name))
        except ArstageError as error:
            has_none = not listed and str(error).startswith("No camera")  # which is no fault: videos will do
            yield _from_error(error)._replace(verdict="note" if has_none else "fault")


def judge_camera(camera: "Source") -> Finding:
    with closing(camera.frames()) as frames:
        count, last = next((count, frame) for count, frame in enumerate(frames) if frame.time_s >= _SAMPLE_S)
    (height, width), rate = last.picture.shape[:2], count / last.time_s
    text = f"{camera.name} (--source {camera.address}) gives {width}×{height} at {rate:.0f} frames a second."
    if last.picture.mean() < _BLACK:
        return Finding("note", f"{text} Its picture is black.", "Open its shutter or the laptop's lid, or add light.")
    if rate < _SMOOTH_RATE:
        remedy = "Webcams slow down in dim light, so add a lamp. Plug it straight into the computer, not into a hub."
        return Finding("note", f"{text} That is slow.", remedy)
    if max(width, height) < _ENOUGH_PX:
        return Finding("note", f"{text} That is a small picture.", "Keep it close to the model, or use a phone.")
    return Finding("ok", text)


def microphone() -> Iterator[Finding]:
    """The one that is chosen for takes, or else the system's."""
    import miniaudio  # noqa: F401  `microphones` would take its lack for there being none

    from arstage.media.sound_devices import USUAL, listen, microphones
    from arstage.media.sound_settings import SoundSettings

    chosen, peaks = SoundSettings.load().microphone, list[float]()
    if not (chosen or microphones()):
        yield Finding("note", "None was found.", "For your own voice in a take, plug one in.")
        return
    with closing(listen(chosen or USUAL, lambda block, _: peaks.append(abs(block).max(initial=0)))):
        time.sleep(_SAMPLE_S)
    name = chosen or "The system's microphone"
    if any(peaks):
        yield Finding("ok", f"{name} hears sound." + " The Sound menu adds it to your takes." * (chosen is None))
    else:
        remedy = "Check that it is not muted, and that the privacy settings allow arstage, or your terminal, to use it."
        yield Finding("note" if chosen is None else "fault", f"{name} hears nothing.", remedy)


def voices() -> Iterator[Finding]:
    from arstage.media.sound_settings import SoundSettings
    from arstage.media.speaking import speak
    from arstage.media.voice_models import NOT_INSTALLED, find_models, is_installed

    if not is_installed():
        yield _from_error(ArstageError(NOT_INSTALLED))._replace(verdict="note")
        return
    if not (models := find_models(SoundSettings.load().voice_folders)):
        yield Finding("note", "There is no voice yet.", "Download some in Sound > Choose the voices.")
    for name, model in models.items():
        try:
            if not speak(model.path, 0, 0, ["1", "2"]).samples.any():
                raise ArstageError(f"{name} makes no sound. Delete {model.path}, and fetch it again.")
            yield Finding("ok", f"{name} speaks.")
        except ArstageError as error:
            yield _from_error(error)


def speed() -> Iterator[Finding]:
    from arstage.doctor.speed import measure

    yield measure()


def findings_of(probe: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from probe()
    except ArstageError as error:
        yield _from_error(error)
    except Exception as error:  # a broken library may raise anything
        what = "A library cannot be loaded" if isinstance(error, ImportError) else "The check failed"
        yield Finding("fault", f"{what} ({type(error).__name__}: {' '.join(str(error).split())[:300]}).", REINSTALL)


def _from_error(error: ArstageError) -> Finding:
    """Its first sentence is the cause, and the rest the remedy."""
    cause, stop, remedy = str(error).partition(". ")
    return Finding("fault", cause + stop.strip(), remedy)


if __name__ == "__main__":
    with Path(sys.argv[2]).open("a", encoding="utf-8") as file:
        for finding in findings_of(globals()[sys.argv[1]]):
            print(json.dumps(finding), file=file, flush=True)
