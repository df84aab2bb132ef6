"""Edits of what follows the real model: pieces, their markers, the characters' counters, and dots."""

from collections.abc import Collection, Sequence

from arstage.base.errors import ArstageError
from arstage.show.layout import Thing
from arstage.show.show import Show
from arstage.stage.markers import MarkerLayout
from arstage.stage.stance import Stance
from arstage.stage.tokens import Disc, Dot

_LEVELS = {"platform", "rostrum", "dais", "level", "landing"}
_FIXTURES = _LEVELS | {"wall", "doorway", "door", "lintel", "window", "curtains", "stairs", "step", "steps", "floor"}
_FIXTURES |= {"ceiling", "fireplace", "hall"}
_LONGEST_M, _FLATTEST_M = 4.5, 0.15


def can_move(thing: Thing) -> bool:
    """Whether a hand might slide it about the model."""
    size = thing.stance.size
    is_there = not (thing.is_struck or thing.parts[0].virtual)
    return is_there and not thing.is_any_of(_FIXTURES) and max(size) < _LONGEST_M and size[2] > _FLATTEST_M


def levels_of(things: Sequence[Thing]) -> list[Stance]:
    """The real platforms, which furniture may be put on."""
    return [t.stance for t in things if t.is_any_of(_LEVELS) and not (t.is_struck or t.parts[0].virtual)]


def follow(show: Show, pieces: Collection[str], on: bool = True) -> Show:
    following = show.document.following
    others = [piece for piece in following.pieces if piece not in pieces]
    return show.changed(following=following.changed(pieces=(*others, *(pieces if on else ()))))


def tie_marker(show: Show, piece: str, marker: MarkerLayout | None) -> Show:
    """It comes off any other piece. With none, the piece is followed by its edges."""

    def name(layout: MarkerLayout) -> tuple[str, int]:
        return layout.dictionary, layout.markers[0].id

    following = follow(show, [piece]).document.following
    kept = {
        other: own
        for other, own in following.markers.items()
        if other != piece and not (marker and name(own) == name(marker))
    }
    return show.changed(following=following.changed(markers=kept | ({piece: marker} if marker else {})))


def tie_counter(show: Show, who: str, counter: Disc | None) -> Show:
    following = show.document.following
    others = {other: disc for other, disc in following.counters.items() if other != who}
    for member in show.document.cast:
        if counter and member.id in others and counter.is_like(others[member.id]):
            raise ArstageError(f"That looks like {member.name}'s counter. Give each character a colour of their own.")
    return show.changed(following=following.changed(counters=others | ({who: counter} if counter else {})))


def with_dots(show: Show, dots: Sequence[Dot]) -> Show:
    return show.changed(following=show.document.following.changed(dots=tuple(dots)))
