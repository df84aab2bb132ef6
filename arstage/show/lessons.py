"""What an edit says about the apprentice's moves."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.learning import correction_of, verdict_on
from arstage.apprentice.taste import Lesson
from arstage.base.errors import ArstageError
from arstage.blocking.moves import AtPoint, Cross, Move
from arstage.blocking.performance import Performance, cues_of_moves
from arstage.show.apprenticeship import moment_in
from arstage.show.show import Show

_MOST_AT_ONCE = 8  # more than this change only when a whole scene does, as on recovering unsaved work


def bears_on_the_apprentice(before: Show, after: Show, scene: int) -> bool:
    """Only an edit of the scene's moves and of nothing else is a verdict, and going back to a version is not."""
    if len(before.document.scenes) != len(after.document.scenes):
        return False
    was, now = before.scene(scene), after.scene(scene)
    if not any(move.why for move in (*was.moves, *now.moves, *now.struck)):
        return False
    blocked = was.model_copy(update={"moves": now.moves, "struck": now.struck})
    scenes = tuple(blocked if each is was else each for each in before.document.scenes)
    is_all = before.document.model_copy(update={"scenes": scenes}) == after.document
    return is_all and not any(kept.struck == now.struck and _are_among(now.moves, kept.moves) for kept in now.versions)


def lessons_from(book: Rulebook, before: Show, after: Show, scene: int, performance: Performance) -> list[Lesson]:
    """`performance` is of the scene as it was, or of one that differs only from the edited line on."""
    was, now, tell = before.scene(scene), after.scene(scene), before.telling().move
    old, new = ({move.id: move for move in played.moves} for played in (was, now))
    struck = {move.id for move in was.struck}
    rejected = [move for move in now.struck if move.why and move.id not in struck and move.id not in new]
    accepted = [m for m in now.moves if m.why and m.why.kept and not m.turn and not _is_kept(old.get(m.id))]
    if len(rejected) + len(accepted) > _MOST_AT_ONCE + len(before.document.cast):
        return []
    lessons = [verdict_on(book, move, "rejected", tell(move)) for move in rejected if move.is_numbered]
    lessons += [verdict_on(book, move, "accepted", tell(move)) for move in accepted[:1] if move.is_numbered]
    cues, new_cues = cues_of_moves(was.moves), cues_of_moves(now.moves)
    theirs = {
        (move.character, new_cues[move.id][0]): move.action.place
        for move in now.moves
        if move.origin == "director" and isinstance(move.action, Cross) and move != old.get(move.id)
    }
    for move in (
        move for move in was.moves if move.why and isinstance(move.action, Cross) and move != new.get(move.id)
    ):
        ends = getattr(move.action, "place", None), theirs.get((move.character, cues[move.id][0]))
        places = [(end.x, end.y) for end in ends if isinstance(end, AtPoint)]
        if len(set(places)) == 2:
            with suppress(ArstageError, ValueError):  # the scene has changed, and they are no longer on stage there
                moment = moment_in(before, scene, performance, *cues[move.id])
                lessons.append(correction_of(book, moment, move, np.array(places), tell(move)))
    return lessons


def _are_among(moves: Sequence[Move], others: Sequence[Move]) -> bool:
    by_id = {move.id: move for move in others}
    return all(move == by_id.get(move.id) for move in moves)


def _is_kept(move: Move | None) -> bool:
    return bool(move and move.why and move.why.kept)
