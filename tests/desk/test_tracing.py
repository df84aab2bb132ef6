"""Tracing with no window: clicks to pieces, snapping, further views, the checklist, plans and single models."""

import cv2
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.demo.webcam import LENS
from arstage.desk.desk import Desk
from arstage.desk.tracing import Tracer
from arstage.loop.corner_clicks import CornerClicks
from arstage.loop.locators import TrackedCamera
from arstage.media.source import Frame
from arstage.registration.sketch import Look, Sketch
from arstage.registration.snapping import snapped
from arstage.script import read_play
from arstage.show import traced_edits
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import empty_show
from arstage.show.layout import things_of
from arstage.show.piece_edits import put_back
from arstage.show.script_edits import load_script
from arstage.show.set_edits import load_set, resize_stage
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.shapes import CATALOGUE
from arstage.stage.stage import Piece
from arstage.stage.stance import Stance
from arstage.tracking.fix import Fix
from tests.support.filming import film, overlay_error

POSE = Pose.looking((-2, -9, 7), (0, 3.2, 0.5))
LOOK = Look(LENS, POSE)
CHEST = Stance.of((2, 3, 0), (1.9, 0.9, 0.8), 12)
CORNERS = (0.5, -0.5, 0), (-0.5, -0.5, 0), (-0.5, 0.5, 0), (-0.5, -0.5, 1)


@pytest.fixture
def desk():
    yield (desk := Desk(set_cast(empty_show("Traced"), ["Anna"]).show))
    desk.close(discarding=True)


def photograph(pose):
    """The chest on a floor whose boards run along its edges."""
    picture = np.full((2 * LENS.height, 2 * LENS.width, 3), (90, 125, 160), np.uint8)

    def fill(points, colour):
        pixels = 2 * LENS.project(pose.apply(points)) + 0.5
        cv2.fillConvexPoly(picture, (16 * pixels).round().astype(int), colour, cv2.LINE_8, 4)

    for y in np.arange(1, 6, 0.21):
        fill([(0, y, 0), (4, y + 0.8, 0), (4, y + 0.81, 0), (0, y + 0.01, 0)], (70, 100, 130))
    corners = CHEST.corners()
    for face, shade in (((0, 1, 3, 2), 30), ((4, 5, 7, 6), 30), ((0, 1, 5, 4), 50), ((1, 3, 7, 5), 70)):
        fill(corners[list(face)], (shade, shade + 20, shade + 50))
    return cv2.resize(picture, LENS.size, interpolation=cv2.INTER_AREA)


def trace(tracer, kind, points, look=LOOK, name="", off_px=0, is_plan=False):
    tracer.begin(kind, name)
    is_last = [tracer.click(look, pixel, is_plan) for pixel in look.pixels(np.array(points, float)) + off_px]
    assert is_last == [False] * (len(points) - 1) + [True]
    tracer.work()()()
    return tracer.shop.thing


def error_m(stance, truth):
    return np.linalg.norm(stance.corners() - truth.corners(), axis=1).max()


@pytest.mark.parametrize(("ground", "shades"), [(0.01, (0.3, 0.55, 0.9)), (0.9, (0.01, 0.04, 0.1))])
def test_blur_does_not_swell_a_pale_piece_or_shrink_a_dark_one(ground, shades):
    light, sketch = np.full((2 * LENS.height, 2 * LENS.width), ground, "f4"), Sketch("box")
    for face, shade in zip(((0, 1, 3, 2), (0, 1, 5, 4), (1, 3, 7, 5)), shades, strict=True):
        outline = 2 * LOOK.pixels(CHEST.corners()[list(face)]) + 0.5
        cv2.fillConvexPoly(light, (16 * outline).round().astype(int), shade, cv2.LINE_8, 4)
    light = cv2.GaussianBlur(cv2.resize(light, LENS.size, interpolation=cv2.INTER_AREA), (0, 0), 1.2)
    look = Look(LENS, POSE, cv2.cvtColor((255 * light ** (1 / 2.2)).astype(np.uint8), cv2.COLOR_GRAY2BGR))
    for pixel in look.pixels(CHEST.at(CORNERS)):
        sketch = sketch.clicked(look, pixel)
    assert snapped(*sketch.solid(), [look]).size == pytest.approx(CHEST.size, abs=0.008)


