"""Puts a set file's geometry into the stage frame, working out whatever the user did not say."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.mesh import Mesh

Units = Literal["m", "cm", "mm", "ft", "in"]
Up = Literal["y", "z"]

METRES_IN: dict[Units, float] = {"m": 1.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "in": 0.0254}
_UNIT_NAMES = {"m": "metres", "cm": "centimetres", "mm": "millimetres", "ft": "feet", "in": "inches"}
_STAGE_FROM_UP = {"z": np.eye(3), "y": np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])}
_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
_USUAL_SIZE_M = 11.0
_LARGEST_MODEL_M = 1.0
# Ways a file may be drawn (units, at the model's size or not), each with a handicap for being less usual.
_READINGS: dict[tuple[Units, bool], float] = {
    ("m", False): -0.5,
    ("mm", False): 0.0,
    ("cm", False): 0.0,
    ("mm", True): 0.1,
    ("in", False): 0.3,
    ("ft", False): 0.3,
    ("m", True): 0.3,
}


@dataclass(frozen=True, eq=False)
class Placement:
    stage_from_file: Floats  # (3, 4)
    choices: str  # what was worked out, for the user; empty if nothing was


def place_set(mesh: Mesh, suffix: str, scale: float, units: Units | None, up: Up | None) -> Placement:
    """With both `units` and `up`, convert as told and keep the origin. `scale` is the 25 of 1:25."""
    if units and up:
        return Placement(np.column_stack([_STAGE_FROM_UP[up] * METRES_IN[units], np.zeros(3)]), "")
    is_gltf = suffix in (".gltf", ".glb")  # metres with y up, by its specification
    up = up or ("y" if is_gltf else _guess_up(mesh, "z" if suffix == ".stl" else "y"))
    size = float(np.ptp(mesh.bounds, axis=0).max())
    units, model_size = _guess_units(size, scale, units or ("m" if is_gltf and size < 100 else None))
    matrix = np.column_stack([_STAGE_FROM_UP[up] * METRES_IN[units] * (scale if model_size else 1), np.zeros(3)])
    choices = [_UNIT_NAMES[units] + (f" on the 1:{scale:g} model" if model_size else ""), f"{up} up"]
    if turns := _turns_to_open(mesh.transformed(matrix)):
        matrix = np.linalg.matrix_power(_QUARTER_TURN, turns) @ matrix
        choices.append(f"turned {90 * turns}° to open toward the audience")
    low, high = _floor_bounds(mesh.transformed(matrix))
    origin = np.array([(low[0] + high[0]) / 2, low[1], high[2]])
    if (np.abs(origin) <= np.append((high - low)[:2] * (0.1, 0.25), 0.02)).all():
        choices.append("its own origin")  # drawn for a stage already, and a marker layout may depend on it
    else:
        matrix[:, 3] = -origin
        choices.append("the origin moved to the middle of the floor's front edge")
    return Placement(matrix, ", ".join(choices))


def floor_size(mesh: Mesh) -> tuple[float, float]:
    """The width and depth of the stage that a placed set stands on."""
    low, high = _floor_bounds(mesh)
    size = high - low
    return float(size[0]), float(high[1] if 0 < high[1] < size[1] else size[1])


def _guess_units(size: float, scale: float, units: Units | None) -> tuple[Units, bool]:
    if units:
        return units, size * METRES_IN[units] < _LARGEST_MODEL_M and scale > 1

    def oddness(reading: tuple[Units, bool]) -> float:
        metres = size * METRES_IN[reading[0]] * (scale if reading[1] else 1)
        return abs(float(np.log(metres / _USUAL_SIZE_M))) + _READINGS[reading]

    return ("m", False) if _LARGEST_MODEL_M <= size <= 25 else min(_READINGS, key=oddness)


def _area_at_end(mesh: Mesh, axis: int, end: int) -> float:
    """The area that faces along an axis in the outer tenth of the set, at its low (0) or high (1) end."""
    near = np.abs(mesh.triangles[..., axis] - mesh.bounds[end, axis]).max(axis=1) <= np.ptp(mesh.bounds[:, axis]) / 10
    return float(np.abs(mesh.area_vectors()[near, axis]).sum())


def _guess_up(mesh: Mesh, usual: Up) -> Up:
    """A set has a large floor at the bottom, and things are usually drawn standing on zero."""
    sizes = np.ptp(mesh.bounds, axis=0)

    def evidence(up: Up) -> float:
        axis = "xyz".index(up)
        floor = min(_area_at_end(mesh, axis, 0) / max(sizes[0] * sizes[3 - axis], 1e-12), 1)
        stands_on_zero = abs(mesh.bounds[0, axis]) <= 1e-3 * sizes[axis]
        return floor + 0.5 * stands_on_zero + 0.5 * (sizes[axis] < sizes[3 - axis]) + 0.3 * (up == usual)

    return "y" if evidence("y") > evidence("z") else "z"


def _turns_to_open(mesh: Mesh) -> int:
    """Quarter turns that bring the one open side of a three-walled room to the front."""
    sizes = np.ptp(mesh.bounds, axis=0)
    sides = ((1, 0), (0, 0), (1, 1), (0, 1))  # (axis, end) that 0, 1, 2 and 3 turns bring to the front
    walled = [_area_at_end(mesh, axis, end) > 0.4 * sizes[1 - axis] * sizes[2] for axis, end in sides]
    return walled.index(False) if sum(walled) == 3 else 0


def _floor_bounds(mesh: Mesh) -> tuple[Floats, Floats]:
    """The bounds of the floor's top surface, or of the footprint where a set has no floor."""
    (low, high), triangles = mesh.bounds, mesh.triangles
    size = high - low
    heights = triangles[..., 2].mean(axis=1)
    level = (np.ptp(triangles[..., 2], axis=1) < 1e-3 * size.max()) & (heights <= low[2] + max(size[2] / 3, 0.3))
    levels, index = np.unique(heights[level].round(3), return_inverse=True)
    areas = np.bincount(index, np.abs(mesh.area_vectors()[level, 2]), len(levels))
    large = np.flatnonzero(areas > max(0.8 * areas.max(initial=0), 0.3 * size[0] * size[1]))
    if not len(large):
        return low, np.append(high[:2], low[2])
    faces = np.flatnonzero(level)[index == large[-1]]
    areas = np.abs(mesh.area_vectors()[faces, 2])
    broad = areas > 0.05 * (np.ptp(triangles[faces], axis=1) ** 2).sum(axis=1)  # not the undersides of walls
    floor = triangles[faces[broad] if areas[broad].sum() > 0.7 * areas.sum() else faces].reshape(-1, 3)
    return floor.min(axis=0), floor.max(axis=0)


def lies_on_its_side(mesh: Mesh) -> bool:
    """For a set that is on the stage already."""
    half_turned = mesh.transformed(np.column_stack([_QUARTER_TURN @ _QUARTER_TURN, np.zeros(3)]))
    return "y" in (_guess_up(mesh, "z"), _guess_up(half_turned, "z"))
