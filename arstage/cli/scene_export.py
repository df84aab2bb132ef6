"""The `export` command's .glb files."""

from pathlib import Path

from arstage.base.files import check_outputs
from arstage.blocking.moves import Character
from arstage.blocking.performance import Performance
from arstage.cli.progress import frame_progress
from arstage.loop.locators import TrackedCamera
from arstage.loop.scene_export import export_scene
from arstage.media.sources import open_source, source_path
from arstage.show.show import Show


def export_glb(
    show: Show,
    scene: int,
    performance: Performance,
    out: Path,
    span_s: tuple[float, float],
    only: Character | None,
    source: str | None,
) -> str:
    camera = None
    if source is not None:
        check_outputs([out], [source_path(source)])
        camera = open_source(source), TrackedCamera(show, show.stage(scene))
    with frame_progress("Exporting") as progress:
        return export_scene(show, scene, performance, out, span_s, progress, camera, only)
