"""Saving the open show, and the questions that keep work from being lost."""

import re
from collections.abc import Callable
from pathlib import Path

from arstage.app.bench import Bench
from arstage.app.file_dialog import FileKind
from arstage.base.errors import ArstageError
from arstage.desk.show_file import SUFFIX, ChangedOnDisk
from arstage.show.recents import remember

Then = Callable[[], object] | None


def note_as_recent(bench: Bench) -> None:
    desk, source = bench.desk, bench.loop.camera.source
    if desk.file.path:
        remember(desk.file.path, desk.show.document.title, source.address if source else "", desk.scene)


def save(bench: Bench, then: Then = None, path: Path | None = None) -> None:
    """`then` is done only once it is saved."""
    desk, elsewhere = bench.desk, ("Save as...", lambda: save_as(bench, then))
    if not (path or desk.file.path):
        save_as(bench, then)
        return
    try:
        desk.save(path)
    except ChangedOnDisk as error:
        overwrite = "Overwrite it", lambda: save(bench, then, desk.file.path)
        bench.dialogs.ask(
            "The file has changed", f"{error} Saving would lose that.", elsewhere, overwrite, ("Cancel", None)
        )
    except ArstageError as error:
        bench.dialogs.ask("The show was not saved", f"{error}\nYour work is still here.", elsewhere, ("Cancel", None))
    else:
        note_as_recent(bench)
        desk.tell(f"Saved {desk.file.path}")
        if then:
            then()


def save_as(bench: Bench, then: Then = None) -> None:
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", bench.desk.show.document.title).strip(" .")[:80] or "Untitled"
    suggested = bench.desk.file.path or Path(name + SUFFIX)
    bench.dialogs.files.save(
        "Save the show", FileKind("Show", (SUFFIX,)), suggested, lambda path: save(bench, then, path)
    )


def before_leaving(bench: Bench, leave: Callable[[], object]) -> None:
    if bench.desk.is_saved:
        leave()
        return
    title, answers = bench.desk.show.document.title, (("Save", lambda: save(bench, leave)), ("Don't save", leave))
    bench.dialogs.ask(f"Save your changes to {title}?", "If you don't, they will be lost.", *answers, ("Cancel", None))


def revert(bench: Bench) -> None:
    text = "Your changes since it was last saved are dropped. Undo brings them back."
    bench.dialogs.ask("Go back to the saved show?", text, ("Go back", bench.desk.load_again), ("Cancel", None))


def watch_file(bench: Bench) -> None:
    desk = bench.desk
    if bench.dialogs.is_open or not desk.file.has_just_changed():
        return
    if not desk.is_saved:
        text = (
            "Something else has changed the show's file, and you have changes here too.\n"
            "If you load the file, Undo brings yours back. If you keep yours, the next save replaces the file."
        )
        answers = ("Load the file", desk.load_again), ("Keep mine", desk.file.disregard_change), ("Decide later", None)
        bench.dialogs.ask("The file has changed", text, *answers)
    elif desk.load_again():
        desk.tell("The show's file was changed outside this window, and has been loaded again. Undo reverses that.")
