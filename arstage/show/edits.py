"""Every change to a show, for the command line and the window alike. Each returns a new show, or raises."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.directions import folded, understand
from arstage.blocking.ground import Ground
from arstage.blocking.moves import AtStart, ByMove, Character, Move
from arstage.blocking.performance import Performance
from arstage.figures.figure import COLOURS, HAIR_COLOURS, SKIN_TONES
from arstage.show.document import Document, Floor, Scene, characters_in
from arstage.show.show import Show

DEFAULT_SCALE = 25.0
DEFAULT_FLOOR = Floor(width_m=12, depth_m=9)
_HEIGHTS_M = (1.72, 1.8, 1.67, 1.77, 1.7, 1.83, 1.65, 1.75)


@dataclass(frozen=True)
class Edit:
    show: Show
    remarks: tuple[str, ...] = ()  # what the user should be told


@dataclass(frozen=True)
class Directed:
    show: Show
    performance: Performance
    moves: tuple[Move, ...]  # the new ones


def empty_show(title: str) -> Show:
    return Show(Document(title=title, scale=DEFAULT_SCALE, floor=DEFAULT_FLOOR, scenes=(Scene(id=new_id("scene")),)))


def set_cast(show: Show, names: Sequence[str]) -> Edit:
    """Those already in the cast keep their looks and moves. Anyone left out is dropped, unless they have moves."""
    wanted = {folded(name): " ".join(name.split()) for name in names}
    if len(wanted) < len(names):
        repeated = next(name for index, name in enumerate(names) if folded(name) in map(folded, names[:index]))
        raise ArstageError(f"{repeated.strip()} is in the cast twice. Give each character a name of their own.")
    known = {folded(character.name): character for character in show.document.cast}
    busy = {who for scene in show.document.scenes for move in scene.moves for who in characters_in(move)}
    kept = [character for key, character in known.items() if key not in wanted and character.id in busy]
    cast: list[Character] = []
    for key, name in wanted.items():
        cast.append(known[key].changed(name=name) if key in known else _newcomer(name, [*known.values(), *cast]))
    remarks = tuple(f"{character.name} has moves, and so stays in the cast." for character in kept)
    return Edit(show.changed(cast=(*cast, *kept)), remarks)


def direct(show: Show, scene: int, sentences: Sequence[str], ground: Ground | None = None) -> Directed:
    """Add each sentence after the scene's last move: all of them, or none."""
    moves = list(show.scene(scene).moves)
    for sentence in sentences:
        direction = understand(sentence, show.document.cast)
        anchor = ByMove(kind="with" if direction.meanwhile else "after", move=moves[-1].id) if moves else AtStart()
        who, words = direction.character.id, " ".join(sentence.split())
        moves.append(Move(id=new_id("move"), character=who, action=direction.action, anchor=anchor, words=words))
    added = tuple(moves[len(show.scene(scene).moves) :])
    show = change_scene(show, scene, moves=tuple(moves))
    performance = show.performance(scene, ground)
    for move in added:
        if (outcome := performance.outcomes[move.id]).impossible:
            raise ArstageError(f'Cannot follow "{move.words}": {outcome.remark}')
    return Directed(show, performance, added)


def take_back(show: Show, scene: int) -> Edit:
    """Remove the scene's last move, on which no other can hang."""
    moves = show.scene(scene).moves
    if not moves:
        raise ArstageError("This scene has no moves to take back.")
    return Edit(change_scene(show, scene, moves=moves[:-1]), (f'Took back "{moves[-1].words}".',))


def change_scene(show: Show, number: int, **fields: Any) -> Show:
    scene = show.scene(number)
    return show.changed(scenes=tuple(s.changed(**fields) if s is scene else s for s in show.document.scenes))


def _newcomer(name: str, company: Sequence[Character]) -> Character:
    taken = [character.colour for character in company]
    colour = min(COLOURS, key=taken.count)
    number = COLOURS.index(colour) + len(COLOURS) * taken.count(colour)
    skin, hair = SKIN_TONES[number % len(SKIN_TONES)], HAIR_COLOURS[number % len(HAIR_COLOURS)]
    height_m = _HEIGHTS_M[number % len(_HEIGHTS_M)]
    return Character(id=new_id("character"), name=name, colour=colour, skin=skin, hair=hair, height_m=height_m)
