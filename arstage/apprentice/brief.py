"""What the director has told the apprentice about a play, as it is saved. It may name what has since gone."""

from typing import Literal, get_args

from pydantic import Field

from arstage.base.records import Record
from arstage.blocking.moves import Gait

Tie = Literal["loves", "hates", "fears", "distrusts", "serves", "is indifferent to"]
TIES: tuple[Tie, ...] = get_args(Tie)


class Feeling(Record):
    """It holds until their next feeling for that person. Serving is a matter of status, and goes with any of them."""

    character: str
    tie: Tie
    other: str
    line: str | None = None  # from which it holds; None is the start of the play


class Habit(Record):
    gait: Gait = "walk"
    gait_share: float = Field(default=0.8, ge=0, le=1)  # of their walks
    likes_to_sit: bool = False
    never_sits: bool = False
    keeps_a_distance: bool = False
    is_restless: bool = False


class Brief(Record):
    busy: float = Field(default=0.5, ge=0, le=1)
    feelings: tuple[Feeling, ...] = ()
    habits: dict[str, Habit] = Field(default_factory=dict)  # by character
