"""Sightlines and emphasis in any blocking, whoever made it: at an instant, and through a scene."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arstage.apprentice.engine.certainty import whole
from arstage.apprentice.engine.consultation import Consultation
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.prompt_copy import is_spoken
from arstage.apprentice.tableau import Tableau, turns_to
from arstage.apprentice.ways import HOLDS_THE_FOCUS
from arstage.base.arrays import Floats
from arstage.base.progress import Progress, go_on, unwatched
from arstage.base.text import listed
from arstage.blocking.lines import Line
from arstage.blocking.performance import Performance
from arstage.blocking.reasons import Reason
from arstage.figures.figure import Figure

_LOOKING, _CLOSED, _WALKING_M_PER_S = 30.0, 100.0, 0.2
_STEP_S, _LONG_ENOUGH_S, _ROOTED_S, _ROW_S = 0.7, 1.3, 300.0, 20.0


@dataclass(frozen=True)
class Emphasis:
    character: str
    certainty: int
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class Blind:
    """A seat from which a speaker cannot be seen."""

    seat: int
    speaker: int  # rows of the tableau
    behind: int | None  # None is the set


@dataclass(frozen=True)
class Problem:
    line: str
    time_s: float
    text: str
    lines: int = 1  # for how many it goes on


def tableau_of(house: House, performance: Performance, figures: Sequence[Figure], time_s: float) -> Tableau:
    """From figures that are posed already, so any thread may ask."""
    figures = [figure for figure in figures if figure.character in performance.actors]
    places, gazes = np.reshape([f.pose.ground for f in figures], (-1, 3)), np.array([f.pose.gaze for f in figures])
    turns = turns_to(places[:, None], gazes[:, None], places) + 180 * np.eye(len(figures))
    looks = (turns < _LOOKING) & (turns <= turns.min(axis=1, keepdims=True, initial=180) + 8)
    return _tableau(
        house, performance, [f.character for f in figures], places, [f.pose.facing for f in figures], time_s, looks
    )


def emphases(book: Rulebook, tableau: Tableau) -> list[Emphasis]:
    """Whoever holds the focus is first."""
    if not tableau.who:
        return []
    rules = Consultation(book, lambda fact: fact.observe(tableau))
    weights = rules.belief(HOLDS_THE_FOCUS) + np.zeros(len(tableau.who))
    return [
        Emphasis(
            tableau.who[row],
            whole(weights[row]),
            tuple(
                Reason(rule=rule.name, because=rule.because, certainty=whole(each), depth=depth)
                for rule, each, depth in rules.chain(HOLDS_THE_FOCUS, row)
            ),
        )
        for row in np.argsort(-weights, kind="stable").tolist()
    ]


def blind_seats(tableau: Tableau) -> list[Blind]:
    return [
        Blind(seat, row, None if tableau.hidden[row, seat] else int(tableau.masked[row, :, seat].argmax()))
        for row in np.flatnonzero(tableau.speaking).tolist()
        for seat in np.flatnonzero(tableau.unseen[row]).tolist()
    ]


def problems(
    house: House, performance: Performance, lines: Sequence[Line], progress: Progress = unwatched
) -> list[Problem]:
    """One that goes on from speech to speech is listed once. The performance must be this thread's own."""
    found, lasting = list[Problem](), dict[str, tuple[int, float]]()
    spots: dict[str, tuple[Floats, float]] = {}
    for count, line in enumerate(lines):
        go_on(progress, count, len(lines))
        if not is_spoken(line):
            continue
        start_s, end_s = performance.line_times_s[line.id]
        times_s = np.arange(start_s + _STEP_S / 2, end_s, _STEP_S).tolist() or [start_s]
        seen: dict[str, list[float]] = {}
        for time_s in times_s:
            tableau = _sampled(house, performance, time_s)
            for text in (*_faults(tableau, performance, line), *_rooted(tableau, performance, spots, time_s)):
                seen.setdefault(text, []).append(time_s)
        for text, when_s in seen.items():
            at, last_s = lasting.get(text, (0, -math.inf))
            if len(when_s) * _STEP_S < min(_LONG_ENOUGH_S, (end_s - start_s) * 0.7):
                continue
            if start_s - last_s < _ROW_S:
                found[at] = Problem(found[at].line, found[at].time_s, text, found[at].lines + 1)
            else:
                at = len(found)
                found.append(Problem(line.id, when_s[0], text))
            lasting[text] = at, end_s
    return [problem for problem in found if "in a row" not in problem.text or problem.lines > 2]


