"""A scene as a prompt book lists it: its lines and moves by number, and each move in words."""

from functools import cached_property

from arstage.blocking.lighting.cues import LightCue
from arstage.blocking.lighting.telling import cue_in_words
from arstage.blocking.lines import Line
from arstage.blocking.moves import Move, OnLine
from arstage.blocking.performance import moves_by_line
from arstage.show.numbering import move_numbers
from arstage.show.show import Show

OPENING = "opening"  # in place of a line's id: where everybody is as the scene opens


class Listing:
    """Everything is by id. Moves that hang on no line are under `OPENING`."""

    def __init__(self, show: Show, scene: int) -> None:
        self.show, self.scene = show, show.scene(scene)
        self.cast = {member.id: member for member in show.document.cast}
        self.moves = {move.id: move for move in self.scene.moves}
        self.positions = {line.id: at for at, line in enumerate(self.scene.lines)}
        self.cues = {cue.id: cue for cue in self.scene.lights}
        self.telling = show.telling()

    @cached_property
    def speech_numbers(self) -> dict[str, int]:
        return {line.id: number for number, line in enumerate((line for line in self.scene.lines if line.label), 1)}

    @cached_property
    def on_line(self) -> dict[str, list[Move]]:
        """In the order that they are played."""
        grouped = moves_by_line(self.scene.moves)
        return {line or OPENING: grouped[line] for line in (None, *self.positions) if line in grouped}

    @cached_property
    def line_of(self) -> dict[str, str | None]:
        """None in a scene with no lines, whose moves simply follow each other."""
        return {move.id: line if self.positions else None for line, moves in self.on_line.items() for move in moves}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """In the order that they are played."""
        return move_numbers(self.scene)

    def told(self, move: Move) -> str:
        """As in `Jack crosses to DL`."""
        return self.telling.move(move)

    def told_cue(self, cue: LightCue) -> str:
        return cue_in_words(cue, self.telling)

    def cue(self, anchor: OnLine) -> str:
        """As in `Line 12, on "handbag"`."""
        line = self.scene.lines[self.positions[anchor.line]]
        if not (line.label and line.words):
            return f"In the direction, after {anchor.offset_s:g} s"
        word = f'"{line.words[anchor.word]}"' if anchor.word < len(line.words) else "its end"
        return f"Line {self.speech_numbers[line.id]}, {'by' if anchor.arrive else 'on'} {word}"

    def speaker(self, line: Line) -> str:
        """As printed, unless the director has given the part another name."""
        if len(line.speakers) == 1 and line.speakers[0] in self.show.document.recast.values():
            return self.cast[line.speakers[0]].name.upper()
        return line.label.rstrip(".:").upper()

    def line_name(self, line: Line) -> str:
        return f"line {self.speech_numbers[line.id]}" if line.label else "this direction"


def scene_name(show: Show, number: int) -> str:
    scene = show.scene(number)
    return ", ".join(filter(None, (scene.act, scene.title))).replace(", (", " (") or f"Scene {number}"
