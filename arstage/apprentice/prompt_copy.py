"""The scene as the apprentice reads it ahead: who speaks when, the moves that it is given, and who feels what."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from arstage.apprentice.brief import Brief, Feeling
from arstage.base.arrays import Floats
from arstage.blocking.company import Company
from arstage.blocking.dialogue import word_times_s
from arstage.blocking.ground import Ground
from arstage.blocking.lighting.brightness import settled_light
from arstage.blocking.lighting.cues import State, state_after
from arstage.blocking.lines import Line
from arstage.blocking.moves import Do, Move
from arstage.blocking.performance import Book, moves_by_line
from arstage.figures.acting.business import business_named
from arstage.stage.lamps import StageLight

NEVER_S = 9999.0
_AHEAD_S, _DIRECTION_S, _BETWEEN_BEATS_S = 45.0, 2.0, 16.0
_OF_THE_HEAD = ("look", "feel", "say", "relax", "attend", "aim")


@dataclass(frozen=True)
class Given:
    """A move that is not the apprentice's to change."""

    at_s: float
    move: Move


class PromptCopy:
    """Its times are by the words alone. `earlier` are the ids of the lines of the scenes before."""

    def __init__(self, book: Book, brief: Brief, earlier: Sequence[str] = (), refused: Sequence[Move] = ()) -> None:
        self.brief, self.lines, self._pace = brief, book.lines, book.pace
        self._book = book
        self.names = {member.id: member.name for member in book.cast}
        self.index = {line.id: at for at, line in enumerate(self.lines)}
        self.lengths_s = [self._length_s(line) for line in self.lines]
        self.starts_s = [0.0, *accumulate(self.lengths_s)]
        self.speeches = [at for at, line in enumerate(self.lines) if is_spoken(line)]
        self.speakers = {who for at in self.speeches if len(own := self.lines[at].speakers) == 1 for who in own}
        self.shares: dict[str, float] = {}  # of the scene's time
        for at in self.speeches:
            for who in self.lines[at].speakers:
                self.shares[who] = self.shares.get(who, 0) + self.lengths_s[at] / self.starts_s[-1]
        self.refused = {(getattr(m.anchor, "line", None), m.character, m.why.way) for m in refused if m.why}
        order = {line: at - len(earlier) for at, line in enumerate(earlier)} | self.index
        dated = [(order.get(f.line) if f.line else -len(earlier) - 1, f) for f in brief.feelings]
        self._feelings = sorted(((at, f) for at, f in dated if at is not None), key=lambda pair: pair[0])
        self._given: dict[str, list[Given]] = {}
        for line, moves in moves_by_line(book.moves).items():
            for move in (
                move for move in moves if line in self.index and takes_the_body(move) and not move.is_suggested
            ):
                at_s = self.time_s(self.index[line or ""], getattr(move.anchor, "word", 0))
                self._given.setdefault(move.character, []).append(Given(at_s, move))
        for given in self._given.values():
            given.sort(key=lambda each: each.at_s)

    def time_s(self, at: int, word: int) -> float:
        if at < 0 or not word or not is_spoken(self.lines[at]):
            return self.starts_s[max(at, 0)]
        times_s = word_times_s(" ".join(self.lines[at].words))
        return self.starts_s[at] + self.lengths_s[at] * times_s[min(word, len(times_s) - 2)] / times_s[-1]

    def fresh_thoughts(self, line: Line) -> list[int]:
        """In a long speech, the first words of sentences, a while apart."""
        at, words = self.index[line.id], list[int]()
        last_s, end_s = self.starts_s[at : at + 2]
        for number, before in enumerate(line.words[:-1] if end_s - last_s > _BETWEEN_BEATS_S else (), 1):
            if before[-1] in ".?!;:" and last_s + _BETWEEN_BEATS_S < (time_s := self.time_s(at, number)) < end_s - 5:
                words.append(number)
                last_s = time_s
        return words

    def speeches_from(self, at: int, count: int) -> list[int]:
        """That many from this line on, or with a negative count, before it, latest first."""
        first = bisect_left(self.speeches, at)
        return self.speeches[first : first + count] if count > 0 else self.speeches[max(first + count, 0) : first][::-1]

    def coming_s(self, at: int, now_s: float) -> dict[str, float]:
        """How long each speaks in the next while."""
        seconds: dict[str, float] = {}
        for later in self.speeches_from(at, 40):
            if (start_s := max(self.starts_s[later], now_s)) > now_s + _AHEAD_S:
                break
            for who in self.lines[later].speakers:
                seconds[who] = seconds.get(who, 0) + min(self.starts_s[later + 1], now_s + _AHEAD_S) - start_s
        return seconds

    def next_given(self, who: str, now_s: float, wanted: Callable[[Move], object] = lambda _: True) -> Given | None:
        given = self._given.get(who, [])
        later = given[bisect_left(given, now_s + 1e-6, key=lambda each: each.at_s) :]
        return next((each for each in later if wanted(each.move)), None)

    def wait_s(self, who: str, now_s: float, wanted: Callable[[Move], object] = lambda _: True) -> float:
        return given.at_s - now_s if (given := self.next_given(who, now_s, wanted)) else NEVER_S

    def light_at(self, at: int, word: int, ground: Ground, places: Mapping[str, Floats]) -> StageLight | None:
        """Once the cues up to that word have gone. `places` are where everybody is."""
        if not self._book.lights:
            return None
        return settled_light(self._lamps_at(at, word), Company(ground, self._book.cast, self._book.names), places)

    def is_followed(self, who: str, at: int, word: int) -> bool:
        return any((lamp.kind, lamp.character) == ("follow", who) for lamp in self._lamps_at(at, word).values())

    def feelings_at(self, at: int) -> Mapping[tuple[str, str, bool], Feeling]:
        """By who, for whom, and whether it is a matter of status."""
        feelings = {}
        for feeling in (feeling for since, feeling in self._feelings if since <= at):
            for is_status in (False, True) if feeling.tie == "is indifferent to" else (feeling.tie == "serves",):
                feelings[feeling.character, feeling.other, is_status] = feeling
        return feelings

    def _lamps_at(self, at: int, word: int) -> State:
        played = (cue for cue in self._book.lights if cue.line is None or cue.line in self.index)
        return state_after(cue for cue in played if (self.index.get(cue.line or "", -1), cue.word) <= (at, word))

    def _length_s(self, line: Line) -> float:
        if line.cut:
            return 0.0
        return line.seconds or (
            word_times_s(" ".join(line.words))[-1] / self._pace if is_spoken(line) else _DIRECTION_S
        )


def is_spoken(line: Line) -> bool:
    return bool(line.label and not line.cut and any(part.kind == "words" and part.text.strip() for part in line.parts))


def takes_the_body(move: Move) -> bool:
    """Unlike a look or a gesture, which can be done on the move."""
    if isinstance(move.action, Do):
        return not business_named(move.action.business).is_gesture or move.action.target is not None
    return move.action.kind not in _OF_THE_HEAD


def takes_a_seat(move: Move) -> bool:
    return isinstance(move.action, Do) and move.action.business in ("sit", "lie on")
