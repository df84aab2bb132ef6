"""Which camera a 3D scene is exported with: the one that the window is looking through."""

from collections.abc import Callable
from pathlib import Path

from arstage.app.bench import Bench
from arstage.base.progress import Progress
from arstage.blocking.performance import Performance
from arstage.loop.locators import FixedCamera, Locator, TrackedCamera
from arstage.loop.scene_export import export_scene
from arstage.media.source import Source
from arstage.stage.viewpoint import Viewpoint


def scene_writer(bench: Bench) -> tuple[Callable[[Performance, Path, tuple[float, float], Progress], str], str]:
    """What writes the file, and a few words on its camera."""
    show, scene, view, live = bench.desk.show, bench.desk.scene, bench.loop.view, bench.loop.camera
    source, shot = live.source, live.shot
    camera: tuple[Source, Locator] | Viewpoint | None = view.viewpoint if view.kind == "virtual" else None
    words = " with the virtual camera"
    if view.kind == "camera" and source and not (source.is_live or source.is_still):
        camera = source, TrackedCamera(show, bench.desk.ground.stage, views=live.seen[1] if live.seen else ())
        words = f" with the camera of {source.name}"
    elif view.kind in ("camera", "frozen") and shot and shot.fix.pose:
        still = FixedCamera(shot.frame, shot.fix)
        camera, words = (still, still), " with this frame's camera"

    def write(performance: Performance, path: Path, span_s: tuple[float, float], progress: Progress) -> str:
        return export_scene(show, scene, performance, path, span_s, progress, camera)

    return write, words
