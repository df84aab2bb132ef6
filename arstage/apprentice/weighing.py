"""Asks the rules what each actor should do, finds the best spot for it, and ranks the proposals."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arstage.apprentice.actual_line import line_to, routes_m
from arstage.apprentice.engine.certainty import weight, whole
from arstage.apprentice.engine.consultation import Consultation, in_case
from arstage.apprentice.engine.rule import ORDER, Fact, Rule
from arstage.apprentice.engine.rule_file import plain
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.facts import PICTURE, SPOT
from arstage.apprentice.house import Spots
from arstage.apprentice.moment import Moment
from arstage.apprentice.tableau import distances_m
from arstage.apprentice.trial import Trial
from arstage.apprentice.ways import GOOD_PICTURE, LINE, WALKS, WAYS, Way
from arstage.base.arrays import Floats
from arstage.blocking.beats import Placing
from arstage.blocking.furniture import Berth
from arstage.blocking.reasons import Reason

_PICTURE_SHARE, _MOST_FOR_A_PICTURE = 0.5, 0.45  # of the weight by which the picture would change
_LEAST_WALK_M, _CLEAR_M, _BESIDE_M, _TIE_BREAK_PER_M = 0.7, 0.8, 0.52, 0.01
_EASY_WALK_M, _TREK_PER_M = 3.0, 0.4  # against a line, for its longest walk
_MOST_WEIGHED, _TOLD_OF_THE_PICTURE = 5, 3


@dataclass(frozen=True, eq=False)
class Proposal:
    way: Way
    row: int
    placing: Placing
    weight: float
    reasons: tuple[Reason, ...] = ()
    topic: str = ""  # of the rule that speaks most strongly for it
    berth: Berth | None = None
    rest: tuple[Proposal, ...] = ()  # those of others that stand or fall with it


def needed_weight(busy: float) -> float:
    """The dial: how sure the apprentice must be before it has anyone walk."""
    return float(weight(70 - 50 * busy))


class Weighing:
    def __init__(self, book: Rulebook, moment: Moment) -> None:
        self.book, self.moment = book, moment
        self.rules = Consultation(book, lambda fact: fact.observe(moment.tableau if fact.scope == PICTURE else moment))
        self._judged: dict[tuple[int, str], tuple[Trial, Consultation]] = {}

    def urges(self, way: Way) -> Floats:
        """For each actor, the weight for doing it, before the picture counts. A rule must speak for this way."""
        own = self.rules.belief(way.phrase) + np.zeros(len(self.moment.who))
        if way.kind in ("turn", "look") or not (own > 0).any():
            return own
        return np.where(own > 0, own + self.rules.belief(WALKS), own)

    def proposals(self, needed: float, most: int = _MOST_WEIGHED) -> list[Proposal]:
        """Changes of place or posture that weigh that much, the best first."""
        moment, urged = self.moment, list[tuple[float, Way, int]]()
        line = moment.beat.line.id if moment.beat.line else None
        for way in (
            way for way in WAYS.values() if way.kind not in ("turn", "look") and self.rules.evidence(way.phrase)
        ):
            urges = self.urges(way)
            rows = [
                row
                for row in np.flatnonzero(urges > max(needed - _MOST_FOR_A_PICTURE, 0)).tolist()
                if moment.who[row] not in moment.decided
                and (line, moment.who[row], way.phrase) not in moment.copy.refused
            ]
            urged += [(float(urges[row]), way, row) for row in rows[: 1 if way is LINE else None]]
        urged.sort(key=lambda each: -each[0])
        plans = (self.plan(way, row) for _, way, row in urged[:most])
        return self._ranked([plan for plan in plans if plan and plan.weight >= needed])

    def plan(self, way: Way, row: int) -> Proposal | None:
        """At the spot that makes the best picture. None if there is nowhere to do it."""
        if way is LINE:
            return self.line([each for each in np.flatnonzero(self.urges(LINE) > 0).tolist() if self._is_free(each)])
        now = self.moment.placings[self.moment.who[row]]
        if way.kind == "rise":
            spots = self.moment.house.spots_at(now.feet[None])
            return None if now.posture == "stand" else self._at(way, *self.judge(Trial(self.moment, row, spots)), 0)
        if way.kind == "sit" and now.posture == "sit":
            return None
        trial, pictures = self._everywhere(row, "sit" if way.kind == "sit" else "stand")
        allowed = way.where(trial) & (trial.walks_m > _LEAST_WALK_M * (way.kind != "sit"))
        if not allowed.any():
            return None
        merits = pictures.belief(GOOD_PICTURE) - _TIE_BREAK_PER_M * trial.walks_m
        return self._at(way, trial, pictures, int(np.where(allowed, merits, -np.inf).argmax()))

    def line(self, rows: Sequence[int], head: Floats | None = None, least: int = 2) -> Proposal | None:
        """To the principal, or else to that head. The nearest goes first."""
        moment, tableau = self.moment, self.moment.tableau
        if head is None and moment.principal is not None:
            head, rows = tableau.heads[moment.principal], [row for row in rows if row != moment.principal]
        if head is None or len(rows) < least:
            return None
        rows = sorted(rows, key=lambda row: math.dist(tableau.places[row, :2], head[:2]))
        if (places := line_to(moment, head, rows)) is None:
            return None
        urges, spots, plans = self.urges(LINE), moment.house.spots_at(places), list[Proposal]()
        for row, place, facing in zip(rows, spots.places, moment.house.facings(spots.places, head), strict=True):
            placing, reasons = Placing(place, place[:2], float(facing), "stand", 0.0), self.reasons(LINE, row)
            plans.append(Proposal(LINE, row, placing, float(urges[row]), reasons, self._topic(LINE, row)))
        unseen = spots.hidden.mean(axis=1) @ (moment.coming_s[rows] > 0)
        trek = _TREK_PER_M * max(routes_m(moment, rows, places).max() - _EASY_WALK_M, 0)
        return replace(plans[0], weight=float(urges[rows].mean() - 2 * unseen - trek), rest=tuple(plans[1:]))

    def judge(self, trial: Trial) -> tuple[Trial, Consultation]:
        def observe(fact: Fact) -> Any:
            if fact.scope == SPOT:
                return fact.observe(trial)
            return in_case(self.rules.observed(self._phrases[id(fact)]), trial.row)

        return trial, Consultation(self.book, observe)

    def reasons(self, way: Way, row: int, alone: bool = False) -> tuple[Reason, ...]:
        """`alone` leaves out what is said of walking in general."""
        phrases = (way.phrase,) if alone or way.kind in ("turn", "look") else (way.phrase, WALKS)
        chains = (link for phrase in phrases for link in self.rules.chain(phrase, row))
        return tuple(_reason(rule, each, depth) for rule, each, depth in chains)

    def comes_first(self, one: Proposal, other: Proposal) -> Rule | None:
        """The rule about rules, if there is one, by which `one` goes first."""
        phrase = f"{plain(one.topic)}{ORDER}{plain(other.topic)}"
        against = self.rules.belief(f"{plain(other.topic)}{ORDER}{plain(one.topic)}")
        if in_case(self.rules.belief(phrase) - against, one.row) <= weight(20):
            return None
        return next((rule for rule, each, _ in self.rules.chain(phrase, one.row) if each > 0), None)

    @cached_property
    def _phrases(self) -> dict[int, str]:
        return {id(fact): phrase for phrase, fact in self.book.terms.facts.items()}

    def _is_free(self, row: int) -> bool:
        """To join a line."""
        who, line = self.moment.who[row], self.moment.beat.line
        return who not in self.moment.decided and (line and line.id, who, LINE.phrase) not in self.moment.copy.refused

    def _ranked(self, proposals: list[Proposal]) -> list[Proposal]:
        def rank(proposal: Proposal) -> tuple[int, float]:
            return sum(bool(self.comes_first(other, proposal)) for other in proposals), -proposal.weight

        return sorted(proposals, key=rank)

    def _everywhere(self, row: int, posture: str) -> tuple[Trial, Consultation]:
        if (row, posture) not in self._judged:
            moment, house = self.moment, self.moment.house
            spots = house.sitting if posture == "sit" else house.standing
            others = [placing for who, placing in moment.placings.items() if who != moment.who[row]]
            taken = np.reshape([at for placing in others for at in (placing.place[:2], placing.feet)], (-1, 2))
            is_free = distances_m(spots.places, taken).min(axis=1, initial=9) > (
                _BESIDE_M if spots.berths else _CLEAR_M
            )
            if spots.berths:
                is_free &= (
                    distances_m(np.array([b.stand for b in spots.berths]), taken).min(axis=1, initial=9) > _BESIDE_M
                )
            is_free &= spots.regions == house.region_of(moment.placings[moment.who[row]].feet)
            self._judged[row, posture] = self.judge(Trial(moment, row, spots[is_free], posture))
        return self._judged[row, posture]

    def _as_it_is(self, row: int) -> Consultation:
        if (row, "") not in self._judged:
            tableau = self.moment.tableau
            here = Spots(tableau.places[row : row + 1], tableau.hidden[row : row + 1], np.zeros(1, int))
            self._judged[row, ""] = self.judge(Trial(self.moment, row, here, tableau.postures[row]))
        return self._judged[row, ""][1]

    def _at(self, way: Way, trial: Trial, pictures: Consultation, spot: int) -> Proposal:
        row, berth = trial.row, trial.spots.berths[spot] if trial.spots.berths else None
        changes = dict(_weights(pictures, spot))
        for rule, each in _weights(self._as_it_is(row), 0):
            changes[rule] = changes.get(rule, 0.0) - each
        gain = min(_PICTURE_SHARE * sum(changes.values()), _MOST_FOR_A_PICTURE)
        most = sorted(changes.items(), key=lambda change: -abs(change[1]))[:_TOLD_OF_THE_PICTURE]
        told = tuple(_reason(rule, _PICTURE_SHARE * each, 0, True) for rule, each in most if abs(each) > 0.05)
        place, facing = trial.places[spot], float(trial.facings[spot])
        facing = self.moment.placings[self.moment.who[row]].facing if way.kind == "rise" else facing
        placing = Placing(place, berth.stand if berth else place[:2], facing, trial.posture, 0.0)
        total = float(self.urges(way)[row]) + gain
        return Proposal(way, row, placing, total, self.reasons(way, row) + told, self._topic(way, row), berth)

    def _topic(self, way: Way, row: int) -> str:
        return next((rule.topic for rule, _, _ in self.rules.chain(way.phrase, row)), "")


def _weights(pictures: Consultation, spot: int) -> Iterator[tuple[Rule, float]]:
    return ((rule, in_case(each, spot)) for rule, each in pictures.evidence(GOOD_PICTURE))


def _reason(rule: Rule, each: float, depth: int, of_the_picture: bool = False) -> Reason:
    return Reason(
        rule=rule.name, because=rule.because, certainty=whole(each), depth=depth, of_the_picture=of_the_picture
    )
