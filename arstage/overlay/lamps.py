"""The real lamp and the stage's beams, as each falls on any points: of the set, or of the figures."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from arstage.appearance.light_map import LightMap
from arstage.base.arrays import Floats
from arstage.base.compiled import kernel
from arstage.overlay.solids import Crowd
from arstage.stage.facets import Facets
from arstage.stage.lamps import Beam, Triple
from arstage.stage.real_light import RealLight

_WRAP = 0.1  # light reaches a little way round a body
_SHARPEST_TEXEL, _TEXEL_FOR_SPREAD = 1 / 300, 1 / 14  # of the stage's diagonal: the least, and more for a wide lamp
_CLEAR_M, _HARDEST, _BEAM_SPREAD = 2.5, 0.04, 0.02
_LONGEST_SHADOW = 6  # times the radius of what casts it
_NO_CONE = np.zeros(5)


@dataclass(frozen=True, eq=False)
class Lamp:
    place: Floats  # a beam's source, or else the way to a lamp that is far off
    cone: Floats  # a beam's axis, and the tangents from it at which it starts and ends its fading; else zeros
    spread: float
    set_shadows: LightMap | None

    def falling_on(self, points: Floats, normals: Floats) -> tuple[Floats, Floats]:
        """For each point, the lamp's strength in the air there, and on the surface if nobody is in the way."""
        in_air, on_surface = _falling(self.place, self.cone, points, normals)
        if self.set_shadows:
            self.set_shadows.shade(points, normals, on_surface)
        return in_air, on_surface

    def towards(self, crowd: Crowd) -> Floats:
        """From each solid; or zeros, for those outside a beam."""
        if not self.cone.any():
            return np.tile(self.place, (len(crowd.radii), 1))
        back = self.place - crowd.middles
        along, throws = -back @ self.cone[:3], np.linalg.norm(back, axis=1)
        aside = np.sqrt(np.maximum(throws**2 - along**2, 0))
        return back * ((aside < along * self.cone[4] + crowd.radii) / np.maximum(throws, 1e-9))[:, None]

    def shadow_capsules(self, crowd: Crowd) -> Floats:
        """Round where each solid's shadow may fall, from a lamp that is far off."""
        lengths = _LONGEST_SHADOW * crowd.radii
        lengths = np.minimum(lengths, (crowd.bounds[:, 1, 2].clip(0) + crowd.radii) / max(self.place[2], 0.1))
        ends = crowd.middles - lengths[:, None] * self.place
        return np.column_stack([crowd.middles, ends, crowd.radii + 0.7 * self.spread * lengths])

    def beam_capsules(self, length_m: float) -> Floats:
        """Round a beam."""
        steps = np.linspace(0, length_m, 17)
        places = self.place + steps[:, None] * self.cone[:3]
        return np.column_stack([places[:-1], places[1:], steps[1:] * self.cone[4]])


class Rig:
    """Makes lamps for one set, and keeps the shadows of those that stay where they are."""

    def __init__(self, facets: Facets) -> None:
        self.facets = facets
        self._real: tuple[Floats, float, LightMap] | None = None
        self._cone_map = lru_cache(maxsize=32)(partial(_cone_map, facets))

    def real_lamp(self, light: RealLight, set_shadows: bool) -> Lamp:
        toward = np.array(light.toward)
        if not set_shadows:
            return Lamp(toward, _NO_CONE, light.spread, None)
        if not self._real or math.dist(self._real[0], toward) + abs(self._real[1] - light.spread) > 0.01:
            texel_m = self.facets.size_m * (_SHARPEST_TEXEL + _TEXEL_FOR_SPREAD * light.spread)
            self._real = toward, light.spread, LightMap.from_afar(self.facets, toward, texel_m)
        return Lamp(toward, _NO_CONE, light.spread, self._real[2])

    def beam_lamp(self, beam: Beam, texels: int) -> Lamp:
        source, throw_m = np.array(beam.source, float), math.dist(beam.source, beam.aim)
        softness = max(beam.softness, _HARDEST)
        inner_m, outer_m = beam.radius_m * (1 - softness), beam.radius_m * (1 + softness)
        cone = np.array([*(beam.aim - source), inner_m, outer_m]) / throw_m
        return Lamp(
            source, cone, _BEAM_SPREAD * (1 + 3 * softness), self._cone_map(beam.source, beam.aim, outer_m, texels)
        )


def _cone_map(facets: Facets, source: Triple, aim: Triple, radius_m: float, texels: int) -> LightMap:
    return LightMap.of_cone(facets, np.array(source, float), np.array(aim, float), 1.06 * radius_m, texels, _CLEAR_M)


@kernel
def _falling(place: Floats, cone: Floats, points: Floats, normals: Floats) -> tuple[Floats, Floats]:
    in_air, on_surface = np.ones(len(points), np.float32), np.zeros(len(points), np.float32)
    for i in range(len(points)):
        x, y, z = place[0], place[1], place[2]
        if cone[4]:
            x, y, z = x - points[i, 0], y - points[i, 1], z - points[i, 2]
            along, squared = -(x * cone[0] + y * cone[1] + z * cone[2]), x * x + y * y + z * z
            aside = math.sqrt(max(squared - along * along, 0.0)) / max(along, 1e-6)
            share = min(max((cone[4] - aside) / (cone[4] - cone[3]), 0.0), 1.0)
            in_air[i] = share * share * (3 - 2 * share)
            if not share:
                continue
            scale = 1 / math.sqrt(squared + 1e-12)
            x, y, z = x * scale, y * scale, z * scale
        cosine = x * normals[i, 0] + y * normals[i, 1] + z * normals[i, 2]
        on_surface[i] = in_air[i] * max(cosine + _WRAP, 0.0) / (1 + _WRAP)
    return in_air, on_surface
