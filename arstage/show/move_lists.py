"""Lists of moves, kept sound while they are thinned, sorted and merged: each hangs only on one before it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, TypeVar, cast

from arstage.base.records import Record
from arstage.blocking.lines import Line
from arstage.blocking.moves import AtStart, ByMove, Exit, Feel, Move, OnLine, Pursue

Saved = TypeVar("Saved")


def cue_on(line: str | None) -> AtStart | OnLine:
    return OnLine(line=line) if line else AtStart()


def by_line(moves: Iterable[Move]) -> dict[str | None, list[Move]]:
    """In their own order. None is the opening of the scene."""
    lines: dict[str, str | None] = {}
    grouped: dict[str | None, list[Move]] = {}
    for move in moves:
        anchor = move.anchor
        lines[move.id] = lines.get(anchor.move) if isinstance(anchor, ByMove) else getattr(anchor, "line", None)
        grouped.setdefault(lines[move.id], []).append(move)
    return grouped


def in_line_order(lines: Sequence[Line], moves: Iterable[Move]) -> list[Move]:
    grouped = by_line(moves)
    return [move for line in (None, *(line.id for line in lines)) for move in grouped.get(line, ())]


def rehung(moves: Iterable[Move], former: Iterable[Move]) -> list[Move]:
    """One that hangs on a `former` move, which is no longer before it, takes over that move's cue."""
    cues, sound = {move.id: move.anchor for move in former}, dict[str, Move]()
    for move in moves:
        anchor = move.anchor
        while isinstance(anchor, ByMove) and anchor.move not in sound:
            anchor = cues.get(anchor.move) or AtStart()
        sound[move.id] = move if anchor is move.anchor else move.changed(anchor=anchor)
    return list(sound.values())


def without(moves: Sequence[Move], ids: Collection[str]) -> list[Move]:
    return rehung((move for move in moves if move.id not in ids), moves)


def follow(present: set[str], move: Move) -> None:
    """Keep up with who is on stage. The apprentice brings nobody on, though it may look at them or aim them first."""
    action = move.action
    if isinstance(action, Exit) or (isinstance(action, Pursue) and action.leader not in present):
        present.discard(move.character)
    elif not isinstance(action, Feel) and move.origin != "apprentice":
        present.add(move.character)


def with_ids(value: Saved, ids: Mapping[str, str]) -> Saved:
    """With these ids replaced, in whatever field they stand."""
    changed: Any = value
    if isinstance(value, str):
        changed = ids.get(value, value)
    elif isinstance(value, Record):
        fields = {name: new for name, old in value if (new := with_ids(old, ids)) != old}
        changed = value.model_copy(update=fields) if fields else value
    elif isinstance(value, tuple):
        changed = tuple(with_ids(each, ids) for each in value)
    elif isinstance(value, dict):
        changed = {key: with_ids(each, ids) for key, each in value.items()}
    return cast(Saved, changed)


def merged(old: Sequence[Move], struck: Sequence[Move], read: Sequence[Move]) -> list[Move]:
    """One line's moves, with the script's as they are now `read`.

    Those that it had before keep their ids and places among the director's, and those that were struck stay out.
    """
    if not (old or struck):
        return list(read)
    ids = _old_ids([move for move in old if move.origin == "script"], struck, read)
    fresh = {move.id: move for move in with_ids(tuple(read), ids)}
    out, others = {move.id for move in struck}, {move.id for move in old if move.origin != "script"}
    out -= {move.id for move in old} - others
    moves = [move for move in old if move.id in others or move.id in fresh]
    at = 0
    for move in fresh.values():
        place = next((place for place, kept in enumerate(moves) if kept.id == move.id), None)
        if place is None and move.id not in out:
            moves.insert(place := at, move)
        elif place is not None and move.id not in out:
            was = moves[place]
            keeps_cue = getattr(was.anchor, "move", None) in others or getattr(move.anchor, "move", None) in out
            moves[place] = was.changed(action=move.action, words=move.words, anchor=(was if keeps_cue else move).anchor)
        at = at if place is None else max(at, place + 1)
    return rehung(moves, [*fresh.values(), *(move for move in old if move.id not in fresh)])


def _old_ids(live: Sequence[Move], struck: Sequence[Move], read: Sequence[Move]) -> dict[str, str]:
    """The move that each was: a struck one that is the same, or else a live one, or else a struck one like it."""

    def kind(move: Move) -> tuple[str, str]:
        return move.character, getattr(move.action, "business", move.action.kind)

    ids: dict[str, str] = {}
    struck = [move for move in struck if all(move.id != other.id for other in live)]

    def pair_struck(exactly: bool) -> None:
        for gone in (gone for gone in struck if gone.id not in ids.values()):
            alike = [move for move in read if move.id not in ids and kind(move) == kind(gone)]
            alike = [move for move in alike if move.action == gone.action or not exactly]
            if alike:
                ids[max(alike, key=lambda move: move.words == gone.words).id] = gone.id

    pair_struck(exactly=True)
    rest = [move for move in read if move.id not in ids]
    for was, now, size in SequenceMatcher(None, [*map(kind, live)], [*map(kind, rest)], False).get_matching_blocks():
        ids |= {rest[now + step].id: live[was + step].id for step in range(size)}
    pair_struck(exactly=False)
    return ids
