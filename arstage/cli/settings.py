"""The flags that `new` and `change` share, turned into edits."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
import typer

from arstage.base.errors import ArstageError
from arstage.base.text import counted
from arstage.blocking.grammar import vocabulary_for
from arstage.script import read_play
from arstage.show.archive import save_show
from arstage.show.casting import set_cast
from arstage.show.document import LARGEST_STAGE_M, SMALLEST_STAGE_M, Camera, Floor
from arstage.show.edits import Edit
from arstage.show.key_views import with_key_views
from arstage.show.mat_edits import at_scale
from arstage.show.script_edits import Sides, load_script
from arstage.show.set_edits import convert_set, load_set
from arstage.show.show import Show
from arstage.stage.lens_file import read_lens
from arstage.stage.markers import read_layout
from arstage.stage.set_file import read_pieces
from arstage.stage.set_placement import Units, Up

_NUMBER = r"([0-9]+(?:[.,][0-9]*)?|\.[0-9]+)"


@dataclass(frozen=True)
class Settings:
    cast: str | None = None
    stage: str | None = None
    scale: str | None = None
    set_file: Path | None = None
    units: str | None = None
    up: str | None = None
    markers: Path | None = None
    camera: Path | None = None
    script: Path | None = None
    play: str | None = None
    sides: str | None = None
    pace: str | None = None


def apply_and_save(settings: Settings, show: Show, path: Path) -> None:
    edit = _applied(settings, show)
    scripted = _with_script(settings, edit.show, path)
    edit = Edit(scripted.show, edit.remarks + scripted.remarks)
    save_show(path, edit.show)
    if show.document.key_views and not edit.show.document.key_views:
        typer.echo("The remembered views of the model no longer fit, and have been dropped.")
    for line in (*edit.remarks, *_doubts_about_markers(edit.show), f"Saved {path}: {_described(edit.show)}."):
        typer.echo(line)


def _applied(settings: Settings, show: Show) -> Edit:
    if settings.scale is not None:
        show = at_scale(show, parse_scale(settings.scale))
    if settings.pace is not None:
        show = show.changed(pace=_pace(settings.pace))
    if settings.stage is not None:
        show = with_key_views(show, ()).changed(floor=_floor(settings.stage))
    if settings.markers:
        layout = None if _is_none(settings.markers) else read_layout(settings.markers)
        show = (with_key_views(show, ()) if layout else show).changed(markers=layout)
    if settings.camera:
        show = show.changed(camera=None if _is_none(settings.camera) else Camera.of(read_lens(settings.camera)))
    casting = Edit(show)
    if settings.cast is not None:
        casting = set_cast(show, [name for name in settings.cast.split(",") if name.strip()])
    show, units, up = casting.show, cast(Units | None, settings.units), cast(Up | None, settings.up)
    if settings.set_file:
        staging = load_set(show, settings.set_file.name, read_pieces(settings.set_file), units, up)
    elif units or up or (settings.scale is not None and any(design.file_name for design in show.document.sets)):
        staging = convert_set(show, units, up)
    else:
        return casting
    return Edit(staging.show, casting.remarks + staging.remarks)


def _with_script(settings: Settings, show: Show, path: Path) -> Edit:
    """After the set, so that the remarks can say which pieces it lacks."""
    if not settings.script:
        if settings.play or settings.sides:
            raise ArstageError("--play and --sides say how to read a script. Give its file too, with --script.")
        return Edit(show)
    play, vocabulary = read_play(settings.script, settings.play), vocabulary_for(path)
    sides, remarks = cast(Sides | None, settings.sides and str(settings.sides)), tuple[str, ...]()
    is_revision = any(scene.lines for scene in show.document.scenes)
    if not (sides or is_revision) and sys.stdin.isatty() and sys.stdout.isatty():
        sides = _asked_sides()
    elif not sides:
        sides = show.document.sides
        other = "audience" if sides == "actor" else "actor"
        remarks = (f"The script's left and right are taken as the {sides}'s. If not, load it with --sides {other}.",)
    loaded = load_script(show, play, sides, vocabulary)
    return Edit(loaded.show, loaded.remarks + remarks)


def _asked_sides() -> Sides:
    typer.echo("British and American scripts mean the actor's left and right. Continental ones often the audience's.")
    return "actor" if typer.confirm("Are this script's left and right the actor's?", default=True) else "audience"


def _pace(text: str) -> float:
    match = re.fullmatch(_NUMBER, text.strip())
    pace = float(match[1].replace(",", ".")) if match else 0
    if not 0.3 <= pace <= 3:
        raise ArstageError(
            f"--pace {text} is not a pace. Give a number from 0.3 to 3: 1.2 is a fifth faster than usual."
        )
    return pace


def _is_none(path: Path) -> bool:
    return str(path).lower() == "none" and not path.exists()


def _doubts_about_markers(show: Show) -> list[str]:
    """A layout in the wrong units, or mirrored, still tracks, and puts the figures somewhere absurd."""
    document = show.document
    if not document.markers:
        return []
    corners = np.array([marker.corners for marker in document.markers.markers])
    side_m = float(np.median(np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1)))
    doubts, facing = [], np.cross(corners[:, 3] - corners[:, 0], corners[:, 1] - corners[:, 0])
    if not document.floor.width_m / 100 < side_m < document.floor.width_m / 3:
        doubts.append(
            f"The layout makes each marker {1000 * side_m / document.scale:.3g} mm across on the model. If yours are "
            "not, check that it is in full-size stage metres."
        )
    if (facing[:, 2] < -0.9 * np.linalg.norm(facing, axis=1)).any():
        doubts.append(
            "A marker in the layout faces down. Check that x runs to the audience's right, and the corners' order."
        )
    return doubts


def parse_scale(text: str) -> float:
    match = re.fullmatch(rf"(?:1 ?[:/] ?)?{_NUMBER}", text.strip())
    scale = float(match[1].replace(",", ".")) if match else 0
    if not 0 < scale <= 1000:
        raise ArstageError(f"--scale {text} is not a scale. For a 1:25 model, give --scale 25.")
    return scale


def _floor(text: str) -> Floor:
    match = re.fullmatch(rf"{_NUMBER} ?m? ?[x×] ?{_NUMBER} ?m?", text.strip().lower())
    width, depth = (float(side.replace(",", ".")) for side in match.groups()) if match else (0, 0)
    if not all(SMALLEST_STAGE_M <= side <= LARGEST_STAGE_M for side in (width, depth)):
        raise ArstageError(
            f"--stage {text} is not a floor's size. Give its width and depth in full-size metres, "
            f"up to {LARGEST_STAGE_M:g}, as in --stage 12x9."
        )
    return Floor(width_m=width, depth_m=depth, chosen=True)


def _described(show: Show) -> str:
    document = show.document
    return ", ".join(
        (
            f"a {document.floor.width_m:g} × {document.floor.depth_m:g} m stage at 1:{document.scale:g}",
            counted(len(document.cast), "character"),
            counted(len(document.markers.markers), "marker") if document.markers else "no markers",
            "a camera file" if document.camera else "no camera file (the lens will be guessed)",
        )
    )
