"""How brightly people are lit, for the apprentice. It knows nothing of shadows."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Impossible
from arstage.blocking.lighting.aiming import beam_of, pools_of
from arstage.blocking.lighting.board import linear
from arstage.blocking.lighting.cues import PLAIN, State
from arstage.stage.gels import GAMMA, GELS
from arstage.stage.lamps import Beam, StageLight

_CHEST = (0, 0, 1.1)


def brightness(light: StageLight | None, places: Floats) -> Floats:
    """At each place (N, 3), as it looks: 1 is the model's own light. A colour counts by its strongest part."""
    if light is None:
        return np.ones(len(places))
    total = np.full(len(places), max(light.general))
    for beam in light.beams:
        axis = np.subtract(beam.aim, beam.source)
        off_m = np.linalg.norm(np.cross(places + _CHEST - beam.aim, axis), axis=1) / np.linalg.norm(axis)
        total += max(beam.colour) * np.clip(0.5 + (1 - off_m / beam.radius_m) / (2 * max(beam.softness, 0.05)), 0, 1)
    return total ** (1 / GAMMA)


def settled_light(state: State, company: Company, places: Mapping[str, Floats]) -> StageLight:
    """With its fades done, before a scene's times are known. A lamp on a character is where `places` has them."""
    beams = list[Beam]()
    for lamp in state.values():
        place, colour = places.get(lamp.character or ""), linear(GELS[lamp.gel or "white"], lamp.level)
        with suppress(Impossible):
            for pool in pools_of(lamp, company, None if place is None else place[:2]):
                beams.append(beam_of(lamp, pool, company.ground.stage, lamp.width_m or pool.width_m, colour))
    general = state[PLAIN.key]
    return StageLight(linear(GELS[general.gel or "white"], general.level), tuple(beams))
