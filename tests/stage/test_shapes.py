import numpy as np
import pytest

from arstage.stage.shapes import CATALOGUE, Shape
from arstage.stage.stance import Stance


@pytest.mark.parametrize("kind", CATALOGUE)
@pytest.mark.parametrize("size", [None, (0.01, 0.01, 0.01), (30, 0.05, 9)])
def test_every_shape_just_fills_its_stance(kind, size):
    stance = Stance.of((1, 2, 0.4), size or CATALOGUE[kind].size, 110)
    held = Stance.round(Shape(kind=kind, door_offset_m=50).mesh(stance).vertices, 110)
    assert (*held.place, *held.size) == pytest.approx((*stance.place, *stance.size), abs=1e-4)


def test_a_traced_footprint_gives_a_stance():
    stance = Stance.of((-2, 5, 0.6), (2, 0.8, 0.9), 30)
    corners = stance.at([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])[:, :2]
    assert Stance.on_footprint(corners, 0.9, 0.6) == stance


def test_a_turned_box_is_measured_along_its_own_sides():
    stance = Stance.of((3, 1, 0), (2, 1, 1), -25)
    assert np.allclose(Stance.round(stance.corners()).corners(), stance.corners(), atol=1e-4)
