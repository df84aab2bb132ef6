"""The commands that run the camera loop: `demo`, `open`, `track` and `render`."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs, check_replaceable, unused_path
from arstage.base.text import counted
from arstage.cli.line_commands import LinesOption
from arstage.cli.show_commands import SceneOption, ShowArgument, existing_show
from arstage.cli.voices_command import spoken_for_a_clip

if TYPE_CHECKING:
    from arstage.figures.figure import Display as Shown
    from arstage.loop.batch import Summary
    from arstage.show.show import Show
    from arstage.stage.pose import Pose

Occlusion = StrEnum("Occlusion", "none set all")
Display = StrEnum("Display", "skin solid sticks")

_MOST_LISTED = 5
_SOURCE = typer.Option(
    "--source", metavar="SOURCE", help="A camera's number, a video, a still, a pattern like image%04d.png, or a URL."
)
_Start = Annotated[
    str | None, typer.Option("--start", metavar='"rx ry rz tx ty tz"', help="A rough pose for the first frame.")
]
_Finish = Annotated[
    bool, typer.Option("--finish", help="Take longer for the best result: a file's track is smoothed both ways.")
]


def demo(
    out: Annotated[Path | None, typer.Option("--out", metavar="CLIP", help="Write a clip instead.")] = None,
    markers: Annotated[
        bool, typer.Option("--markers/--no-markers", help="Whether the model has markers on it.")
    ] = True,
) -> None:
    """Watch a scene play on a simulated model box. Needs no camera."""
    from arstage.app.display import has_display
    from arstage.cli.progress import frame_progress
    from arstage.demo.scene import demo_show
    from arstage.demo.webcam import SimulatedWebcam
    from arstage.loop import batch
    from arstage.loop.locators import TrackedCamera
    from arstage.media.clip import check_clip_name

    if out is None and has_display():
        from arstage.app.window import run_window

        run_window(lambda shell: shell.open_demo(markers))
        return
    if out is None:
        typer.echo("There is no display, so the demo is written as a clip.")
        out = unused_path(Path("arstage-demo.mp4"))
    check_clip_name(out)
    check_outputs([out], [])
    show = demo_show(markers)
    stage, performance = show.stage(1), show.performance(1)
    with frame_progress("Filming") as progress:
        camera = SimulatedWebcam(performance.seconds, markers), TrackedCamera(show, stage)
        summary = batch.render(stage, performance, camera, out, progress)
    _report(out.absolute(), summary, show)


def open_window(
    show: Annotated[Path | None, typer.Argument(metavar="[SHOW]", help="Without one, the demo's show.")] = None,
    source: Annotated[str | None, _SOURCE] = None,
    scene: Annotated[int | None, typer.Option("--scene", metavar="N", help="Which scene, counting from 1.")] = None,
) -> None:
    """Open the window on a show, with the camera and scene that it last had unless you give others."""
    from arstage.app.display import has_display
    from arstage.media.sources import open_source

    path = existing_show(show) if show else None
    pictures = open_source(source) if source is not None else None
    if not has_display():
        if path:
            from arstage.show.archive import load_show

            load_show(path).scene(1 if scene is None else scene)  # a fault in the show is the more useful news
        raise ArstageError("There is no display to open a window on. 'arstage render' makes a clip without one.")
    from arstage.app.window import run_window

    run_window(lambda shell: shell.open(path, pictures, scene) if path else shell.open_demo(source=pictures))


def track(
    show: ShowArgument,
    source: Annotated[str, _SOURCE],
    out: Annotated[Path, typer.Option("--out", metavar="POSES.csv", help="Where to write the poses.")],
    start: _Start = None,
    save_camera: Annotated[
        Path | None, typer.Option("--save-camera", metavar="FILE", help="Also write the lens that was used.")
    ] = None,
    finish: _Finish = False,
) -> None:
    """Write the camera's pose in every frame."""
    from arstage.cli.progress import frame_progress
    from arstage.loop import batch
    from arstage.loop.locators import TrackedCamera
    from arstage.media.sources import open_source, source_path
    from arstage.show.archive import load_show
    from arstage.stage.lens_file import write_lens

    path = existing_show(show)
    check_outputs([out, save_camera], [path, source_path(source)])
    check_replaceable(out, (".csv", ".txt"))
    check_replaceable(save_camera, (".yml", ".yaml"))
    loaded = load_show(path)
    pictures, locator = open_source(source), TrackedCamera(loaded, loaded.stage(1), _start_pose(start))
    with frame_progress("Tracking") as progress:
        summary = batch.track(pictures, locator, out, progress, finish)
    if save_camera and summary.lens:
        write_lens(save_camera, summary.lens)
    _report(out, summary, loaded)


