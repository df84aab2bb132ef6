"""Choosing a file, with no window: the folder's entries, and what a typed name means. `browser_view` draws it."""

import os
import re
import stat
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from arstage.base.folders import documents_folder, videos_folder


@dataclass(frozen=True)
class FileKind:
    name: str
    suffixes: tuple[str, ...]  # with their dots; the first is the one that a save adds. None at all means any file.

    def fits(self, name: str) -> bool:
        return not self.suffixes or name.lower().endswith(tuple(suffix.lower() for suffix in self.suffixes))

    def completed(self, path: Path) -> Path:
        """Added, never replaced: 'Act 1.2' is a name."""
        return path if self.fits(path.name) else path.with_name(path.name.rstrip(".") + self.suffixes[0])


@dataclass(frozen=True)
class Entry:
    name: str
    is_folder: bool


@dataclass(frozen=True)
class Place:
    name: str
    folder: Path


class FileBrowser:
    """It is finished when `chosen` is set, or `is_cancelled`."""

    def __init__(self, kind: FileKind, folder: Path, name: str = "", saving: bool = False) -> None:
        self.kind, self.name, self.saving = kind, name, saving
        self.folder = nearest_folder(folder)
        self.shows_all = False
        self.entries: list[Entry] = []  # folders first
        self.problem = ""  # with the last thing tried
        self.replacing: Path | None = None  # the user is being asked about this file
        self.chosen: Path | None = None
        self.is_cancelled = False
        self._suggested = name
        self.go(self.folder)

    def go(self, folder: Path) -> bool:
        """A folder that cannot be read is explained, and not entered."""
        self.replacing = None
        try:
            with os.scandir(folder) as listing:
                entries = [Entry(found.name, is_folder(found)) for found in listing if not _is_hidden(found)]
        except PermissionError:
            self.problem = f"You are not allowed to look in {folder}. Choose another folder."
            return False
        except OSError as error:
            self.problem = f"Cannot open {folder} ({error.strerror}). Check its disk, or choose another folder."
            return False
        shown = (entry for entry in entries if entry.is_folder or self.shows_all or self.kind.fits(entry.name))
        self.entries = sorted(shown, key=lambda entry: (not entry.is_folder, _natural_order(entry.name)))
        if folder != self.folder and not self.saving:
            self.name = ""
        self.folder, self.problem = folder, ""
        return True

    def show_all(self, wanted: bool) -> None:
        self.shows_all = wanted
        self.go(self.folder)

    def activate(self, entry: Entry) -> None:
        """As by a double click."""
        if entry.is_folder:
            self.go(self.folder / entry.name)
        else:
            self.name = entry.name
            self.choose(self.folder / entry.name)

    def submit(self) -> None:
        """Act on `name`: a file's or a folder's, here or as a whole path."""
        try:
            path = self._typed_path()
        except (ValueError, RuntimeError):
            self.problem = "That is not a name that a file can have. Type another."
            return
        if path is None:
            self.problem = "Type a name for the file." if self.saving else "Choose a file, or type its name."
        elif self.saving and self.name == self._suggested:  # even if a folder has that name
            self.choose(path)
        elif is_folder(path):
            if self.go(path):
                self.name = self._suggested
        elif self.name.rstrip().endswith(("/", os.sep)):
            self.problem = f"There is no folder {path}. Check its name."
        else:
            self.choose(path)

    def choose(self, path: Path) -> None:
        self.problem, self.replacing = "", None
        if self.saving:
            self._choose_to_save(self.kind.completed(path))
            return
        candidates = (path, *(Path(f"{path}{suffix}") for suffix in self.kind.suffixes))
        self.chosen = next(filter(os.path.isfile, candidates), None)
        if not self.chosen:
            self.problem = f"There is no file {path.name} in {path.parent}. Check the name and the folder."

    def replace(self, agreed: bool) -> None:
        """The answer to the question about `replacing`."""
        self.chosen, self.replacing = self.replacing if agreed else None, None

    def make_folder(self, name: str) -> None:
        try:
            (folder := Path(os.path.normpath(self.folder / name.strip()))).mkdir(exist_ok=True)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            self.problem = f"Cannot make the folder {name} ({cause}). Try another name or place."
        else:
            self.go(folder)

    def _choose_to_save(self, path: Path) -> None:
        if not is_folder(path.parent):
            self.problem = f"There is no folder {path.parent}. Make it, or choose another."
        elif is_folder(path):
            self.problem = f"{path.name} is a folder. Choose another name."
        elif sys.platform == "win32" and re.search(r'[<>:"|?*]', path.name):  # a colon would write a hidden stream
            self.problem = 'A name cannot have any of < > : " | ? * in it. Type another.'
        elif not os.access(path.parent, os.W_OK):
            self.problem = f"You are not allowed to save in {path.parent}. Choose another folder."
        elif os.path.lexists(path):
            self.replacing = path
        else:
            self.chosen = path

    def _typed_path(self) -> Path | None:
        if self.name and os.path.lexists(self.folder / self.name):
            text = self.name
        else:  # file managers copy paths in quotes, or as URLs
            text = re.sub(r"""^(["'])(.*)\1$""", r"\2", self.name.strip())
            if text.startswith("file://"):
                from urllib.request import url2pathname  # slow to import

                text = url2pathname(urlsplit(text).path)
            elif text == "~" or text.startswith(("~/", f"~{os.sep}")):
                text = str(Path(text).expanduser())
        if "\0" in text:
            raise ValueError(text)
        return Path(os.path.normpath(self.folder / text)) if text else None


def places(last: Path | None = None) -> list[Place]:
    """Those that exist, each once."""
    usual = {
        "Home": Path.home(),
        "Documents": documents_folder(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Videos": videos_folder(),
    }
    found = [Place(name, folder) for name, folder in usual.items() if is_folder(folder)] + _drives()
    if last and is_folder(last):
        found.append(Place("Last folder", last))
    return [place for index, place in enumerate(found) if all(place.folder != other.folder for other in found[:index])]


def nearest_folder(path: Path) -> Path:
    path = path.absolute()
    return next(filter(is_folder, (path, *path.parents)), None) or documents_folder()


def is_folder(path: os.PathLike[str]) -> bool:
    try:
        return path.is_dir() if isinstance(path, os.DirEntry) else Path(path).is_dir()
    except OSError:  # a name too long, or behind a folder that may not be entered
        return False


def _drives() -> list[Place]:
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()  # asking each drive could wait on a lost network
        letters = (chr(ord("A") + bit) for bit in range(26) if present >> bit & 1)
        return [Place(f"Drive {letter}:", Path(f"{letter}:\\")) for letter in letters]
    drives, user = [Place("Computer", Path("/"))], Path.home().name
    for parent in ("/Volumes", "/media", f"/media/{user}", f"/run/media/{user}", "/mnt"):
        with suppress(OSError):
            drives += [Place(path.name, path) for path in sorted(Path(parent).iterdir()) if os.path.ismount(path)]
    return drives


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    return entry.name.startswith(".")


def _natural_order(name: str) -> list[str | int]:
    """'Act 2' comes before 'Act 10'."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]+)", name.casefold()))]
