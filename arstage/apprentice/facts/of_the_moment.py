"""The script, the scene so far and the motives. Each fact is read from a Moment, for every actor on stage."""

from collections.abc import Callable

import numpy as np

from arstage.apprentice.brief import Tie
from arstage.apprentice.engine.rule import Fact
from arstage.apprentice.moment import Moment
from arstage.apprentice.prompt_copy import NEVER_S, takes_a_seat
from arstage.apprentice.tableau import FAR_M, distances_m, turns_to
from arstage.base.arrays import Floats, Mask
from arstage.blocking.moves import Move

_SEAT_WANTED_S, _COUNTERED_M, _A_SAY_S = 25.0, 1.6, 2.0
_BUSINESS_AHEAD_S, _BUSINESS_AFTER_S = 8.0, 3.0
_LINE = "the actor joins a line to the principal"
_TIES: tuple[Tie, ...] = ("loves", "hates", "fears", "distrusts", "serves")


def angles_between_speakers(moment: Moment, row: int, places: Floats) -> Floats:
    """From each place, between the two others who have most to say soon. At 180 degrees it is a tennis match."""
    talkers = [at for at in np.argsort(-moment.coming_s, kind="stable") if at != row and moment.coming_s[at] > _A_SAY_S]
    if len(talkers) < 2:
        return np.zeros(len(places))
    one, other = moment.tableau.places[talkers[:2]]
    return turns_to(places, np.degrees(np.arctan2(one[0] - places[:, 0], places[:, 1] - one[1])), other)


def _is_between_speakers(moment: Moment) -> Floats:
    return np.concatenate(
        [angles_between_speakers(moment, *each) for each in enumerate(moment.tableau.places[:, None])]
    )


def _until_exit_s(moment: Moment) -> Floats:
    return moment.each(lambda who: moment.copy.wait_s(who, moment.script_s, lambda move: move.action.kind == "exit"))


def _usual_length_s(moment: Moment) -> float:
    near = [*moment.copy.speeches_from(moment.at, -1), *moment.copy.speeches_from(moment.at, 3)]
    return sum(moment.copy.lengths_s[at] for at in near) / max(len(near), 1)


def _hears(moment: Moment) -> Mask:
    speech = moment.speech
    return moment.each(lambda who: not (speech and speech.aside) or who in (*speech.to, *speech.speakers))


def _has_a_given_look(moment: Moment) -> Mask:
    moves = [move for move in moment.beat.moves if not move.is_suggested and move.id not in moment.beat.failed]
    looking = {move.character for move in moves if move.action.kind in ("look", "face")}
    looking.update(who for move in moves for who in getattr(move.action, "lookers", ()))
    return moment.each(looking.__contains__)


def _soonest_s(moment: Moment, wanted: Callable[[Move], bool]) -> float:
    return min((moment.copy.wait_s(who, moment.script_s, wanted) for who in moment.copy.names), default=NEVER_S)


def _is_to_rise(moment: Moment, who: str) -> bool:
    given = moment.copy.next_given(who, moment.script_s, lambda move: move.action.kind not in ("face", "take", "put"))
    return bool(given and given.move.action.kind == "rise")


def _free_seats(moment: Moment) -> int:
    return int((distances_m(moment.house.sitting.places, moment.tableau.places).min(axis=1, initial=9) > 0.5).sum())


def _sittings(moment: Moment, within_s: float) -> list[Move]:
    coming = (moment.copy.next_given(who, moment.script_s, takes_a_seat) for who in moment.copy.names)
    return [given.move for given in coming if given and given.at_s < moment.script_s + within_s]


def _is_to_be_joined(moment: Moment) -> Mask:
    joined = {who for move in _sittings(moment, 2 * _SEAT_WANTED_S) for who in move.characters() - {move.character}}
    return moment.each(joined.__contains__)


def _is_wanted(moment: Moment) -> Mask:
    """For a kiss, say, that is under way or is about to be."""
    coming = (moment.copy.next_given(who, moment.script_s, lambda move: move.action.kind == "do") for who in moment.who)
    soon = [given.move for given in coming if given and given.at_s < moment.script_s + _BUSINESS_AHEAD_S]
    wanted = {who for move in soon for who in move.characters() - {move.character}}
    return moment.each(wanted.__contains__) | (moment.since_s(lambda past: past.wanted_s) < _BUSINESS_AFTER_S)


