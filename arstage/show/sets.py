"""A show's sets, as they are saved."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field, model_validator

from arstage.base.records import Record
from arstage.stage.set_placement import Units, Up
from arstage.stage.shapes import Shape
from arstage.stage.stance import Stance

MatrixRow = tuple[float, float, float, float]
UNPLACED = (1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0)


class SetPiece(Record):
    """A mesh from the set's file or from a file of its own, or a `shape` from the catalogue."""

    id: str
    name: str
    vertices: str = ""  # assets, in the coordinates of the file that the set came from
    faces: str = ""
    name_in_file: str = ""  # if it has been renamed
    shape: Shape | None = None
    stance: Stance | None = None  # None is where the file has it
    virtual: bool = False  # not in the model yet, and so drawn into the camera's picture
    own_file: str = ""  # the single model that it came from. Its vertices are then in metres, with z up.

    @property
    def is_the_files(self) -> bool:
        """Whether it came with the set's file, and goes with it."""
        return not (self.shape or self.own_file)

    @model_validator(mode="after")
    def _a_shape_stands_somewhere(self) -> Self:
        if self.shape and not self.stance:
            raise ValueError("a piece from the catalogue needs a stance")
        return self


class SetDesign(Record):
    id: str
    name: str = ""
    file_name: str = ""  # empty if it was all built from the catalogue
    units: Units | None = None  # as the user gave them
    up: Up | None = None
    stage_from_file: tuple[MatrixRow, MatrixRow, MatrixRow] = UNPLACED
    pieces: tuple[SetPiece, ...] = ()

    @property
    def title(self) -> str:
        return self.name or self.file_name or "The set"


class GroundPlan(Record):
    """A drawing that is laid on the floor to trace over."""

    picture: str  # a JPEG asset
    front_corners: tuple[tuple[float, float], tuple[float, float]]  # the floor's, in its pixels: lower x first


class Arrangement(Record):
    """How one scene's furniture differs from its set's. Pieces are given by their ids."""

    stances: dict[str, Stance] = Field(default_factory=dict)
    struck: tuple[str, ...] = ()

    def without(self, pieces: Iterable[str]) -> Self:
        """With those as the set has them."""
        gone = set(pieces)
        stances = {piece: stance for piece, stance in self.stances.items() if piece not in gone}
        return self.changed(stances=stances, struck=tuple(piece for piece in self.struck if piece not in gone))
