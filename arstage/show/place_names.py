"""The names of pieces and of spots on the floor. A new name is carried into every move that used the old one."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from arstage.base.errors import ArstageError
from arstage.base.records import Record
from arstage.blocking.furniture import pieces_named, plain_name
from arstage.blocking.grammar.vocabulary import standard_vocabulary
from arstage.blocking.moves import AtPiece, AtPoint, Move
from arstage.show.layout import free_place, is_part_of
from arstage.show.piece_edits import change_parts, found
from arstage.show.sets import SetDesign
from arstage.show.show import Show
from arstage.stage.mesh import Mesh
from arstage.stage.stage import AREAS, Piece

_LONGEST_NAME = 40
_NO_MESH = Mesh.joined([])


def rename_piece(show: Show, scene: int, piece: str, name: str) -> Show:
    thing, design = found(show, scene, piece), show.design(scene)
    assert design
    if (name := _tidied(name)) == thing.name:
        return show
    others = [plain_name(other.name) for other in design.pieces if other.id not in thing.ids]
    _check_free(show, name, others, alias_of=thing.name)
    own = {part.name: name + plain_name(part.name)[len(thing.name) :] for part in thing.parts}

    def renamed(used: str) -> str:
        meant = [] if used in show.document.names else _pieces_meant(used, design)
        if not meant or not own.keys() >= set(meant):
            return used
        return own[meant[0]] if len(meant) == 1 and plain_name(meant[0]) != thing.name else name

    names = dict(show.document.names)
    if not any(_pieces_meant(thing.name, other) for other in show.document.sets if other.id != design.id):
        names = {alias: _carried(meaning, renamed) for alias, meaning in names.items()}
    names.pop(name, None)
    scenes = [_carried(each, renamed) if each.set == design.id else each for each in show.document.scenes]
    return change_parts(
        show.changed(scenes=scenes, names=names),
        scene,
        thing,
        lambda p: p.changed(name=own[p.name], name_in_file="" if p.shape else p.name_in_file or p.name),
    )


def spots_of(show: Show) -> dict[str, AtPoint]:
    return {name: meaning for name, meaning in show.document.names.items() if isinstance(meaning, AtPoint)}


def add_spot(show: Show, scene: int, name: str) -> Show:
    """Near the middle of the stage. It becomes the last of the show's names."""
    _check_free(show, name := _tidied(name), _all_pieces(show))
    x, y = free_place(show, scene, (0.2, 0.2, 1.8))
    taken = {(spot.x, spot.y) for spot in spots_of(show).values()}
    x = next(along for step in count() if ((along := round(x + step, 1)), y) not in taken)
    return move_spot(show, name, x, y)


def move_spot(show: Show, name: str, x: float, y: float) -> Show:
    return show.changed(names=show.document.names | {name: AtPoint(x=round(x, 3), y=round(y, 3))})


def rename_spot(show: Show, old: str, name: str) -> Show:
    if (name := _tidied(name)) == old:
        return show
    _check_free(show, name, _all_pieces(show))
    names = {name if key == old else key: meaning for key, meaning in show.document.names.items()}
    scenes = [_carried(scene, lambda used: name if used == old else used) for scene in show.document.scenes]
    return show.changed(names=names, scenes=scenes)


def forget_spot(show: Show, name: str) -> Show:
    return show.changed(names={key: meaning for key, meaning in show.document.names.items() if key != name})


def _tidied(name: str) -> str:
    name = plain_name(name).removeprefix("the ")
    if not any(map(str.isalpha, name)) or len(name) > _LONGEST_NAME:
        raise ArstageError("Give it a short name that a direction can use, such as 'stove' or 'high table'.")
    if not name.replace(" ", "").replace("'", "").isalnum():
        raise ArstageError("A name can have only letters, numbers and spaces, so that a direction can use it.")
    return name


def _all_pieces(show: Show) -> list[str]:
    return [plain_name(piece.name) for design in show.document.sets for piece in design.pieces]


def _check_free(show: Show, name: str, pieces: Sequence[str], alias_of: str | None = None) -> None:
    """A piece may take a name that the director has already given it, as `alias_of`."""
    meaning, people = show.document.names.get(name), [plain_name(member.name) for member in show.document.cast]
    is_given = meaning is not None and not (isinstance(meaning, AtPiece) and meaning.piece == alias_of)
    if name in pieces or is_given or name in people or name.upper() in AREAS:
        raise ArstageError(f"The name '{name}' is in use already. Choose another, or add a number.")
    if other := next((other for other in pieces if is_part_of(name, other) or is_part_of(other, name)), None):
        raise ArstageError(
            f"A direction would take '{name}' and '{other}' for parts of one piece. Start the name with another word."
        )


def _pieces_meant(name: str, design: SetDesign) -> list[str]:
    """As `Company.known_as` reads a name. `door` is any doorway, whatever the pieces are called."""
    pieces, vocabulary = [Piece(piece.name, _NO_MESH) for piece in design.pieces], standard_vocabulary()
    readings = (name, name.rpartition(" ")[2], *vocabulary.synonyms.get(vocabulary.kind_of(name) or "", ()))
    meant = next(filter(None, (pieces_named(reading, pieces) for reading in readings)), list[Piece]())
    return [] if name == "door" else [piece.name for piece in meant]


def _carried_into(move: Move, renamed: Callable[[str], str]) -> Move:
    """The apprentice's account of a move names the seat too."""
    if (action := _carried(move.action, renamed)) is move.action:
        return move
    why, seat = move.why, getattr(move.action, "target", None)
    if why and isinstance(seat, AtPiece):
        why = why.changed(doing=why.doing.replace(f"the {seat.piece}", f"the {action.target.piece}"))
    return move.changed(action=action, why=why)


def _carried(value: Any, renamed: Callable[[str], str]) -> Any:
    """A record with every piece that it names renamed. What has not changed is the same object."""
    if isinstance(value, AtPiece):
        old = plain_name(value.piece)
        return value if (new := renamed(old)) == old else value.changed(piece=new)
    if isinstance(value, Move):
        return _carried_into(value, renamed)
    if isinstance(value, tuple) and value and isinstance(value[0], Record):
        items = tuple(_carried(item, renamed) for item in value)
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    if isinstance(value, Record):
        fields = {field: new for field, old in value.__dict__.items() if (new := _carried(old, renamed)) is not old}
        return value.changed(**fields) if fields else value
    return value
