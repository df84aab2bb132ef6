"""A scene's lines, as they are saved: the script's text, who says it to whom, and the director's timing."""

from pydantic import Field

from arstage.base.records import Record
from arstage.blocking.moves import LONGEST_S
from arstage.script.play import Part


class Wording(Record):
    """A line as the script's file has it. With no parts, the line is one that the director has split off."""

    label: str = ""
    parts: tuple[Part, ...] = ()


class Line(Record):
    """A speech. With no `label`, it is a direction that stands alone, and the dialogue waits for its moves."""

    id: str
    parts: tuple[Part, ...]
    label: str = ""  # the speaker as printed
    speakers: tuple[str, ...] = ()  # characters
    to: tuple[str, ...] = ()  # who is addressed, if the script says
    aside: bool = False  # heard only by those in `to`
    unseen: bool = False  # the speaker is off stage or hidden, so nobody looks at them
    together: bool = False  # starts with the speech before
    notes: tuple[str, ...] = ()  # directions that make no move, such as a tone
    cut: bool = False
    pause_s: float = Field(default=0.0, ge=-LONGEST_S, le=LONGEST_S)  # before it; negative to overlap the last line
    seconds: float | None = Field(default=None, gt=0, le=LONGEST_S)  # in place of the time that its words take
    directors_note: str = ""
    as_read: Wording | None = None  # kept once the director has corrected it, to know it in a later draft
    starts_scene: bool | None = None  # the director's ruling, in place of the script's

    @property
    def words(self) -> list[str]:
        """What is spoken. A move's anchor counts these from 0."""
        return [word for part in self.parts if part.kind == "words" for word in part.text.split()]
