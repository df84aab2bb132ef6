"""Building a set and arranging it, and what that does to the blocking."""

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.blocking.doorways import find_doorways
from arstage.blocking.ground import Ground
from arstage.script import read_play
from arstage.show import piece_edits, place_names, set_edits, theatre_edits
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import direct, empty_show
from arstage.show.layout import resting, things_of
from arstage.show.line_edits import give_name
from arstage.show.script_edits import load_script
from arstage.stage.mesh import Mesh
from arstage.stage.shapes import CATALOGUE
from arstage.stage.stage import Piece
from arstage.stage.stance import Stance

FILE = [
    Piece("floor", Mesh.box((-6, 0, -0.2), (6, 9, 0))),
    Piece("Sofa", Mesh.box((1, 4, 0), (3, 4.7, 0.45))),
    Piece("Sofa_Back", Mesh.box((1, 4.7, 0), (3, 4.9, 0.9))),
]


@pytest.fixture(scope="module")
def bare():
    return set_cast(empty_show("Bare"), ["Anna", "Ben"]).show


@pytest.fixture(scope="module")
def imported(bare):
    return set_edits.load_set(bare, "room.obj", FILE, "m", "z").show


def thing(show, name, scene=1):
    return next(thing for thing in things_of(show, scene) if thing.name == name)


def added(show, kind, x, y, turn_deg=0):
    return piece_edits.add_piece(show, 1, kind, Stance.of((x, y, 0), CATALOGUE[kind].size, turn_deg))


def moved(show, name, x, y, turn_deg=0, scene=1, here=False):
    old = thing(show, name, scene)
    return piece_edits.place_piece(show, scene, old.id, Stance.of((x, y, 0), old.stance.size, turn_deg), here)


def last_pose(show):
    performance = show.performance(1)
    assert [outcome.remark for outcome in performance.outcomes.values() if outcome.impossible] == []
    return performance.pose_at(show.document.cast[0].id, performance.seconds)


def test_a_room_built_from_nothing_is_blocked_in_and_saved(bare, tmp_path):
    show = piece_edits.add_room(bare, 1)
    for kind in ("table", "chair", "chair", "sofa"):
        show = piece_edits.add_piece(show, 1, kind)
    assert [way.is_door for way in find_doorways(Ground(show.stage(1)))] == [True] * 3
    directions = ["Anna enters left", "Anna leans on the table", "Anna sits on chair 2", "Ben enters by the door"]
    show = direct(show, 1, [*directions, "Ben lies on the sofa", "Ben exits right"]).show
    save_show(tmp_path / "room.arstage", show)
    assert load_show(tmp_path / "room.arstage").document == show.document
    assert thing(show, "chair 2").stance.covers(last_pose(show).joints[0])


@pytest.mark.parametrize("kind", ["chair", "armchair", "sofa", "bench", "bed"])
@pytest.mark.parametrize("turn_deg", [0, 130])
def test_each_seat_is_sat_on_facing_its_front(bare, kind, turn_deg):
    show = direct(added(bare, kind, 1, 4, turn_deg), 1, ["Anna is at DR", f"Anna sits on the {kind}"]).show
    pose = last_pose(show)
    assert thing(show, kind).stance.covers(pose.joints[0])
    assert kind in ("bench", "bed") or abs((pose.facing - turn_deg + 180) % 360 - 180) < 10


def test_stairs_lead_onto_a_platform_and_furniture_stands_on_it(bare):
    show = added(added(added(bare, "platform", 0, 6), "stairs", 0, 4.55), "chair", 4, 2)
    chair = thing(show, "chair")
    assert resting(chair, chair.stance.changed(place=(1, 6, 0)), things_of(show, 1)).place == (1, 6, 0.6)
    show = direct(show, 1, ["Anna is at DC", "Anna crosses onto the platform"]).show
    assert last_pose(show).ground[2] == pytest.approx(0.6, abs=0.02)


def test_routes_go_round_a_new_wall(bare):
    show = direct(bare, 1, ["Anna is at DC", "Anna crosses to UC"]).show
    trail = added(show, "wall", 0, 4.5).performance(1).actors[show.document.cast[0].id].whereabouts.trail
    assert np.abs(trail[1]).max() > 2


def test_an_imported_piece_moves_with_its_parts_and_its_sitter(imported):
    show = direct(imported, 1, ["Anna is at DC", "Anna sits on the sofa"]).show
    show = moved(show, "sofa", -3, 5, 90)
    assert show.stage(1).pieces[2].mesh.bounds == pytest.approx(np.array([(-3.45, 4, 0), (-3.25, 6, 0.9)]), abs=1e-4)
    assert thing(show, "sofa").stance.covers(last_pose(show).joints[0])
    assert piece_edits.put_back(show, 1, thing(show, "sofa").id).document.sets == imported.document.sets


