"""Backward chaining, as MYCIN does it, for many cases at once: all who are on stage, or all the spots on it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from arstage.apprentice.engine.certainty import certainty, weight
from arstage.apprentice.engine.rule import Condition, Fact, Rule
from arstage.apprentice.engine.rulebook import Rulebook

_BELIEVED = 0.2 + 1e-9  # MYCIN's threshold: what is no more certain than this does not count as a premise


class Consultation:
    """A value is a number, if it is the same in every case, or else an array with one for each."""

    def __init__(self, book: Rulebook, observe: Callable[[Fact], Any]) -> None:
        self._book, self._observe = book, observe
        self._observed: dict[str, Any] = {}
        self._truths: dict[Condition, Any] = {}
        self._evidence: dict[str, list[tuple[Rule, Any]]] = {}

    def belief(self, phrase: str) -> Any:
        """As a weight."""
        return sum((each for _, each in self.evidence(phrase)), 0.0)

    def evidence(self, phrase: str) -> list[tuple[Rule, Any]]:
        """The rules that bear on it in any case, with their weights."""
        if phrase not in self._evidence:
            premises = ((rule, self.premise(rule)) for rule in self._book.concluding.get(phrase, ()) if rule.certainty)
            self._evidence[phrase] = [(r, weight(r.certainty * truth)) for r, truth in premises if truth is not None]
        return self._evidence[phrase]

    def premise(self, rule: Rule) -> Any:
        """From 0 to 1: as true as its weakest condition. None if it is false in every case."""
        truth: Any = 1.0
        for condition in rule.conditions:
            if (own := self.truth(condition)) is None:
                return None
            truth = own if type(truth) is float and truth == 1.0 else np.minimum(truth, own)
        return truth if type(truth) is float or truth.any() else None

    def truth(self, condition: Condition) -> Any:
        """As `premise`."""
        if condition not in self._truths:
            value = np.asarray(self._plain_truth(condition), float)
            value = 1 - value if condition.negated else value
            self._truths[condition] = (value if value.ndim else float(value)) if value.any() else None
        return self._truths[condition]

    def observed(self, phrase: str) -> Any:
        if phrase not in self._observed:
            self._observed[phrase] = self._observe(self._book.terms.facts[phrase])
        return self._observed[phrase]

    def chain(self, phrase: str, case: int, depth: int = 0) -> Iterator[tuple[Rule, float, int]]:
        """In one case: each rule that bore on it, strongest first, followed by those that its conditions rest on.

        A conclusion that several rules rest on is explained under the first of them only.
        """
        return self._chain(phrase, case, depth, set())

    def unmet(self, rule: Rule, case: int) -> list[Condition]:
        return [condition for condition in rule.conditions if not in_case(self.truth(condition), case)]

    def _chain(self, phrase: str, case: int, depth: int, explained: set[str]) -> Iterator[tuple[Rule, float, int]]:
        explained.add(phrase)
        fired = [(rule, in_case(each, case)) for rule, each in self.evidence(phrase)]
        for rule, own in sorted((pair for pair in fired if pair[1]), key=lambda pair: -pair[1]):
            yield rule, own, depth
            for each in rule.conditions:
                if not each.negated and each.phrase in self._book.concluding and each.phrase not in explained:
                    yield from self._chain(each.phrase, case, depth + 1, explained)

    def _plain_truth(self, condition: Condition) -> Any:
        fact = self._book.terms.facts.get(condition.phrase)
        if fact is None:
            share = certainty(self.belief(condition.phrase)) / 100
            return share > _BELIEVED if condition.negated else share * (share > _BELIEVED)
        value = self.observed(condition.phrase)
        if not condition.comparison:
            return value
        past = value - condition.amount if condition.comparison == "over" else condition.amount - value
        return np.minimum(np.maximum(past / fact.grade, 0), 1) if fact.grade else past > 0


def in_case(value: Any, case: int) -> float:
    return 0.0 if value is None else float(value[case] if np.ndim(value) else value)
