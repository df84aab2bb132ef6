"""Thins a list of moves of what an edit elsewhere has left with no point."""

from collections.abc import Collection, Sequence

from arstage.blocking.moves import Attend, Enter, Exit, Move, Stand
from arstage.show.move_lists import by_line, follow, rehung, with_ids, without


def without_people(moves: Sequence[Move], gone: Collection[str]) -> list[Move]:
    """Every move that names one of them goes. A look that they shared is left to the others."""
    thinned = (_with_lookers_but(move, gone) for move in moves)
    return rehung((move for move in thinned if move and move.characters().isdisjoint(gone)), moves)


def without_strays(moves: Sequence[Move]) -> list[Move]:
    """The apprentice has nothing to suggest for someone whom neither the script nor the director has in the scene."""
    given = {who for move in moves if not move.is_suggested for who in move.characters()}
    return without(moves, {move.id for move in moves if not move.characters() <= given})


def without_looks(moves: Sequence[Move], lines: Collection[str]) -> list[Move]:
    """The apprentice's, on lines that are no longer said by the person whom everyone was turning to."""
    there = (move for line, own in by_line(moves).items() if line in lines for move in own)
    return without(moves, {move.id for move in there if move.is_suggested and move.action.kind in ("attend", "look")})


def as_one(moves: Sequence[Move], merged: Collection[str]) -> list[Move]:
    """Two who have become one do not enter twice, leave twice, or go up to each other."""
    present, needed = set[str](), list[Move]()
    for move in moves:
        who, action = move.character, move.action
        if isinstance(action, Attend):
            needed += filter(None, [_with_lookers_but(move, () if action.thing else (who,))])
            continue
        is_again = isinstance(action, Enter | Stand) if who in present else isinstance(action, Exit)
        if who not in merged or not ((is_again and move.origin == "script") or _is_about_oneself(move)):
            needed.append(move)
            follow(present, move)
    return rehung(needed, moves)


def _is_about_oneself(move: Move) -> bool:
    is_the_reason = move.why is not None and move.why.other == move.character
    return is_the_reason or with_ids(move.action, {move.character: ""}) != move.action


def _with_lookers_but(move: Move, gone: Collection[str]) -> Move | None:
    """Each of them once. None if nobody is left to look."""
    if not isinstance(action := move.action, Attend):
        return move
    lookers = tuple(who for who in dict.fromkeys(action.lookers) if who not in gone)
    if lookers == action.lookers or not lookers:
        return move if lookers else None
    owner = lookers[0] if action.thing and move.character in gone else move.character
    return move.changed(character=owner, action=action.changed(lookers=lookers))
