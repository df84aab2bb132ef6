"""What a change of rules does to a scene: it is blocked with each rulebook, and the two are compared beat by beat."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from arstage.apprentice.engine.rulebook import Rulebook
from arstage.base.progress import Progress, unwatched
from arstage.blocking.beats import Placing
from arstage.blocking.ground import Ground
from arstage.blocking.moves import AtPoint, Attend, ByMove, Move
from arstage.show.apprenticeship import block_scene
from arstage.show.listing import Listing
from arstage.show.show import Show

Cue = tuple[str | None, int]  # a line, or None for the opening, and a word of it
Fate = Literal["gained", "lost", "changed"]
FATES: tuple[Fate, ...] = ("gained", "lost", "changed")
KINDS = ("Walks", "Sits and rises", "Entrances", "Turns", "Looks")
_KIND_OF = {"do": 1, "rise": 1, "aim": 2, "face": 3, "look": 4, "attend": 4}  # by a move's action
_SAME_SPOT_M = 0.3


class Blocking:
    """The apprentice's moves in a scene, under one rulebook."""

    def __init__(self, show: Show, scene: int, book: Rulebook, ground: Ground, progress: Progress) -> None:
        directed = block_scene(show, scene, book, ground, progress)
        self.given, self.book, self.listing = (show, scene), book, Listing(directed.show, scene)
        self.placings: dict[Cue, dict[str, Placing]] = {
            (beat.line.id if beat.line else None, beat.word): dict(beat.placings) for beat in directed.performance.beats
        }
        self.moves: dict[Cue, list[Move]] = {}
        cues: dict[str, Cue] = {}
        for move in self.listing.scene.moves:
            anchor = move.anchor
            own = getattr(anchor, "line", None), getattr(anchor, "word", 0)
            cues[move.id] = cues[anchor.move] if isinstance(anchor, ByMove) else own
            if move.is_suggested:
                self.moves.setdefault(cues[move.id], []).append(move)

    def is_of(self, show: Show, scene: int, book: Rulebook) -> bool:
        return self.given[0] is show and self.given[1] == scene and self.book is book

    def told(self, move: Move) -> str:
        """A look at nothing in particular is told by its purpose, and not by the point that it is aimed at."""
        if isinstance(move.action, Attend) and isinstance(move.action.thing, AtPoint) and (why := move.why):
            names = {who: member.name for who, member in self.listing.cast.items()}
            return f"{names[move.character]} {why.doing.replace('{other}', names.get(why.other or '', 'them'))}"
        return self.listing.told(move)


@dataclass(frozen=True, eq=False)
class Difference:
    cue: Cue
    before: Move | None
    after: Move | None

    @property
    def move(self) -> Move:
        move = self.after or self.before
        assert move
        return move

    @property
    def fate(self) -> Fate:
        return "gained" if not self.before else "changed" if self.after else "lost"

    @property
    def kind(self) -> str:
        return kind_of(self.move)


@dataclass(frozen=True, eq=False)
class Comparison:
    before: Blocking
    after: Blocking

    @cached_property
    def differences(self) -> list[Difference]:
        """In the order of the lines."""
        positions = self.before.listing.positions
        cues = sorted(
            {*self.before.moves, *self.after.moves}, key=lambda cue: (positions.get(cue[0] or "", -1), cue[1])
        )
        return [difference for cue in cues for difference in self._at(cue)]

    @cached_property
    def totals(self) -> Counter[tuple[str, Fate]]:
        return Counter((difference.kind, difference.fate) for difference in self.differences)

    def heading(self, line: str | None) -> str:
        """As in `Line 12, ANNA: I have looked in every...`."""
        if line is None:
            return "As the scene opens"
        listing = self.before.listing
        spoken = listing.scene.lines[listing.positions[line]]
        words = spoken.words or " ".join(part.text for part in spoken.parts).split()
        start = f"Line {listing.speech_numbers[line]}, {listing.speaker(spoken)}" if spoken.label else "Direction"
        return f"{start}: {' '.join(words[:6])}{'...' * (len(words) > 6)}"

    def told(self, difference: Difference) -> tuple[str, str]:
        """The move, and if it is changed, what it was."""
        old, new = difference.before, difference.after
        if not (old and new):
            return (self.after if new else self.before).told(difference.move), ""
        was, now = self.before.told(old), self.after.told(new)
        return now, f"It was: {was}" if was != now else f"To a spot {_apart_m(old, new):.1f} m from where it was"

    def _at(self, cue: Cue) -> Iterator[Difference]:
        old, new = list(self.before.moves.get(cue, ())), list[Move]()
        for move in self.after.moves.get(cue, ()):
            same = [each for each in _alike(move, old) if self.before.told(each) == self.after.told(move)]
            if same := [each for each in same if _apart_m(each, move) < _SAME_SPOT_M]:
                old.remove(same[0])
            else:
                new.append(move)
        for move in new:
            if was := next(iter(_alike(move, old)), None):
                old.remove(was)
            yield Difference(cue, was, move)
        yield from (Difference(cue, move, None) for move in old)


def compare(
    show: Show,
    scene: int,
    books: tuple[Rulebook, Rulebook],
    ground: Ground,
    progress: Progress = unwatched,
    known: Blocking | None = None,
) -> Comparison:
    """`known` saves blocking with the first rulebook again, if it is still good."""
    known = known if known and known.is_of(show, scene, books[0]) else None

    def block(book: Rulebook, earlier: int) -> Blocking:
        def report(done: int, total: int | None) -> bool:
            return progress(done + earlier * (total or 0), total and total * (1 if known else 2))

        return Blocking(show, scene, book, ground, report)

    comparison = Comparison(known or block(books[0], 0), block(books[1], 0 if known else 1))
    _ = comparison.totals  # worked out here, off the window's thread
    return comparison


def kind_of(move: Move) -> str:
    return KINDS[_KIND_OF.get(move.action.kind, 0)]


def end_of(move: Move) -> tuple[float, float] | None:
    """Where it takes the actor, if anywhere."""
    place = getattr(move.action, "place", None) or getattr(move.action, "near", None)
    return (place.x, place.y) if isinstance(place, AtPoint) else None


def _alike(move: Move, others: Sequence[Move]) -> list[Move]:
    return [other for other in others if other.character == move.character and kind_of(other) == kind_of(move)]


def _apart_m(one: Move, other: Move) -> float:
    return math.dist(end_of(one) or (0, 0), end_of(other) or (0, 0))
