"""Edits of moves that are already in a scene. One of the script's that is changed becomes the director's."""

from collections.abc import Collection
from typing import Any

from arstage.base.errors import ArstageError
from arstage.blocking.lighting.telling import cue_in_words, cue_label
from arstage.blocking.moves import Move
from arstage.show.document import Scene
from arstage.show.edits import Edit, change_scene, lines_of_moves, withdrawn
from arstage.show.light_edits import remove_cue
from arstage.show.move_lists import cue_on, in_line_order
from arstage.show.show import Show


def remove_moves(show: Show, scene: int, ids: Collection[str]) -> Show:
    """The script's and the apprentice's are remembered as struck, so that they do not come back."""
    return change_scene(withdrawn(show, scene, ids), scene, struck=_struck(show.scene(scene), ids))


def change_move(show: Show, scene: int, move_id: str, **fields: Any) -> Show:
    """With a new anchor, it takes along the moves that hang on it."""
    played = show.scene(scene)
    old = next(move for move in played.moves if move.id == move_id)
    new = old.changed(**fields)
    if new == old:
        return show
    new = new.changed(origin="director", why=None, words=show.telling().move(new.changed(why=None)))
    moves = in_line_order(played.lines, [new if move is old else move for move in played.moves])
    return change_scene(show, scene, moves=moves, struck=_struck(played, {move_id}))


def take_back(show: Show, scene: int) -> Edit:
    """Remove the last move or light cue given, or all of a request for focus. The script's own are never taken back."""
    moves = show.scene(scene).moves
    last = max(
        (move for move in reversed(moves) if move.turn or move.origin == "director"),
        key=lambda move: move.turn,
        default=None,
    )
    cue = max(show.scene(scene).lights, key=lambda cue: cue.turn, default=None)
    if cue and cue.turn > (last.turn if last else 0):
        told = f"Took back {cue_label(cue)}: {cue_in_words(cue, show.telling())}."
        return Edit(remove_cue(show, scene, cue.id), (told,))
    if last is None:
        others = " of yours to take back: those that it has are the script's" if moves else " to take back"
        others += " and the apprentice's" * any(move.origin == "apprentice" for move in moves)
        raise ArstageError(f"This scene has no moves{others}.")
    if last.origin == "apprentice":  # it is not struck, since to take a request back is no verdict on the moves
        lines = lines_of_moves(show.scene(scene))
        asked = {move.id for move in moves if move.words == last.words and lines[move.id] == lines[last.id]}
        return Edit(withdrawn(show, scene, asked), (f'Took back "{last.words}".',))
    before = getattr(last.anchor, "move", None)
    part = "the last move of " if any(move.id == before and move.words == last.words for move in moves) else ""
    return Edit(remove_moves(show, scene, {last.id}), (f'Took back {part}"{last.words}".',))


def _struck(played: Scene, ids: Collection[str]) -> tuple[Move, ...]:
    """Each hangs directly on its line, since the move that it followed may go too."""
    lines = lines_of_moves(played)
    gone = (move for move in played.moves if move.id in ids and move.origin != "director")
    return *played.struck, *(move.changed(anchor=cue_on(lines[move.id])) for move in gone)
