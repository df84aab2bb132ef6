"""A figure as it was drawn from the side, and as it is saved. x runs to the right and y up, in any one unit."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from arstage.base.records import Record

Part = Literal["head", "torso", "upper arm", "lower arm", "upper leg", "lower leg", "foot"]
PARTS: tuple[Part, ...] = get_args(Part)
JOINTS = ("neck", "shoulder", "elbow", "wrist", "hip", "knee", "ankle", "toe")
BONES: dict[Part, tuple[str, str]] = {
    "torso": ("neck", "hip"),
    "upper arm": ("shoulder", "elbow"),
    "lower arm": ("elbow", "wrist"),
    "upper leg": ("hip", "knee"),
    "lower leg": ("knee", "ankle"),
    "foot": ("ankle", "toe"),
}
MOST_STROKES, MOST_POINTS = 40, 200
_SHORTEST = 1e-3

_Coordinate = Annotated[float, Field(ge=-1e5, le=1e5)]
Point = tuple[_Coordinate, _Coordinate]


class Stroke(Record):
    points: tuple[Point, ...] = Field(min_length=2, max_length=MOST_POINTS)
    colour: str = Field(default="", pattern=r"^(#[0-9a-fA-F]{6})?$")  # with none, the character's own colours
    part: Part | None = None  # with none, it sticks to the nearest part

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if all(math.dist(point, self.points[0]) < _SHORTEST for point in self.points):
            raise ValueError("a stroke has no length")
        return self


class Drawing(Record):
    """One that is unfinished, or could not be read, has no joints. Its strokes are kept, and it makes no figure."""

    strokes: tuple[Stroke, ...] = Field(default=(), max_length=MOST_STROKES)
    joints: tuple[Point, ...] = ()  # in the order of JOINTS

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.joints:
            return self
        if len(self.joints) != len(JOINTS):
            raise ValueError(f"a drawing must have {len(JOINTS)} joints, or none")
        if sorted(stroke.part for stroke in self.strokes if stroke.part) != sorted(PARTS):
            raise ValueError(f"a drawing with joints must have one stroke for each of: {', '.join(PARTS)}")
        for start, end in BONES.values():
            if math.dist(self.joint(start), self.joint(end)) < _SHORTEST:
                raise ValueError(f"the {start} and the {end} are in the same place")
        return self

    def joint(self, name: str) -> Point:
        return self.joints[JOINTS.index(name)]

    def stroke(self, part: Part) -> Stroke:
        return next(stroke for stroke in self.strokes if stroke.part == part)

    @property
    def facing(self) -> int:
        """1 to the right, or -1: the way that the foot points."""
        return 1 if self.joint("toe")[0] >= self.joint("ankle")[0] else -1
