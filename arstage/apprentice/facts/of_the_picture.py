"""What anyone in the house could see at an instant. Each fact is read from a Tableau, for every actor in it."""

import numpy as np

from arstage.apprentice.engine.rule import Fact
from arstage.apprentice.tableau import FAR_M, Tableau
from arstage.base.arrays import Floats, Mask


def _differs(tableau: Tableau) -> Mask:
    stands = tableau.has_posture("stand")
    return (len(stands) > 2) & np.where(stands, stands.sum() == 1, (~stands).sum() == 1)


def _is_apart(tableau: Tableau) -> Mask:
    nearest_m = tableau.gaps_m.min(axis=1)
    return (len(nearest_m) > 2) & (tableau.lead(nearest_m) > 1)


def _backers(tableau: Tableau) -> Floats:
    depths_m = tableau.places[:, 1]
    return ((tableau.gaps_m < 2.5) & (depths_m > depths_m[:, None] + 0.4)).sum(axis=1)


def _in_a_row(tableau: Tableau) -> Floats:
    """Someone who sits is at another height, which breaks a row."""
    depths_m, stands = tableau.places[:, 1], tableau.has_posture("stand")
    return (np.abs(depths_m[:, None] - depths_m[stands]) < 0.45).sum(axis=1) - stands


FACTS = {
    "the theatre has a proscenium": Fact(lambda t: t.house.form == "proscenium"),
    "the stage is a thrust": Fact(lambda t: t.house.form == "thrust"),
    "the theatre is in the round": Fact(lambda t: t.house.form == "round"),
    "the number on stage": Fact(lambda t: len(t.who), ""),
    "the number sitting": Fact(lambda t: t.postures.count("sit"), ""),
    "the actor is speaking": Fact(lambda t: t.speaking),
    "the actor is on the move": Fact(lambda t: t.moving),
    "the actor is standing": Fact(lambda t: t.has_posture("stand")),
    "the actor is sitting": Fact(lambda t: t.has_posture("sit")),
    "the actor is kneeling": Fact(lambda t: t.has_posture("kneel")),
    "the actor is lying down": Fact(lambda t: t.has_posture("lie")),
    "the actor alone stands, or alone does not": Fact(_differs),
    "the actor is apart from the rest": Fact(_is_apart),
    "the actor's turn from the front": Fact(lambda t: np.abs((t.facings + 180) % 360 - 180), "degrees"),
    "the share of seats behind the actor's back": Fact(lambda t: 100 * t.house.backs(t.places, t.facings), "%"),
    "the share of seats that cannot see the actor": Fact(lambda t: 100 * t.unseen.mean(axis=1), "%"),
    "the share of seats from which the set hides the actor": Fact(lambda t: 100 * t.hidden.mean(axis=1), "%"),
    "the share of the others who look at the actor": Fact(
        lambda t: 100 * t.looks.sum(axis=0) / max(len(t.who) - 1, 1), "%"
    ),
    "the actor's lead downstage of the rest": Fact(lambda t: t.lead(-t.places[:, 1]), "m"),
    "the actor's height over the rest": Fact(lambda t: t.lead(t.heads[:, 2]), "m"),
    "the actor's distance from the centre line": Fact(lambda t: np.abs(t.places[:, 0]), "m"),
    "the actor's distance upstage": Fact(lambda t: t.places[:, 1], "m"),
    "the actor's distance from the nearest person": Fact(lambda t: t.gaps_m.min(axis=1, initial=FAR_M), "m"),
    "the actor's distance from a way in": Fact(lambda t: t.house.from_a_way_in_m(t.places), "m"),
    "the light on the actor": Fact(lambda t: 100 * t.brightness, "%"),
    "the actor's lead in light": Fact(lambda t: 100 * t.lead(t.brightness), "%"),
    "the number close behind the actor": Fact(_backers, ""),
    "the number in a row with the actor": Fact(_in_a_row, ""),
}
