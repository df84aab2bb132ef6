"""The system's own file dialog, which runs beside the window and is asked each frame for its answer."""

import os
import shutil
import subprocess
import sys
import weakref
from pathlib import Path
from typing import Protocol

from imgui_bundle import portable_file_dialogs

from arstage.app.file_browser import FileKind

_LINUX_HELPERS = ("zenity", "kdialog", "matedialog", "qarma")


class SystemDialog(Protocol):
    def answer(self) -> str | None:
        """None while it is open, then the path, or "" for none. Never waits."""


def has_system_dialog() -> bool:
    if os.environ.get("ARSTAGE_OWN_DIALOGS", "0") not in ("", "0"):
        return False
    return sys.platform in ("win32", "darwin") or any(map(shutil.which, _LINUX_HELPERS))


def system_dialog(title: str, kind: FileKind, folder: Path, name: str | None) -> SystemDialog:
    """To save, give the `name` to suggest."""
    return (_AppleDialog if sys.platform == "darwin" else _PortableDialog)(title, kind, folder, name)


class _PortableDialog:
    def __init__(self, title: str, kind: FileKind, folder: Path, name: str | None) -> None:
        # GTK's patterns mind letter case, and cameras name their files in capitals.
        patterns = " ".join(f"*{cased}" for suffix in kind.suffixes for cased in (suffix.lower(), suffix.upper()))
        filters = [*((kind.name, patterns) if patterns else ()), "All files", "*"]
        start = f"{str(folder).rstrip(os.sep)}{os.sep}{name or ''}"  # without the slash, zenity starts a folder up
        make = portable_file_dialogs.open_file if name is None else portable_file_dialogs.save_file
        self._dialog = make(title, start, filters)
        # Its destructor waits for the user, so quitting with it open would hang.
        self._dismiss = weakref.finalize(self, self._dialog.kill)

    def answer(self) -> str | None:
        # One call reads what the helper printed, and only a second sees that it has ended.
        if not (self._dialog.ready(0) or self._dialog.ready(0)):
            return None
        self._dismiss.detach()
        result = self._dialog.result()
        return result if isinstance(result, str) else next(iter(result), "")


class _AppleDialog:
    """portable-file-dialogs runs the same AppleScript, but cannot suggest both a folder and a name."""

    def __init__(self, title: str, kind: FileKind, folder: Path, name: str | None) -> None:
        # No filter by kind: the user could not lift it.
        verb = "choose file" if name is None else "choose file name default name (item 3 of given)"
        script = (
            "on run given\n"
            "set place to (POSIX file (item 1 of given)) as alias\n"
            "activate\n"
            f"return POSIX path of ({verb} with prompt (item 2 of given) default location place)\n"
            "end run"
        )
        command = ["osascript", "-e", script, str(folder), title, name or ""]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        weakref.finalize(self, self._process.kill)

    def answer(self) -> str | None:
        if self._process.poll() is None:
            return None
        return os.fsdecode(self._process.communicate()[0]).removesuffix("\n")
