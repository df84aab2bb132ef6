"""The catalogue of pieces that can be built without a set file. `Shape.mesh` builds one to fill any `Stance`."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from arstage.base.records import Record
from arstage.stage.mesh import Mesh
from arstage.stage.stance import Stance

Kind = Literal[
    "wall", "doorway", "platform", "stairs", "box", "cylinder", "table", "chair", "armchair", "sofa", "bench", "bed"
]
Size = tuple[float, float, float]
_RISER_M, _MOST_STEPS, _SIDES, _JAMB_M = 0.2, 40, 20, 0.1


class Shape(Record):
    kind: Kind
    # Of a wall with a doorway. The offset is along its width, from its middle.
    door_width_m: float = Field(default=1.2, gt=0, le=200)
    door_height_m: float = Field(default=2.2, gt=0, le=200)
    door_offset_m: float = Field(default=0.0, ge=-200, le=200)

    def mesh(self, stance: Stance) -> Mesh:
        parts = CATALOGUE[self.kind].build(self, *stance.size)
        return Mesh.joined(parts).transformed(np.column_stack([stance.axes(), stance.place]))

    def door_span(self, width: float) -> tuple[float, float]:
        """Its two sides, kept within a wall of that width."""
        half = max(min(self.door_width_m, width - 2 * _JAMB_M), width / 2 * (width < 4 * _JAMB_M), 1e-4) / 2
        reach = max(width / 2 - _JAMB_M - half, 0)
        middle = min(max(self.door_offset_m, -reach), reach)
        return middle - half, middle + half


def _block(width: float, y: Sequence[float], z: Sequence[float], x: float = 0.0) -> Mesh:
    return Mesh.box((x - width / 2, y[0], z[0]), (x + width / 2, y[1], z[1]))


def _solid(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    return [_block(width, (-depth / 2, depth / 2), (0, height))]


def _doorway(shape: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    (left, right), lintel = shape.door_span(width), min(shape.door_height_m, 0.97 * height)
    spans = (-width / 2, left, 0.0), (left, right, lintel), (right, width / 2, 0.0)
    return [Mesh.box((start, -depth / 2, base), (end, depth / 2, height)) for start, end, base in spans]


def _stairs(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    """They rise away from the front."""
    count = min(max(math.ceil(height / _RISER_M - 1e-6), 1), _MOST_STEPS)
    edges = np.linspace(-depth / 2, depth / 2, count + 1).tolist()
    return [_block(width, edges[step : step + 2], (0, height * (step + 1) / count)) for step in range(count)]


def _cylinder(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    angles, here = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False), np.arange(_SIDES)
    ring = np.column_stack([width / 2 * np.cos(angles), depth / 2 * np.sin(angles), np.zeros(_SIDES)])
    after, fan = (here + 1) % _SIDES, np.column_stack([0 * here, here, here + 1])[1:-1]
    sides = [np.column_stack([here, after, after + _SIDES]), np.column_stack([here, after + _SIDES, here + _SIDES])]
    return [Mesh(np.vstack([ring, np.add(ring, (0, 0, height))]), np.vstack([*sides, fan[:, ::-1], fan + _SIDES]))]


def _table(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    leg, under = min(0.06, width / 8, depth / 8), height - min(0.05, height / 4)
    rows, x = ((-depth / 2, leg - depth / 2), (depth / 2 - leg, depth / 2)), (width - leg) / 2
    legs = [_block(leg, row, (0, under), side * x) for row in rows for side in (-1, 1)]
    return [*legs, _block(width, (-depth / 2, depth / 2), (under, height))]


def _chair(shape: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    seat = _seat_m(height)
    return [*_table(shape, width, depth, seat), _block(width, (0.38 * depth, depth / 2), (seat, height))]


def _sofa(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    seat, arm, back = _seat_m(height), min(0.14, width / 6), 0.25 * depth
    arm_top = seat + 0.55 * (height - seat)
    arms = [_block(arm, (-depth / 2, back), (0, arm_top), side * (width - arm) / 2) for side in (-1, 1)]
    return [
        *arms,
        _block(width - 2 * arm, (-depth / 2, back), (0, seat)),
        _block(width, (back, depth / 2), (0, height)),
    ]


def _bed(_: Shape, width: float, depth: float, height: float) -> list[Mesh]:
    """Its long side is its front, and its head is at the left on the plan."""
    board, across = min(0.06, width / 8), (-depth / 2, depth / 2)
    mattress = _block(width - board, across, (0, _seat_m(height) * 1.1), board / 2)
    return [mattress, _block(board, across, (0, height), (board - width) / 2)]


def _seat_m(height: float) -> float:
    """A taller chair has a taller back, and its seat stays where people can sit on it."""
    return min(0.46, 0.6 * height)


class Entry(NamedTuple):
    title: str
    name: str  # that a new one is given, and that directions use
    size: Size
    build: Callable[[Shape, float, float, float], list[Mesh]]


CATALOGUE: dict[Kind, Entry] = {
    "wall": Entry("Wall", "wall", (4.0, 0.15, 3.2), _solid),
    "doorway": Entry("Doorway", "wall", (4.0, 0.15, 3.2), _doorway),
    "platform": Entry("Platform", "platform", (3.0, 2.0, 0.6), _solid),
    "stairs": Entry("Stairs", "stairs", (1.2, 0.9, 0.6), _stairs),
    "box": Entry("Box", "box", (0.8, 0.8, 0.8), _solid),
    "cylinder": Entry("Cylinder", "column", (0.5, 0.5, 3.0), _cylinder),
    "table": Entry("Table", "table", (1.5, 0.9, 0.75), _table),
    "chair": Entry("Chair", "chair", (0.48, 0.52, 0.9), _chair),
    "armchair": Entry("Armchair", "armchair", (0.9, 0.8, 0.9), _sofa),
    "sofa": Entry("Sofa", "sofa", (2.1, 0.85, 0.9), _sofa),
    "bench": Entry("Bench", "bench", (1.6, 0.42, 0.46), _table),
    "bed": Entry("Bed", "bed", (2.1, 1.0, 0.95), _bed),
}
