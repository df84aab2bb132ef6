"""The rule editor's logic, with no window."""

from dataclasses import replace
from random import Random

import pytest

from arstage.apprentice import knowledge
from arstage.apprentice.engine.rule import Condition, Rule
from arstage.apprentice.facts import SPOT
from arstage.apprentice.taste import Lesson, Taste, load_taste, save_taste
from arstage.apprentice.ways import GOOD_PICTURE, WALKS
from arstage.base.errors import ArstageError
from arstage.blocking.ground import Ground
from arstage.desk.rule_drafts import RuleDrafts
from arstage.desk.rule_menus import conclusions_offered, condition_on, conditions_offered
from arstage.desk.rule_trial import compare

RESTLESS = Rule("Ants", "Farce", (Condition("the actor is speaking"),), "the actor crosses", 100, "It is a farce.")
FILE = """
rule: Tense
  if the actor is speaking
  then the mood is tense (80)
  because It is.
rule: Grim
  if the mood is tense
  then the mood is grim (80)
  because It is.
rule: Get up
  if the mood is grim
  then the actor rises (40)
  because It is time.
"""


@pytest.fixture
def drafts():
    knowledge.own_folder().mkdir(parents=True)
    (knowledge.own_folder() / "mine.rules").write_text(FILE)
    return RuleDrafts()


def offered(drafts):
    return {offer.phrase for offer in conditions_offered(drafts)}


def test_a_standard_rule_is_switched_off_and_restored(drafts):
    drafts.open(standard := knowledge.standard_rules()[0])
    assert (drafts.origin, drafts.is_changed, drafts.is_made_here) == ("A standard rule.", False, False)
    drafts.switch(False)
    assert drafts.is_changed and not knowledge.made_in_the_window()
    drafts.keep()
    assert RuleDrafts().book.rules[standard.name.lower()].certainty == 0
    assert drafts.origin == "A standard rule that you have changed."
    drafts.switch(True)
    assert drafts.draft == drafts.standard == standard
    drafts.keep()
    assert not knowledge.made_in_the_window()


def test_a_kept_certainty_is_not_shifted_again_by_what_was_learned(drafts):
    shifts = {"get up": -0.22, "grim": 0.1}
    save_taste(Taste(lessons=(Lesson(move="m", verdict="rejected", way="", words="", shifts=shifts),)))
    drafts.read_again()
    drafts.open(drafts.book.rules["get up"])
    assert drafts.draft.certainty == 25 and not drafts.is_changed
    drafts.change(certainty=70)
    drafts.keep()
    assert drafts.opened.certainty == 70 and load_taste().shifts == {"grim": 0.1}


def test_a_new_rule_says_what_it_lacks_and_is_renamed_and_deleted(drafts):
    drafts.begin()
    steps = {"concludes": {"conclusion": WALKS}, "a name": {"name": "TENSE"}, "reason": {"because": " Why  not. "}}
    for lack, fields in (steps | {"Another rule": {"name": "Walk"}}).items():
        with pytest.raises(ArstageError, match=lack):
            drafts.keep()
        drafts.change(**fields)
    drafts.keep()
    drafts.change(name="Stroll")
    drafts.keep()
    assert [(rule.name, rule.because) for rule in knowledge.made_in_the_window()] == [("Stroll", "Why not.")]
    drafts.delete()
    assert not knowledge.made_in_the_window() and drafts.draft is None


def test_a_rule_that_is_not_yet_kept_can_be_opened_and_outlasts_reading_the_files(drafts):
    drafts.open(RESTLESS)
    (knowledge.own_folder() / "mine.rules").write_text("nonsense")
    drafts.read_again()
    assert drafts.book.faults and drafts.draft == RESTLESS and drafts.is_changed and not drafts.problem


def test_the_menus_offer_nothing_that_loops_or_is_not_yet_known(drafts):
    of_the_spot = {phrase for phrase, fact in drafts.book.terms.facts.items() if fact.scope == SPOT}
    drafts.open(drafts.book.rules["tense"])
    assert "the actor is sitting" in offered(drafts)
    assert not offered(drafts) & {*of_the_spot, "the mood is tense", "the mood is grim"}
    drafts.set_condition(1, Condition("the mood is grim"))
    assert "go round in a loop" in drafts.problem
    drafts.begin()
    drafts.change(conclusion=GOOD_PICTURE)
    assert offered(drafts) >= {*of_the_spot, "the mood is grim"}
    drafts.set_condition(0, condition_on(drafts.book, min(of_the_spot)))
    refusals = {offer.phrase: offer.refusal for offer in conclusions_offered(drafts)}
    assert "not yet known" in refusals[WALKS] and not refusals[GOOD_PICTURE]


def test_a_rule_that_another_needs_is_not_deleted(drafts):
    for rule in (RESTLESS, Rule("First", "Mine", (), "farce comes before mine", 50, "It does.")):
        drafts.open(rule)
        drafts.keep()
    drafts.open(RESTLESS)
    with pytest.raises(ArstageError, match="would spoil the rule 'First'"):
        drafts.delete()


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_built_from_the_menus_is_sound(drafts, seed):
    random = Random(seed)
    for number in range(4):
        if number % 2:
            drafts.open(random.choice(list(drafts.book.rules.values())))
        else:
            drafts.begin()
            drafts.change(name=f"Rule {number}", because="It is so.")
        for _ in range(2):
            drafts.change(conclusion=random.choice([o for o in conclusions_offered(drafts) if not o.refusal]).phrase)
            condition = condition_on(drafts.book, random.choice(sorted(offered(drafts))), random.random() < 0.3)
            drafts.set_condition(random.randint(0, len(drafts.draft.conditions)), condition)
        draft = drafts.draft
        drafts.keep()
        assert drafts.opened == draft and not drafts.book.faults


def test_a_trial_lists_what_is_gained_and_lost_and_keeps_nothing(drafts, scripted):
    ground, restless = Ground(scripted.stage(1)), drafts.book_with(replace(RESTLESS, conditions=()))
    same = compare(scripted, 1, (drafts.book, drafts.book_with(None)), ground)
    assert not same.differences
    more = compare(scripted, 1, (drafts.book, restless), ground, known=same.before)
    fewer = compare(scripted, 1, (restless, drafts.book), ground, known=more.after)
    assert more.before is same.before and not knowledge.made_in_the_window()
    assert more.totals["Walks", "gained"] == fewer.totals["Walks", "lost"] > more.totals["Walks", "lost"]
    counts = [sum(map(len, blocking.moves.values())) for blocking in (more.before, more.after)]
    assert counts[1] - counts[0] == sum({"gained": 1, "lost": -1, "changed": 0}[d.fate] for d in more.differences)
    walk = next(d for d in more.differences if d.after and d.after.why.way == RESTLESS.conclusion)
    assert " crosses to " in more.told(walk)[0] and more.heading(walk.cue[0]).startswith(("Line ", "Direction"))
    assert all(difference.cue in more.after.placings for difference in more.differences)


def test_a_trial_reports_its_progress_and_can_be_stopped(drafts, scripted):
    shares = []

    def progress(done, total):
        shares.append(done / total)
        return shares[-1] < 0.7

    with pytest.raises(ArstageError, match="Stopped"):
        compare(scripted, 1, (drafts.book, drafts.book), Ground(scripted.stage(1)), progress)
    assert shares == sorted(shares) and shares[-1] < 0.8
