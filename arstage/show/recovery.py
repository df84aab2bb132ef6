"""Copies of unsaved work, which outlive a crash. A window writes through `Autosave`, and offers `unsaved_work()`.

Each window has a folder of its own under `unsaved/` in the data folder, and holds a lock on the file beside it.
The system drops that lock when the process dies, however it dies.
"""

from __future__ import annotations

import json
import secrets
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from arstage.base.errors import ArstageError
from arstage.base.files import read_bytes, save_atomically, write_failure
from arstage.base.folders import data_folder
from arstage.show.archive import load_show, save_show
from arstage.show.show import Show

if TYPE_CHECKING:
    from filelock import BaseFileLock

_COPY, _ABOUT = "show.arstage", "about.json"
_REST_S = 1.0  # between writes


class Autosave:
    """`path` is where the show belongs, if it has a file yet. `tell` is called on the writing thread."""

    def __init__(self, path: Path | None, tell: Callable[[str], None]) -> None:
        self._path, self._tell = path.absolute() if path else None, tell
        self._folder = _copies_folder() / secrets.token_hex(8)
        self._claim: BaseFileLock | None = None
        self._newest: Show | None = None  # None when there is nothing to keep
        self._written: Show | None = None
        self._about = b""  # as last written
        self._failing = False
        self._disk = threading.RLock()
        self._wanted, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    def keep(self, show: Show) -> None:
        """Returns at once. Giving the same snapshot again costs nothing."""
        if show is not self._newest:
            self._newest = show
            self._wanted.set()

    def flush(self) -> bool:
        """Write now, and say whether the copy is up to date: do so before discarding work that was recovered."""
        with self._disk:
            show = self._newest
            if show is None or show is self._written:
                return True
            try:
                self._write(show)
            except Exception as error:  # whatever it is, the thread must live to try again
                cause = write_failure(self._folder, error) if isinstance(error, OSError) else error
                if not self._failing:
                    self._tell(f"Your changes are not being kept safe from a crash, so save often. {cause}")
                self._failing, self._about = True, b""
                return False
            self._written, self._failing = show, False
            return True

    def clear(self, path: Path | None) -> None:
        """The work was saved or discarded, and from now on belongs at `path`. Waits for a write in flight."""
        self._newest = None
        with self._disk:
            self._path, self._written, self._about = path.absolute() if path else None, None, b""
            with suppress(OSError):
                (self._folder / _COPY).unlink()

    def close(self) -> None:
        """What was not cleared is written, and stays to be recovered."""
        self._closed.set()
        self._wanted.set()
        self._thread.join()
        self.flush()
        self._newest = None
        if self._claim:
            self._claim.release()
            self._claim = None
            _inspect(self._folder)

    def _run(self) -> None:
        while self._wanted.wait() and not self._closed.is_set():
            self._wanted.clear()
            if not self.flush():
                self._wanted.set()
            if self._closed.wait(_REST_S):
                return

    def _write(self, show: Show) -> None:
        if self._claim is None:  # before the folder exists, or another window would take that for abandoned
            self._folder.parents[1].mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.parent.mkdir(exist_ok=True)
            claim = _lock(self._folder)
            claim.acquire()
            self._claim = claim
        self._folder.mkdir(parents=True, exist_ok=True)
        about = json.dumps({"title": show.document.title, "path": self._path}, default=str).encode()
        if about != self._about or not (self._folder / _ABOUT).exists():
            save_atomically(self._folder / _ABOUT, about)
            self._about = about
        save_show(self._folder / _COPY, show)


@dataclass(frozen=True)
class Unsaved:
    title: str
    path: Path | None  # where the show belongs; None if it never had a file
    saved: float  # seconds since the epoch
    folder: Path

    def load(self) -> Show:
        return load_show(self.folder / _COPY)

    def discard(self) -> None:
        _remove(self.folder)


def unsaved_work() -> list[Unsaved]:
    """Newest first, without what a living window holds. Also sweeps up after windows that were killed."""
    try:
        found = [_inspect(folder) for folder in list(_copies_folder().iterdir()) if folder.is_dir()]
    except OSError:
        return []
    return sorted(filter(None, found), key=lambda unsaved: unsaved.saved, reverse=True)


def _inspect(folder: Path) -> Unsaved | None:
    try:
        with _lock(folder):
            for torn in folder.glob(".arstage-*.tmp"):
                torn.unlink()
    except TimeoutError:
        return None
    except OSError:  # on a full or read-only disk, the work must still be offered
        pass
    try:
        return Unsaved(*_read_about(folder), (folder / _COPY).stat().st_mtime, folder)
    except FileNotFoundError:
        _remove(folder)
    except OSError:
        pass
    return None


def _read_about(folder: Path) -> tuple[str, Path | None]:
    with suppress(ArstageError, ValueError):
        match json.loads(read_bytes(folder / _ABOUT, "note", 1)):
            case {"title": str(title), "path": str() | None as path}:
                return title, Path(path) if path else None
    return "Untitled", None


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()


def _lock(folder: Path) -> BaseFileLock:
    from filelock import FileLock  # slow to import, and most launches have nothing to recover

    return FileLock(folder.with_suffix(".lock"), timeout=0, thread_local=False)


def _copies_folder() -> Path:
    return data_folder() / "unsaved"
