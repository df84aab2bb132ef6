"""The apprentice at a single line: its proposals, and why it did not do something."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arstage.apprentice.deciding import NEEDED_TO_TURN, decide
from arstage.apprentice.engine.certainty import whole
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.memory import Memory
from arstage.apprentice.moment import Moment
from arstage.apprentice.prompt_copy import PromptCopy
from arstage.apprentice.ways import DOWNSTAGE, LINE, WAYS, Way
from arstage.apprentice.weighing import Proposal, Weighing, needed_weight
from arstage.apprentice.writing import Writer, in_words
from arstage.base.text import listed
from arstage.blocking.beats import Beat
from arstage.blocking.moves import Move
from arstage.blocking.reasons import Reason

MOST_SUGGESTIONS = 3
_DIFFERENT_M, _WORTH_SHOWING, _MOST_WEIGHED = 1.6, -1.2, 8
_OF_THE_PRINCIPAL = ("comes downstage", "approaches", "crosses", "retreats", "sits", "rises")
_ASKED = Reason(rule="Asked for ideas", because="No rule calls for a move here, but you asked for one.", certainty=0)


@dataclass(frozen=True)
class Suggestion:
    words: str
    certainty: int
    because: str
    moves: tuple[Move, ...]  # with those that follow from it


def moment_at(house: House, copy: PromptCopy, beats: Sequence[Beat], line: str | None, word: int = 0) -> Moment | None:
    """As the apprentice met it, from the beats of a performance that gets that far."""
    found = [at for at, beat in enumerate(beats) if (beat.line and beat.line.id) == line and beat.word <= word]
    if not (found and beats[found[-1]].placings):
        return None
    memory, beat = Memory(house), beats[found[-1]]
    memory.replay(beats[: found[-1]])
    memory.observe(beat)
    return Moment(house, copy, memory, beat, beat.placings)


def suggestions(book: Rulebook, moment: Moment, stamp: str) -> list[Suggestion]:
    """The best few that differ from each other, however unsure the rules are of them."""
    weighing, chosen = Weighing(book, moment), list[Proposal]()
    for plan in _ideas(weighing):
        if all(_differs(plan, other) for other in chosen):
            chosen.append(plan)
        if len(chosen) == MOST_SUGGESTIONS:
            break
    found = list[Suggestion]()
    for number, plan in enumerate(sorted(chosen, key=lambda plan: plan.weight < 0)):
        decide(book, moment, writer := Writer(moment, f"{stamp} {number}", kept=True), plan, most=2)
        merits = [reason.because for reason in plan.reasons if reason.certainty > 0] or [_ASKED.because]
        because = next((merit for merit in merits if all(merit != each.because for each in found)), merits[0])
        words = in_words(moment, plan)
        if plan.rest:
            names = [moment.copy.names[moment.who[each.row]] for each in (plan, *plan.rest)]
            words = words.replace(f"{names[0]} falls", f"{listed(names)} fall", 1)
        found.append(Suggestion(words, whole(plan.weight), because, tuple(writer.moves)))
    return found


def why_not(book: Rulebook, moment: Moment, who: str, way: Way) -> list[str]:
    """In sentences. Those that start with a space belong to the one before."""
    name = moment.copy.names[who]
    if who not in moment.placings:
        return [f"{name} is not on stage then."]
    weighing, row = Weighing(book, moment), moment.who.index(who)
    is_small = way.kind in ("turn", "look")
    needed, urge = NEEDED_TO_TURN if is_small else needed_weight(moment.copy.brief.busy), weighing.urges(way)[row]
    plan = None if is_small else weighing.plan(way, row)
    reasons = plan.reasons if plan and plan.row == row else weighing.reasons(way, row)
    if not any(reason.certainty > 0 and not reason.depth for reason in weighing.reasons(way, row, alone=True)):
        return [f"No rule calls for {name} to do that here.", *_wanting(weighing, way, row)]
    if (moment.beat.line and moment.beat.line.id, who, way.phrase) in moment.copy.refused:
        return ["You took that move out, so the apprentice does not offer it here again."]
    if not (is_small or plan):
        return [f"The rules are for it, but there is nowhere for {name} to do it.", *told_reasons(reasons)]
    if (total := plan.weight if plan else urge) < needed:
        return [f"Its certainty is {whole(total)}, and it takes {whole(needed)}.", *told_reasons(reasons)]
    best = None if is_small else next(iter(weighing.proposals(needed)), None)
    if best and plan and (best.way, best.row) != (way, row):
        rule = weighing.comes_first(best, plan)
        verdict = (
            f"but this came first: {in_words(moment, best)} ({whole(best.weight)}). {rule.because if rule else ''}"
        )
        return [f"Its certainty is {whole(total)}, {verdict}".strip(), *told_reasons(reasons)]
    return [f"The rules are for it ({whole(total)}), as the scene now stands.", *told_reasons(reasons)]


def told_reasons(reasons: Sequence[Reason]) -> list[str]:
    return [f"{'  ' * (reason.depth + 1)}{reason.certainty:+d}  {reason.rule}. {reason.told}" for reason in reasons]


def _wanting(weighing: Weighing, way: Way, row: int) -> Iterator[str]:
    terms = weighing.book.terms
    for rule in (rule for rule in weighing.book.concluding.get(way.phrase, ()) if rule.certainty > 0):
        for unmet in weighing.rules.unmet(rule, row)[:1]:
            yield f'  "{rule.name}" holds {"unless" if unmet.negated else "only if"} {terms.told(unmet)}.'


def _ideas(weighing: Weighing) -> Iterator[Proposal]:
    """What the rules call for, and then what the principal could do."""
    yield from weighing.proposals(_WORTH_SHOWING, _MOST_WEIGHED)
    moment = weighing.moment
    if (row := moment.principal) is not None:
        plans = [weighing.plan(WAYS[f"the actor {doing}"], row) for doing in _OF_THE_PRINCIPAL]
        standing = [each for each, posture in enumerate(moment.tableau.postures) if posture == "stand"]
        plans += [weighing.line(standing)] if moment.house.form != "round" else []
        line = moment.beat.line and moment.beat.line.id
        for plan in sorted(filter(None, plans), key=lambda plan: -plan.weight - 0.1 * (plan.way in (DOWNSTAGE, LINE))):
            if (
                plan.weight > _WORTH_SHOWING
                and (line, moment.who[plan.row], plan.way.phrase) not in moment.copy.refused
            ):
                yield plan


def _differs(one: Proposal, other: Proposal) -> bool:
    is_elsewhere = math.dist(one.placing.place, other.placing.place) > _DIFFERENT_M
    return one.way is not other.way and (one.row != other.row or is_elsewhere)
