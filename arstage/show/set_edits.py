"""Edits of whole sets: bring one in from a file, stand it on the stage, and say which scenes have it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath

import numpy as np

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.text import counted, folded
from arstage.show.document import LARGEST_STAGE_M, SMALLEST_STAGE_M, Floor
from arstage.show.edits import DEFAULT_FLOOR, Edit, change_scene
from arstage.show.key_views import with_key_views
from arstage.show.mat_edits import at_scale
from arstage.show.sets import SetDesign, SetPiece
from arstage.show.show import Show, add_array
from arstage.stage.mesh import Mesh
from arstage.stage.set_placement import Units, Up, floor_size, place_set
from arstage.stage.stage import Piece

_LEAST_ACTING_M = 2.5


def load_set(
    show: Show, file_name: str, pieces: Sequence[Piece], units: Units | None, up: Up | None, scene: int = 1
) -> Edit:
    """Make these pieces, in their file's coordinates, those of the scene's set, in every scene that has that set.

    A piece that the old file had too keeps its id and the name that it was given. Those from the catalogue stay.
    """
    show, design = with_a_set(show, scene)
    known = {piece.name_in_file or piece.name: piece for piece in design.pieces if piece.is_the_files}
    assets, records = dict(show.assets), []
    for piece in pieces:
        record = known.pop(piece.name, None) or SetPiece(id=new_id("piece"), name=piece.name)
        vertices = add_array(assets, np.ascontiguousarray(piece.mesh.vertices, "<f8"))
        faces = add_array(assets, np.ascontiguousarray(piece.mesh.faces, "<i4"))
        records.append(record.changed(vertices=vertices, faces=faces, stance=None))
    built = [piece for piece in design.pieces if not piece.is_the_files]
    design = design.changed(file_name=file_name, units=None, up=None, pieces=(*records, *built))
    return convert_set(with_design(replace(show, assets=assets), design), units, up, scene)


def convert_set(show: Show, units: Units | None, up: Up | None, scene: int = 1) -> Edit:
    """Place the set afresh from its file's coordinates. What is not given stays as it was last given."""
    design = show.design(scene)
    if design is None or not (imported := [piece for piece in design.pieces if piece.is_the_files]):
        raise ArstageError("--units and --up describe a set file, and this show has none. Give one with --set.")
    units, up = units or design.units, up or design.up
    mesh = Mesh.joined([show.mesh_of(piece) for piece in imported])
    placement = place_set(mesh, PurePath(design.file_name).suffix.lower(), show.document.scale, units, up)
    placed = mesh.transformed(placement.stage_from_file)
    size, (width, depth) = np.ptp(placed.bounds, axis=0), floor_size(placed)
    if size.max() > 5 * LARGEST_STAGE_M or max(width, depth) > LARGEST_STAGE_M or size.max() < SMALLEST_STAGE_M:
        raise ArstageError(f"Read that way, the set would be {size.max():,.4g} m across. Check --units.")
    if np.abs(placed.bounds).max() > 5 * LARGEST_STAGE_M:
        raise ArstageError("The set lies far from its file's origin. Leave out --units or --up to have it moved there.")

    measures = f"{size[0]:.3g} m wide, {size[1]:.3g} m deep and {size[2]:.3g} m high"
    remarks = [f"The set has {counted(len(imported), 'piece')}, and is {measures}."]
    if placement.choices:
        remarks.append(f"It was read as {placement.choices}. If that is wrong, give --units and --up.")
    floor = show.document.floor
    if not floor.chosen and design.id == show.document.sets[0].id:
        is_stage = min(width, depth) >= _LEAST_ACTING_M
        floor = Floor(width_m=round(width, 3), depth_m=round(depth, 3)) if is_stage else DEFAULT_FLOOR
    if units and up and size.max() < _LEAST_ACTING_M and show.document.scale > 1:
        remarks.append("That is tiny for a stage. For a file drawn at the model's size, load it with --units alone.")
    if not np.allclose(placement.stage_from_file, design.stage_from_file):  # where pieces were put no longer holds
        design = design.changed(pieces=[p.changed(stance=None) if p.is_the_files else p for p in design.pieces])
        scenes = show.document.scenes
        show = show.changed(
            scenes=[s.changed(arrangement=s.arrangement.without(p.id for p in imported)) for s in scenes]
        )
    design = design.changed(units=units, up=up, stage_from_file=placement.stage_from_file.tolist())
    return Edit(with_design(with_key_views(show, ()), design).changed(floor=floor), tuple(remarks))


