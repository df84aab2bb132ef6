"""The `survey` command."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs, check_replaceable
from arstage.base.lengths import millimetres
from arstage.base.text import counted
from arstage.cli.show_commands import SceneOption, ShowArgument, existing_show

if TYPE_CHECKING:
    from arstage.media.source import Source
    from arstage.registration.survey import Findings
    from arstage.registration.survey_views import Gatherer

_SMALLEST_MM, _LARGEST_MM = 3.0, 2000.0
_ASSESS_EVERY_S, _LONGEST_LIVE_S = 2.0, 60.0


def survey(
    show: ShowArgument,
    source: Annotated[
        str, typer.Option("--source", metavar="SOURCE", help="A camera or a video that moves round the model.")
    ],
    size: Annotated[str, typer.Option("--size", metavar="32mm", help="The side of a marker's black square.")],
    dictionary: Annotated[
        str | None, typer.Option("--dictionary", metavar="NAME", help="The markers' kind. It is found unaided.")
    ] = None,
    save_markers: Annotated[
        Path | None, typer.Option("--save-markers", metavar="FILE", help="Also write the layout, as JSON.")
    ] = None,
    scene: SceneOption = 1,
    use_set: Annotated[bool, typer.Option("--set/--no-set", help="Whether the scene's set places the stage.")] = True,
) -> None:
    """Find where the markers are, and the lens if the show has none."""
    from arstage.desk.surveying import gatherer_for
    from arstage.media.mirror import PREFIX
    from arstage.media.sources import open_source, source_path
    from arstage.registration.survey import conclude
    from arstage.registration.survey_set import SetNotFoundError
    from arstage.show.archive import load_show, save_show
    from arstage.show.survey_edits import with_survey
    from arstage.stage.markers import write_layout

    path, side_mm = existing_show(show), _side_mm(size)
    check_outputs([save_markers], [path, source_path(source)])
    check_replaceable(save_markers, (".json",))
    loaded = load_show(path)
    document, stage, seen = loaded.document, loaded.stage(scene), gatherer_for(loaded, _dictionary(dictionary))
    expected = seen.probe.dictionary
    findings = _watched(open_source(source), seen, side_mm / 1000 * document.scale, not document.camera)
    if seen.probe.is_mirrored:
        other = source.removeprefix(PREFIX) if source.startswith(PREFIX) else PREFIX + source
        raise ArstageError(f"{findings.need} Turn its mirroring off, or give every command: --source {other}")
    try:
        result = conclude(seen, findings, stage if use_set else None, document.markers)
    except SetNotFoundError as error:
        raise ArstageError(f"{error} To go by the floor markers instead, add --no-set.") from None
    if save_markers:
        write_layout(save_markers, result.layout)
    save_show(path, with_survey(loaded, result.layout, result.lens))
    if seen.probe.dictionary != expected:
        typer.echo(f"These markers are not of {expected}, so the dictionary is now {result.layout.dictionary}.")
    for remark in result.remarks:
        typer.echo(remark)
    if findings.need:
        afresh = f" To measure the lens again too, first run: arstage change {path} --camera none" * bool(result.lens)
        typer.echo(f"Another survey could be closer. {findings.need}{afresh}")
    lens = f", and a lens with a focal length of {result.lens.focal[0]:.0f} px" if result.lens else ""
    typer.echo(f"Saved {path}: {counted(len(result.layout.markers), 'marker')}{lens}.")


def _watched(source: Source, seen: Gatherer, side_m: float, fits_lens: bool) -> Findings:
    """A recording to its end; a camera until it has shown enough."""
    from arstage.cli.progress import frame_progress
    from arstage.media.feed import read_ahead, read_live
    from arstage.registration.survey import assess

    frames, due_s, told = read_live(source) if source.is_live else read_ahead(source.frames()), _ASSESS_EVERY_S, ""
    with closing(frames), frame_progress("Surveying") as progress:
        for number, frame in enumerate(frames, 1):
            seen.add(frame.picture, frame.time_s)
            if not progress(number, source.frame_count):
                raise ArstageError("Stopped. No file was changed.")
            if source.is_live and frame.time_s > due_s:
                findings, due_s = assess(seen, side_m, fits_lens), frame.time_s + _ASSESS_EVERY_S
                if findings.is_fault or not findings.need or frame.time_s > _LONGEST_LIVE_S:
                    return findings
                if findings.need != told and sys.stderr.isatty():
                    typer.echo(told := findings.need, file=sys.stderr)
    return assess(seen, side_m, fits_lens)


def _side_mm(text: str) -> float:
    side_mm = millimetres(text)
    if not _SMALLEST_MM <= side_mm <= _LARGEST_MM:
        raise ArstageError(f"--size {text} is not a marker's size. Measure its black square, and give it as 32mm.")
    return side_mm


def _dictionary(text: str | None) -> str | None:
    from arstage.stage.markers import DICTIONARIES

    name = text and text.strip().upper().removeprefix("DICT_")
    if name and name not in DICTIONARIES:
        raise ArstageError(f"--dictionary {text} is not known. Leave it out, or give one of {', '.join(DICTIONARIES)}.")
    return name
