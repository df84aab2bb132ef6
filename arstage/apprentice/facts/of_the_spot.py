"""The picture that a move would make. Each fact is read from a Trial, for every spot that the actor might go to."""

import numpy as np

from arstage.apprentice.brief import Tie
from arstage.apprentice.engine.rule import Fact
from arstage.apprentice.facts.of_the_moment import angles_between_speakers
from arstage.apprentice.tableau import FAR_M, distances_m, turns_to
from arstage.apprentice.trial import Trial
from arstage.base.arrays import Floats
from arstage.figures.locomotion.footsteps import facing_toward

_TIES: tuple[Tie, ...] = ("loves", "hates", "fears", "distrusts", "serves")


def _upstage_of_partner_m(trial: Trial) -> Floats:
    return trial.places[:, 1] - (trial.places[:, 1] if trial.partner is None else trial.partner[1])


def _lopsidedness(trial: Trial) -> Floats:
    places = trial.moment.tableau.places
    middles_m = (trial.places[:, 0] + places[trial.others, 0].sum()) / len(places)
    return 200 * np.abs(middles_m) / trial.moment.house.stage.width


def _use_of_the_area(trial: Trial) -> Floats:
    seconds = trial.moment.memory.area_seconds
    return 100 * seconds[trial.moment.house.areas(trial.places)] / max(seconds.sum(), 30)


def _from_earlier_spots_m(trial: Trial) -> Floats:
    left = np.reshape(trial.moment.past(trial.moment.who[trial.row]).left, (-1, 3))
    return np.where(trial.walks_m > 0.1, distances_m(trial.places, left).min(axis=1, initial=FAR_M), FAR_M)


def _doubles_back(trial: Trial) -> Floats:
    left = trial.moment.past(trial.moment.who[trial.row]).left
    if not left:
        return np.zeros(len(trial.places), bool)
    return (turns_to(trial.start, np.array(facing_toward(left[0] - trial.start)), trial.places) < 35) & (
        trial.walks_m > 0.5
    )


def _passes_the_last_speaker(trial: Trial) -> Floats:
    """A move in the beat before a line is made during the end of the last one."""
    moment = trial.moment
    rows = np.flatnonzero(moment.speaks_in(moment.copy.speeches_from(moment.at, -1)) & trial.others)
    return trial.passes(moment.tableau.places[rows[0]] if len(rows) and not moment.beat.word else None, -1)


def _from_the_crowd_m(trial: Trial) -> Floats:
    crowd = trial.moment.in_the_crowd & trial.others
    return trial.from_m(trial.moment.tableau.places[crowd].mean(axis=0) if crowd.any() else None, 0.0)


def _walk_upstage(trial: Trial) -> Floats:
    return turns_to(trial.start, np.zeros(1), trial.places) * (trial.walks_m > 0.5)


def _off_the_diagonal(trial: Trial) -> Floats:
    if trial.partner is None:
        return np.zeros(len(trial.places))
    return np.abs(turns_to(trial.places, np.zeros(1), trial.partner) % 90 - 45)


def _turn_to_partner(trial: Trial) -> Floats:
    return 0 * trial.facings if trial.partner is None else turns_to(trial.places, trial.facings, trial.partner)


def _is_cut_off(trial: Trial) -> Floats:
    """By somebody who stands on the line from the spot to the partner."""
    tableau, among = trial.moment.tableau, trial.others & trial.moment.tableau.has_posture("stand")
    among[trial.moment.partners[trial.row]] = False
    if trial.partner is None or not among.any():
        return np.zeros(len(trial.places), bool)
    rays, bodies = trial.places[:, :2] - trial.partner[:2], tableau.places[among, :2] - trial.partner[:2]
    lengths_m = np.hypot(*rays.T)[:, None] + 1e-6
    along_m, aside_m = rays @ bodies.T / lengths_m, rays[:, ::-1] * (1, -1) @ bodies.T / lengths_m
    return ((along_m > 0) & (along_m < lengths_m) & (np.abs(aside_m) < 0.5)).max(axis=1)


