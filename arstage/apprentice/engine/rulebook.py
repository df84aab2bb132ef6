"""A set of rules that is known to hang together: every condition can be decided, and none leads back to itself."""

from collections.abc import Callable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from arstage.apprentice.engine.rule import ORDER, Rule, Terms
from arstage.apprentice.engine.rule_file import plain
from arstage.base.text import folded, not_one_of

_LONGEST_CHAIN = 40


class Rulebook:
    """A later rule replaces an earlier one of the same name. Those that do not fit are left out, with `faults`."""

    def __init__(self, rules: Iterable[Rule], terms: Terms, faults: Iterable[str] = ()) -> None:
        self.terms, self.faults = terms, list(faults)
        self.rules: dict[str, Rule] = {}  # by folded name
        self.concluding: dict[str, list[Rule]] = {}
        versions: dict[str, list[Rule]] = {}
        for rule in rules:
            versions.setdefault(folded(rule.name), []).append(rule)
        self._take({name: own[-1] for name, own in versions.items()})
        checks: tuple[Callable[[], Iterator[tuple[Rule, str]]], ...] = self._unknown, self._looping, self._misplaced
        while unsound := next(filter(None, (dict(check()) for check in checks)), None):
            for rule, fault in unsound.items():  # a faulty replacement leaves what it would have replaced
                self.faults.append(f"{rule.source or rule.name}: {fault}")
                versions[folded(rule.name)].pop()
            self._take({name: own[-1] for name, own in versions.items() if own})

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(rule.topic for rule in self.rules.values()))

    @property
    def notions(self) -> list[str]:
        """What some rules conclude for others to use."""
        return [phrase for phrase in self.concluding if phrase not in self.terms.goals and ORDER not in phrase]

    def scope_of(self, phrase: str) -> int:
        """The widest of the facts that it rests on."""
        return self.terms.facts[phrase].scope if phrase in self.terms.facts else self._scopes.get(phrase, 0)

    def about(self, words: str) -> list[Rule]:
        """Those of that topic, or else those that mention all the words."""
        wanted, rules = plain(words), self.rules.values()
        if of_topic := [rule for rule in rules if plain(rule.topic) == wanted]:
            return of_topic
        stems = [word.removesuffix("ing").removesuffix("s")[: max(len(word) - 4, 3)] for word in wanted.split()]

        def words_of(rule: Rule) -> list[str]:
            phrases = (rule.name, rule.topic, rule.conclusion, rule.because, *(each.phrase for each in rule.conditions))
            return plain(" ".join(phrases)).split()

        return [rule for rule in rules if all(any(word.startswith(s) for word in words_of(rule)) for s in stems)]

    def _take(self, rules: dict[str, Rule]) -> None:
        self.rules, self.concluding, self._scopes = rules, {}, dict[str, int]()
        for rule in rules.values():
            self.concluding.setdefault(rule.conclusion, []).append(rule)
        self.orders = [phrase for phrase in self.concluding if ORDER in phrase]

    def _unknown(self) -> Iterator[tuple[Rule, str]]:
        facts, goals, topics = self.terms.facts, self.terms.goals, {plain(topic) for topic in self.topics}
        used = {condition.phrase for rule in self.rules.values() for condition in rule.conditions}
        known = dict.fromkeys([*facts, *goals, *self.concluding])
        for rule in self.rules.values():
            if unknown := [condition.phrase for condition in rule.conditions if condition.phrase not in known]:
                yield rule, not_one_of(unknown[0], known, "something that the apprentice knows, or a rule concludes")
            elif rule.conclusion in facts:
                yield rule, f"'{rule.conclusion}' is observed, so no rule can conclude it."
            elif ORDER in rule.conclusion:
                if unknown := [topic for topic in rule.conclusion.split(ORDER, 1) if topic not in topics]:
                    yield rule, not_one_of(unknown[0], sorted(topics), "a topic")
            elif rule.conclusion not in goals and rule.conclusion not in used:
                what = "something that the apprentice does, or that another rule asks about"
                yield rule, not_one_of(rule.conclusion, [*goals, *sorted(used - set(facts))], what)

    def _order(self) -> list[str]:
        """Each conclusion after all that it rests on."""
        rests_on = {
            phrase: [c.phrase for rule in rules for c in rule.conditions if c.phrase in self.concluding]
            for phrase, rules in self.concluding.items()
        }
        return list(TopologicalSorter(rests_on).static_order())

    def _looping(self) -> Iterator[tuple[Rule, str]]:
        """The last-written rule of a loop takes the blame."""
        try:
            self._order()
        except CycleError as error:
            loop = error.args[1]
            links = set(pairwise(loop))
            rules = [r for r in self.rules.values() if any((c.phrase, r.conclusion) in links for c in r.conditions)]
            circle = ", which decides ".join(f"'{phrase}'" for phrase in loop[1:9])
            yield rules[-1], f"The rules go round in a loop: '{loop[0]}' decides {circle}."

    def _misplaced(self) -> Iterator[tuple[Rule, str]]:
        depths: dict[str, int] = {}
        for phrase in self._order():
            for rule in self.concluding[phrase]:
                phrases = [condition.phrase for condition in rule.conditions]
                widest = max(phrases, key=self.scope_of, default="")
                depth = max((depths.get(each, 0) for each in phrases), default=0)
                if self.scope_of(widest) > self.terms.goals.get(phrase, 1 if ORDER in phrase else 99):
                    yield rule, f"'{widest}' is not yet known when the apprentice asks whether '{phrase}'."
                elif depth >= _LONGEST_CHAIN:
                    yield rule, f"The rules make a chain of more than {_LONGEST_CHAIN}."
                else:
                    self._scopes[phrase] = max(self.scope_of(phrase), self.scope_of(widest))
                    depths[phrase] = max(depths.get(phrase, 0), depth + 1)
