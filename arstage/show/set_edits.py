"""Edits that bring a set into a show and stand it on the stage."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.text import counted
from arstage.show.document import LARGEST_STAGE_M, SMALLEST_STAGE_M, Floor
from arstage.show.edits import DEFAULT_FLOOR, Edit
from arstage.show.key_views import with_key_views
from arstage.show.sets import SetDesign, SetPiece
from arstage.show.show import Show, add_array
from arstage.stage.mesh import Mesh
from arstage.stage.set_placement import Units, Up, floor_size, place_set
from arstage.stage.stage import Piece

_LEAST_ACTING_M = 2.5


def load_set(show: Show, file_name: str, pieces: Sequence[Piece], units: Units | None, up: Up | None) -> Edit:
    """Make these pieces, in their file's coordinates, every scene's set. A piece that keeps its name keeps its id."""
    old = [piece for design in show.document.sets for piece in design.pieces]
    ids, old_assets = {piece.name: piece.id for piece in old}, {name for p in old for name in (p.vertices, p.faces)}
    assets = {name: data for name, data in show.assets.items() if name not in old_assets}
    records = tuple(
        SetPiece(
            id=ids.get(piece.name) or new_id("piece"),
            name=piece.name,
            vertices=add_array(assets, np.ascontiguousarray(piece.mesh.vertices, "<f8")),
            faces=add_array(assets, np.ascontiguousarray(piece.mesh.faces, "<i4")),
        )
        for piece in pieces
    )
    unplaced = np.eye(4)[:3].tolist()
    design = SetDesign(
        id=new_id("set"), file_name=file_name, units=None, up=None, stage_from_file=unplaced, pieces=records
    )
    scenes = tuple(scene.changed(set=design.id) for scene in show.document.scenes)
    return convert_set(replace(show.changed(sets=(design,), scenes=scenes), assets=assets), units, up)


def convert_set(show: Show, units: Units | None, up: Up | None) -> Edit:
    """Place the set afresh from its file's coordinates. What is not given stays as it was last given."""
    if not show.document.sets:
        raise ArstageError("--units and --up describe a set file, and this show has none. Give one with --set.")
    design, *other_sets = show.document.sets
    units, up = units or design.units, up or design.up
    mesh = Mesh.joined([show.mesh_of(piece) for piece in design.pieces])
    placement = place_set(mesh, PurePath(design.file_name).suffix.lower(), show.document.scale, units, up)
    placed = mesh.transformed(placement.stage_from_file)
    size, (width, depth) = np.ptp(placed.bounds, axis=0), floor_size(placed)
    if size.max() > 5 * LARGEST_STAGE_M or max(width, depth) > LARGEST_STAGE_M or size.max() < SMALLEST_STAGE_M:
        raise ArstageError(f"Read that way, the set would be {size.max():,.4g} m across. Check --units.")
    if np.abs(placed.bounds).max() > 5 * LARGEST_STAGE_M:
        raise ArstageError("The set lies far from its file's origin. Leave out --units or --up to have it moved there.")

    measures = f"{size[0]:.3g} m wide, {size[1]:.3g} m deep and {size[2]:.3g} m high"
    remarks = [f"The set has {counted(len(design.pieces), 'piece')}, and is {measures}."]
    if placement.choices:
        remarks.append(f"It was read as {placement.choices}. If that is wrong, give --units and --up.")
    floor = show.document.floor
    if not floor.chosen:
        is_stage = min(width, depth) >= _LEAST_ACTING_M
        floor = Floor(width_m=round(width, 3), depth_m=round(depth, 3)) if is_stage else DEFAULT_FLOOR
    if units and up and size.max() < _LEAST_ACTING_M and show.document.scale > 1:
        remarks.append("That is tiny for a stage. For a file drawn at the model's size, load it with --units alone.")
    design = design.changed(units=units, up=up, stage_from_file=placement.stage_from_file.tolist())
    return Edit(with_key_views(show, ()).changed(sets=(design, *other_sets), floor=floor), tuple(remarks))
