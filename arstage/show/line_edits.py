"""Edits of a scene's lines, and of the names that a script's directions use."""

import re
from collections.abc import Collection
from typing import Any

from pydantic import ValidationError

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.records import first_problem
from arstage.base.text import not_one_of
from arstage.blocking.furniture import pieces_named, plain_name
from arstage.blocking.moves import AtPiece, AtPoint
from arstage.blocking.stretches import speech_numbered
from arstage.show.edits import Edit, change_scene
from arstage.show.move_lists import cue_on, in_line_order, with_ids, without
from arstage.show.show import Show
from arstage.show.stale_moves import without_looks
from arstage.stage.stage import AREAS

_POINT = re.compile(r"\(?\s*([-+]?[0-9.]+)\s*,\s*([-+]?[0-9.]+)\s*\)?")


def change_line(show: Show, scene: int, number: int, **fields: Any) -> Show:
    line = speech_numbered(show.scene(scene).lines, number)
    try:
        return change_lines(show, scene, {line.id}, **fields)
    except ValidationError as error:
        raise ArstageError(f"Cannot time line {number} like that: {first_problem(error)}.") from None


def change_lines(show: Show, scene: int, ids: Collection[str], **fields: Any) -> Show:
    played = show.scene(scene)
    lines = [line.changed(**fields) if line.id in ids else line for line in played.lines]
    return change_scene(show, scene, lines=lines, moves=without_looks(played.moves, ids if fields.get("cut") else ()))


def place_move(show: Show, move_id: str, scene: int, line: str | None) -> Show:
    """Put an unplaced move, from any scene, on that line or at the opening. Those that wait for it come too."""
    waiting = [move for played in show.document.scenes for move in played.unplaced]
    family = [move for move in waiting if move.id == move_id]
    for move in waiting:
        family += [move] * any(getattr(move.anchor, "move", None) == other.id for other in family)
    show = _without_unplaced(show, {move.id for move in family})
    family[0] = family[0].changed(anchor=cue_on(line))
    # A version that was gone back to may have brought back the old ids.
    family = list(with_ids(tuple(family), {move.id: new_id("move") for move in family}))
    played = show.scene(scene)
    return change_scene(show, scene, moves=in_line_order(played.lines, [*played.moves, *family]))


def discard_move(show: Show, move_id: str) -> Show:
    """An unplaced one."""
    return _without_unplaced(show, {move_id})


def _without_unplaced(show: Show, ids: Collection[str]) -> Show:
    return show.changed(scenes=[s.changed(unplaced=without(s.unplaced, ids)) for s in show.document.scenes])


def give_name(show: Show, name: str, meaning: str, scene: int = 1) -> Edit:
    """`meaning` is a piece of the set, an area, a pair of metres, or `none` to forget the name."""
    name, stage = plain_name(name).removeprefix("the "), show.stage(scene)
    names, piece = dict(show.document.names), plain_name(meaning).removeprefix("the ")
    if not name:
        raise ArstageError("Give the name as the script has it, such as: arstage name SHOW stove fireplace")
    if piece and pieces_named(piece, stage.pieces):
        names[name], told = AtPiece(piece=piece), f"is the set's {piece}"
    elif piece == "none":
        names.pop(name, None)
        told = "has no meaning of its own"
    else:
        point = _POINT.fullmatch(meaning.strip())
        if not (point or meaning.upper() in AREAS):
            known = sorted({plain_name(piece.name) for piece in stage.pieces})
            raise ArstageError(not_one_of(meaning, known, "a piece, an area such as UL, or metres such as (1.5, 2)"))
        try:
            x, y = map(float, point.groups() if point else stage.area_centre(meaning.upper()))
            names[name], told = AtPoint(x=x, y=y), f"is at ({x:.2g}, {y:.2g})"
        except ValueError:
            raise ArstageError(f"{meaning} is not a place on the stage, in full-size metres.") from None
    return Edit(show.changed(names=names), (f"The {name} {told}.",))
