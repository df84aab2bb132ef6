"""The commands that make and edit a show: `new`, `change`, `direct` and `undo`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs

SUFFIX = ".arstage"

UnitsChoice = StrEnum("UnitsChoice", "m cm mm ft in")
SidesChoice = StrEnum("SidesChoice", "actor audience")
UpChoice = StrEnum("UpChoice", "y z")

ShowArgument = Annotated[Path, typer.Argument(metavar="SHOW", help="The show's file, NAME.arstage.")]
SceneOption = Annotated[int, typer.Option("--scene", metavar="N", help="Which scene, counting from 1.")]
_Line = Annotated[int | None, typer.Option("--line", metavar="N", help="On which of the scene's speeches, from 1.")]
_Script = Annotated[
    Path | None, typer.Option("--script", metavar="FILE", help="The play: text, Fountain, Final Draft, TEI or Word.")
]
_Play = Annotated[str | None, typer.Option("--play", metavar="TITLE", help="Which play, if the file has several.")]
_Sides = Annotated[
    SidesChoice | None, typer.Option("--sides", case_sensitive=False, help="Whose left and right the script means.")
]
_Pace = Annotated[str | None, typer.Option("--pace", metavar="1.2", help="How fast lines are spoken: 1 is usual.")]
_Cast = Annotated[str | None, typer.Option("--cast", metavar="Anna,Ben", help="The characters' names.")]
_Stage = Annotated[str | None, typer.Option("--stage", metavar="12x9", help="The floor's width and depth in metres.")]
_Scale = Annotated[str | None, typer.Option("--scale", metavar="25", help="The model's scale: 25 for 1:25.")]
_Set = Annotated[Path | None, typer.Option("--set", metavar="FILE", help="The set, as OBJ, glTF, GLB or STL.")]
_Units = Annotated[UnitsChoice | None, typer.Option("--units", case_sensitive=False, help="The set file's units.")]
_Up = Annotated[UpChoice | None, typer.Option("--up", case_sensitive=False, help="The set file's upward axis.")]
_Markers = Annotated[Path | None, typer.Option("--markers", metavar="FILE", help="The marker layout (JSON), or none.")]
_Camera = Annotated[
    Path | None, typer.Option("--camera", metavar="FILE", help="The camera file (OpenCV YAML), or none.")
]


def new(
    show: ShowArgument,
    cast: _Cast = None,
    stage: _Stage = None,
    scale: _Scale = None,
    set_file: _Set = None,
    units: _Units = None,
    up: _Up = None,
    markers: _Markers = None,
    camera: _Camera = None,
    script: _Script = None,
    play: _Play = None,
    sides: _Sides = None,
    pace: _Pace = None,
) -> None:
    """Make a show."""
    from arstage.cli.settings import Settings, apply_and_save
    from arstage.show.edits import empty_show

    path = show if show.is_dir() else _with_suffix(show)
    check_outputs([path], [])
    if path.is_file() and path.stat().st_size:
        raise ArstageError(f"{path} already exists. Choose another name, or alter it with 'arstage change'.")
    settings = Settings(cast, stage, scale, set_file, units, up, markers, camera, script, play, sides, pace)
    apply_and_save(settings, empty_show(path.stem), path)


def change(
    show: ShowArgument,
    cast: _Cast = None,
    stage: _Stage = None,
    scale: _Scale = None,
    set_file: _Set = None,
    units: _Units = None,
    up: _Up = None,
    markers: _Markers = None,
    camera: _Camera = None,
    script: _Script = None,
    play: _Play = None,
    sides: _Sides = None,
    pace: _Pace = None,
) -> None:
    """Change a show's script, cast, stage, set, markers or camera. Its moves are kept."""
    from arstage.cli.settings import Settings, apply_and_save
    from arstage.show.archive import load_show

    settings = Settings(cast, stage, scale, set_file, units, up, markers, camera, script, play, sides, pace)
    path = existing_show(show)
    if settings == Settings():
        raise ArstageError("Nothing to change. 'arstage change --help' lists what can be.")
    apply_and_save(settings, load_show(path), path)


def direct(
    show: ShowArgument,
    sentences: Annotated[list[str], typer.Argument(metavar="SENTENCE...", help="Each one in quotes.")],
    scene: SceneOption = 1,
    line: _Line = None,
) -> None:
    """Add moves and light cues: "Anna is at DL", "Meanwhile Ben crosses to (1.5, 2)", "Blue spot on Anna"."""
    from arstage.blocking.grammar import vocabulary_for
    from arstage.blocking.lighting.telling import cue_in_words, cue_label
    from arstage.show.archive import load_show, save_show
    from arstage.show.briefing import tell

    if len(sentences) > 2 and all(" " not in sentence for sentence in sentences):
        raise ArstageError(f'Put each sentence in quotes: "{" ".join(sentences)}".')
    path = existing_show(show)
    directed = tell(load_show(path), scene, sentences, line=line, vocabulary=vocabulary_for(path))
    save_show(path, directed.show)
    for previous, move in zip((None, *directed.moves), directed.moves, strict=False):
        outcome = directed.performance.outcomes[move.id]
        start_s = 0.0 if directed.performance.is_opening(move) else outcome.start_s
        if not (previous and previous.words == move.words and len(directed.moves) > len(sentences)):
            typer.echo(f"{start_s:6.1f} s  {move.words}")
        if move.why:
            typer.echo(f"{'':10}{directed.show.telling().move(move)}")
        if outcome.remark:
            typer.echo(f"{'':10}{outcome.remark}")
    for cue in directed.cues:
        board = directed.performance.board
        assert board
        typer.echo(f"{board.times_s[cue.id]:6.1f} s  {cue_label(cue)}: {cue_in_words(cue, directed.show.telling())}")
        if cue.id in board.remarks:
            typer.echo(f"{'':10}{board.remarks[cue.id]}")
    for remark in directed.remarks:
        typer.echo(remark)


def undo(show: ShowArgument, scene: SceneOption = 1) -> None:
    """Take back the scene's last move or light cue."""
    from arstage.show.archive import load_show, save_show
    from arstage.show.move_edits import take_back

    path = existing_show(show)
    edit = take_back(load_show(path), scene)
    save_show(path, edit.show)
    typer.echo(edit.remarks[0])


def existing_show(path: Path) -> Path:
    """The suffix may be left off."""
    return path if path.is_file() or not path.name else _with_suffix(path)


def _with_suffix(path: Path) -> Path:
    """`Act 1.2` has no suffix yet."""
    return path if path.suffix[1:].isalpha() else path.with_name(path.name + SUFFIX)
