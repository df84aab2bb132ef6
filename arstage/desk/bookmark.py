"""The director's place in the script."""

from arstage.desk.desk import Desk
from arstage.desk.transport import OPENING


class Bookmark:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._wanted: str | None = None  # a line whose time is not known yet

    @property
    def line(self) -> str:
        """By id, or `OPENING`."""
        line = self._desk.transport.line
        return self._wanted or (line.id if line and line.id in self._desk.listing.positions else OPENING)

    @property
    def place(self) -> str | None:
        """The line, or with no script the move that began last."""
        desk, outcomes, now_s = self._desk, self._desk.staging.timing.outcomes, self._desk.transport.time_s
        if desk.played.lines:
            return self.line
        begun = [move for move in desk.listing.numbers if move in outcomes and outcomes[move].start_s <= now_s]
        return max(reversed(begun), key=lambda move: (outcomes[move].start_s, move == desk.selected_move), default=None)

    def turn_to(self, scene: int, line: str) -> None:
        """The picture follows as soon as that scene is ready."""
        self._desk.open_scene(scene)
        self._desk.selected_move, self._wanted = None, line
        self.update()

    def play_up_to(self, line: str) -> None:
        """Only the lines from the current one to that are played, or looped."""
        desk, transport = self._desk, self._desk.transport
        start = desk.played.lines[0].id if self.line == OPENING else self.line
        first, last = sorted((start, line), key=desk.listing.positions.__getitem__)
        transport.stretch = first, last
        transport.set_manner(transport.speed, transport.loops)

    def stretch(self) -> range:
        """The positions of the lines that are played, if that is not all of them."""
        positions, stretch = self._desk.listing.positions, self._desk.transport.stretch
        if not (stretch and all(line in positions for line in stretch)):
            return range(0)
        return range(positions[stretch[0]], positions[stretch[1]] + 1)

    def update(self) -> None:
        desk, wanted = self._desk, self._wanted
        if wanted and (wanted == OPENING or wanted in desk.staging.timing.lines_s) and desk.staging.scene == desk.scene:
            desk.transport.go_to_line(wanted)
            self._wanted = None
        elif wanted != OPENING and wanted not in desk.listing.positions:
            self._wanted = None
