"""One beat's decisions: who goes where, one at a time, then who turns, then who looks at whom."""

from dataclasses import replace

import numpy as np

from arstage.apprentice.engine.certainty import weight, whole
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.moment import Moment
from arstage.apprentice.tableau import turns_to
from arstage.apprentice.ways import LOOK, LOOK_AT_A_LOVE, LOOK_AWAY, LOOK_OUT, OPEN_OUT, TURN_AWAY, WAYS, Way
from arstage.apprentice.weighing import Proposal, Weighing, needed_weight
from arstage.apprentice.writing import Writer, in_words, point_at
from arstage.base.arrays import Floats
from arstage.blocking.moves import AtCharacter, Attend, Target, Watch
from arstage.figures.locomotion.footsteps import direction, facing_toward

NEEDED_TO_TURN = float(weight(20))  # or to look
_MOST_WALKS, _LEAST_TURN = 8, 20.0
_A_SPEECH_S, _FOR_A_SPEECH, _FOR_A_LINE = 9.0, 75.0, 105.0  # degrees that are left to the neck
_LOOK_AHEAD_S, _LOOK_GAP_S, _ALL_LOOK_S = 0.75, 0.18, 0.7


def decide(
    book: Rulebook, moment: Moment, writer: Writer, first: Proposal | None = None, most: int = _MOST_WALKS
) -> None:
    """With `first`, that is taken as decided, and the rest follows from it."""
    needed, weighing = needed_weight(moment.copy.brief.busy), Weighing(book, moment)
    for count in range(most):
        if not (ranked := [first] if first and not count else weighing.proposals(needed)):
            break
        if ranked[0].way.together and not ranked[0].rest:
            ranked = [_nearest_of_its_group(moment, ranked), *ranked[1:]]
        best = ranked[0]
        writer.place(moment, best, [_lost(weighing, best, other) for other in ranked[1:4] if other.way is not best.way])
        for each in (best, *best.rest):
            moment = moment.with_move(moment.who[each.row], each.way.phrase, each.placing)
        weighing = Weighing(book, moment)
    turns = _turns(weighing)
    for turn in turns:
        writer.place(moment, turn)
        moment = moment.with_move(moment.who[turn.row], turn.way.phrase, turn.placing)
    _looks(Weighing(book, moment) if turns else weighing, writer)


def nearest_first(moment: Moment, rows: list[int], point: Floats | None = None) -> list[int]:
    """To the point, or else to the principal."""
    places = moment.tableau.places
    point = moment.of_principal(places) if point is None else point
    return sorted(rows, key=lambda row: float(np.hypot(*(places[row] - point)[:2])))


def look_ahead_s(lookers: int) -> tuple[float, float]:
    """How long before the line the first head turns, and the gap between one and the next."""
    gap_s = min(_LOOK_GAP_S, _ALL_LOOK_S / lookers)
    return _LOOK_AHEAD_S + gap_s * (lookers - 1), round(gap_s, 2)


def _nearest_of_its_group(moment: Moment, ranked: list[Proposal]) -> Proposal:
    group = {each.row: each for each in ranked if each.way is ranked[0].way}
    return group[nearest_first(moment, list(group))[0]]


def _lost(weighing: Weighing, best: Proposal, other: Proposal) -> str:
    rule = weighing.comes_first(best, other) if other.weight > best.weight else None
    return f"{in_words(weighing.moment, other)} ({whole(other.weight)}){f'. {rule.because}' if rule else ''}"


def _strongest(weighing: Weighing, kind: str) -> dict[int, tuple[Way, float]]:
    """By row, for those who are urged enough to do anything of that kind."""
    moment, strongest = weighing.moment, dict[int, tuple[Way, float]]()
    line = moment.beat.line.id if moment.beat.line else None
    for way in (way for way in WAYS.values() if way.kind == kind and weighing.rules.evidence(way.phrase)):
        for row, urge in enumerate(weighing.urges(way).tolist()):
            is_refused = (line, moment.who[row], way.phrase) in moment.copy.refused and way is not LOOK
            if urge > strongest.get(row, (way, NEEDED_TO_TURN))[1] and not is_refused:
                strongest[row] = way, urge
    return strongest


