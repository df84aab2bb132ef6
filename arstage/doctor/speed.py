"""How fast this computer tracks and draws the demo, as the live loop would."""

import time
from collections.abc import Sequence
from contextlib import closing
from statistics import median

from arstage.appearance.hands import HandWatch
from arstage.demo.scene import demo_show
from arstage.demo.webcam import SimulatedWebcam
from arstage.doctor.findings import Finding
from arstage.loop.composite import Compositor, Drawing
from arstage.loop.locators import TrackedCamera
from arstage.loop.virtual_camera import watched
from arstage.media.source import USUAL_RATE, Frame
from arstage.overlay.detail import USUAL_DETAIL
from arstage.show.show import Show

_FRAMES, _WARMING = 45, 15
_USABLE_RATE = 15
_CROWDED = 0.7  # below this share of a core, other programs are taking the time


def measure() -> Finding:
    show, frames = demo_show(), list(SimulatedWebcam(_FRAMES / USUAL_RATE).frames())
    if (usual := _timed(show, frames, USUAL_DETAIL)) is None:
        return Finding("fault", "The demo's model could not be tracked.", "Update the graphics driver.")
    least = _timed(show, frames, 0) if usual[0] > 1 / USUAL_RATE else None
    return judge_speed(usual[0], min(least or usual, usual)[0], usual[1])


def judge_speed(usual_s: float, least_s: float, core_share: float) -> Finding:
    """From a frame's time at the usual detail and at the least."""
    text = f"Four figures are tracked and drawn at 1280×720 in {1000 * usual_s:.0f} ms a frame."
    if usual_s <= 1 / USUAL_RATE:
        return Finding("ok", f"{text} That keeps up with a camera.")
    busy = "Other programs are keeping this computer busy, so close them. " * (core_share < _CROWDED)
    remedy = f"{busy}Plug a laptop in, and switch off its battery saver."
    if least_s <= 1 / USUAL_RATE:
        return Finding("note", f"{text} Live, it keeps up by drawing less detail.", remedy)
    return Finding(
        "note" if least_s <= 1 / _USABLE_RATE else "fault",
        f"{text} Live, it will show about {1 / least_s:.0f} frames a second, with less detail.",
        f"{remedy} Or block in the Frozen view, and export clips from a video, which loses no frames.",
    )


def _timed(show: Show, frames: Sequence[Frame], detail: int) -> tuple[float, float] | None:
    """A frame's median time, and the share of a core that it had. None if the model was lost."""
    stage, performance, spent = show.stage(1), show.performance(1), []
    camera, watch, how = TrackedCamera(show, stage), HandWatch(stage), Drawing(detail=detail)
    from_s = max(visits[0][0] for visits in performance.company.visits.values()) + 3  # once everyone is on
    with closing(Compositor(stage)) as compositor:
        for frame in frames:
            wall_s, cpu_s = time.perf_counter(), time.process_time()
            shot = watched(frame, camera.locate(frame), watch)
            compositor.compose(shot, performance, from_s + frame.time_s, how)
            spent.append((time.perf_counter() - wall_s, time.process_time() - cpu_s))
    walls_s, cpus_s = zip(*spent[_WARMING:], strict=True)
    return (median(walls_s), sum(cpus_s) / sum(walls_s)) if shot.fix.pose else None
