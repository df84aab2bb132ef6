"""A scene's set as the things that a director moves. A file's `sofa` and `sofa_back` are one thing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.blocking.furniture import plain_name
from arstage.show.sets import SetPiece
from arstage.show.show import Show
from arstage.stage.mesh import Mesh
from arstage.stage.shapes import Shape
from arstage.stage.stance import Stance

_LEVELS = {"platform", "rostrum", "dais", "level", "landing"}
_BUILDING = _LEVELS | {"wall", "doorway", "stairs", "step", "steps", "floor"}
_TOUCHING_M = 0.03


@dataclass(frozen=True, eq=False)
class Thing:
    parts: tuple[SetPiece, ...]  # the first gives it its id and name
    stances: tuple[Stance, ...]  # of those, in this scene
    stance: Stance
    mesh: Mesh
    is_struck: bool  # from this scene
    is_rearranged: bool  # in this scene

    @property
    def id(self) -> str:
        return self.parts[0].id

    @property
    def ids(self) -> list[str]:
        return [part.id for part in self.parts]

    @property
    def name(self) -> str:
        """As directions have it."""
        return plain_name(self.parts[0].name)

    @property
    def shape(self) -> Shape | None:
        return self.parts[0].shape

    def is_any_of(self, words: set[str]) -> bool:
        return (self.shape is not None and self.shape.kind in words) or not words.isdisjoint(self.name.split())


def is_part_of(name: str, whole: str) -> bool:
    """By plain names, as directions read them: `sofa back` is a part of `sofa`, and `sofa 2` is not."""
    return name.startswith(f"{whole} ") and not name[len(whole) :].strip().isdigit()


def families(pieces: Sequence[SetPiece]) -> list[list[SetPiece]]:
    """Each starts with the piece that the rest are parts of. One from the catalogue is always on its own."""
    names = {piece.id: plain_name(piece.name) for piece in pieces}
    heads: dict[str, list[SetPiece]] = {}
    for piece in sorted((piece for piece in pieces if not piece.shape), key=lambda piece: len(names[piece.id])):
        name = names[piece.id]
        starts = [name[:at] for at, letter in enumerate(name) if letter == " "]
        whole = next((start for start in reversed(starts) if start in heads and is_part_of(name, start)), name)
        heads.setdefault(whole, []).append(piece)
    return [*heads.values(), *([piece] for piece in pieces if piece.shape)]


def things_of(show: Show, scene: int) -> list[Thing]:
    """In the order of their names, with those that are struck from the scene."""
    design = show.design(scene)
    things = [_thing(show, scene, family) for family in families(design.pieces)] if design else []
    return sorted(things, key=lambda thing: [word.zfill(4) if word.isdigit() else word for word in thing.name.split()])


def thing_of(show: Show, scene: int, piece: str) -> Thing | None:
    design = show.design(scene)
    family = next((family for family in families(design.pieces if design else ()) if family[0].id == piece), None)
    return _thing(show, scene, family) if family else None


def resting(thing: Thing, stance: Stance, things: Sequence[Thing]) -> Stance:
    """Furniture that stood on the floor or a platform stands on whichever of those is under its new place."""
    levels = [other.stance for other in things if other.is_any_of(_LEVELS) and not other.is_struck]

    def floor_m(place: Sequence[float]) -> float:
        return max((level.place[2] + level.size[2] for level in levels if level.covers(place)), default=0.0)

    if thing.is_any_of(_BUILDING) or abs(thing.stance.place[2] - floor_m(thing.stance.place)) > _TOUCHING_M:
        return stance
    return Stance.of((*stance.place[:2], floor_m(stance.place)), stance.size, stance.turn_deg)


def free_place(show: Show, scene: int, size: Sequence[float]) -> tuple[float, float]:
    """The nearest to the middle of the stage at which something of that size is clear of the rest."""
    floor = show.document.floor
    axes = np.linspace(-0.4, 0.4, 25) * floor.width_m, np.linspace(0.1, 0.9, 17) * floor.depth_m
    places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    costs = np.hypot(*(places - (0, floor.depth_m / 2)).T)
    for low, high in (piece.mesh.bounds for piece in show.stage(scene).pieces):
        if high[2] > _TOUCHING_M and low[2] < size[2]:
            reach = (high - low)[:2] / 2 + np.divide(size[:2], 2) + 0.6
            costs += 1000 * (np.abs(places - (low + high)[:2] / 2) < reach).all(axis=1)
    x, y = places[costs.argmin()].round(1).tolist()
    return x, y


def _thing(show: Show, scene: int, parts: Sequence[SetPiece]) -> Thing:
    design, own = show.design(scene), show.scene(scene).arrangement
    assert design
    given = [own.stances.get(part.id, part.stance) for part in parts]
    meshes = [show.placed(design, part, stance) for part, stance in zip(parts, given, strict=True)]
    stances = tuple(stance or Stance.round(mesh.vertices) for stance, mesh in zip(given, meshes, strict=True))
    head = parts[0].id
    whole = Stance.of_all(stances)
    return Thing(tuple(parts), stances, whole, Mesh.joined(meshes), head in own.struck, head in own.stances)
