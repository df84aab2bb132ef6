"""The director's own theatre: its form, its opening and masking, and its extreme seats."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from arstage.base.arrays import Floats
from arstage.base.records import Record
from arstage.stage.mesh import Mesh
from arstage.stage.stage import Piece, Stage

Form = Literal["proscenium", "thrust", "round"]
FARTHEST_SEAT_M, MOST_SEATS, MOST_LEGS = 150.0, 24, 6
_Along = Annotated[float, Field(ge=-FARTHEST_SEAT_M, le=FARTHEST_SEAT_M)]
_WALL_M, _CLOTH_M = 0.3, 0.06  # thick
_BESIDE_M, _ABOVE_M = 4.0, 3.0  # how far the wall goes on past the stage's side, and over the opening
_LEG_M, _USUAL_HEIGHT_M = 2.0, 6.0  # the least width of one, and the height of masking with no opening
_FRONT_ROW_EYE_M, _BACK_ROW_EYE_M = 0.6, 2.6  # above a low stage, in a raked house


@dataclass(frozen=True)
class Seat:
    name: str
    eye: tuple[float, float, float]


class OwnSeat(Record):
    name: str = Field(min_length=1)
    eye: tuple[_Along, _Along, _Along]


class Opening(Record):
    """The proscenium arch, centred on the stage."""

    width_m: float = Field(ge=1, le=200)
    height_m: float = Field(ge=2, le=50)
    upstage_m: float = Field(default=0.0, ge=0, le=200)  # of the stage's front edge: the depth of an apron or thrust


class Theatre(Record):
    form: Form = "proscenium"
    opening: Opening | None = None
    legs: int = Field(default=0, ge=0, le=MOST_LEGS)  # pairs, evenly spaced upstage of the opening and in line with it
    backcloth: bool = False
    own_seats: tuple[OwnSeat, ...] = Field(default=(), max_length=MOST_SEATS)  # with none, the form's usual ones

    def seats(self, stage: Stage) -> list[Seat]:
        """Those from which sightlines are checked. There is always one."""
        return [Seat(seat.name, seat.eye) for seat in self.own_seats] or _usual_seats(self.form, stage)

    def masking(self, stage: Stage) -> list[Piece]:
        """What the building hides, and the designer's model does not have."""
        if self.form == "round":
            return []
        opening, half, (edge, top, line) = self.opening, stage.width / 2, self._frame(stage)
        outer = max(half, edge) + _BESIDE_M
        boxes: dict[str, tuple[tuple[float, ...], ...]] = {}  # by two opposite corners
        for side, sign in (("right", -1), ("left", 1)):
            if opening:
                boxes[f"proscenium {side}"] = (sign * edge, line - _WALL_M, 0), (sign * outer, line, top + _ABOVE_M)
            for number, y in enumerate(self._legs_y(stage), 1):
                boxes[f"leg {side} {number}"] = (
                    (sign * edge, y, 0),
                    (sign * max(edge + _LEG_M, half), y + _CLOTH_M, top),
                )
        if opening:
            boxes["proscenium header"] = (-edge, line - _WALL_M, top), (edge, line, top + _ABOVE_M)
        if self.backcloth:
            wide = max(edge + _LEG_M, half)
            boxes["backcloth"] = (-wide, stage.depth, 0), (wide, stage.depth + _CLOTH_M, top)
        return [Piece(name, Mesh.box(np.min(box, axis=0), np.max(box, axis=0))) for name, box in boxes.items()]

    def sightlines(self, stage: Stage, eye: Floats) -> Floats:
        """(2, 2): on the plan, the far ends of the widest two lines from an eye to the stage, past the masking."""
        corners = stage.floor.vertices[:, :2] - eye[:2]
        ahead = corners.mean(axis=0)
        bearings = np.arctan2(corners @ (ahead[1], -ahead[0]), corners @ ahead)
        ends = corners[[bearings.argmin(), bearings.argmax()]] + eye[:2]
        edge, _, line = self._frame(stage)
        edges_y = [line] * bool(self.opening) + self._legs_y(stage)
        if self.form == "round" or not edges_y or eye[1] >= edges_y[0]:
            return ends
        slopes = (np.array([[-edge], [edge]]) - eye[0]) / (np.array(edges_y) - eye[1])
        across = eye[0] + np.array([slopes[0].max(), slopes[1].min()]) * (stage.depth - eye[1])
        return np.column_stack([across, np.full(2, stage.depth)])

    def _frame(self, stage: Stage) -> tuple[float, float, float]:
        """The opening's half width, its height and how far upstage it is. With none, the stage's own."""
        if opening := self.opening:
            return opening.width_m / 2, opening.height_m, min(opening.upstage_m, stage.depth)
        return stage.width / 2, _USUAL_HEIGHT_M, 0.0

    def _legs_y(self, stage: Stage) -> list[float]:
        return np.linspace(self._frame(stage)[2], stage.depth, self.legs + 2)[1:-1].tolist()


def _usual_seats(form: Form, stage: Stage) -> list[Seat]:
    """House left is the audience's, which is -x."""
    width, depth, low, high = stage.width, stage.depth, _FRONT_ROW_EYE_M, _BACK_ROW_EYE_M
    side = width / 2 + 2
    eyes = {
        "proscenium": {
            "Front row, house left": (-0.375 * width, -3.0, low),
            "Front row, house right": (0.375 * width, -3.0, low),
            "Middle of the stalls": (0.0, -7.0, 1.3),
            "Back row, house left": (-width / 3, -13.0, high),
            "Back row, house right": (width / 3, -13.0, high),
        },
        "thrust": {
            "Far end, house left": (-side, 0.55 * depth, 0.9),
            "Corner, house left": (-side, -2.0, 1.3),
            "Front row, centre": (0.0, -2.0, 0.9),
            "Back row, centre": (0.0, -9.0, 3.2),
            "Corner, house right": (side, -2.0, 1.3),
            "Far end, house right": (side, 0.55 * depth, 0.9),
        },
        "round": {
            "Six o'clock": (0.0, -2.0, 1.3),
            "Nine o'clock": (-side, depth / 2, 1.3),
            "Twelve o'clock": (0.0, depth + 2, 1.3),
            "Three o'clock": (side, depth / 2, 1.3),
        },
    }
    return [Seat(name, eye) for name, eye in eyes[form].items()]
