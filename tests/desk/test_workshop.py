"""Arranging the set at the desk, with no window."""

import random

import numpy as np
import pytest

from arstage.desk import handles
from arstage.desk.workshop import Workshop
from arstage.show import piece_edits, set_edits, theatre_edits
from arstage.show.archive import load_show, save_show
from arstage.show.edits import direct
from arstage.stage.shapes import CATALOGUE
from arstage.stage.stance import Stance
from tests.support.desk import news


def test_handles_slide_turn_and_stretch_on_the_grid():
    stance = Stance.of((1, 2, 0), (2, 1, 1), 90)
    assert handles.slid(stance, np.array([0.52, -0.99]), 0.05).place == (1.5, 1, 0)
    assert handles.turned(stance, np.array([0, 1.05]), 15).turn_deg == -45
    assert handles.stretched(stance, 0, 1, np.array([0.3, 1]), 0.05) == Stance.of((1, 2.5, 0), (3, 1, 1), 90)
    assert handles.stretched(stance, 1, 1, np.array([9, 0]), 0.05).size[1] == handles.LEAST_SIZE_M
    rays = np.array([0, 1, 0]), np.array([0, 1, 0.1])
    assert handles.raised(stance, np.array([1, -3, 1]), rays, 0.05).size == (2, 1, 1.5)


def test_furniture_is_picked_through_walls_and_the_floor_never(desk):
    shop = Workshop(desk)
    sofa = next(thing for thing in shop.things if thing.name == "sofa")
    outside = np.array([30, sofa.stance.place[1], 3])
    assert shop.picker.under(outside, sofa.stance.at((0, 0, 0.5)) - outside)[0] is sofa
    assert shop.picker.under(np.array([0, 1, 9]), np.array([0, 0, -1])) is None


def test_deleting_a_seat_flags_the_move_that_needs_it(desk):
    shop, name = Workshop(desk), desk.show.document.cast[0].name
    shop.add("bench")
    assert desk.edit("sitting", lambda show: direct(show, 1, [f"{name} sits on the bench"], line=1).show)
    desk.settle()
    shop.delete()
    desk.settle()
    assert "can no longer be done" in news(desk)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_save_and_undo_back_to_the_same_show(desk, seed, tmp_path):
    dice, shop, first = random.Random(seed), Workshop(desk), desk.show

    def anywhere():
        return Stance.of((dice.uniform(-7, 7), dice.uniform(0, 9), 0), [dice.uniform(0.1, 3)] * 3, dice.uniform(0, 720))

    def edit(change, *arguments):
        desk.edit("changing it", lambda show: change(show, *arguments))

    edits = [
        lambda: shop.add(dice.choice(list(CATALOGUE))),
        lambda: shop.add_spot(dice.choice(["trap", "well", "sofa"])),
        lambda: shop.rename(dice.choice(["throne", "high table", "sofa", "well", ""])),
        lambda: shop.thing and shop.place(shop.thing, anywhere()),
        lambda: shop.thing and shop.copy(shop.thing),
        lambda: shop.thing and edit(piece_edits.put_back, desk.scene, shop.thing.id),
        shop.delete,
        shop.add_room,
        lambda: edit(set_edits.new_set, desk.scene, dice.random() < 0.8),
        lambda: edit(set_edits.use_set, desk.scene, dice.choice([None, *(s.id for s in desk.show.document.sets)])),
        lambda: edit(set_edits.resize_stage, dice.uniform(4, 14), dice.uniform(4, 10)),
        lambda: edit(theatre_edits.set_form, dice.choice(["thrust", "round"])),
        lambda: desk.open_scene(dice.randint(1, 2)),
    ]
    for _ in range(50):
        shop.here = dice.random() < 0.4
        shop.choose(dice.choice(["", *shop.spots, *(thing.id for thing in shop.things)]))
        dice.choice(edits)()
    desk.settle()
    assert "cannot be played" not in news(desk)
    save_show(tmp_path / "edited.arstage", desk.show)
    assert load_show(tmp_path / "edited.arstage") == desk.show != first
    while desk.history.to_undo:
        desk.undo()
    assert desk.show == first
