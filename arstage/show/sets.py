"""A show's sets, as they are saved."""

from arstage.base.records import Record
from arstage.stage.set_placement import Units, Up

MatrixRow = tuple[float, float, float, float]


class SetPiece(Record):
    id: str
    name: str
    vertices: str  # assets, in the coordinates of the file that the set came from
    faces: str


class SetDesign(Record):
    id: str
    file_name: str
    units: Units | None  # as the user gave them
    up: Up | None
    stage_from_file: tuple[MatrixRow, MatrixRow, MatrixRow]
    pieces: tuple[SetPiece, ...]


class Arrangement(Record):
    """How one scene's furniture differs from its set's."""
