"""From a lamp as it was meant to its beams on this set: where they hang, where they point, and how wide they are."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company
from arstage.blocking.lighting.cues import Lamp
from arstage.blocking.moves import AtCharacter, AtPiece, Side
from arstage.stage.lamps import Beam, Triple
from arstage.stage.stage import Stage

_CHEST_M = 1.0  # over the floor: a beam through here takes in a whole figure
_SPOT_WIDTH_M = 2.4
_SOFTNESS = {"wash": 1.0, "spot": 0.35, "follow": 0.15}
# From the aim to the lamp. They are steep, to clear the walls of a box set.
_THROWS_M = {"front": (0, -7, 8), "left": (6, -2, 8), "right": (-6, -2, 8), "back": (0, 4, 9), "top": (0, -0.5, 10)}
_BANDS = {"up": ("UR", "UC", "UL"), "down": ("DR", "DC", "DL"), "left": ("DL", "L", "UL"), "right": ("DR", "R", "UR")}
# An operator goes by where the actor has been for the last moment, and a little by where they are plainly going.
_GLANCES_S = np.linspace(-0.7, 0.5, 25)
_HEED = np.hanning(len(_GLANCES_S) + 2)[1:-1] / np.hanning(len(_GLANCES_S) + 2).sum()
_PICK_UP_S = 0.6


@dataclass(frozen=True, eq=False)
class Pool:
    """Where one of a lamp's beams falls."""

    floor: Floats  # (3,)
    width_m: float  # unless the director has set one
    height_m: float = _CHEST_M  # of the aim, over `floor`


def pools_of(lamp: Lamp, company: Company, place: Floats | None = None) -> tuple[Pool, ...]:
    """`place` (2,) is where its character is. Raises `Impossible` if the set lacks its piece."""
    stage, on = company.ground.stage, lamp.on
    if on is None:
        return ()
    width_m = _wash_width_m(stage) if lamp.kind == "wash" else _SPOT_WIDTH_M
    if isinstance(on, Side):
        spacing_m = (stage.width if on.side in ("up", "down") else stage.depth) / 3
        return tuple(Pool(_floor(company, stage.area_centre(area)), 1.1 * spacing_m) for area in _BANDS[on.side])
    if isinstance(on, AtCharacter):
        return () if place is None else (Pool(_floor(company, place), width_m),)
    on = company.known_as(on) if isinstance(on, AtPiece) else on
    point = company.point(on)
    if isinstance(on, AtPiece) and (mesh := company.furniture.mesh(on.piece)):
        low, high = mesh.bounds
        across_m = min(float(np.linalg.norm((high - low)[:2])) + 0.6, stage.width / 2)
        return (Pool(np.append(point[:2], low[2]), max(width_m, across_m), min(float(point[2] - low[2]), 1.2)),)
    return (Pool(_floor(company, point[:2]), width_m),)


def beam_of(lamp: Lamp, pool: Pool, stage: Stage, width_m: float, colour: Triple) -> Beam:
    x, y, floor = pool.floor.tolist()
    across, upstage, up = _THROWS_M[lamp.angle or "front"]
    # A follow-spot stays where it is and swings. Any other is hung for its mark, a little toward the centre line.
    over_x, over_y = (0.0, stage.depth / 6) if lamp.kind == "follow" else (0.8 * x, y)
    source = over_x + across, over_y + upstage, floor * (lamp.kind != "follow") + _CHEST_M + up
    return Beam(source, (x, y, floor + pool.height_m), width_m / 2, _SOFTNESS[lamp.kind], colour)


def followed(company: Company, who: str, time_s: float) -> tuple[Pool, float] | None:
    """Where a follow-spot is, and the share of its level: it picks someone up as they enter, and lets them go."""
    visits = company.visits.get(who, [])
    at = bisect_right(visits, time_s, key=lambda visit: visit[0]) - 1
    if at < 0 or time_s >= visits[at][1]:
        return None
    start_s, end_s = visits[at]
    times_s = np.clip(time_s + _GLANCES_S, start_s + 1e-3, end_s - 1e-3)
    floors = _floor(company, place_at(company, who, times_s))
    return Pool(_HEED @ floors, _SPOT_WIDTH_M), min((time_s - start_s) / _PICK_UP_S, (end_s - time_s) / _PICK_UP_S, 1.0)


def place_at(company: Company, who: str, times_s: float | Floats) -> Floats:
    trail_s, x, y = company.actors[who].whereabouts.trail
    return np.stack([np.interp(times_s, trail_s, x), np.interp(times_s, trail_s, y)], axis=-1)


def _floor(company: Company, places: Floats) -> Floats:
    """(..., 2) to (..., 3). Furniture does not count as floor."""
    ground = company.ground
    squares = ground.square_of(places)
    heights = np.asarray(ground.heights[squares] * ground.standable[squares])
    return np.concatenate([places, heights[..., None]], axis=-1)


def _wash_width_m(stage: Stage) -> float:
    """Enough for one of the nine areas."""
    return max(math.hypot(stage.width, stage.depth) / 3, _SPOT_WIDTH_M)
