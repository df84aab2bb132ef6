"""The director's own theatre: its form, its opening and masking, and its extreme seats."""

from dataclasses import dataclass
from typing import Literal

from arstage.base.records import Record
from arstage.stage.stage import Piece, Stage


@dataclass(frozen=True)
class Seat:
    name: str
    eye: tuple[float, float, float]


class Theatre(Record):
    form: Literal["proscenium", "thrust", "round"] = "proscenium"

    def seats(self, stage: Stage) -> list[Seat]:
        """Those from which sightlines are checked."""
        return [Seat("Middle of the stalls", (0.0, -0.7 * stage.width, 1.0))]

    def masking(self, stage: Stage) -> list[Piece]:
        """What the building hides, and the designer's model does not have."""
        return []