def _turns(weighing: Weighing) -> list[Proposal]:
    moment, strongest, turns = weighing.moment, _strongest(weighing, "turn"), []
    for row in nearest_first(moment, list(strongest)):
        (way, urge), now = strongest[row], moment.placings[moment.who[row]]
        facing = _facing(moment, row, way)
        is_new = abs((facing - now.facing + 180) % 360 - 180) > _LEAST_TURN
        if is_new and now.posture == "stand" and moment.who[row] not in moment.decided:
            turns.append(Proposal(way, row, replace(now, facing=facing), urge, weighing.reasons(way, row)))
    return turns


def _facing(moment: Moment, row: int, way: Way) -> float:
    house, places = moment.house, moment.tableau.places
    place, partner = places[row], places[moment.partners[row]] if moment.partners[row] >= 0 else None
    if way is TURN_AWAY and partner is not None:
        return house.facing(place, np.add(place, (np.sign(place[0] - partner[0]) or 1, -1, 0)))
    if way is OPEN_OUT and house.form != "proscenium":
        facings = np.arange(-135.0, 181, 45)
        backs = house.backs(np.tile(place, (len(facings), 1)), facings)
        return float(facings[(backs + (0 if partner is None else turns_to(place, facings, partner) / 600)).argmin()])
    to_all = house.facing(place, moment.playing_to(row))
    widest = _FOR_A_SPEECH if moment.rest_of_the_speech_s > _A_SPEECH_S else _FOR_A_LINE
    serves = partner is None or turns_to(place, np.array(to_all), partner) < widest
    return to_all if serves else house.facing(place, partner)


def _looks(weighing: Weighing, writer: Writer) -> None:
    moment, strongest = weighing.moment, _strongest(weighing, "look")
    rows = nearest_first(moment, [row for row, (way, _) in strongest.items() if way is LOOK])
    if moment.principal is not None and (rows := [row for row in rows if row != moment.principal]):
        ahead_s, gap_s = look_ahead_s(len(rows))
        action = Attend(lookers=tuple(moment.who[row] for row in rows), gap_s=gap_s)
        why = writer.why(LOOK, LOOK.doing, None, strongest[rows[0]][1], weighing.reasons(LOOK, rows[0]))
        writer.add(moment.who[moment.principal], action, writer.cue(-ahead_s), why)
    for row, (way, urge) in strongest.items():
        if way is not LOOK and (seen := _seen(moment, row, way)):
            target, other = seen
            why = writer.why(way, way.doing, other, urge, weighing.reasons(way, row))
            if isinstance(target, AtCharacter) and way is not LOOK_AT_A_LOVE:
                writer.add(moment.who[row], Watch(target=target), writer.cue(-0.3), why)
            else:  # which the speech must not undo
                action = Attend(lookers=(moment.who[row],), thing=target, steady=True)
                writer.add(moment.who[row], action, writer.cue(-_LOOK_AHEAD_S), why)


def _seen(moment: Moment, row: int, way: Way) -> tuple[Target, str | None] | None:
    """What the look is at, and whom its words name."""
    tableau, partner = moment.tableau, moment.partners[row]
    place = tableau.places[row]
    if way is LOOK_OUT:
        return point_at(np.clip(place[:2] + 30 * direction(moment.house.facing(place, None)), -99, 99)), None
    if way is LOOK_AT_A_LOVE:
        loved = np.flatnonzero(moment.ties("loves")[row])
        partner = loved[tableau.gaps_m[row, loved].argmin()] if len(loved) else -1
    if partner < 0:
        return None
    if way is LOOK_AWAY:
        side = (facing_toward(tableau.places[partner] - place) - tableau.facings[row] + 180) % 360 - 180
        away = direction(tableau.facings[row] - np.copysign(max(70 - abs(side), 20), side))
        return point_at(np.clip(place[:2] + 12 * away, -99, 99)), moment.who[partner]
    return AtCharacter(character=moment.who[partner]), moment.who[partner]
