"""Takes the lines' real timing from a read-through: a key is tapped as each one ends."""

import time

from arstage.blocking.lines import Line
from arstage.blocking.moves import LONGEST_S
from arstage.desk.desk import Desk
from arstage.show.edits import change_scene

_QUICKEST_S = 0.15  # any less is a bounce of the key


class ReadTiming:
    """The whole reading is one step to undo. The first tap starts it."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._scene = desk, desk.scene
        current = desk.transport.line
        first = desk.listing.positions.get(current.id, 0) if current else 0
        self._waiting = [line for line in desk.played.lines[first:] if not (line.cut or line.together)]
        self._since: float | None = None
        self.timed = 0

    @property
    def line(self) -> Line | None:
        """The one being read. None once the scene is over."""
        return self._waiting[0] if self._waiting and self._desk.scene == self._scene else None

    @property
    def next_line(self) -> Line | None:
        return next(iter(self._waiting[1:]), None)

    @property
    def has_begun(self) -> bool:
        return self._since is not None

    def tap(self, now: float | None = None) -> None:
        desk, now = self._desk, time.monotonic() if now is None else now
        if self.line is None or (self._since is not None and now - self._since < _QUICKEST_S):
            return
        if self._since is not None:
            done, seconds = self._waiting.pop(0).id, round(min(now - self._since, LONGEST_S), 2)
            lines = tuple(
                each.changed(seconds=seconds, pause_s=0.0) if each.id == done else each for each in desk.played.lines
            )
            desk.edit("timing the lines", lambda show: change_scene(show, desk.scene, lines=lines), self)
            self.timed += 1
        self._since = now
        self.follow()

    def follow(self) -> None:
        """Keep the playhead on the line, which starts at another time once the last tap has been compiled."""
        if line := self.line:
            self._desk.transport.go_to_line(line.id)
