"""The moments that a storyboard shows: the opening, and each line on which something happens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from arstage.blocking.performance import Performance
from arstage.exports.notation import Notation
from arstage.exports.notes import Note, notes_of
from arstage.show.listing import Listing

_LEAVING = 0.55  # the share of an exit at which it is pictured
_FADED_S = 2.0  # a light cue is pictured this long after it goes


@dataclass(frozen=True)
class StoryBeat:
    start_s: float
    pictured_s: float
    line: str | None  # its id
    heading: str  # as in `12  JACK`
    text: str
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Board:
    """A scene's beats, and a JPEG of each."""

    name: str
    listing: Listing
    performance: Performance
    beats: Sequence[StoryBeat]
    frames: Sequence[bytes]


def story_beats(listing: Listing, performance: Performance) -> list[StoryBeat]:
    """In a scene with no lines, a beat is the moves that start together."""
    notes, lines = notes_of(listing, performance, Notation(listing.show, False)), listing.scene.lines
    groups = [tuple(group) for _, group in groupby(notes, lambda note: note.line if lines else round(note.start_s, 2))]
    beats = [] if notes and not notes[0].start_s else [StoryBeat(0.0, 0.0, None, "Opening", "", ())]
    for group in groups:
        start_s, pictured_s = min(note.start_s for note in group), max(_pictured_s(note, performance) for note in group)
        if lines and group[0].line >= 0:
            line = lines[group[0].line]
            heading = f"{listing.speech_numbers[line.id]}  {listing.speaker(line)}" if line.label else ""
            text = " ".join(part.text if part.kind == "words" else f"[{part.text}]" for part in line.parts)
            beats.append(StoryBeat(start_s, pictured_s, line.id, heading, text, group))
        else:
            beats.append(StoryBeat(start_s, pictured_s, None, "Opening" * (not start_s), "", group))
    return beats


def _pictured_s(note: Note, performance: Performance) -> float:
    if not note.character:
        return note.start_s + _FADED_S
    if performance.company.is_on(note.character, note.end_s + 1e-3):
        return note.end_s
    return note.start_s + _LEAVING * (note.end_s - note.start_s)
