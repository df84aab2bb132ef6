"""The prop that a character has in hand when first seen in a scene. It is a move, like any other use of a prop."""

import re

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.text import folded
from arstage.blocking.moves import ByMove, Enter, Handle, Move, Stand
from arstage.show.document import Scene
from arstage.show.edits import change_scene
from arstage.show.move_edits import remove_moves
from arstage.show.show import Show


def first_appearance(scene: Scene, who: str) -> Move | None:
    return next((m for m in scene.moves if m.character == who and isinstance(m.action, Enter | Stand)), None)


def carried_on(scene: Scene, who: str) -> Move | None:
    first = first_appearance(scene, who)
    for move in scene.moves if first else ():
        is_brought = move.character == who and isinstance(move.action, Handle) and move.action.at_hand
        if first and is_brought and (move.anchor == first.anchor or getattr(move.anchor, "move", "") == first.id):
            return move
    return None


def carry_on(show: Show, scene: int, who: str, prop: str) -> Show:
    """With no `prop`, they come empty-handed."""
    if old := carried_on(show.scene(scene), who):
        show = remove_moves(show, scene, {old.id})
    if not (prop := re.sub(r"^(?:an?|the|his|her) ", "", folded(prop))):
        return show
    moves = list(show.scene(scene).moves)
    if not (first := first_appearance(show.scene(scene), who)):
        raise ArstageError("Bring them into this scene first, and then give them the prop.")
    action, anchor = Handle(kind="take", prop=prop, at_hand=True), ByMove(kind="with", move=first.id)
    move = Move(id=new_id("move"), character=who, action=action, anchor=anchor)
    moves.insert(moves.index(first) + 1, move.changed(words=show.telling().move(move)))
    return change_scene(show, scene, moves=moves)
