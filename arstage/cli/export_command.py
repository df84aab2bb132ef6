"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs
from arstage.cli.line_commands import LinesOption
from arstage.cli.show_commands import SceneOption, ShowArgument, existing_show


def export(
    show: ShowArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.{csv,bvh,glb}", help="The file to write.")],
    scene: SceneOption = 1,
    character: Annotated[
        str | None, typer.Option("--character", metavar="NAME", help="Only this one. A BVH file holds just one.")
    ] = None,
    lines: LinesOption = None,
    source: Annotated[str | None, typer.Option("--source", metavar="SOURCE", help="A video or still to track.")] = None,
) -> None:
    """Write the blocking as a table (.csv), one character's motion (.bvh), or the scene in 3D for Blender (.glb)."""
    from arstage.blocking.stretches import stretch_s
    from arstage.exports.blocking_table import export_blocking
    from arstage.exports.motion import export_motion
    from arstage.show.archive import load_show
    from arstage.show.casting import character_named

    if out.suffix.lower() not in (".csv", ".bvh", ".glb"):
        raise ArstageError(f"Cannot export {out}: the name must end in .csv, .bvh or .glb.")
    if source is not None and out.suffix.lower() in (".csv", ".bvh"):
        raise ArstageError(f"A {out.suffix} file has no camera in it. Leave out --source, or export a .glb.")
    check_outputs([out], [path := existing_show(show)])
    loaded = load_show(path)
    performance, who = loaded.performance(scene), None if character is None else character_named(loaded, character)
    span_s = stretch_s(loaded.scene(scene).lines, performance, lines)
    if out.suffix.lower() == ".glb":
        from arstage.cli.scene_export import export_glb

        typer.echo(export_glb(loaded, scene, performance, out, span_s, who, source))
        return
    if out.suffix.lower() == ".csv":
        typer.echo(export_blocking(performance, out, span_s, who.id if who else None))
        return
    on_stage = [member for member in loaded.document.cast if member.id in performance.actors]
    if not (who or on_stage):
        raise ArstageError('Nobody is on stage in this scene. Place them with: arstage direct SHOW "NAME is at C"')
    told = export_motion(performance, who or on_stage[0], out, span_s)
    typer.echo(told + " Choose another with --character." * (not who and len(on_stage) > 1))
