"""The stage: a floor of a given size, its areas, and the pieces of a set if there is one."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.edges import Edges
from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster

# Each area's middle, as shares of the width from the centre line and of the depth from the setting line.
# Left is the actor's, which is +x.
_ACROSS = {"R": -1 / 3, "RC": -1 / 6, "C": 0.0, "LC": 1 / 6, "L": 1 / 3}
_UPSTAGE = {"D": 1 / 6, "": 1 / 2, "U": 5 / 6}
AREAS = {row + column: (x, y) for (row, y), (column, x) in product(_UPSTAGE.items(), _ACROSS.items())}
HEAD_HEIGHT_M = 1.7


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    mesh: Mesh
    virtual: bool = False  # the model does not have it yet

    @cached_property
    def surface(self) -> RayCaster:
        return RayCaster(self.mesh)


@dataclass(frozen=True, eq=False)
class Stage:
    width: float
    depth: float
    pieces: tuple[Piece, ...] = ()
    is_by_eye: bool = False  # every piece was traced or placed by hand, with no designer's file

    def area_centre(self, area: str) -> Floats:
        return np.multiply(AREAS[area], (self.width, self.depth))

    def area_at(self, place: Floats) -> str:
        return min(AREAS, key=lambda area: math.dist(self.area_centre(area), place))

    def holds(self, place: Floats, margin_m: float = 0.0) -> bool:
        """Whether a place is over the floor."""
        return bool(abs(place[0]) <= self.width / 2 + margin_m and -margin_m <= place[1] <= self.depth + margin_m)

    @cached_property
    def as_built(self) -> "Stage":
        """What a camera sees: without the virtual pieces."""
        built = tuple(piece for piece in self.pieces if not piece.virtual)
        return self if len(built) == len(self.pieces) else replace(self, pieces=built)

    @cached_property
    def scenery(self) -> Mesh:
        """All the pieces as one mesh."""
        return Mesh.joined([piece.mesh for piece in self.pieces])

    @cached_property
    def floor(self) -> Mesh:
        """The floor's rectangle, which is implied whether or not a piece stands for it."""
        corners = np.array([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0)]) * (self.width, self.depth, 1)
        return Mesh(corners, np.array([(0, 1, 2), (0, 2, 3)]))

    @cached_property
    def surfaces(self) -> RayCaster:
        return RayCaster(Mesh.joined([self.scenery, self.floor]))

    @cached_property
    def creases(self) -> Floats:
        """(N, 2, 3): the ends of the set's creases, longest first, or the floor's edges if it has none."""
        edges = Edges.of([piece.mesh for piece in self.pieces] or [self.floor])
        ends = edges.ends[edges.is_crease] if edges.is_crease.any() else Edges.of([self.floor]).ends
        return ends[np.argsort(-np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1))]

    def acting_space(self) -> Floats:
        """Points, (N, 3), where feet and heads may be."""
        across, upstage = np.linspace(-0.4, 0.4, 5) * self.width, np.linspace(0.1, 0.8, 4) * self.depth
        return np.array(list(product(across, upstage, (0, min(HEAD_HEIGHT_M, self.width / 4)))))
