"""The stage as the audience has it: what each seat can see, and the spots where an actor might be put."""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from arstage.apprentice.distances import Distances
from arstage.base.arrays import Floats, Ints, Mask
from arstage.blocking.doorways import doorways_of
from arstage.blocking.furniture import SEAT_HEIGHTS_M, Berth, Furniture
from arstage.blocking.ground import Ground
from arstage.figures.locomotion.footsteps import facing_toward
from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster
from arstage.stage.theatre import Theatre

HEAD_M = {"stand": 1.6, "sit": 1.15, "kneel": 1.15, "lie": 0.3}  # of someone of the usual height
HEADS = {posture: np.array([0, 0, height_m]) for posture, height_m in HEAD_M.items()}  # from the floor
LEEWAY_M = 0.12  # that a plan allows for an actor's sway and for a sightline's being so near
_BODY_M, _CROWN_M = 0.2, 0.12
_SPACING_M, _MOST_SPOTS, _ROOM_M, _FROM_THE_EDGE_M = 0.4, 700, 0.48, 0.7
_MOST_HIDDEN = 0.6  # of the stage, from a seat that is worth playing to
_SEATS_M, _ON_THE_SEAT_M = (0.3, 0.62), 0.25
# The widest bearing for each body position from full front on. The narrower, the more that an actor cheats out.
_POSITIONS_TO = {"proscenium": (25, 112, 180), "thrust": (22, 80, 140, 180), "round": (22.5, 67.5, 112.5, 157.5, 180)}


@dataclass(frozen=True, eq=False)
class Spots:
    places: Floats  # (N, 3)
    hidden: Mask  # (N, seats): the head, by the set
    regions: Ints
    berths: tuple[Berth, ...] = ()  # if they are to be sat on

    def __getitem__(self, chosen: Mask) -> Spots:
        berths = tuple(berth for berth, is_chosen in zip(self.berths, chosen, strict=False) if is_chosen)
        return Spots(self.places[chosen], self.hidden[chosen], self.regions[chosen], berths)