def render(
    show: ShowArgument,
    out: Annotated[Path, typer.Option("--out", metavar="CLIP", help="The clip to write, NAME.mp4.")],
    source: Annotated[str | None, _SOURCE] = None,
    scene: SceneOption = 1,
    start: _Start = None,
    poses: Annotated[Path | None, typer.Option("--poses", metavar="POSES.csv", help="Use these, not tracking.")] = None,
    occlusion: Annotated[Occlusion, typer.Option("--occlusion", help="What hides the figures.")] = Occlusion.all,
    matte: Annotated[
        Path | None, typer.Option("--matte", metavar="FILE.mkv", help="Also write the figures' visible coverage.")
    ] = None,
    display: Annotated[Display, typer.Option("--display", help="How the figures are drawn.")] = Display.skin,
    captions: Annotated[bool, typer.Option("--captions", help="Write the dialogue on the picture.")] = False,
    lines: LinesOption = None,
    aids: Annotated[
        str, typer.Option("--aids", metavar="names,paths", help="Any of names, paths, areas, focus, outlines; or all.")
    ] = "",
    finish: _Finish = False,
    sound: Annotated[bool, typer.Option("--sound/--no-sound", help="Whether to keep a video's own sound.")] = True,
    voices: Annotated[
        bool | None, typer.Option("--voices/--no-voices", help="Speak every line, or none. By default, those spoken.")
    ] = None,
) -> None:
    """Write a clip of the scene: over a source, or without one on the virtual set."""
    from arstage.blocking.stretches import stretch_s
    from arstage.cli.progress import frame_progress
    from arstage.loop import batch
    from arstage.loop.aids.kinds import aids_named
    from arstage.loop.composite import Drawing
    from arstage.loop.locators import KnownPoses, TrackedCamera
    from arstage.loop.poses_file import read_poses
    from arstage.loop.soundtrack import sound_remarks, soundtrack
    from arstage.loop.virtual_camera import cuts_in_time
    from arstage.media.clip import LOSSLESS_GREY, check_clip_name
    from arstage.media.sources import open_source, source_path
    from arstage.show.archive import load_show

    if source is None and (poses or start):
        raise ArstageError("--poses and --start say where a source's camera is. Give that source with --source.")
    path, chosen_aids = existing_show(show), aids_named(aids)
    check_outputs([out, matte], [path, poses, source_path(source) if source else None])
    check_clip_name(out)
    if matte:
        check_clip_name(matte, LOSSLESS_GREY)
    loaded, camera = load_show(path), None
    if voices:
        spoken = spoken_for_a_clip(loaded, scene)
        loaded, captions = spoken or loaded, captions or not spoken
    stage, performance = loaded.stage(scene), loaded.performance(scene)
    span_s = None if lines is None else stretch_s(loaded.scene(scene).lines, performance, lines)
    if source is not None:
        pictures = open_source(source)
        tracked = TrackedCamera(loaded, stage, _start_pose(start))
        camera = pictures, KnownPoses(loaded, read_poses(poses), tracked) if poses else tracked
    sounds = soundtrack(loaded, performance, camera[0] if camera and sound else None, span_s, voices is not False)
    with frame_progress("Rendering") as progress:
        how = Drawing(cast("Shown", display.value), occlusion != Occlusion.none, captions, aids=chosen_aids)
        how = replace(how, hide_behind_hands=occlusion == Occlusion.all, light=loaded.document.light)
        theatre = loaded.document.theatre
        cuts, masking = cuts_in_time(loaded, scene, performance), theatre.masking(stage)
        summary = batch.render(
            stage,
            performance,
            camera,
            out,
            progress,
            how,
            matte,
            span_s,
            cuts,
            masking,
            finish=finish,
            theatre=theatre,
            sounds=sounds,
        )
    for remark in sound_remarks(sounds):
        typer.echo(remark, err=True)
    left_out = [outcome for outcome in performance.outcomes.values() if outcome.impossible]
    for outcome in left_out[:_MOST_LISTED]:
        typer.echo(f"The move at {outcome.start_s:.1f} s was left out. {outcome.remark}", err=True)
    if len(left_out) > _MOST_LISTED:
        typer.echo(f"So were {len(left_out) - _MOST_LISTED} more. 'arstage lines' lists them.", err=True)
    last_move_s = max((outcome.end_s for outcome in performance.outcomes.values()), default=0)
    if not span_s and last_move_s > summary.last_time_s + 1:
        typer.echo(
            f"The source ends at {summary.last_time_s:.1f} s, and the moves go on to {last_move_s:.1f} s.", err=True
        )
    if not loaded.scene(scene).moves:
        typer.echo('Nobody is on stage in this scene. Place them with: arstage direct SHOW "NAME is at C"', err=True)
    _report(out, summary, loaded if camera else None)


def _start_pose(text: str | None) -> Pose | None:
    from arstage.loop.poses_file import parse_pose

    try:
        return None if text is None else parse_pose(text.replace(",", " ").split())
    except ValueError:
        raise ArstageError(
            f'--start "{text}" is not a pose. Give six numbers in quotes: "rx ry rz tx ty tz".'
        ) from None


def _report(out: Path, summary: Summary, filmed: Show | None) -> None:
    """`filmed` is the show, if the frames came from a source."""
    from arstage.loop.locators import GUESSED_LENS

    if filmed and not filmed.document.camera:
        typer.echo(GUESSED_LENS, err=True)
    if summary.tracked < 0.9 * summary.frames:
        lost = counted(summary.frames - summary.tracked, "frame")
        typer.echo(f"The model was lost in {lost}. {summary.hints.most_common(1)[0][0]}", err=True)
    rate = f" at {(summary.frames - 1) / summary.last_time_s:.1f} a second" if summary.last_time_s else ""
    typer.echo(
        f"Wrote {out}: {counted(summary.frames, 'frame')}{rate}"
        + (f", {summary.tracked:,} tracked." if filmed else ".")
    )