def seats_in_words(house: House, seats: Collection[int]) -> str:
    if len(seats) == len(house.seats):
        return "every seat"
    return "; ".join(house.seats[seat].name.lower() for seat in sorted(seats))


def blindness(tableau: Tableau, performance: Performance) -> Iterator[str]:
    names, causes = (
        [performance.company.cast[who].name for who in tableau.who],
        dict[tuple[int, int | None], list[int]](),
    )
    for blind in blind_seats(tableau):
        causes.setdefault((blind.speaker, blind.behind), []).append(blind.seat)
    for (row, behind), seats in causes.items():
        cause = "The set hides" if behind is None else f"{names[behind]} masks"
        yield f"{cause} {names[row]} from {seats_in_words(tableau.house, seats)}."


def _faults(tableau: Tableau, performance: Performance, line: Line) -> Iterator[str]:
    names = [performance.company.cast[who].name for who in tableau.who]
    if line.unseen or not tableau.speaking.any():
        return
    yield from blindness(tableau, performance)
    backs = tableau.house.backs(tableau.places, tableau.facings)
    is_closed = (
        np.abs((tableau.facings + 180) % 360 - 180) > _CLOSED if tableau.house.form == "proscenium" else backs > 0.6
    )
    for row in np.flatnonzero(tableau.speaking & is_closed & ~tableau.moving):
        yield f"{names[row]} speaks with their back to the house."
    speaker = tableau.places[tableau.speaking.argmax()]
    is_in_front = (tableau.places[:, 1] < speaker[1]) & (np.abs(tableau.places[:, 0] - speaker[0]) < 1.5)
    for row in np.flatnonzero(tableau.moving & ~tableau.speaking & is_in_front & (tableau.house.form != "round")):
        yield f"{names[row]} walks in front of the speaker."
    still = np.flatnonzero(tableau.has_posture("stand") & ~tableau.moving)
    level = np.abs(tableau.places[still, 1:2] - tableau.places[still, 1]) < 0.25
    if level.sum(axis=1).max(initial=0) > 2:
        yield f"{listed(names[row] for row in still[level[level.sum(axis=1).argmax()]])} stand in a row."


def _rooted(
    tableau: Tableau, performance: Performance, spots: dict[str, tuple[Floats, float]], time_s: float
) -> Iterator[str]:
    for who in set(spots) - set(tableau.who):
        del spots[who]
    for who, place, posture in zip(tableau.who, tableau.places, tableau.postures, strict=True):
        if who not in spots or posture != "stand" or math.dist(place, spots[who][0]) > 0.5:
            spots[who] = place, time_s
        elif time_s - spots[who][1] > _ROOTED_S:
            yield f"{performance.company.cast[who].name} has stood on one spot for over five minutes."


def _sampled(house: House, performance: Performance, time_s: float) -> Tableau:
    """Without posing anybody."""
    present = [who for who in performance.actors if performance.company.is_on(who, time_s)]
    stances = np.reshape([performance.actors[who].place_at(time_s) for who in present], (-1, 4))
    return _tableau(
        house, performance, present, stances[:, :3], stances[:, 3], time_s, np.zeros((len(present),) * 2, bool)
    )


def _tableau(
    house: House,
    performance: Performance,
    present: Sequence[str],
    places: Floats,
    facings: Sequence[float] | Floats,
    time_s: float,
    looks: Floats,
) -> Tableau:
    speakers = {who for speech in performance.dialogue.at(time_s) if not speech.unseen for who in speech.speakers}
    records, moving = [performance.actors[who].whereabouts for who in present], []
    for times_s, x, y in (record.trail for record in records):
        steps_m = (np.ptp(np.interp((time_s - 0.25, time_s + 0.25), times_s, along)) for along in (x, y))
        moving.append(math.hypot(*steps_m) > _WALKING_M_PER_S / 2)
    postures, speaking = tuple(record.posture_at(time_s) for record in records), [who in speakers for who in present]
    return Tableau(
        house,
        tuple(present),
        places,
        np.array(facings),
        postures,
        np.array(speaking, bool),
        np.array(moving, bool),
        looks,
        light=performance.light_at(time_s),
    )
