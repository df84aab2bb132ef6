"""The commands about a show's script: `lines`, `line` and `name`."""

from __future__ import annotations

import textwrap
from itertools import groupby
from typing import Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.cli.show_commands import SceneOption, ShowArgument, existing_show

LinesOption = Annotated[str | None, typer.Option("--lines", metavar="12-30", help="Only this stretch of the scene.")]


def lines(show: ShowArgument, scene: SceneOption = 1) -> None:
    """List a scene's lines by number and French scene, with their times, their moves, and what cannot be done."""
    from arstage.blocking.performance import moves_by_line
    from arstage.blocking.stretches import french_scenes
    from arstage.cli.summary import summary
    from arstage.show.archive import load_show

    loaded = load_show(existing_show(show))
    played, performance, telling = loaded.scene(scene), loaded.performance(scene), loaded.telling()
    names, moves = {member.id: member.name for member in loaded.document.cast}, moves_by_line(played.moves)
    starts, number = {part.first: part for part in french_scenes(played.lines, performance)}, 0
    typer.echo(f"Scene {scene} of {len(loaded.document.scenes)}. {played.act} {played.title}".strip())
    for line in (None, *played.lines):
        if line and line.label:
            if part := starts.get(number := number + 1):
                typer.echo(f"\n== Lines {part.first}-{part.last}: {', '.join(names[who] for who in part.present)}")
            minutes, seconds = divmod(round(performance.line_times_s[line.id][0]), 60)
            words = textwrap.shorten(" ".join(line.words), 70, placeholder=" ...")
            typer.echo(f"{number:4} {minutes:3}:{seconds:02}  {'(cut) ' * line.cut}{line.label}: {words}")
        for note in line.notes if line else ():
            typer.echo(f"{'':13}  (no move) {textwrap.shorten(note, 100, placeholder=' ...')}")
        for words, group in groupby(moves.get(line.id if line else None, []), lambda move: move.words):
            if words:
                typer.echo(f"{'':13}> {textwrap.shorten(words, 200, placeholder=' ...')}")
            for move in group:
                outcome = performance.outcomes[move.id]
                remark = f"  {'LEFT OUT. ' * outcome.impossible}{outcome.remark}" if outcome.remark else ""
                if move.origin != "apprentice":
                    typer.echo(f"{'':17}{names[move.character]}: {summary(move.action, names)}{remark}")
                elif words:  # it was asked for
                    typer.echo(f"{'':17}{telling.move(move)}{remark}")
                elif move.is_numbered:
                    typer.echo(f"{'':13}~ {telling.move(move)}{remark * outcome.impossible}")
    for move in played.unplaced:
        words = move.words or telling.move(move)
        typer.echo(f"Its line has gone from the script. {names.get(move.character, '')}: {words}")
    if missing := performance.missing_pieces():
        typer.echo(
            f"\nThe set lacks: {', '.join(missing)}. Say what each is with: arstage name SHOW NAME PIECE_OR_PLACE"
        )


def line(
    show: ShowArgument,
    number: Annotated[int, typer.Argument(metavar="N", help="The line's number, as 'arstage lines' gives it.")],
    scene: SceneOption = 1,
    pause: Annotated[
        float | None, typer.Option("--pause", metavar="S", help="Seconds of silence before it. Negative overlaps.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option("--seconds", metavar="S", help="How long it takes. 0 goes by its words.")
    ] = None,
    cut: Annotated[bool | None, typer.Option("--cut/--restore", help="Cut it. Its moves still happen.")] = None,
) -> None:
    """Cut a line, or change its timing."""
    from arstage.show.archive import load_show, save_show
    from arstage.show.line_edits import change_line

    given = {name: value for name, value in (("pause_s", pause), ("cut", cut)) if value is not None}
    if not given and seconds is None:
        raise ArstageError("Nothing to change. Give --pause, --seconds, --cut or --restore.")
    path = existing_show(show)
    changed = change_line(
        load_show(path), scene, number, **given, **({} if seconds is None else {"seconds": seconds or None})
    )
    save_show(path, changed)
    typer.echo(f"Changed line {number}. The scene now lasts {changed.performance(scene).seconds:.0f} s.")


def name(
    show: ShowArgument,
    word: Annotated[str, typer.Argument(metavar="NAME", help="As directions have it, such as stove.")],
    meaning: Annotated[str, typer.Argument(metavar="PIECE_OR_PLACE", help='A piece, an area, "(x, y)", or none.')],
) -> None:
    """Say which piece of the set, or which spot, a name means."""
    from arstage.show.archive import load_show, save_show
    from arstage.show.line_edits import give_name

    edit = give_name(load_show(path := existing_show(show)), word, meaning)
    save_show(path, edit.show)
    typer.echo(edit.remarks[0])
