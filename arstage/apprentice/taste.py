"""What the apprentice has learned. It is kept with the user, and so follows them from show to show."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from arstage.base.errors import ArstageError
from arstage.base.files import read_text, save_atomically, write_failure
from arstage.base.folders import data_folder
from arstage.base.records import Record, first_problem

_MOST_LESSONS, _LARGEST_MB = 5000, 50
_MOST_GAINED, _MOST_LOST = 1.5, 3.0  # of weight, by one rule


class Lesson(Record):
    move: str  # the id of the move that taught it
    verdict: Literal["accepted", "rejected", "corrected"]
    way: str
    words: str  # the move, as it read then
    when: str = ""  # local time, in ISO 8601
    shifts: dict[str, float] = Field(default_factory=dict)  # of weight, by a rule's folded name
    measures: dict[str, tuple[float, float]] = Field(
        default_factory=dict
    )  # at the apprentice's spot, and the director's


class Taste(Record):
    lessons: tuple[Lesson, ...] = ()
    answered: tuple[str, ...] = ()  # the names of the rules that have been offered back, and taken or declined

    @property
    def shifts(self) -> dict[str, float]:
        totals: dict[str, float] = {}
        for lesson in self.lessons:
            for name, shift in lesson.shifts.items():
                totals[name] = min(max(totals.get(name, 0.0) + shift, -_MOST_LOST), _MOST_GAINED)
        return totals

    def taught(self, *lessons: Lesson) -> Taste:
        """A second thought about a move replaces the first."""
        earlier = self.without({lesson.move for lesson in lessons}).lessons
        return self.changed(lessons=(*earlier, *lessons)[-_MOST_LESSONS:])

    def without(self, moves: Collection[str]) -> Taste:
        return self.changed(lessons=tuple(lesson for lesson in self.lessons if lesson.move not in moves))


def taste_file() -> Path:
    return data_folder() / "learned.json"


def load_taste() -> Taste:
    if not (path := taste_file()).exists():
        return Taste()
    try:
        return Taste.model_validate_json(read_text(path, "file of what the apprentice has learned", _LARGEST_MB))
    except ValidationError as error:
        advice = "Move it away, and the apprentice starts afresh."
        raise ArstageError(f"{path} is damaged: {first_problem(error)}. {advice}") from None


def save_taste(taste: Taste) -> None:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(data_folder(), error) from None
    save_atomically(taste_file(), taste.model_dump_json(indent=1).encode())