@pytest.mark.parametrize("kind", [kind for kind in CATALOGUE if kind not in ("wall", "doorway", "cylinder")])
def test_each_kind_fills_its_clicks_and_is_one_step_to_undo(desk, kind):
    before, thing = desk.show, trace(Tracer(desk), kind, CHEST.at(CORNERS))
    assert error_m(thing.stance, CHEST) < 0.002
    assert (thing.shape.kind, thing.parts[0].virtual) == (kind, False)
    desk.undo()
    assert desk.show == before


def test_a_hidden_back_is_taken_on_top_and_the_clicked_side_is_the_front():
    sketch, turned = Sketch("sofa", rises_first=True), Stance.of(CHEST.place, CHEST.size, -168)
    for pixel in LOOK.pixels(turned.at([(0.5, -0.5, 0), (-0.5, -0.5, 0), (0.5, -0.5, 1), (0.1, 0.5, 1)])):
        sketch = sketch.clicked(LOOK, pixel)
    assert error_m(sketch.solid()[1], turned) < 0.002


def test_a_doorway_a_cylinder_on_a_platform_and_a_piece_on_the_plan(desk):
    tracer = Tracer(desk)
    wall = trace(tracer, "doorway", [(-4, 7, 0), (2, 7, 0), (2, 7, 3.5), (-3, 7, 0), (-1.8, 7, 2.3)])
    assert (*wall.stance.size, *wall.shape.door_span(6)) == pytest.approx((6, 0.15, 3.5, -2, -0.8), abs=0.01)
    assert wall.shape.door_height_m == pytest.approx(2.3, abs=0.01)
    trace(tracer, "platform", [(1, 4, 0), (4, 4, 0), (1, 6, 0), (1, 4, 0.5)])
    column = trace(tracer, "cylinder", [(2, 5, 0.5), (2.6, 5, 0.5), (2.6, 5, 3)]).stance
    assert (*column.place, *column.size) == pytest.approx((2.3, 5, 0.5, 0.6, 0.6, 2.5), abs=0.01)
    above = Look(LENS, Pose.looking((0, 4, 30), (0, 4, 0)))
    table = trace(tracer, "table", [(-3, 2, 0), (-1, 2, 0), (-1, 3, 0)], above, is_plan=True).stance
    assert (*table.place, *table.size) == pytest.approx((-2, 2.5, 0, 2, 1, 0.75), abs=0.01)


def test_rough_clicks_snap_and_further_views_refine(desk):
    tracer, look = Tracer(desk), Look(LENS, POSE, photograph(POSE))
    off_px = [(2, 2), (-2, 2), (0, -3), (1, 2.8)]
    tracer.snaps = False
    assert error_m(trace(tracer, "box", CHEST.at(CORNERS), look, off_px=off_px).stance, CHEST) > 0.06
    desk.undo()
    tracer.snaps = True
    assert error_m(trace(tracer, "box", CHEST.at(CORNERS), look, off_px=off_px).stance, CHEST) < 0.04
    for number, eye in enumerate([(-2, -9, 7), (-5, -8, 5), (3, -8, 8)]):
        pose = Pose.looking(eye, (0, 3.2, 0.5))
        picture = photograph(pose)
        for time_s in (number, number + 0.03):
            tracer.views.offer(picture, Fix("markers", pose, LENS), time_s)
    assert tracer.new_views == 2
    tracer.refinement()()()
    assert error_m(tracer.shop.thing.stance, CHEST) < 0.025
    assert tracer.new_views == 0
    tracer.shop.place(tracer.shop.thing, Stance.of((0, 2, 0), CHEST.size))
    assert tracer.views is None


def test_a_senseless_click_is_explained_and_loses_nothing(desk):
    tracer, level = Tracer(desk), Look(LENS, Pose.looking((0, -9, 2), (0, 3, 2)))
    tracer.begin("box")
    for pixel, count, words in (((640, 100), 0, "off the stage"), ((640, 600), 1, ""), ((640, 600), 1, "same corner")):
        tracer.click(level, np.array(pixel, float))
        assert len(tracer.sketch.clicks) == count
        assert not words or words in desk.news.get_nowait().text


def test_any_clicks_at_all_give_a_piece_or_a_message_and_undo_back(desk):
    tracer, random, before = Tracer(desk), np.random.default_rng(0), desk.show
    look = Look(LENS, POSE, photograph(POSE))
    for kind in CATALOGUE:
        tracer.begin(kind)
        tracer.rise_first(random.random() < 0.5)
        if any(tracer.click(look, random.uniform((0, 0), LENS.size)) for _ in range(60)):
            tracer.work()()()
    things = tracer.shop.things
    assert len(things) >= 8
    for _ in things:
        desk.undo()
    assert desk.show == before