class House:
    def __init__(self, ground: Ground, theatre: Theatre) -> None:
        stage = ground.stage
        self.ground, self.stage, self.form, self.seats = ground, stage, theatre.form, theatre.seats(stage)
        self.eyes = np.array([seat.eye for seat in self.seats])
        masking = [piece.mesh for piece in theatre.masking(stage)]
        self._walls = RayCaster(Mesh.joined([stage.scenery, stage.floor, *masking])) if masking else stage.surfaces
        self._ways = np.reshape([way.middle for way in doorways_of(ground)], (-1, 2))
        self.standing, self.sitting = self.spots_at(self._grid()), self._seats()

    @staticmethod
    def of(ground: Ground, theatre: Theatre) -> House:
        return ground.remembered(("house", theatre.model_dump_json()), lambda: House(ground, theatre))

    @cached_property
    def played_to(self) -> House:
        """Without the seats from which the set hides most of the stage: no blocking can serve those."""
        served = self.standing.hidden.sum(axis=0) <= _MOST_HIDDEN * len(self.standing.places)
        if served.all() or not served.any():
            return self
        house = copy.copy(self)
        house.seats, house.eyes = [self.seats[seat] for seat in np.flatnonzero(served)], self.eyes[served]
        house.standing, house.sitting = (replace(s, hidden=s.hidden[:, served]) for s in (self.standing, self.sitting))
        return house

    @cached_property
    def distances(self) -> Distances:
        return Distances(self.ground)

    def spots_at(self, places: Floats) -> Spots:
        """For standing at these, (N, 2)."""
        feet = np.column_stack([places, self.ground.height_at(places)])
        return Spots(feet, self.hidden(feet + HEADS["stand"], LEEWAY_M), self.region_of(places))

    def region_of(self, places: Floats) -> Ints:
        return self.ground.regions[self.ground.square_of(places)]

    def has_room(self, places: Floats, room_m: float = _ROOM_M) -> Mask:
        """To stand, on the stage and on the level."""
        ground, squares = self.ground, self.ground.square_of(places)
        around = ground.height_at(places[..., None, :] + 0.3 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]))
        is_level = np.ptp(around, axis=-1) < 0.05
        return ground.standable[squares] & ~ground.off_stage[squares] & (ground.room_m[squares] > room_m) & is_level

    def hidden(self, heads: Floats, leeway_m: float = 0.0) -> Mask:
        """(N, seats): which heads the set hides."""
        offsets = np.array([(-1, 0, -0.5), (0, 0, 0), (1, 0, -0.5)]) * leeway_m if leeway_m else np.zeros((1, 3))
        points = (heads[:, None] + offsets).reshape(-1, 3)
        hidden = np.column_stack([~self._walls.visible(eye, points) for eye in self.eyes])
        return hidden.reshape(len(heads), len(offsets), len(self.eyes)).max(axis=1)

    def masked(self, heads: Floats, others: Floats, leeway_m: float = 0.0) -> Mask:
        """(N, K, seats): which heads, (N, 3), are behind each of the others, whose heads are (K, 3)."""
        rays, bodies = heads[:, None, None] - self.eyes, others[:, None] - self.eyes
        (x, y, z), (other_x, other_y, other_z) = np.moveaxis(rays, -1, 0), np.moveaxis(bodies, -1, 0)
        squared = x * x + y * y + 1e-9
        along, aside = (x * other_x + y * other_y) / squared, x * other_y - y * other_x
        is_across = (aside * aside < (_BODY_M + leeway_m) ** 2 * squared) & (along > 0) & (along < 1 - 1e-6)
        return is_across & (along * z < other_z + _CROWN_M + leeway_m)

    def backs(self, places: Floats, facings: Floats) -> Floats:
        """The share of the seats that see no more than the back of the head."""
        toward = self.eyes[:, :2] - places[:, None, :2]
        bearings = np.arctan2(toward[..., 0], -toward[..., 1])
        return (np.cos(bearings - np.radians(facings)[:, None]) < -0.5).mean(axis=1)

    def facing(self, place: Floats, toward: Floats | None) -> float:
        """The body position from which to play to someone there, and be seen."""
        return float(self.facings(place[None], toward)[0])

    def facings(self, places: Floats, toward: Floats | None) -> Floats:
        if toward is None:
            toward = np.array([0, self.stage.depth / 2]) if self.form == "round" else np.array([0, -7.0])
        offsets = toward[:2] - places[:, :2]
        bearings = np.degrees(np.arctan2(offsets[:, 0], -offsets[:, 1]))
        return np.copysign(45.0 * np.searchsorted(_POSITIONS_TO[self.form], np.abs(bearings)), bearings) + 0.0

    def areas(self, places: Floats) -> Ints:
        """Which ninth of the stage."""
        shares = places[..., :2] / (self.stage.width, self.stage.depth) + (0.5, 0)
        return np.clip(3 * shares, 0, 2).astype(int) @ (1, 3)

    def from_a_way_in_m(self, places: Floats) -> Floats:
        return np.linalg.norm(places[:, None, :2] - self._ways, axis=2).min(axis=1, initial=99)

    def _grid(self) -> Floats:
        stage = self.stage
        spacing_m = max(_SPACING_M, math.sqrt(stage.width * stage.depth / _MOST_SPOTS))
        margin_m = min(_FROM_THE_EDGE_M, stage.width / 4, stage.depth / 4)
        half = np.arange(0, stage.width / 2 - margin_m, spacing_m)
        x, y = np.meshgrid(np.r_[-half[:0:-1], half], np.arange(margin_m, stage.depth - margin_m / 2, spacing_m))
        places = np.column_stack([x.ravel(), y.ravel()]).round(2)
        return places[self.has_room(places)]

    def _seats(self) -> Spots:
        """Not a step or a platform's edge."""
        ground, berths = self.ground, list[Berth]()
        furniture: Furniture = ground.remembered("furniture", lambda: Furniture(ground))
        for name in furniture.names():
            own = furniture.berths(name, SEAT_HEIGHTS_M)
            berths += [
                berth
                for berth in [berth for berth in own if berth.backed] or own
                if _SEATS_M[0] < berth.height_m < _SEATS_M[1]
                and (berth.backed or (berth.depth_m < 1 and not ground.can_stand(berth.edge - 0.15 * berth.outward)))
                and self.stage.holds(berth.stand)
            ]
        feet = np.reshape([berth.stand for berth in berths], (-1, 2))
        hips = np.reshape(
            [berth.edge - min(_ON_THE_SEAT_M, berth.depth_m / 2) * berth.outward for berth in berths], (-1, 2)
        )
        places = np.column_stack([hips, ground.height_at(feet)])
        return Spots(places, self.hidden(places + HEADS["sit"], LEEWAY_M), self.region_of(feet), tuple(berths))


def facings_on(berths: tuple[Berth, ...]) -> Floats:
    return np.array([facing_toward(berth.outward) for berth in berths])