def _seats_are_short(moment: Moment) -> bool:
    wanted = _sittings(moment, _SEAT_WANTED_S)
    needs_a_sofa = any(getattr(move.action, "business", "") == "lie on" for move in wanted)
    return needs_a_sofa or bool(wanted and len(wanted) >= _free_seats(moment))


def _turn_to_partner(moment: Moment) -> Floats:
    tableau = moment.tableau
    return turns_to(tableau.places, tableau.facings, tableau.places[moment.partners]) * (moment.partners >= 0)


def _masks(moment: Moment, among: Mask) -> Floats:
    return 100 * moment.tableau.masked[among].mean(axis=2).max(axis=0, initial=0)


def _is_crossed_to(moment: Moment) -> Mask:
    if not moment.cross:
        return np.zeros(len(moment.who), bool)
    who, start, end = moment.cross
    x, is_near = moment.tableau.places[:, 0], distances_m(moment.tableau.places, end[None])[:, 0] < _COUNTERED_M
    is_passed = (x - start[0]) * (x - end[0]) < 0
    return (is_passed | is_near) & (abs(end[0] - start[0]) > 1.5) & moment.each(lambda other: other != who)


def _from_the_crowd_m(moment: Moment) -> Floats:
    crowd, places = moment.in_the_crowd, moment.tableau.places
    return distances_m(places, places[crowd].mean(axis=0)[None])[:, 0] * crowd if crowd.any() else 0 * crowd


def _nearest_m(moment: Moment, tie: Tie) -> Floats:
    return np.where(moment.ties(tie), moment.tableau.gaps_m, FAR_M).min(axis=1)


def _watches_a_love(moment: Moment) -> Mask:
    return (moment.ties("loves") & moment.tableau.looks).max(axis=1)


def _of_ties(tie: Tie) -> dict[str, Fact]:
    return {
        f"the actor {tie} their partner": Fact(lambda m: m.of_partner(m.ties(tie), False)),
        f"the partner {tie} the actor": Fact(lambda m: m.of_partner(m.ties(tie).T, False)),
        f"the actor {tie} someone on stage": Fact(lambda m: m.ties(tie).any(axis=1)),
        f"the distance to someone the actor {tie}": Fact(lambda m: _nearest_m(m, tie), "m"),
    }


def _since(way: str) -> Fact:
    return Fact(lambda m: m.since_done_s(way), "s")