def test_a_copy_is_a_piece_of_its_own(imported):
    show = piece_edits.copy_piece(imported, 1, thing(imported, "sofa").id)
    assert [each.name for each in things_of(show, 1)] == ["floor", "second sofa", "sofa"]
    show = direct(show, 1, ["Anna is at DC", "Anna sits on the second sofa"]).show
    assert thing(show, "second sofa").stance.covers(last_pose(show).joints[0])
    assert piece_edits.delete_piece(show, 1, thing(show, "sofa").id).assets == imported.assets


def test_renaming_carries_moves_and_names_and_outlasts_a_new_file(imported):
    show = give_name(imported, "nest", "sofa").show
    show = direct(show, 1, ["Anna is at DC", "Anna crosses to the nest", "Anna sits on the couch"]).show
    show = place_names.rename_piece(show, 1, thing(show, "sofa").id, "The Chaise Longue")
    show = set_edits.load_set(added(show, "box", -4, 2), "room 2.obj", FILE, "m", "z").show
    assert [piece.name for piece in show.stage(1).pieces] == ["floor", "chaise longue", "chaise longue back", "box"]
    assert thing(show, "chaise longue").stance.covers(last_pose(show).joints[0])


@pytest.mark.parametrize("name", ["", "  ", "12", "sofa", "sofa table", "Anna", "UL", "a##b", "x" * 99])
def test_a_name_that_directions_could_not_use_is_refused(imported, name):
    show = added(imported, "table", -2, 2)
    with pytest.raises(ArstageError):
        place_names.rename_piece(show, 1, thing(show, "table").id, name)
    with pytest.raises(ArstageError):
        place_names.add_spot(show, 1, name)


def test_moves_follow_a_spot(bare):
    show = direct(place_names.add_spot(bare, 1, "trap"), 1, ["Anna is at DC", "Anna crosses to the trap"]).show
    show = place_names.move_spot(place_names.rename_spot(show, "trap", "grave"), "grave", 3, 6)
    assert last_pose(show).ground[:2] == pytest.approx((3, 6), abs=0.15)


def test_a_scene_keeps_its_own_arrangement_and_set_through_a_new_draft(scripted, play_file):
    show = moved(scripted, "sofa", 0, 3, scene=2, here=True)
    show = piece_edits.delete_piece(show, 2, thing(show, "desk").id, here=True)
    show = piece_edits.add_piece(show, 2, "bed", here=True)
    show = moved(show, "stool", 4, 1)
    names = [{piece.name for piece in show.stage(scene).pieces} for scene in (1, 2)]
    assert (names[0] - names[1], names[1] - names[0]) == ({"desk"}, {"bed"})
    assert thing(show, "sofa").stance == thing(scripted, "sofa").stance != thing(show, "sofa", 2).stance
    assert thing(show, "stool", 2).stance.place == (4, 1, 0)

    own = set_edits.new_set(show, 2, copied=True)
    assert np.allclose(own.stage(2).scenery.vertices, show.stage(2).scenery.vertices)
    for before in (show, own):
        after = load_script(before, read_play(play_file), "actor").show
        assert [after.stage_key(scene) for scene in (1, 2)] == [before.stage_key(scene) for scene in (1, 2)]
    assert set_edits.delete_set(own, own.scene(1).set).stage(1).pieces == ()


def test_a_file_loaded_into_one_set_leaves_the_others(scripted):
    show = set_edits.load_set(set_edits.new_set(scripted, 2), "garden.obj", FILE, "m", "z", 2).show
    assert show.stage_key(1) == scripted.stage_key(1)
    assert len(show.stage(2).pieces) == 3


def test_the_scale_changes_only_a_file_drawn_at_the_models_size(bare, imported):
    small = [Piece(piece.name, piece.mesh.transformed(np.eye(4) / 25)) for piece in FILE]
    show = set_edits.load_set(bare, "model.obj", small, "m", None).show
    assert thing(set_edits.rescale(show, 50), "sofa").stance.size[0] == pytest.approx(4)
    assert set_edits.rescale(imported, 50).stage_key(1) == imported.stage_key(1)


def test_seats_are_edited_and_one_always_remains(bare):
    show = theatre_edits.rename_seat(theatre_edits.move_seat(theatre_edits.add_seat(bare), 5, (0, -900, 9)), 5, "Gods")
    for _ in range(5):
        show = theatre_edits.delete_seat(show, 0)
    assert [(seat.name, seat.eye) for seat in theatre_edits.seats_of(show)] == [("Gods", (0, -150, 9))]
    with pytest.raises(ArstageError, match="one seat"):
        theatre_edits.delete_seat(show, 0)
    assert len(theatre_edits.seats_of(theatre_edits.set_form(show, "round").show)) == 4
