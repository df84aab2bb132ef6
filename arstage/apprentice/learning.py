"""How a director's verdict on a move shifts the rules, and how a repeated correction becomes a rule."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np

from arstage.apprentice.engine.certainty import weight
from arstage.apprentice.engine.consultation import in_case
from arstage.apprentice.engine.rule import Condition, Rule
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.facts import FACTS
from arstage.apprentice.knowledge import rulebook, shifted
from arstage.apprentice.moment import Moment
from arstage.apprentice.taste import Lesson, Taste, load_taste
from arstage.apprentice.trial import Trial
from arstage.apprentice.ways import GOOD_PICTURE, TERMS, WAYS
from arstage.apprentice.weighing import Weighing
from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.text import folded
from arstage.blocking.moves import Move

_FOR_AN_ACCEPTANCE, _FOR_A_REJECTION, _FOR_A_CORRECTION = 0.06, -0.22, 0.2  # of weight
_REPEATED, _CONSISTENT, _RECENT = 3, 0.8, 20
_TOPIC = "My taste"
# Measures that a rule can be made of, with what it is called if the director makes them larger, and if smaller.
_TASTES = {
    "the spot's distance from the nearest person": ("Keep them farther apart", "Keep them closer together"),
    "the spot's distance from the partner": ("Farther from the partner", "Nearer to the partner"),
    "the spot's distance upstage": ("Play farther upstage", "Play farther downstage"),
    "the spot's share of the way to the side": ("Use the sides", "Keep to the middle"),
    "the length of the walk": ("Longer walks", "Shorter walks"),
}


def rules_in_force(*trying: Rule) -> Rulebook:
    """With what has been learned. If that cannot be read, it is among the faults."""
    try:
        return rulebook(load_taste().shifts, trying)
    except ArstageError as error:
        book = rulebook(trying=trying)
        book.faults.append(str(error))
        return book


@dataclass(frozen=True)
class Shifted:
    rule: Rule
    was: int
    now: int


def shifted_rules(taste: Taste) -> list[Shifted]:
    """The farthest first."""
    written, shifts = rulebook().rules, taste.shifts
    rules = [
        Shifted(written[name], round(written[name].certainty), round(shifted(written[name], by).certainty))
        for name, by in shifts.items()
        if name in written
    ]
    return sorted((each for each in rules if each.was != each.now), key=lambda each: -abs(each.now - each.was))


def rule_in_words(rule: Rule) -> str:
    """One that is offered back."""
    if rule.conditions:
        return f"{rule.name}: avoid it when {TERMS.told(rule.conditions[0])}."
    return f"{rule.name}."


def verdict_on(book: Rulebook, move: Move, verdict: Literal["accepted", "rejected"], words: str) -> Lesson:
    """The rules that called for the move gain or lose."""
    assert move.why
    names = [folded(reason.rule) for reason in move.why.reasons if reason.certainty > 0]
    own = [name for name in names if name in book.rules and book.rules[name].conclusion == move.why.way]
    shifts = dict.fromkeys(own, _FOR_AN_ACCEPTANCE if verdict == "accepted" else _FOR_A_REJECTION)
    return Lesson(move=move.id, verdict=verdict, way=move.why.way, words=words, when=_now(), shifts=shifts)


def correction_of(book: Rulebook, moment: Moment, move: Move, places: Floats, words: str) -> Lesson:
    """`places` are the apprentice's and the director's. The rules of the picture shift to prefer the second."""
    assert move.why
    trial = Trial(moment, moment.who.index(move.character), moment.house.spots_at(places))
    _, pictures = Weighing(book, moment).judge(trial)
    shifts = {}
    for rule in book.concluding.get(GOOD_PICTURE, ()):
        was, now = (in_case(pictures.premise(rule), spot) for spot in (0, 1))
        if abs(now - was) > 0.05:
            # What the apprentice is sure of, such as being seen, is not unlearned from a slip of the mouse.
            shifts[folded(rule.name)] = round(_FOR_A_CORRECTION * (now - was) / max(abs(weight(rule.certainty)), 1), 3)
    measured = {phrase: pictures.observed(phrase) for phrase in _TASTES}
    measures = {phrase: (round(float(old), 2), round(float(new), 2)) for phrase, (old, new) in measured.items()}
    fields = {"words": words, "when": _now(), "shifts": shifts, "measures": measures}
    return Lesson.model_validate({"move": move.id, "verdict": "corrected", "way": move.why.way, **fields})


def offered_rules(taste: Taste) -> list[Rule]:
    """What the director has done again and again, and has not yet been asked about."""
    return [rule for rule in (*_from_rejections(taste), *_from_corrections(taste)) if rule.name not in taste.answered]


def _from_rejections(taste: Taste) -> Iterator[Rule]:
    for phrase in WAYS:
        verdicts = [lesson.verdict for lesson in taste.lessons if lesson.way == phrase][-_RECENT:]
        if (count := verdicts.count("rejected")) >= max(_REPEATED, _CONSISTENT * len(verdicts)):
            name = f"Nobody {phrase.removeprefix('the actor ')}"
            yield Rule(name, _TOPIC, (), phrase, -95, f"You have taken such a move out {count} times.")


def _from_corrections(taste: Taste) -> Iterator[Rule]:
    """Only the measure that has been changed most steadily: the others mostly follow from it."""
    lessons, steadiest = [lesson for lesson in taste.lessons if lesson.measures][-_RECENT:], list[tuple[float, Rule]]()
    for phrase, names in _TASTES.items():
        pairs = np.reshape([lesson.measures[phrase] for lesson in lessons if phrase in lesson.measures], (-1, 2))
        grade, changes = FACTS[phrase].grade, pairs[:, 1] - pairs[:, 0]
        for sign, name in zip((1, -1), names, strict=True):
            if (agreeing := sign * changes > grade / 8).sum() >= max(_REPEATED, _CONSISTENT * len(pairs)):
                chosen = pairs[agreeing, 1]
                limit = round(statistics.median(chosen.tolist()) + sign * grade / 4, 1)
                condition = Condition(phrase, "under" if sign > 0 else "over", limit)
                because = f"You have changed {agreeing.sum()} moves that way."
                scatter = float(np.std(chosen) / np.abs(changes).mean())
                steadiest.append((scatter, Rule(name, _TOPIC, (condition,), GOOD_PICTURE, -85, because)))
    if steadiest:
        yield min(steadiest, key=lambda pair: pair[0])[1]


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")
