"""Asks the user for a file without stopping the window: by the system's dialog where that works, else by our own."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from arstage.app.browser_view import BrowserView
from arstage.app.file_browser import FileBrowser, FileKind, nearest_folder, places
from arstage.app.system_dialog import SystemDialog, has_system_dialog, system_dialog
from arstage.base.folders import documents_folder

__all__ = ["FileDialogs", "FileKind"]

_TOO_SOON_S = 0.6  # a system dialog that fails looks cancelled, but nobody cancels this quickly


@dataclass(frozen=True)
class _Request:
    title: str
    kind: FileKind
    folder: Path
    name: str | None  # None to open
    then: Callable[[Path], object]
    cancelled: Callable[[], object] | None = None


class FileDialogs:
    """One at a time: a request made while another is open counts as cancelled."""

    def __init__(self) -> None:
        self._request: _Request | None = None
        self._system: SystemDialog | None = None
        self._own: BrowserView | None = None
        self._asked_at = 0.0
        self._last_folder: Path | None = None

    @property
    def is_open(self) -> bool:
        return self._request is not None

    def open(self, title: str, kind: FileKind, then: Callable[[Path], object], folder: Path | None = None) -> None:
        self._ask(_Request(title, kind, self._start_in(folder), None, then))

    def save(
        self,
        title: str,
        kind: FileKind,
        suggested: Path,
        then: Callable[[Path], object],
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """`then` gets a path with the kind's suffix, which the user has agreed to replace if it exists."""
        folder = self._start_in(suggested.parent if suggested.parent != Path() else None)
        self._ask(_Request(title, kind, folder, suggested.name, then, cancelled))

    def update(self) -> None:
        """Call in every imgui frame, outside any window. The callbacks run here, and may open another dialog."""
        if self._request and self._system:
            self._poll(self._request, self._system)
        if self._request and self._own:
            self._own.draw()
            if self._own.browser.chosen or self._own.browser.is_cancelled:
                self._finish(self._request, self._own.browser.chosen)

    def _start_in(self, folder: Path | None) -> Path:
        return nearest_folder(folder or self._last_folder or documents_folder())

    def _ask(self, request: _Request) -> None:
        if self._request:
            if request.cancelled:
                request.cancelled()
            return
        self._request = request
        try:
            if has_system_dialog():
                self._system = system_dialog(request.title, request.kind, request.folder, request.name)
                self._asked_at = time.monotonic()
                return
        except (OSError, TypeError, ValueError):  # it would not start, or takes only paths that are valid Unicode
            pass
        self._browse(request, request.folder, request.name)

    def _browse(self, request: _Request, folder: Path, name: str | None) -> FileBrowser:
        browser = FileBrowser(request.kind, folder, name or "", saving=name is not None)
        self._system, self._own = None, BrowserView(request.title, browser, places(self._last_folder))
        return browser

    def _poll(self, request: _Request, dialog: SystemDialog) -> None:
        try:
            answer = dialog.answer()
        except (TypeError, ValueError):  # a name that is not valid Unicode
            self._browse(request, request.folder, request.name)
            return
        if answer:
            path = Path(answer) if request.name is None else request.kind.completed(Path(answer))
            if path != Path(answer) and os.path.lexists(path):  # the system asked about the name without its suffix
                self._browse(request, path.parent, path.name).choose(path)
            else:
                self._finish(request, path)
        elif answer is not None and time.monotonic() - self._asked_at < _TOO_SOON_S:
            self._browse(request, request.folder, request.name)
        elif answer is not None:
            self._finish(request, None)

    def _finish(self, request: _Request, path: Path | None) -> None:
        self._request = self._system = self._own = None
        if path:
            self._last_folder = path.parent
            request.then(path)
        elif request.cancelled:
            request.cancelled()