def test_the_scripts_furniture_is_ticked_off(desk, tmp_path):
    lines = "ANNA. I am tired.\n\n[ANNA sits on the sofa.]\n\nBEN. I am cold.\n\n[BEN crosses to the stove.]\n\n"
    (path := tmp_path / "play.txt").write_text("ACT I\n\n[Enter ANNA and BEN.]\n\n" + 3 * lines, "utf-8")
    desk.edit("loading the script", lambda show: load_script(show, read_play(path), "actor"))
    tracer = Tracer(desk)
    assert tracer.checklist == {"sofa": False, "stove": False}
    stove = trace(tracer, None, CHEST.at(CORNERS), name="stove")
    assert (stove.name, stove.shape.kind) == ("stove", "box")
    assert tracer.checklist == {"sofa": False, "stove": True}
    tracer.begin(None, "sofa")
    assert tracer.sketch.kind == "sofa"


def test_a_traced_piece_is_tracked_by_with_no_markers_and_no_lens_file():
    show = resize_stage(empty_show("Bare"), 11, 7)
    poses = [Pose.looking((0.5 + 0.03 * step, -9, 6), (0, 3.2, 1)) for step in range(5)]
    frames = [Frame(picture, number / 30) for number, picture in enumerate(film(LENS, poses, markers=False))]
    clicks, camera = CornerClicks.of_floor(frames[0], 11, 7), TrackedCamera(show, show.stage(1))
    for corner in ((-5.5, 0, 0), (5.5, 0, 0), (5.5, 7, 0), (-5.5, 7, 0)):
        clicks.click(LENS.project(poses[0].apply(corner)))
    camera.start_from_corners(frames[0], *clicks.pairs())
    first, sketch = camera.locate(frames[0]), Sketch("box")
    look = Look(first.lens, first.pose, frames[0].picture)
    for corner in ((2.05, 2.35, 0), (3.75, 2.35, 0), (2.05, 3.05, 0), (2.0, 2.3, 0.79)):
        sketch = sketch.clicked(look, LENS.project(poses[0].apply(corner)))
    shape, stance, pins = sketch.solid()
    show = traced_edits.add_traced(show, 1, shape, snapped(shape, stance, pins, [look]))
    camera = TrackedCamera(show, show.stage(1), first.pose, camera.key_views)
    fix = [camera.locate(frame) for frame in frames][-1]
    assert len(fix.edge_points)
    assert overlay_error(fix, LENS, poses[-1]) < 4


def test_a_ground_plan_lies_on_the_floor_and_is_saved(tmp_path):
    drawing, bare = traced_edits.small_plan(np.zeros((3000, 4000, 3), np.uint8)), empty_show("Plan")
    left, right = np.array([1500.0, 1300]), np.array([1500.0, 100])  # drawn with the audience at the right
    save_show(tmp_path / "plan.arstage", traced_edits.lay_plan(bare, drawing, left, right))
    show = load_show(tmp_path / "plan.arstage")
    assert traced_edits.plan_picture(show).shape == (1500, 2000, 3)
    places = traced_edits.plan_on_stage(show.document.ground_plan, 12, np.array([left, (1000, 600)]))
    assert places == pytest.approx(np.array([(-6, 0, 0), (1, 5, 0)]))
    assert traced_edits.take_plan_up(show) == bare
    with pytest.raises(ArstageError, match="too close"):
        traced_edits.lay_plan(bare, drawing, left, left + 2)


def test_a_single_model_is_one_piece_that_outlives_the_sets_file(tmp_path):
    parts = [Piece("case", Mesh.box((0, 0, 0), (150, 120, 60))), Piece("lid", Mesh.box((0, 120, 0), (150, 130, 60)))]
    edit = traced_edits.add_model(empty_show("Model"), 1, "Piano.obj", parts)
    assert "centimetres" in edit.remarks[0]
    (piano,) = things_of(edit.show, 1)
    assert (piano.name, piano.stance.size) == ("piano", pytest.approx((1.5, 0.6, 1.3)))
    show = traced_edits.tip_model(edit.show, 1, piano.id)
    show = load_set(show, "room.obj", [Piece("floor", Mesh.box((-600, -10, -900), (600, 0, 0)))], "cm", "y").show
    save_show(tmp_path / "model.arstage", put_back(show, 1, piano.id))
    _, piano = things_of(load_show(tmp_path / "model.arstage"), 1)
    assert np.ptp(piano.mesh.bounds, axis=0) == pytest.approx((1.5, 1.3, 0.6))
    assert piano.mesh.bounds[0, 2] == pytest.approx(0)
