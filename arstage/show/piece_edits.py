"""Edits of a set's pieces. With `here`, an edit is to one scene's arrangement alone."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.furniture import plain_name
from arstage.blocking.moves import FARTHEST_M
from arstage.script.names import ORDINALS
from arstage.show.edits import change_scene
from arstage.show.layout import Thing, free_place, thing_of
from arstage.show.set_edits import with_a_set, with_design
from arstage.show.sets import SetPiece
from arstage.show.show import Show
from arstage.stage.shapes import CATALOGUE, Kind, Shape
from arstage.stage.stance import Stance

_ROOM_MARGIN_M = 0.2


def add_piece(show: Show, scene: int, kind: Kind, stance: Stance | None = None, here: bool = False) -> Show:
    """With no stance, at its usual size where there is room. It becomes the set's last piece."""
    entry = CATALOGUE[kind]
    stance = stance or Stance.of((*free_place(show, scene, entry.size), 0), entry.size)
    return add_parts(
        show, scene, [SetPiece(id="", name=entry.name, shape=Shape(kind=kind), stance=stance, virtual=True)], here
    )


def add_room(show: Show, scene: int, here: bool = False) -> Show:
    """Three walls round the stage, with a doorway in each."""
    floor, (_, thick, high) = show.document.floor, CATALOGUE["doorway"].size
    half, depth = (max(size - _ROOM_MARGIN_M, 2 * thick) for size in (floor.width_m / 2, floor.depth_m))
    walls = {
        "back wall": Stance.of((0, depth, 0), (2 * half + thick, thick, high)),
        "left wall": Stance.of((half, depth / 2, 0), (depth, thick, high), -90),
        "right wall": Stance.of((-half, depth / 2, 0), (depth, thick, high), 90),
    }
    for name, stance in walls.items():
        wall = SetPiece(id="", name=name, shape=Shape(kind="doorway"), stance=stance, virtual=True)
        show = add_parts(show, scene, [wall], here)
    return show


def copy_piece(show: Show, scene: int, piece: str, here: bool = False) -> Show:
    """The copy's parts become the set's last pieces."""
    thing = found(show, scene, piece)
    stance = thing.stance
    beside = Stance.of(stance.at((1 + 0.2 / stance.size[0], 0, 0)), stance.size, stance.turn_deg)
    if not show.stage(scene).holds(beside.at((0, 0, 0))):
        beside = beside.changed(place=(*free_place(show, scene, stance.size), stance.place[2]))
    copies = [
        part.changed(stance=own.carried(stance, beside), virtual=True, name_in_file="")
        for part, own in zip(thing.parts, thing.stances, strict=True)
    ]
    return add_parts(show, scene, copies, here)


def place_piece(show: Show, scene: int, piece: str, stance: Stance, here: bool = False) -> Show:
    """Move, turn or resize it. One that has its own place in this scene is changed in this scene alone."""
    thing, own = found(show, scene, piece), show.scene(scene).arrangement
    if stance == thing.stance:
        return show
    if max(map(abs, stance.place)) > FARTHEST_M or max(stance.size) > 2 * FARTHEST_M:
        raise ArstageError(f"That would put the {thing.name} far outside the theatre.")
    stances = {part: old.carried(thing.stance, stance) for part, old in zip(thing.ids, thing.stances, strict=True)}
    if here or thing.is_rearranged:
        return change_scene(show, scene, arrangement=own.changed(stances=own.stances | stances))
    return change_parts(show, scene, thing, lambda part: part.changed(stance=stances[part.id]))


def put_back(show: Show, scene: int, piece: str) -> Show:
    """As the set has it, if this scene had it struck or elsewhere; or else, as the set's file has it."""
    thing = found(show, scene, piece)
    if thing.is_struck or thing.is_rearranged:
        return change_scene(show, scene, arrangement=show.scene(scene).arrangement.without(thing.ids))
    return change_parts(show, scene, thing, lambda part: part.changed(stance=None) if part.is_the_files else part)


def delete_piece(show: Show, scene: int, piece: str, here: bool = False) -> Show:
    """With `here`, it is struck from this scene."""
    thing, own = found(show, scene, piece), show.scene(scene).arrangement
    if here:
        return change_scene(
            show, scene, arrangement=own.changed(struck=tuple(dict.fromkeys((*own.struck, *thing.ids))))
        )
    show, design = with_a_set(show, scene)
    return with_design(show, design.changed(pieces=[part for part in design.pieces if part.id not in thing.ids]))


def mark_virtual(show: Show, scene: int, piece: str, virtual: bool) -> Show:
    return change_parts(show, scene, found(show, scene, piece), lambda part: part.changed(virtual=virtual))


def reshape_piece(show: Show, scene: int, piece: str, **fields: Any) -> Show:
    """The fields are those of its `Shape`."""
    thing = found(show, scene, piece)
    if not (shape := thing.shape):
        raise ArstageError(f"The {thing.name} has the shape that the set's file gives it.")
    return change_parts(show, scene, thing, lambda part: part.changed(shape=shape.changed(**fields)))


def found(show: Show, scene: int, piece: str) -> Thing:
    if thing := thing_of(show, scene, piece):
        return thing
    raise ArstageError("That piece is no longer in this scene's set.")


def change_parts(show: Show, scene: int, thing: Thing, change: Callable[[SetPiece], SetPiece]) -> Show:
    show, design = with_a_set(show, scene)
    return with_design(show, design.changed(pieces=[change(p) if p.id in thing.ids else p for p in design.pieces]))


def add_parts(show: Show, scene: int, parts: Sequence[SetPiece], here: bool) -> Show:
    """With new ids, and a number after the name if that is taken."""
    show, design = with_a_set(show, scene)
    taken = [f"{plain_name(name)} " for name in (*(piece.name for piece in design.pieces), *show.document.names)]
    old = plain_name(parts[0].name)
    stem = old.rstrip("0123456789 ") or old
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    if len(parts) > 1:  # directions would take `sofa 2 back` for a part of `sofa`
        names = (f"{word} {stem}" for word in chain(ORDINALS[1:], map("copy {} of".format, count(1))))
    name = next(name for name in names if not any(other.startswith(f"{name} ") for other in taken))
    new = [part.changed(id=new_id("piece"), name=name + plain_name(part.name)[len(old) :]) for part in parts]
    show = with_design(show, design.changed(pieces=(*design.pieces, *new)))
    for number, other in enumerate(show.document.scenes, 1):
        if here and number != scene and other.set == design.id:
            struck = (*other.arrangement.struck, *(part.id for part in new))
            show = change_scene(show, number, arrangement=other.arrangement.changed(struck=struck))
    return show
