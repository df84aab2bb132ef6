"""Small things on the real model that the camera watches for: a marker on a piece, counters and dots."""

import colorsys
import math
from typing import Annotated

from pydantic import Field

from arstage.base.records import Record
from arstage.stage.markers import MarkerLayout, Point

HUE_DEG = 14  # either way, within which a colour is taken for the same
Level = Annotated[int, Field(ge=0, le=255)]


class Disc(Record):
    """A round patch of one colour."""

    colour: tuple[Level, Level, Level]  # red, green and blue, as the camera saw it
    diameter_m: float = Field(gt=0, le=100)  # on the stage
    place: Point  # when it was clicked

    def is_like(self, other: "Disc") -> bool:
        """Whether the camera could take one for the other."""
        hue, others = (360 * colorsys.rgb_to_hsv(*disc.colour)[0] for disc in (self, other))
        return abs(math.remainder(hue - others, 360)) < 1.5 * HUE_DEG and 0.7 < self.diameter_m / other.diameter_m < 1.4


class Dot(Disc):
    """Stuck to the set, where it helps to place the camera."""

    normal: Point


class Following(Record):
    """What follows the real model. Pieces and characters that have since gone are passed over."""

    pieces: tuple[str, ...] = ()
    markers: dict[str, MarkerLayout] = Field(default_factory=dict)  # by piece: one marker, in the piece's own frame
    counters: dict[str, Disc] = Field(default_factory=dict)  # by character
    dots: tuple[Dot, ...] = Field(default=(), max_length=200)
