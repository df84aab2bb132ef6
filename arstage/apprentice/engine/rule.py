"""Rules, and the words that they may use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

ORDER = " comes before "  # joins two topics, in the conclusion of a rule about rules


@dataclass(frozen=True)
class Condition:
    phrase: str
    comparison: Literal["", "over", "under"] = ""
    amount: float = 0.0
    negated: bool = False


@dataclass(frozen=True)
class Rule:
    name: str
    topic: str
    conditions: tuple[Condition, ...]
    conclusion: str
    certainty: float
    because: str
    source: str = field(default="", compare=False)  # its file and line


@dataclass(frozen=True)
class Fact:
    """Something that is observed: true or false, or a measure if it has a unit. It may differ from case to case."""

    observe: Callable[[Any], Any]
    unit: str | None = None
    grade: float = 0.0  # how far past its limit a measure must be for a comparison to be wholly true
    scope: int = 0


@dataclass(frozen=True)
class Terms:
    facts: Mapping[str, Fact]
    goals: Mapping[str, int]  # the conclusions that are acted on, each with the widest scope of fact that it can know
    order_scope: int = 1  # the same, for a rule about rules

    def told(self, condition: Condition) -> str:
        if not condition.comparison:
            return condition.phrase
        unit = self.facts[condition.phrase].unit if condition.phrase in self.facts else ""
        amount = f"{condition.amount:z.6f}".rstrip("0").rstrip(".")
        return f"{condition.phrase} is {condition.comparison} {amount} {unit or ''}".strip()
