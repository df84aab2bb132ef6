"""What the rule editor's menus offer for the draft: only what would leave the rules sound."""

import re
from dataclasses import dataclass, replace
from functools import cache

from arstage.apprentice.engine.rule import ORDER, Condition, Fact, Rule
from arstage.apprentice.engine.rule_file import plain
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.facts import PICTURE, SPOT
from arstage.apprentice.ways import WALKS, WAYS
from arstage.desk.rule_drafts import RuleDrafts

_NOTIONS, _SPOT, _PICTURE, _REST = "What other rules conclude", "Where a move would go", "The picture", "The others"
_BY_WORDS = {  # a fact is listed under the first of these whose words it has
    "Feelings and habits": "love|hates|fears|distrusts|serves|likes to|never|keeps a|restless",
    "Moves already given": "given|director|apprentice",
    "The lines": "speech|speaks|spoke|to say|addressed|is the principal|is a principal",
    "Time": r"\btime\b|rest of the scene",
    "The theatre": "theatre|stage is",
}
_FACT_GROUPS = (_SPOT, "The lines", _PICTURE, _REST, *_BY_WORDS, _NOTIONS)
_CONCLUSION_GROUPS = ("Moving", "Turning and looking", "Judging the picture", "For other rules to use", "Priorities")
_USUAL_AMOUNTS = {"s": 10.0, "%": 50.0, "degrees": 45.0}


@dataclass(frozen=True)
class Offer:
    group: str
    phrase: str
    label: str
    refusal: str = ""  # why it cannot be chosen with the conditions as they are


def conditions_offered(drafts: RuleDrafts) -> list[Offer]:
    """The facts that are known when the draft's conclusion is asked about, and the notions that make no loop."""
    draft, facts = _probe(drafts), drafts.book.terms.facts

    def suits(phrase: str) -> bool:
        return not drafts.refusal(replace(draft, conditions=(*draft.conditions, Condition(phrase))))

    @cache
    def is_known(scope: int) -> bool:
        return suits(next(phrase for phrase, fact in facts.items() if fact.scope == scope))

    offers = [
        Offer(_group_of(phrase, fact), phrase, phrase if fact.unit is None else f"{phrase} is...")
        for phrase, fact in facts.items()
        if is_known(fact.scope)
    ]
    offers += [Offer(_NOTIONS, notion, notion) for notion in drafts.book.notions if suits(notion)]
    return sorted(offers, key=lambda offer: _FACT_GROUPS.index(offer.group))


def conclusions_offered(drafts: RuleDrafts) -> list[Offer]:
    draft, book = _probe(drafts), drafts.book
    moving, looking, judging, for_others, priorities = _CONCLUSION_GROUPS

    def offer(group: str, phrase: str, label: str = "") -> Offer:
        return Offer(group, phrase, label or phrase, drafts.refusal(replace(draft, conclusion=phrase)))

    groups = {phrase: looking if way.kind in ("turn", "look") else moving for phrase, way in WAYS.items()}
    offers = [offer(moving, WALKS, f"{WALKS}, in any way")]
    offers += [offer(groups.get(goal, judging), goal) for goal in book.terms.goals if goal != WALKS]
    offers += [offer(for_others, notion) for notion in book.notions]
    first, second = [*topics_to_order(book), "", ""][:2]
    offers += [offer(priorities, f"{first}{ORDER}{second}", f"one topic{ORDER}another")] * bool(second)
    return sorted(offers, key=lambda each: _CONCLUSION_GROUPS.index(each.group))


def topics_to_order(book: Rulebook) -> dict[str, str]:
    """Those with a rule that proposes a move, by the form in which a conclusion names them."""
    return {plain(rule.topic): rule.topic for rule in book.rules.values() if rule.conclusion in WAYS}


def condition_on(book: Rulebook, phrase: str, negated: bool = False) -> Condition:
    """A measure starts with the limit that another rule gives it."""
    if (fact := book.terms.facts.get(phrase)) is None or fact.unit is None:
        return Condition(phrase, negated=negated)
    used = (each for rule in book.rules.values() for each in rule.conditions if each.phrase == phrase)
    return replace(next(used, Condition(phrase, "over", _USUAL_AMOUNTS.get(fact.unit, 2.0))), negated=negated)


def certainty_in_words(certainty: float) -> str:
    if not round(certainty):
        return "switched off"
    strength = "slightly" if abs(certainty) <= 20 else "fairly" if abs(certainty) < 60 else "strongly"
    return f"{'absolutely' if abs(certainty) >= 100 else strength} {'for' if certainty > 0 else 'against'}"


def _probe(drafts: RuleDrafts) -> Rule:
    """The draft, under a name that replaces only the opened rule."""
    assert drafts.draft
    return replace(drafts.draft, name=drafts.opened.name if drafts.opened else "")


def _group_of(phrase: str, fact: Fact) -> str:
    if fact.scope == SPOT:
        return _SPOT
    otherwise = _PICTURE if fact.scope == PICTURE else _REST
    return next((group for group, words in _BY_WORDS.items() if re.search(words, phrase)), otherwise)
