"""The rule being edited, and the rules that it would join. Nothing is written until it is kept."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arstage.apprentice import knowledge
from arstage.apprentice.engine.rule import Condition, Rule
from arstage.apprentice.engine.rule_file import read_rules, rules_text
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.learning import rules_in_force
from arstage.apprentice.taste import load_taste, save_taste
from arstage.base.errors import ArstageError
from arstage.base.text import folded

_NEW_CERTAINTY, _NEW_TOPIC = 60, "My rules"


class RuleDrafts:
    """`opened` is the draft's rule as it is in force, or None if the draft is a new one."""

    def __init__(self) -> None:
        self.book = rules_in_force()
        self.draft: Rule | None = None
        self.opened: Rule | None = None
        self._start: Rule | None = None  # what the draft was before it was touched
        self._checked: tuple[Rule | None, str] = None, ""

    def read_again(self) -> None:
        """From the files. Changes to the draft survive."""
        draft, name = self.draft if self.is_changed else None, folded(self.opened.name) if self.opened else ""
        self.book = rules_in_force()
        self.open(self.book.rules.get(name))
        self.draft = draft or self.draft

    def open(self, rule: Rule | None) -> None:
        """One in force, a changed copy of one, or one that is not yet kept."""
        kept = rule and self.book.rules.get(folded(rule.name))
        self.draft, self.opened, self._checked = rule and _whole(rule), kept and _whole(kept), (None, "")
        self._start = self.opened

    def begin(self) -> None:
        self.open(Rule("", self.draft.topic if self.draft else _NEW_TOPIC, (), "", _NEW_CERTAINTY, ""))
        self._start = self.draft

    def change(self, **fields: Any) -> None:
        assert self.draft
        self.draft = replace(self.draft, **fields)

    def set_condition(self, at: int, condition: Condition | None) -> None:
        """One past the last adds it, and None takes it out."""
        assert self.draft
        conditions = self.draft.conditions
        self.change(conditions=(*conditions[:at], *filter(None, [condition]), *conditions[at + 1 :]))

    def switch(self, is_on: bool) -> None:
        """Off is a certainty of 0. On is the last that it was kept with."""
        assert self.draft
        earlier = (round(rule.certainty) for rule in filter(None, (self.opened, *self._versions(self.draft)[::-1])))
        self.change(certainty=next(filter(None, earlier), _NEW_CERTAINTY) if is_on else 0)

    @property
    def is_changed(self) -> bool:
        return self.draft != self._start

    @property
    def standard(self) -> Rule | None:
        """The opened rule as it came with arstage."""
        return _named(knowledge.standard_rules(), self.opened) if self.opened else None

    @property
    def is_made_here(self) -> bool:
        """Whether the draft stands in for no rule of a file, so that it can be renamed or deleted."""
        return not self.opened or all(map(knowledge.is_from_the_window, self._versions(self.opened)))

    @property
    def origin(self) -> str:
        if not self.opened:
            return "A new rule, not yet kept."
        if knowledge.is_from_the_window(self.opened):
            return "A standard rule that you have changed." if self.standard else "One of your own rules."
        is_standard = self.standard and self.standard.source == self.opened.source
        return "A standard rule." if is_standard else f"From your file {self.opened.source}."

    @property
    def problem(self) -> str:
        """Why the draft cannot be tried or kept as it is."""
        if self._checked[0] is not self.draft:
            self._checked = self.draft, self._problem_of(self.draft) if self.draft else ""
        return self._checked[1]

    def book_with(self, rule: Rule | None) -> Rulebook:
        """As it would be with that kept in place of the opened rule."""
        name = folded(self.opened.name) if self.opened else ""
        others = (r for r in self.book.written if not (knowledge.is_from_the_window(r) and folded(r.name) == name))
        return Rulebook([*others, *filter(None, [rule])], self.book.terms)

    def refusal(self, rule: Rule | None) -> str:
        """What the rulebook would have against that, in place of the opened rule."""
        for refused, fault in self.book_with(rule).refused.items():
            if refused == rule:
                return fault
            if refused not in self.book.refused:
                return f"That would spoil the rule '{refused.name}': {fault}"
        return ""

    def keep(self) -> None:
        assert self.draft
        if self.problem:
            raise ArstageError(self.problem)
        (rule,), _ = read_rules(rules_text([_tidied(self.draft)], self.book.terms), "", self.book.terms)
        in_files = [r for r in knowledge.own_rules()[0] if not knowledge.is_from_the_window(r)]
        if rule == _named([*knowledge.standard_rules(), *in_files], rule):
            knowledge.drop_rule(rule.name)  # so that it follows that file from now on
        else:
            knowledge.keep_rule(rule, self.opened.name if self.opened else "")
        _forget_shifts(folded(rule.name))
        self.book = rules_in_force()
        self.open(self.book.rules.get(folded(rule.name)))

    def delete(self) -> None:
        assert self.opened and self.is_made_here
        if refusal := self.refusal(None):
            raise ArstageError(refusal)
        knowledge.drop_rule(self.opened.name)
        self.book = rules_in_force()
        self.open(None)

    def _versions(self, rule: Rule) -> list[Rule]:
        name = folded(rule.name)
        return [each for each in self.book.written if folded(each.name) == name]

    def _problem_of(self, draft: Rule) -> str:
        draft = _tidied(draft)
        if not draft.conclusion:
            return "Choose what the rule concludes."
        if not draft.name:
            return "Give the rule a name."
        if not draft.because:
            return "Give the reason for the rule, in a sentence."
        rules, faults = read_rules(rules_text([draft], self.book.terms), "", self.book.terms)
        if faults:
            return faults[0].partition(": ")[2]
        name = folded(rules[0].name)
        if name != folded(self.opened.name if self.opened else ""):
            if name in self.book.rules:
                return "Another rule has that name."
            if not self.is_made_here:
                return "A rule that comes from a file keeps its name."
        return self.refusal(rules[0])


def _forget_shifts(name: str) -> None:
    """The certainty that is kept already has them in it, or overrules them."""
    try:
        taste = load_taste()
    except ArstageError:  # then nothing is shifted, and the rulebook's faults say so
        return
    if name in taste.shifts:
        lessons = (x.changed(shifts={k: by for k, by in x.shifts.items() if k != name}) for x in taste.lessons)
        save_taste(taste.changed(lessons=tuple(lessons)))


def _named(rules: Sequence[Rule], like: Rule) -> Rule | None:
    name = folded(like.name)
    return next((rule for rule in reversed(rules) if folded(rule.name) == name), None)


def _whole(rule: Rule) -> Rule:
    """Learning leaves fractions."""
    return replace(rule, certainty=round(rule.certainty))


def _tidied(rule: Rule) -> Rule:
    name, topic, because = (" ".join(text.split()) for text in (rule.name, rule.topic, rule.because))
    return replace(rule, name=name, topic=topic, because=because)
