"""The engine, with a vocabulary of its own."""

from functools import reduce
from itertools import permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arstage.apprentice.engine.certainty import certainty, weight, whole
from arstage.apprentice.engine.consultation import Consultation, in_case
from arstage.apprentice.engine.rule import Condition, Fact, Rule, Terms
from arstage.apprentice.engine.rulebook import Rulebook

FACTS = {
    "rain": Fact(lambda _: np.array([True, True, False])),
    "day": Fact(lambda _: True),
    "heat": Fact(lambda _: np.array([10.0, 25.0, 40.0]), "degrees", 10),
    "mud": Fact(lambda _: np.array([False, True, True]), scope=2),
}
TERMS = Terms(FACTS, {"go": 1, "route": 2})


def rule(name, conditions, conclusion, sureness=50, topic="Weather"):
    """A condition that starts with ! is negated."""
    own = [Condition(c.lstrip("!"), negated=c[0] == "!") for c in conditions.split()]
    return Rule(name, topic, tuple(own), conclusion, sureness, "It is so.")


def consult(*rules):
    book = Rulebook(rules, TERMS)
    assert not book.faults
    return Consultation(book, lambda fact: fact.observe(None))


def believed(phrase, *rules):
    return (certainty(consult(*rules).belief(phrase)) + np.zeros(3)).round(5).tolist()


def blamed(*rules):
    """The names of those that are left out."""
    return [each.name for each in Rulebook(rules, TERMS).refused]


def mycin(a, b):
    if a * b < 0:
        return (a + b) / (1 - min(abs(a), abs(b)))
    return a + b - a * b if a + b >= 0 else a + b + a * b


@pytest.mark.parametrize(
    ("one", "other", "both"),
    [(60, 50, 80), (-60, -50, -80), (80, -50, 60), (-80, 50, -60), (70, 0, 70), (100, -90, 100), (100, -100, 0)],
)
def test_certainties_combine_as_in_the_textbook(one, other, both):
    assert whole(weight(one) + weight(other)) == both


@given(st.lists(st.integers(-95, 95), min_size=1, max_size=5))
def test_any_evidence_combines_as_mycin_does(values):
    rules = [rule(str(at), "day", "go", value) for at, value in enumerate(values)]
    assert believed("go", *rules)[0] == pytest.approx(100 * reduce(mycin, np.divide(values, 100)), abs=1e-3)


def test_the_order_of_the_rules_makes_no_difference():
    rules = rule("a", "rain", "wet", 80), rule("b", "wet", "go", -70), rule("c", "day", "go"), rule("d", "", "wet", 30)
    assert len({tuple(believed("go", *order)) for order in permutations(rules)}) == 1


def test_a_chained_rule_is_as_sure_as_its_weakest_condition():
    rules = rule("a", "rain", "wet", 80), rule("b", "day", "light", 60), rule("c", "wet light", "go", 50)
    assert believed("go", *rules) == [30, 30, 0]
    links = [(each.name, whole(own), depth) for each, own, depth in consult(*rules).chain("go", 0)]
    assert links == [("c", 30, 0), ("a", 80, 1), ("b", 60, 1)]
    assert consult(*rules).unmet(rules[2], 2) == [Condition("wet")]


@pytest.mark.parametrize(("sureness", "if_so", "unless"), [(-50, 0, 50), (20, 0, 50), (21, 10.5, 0)])
def test_a_notion_counts_only_above_twenty(sureness, if_so, unless):
    notion = rule("a", "day", "wet", sureness)
    assert believed("go", notion, rule("b", "wet", "go"))[0] == if_so
    assert believed("go", notion, rule("b", "!wet", "go"))[0] == unless


def test_a_graded_measure_comes_true_by_degrees():
    hot = Rule("hot", "Weather", (Condition("heat", "over", 20),), "go", 80, "It is so.")
    assert believed("go", hot) == [0, 40, 80]


def test_a_later_rule_replaces_one_of_its_name_and_zero_switches_it_off():
    assert believed("go", rule("Go Out", "day", "go", 90), rule("go  out", "rain", "go", 10)) == [10, 10, 0]
    assert not consult(rule("a", "day", "go"), rule("a", "day", "go", 0)).evidence("go")


def test_a_loop_is_named_and_the_rest_still_work():
    book = Rulebook([rule("a", "wet", "cold"), rule("b", "cold", "wet"), rule("c", "day", "go")], TERMS)
    assert book.faults[0] == "b: The rules go round in a loop: 'cold' decides 'wet', which decides 'cold'."
    assert list(book.rules) == ["c"]


