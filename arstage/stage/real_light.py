"""The light that falls on the real model, and what a director may say about it."""

import math
from dataclasses import dataclass, replace

from pydantic import Field

from arstage.base.records import Record
from arstage.stage.lamps import Triple

_WARMEST = 0.6  # the logarithm of red over green, and of green over blue


@dataclass(frozen=True)
class RealLight:
    """One lamp far away, and the room's light from all round. The defaults serve when nothing is known."""

    toward: Triple = (-0.39, -0.55, 0.7385)  # the lamp, of unit length
    brightness: float = 1.0  # linear, where 1 shows a colour that faces the lamp as it is
    tint: Triple = (1.0, 1.0, 1.0)  # linear red, green and blue, of which green is 1
    strength: float = 0.62  # the lamp's share of the light on what faces it
    spread: float = 0.1  # a shadow's edge widens by this each way, for each metre that it is thrown

    @property
    def bearing_deg(self) -> float:
        """0 is from the audience, and 90 from their right."""
        return math.degrees(math.atan2(self.toward[0], -self.toward[1]))

    @property
    def height_deg(self) -> float:
        return math.degrees(math.asin(min(self.toward[2], 1.0)))

    @property
    def warmth(self) -> float:
        return math.log(self.tint[0] / self.tint[2]) / (2 * _WARMEST)


class LightChoice(Record):
    """Each is as `RealLight` has it. Those that are None are read from the picture."""

    bearing_deg: float | None = Field(default=None, ge=-180, le=180)
    height_deg: float | None = Field(default=None, ge=10, le=90)
    brightness: float | None = Field(default=None, ge=0.02, le=2)
    warmth: float | None = Field(default=None, ge=-1, le=1)
    strength: float | None = Field(default=None, ge=0, le=0.95)
    spread: float | None = Field(default=None, ge=0, le=0.5)

    def over(self, light: RealLight) -> RealLight:
        if self.bearing_deg is not None or self.height_deg is not None:
            bearing = math.radians(light.bearing_deg if self.bearing_deg is None else self.bearing_deg)
            height = math.radians(light.height_deg if self.height_deg is None else self.height_deg)
            level = math.cos(height)
            light = replace(light, toward=(level * math.sin(bearing), -level * math.cos(bearing), math.sin(height)))
        if self.warmth is not None:
            light = replace(light, tint=(math.exp(_WARMEST * self.warmth), 1.0, math.exp(-_WARMEST * self.warmth)))
        plain = {name: getattr(self, name) for name in ("brightness", "strength", "spread")}
        return replace(light, **{name: value for name, value in plain.items() if value is not None})
