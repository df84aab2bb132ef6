"""Characters and their moves, as they are saved. A move is an intention: its seconds and its route are derived."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from arstage.base.records import Record
from arstage.stage.stage import AREAS

FARTHEST_M = 100.0

Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Coordinate = Annotated[float, Field(ge=-FARTHEST_M, le=FARTHEST_M)]
Offset = Annotated[float, Field(ge=-36_000, le=36_000)]


class Character(Record):
    id: str
    name: str = Field(min_length=1)
    colour: Colour
    skin: Colour
    hair: Colour
    height_m: float = Field(ge=0.3, le=6)


class InArea(Record):
    kind: Literal["area"] = "area"
    area: str

    @field_validator("area")
    @classmethod
    def _is_an_area(cls, area: str) -> str:
        if area not in AREAS:
            raise ValueError(f"{area!r} is not an area of the stage")
        return area


class AtPoint(Record):
    kind: Literal["point"] = "point"
    x: Coordinate
    y: Coordinate


class AtCharacter(Record):
    kind: Literal["character"] = "character"
    character: str


class Toward(Record):
    kind: Literal["facing"] = "facing"
    degrees: float = Field(ge=-360, le=360)


class Stand(Record):
    """Be there, without walking."""

    kind: Literal["stand"] = "stand"
    place: InArea | AtPoint = Field(discriminator="kind")


class Cross(Record):
    kind: Literal["cross"] = "cross"
    place: InArea | AtPoint = Field(discriminator="kind")


class Face(Record):
    kind: Literal["face"] = "face"
    target: InArea | AtPoint | AtCharacter | Toward = Field(discriminator="kind")


class AtStart(Record):
    kind: Literal["start"] = "start"
    offset_s: Offset = 0.0


class ByMove(Record):
    """`after` waits for that move and for all that run with it; `with` starts as it starts."""

    kind: Literal["after", "with"]
    move: str
    offset_s: Offset = 0.0


class Move(Record):
    id: str
    character: str
    action: Stand | Cross | Face = Field(discriminator="kind")
    anchor: AtStart | ByMove = Field(discriminator="kind")
    origin: Literal["director", "script", "apprentice"] = "director"
    words: str = ""  # the direction as it was given
