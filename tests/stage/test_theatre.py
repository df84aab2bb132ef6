import numpy as np
import pytest

from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster
from arstage.stage.stage import Stage
from arstage.stage.theatre import Opening, OwnSeat, Theatre

STAGE = Stage(12, 8.3)


def test_the_default_is_an_unmasked_proscenium_with_five_seats():
    eyes = [(-4.5, -3, 0.6), (4.5, -3, 0.6), (0, -7, 1.3), (-4, -13, 2.6), (4, -13, 2.6)]
    assert [seat.eye for seat in Theatre().seats(STAGE)] == eyes
    assert Theatre().masking(STAGE) == []


@pytest.mark.parametrize(("form", "sides"), [("proscenium", 1), ("thrust", 3), ("round", 4)])
def test_the_audience_sits_off_the_stage_on_the_sides_that_the_form_has(form, sides):
    x, y, _ = np.array([seat.eye for seat in Theatre(form=form).seats(STAGE)]).T
    outside = np.array([y < 0, x < -6, x > 6, y > STAGE.depth])
    assert outside.any(axis=0).all()
    assert outside.any(axis=1).sum() == sides


def test_own_seats_replace_the_usual_ones():
    seats = Theatre(own_seats=[OwnSeat(name="Gods", eye=(0, -20, 9))]).seats(STAGE)
    assert [(seat.name, seat.eye) for seat in seats] == [("Gods", (0, -20, 9))]


def test_the_opening_hides_what_is_beside_and_above_it():
    theatre = Theatre(opening=Opening(width_m=8, height_m=4), legs=2, backcloth=True)
    masking = RayCaster(Mesh.joined([piece.mesh for piece in theatre.masking(STAGE)]))
    points = np.array([(0, 4, 1.6), (3.5, 7, 1.6), (5.5, 1, 1.6), (0, 1, 5.5), (4.5, 6, 1.6), (0, 9, 1.6)])
    assert masking.visible(np.array([0, -7, 1.3]), points).tolist() == [True, True, False, False, False, False]
    assert theatre.changed(form="round").masking(STAGE) == []


def test_sightlines_graze_whichever_masking_hides_most():
    theatre, stage, eye = Theatre(opening=Opening(width_m=8, height_m=4)), Stage(12, 8), np.array([-6, -4, 1])
    assert theatre.sightlines(stage, eye).tolist() == [[0, 8], [24, 8]]
    assert theatre.changed(legs=1).sightlines(stage, eye).tolist() == [[0, 8], [9, 8]]
    assert sorted(Theatre().sightlines(stage, np.array([0, -4, 1])).tolist()) == [[-6, 0], [6, 0]]
