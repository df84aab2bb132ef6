"""Rules as text. docs/rules.md gives the format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from arstage.apprentice.engine.rule import Condition, Rule, Terms
from arstage.base.text import folded, not_one_of

_KEYWORDS = ("topic", "rule", "if", "and", "unless", "then", "because")
_NUMBER = r"[-+]?[0-9]{1,6}(?:[.,][0-9]{1,6})?"
_COMPARISON = re.compile(rf"(.+) is (over|under) ({_NUMBER}) ?([a-z%]*)")
_CONCLUSION = re.compile(rf"(.+?) ?\( ?({_NUMBER}) ?\)")
_MOST_CONDITIONS, _LONGEST_LINE = 30, 1000


class _Fault(Exception):
    pass


@dataclass
class _Draft:
    name: str
    topic: str
    source: str
    conditions: list[Condition] = field(default_factory=list)
    conclusion: tuple[str, float] | None = None
    because: str = ""
    is_faulty: bool = False


def plain(phrase: str) -> str:
    """The form in which phrases are compared."""
    return folded(phrase).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").rstrip(".").strip()


def read_rules(text: str, file_name: str, terms: Terms) -> tuple[list[Rule], list[str]]:
    """The sound rules, and a message for each of the others."""
    drafts, faults, topic = list[_Draft](), list[str](), file_name.rpartition(".")[0].capitalize()
    draft: _Draft | None = None
    for number, line in enumerate(text.split("\n"), 1):
        parts = re.fullmatch(r"([^\s:]*):?\s*(.*)", line.strip(), re.DOTALL)
        assert parts
        keyword, rest, source = parts[1].lower(), " ".join(parts[2].split()), f"{file_name}, line {number}"
        if not line.strip() or keyword.startswith("#"):
            continue
        try:
            if keyword == "topic":
                topic, draft = rest or topic, None
            elif keyword == "rule":
                drafts.append(draft := _Draft(rest, topic, source))
                _require(rest, "The rule has no name.")
            elif not (draft and draft.is_faulty):
                _add(draft, keyword, rest, terms)
        except _Fault as fault:
            faults.append(f"{source}: {fault}")
            draft = draft or _Draft("", topic, source)
            draft.is_faulty = True
    rules = []
    for draft in (draft for draft in drafts if not draft.is_faulty):
        if draft.conclusion and draft.because:
            rules.append(
                Rule(draft.name, draft.topic, tuple(draft.conditions), *draft.conclusion, draft.because, draft.source)
            )
        else:
            faults.append(f"{draft.source}: The rule has no line that starts with '{_lacking(draft)}'.")
    return rules, faults


def rule_text(rule: Rule, terms: Terms) -> str:
    rows, has_if = [f"rule: {rule.name}"], False
    for condition in rule.conditions:
        rows.append(f"  {'unless' if condition.negated else 'and' if has_if else 'if'} {terms.told(condition)}")
        has_if |= not condition.negated
    return "\n".join([*rows, f"  then {rule.conclusion} ({round(rule.certainty)})", f"  because {rule.because}"])


def rules_text(rules: Iterable[Rule], terms: Terms) -> str:
    parts = []
    for topic, own in groupby(rules, lambda rule: rule.topic):
        parts += [f"topic: {topic}", *(rule_text(rule, terms) for rule in own)]
    return "\n\n".join(parts) + "\n"


def _add(draft: _Draft | None, keyword: str, rest: str, terms: Terms) -> None:
    _require(len(rest) + len(keyword) <= _LONGEST_LINE, f"The line is longer than {_LONGEST_LINE} letters.")
    _require(keyword in _KEYWORDS, not_one_of(keyword[:40], _KEYWORDS, "a word that a line may start with"))
    if draft is None:
        raise _Fault("This line belongs to no rule. Start one with 'rule:' and its name.")
    _require(rest, f"Nothing follows '{keyword}'.")
    if keyword == "because":
        draft.because = f"{draft.because} {rest}".strip()
    elif keyword == "then":
        _require(not draft.conclusion, "A rule has one conclusion. Write another rule for this one.")
        if not (parts := _CONCLUSION.fullmatch(plain(rest))):
            raise _Fault("The conclusion must end with its certainty in brackets, such as (60).")
        _require(abs(_number(parts[2])) <= 100, f"A certainty is from -100 to 100, and this one is {parts[2]}.")
        draft.conclusion = parts[1], _number(parts[2])
    else:
        _require(not draft.conclusion, "Conditions go before 'then'.")
        _require(len(draft.conditions) < _MOST_CONDITIONS, f"A rule has at most {_MOST_CONDITIONS} conditions.")
        draft.conditions.append(_condition(plain(rest), keyword == "unless", terms))


def _condition(text: str, negated: bool, terms: Terms) -> Condition:
    if not (parts := _COMPARISON.fullmatch(text)):
        _require(text not in terms.facts or terms.facts[text].unit is None, f"Say what '{text}' is over or under.")
        return Condition(text, negated=negated)
    measures = {phrase: fact.unit for phrase, fact in terms.facts.items() if fact.unit is not None}
    if parts[1] not in measures:
        raise _Fault(not_one_of(parts[1], measures, "something that the apprentice measures"))
    unit = measures[parts[1]]
    _require(parts[4] in ("", unit), f"'{parts[1]}' is {f'measured in {unit}' if unit else 'a plain number'}.")
    return Condition(parts[1], "over" if parts[2] == "over" else "under", _number(parts[3]), negated)


def _lacking(draft: _Draft) -> str:
    return "because" if draft.conclusion else "then"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise _Fault(fault)
