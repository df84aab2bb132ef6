"""Setting the apprentice to work on a show."""

from collections.abc import Collection

from arstage.apprentice.blocker import Blocker
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.prompt_copy import PromptCopy
from arstage.base.errors import ArstageError
from arstage.base.progress import Progress, unwatched
from arstage.blocking.ground import Ground
from arstage.blocking.moves import Move
from arstage.blocking.performance import Performance
from arstage.show.edits import Directed, change_scene, lines_of_moves
from arstage.show.move_edits import remove_moves
from arstage.show.show import Show


def prompt_copy(show: Show, scene: int) -> PromptCopy:
    earlier = [line.id for before in show.document.scenes[: scene - 1] for line in before.lines]
    return PromptCopy(show.book(scene), show.document.brief, earlier, show.scene(scene).struck)


def without_suggestions(show: Show, scene: int, lines: Collection[str | None] | None = None) -> Show:
    """Takes out the apprentice's moves, on those lines or on all, except those that the director has accepted."""
    played = show.scene(scene)
    line_of = lines_of_moves(played)
    ids = {move.id for move in played.moves if move.is_suggested and (lines is None or line_of[move.id] in lines)}
    return change_scene(remove_moves(show, scene, ids), scene, struck=played.struck) if ids else show


def block_scene(
    show: Show, scene: int, book: Rulebook, ground: Ground | None = None, progress: Progress = unwatched
) -> Directed:
    """In place of the apprentice's earlier moves."""
    if not show.scene(scene).lines:
        raise ArstageError("The apprentice blocks from the lines, and this scene has none. Load a script first.")
    show, ground = without_suggestions(show, scene), ground or Ground(show.stage(scene))
    played, house = show.scene(scene), House.of(ground, show.document.theatre)
    kept = sorted(move.id for move in played.moves if move.origin != "script")  # which may have had an id from here
    blocker = Blocker(book, house, prompt_copy(show, scene), " ".join([played.id, *kept]), progress)
    performance = Performance(ground, show.book(scene), blocker)
    given: dict[str | None, list[Move]] = {}
    for move, line in zip(played.moves, lines_of_moves(played).values(), strict=True):
        given.setdefault(line, []).append(move)
    parts = blocker.leading, given, blocker.following
    moves = [m for line in (None, *(line.id for line in played.lines)) for part in parts for m in part.get(line, ())]
    show = change_scene(show, scene, moves=tuple(moves))
    return Directed(show, performance, tuple(move for move in moves if move.is_suggested))