def resize_stage(show: Show, width_m: float, depth_m: float) -> Show:
    return with_key_views(show, ()).changed(floor=Floor(width_m=width_m, depth_m=depth_m, chosen=True))


def rescale(show: Show, scale: float) -> Show:
    """A file that was drawn at the model's size stands for another size of set at another scale."""
    before, show = show.document.scale, at_scale(show, scale)
    first_scenes = {scene.set: number for number, scene in reversed(list(enumerate(show.document.scenes, 1)))}
    for design in (design for design in show.document.sets if design.id in first_scenes):
        if meshes := [show.mesh_of(piece) for piece in design.pieces if piece.is_the_files]:
            mesh, suffix = Mesh.joined(meshes), PurePath(design.file_name).suffix.lower()
            old, new = (place_set(mesh, suffix, each, design.units, design.up) for each in (before, scale))
            if not np.allclose(old.stage_from_file, new.stage_from_file):
                show = convert_set(show, None, None, first_scenes[design.id]).show
    return show


def with_a_set(show: Show, scene: int) -> tuple[Show, SetDesign]:
    """The scene's set, made empty if it has none. A show's first set is every scene's."""
    if design := show.design(scene):
        return show, design
    if show.document.sets:
        return with_a_set(new_set(show, scene), scene)
    design = SetDesign(id=new_id("set"))
    return show.changed(sets=(design,), scenes=[each.changed(set=design.id) for each in show.document.scenes]), design


def with_design(show: Show, design: SetDesign) -> Show:
    """In place of the set with that id. Nothing is kept of the pieces that it no longer has."""
    return _with_sets(show, [design if old.id == design.id else old for old in show.document.sets])


def use_set(show: Show, scene: int, design: str | None) -> Show:
    """None is a bare stage."""
    return change_scene(show, scene, set=design)


def new_set(show: Show, scene: int, copied: bool = False) -> Show:
    """Give the scene a set of its own: an empty one, or a copy of what it has now."""
    design, own, titles = show.design(scene), show.scene(scene).arrangement, {d.title for d in show.document.sets}
    if design and copied:
        pieces = [p for p in design.pieces if p.id not in own.struck]
        design = design.changed(
            pieces=[p.changed(id=new_id("piece"), stance=own.stances.get(p.id, p.stance)) for p in pieces]
        )
    else:
        design = SetDesign(id="")
    name = next(name for number in count(len(titles) + 1) if (name := f"Set {number}") not in titles)
    design = design.changed(id=new_id("set"), name=name)
    return use_set(show.changed(sets=(*show.document.sets, design)), scene, design.id)


def rename_set(show: Show, scene: int, name: str) -> Show:
    show, design = with_a_set(show, scene)
    if not (name := " ".join(name.split())):
        raise ArstageError("Give the set a name, such as 'The garden'.")
    if any(folded(other.title) == folded(name) for other in show.document.sets if other.id != design.id):
        raise ArstageError(f"There is a set called '{name}' already. Choose another name.")
    return with_design(show, design.changed(name=name))


def delete_set(show: Show, design: str) -> Show:
    """The scenes that had it are left with a bare stage."""
    show = show.changed(scenes=[s.changed(set=None) if s.set == design else s for s in show.document.scenes])
    return _with_sets(show, [other for other in show.document.sets if other.id != design])


def _with_sets(show: Show, sets: Sequence[SetDesign]) -> Show:
    before, after = ([piece for design in each for piece in design.pieces] for each in (show.document.sets, sets))
    unused = {name for p in before for name in (p.vertices, p.faces)} - {
        n for p in after for n in (p.vertices, p.faces)
    }
    gone = {piece.id for piece in before} - {piece.id for piece in after}
    scenes = [s.changed(arrangement=s.arrangement.without(gone)) if gone else s for s in show.document.scenes]
    assets = {name: data for name, data in show.assets.items() if name not in unused}
    return Show(show.document.changed(sets=sets, scenes=scenes), assets)
