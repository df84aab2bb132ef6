"""Sets a scene as a prompt book: each line, with its moves' numbers on their cue words, and those moves below it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from arstage.blocking.company import Outcome
from arstage.blocking.lighting.cues import LightCue
from arstage.blocking.lighting.telling import cue_label
from arstage.blocking.lines import Line
from arstage.blocking.moves import Move, OnLine
from arstage.desk.news import in_window_terms
from arstage.desk.transport import OPENING
from arstage.script.play import Part
from arstage.show.listing import Listing

Style = Literal["words", "direction", "cue"]
Kind = Literal["opening", "line", "note", "move", "flag", "remark", "light"]
Cues = tuple[tuple[int, str], ...]  # a word, and the numbers of the moves and light cues that start on it

# Lengths are in ems.
LEADING = 1.25
INDENTS: dict[Kind, float] = {"opening": 2.1, "line": 2.1, "note": 3.5, "move": 4.1, "flag": 4.1, "remark": 4.1}
INDENTS["light"] = 5.6
PADDING: dict[Kind, float] = {"opening": 0.4, "line": 0.4, "note": 0.2, "move": 0.15, "flag": 0.1, "remark": 0.05}
PADDING["light"] = PADDING["move"]
CUE_SCALE, _MARGIN = 0.72, 0.4


class Run(NamedTuple):
    x: float
    row: int
    width: float
    text: str
    style: Style


@dataclass(frozen=True)
class Entry:
    kind: Kind
    top: float
    height: float
    runs: tuple[Run, ...]
    line: Line | None
    move: Move | None = None
    cue: LightCue | None = None


class Pages:
    """The whole scene is set at once, so that only what is in view need be drawn."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries, self._tops = entries, [entry.top for entry in entries]
        self.height = entries[-1].top + entries[-1].height if entries else 0.0
        self.spans: dict[str, tuple[float, float]] = {}  # of each line with its moves, and of each move, by id
        for entry in entries:
            for key in (entry.line.id if entry.line else OPENING, *([entry.move.id] if entry.move else ())):
                self.spans[key] = self.spans.get(key, (entry.top,))[0], entry.top + entry.height

    def between(self, top: float, bottom: float) -> list[Entry]:
        return self.entries[max(bisect_right(self._tops, top) - 1, 0) : bisect_right(self._tops, bottom)]


class Typesetter:
    """For one width and one font. It remembers what it has set, so that an edit costs only what has changed."""

    def __init__(self, measure: Callable[[str], float], width: float) -> None:
        self.width, self._measure = width, cache(measure)
        self._speech, self._plain = cache(self._set_speech), cache(self._set_plain)

    def pages(self, listing: Listing, outcomes: Mapping[str, Outcome]) -> Pages:
        entries, top = list[Entry](), 0.0
        for line in (None, *listing.scene.lines):
            for kind, runs, thing in self._entries(listing, line, outcomes):
                has_heading = kind == "opening" or bool(kind == "line" and line and line.label)
                height = LEADING * ((runs[-1].row + 1 if runs else 0) + has_heading) + 2 * PADDING[kind]
                move, cue = (None, thing) if isinstance(thing, LightCue) else (thing, None)
                entries.append(Entry(kind, top, height, runs, line, move, cue))
                top += height
        return Pages(entries)

    def _entries(
        self, listing: Listing, line: Line | None, outcomes: Mapping[str, Outcome]
    ) -> Iterator[tuple[Kind, tuple[Run, ...], Move | LightCue | None]]:
        moves = listing.on_line.get(line.id if line else OPENING, [])
        lights = [cue for cue in listing.scene.lights if cue.line == (line.id if line else None)]
        if line:
            yield "line", self._speech(line.parts, _cues(listing, moves, lights) if line.label else ()), None
            if line.directors_note:
                yield "note", self._plain(line.directors_note, "note"), None
        elif listing.positions:
            yield "opening", (), None
        for cue in lights:
            yield "light", self._plain(listing.told_cue(cue), "light"), cue
        for move in moves:
            if move.id not in listing.numbers and move.origin != "director":  # a mood or a look
                continue
            yield "move", self._plain(listing.told(move), "move"), move
            if (outcome := outcomes.get(move.id)) and (outcome.impossible or outcome.missing):
                yield "flag", self._plain(_reason(outcome), "flag"), move
            elif outcome and outcome.remark and move.origin == "director":
                yield "remark", self._plain(in_window_terms(outcome.remark), "remark"), move

    def _set_speech(self, parts: tuple[Part, ...], cues: Cues) -> tuple[Run, ...]:
        words, marks, spoken = list[tuple[str, Style]](), dict(cues), 0
        for part in parts:
            if part.kind == "direction":
                words += [(word, "direction") for word in f"[{part.text}]".split()]
                continue
            for word in part.text.split():
                words += [(marks.pop(spoken), "cue")] if spoken in marks else []
                words.append((word, "words"))
                spoken += 1
        return tuple(self._flow([*words, *((numbers, "cue") for numbers in marks.values())], "line", 0))

    def _set_plain(self, text: str, kind: Kind) -> tuple[Run, ...]:
        runs: list[Run] = []
        for paragraph in text.splitlines():
            runs += self._flow(((word, "words") for word in paragraph.split()), kind, runs[-1].row + 1 if runs else 0)
        return tuple(runs)

    def _flow(self, words: Iterable[tuple[str, Style]], kind: Kind, row: int) -> list[Run]:
        left, right, space = INDENTS[kind], self.width - _MARGIN, self._measure(" ")
        runs, x = list[Run](), left
        for whole, style in words:
            for word in self._broken(whole, right - left):
                width = self._measure(word) * CUE_SCALE + 0.5 if style == "cue" else self._measure(word)
                if x > left and x + width > right:
                    x, row = left, row + 1
                if runs and style != "cue" and (last := runs[-1]).row == row and last.style == style:
                    runs[-1] = last._replace(width=x + width - last.x, text=f"{last.text} {word}")
                else:
                    runs.append(Run(x, row, width, word, style))
                x += width + space
        return runs

    def _broken(self, word: str, room: float) -> list[str]:
        """Some languages are written with no spaces."""
        if self._measure(word) <= room:
            return [word]
        pieces, x = [""], 0.0
        for letter in word:
            if pieces[-1] and x + self._measure(letter) > room:
                pieces, x = [*pieces, ""], 0.0
            pieces[-1] += letter
            x += self._measure(letter)
        return pieces


def _cues(listing: Listing, moves: Iterable[Move], lights: Iterable[LightCue]) -> Cues:
    numbers: dict[int, list[str]] = {}
    for move in moves:
        if isinstance(move.anchor, OnLine) and move.id in listing.numbers:
            numbers.setdefault(move.anchor.word, []).append(str(listing.numbers[move.id]))
    for cue in lights:
        numbers.setdefault(cue.word, []).append(cue_label(cue))
    return tuple((word, ", ".join(own)) for word, own in numbers.items())


def _reason(outcome: Outcome) -> str:
    if outcome.missing:
        return f"The set has no {outcome.missing}. Click to say where it is."
    return in_window_terms(outcome.remark)
