"""Simulated directors, each with a fixed taste, who correct the apprentice with the window's own edits."""

import math

import numpy as np

from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.knowledge import shifted, standard_rules
from arstage.apprentice.learning import offered_rules
from arstage.apprentice.taste import Taste
from arstage.apprentice.ways import LINE, TERMS
from arstage.apprentice.writing import point_at
from arstage.base.text import folded
from arstage.blocking.performance import cues_of_moves
from arstage.show.apprenticeship import block_scene
from arstage.show.lessons import lessons_from
from arstage.show.move_edits import change_move, remove_moves

_WIDE_M = 2.0


def standard_book(taste=None, *more):
    shifts = taste.shifts if taste else {}
    return Rulebook([*(shifted(rule, shifts.get(folded(rule.name), 0)) for rule in standard_rules()), *more], TERMS)


def never(way):
    def edits(done, scene):
        for move in done.moves:
            if move.why.way == way:
                yield remove_moves(done.show, scene, {move.id})

    return edits


def wide_distances(done, scene):
    """Whoever is sent to within two metres of somebody is dragged to the nearest spot that is well beyond that."""
    performance, cues = done.performance, cues_of_moves(done.show.scene(scene).moves)
    spots = House.of(performance.company.ground, done.show.document.theatre).standing.places[:, :2]
    beats = {(beat.line and beat.line.id, beat.word): beat for beat in performance.beats}
    for move in (move for move in done.moves if move.action.kind == "cross"):
        end = np.array([move.action.place.x, move.action.place.y])
        places = {who: placing.place[:2] for who, placing in beats[cues[move.id]].placings.items()}
        for other in (
            other for other in done.moves if other.action.kind == "cross" and cues[other.id] == cues[move.id]
        ):
            places[other.character] = np.array([other.action.place.x, other.action.place.y])
        others = [place for who, place in places.items() if who != move.character]
        if any(math.dist(end, other) < _WIDE_M for other in others):
            wide = spots[np.linalg.norm(spots[:, None] - others, axis=2).min(axis=1) > _WIDE_M + 0.3]
            place = point_at(wide[np.linalg.norm(wide - end, axis=1).argmin()])
            yield change_move(done.show, scene, move.id, action=move.action.changed(place=place))


DIRECTORS = {
    "never actual line": never(LINE.phrase),
    "nobody sits": never("the actor sits"),
    "wide distances": wide_distances,
}


def corrections_before_and_after(director, taught_on, tried_on, takes_rules):
    """Each of those is a show and a scene. How many corrections the second needs, untaught and taught."""
    book, taste = standard_book(), Taste()
    done = block_scene(*taught_on, book)
    for edited in director(done, taught_on[1]):
        taste = taste.taught(*lessons_from(book, done.show, edited, taught_on[1], done.performance))
    taught = standard_book(taste, *offered_rules(taste) * takes_rules)
    return [sum(1 for _ in director(block_scene(*tried_on, each), tried_on[1])) for each in (book, taught)]
