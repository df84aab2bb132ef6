"""The `voices` command, and what `render` asks of the voices."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.text import counted
from arstage.cli.show_commands import existing_show

if TYPE_CHECKING:
    from arstage.media.voice_models import Model
    from arstage.show.show import Show

_CHOICE = re.compile(r"(.+)=(.+?)(?::([0-9]{1,6}))?([+-][0-9]{1,2})?")


def voices(
    show: Annotated[Path | None, typer.Argument(metavar="[SHOW]", help="Without one, list the models.")] = None,
    scene: Annotated[int | None, typer.Option("--scene", metavar="N", help="Only this scene.")] = None,
    get: Annotated[
        list[str] | None, typer.Option("--get", metavar="MODEL", help="Download it, or 'starters'. May be repeated.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Option("--folder", metavar="FOLDER", help="Use its models from now on.")
    ] = None,
    voice: Annotated[
        list[str] | None, typer.Option("--voice", metavar="NAME=MODEL[:SPEAKER][+2]", help="May be repeated.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the spoken lines out of the show.")] = False,
) -> None:
    """Have the lines spoken, in a different voice for each character."""
    from arstage.cli.progress import frame_progress
    from arstage.loop.voicing import obstacle, speak_lines
    from arstage.media import voice_models
    from arstage.media.sound_settings import SoundSettings
    from arstage.show.archive import load_show, save_show
    from arstage.show.voice_edits import without_readings

    if show is None and (voice or remove or scene is not None):
        raise ArstageError("--voice, --scene and --remove change a show. Give its name first.")
    if remove and (voice or scene is not None):
        raise ArstageError("--remove takes every spoken line out of the show. Give it without --voice or --scene.")
    path, settings = show and existing_show(show), SoundSettings.load()
    if folder:
        (settings := settings.with_folder(folder)).save()
    if get:
        names = [name for each in get for name in (voice_models.STARTERS if each == "starters" else [each])]
        with frame_progress("Downloading") as progress:
            voice_models.download(names, progress)
    models = voice_models.find_models(settings.voice_folders)
    if not path:
        rows = [
            f"{name}: {counted(model.speakers, 'speaker')}, in {model.path.parent}" for name, model in models.items()
        ]
        typer.echo("\n".join(filter(None, [*rows, obstacle(models)])))
        return
    loaded = load_show(path)
    if remove:
        save_show(path, without_readings(loaded))
        typer.echo("The lines take their time from their syllables again.")
        return
    for choice in voice or ():
        loaded = _chosen(loaded, choice, models)
    with frame_progress("Speaking") as progress:
        scenes = range(1, len(loaded.document.scenes) + 1) if scene is None else [scene]
        edit = speak_lines(loaded, scenes, models, progress)
    save_show(path, edit.show)
    document = edit.show.document
    cast = [f"{member.name}: {document.voices[member.id]}" for member in document.cast if member.id in document.voices]
    typer.echo("\n".join([*cast, *edit.remarks]))


def spoken_for_a_clip(show: Show, scene: int) -> Show | None:
    """With every line of the scene spoken. None, and a message, if that cannot be done here."""
    from arstage.cli.progress import frame_progress
    from arstage.loop.voicing import obstacle, speak_lines
    from arstage.media.sound_settings import SoundSettings
    from arstage.media.voice_models import find_models
    from arstage.show.voice_edits import unspoken

    if not unspoken(show, [scene]):
        return show
    if why := obstacle(models := find_models(SoundSettings.load().voice_folders)):
        typer.echo(f"The clip has captions for the lines that cannot be spoken. {why}", err=True)
        return None
    with frame_progress("Speaking") as progress:
        spoken = speak_lines(show, [scene], models, progress).show
    typer.echo(
        "Lines were spoken for this clip only, and its timing follows them. 'arstage voices' keeps them.", err=True
    )
    return spoken


def _chosen(show: Show, choice: str, models: Mapping[str, Model]) -> Show:
    from arstage.blocking.readings import MOST_SEMITONES, Voice
    from arstage.loop.voice_casting import can_speak
    from arstage.show.casting import character_named
    from arstage.show.voice_edits import give_voice

    if not (found := _CHOICE.fullmatch(choice)) or abs(int(found[4] or 0)) > MOST_SEMITONES:
        raise ArstageError(
            f"--voice {choice} is not a voice. Give NAME=MODEL, then :SPEAKER if it has several, "
            f"then a pitch from -{MOST_SEMITONES} to +{MOST_SEMITONES} if you like."
        )
    voice = Voice(model=found[2], speaker=int(found[3] or 0), pitch=int(found[4] or 0))
    if (whole := choice.rpartition("=")[2]) in models:  # its own name ends like a pitch
        voice = Voice(model=whole)
    if not can_speak(voice, models):
        raise ArstageError(f"There is no voice {voice} here. 'arstage voices' lists them. Speakers count from 0.")
    return give_voice(show, character_named(show, found[1]).id, voice)