FACTS = {
    # The script
    "a speech is starting": Fact(lambda m: bool(m.speech) and not m.beat.word),
    "a speech is under way": Fact(lambda m: bool(m.speech and m.beat.word)),
    "the speech is an aside": Fact(lambda m: bool(m.speech and m.speech.aside)),
    "the speech is to someone in particular": Fact(lambda m: bool(m.speech and m.speech.to)),
    "the rest of the speech": Fact(lambda m: m.rest_of_the_speech_s, "s"),
    "the usual length of the speeches": Fact(_usual_length_s, "s"),
    "the rest of the scene": Fact(lambda m: m.copy.starts_s[-1] - m.script_s, "s"),
    "there is a principal": Fact(lambda m: m.principal is not None),
    "the actor is the principal": Fact(lambda m: m.is_principal),
    "the actor has a partner": Fact(lambda m: m.partners >= 0),
    "the actor is addressed": Fact(lambda m: (np.arange(len(m.who)) == m.of_principal(m.partners)) & ~m.is_principal),
    "the actor spoke last": Fact(lambda m: m.speaks_in(m.copy.speeches_from(m.at, -1))),
    "the actor speaks next": Fact(lambda m: m.speaks_in(m.copy.speeches_from(m.at + 1, 1))),
    "what the actor has to say soon": Fact(lambda m: m.coming_s, "s"),
    "what the actor's partner has to say soon": Fact(lambda m: m.coming_s[m.partners] * (m.partners >= 0), "s"),
    "the actor's share of the scene's words": Fact(lambda m: m.each(lambda w: 100 * m.copy.shares.get(w, 0)), "%"),
    "the actor may hear the speech": Fact(_hears),
    "the actor is one of a crowd": Fact(lambda m: m.in_the_crowd),
    # The script's moves and the director's
    "the actor has been given a move here": Fact(lambda m: m.has_a_given_move),
    "the actor has been given a look here": Fact(_has_a_given_look),
    "the time to the actor's next given move": Fact(lambda m: m.each(lambda w: m.copy.wait_s(w, m.script_s)), "s"),
    "the time since the actor's last given move": Fact(lambda m: m.since_s(lambda past: past.given_s), "s"),
    "the time since the director moved the actor": Fact(lambda m: m.since_s(lambda past: past.directed_s), "s"),
    "somebody's business is with the actor": Fact(_is_wanted),
    "the time to the next entrance": Fact(lambda m: _soonest_s(m, lambda move: move.action.kind == "enter"), "s"),
    "the time to the actor's exit": Fact(_until_exit_s, "s"),
    "the actor is to rise later": Fact(lambda m: m.each(lambda who: _is_to_rise(m, who))),
    "the seats will soon be wanted": Fact(_seats_are_short),
    "the apprentice put the actor there": Fact(lambda m: m.each(lambda who: bool(m.past(who).way))),
    "someone is soon to sit beside the actor": Fact(_is_to_be_joined),
    "the actor has been put in a line": Fact(lambda m: m.each(lambda who: m.past(who).way == _LINE)),
    "the busyness asked for": Fact(lambda m: 100 * m.copy.brief.busy, "%"),
    # The scene so far
    "the actor's time on stage": Fact(lambda m: m.since_s(lambda past: past.entered_s), "s"),
    "the actor's time on the spot": Fact(lambda m: m.since_s(lambda past: past.settled_s), "s"),
    "the time since the actor turned": Fact(lambda m: m.since_s(lambda past: past.turned_s), "s"),
    "the actor's time near the spot": Fact(
        lambda m: m.since_s(lambda past: past.haunt[1] if past.haunt else past.entered_s), "s"
    ),
    "the time since anyone walked": Fact(lambda m: 0.0 if m.decided else m.beat.cue_s - m.memory.walked_s, "s"),
    "the time since the last entrance": Fact(lambda m: m.since_s(lambda past: past.entered_s).min(), "s"),
    "the time since a line was formed": _since(_LINE),
    "the time since the others went upstage": _since("the actor goes upstage"),
    "the time since anyone came downstage": _since("the actor comes downstage"),
    "the time since anyone sat": _since("the actor sits"),
    "the time since anyone went up a level": _since("the actor takes a higher level"),
    "the number already sent on this beat": Fact(lambda m: len(m.decided), ""),
    "the actor is crossed in front of, or up to": Fact(_is_crossed_to),
    # The picture, as it bears on the principal
    "the actor is watching the principal": Fact(lambda m: m.of_principal(m.tableau.looks.T)),
    "the actor is watching their partner": Fact(lambda m: m.of_partner(m.tableau.looks, False)),
    "the actor is watching someone they love": Fact(_watches_a_love),
    "the actor is watching somebody": Fact(lambda m: m.tableau.looks.any(axis=1)),
    "the actor's turn from their partner": Fact(_turn_to_partner, "degrees"),
    "the distance to the actor's partner": Fact(lambda m: m.of_partner(m.tableau.gaps_m, 0.0), "m"),
    "the actor's distance upstage of their partner": Fact(
        lambda m: m.of_partner(m.tableau.places[:, 1:2] - m.tableau.places[:, 1], 0.0), "m"
    ),
    "the principal's lead downstage of the rest": Fact(
        lambda m: m.of_principal(m.tableau.lead(-m.tableau.places[:, 1])), "m"
    ),
    "the principal's lead in light": Fact(lambda m: 100 * m.of_principal(m.tableau.lead(m.tableau.brightness)), "%"),
    "the principal is being moved": Fact(lambda m: m.of_principal(m.tableau.moving)),
    "the share of seats from which the actor masks the principal": Fact(lambda m: _masks(m, m.is_principal), "%"),
    "the share of seats from which the actor masks a coming speaker": Fact(lambda m: _masks(m, m.coming_s > 3), "%"),
    "the actor's distance from the middle of the crowd": Fact(_from_the_crowd_m, "m"),
    "the angle between the coming speakers from the actor": Fact(_is_between_speakers, "degrees"),
    "the number of free seats": Fact(_free_seats, ""),
    # Motive
    **{phrase: fact for tie in _TIES for phrase, fact in _of_ties(tie).items()},
    "the actor likes to sit": Fact(lambda m: m.each(lambda who: m.habit(who).likes_to_sit)),
    "the actor never sits": Fact(lambda m: m.each(lambda who: m.habit(who).never_sits)),
    "the actor keeps a distance": Fact(lambda m: m.each(lambda who: m.habit(who).keeps_a_distance)),
    "the actor is restless": Fact(lambda m: m.each(lambda who: m.habit(who).is_restless)),
}