def _nearest(tie: Tie) -> Fact:
    return Fact(lambda t: t.nearest_m(t.moment.ties(tie)[t.row]), "m", 1.5)


FACTS = {
    "the spot is a seat": Fact(lambda t: t.posture == "sit"),
    "the share of seats that cannot see the spot": Fact(lambda t: 100 * t.unseen.mean(axis=1), "%", 25),
    "the share of seats from which the set hides the spot": Fact(lambda t: 100 * t.spots.hidden.mean(axis=1), "%", 25),
    "the share of seats from which the spot masks the principal": Fact(
        lambda t: t.masks(t.moment.is_principal), "%", 25
    ),
    "the share of seats from which the spot masks a coming speaker": Fact(
        lambda t: t.masks(t.moment.coming_s > 0), "%", 25
    ),
    "the share of seats from which the spot masks anyone": Fact(lambda t: t.masks(t.others), "%", 25),
    "the share of seats behind the back at the spot": Fact(
        lambda t: 100 * t.moment.house.backs(t.places, t.facings), "%", 30
    ),
    "the turn from the front at the spot": Fact(lambda t: np.abs(t.facings), "degrees", 30),
    "the turn from the partner at the spot": Fact(_turn_to_partner, "degrees", 30),
    "the spot's distance from the partner": Fact(lambda t: t.from_m(t.partner, 2.2), "m", 0.8),
    "the spot's distance from the nearest person": Fact(lambda t: t.nearest_m(), "m", 0.4),
    "the spot's distance from a coming speaker": Fact(lambda t: t.nearest_m(t.moment.coming_s > 0), "m", 0.8),
    "the spot's distance upstage of the partner": Fact(_upstage_of_partner_m, "m", 1.2),
    "the spot's distance from the line of the two nearest": Fact(lambda t: t.off_the_line_m, "m", 0.4),
    "the spot's angle off a diagonal to the partner": Fact(_off_the_diagonal, "degrees", 15),
    "someone stands between the spot and the partner": Fact(_is_cut_off),
    "the number in a row with the spot": Fact(lambda t: t.level_with, "", 1),
    "the spot's distance upstage": Fact(lambda t: t.places[:, 1], "m", 1.0),
    "the spot's share of the way upstage": Fact(lambda t: 100 * t.places[:, 1] / t.moment.house.stage.depth, "%", 25),
    "the spot's share of the way to the side": Fact(
        lambda t: 200 * np.abs(t.places[:, 0]) / t.moment.house.stage.width, "%", 25
    ),
    "the light that the walk gains": Fact(lambda t: 100 * t.light_gained, "%", 10),
    "the spot's height": Fact(lambda t: t.places[:, 2], "m", 0.2),
    "the spot's distance from a way in": Fact(lambda t: t.moment.house.from_a_way_in_m(t.places), "m", 0.8),
    "the spot's distance from where the actor has been": Fact(_from_earlier_spots_m, "m", 0.8),
    "the spot's distance from the middle of the crowd": Fact(_from_the_crowd_m, "m", 2.5),
    "the lopsidedness of the picture": Fact(_lopsidedness, "%", 35),
    "the share of the scene played in the spot's area": Fact(_use_of_the_area, "%", 12),
    "the length of the walk": Fact(lambda t: t.routes_m, "m", 3.0),
    "the walk's turn from the front": Fact(_walk_upstage, "degrees", 15),
    "the walk passes below the partner": Fact(lambda t: t.passes(t.partner, -1)),
    "the walk passes below the last speaker": Fact(_passes_the_last_speaker),
    "the walk passes above the partner": Fact(lambda t: t.passes(t.partner, 1)),
    "the walk retraces the actor's last": Fact(_doubles_back),
    "the walk goes round furniture": Fact(lambda t: t.round_about_m > 0.4),
    "what furniture adds to the walk": Fact(lambda t: t.round_about_m, "m", 1.5),
    "the angle between the coming speakers from the spot": Fact(
        lambda t: angles_between_speakers(t.moment, t.row, t.places), "degrees", 40
    ),
    **{f"the spot's distance from someone the actor {tie}": _nearest(tie) for tie in _TIES},
}
