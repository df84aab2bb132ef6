"""The shows opened lately. The list is a convenience, so trouble with its file is never an error."""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from arstage.base.errors import ArstageError
from arstage.base.files import read_bytes, save_atomically
from arstage.base.folders import data_folder

_LISTED = 10
_KEPT = 40  # more than are listed, so that the shows on an unplugged disk come back with it


@dataclass(frozen=True)
class Recent:
    path: Path
    title: str
    source: str  # the `Source.address` last used with it, or ""
    scene: int
    opened: float  # seconds since the epoch


def recent_shows() -> list[Recent]:
    """Newest first."""
    return [recent for recent in _read() if os.path.isfile(recent.path)][:_LISTED]  # noqa: PTH113 (never raises)


def remember(path: Path, title: str, source: str = "", scene: int = 1) -> None:
    with suppress(OSError, ValueError, ArstageError):
        newest = Recent(Path(os.path.realpath(path)), title, source, scene, time.time())
        recents = [newest, *(recent for recent in _read() if recent.path != newest.path)][:_KEPT]
        _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # a stream's address may hold a password
        save_atomically(_file(), json.dumps([asdict(recent) for recent in recents], indent=1, default=str).encode())


def _file() -> Path:
    return data_folder() / "recent.json"


def _read() -> list[Recent]:
    try:
        entries = list(json.loads(read_bytes(_file(), "list of recent shows", 1)))
    except (ArstageError, ValueError, TypeError, RecursionError):
        return []
    recents = []
    for entry in entries:
        match entry:
            case {
                "path": str(path),
                "title": str(title),
                "source": str(source),
                "scene": int(scene),
                "opened": float(opened) | int(opened),
            } if scene >= 1 and 0 <= opened < 1e10:
                recents.append(Recent(Path(path), title, source, scene, opened))
    return recents
