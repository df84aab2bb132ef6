"""All that the apprentice knows at one beat. The principal is whoever should have the focus next."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from arstage.apprentice.brief import Feeling, Habit, Tie
from arstage.apprentice.house import LEEWAY_M, House
from arstage.apprentice.memory import Memory, Past
from arstage.apprentice.prompt_copy import NEVER_S, PromptCopy, is_spoken, takes_the_body
from arstage.apprentice.tableau import FAR_M, Tableau
from arstage.base.arrays import Floats, Ints, Mask
from arstage.blocking.beats import Beat, Placing
from arstage.blocking.lines import Line

_NO_HABIT = Habit()


@dataclass(frozen=True, eq=False)
class Moment:
    house: House
    copy: PromptCopy
    memory: Memory
    beat: Beat
    placings: Mapping[str, Placing]  # the beat's, with what has been decided since
    decided: Mapping[str, str] = field(default_factory=dict)  # the way in which each is to move
    asked_for: str | None = None  # a principal of the director's choosing

    def with_move(self, who: str, way: str, placing: Placing) -> Moment:
        return replace(self, placings={**self.placings, who: placing}, decided={**self.decided, who: way})

    def asking_for(self, who: str) -> Moment:
        """With that principal, or for "", with none."""
        return replace(self, asked_for=who)

    @cached_property
    def who(self) -> tuple[str, ...]:
        return tuple(self.placings)

    @cached_property
    def at(self) -> int:
        """Which line. The opening is before the first."""
        return self.copy.index[self.beat.line.id] if self.beat.line else -1

    @cached_property
    def speech(self) -> Line | None:
        return self.beat.line if self.beat.line and is_spoken(self.beat.line) else None

    @cached_property
    def script_s(self) -> float:
        return self.copy.time_s(self.at, self.beat.word)

    @property
    def rest_of_the_speech_s(self) -> float:
        return self.copy.starts_s[self.at + 1] - self.script_s if self.speech else 0.0

    @cached_property
    def principal(self) -> int | None:
        """The speaker. In a silence, whoever comes on, or else the next to speak."""
        if self.asked_for is not None:
            wanted = [self.asked_for]
        elif self.speech:
            wanted = [] if self.speech.unseen else list(self.speech.speakers)
        else:
            coming = [who for at in self.copy.speeches_from(self.at, 1) for who in self.copy.lines[at].speakers]
            entering = [move.character for move in self.beat.moves if move.action.kind == "enter"]
            wanted = [*(who for who in coming if who in entering), *entering, *coming]
        return next((self.who.index(who) for who in wanted if who in self.placings), None)

    @cached_property
    def is_principal(self) -> Mask:
        return np.arange(len(self.who)) == self.principal

    @cached_property
    def partners(self) -> Ints:
        """Whom each is playing to, or -1: the principal, and for the principal, whoever is addressed."""
        partners = np.full(len(self.who), -1 if self.principal is None else self.principal)
        if self.principal is not None:
            copy, before, after = self.copy, self.copy.speeches_from(self.at, -3), self.copy.speeches_from(self.at, 4)
            near = [*after[1:2], *before[:1], *after[2:], *before[1:]]
            wanted = [*(self.speech.to if self.speech else ()), *(w for at in near for w in copy.lines[at].speakers)]
            rows = (self.who.index(who) for who in wanted if who in self.placings)
            nearest = int(self.tableau.gaps_m[self.principal].argmin()) if len(self.who) > 1 else -1
            partners[self.principal] = next((row for row in rows if row != self.principal), nearest)
        return partners

    @cached_property
    def coming_s(self) -> Floats:
        """How long each speaks in the next while."""
        seconds = self.copy.coming_s(self.at, self.script_s)
        return self.each(lambda who: seconds.get(who, 0.0))

    @cached_property
    def tableau(self) -> Tableau:
        placings, speakers = self.placings.values(), self.speech.speakers if self.speech else ()
        watching = [None if who in self.decided else self.past(who).watching for who in self.who]
        return Tableau(
            self.house,
            self.who,
            np.reshape([placing.place for placing in placings], (-1, 3)),
            np.array([placing.facing for placing in placings]),
            tuple(placing.posture for placing in placings),
            self.each(lambda who: who in speakers),
            self.each(lambda who: who in self.decided or self.placings[who].free_s > self.beat.cue_s + 1),
            np.reshape([seen == who for seen in watching for who in self.who], (len(self.who),) * 2),
            LEEWAY_M,
            self.copy.light_at(
                self.at, self.beat.word, self.house.ground, {w: p.place for w, p in self.placings.items()}
            ),
        )

    @cached_property
    def has_a_given_move(self) -> Mask:
        moves = [move for move in self.beat.moves if not move.is_suggested and move.id not in self.beat.failed]
        return self.each(lambda who: any(move.character == who and takes_the_body(move) for move in moves))

    @cached_property
    def in_the_crowd(self) -> Mask:
        """Two or more who have no speech of their own in the scene."""
        silent = self.each(lambda who: who not in self.copy.speakers and self.placings[who].posture != "lie")
        return silent & (silent.sum() > 1)

    @cached_property
    def cross(self) -> tuple[str, Floats, Floats] | None:
        """One that is being made on this beat: by whom, from where and to where."""
        for who in reversed(list(self.decided)):
            if who in self.beat.placings and self.decided[who] != "the actor counters":
                return who, self.beat.placings[who].place, self.placings[who].place
        made = self.memory.cross
        return made[1:] if made and made[0] == self.beat.cue_s and self.beat.moves and made[1] in self.who else None

    def each(self, value: Callable[[str], object]) -> Floats:
        return np.array([value(who) for who in self.who])

    def speaks_in(self, speeches: list[int]) -> Mask:
        return self.each(lambda who: any(who in self.copy.lines[at].speakers for at in speeches))

    def past(self, who: str) -> Past:
        placing = self.placings[who]
        return self.memory.pasts.get(who) or Past(placing, placing.place, self.beat.cue_s, self.beat.cue_s)

    def since_s(self, when_s: Callable[[Past], float]) -> Floats:
        return self.each(lambda who: self.beat.cue_s - when_s(self.past(who)))

    def since_done_s(self, way: str) -> float:
        return 0.0 if way in self.decided.values() else self.beat.cue_s - self.memory.done_s.get(way, -NEVER_S)

    def habit(self, who: str) -> Habit:
        return self.copy.brief.habits.get(who, _NO_HABIT)

    def ties(self, tie: Tie) -> Mask:
        """(K, K): whether each feels so for each."""
        ties = np.zeros((len(self.who),) * 2, bool)
        for (who, other, _), feeling in self._feelings.items():
            if feeling.tie == tie and who in self.placings and other in self.placings:
                ties[self.who.index(who), self.who.index(other)] = True
        return ties

    def of_partner(self, table: Floats, otherwise: object = FAR_M) -> Floats:
        """From a table (K, K), the entry for each and their partner."""
        return np.where(self.partners >= 0, table[np.arange(len(self.who)), self.partners], np.asarray(otherwise))

    def of_principal(self, values: Floats) -> Floats:
        """Their row, or zeros."""
        return np.zeros_like(values[0]) if self.principal is None else values[self.principal]

    def playing_to(self, row: int) -> Floats | None:
        """The middle of those whom this person is about to listen or talk to."""
        weights = np.sqrt(self.coming_s) + 2.0 * (np.arange(len(self.who)) == self.partners[row])
        weights[row] = 0
        return weights @ self.tableau.places / weights.sum() if weights.any() else None

    @cached_property
    def _feelings(self) -> Mapping[tuple[str, str, bool], Feeling]:
        return self.copy.feelings_at(self.at)