STANDARD = rule("source", "rain", "wet"), rule("middle", "wet", "cold"), rule("end", "cold", "go", topic="Going")
STANDARD += (rule("first", "", "weather comes before going"),)


@pytest.mark.parametrize(
    ("added", "message"),
    [
        (rule("source", "cold", "wet"), "go round in a loop"),
        (rule("new", "go", "go"), "go round in a loop"),
        (rule("end", "colt", "go"), "The nearest is 'cold'"),
        (rule("source", "rain", "wit"), "The nearest is 'wet'"),
        (rule("source", "rain", "go"), "replaces the only rule that concludes 'wet', which 'middle' needs"),
        (rule("new", "mud", "wet"), "'mud' is not yet known when the apprentice asks whether 'go'"),
        (rule("new", "mud", "going comes before weather"), "'mud' is not yet known"),
        (rule("new", "day", "rain"), "is observed"),
        (rule("new", "", "weather comes before gong"), "The nearest is 'going'"),
    ],
)
def test_a_faulty_addition_costs_no_earlier_rule(added, message):
    book = Rulebook([*STANDARD, added], TERMS)
    assert tuple(book.rules.values()) == STANDARD
    assert list(book.refused) == [added] and message in book.faults[0]


def test_a_replacement_may_stop_using_a_notion_or_a_topic():
    assert not blamed(*STANDARD, rule("end", "day", "go", topic="Mine"))


def test_an_explanation_gives_each_rule_once():
    rules = [rule(f"{side}{at}", f"n{at} n{at}", f"n{at + 1}", 99) for at in range(38) for side in "ab"]
    rules += [rule("foot", "day", "n0", 99), rule("head", "n38", "go")]
    assert sorted(each.name for each, _, _ in consult(*rules).chain("go", 0)) == sorted(each.name for each in rules)


def test_an_endless_chain_ends_with_a_message():
    rules = [rule(str(at), f"n{at}", f"n{at + 1}") for at in range(1900)]
    book = Rulebook([rule("foot", "day", "n0"), *rules, rule("head", "n1900", "go"), rule("own", "day", "go")], TERMS)
    assert "chain of more than 40" in book.faults[0]
    assert [each.name for each in book.concluding["go"]] == ["own"]


@pytest.mark.parametrize(
    "faulty",
    [
        lambda at: rule(str(at), f"n{at}", f"n{at}"),
        lambda at: rule(str(at), f"something-that-nobody-knows-{at}", f"something-that-nobody-asks-{at}"),
    ],
)
def test_thousands_of_faults_are_all_reported(faulty):
    assert len(blamed(*map(faulty, range(2000)), rule("own", "day", "go"))) == 2000


@pytest.mark.parametrize("seed", range(300))
def test_any_rules_can_be_consulted_and_none_spoils_an_earlier_one(seed):
    random, notions = Random(seed), ["wet", "cold", "n1", "n2", "go", "route"]

    def any_rule():
        phrases = random.sample([*notions, "rain", "day", "mud", "rain", "day", "typo"], random.randrange(3))
        conditions = " ".join(random.choice(["", "", "!"]) + phrase for phrase in phrases)
        name = random.choice([*"abcdefghijklmnop", "source", "middle", "end"])
        return rule(name, conditions, random.choice([*notions, "rain"]), random.randint(-100, 100))

    book = Rulebook([*STANDARD, *(any_rule() for _ in range(random.randrange(25)))], TERMS)
    assert not {*book.refused} & {*STANDARD}
    assert all(book.scope_of(goal) <= scope for goal, scope in TERMS.goals.items())
    consultation = Consultation(book, lambda fact: fact.observe(None))
    for phrase in book.concluding:
        for case in range(3):
            links = list(consultation.chain(phrase, case))
            assert len({each.name for each, _, _ in links}) == len(links)
            told = sum(own for _, own, depth in links if not depth)
            assert told == pytest.approx(in_case(consultation.belief(phrase), case))


def test_rules_are_found_by_topic_or_by_any_form_of_their_words():
    names = "She sits", "Crossing over", "The crowd unmasks"
    book = Rulebook([rule(name, "day", "go", topic=f"Topic {at}") for at, name in enumerate(names)], TERMS)
    for words, found in {"sitting": [0], "crosses": [1], "crowds masking": [2], "TOPIC 1": [1], "king": []}.items():
        assert [each.name for each in book.about(words)] == [names[at] for at in found]
    assert len(book.about("")) == len(book.about("(")) == 3
