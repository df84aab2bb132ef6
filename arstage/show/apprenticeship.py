"""Setting the apprentice to work on a show."""

from collections.abc import Sequence

from arstage.apprentice.advice import moment_at
from arstage.apprentice.blocker import Blocker
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.moment import Moment
from arstage.apprentice.prompt_copy import PromptCopy
from arstage.base.errors import ArstageError
from arstage.base.progress import Progress, unwatched
from arstage.blocking.ground import Ground
from arstage.blocking.moves import Move, OnLine
from arstage.blocking.performance import Performance, cues_of_moves
from arstage.show.edits import Directed, change_scene, end_of_line, withdrawn
from arstage.show.move_lists import by_line
from arstage.show.show import Show


def prompt_copy(show: Show, scene: int) -> PromptCopy:
    earlier = [line.id for before in show.document.scenes[: scene - 1] for line in before.lines]
    return PromptCopy(show.book(scene), show.document.brief, earlier, show.scene(scene).struck)


def without_suggestions(show: Show, scene: int) -> Show:
    """Takes out the apprentice's moves, except those that the director has accepted."""
    return withdrawn(show, scene, {move.id for move in show.scene(scene).moves if move.is_suggested})


def block_scene(
    show: Show, scene: int, book: Rulebook, ground: Ground | None = None, progress: Progress = unwatched
) -> Directed:
    """In place of the apprentice's earlier moves."""
    if not show.scene(scene).lines:
        raise ArstageError("The apprentice blocks from the lines, and this scene has none. Load a script first.")
    show, ground = without_suggestions(show, scene), ground or Ground(show.stage(scene))
    played, house = show.scene(scene), House.of(ground, show.document.theatre).played_to
    kept = sorted(move.id for move in played.moves if move.origin != "script")  # which may have had an id from here
    blocker = Blocker(book, house, prompt_copy(show, scene), " ".join([played.id, *kept]), progress)
    performance = Performance(ground, show.book(scene), blocker)
    parts = blocker.leading, by_line(played.moves), blocker.following
    moves = [m for line in (None, *(line.id for line in played.lines)) for part in parts for m in part.get(line, ())]
    plain, show = show, change_scene(show, scene, moves=tuple(moves))
    added = tuple(move for move in moves if move.is_suggested)
    return Directed(show, performance, added, _spoilt(plain, scene, performance))


def _spoilt(plain: Show, scene: int, performance: Performance) -> tuple[str, ...]:
    """The given moves that the apprentice's have made impossible. It tries to leave none."""
    failed = [m for m in plain.scene(scene).moves if (own := performance.outcomes[m.id]).impossible and not own.missing]
    were = plain.performance(scene, performance.company.ground).outcomes if failed else {}
    return tuple(
        f'"{plain.telling().move(move)}" can no longer be done. {performance.outcomes[move.id].remark}'
        for move in failed
        if not were[move.id].impossible
    )


def moment_in(show: Show, scene: int, performance: Performance, line: str | None, word: int = 0) -> Moment:
    """The performance must reach that line."""
    house = House.of(performance.company.ground, show.document.theatre).played_to
    copy = prompt_copy(show, scene)
    beats = [beat for beat in performance.beats if beat.line is None or beat.line.id in copy.index]
    if not (moment := moment_at(house, copy, beats, line, word)):
        raise ArstageError("Nobody is on stage there.")
    return moment


def with_suggestion(show: Show, scene: int, line: str, moves: Sequence[Move]) -> Show:
    """In place of the apprentice's other moves at the start of that line."""
    played = show.scene(scene)
    cues = cues_of_moves(played.moves)
    there = (move for move in played.moves if move.is_suggested and cues[move.id] == (line, 0))
    show = withdrawn(show, scene, {move.id for move in there if move.action.kind != "aim"})
    played, at = show.scene(scene), end_of_line(show.scene(scene), line)
    return change_scene(show, scene, moves=(*played.moves[:at], *moves, *played.moves[at:]))


def keep_move(show: Show, scene: int, move_id: str) -> Show:
    """Accept one of the apprentice's, so that blocking the scene again leaves it."""
    played = show.scene(scene)
    old = next(move for move in played.moves if move.id == move_id)
    kept = old.changed(why=old.why and old.why.changed(kept=True))
    return change_scene(show, scene, moves=tuple(kept if move is old else move for move in played.moves))


def start_afresh(show: Show, scene: int) -> Show:
    """Without the apprentice's moves, or any memory of those that were turned down."""
    show = without_suggestions(show, scene)
    return change_scene(show, scene, struck=tuple(m for m in show.scene(scene).struck if m.origin != "apprentice"))


def refuse(show: Show, scene: int, line: str, move: Move) -> Show:
    """A move that was only proposed is not proposed on that line again."""
    return change_scene(show, scene, struck=(*show.scene(scene).struck, move.changed(anchor=OnLine(line=line))))
