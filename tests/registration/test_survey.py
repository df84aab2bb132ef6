"""Surveying markers, and what goes wrong with it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.demo.webcam import LENS
from arstage.desk.surveying import gatherer_for
from arstage.registration.lens_check import zoomed
from arstage.registration.marker_probe import MarkerProbe
from arstage.registration.marker_watch import MarkerWatch
from arstage.registration.survey import assess, conclude
from arstage.registration.survey_set import SetNotFoundError
from arstage.registration.survey_views import Gatherer
from arstage.show.archive import load_show, save_show
from arstage.show.edits import empty_show
from arstage.show.following import tie_marker, with_dots
from arstage.show.survey_edits import with_front_edge, without_markers
from arstage.show.traced_edits import add_traced
from arstage.stage.markers import read_layout
from arstage.stage.pose import Pose
from arstage.stage.shapes import Shape
from arstage.stage.stage import Stage
from arstage.stage.stance import Stance
from arstage.stage.tokens import Dot
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker
from tests.support.filming import film, floor_layout, overlay_error
from tests.support.running import arstage
from tests.support.surveying import (
    LAYOUT,
    PINHOLE,
    carried_round,
    knocked,
    orbit,
    photograph,
    worst_corner_m,
    write_clip,
)


def looked_at(pictures, side_m=1.6, seen=None):
    seen = seen or Gatherer("4X4_50", None)
    for number, picture in enumerate(pictures):
        seen.add(picture, number / 10)
    return seen, assess(seen, side_m, True)


@pytest.fixture(scope="module")
def room():
    return looked_at(film(LENS, orbit(10, 12.5, 5.5)), 0.75)


def test_the_set_gives_the_frame_and_the_lens_is_measured(room, demo):
    survey = conclude(*room, demo.stage(1), None)
    assert worst_corner_m(survey.layout, demo.document.markers.markers) < 0.025
    assert survey.lens.focal == pytest.approx(LENS.focal, rel=0.01)
    assert survey.lens.distortion[0] == pytest.approx(LENS.distortion[0], abs=0.02)


@pytest.mark.parametrize(
    ("matrix", "words"),
    [(np.eye(3) * 100, "(9.|10.) times too large"), ([[1, 0, 0], [0, 0, 1], [0, -1, 0]], "on its side")],
)
def test_a_set_that_was_misread_is_named(room, demo, matrix, words):
    stage, matrix = demo.stage(1), np.column_stack([matrix, np.zeros(3)])
    pieces = tuple(replace(piece, mesh=piece.mesh.transformed(matrix)) for piece in stage.pieces)
    with pytest.raises(ArstageError, match=words):
        conclude(*room, Stage(*np.ptp(stage.scenery.transformed(matrix).bounds, axis=0)[:2], pieces), None)


def test_another_dictionary_is_switched_to_and_the_floor_gives_the_frame():
    seen, findings = looked_at(carried_round(dictionary="5X5_100"))
    layout = conclude(seen, findings, None, None).layout
    assert layout.dictionary == "5X5_50"
    assert worst_corner_m(layout, LAYOUT.markers) < 0.04


@pytest.mark.parametrize(
    ("pictures", "words"),
    [
        (lambda: [cv2.flip(picture, 1) for picture in carried_round()], "in a mirror"),
        (lambda: carried_round()[:1] * 8, "hardly moved"),
        (lambda: carried_round()[:1], "hardly moved"),
        (lambda: carried_round((*LAYOUT.markers[:4], LAYOUT.markers[4].changed(id=2))), "two of marker 2"),
        (lambda: [photograph(LAYOUT.markers, pose) for pose in orbit(4, 30, 40)], "are too small"),
        (lambda: [photograph(LAYOUT.markers[2:3], pose) for pose in orbit(4)], "Only marker 2"),
        (lambda: [photograph((), pose) for pose in orbit(2)], "No markers"),
    ],
)
def test_bad_input_is_named(pictures, words):
    with pytest.raises(ArstageError, match=words):
        conclude(*looked_at(pictures()), None, None)


def test_a_set_moves_the_markers_that_are_out_of_sight_with_the_rest(room, demo):
    true = demo.document.markers
    spare = true.markers[0].changed(id=40, corners=np.add(true.markers[0].corners, (0, 1, 0)).tolist())
    askew = [each.changed(corners=np.add(each.corners, (0.3, -0.4, 0)).tolist()) for each in (*true.markers, spare)]
    survey = conclude(*room, demo.stage(1), true.changed(markers=askew))
    assert worst_corner_m(survey.layout, (*true.markers, spare)) < 0.025
    assert survey.remarks[1:] == ("Kept marker 40 from the earlier survey.",)


def test_a_traced_piece_neither_moves_the_stage_nor_has_its_units_blamed():
    show = add_traced(empty_show(""), 1, Shape(kind="table"), Stance.of((1, 4, 0), (1.2, 0.7, 0.75)))
    seen, findings = looked_at(carried_round()[::2])
    assert worst_corner_m(conclude(seen, findings, show.stage(1), LAYOUT).layout, LAYOUT.markers) < 0.02
    with pytest.raises(SetNotFoundError, match="traced pieces are too few"):
        conclude(seen, findings, show.stage(1), None)


def test_white_on_black_markers_are_surveyed_and_tracked():
    pictures = [255 - picture for picture in carried_round()]
    layout = conclude(*looked_at(pictures[::2]), None, None).layout
    assert layout.white_on_black and worst_corner_m(layout, LAYOUT.markers) < 0.04
    tracker = Tracker(Model(Stage(9, 6), layout), layout, PINHOLE)
    fixes = [tracker.track(pictures[5], at / 30) for at in range(2)]
    assert fixes[1].markers == 5 and overlay_error(fixes[1], PINHOLE, orbit(14)[5]) < 1


@pytest.mark.parametrize("alone_at_first", [False, True])
def test_a_calibration_board_is_not_taken_for_the_models_markers(alone_at_first):
    board = floor_layout("5X5_50", [(x, y) for x in (-1.4, 0, 1.4) for y in (-1.2, 0.4, 4.4)], 1.1).markers
    probe, alone = MarkerProbe("4X4_50"), photograph(board, orbit(14)[7], "5X5_50")[..., 0].copy()
    for second, grey in enumerate([alone] * 2 * alone_at_first + [np.minimum(alone, carried_round()[7][..., 0])] * 2):
        probe.look(grey, second)
        assert probe.dictionary == ("5X5_1000" if grey is alone else "4X4_50")


def test_a_marker_that_rides_on_furniture_is_not_surveyed():
    show = tie_marker(empty_show(""), "sofa", LAYOUT.changed(markers=LAYOUT.markers[2:3]))
    layout = conclude(*looked_at(carried_round()[::2], seen=gatherer_for(show)), None, None).layout
    assert [marker.id for marker in layout.markers] == [0, 1, 3, 4]


@pytest.mark.parametrize(("zoom", "words"), [(1, ""), (1.1, "The picture is 10% closer")])
def test_a_lens_from_before_a_zoom_is_named(zoom, words):
    seen, _ = looked_at(carried_round()[::2], seen=Gatherer("4X4_50", zoomed(PINHOLE, 1 / zoom)))
    findings = assess(seen, 1.6, False)
    assert findings.need.startswith(words) and bool(findings.bundle) == (not words)


def test_it_says_what_it_still_needs_until_it_has_enough():
    early, late = looked_at(carried_round()[:4])[1], looked_at(carried_round())[1]
    assert "further round" in early.need
    assert (early.share < 1, late.share, late.need) == (True, 1, "")


def test_a_marker_knocked_during_the_survey_is_left_out():
    survey = conclude(*looked_at(carried_round()[:8] + carried_round(knocked(2, (0.5, 0.3, 0)))[8:]), None, None)
    assert any("Left out marker 2" in remark for remark in survey.remarks)
    assert worst_corner_m(survey.layout, LAYOUT.markers[:2] + LAYOUT.markers[3:]) < 0.04


def test_a_second_survey_keeps_the_stage_and_says_which_marker_moved():
    markers = knocked(0, (0.3, -0.6, 0))
    survey = conclude(*looked_at(carried_round(markers)), None, LAYOUT)
    assert "Found a new place for marker 0." in survey.remarks
    assert worst_corner_m(survey.layout, markers) < 0.04


def test_a_knocked_marker_is_ignored_until_it_is_put_back():
    pose, tracker = orbit(3)[1], Tracker(Model(Stage(9, 6), LAYOUT), LAYOUT, PINHOLE)
    before, after = photograph(LAYOUT.markers, pose), photograph(knocked(1, (0.3, 0, 0)), pose)
    fixes = [tracker.track(picture, at / 30) for at, picture in enumerate([before] * 3 + [after] * 14 + [before] * 4)]
    assert (fixes[16].markers, fixes[16].hint.split(",")[0]) == (4, "Marker 1 has moved")
    assert overlay_error(fixes[16], PINHOLE, pose) < 0.5
    assert (fixes[-1].markers, fixes[-1].hint) == (5, "")


def test_a_marker_carried_far_off_is_noticed_and_can_be_left_out():
    pose, watch = orbit(3)[1], MarkerWatch(LAYOUT)
    for _ in range(3):
        watch.look(photograph(knocked(2, (0, 3, 0)), pose)[..., 0].copy(), PINHOLE, pose)
    show = without_markers(empty_show("").changed(markers=LAYOUT), watch.moved)
    assert [marker.id for marker in show.document.markers.markers] == [0, 1, 3, 4]


@pytest.mark.parametrize("order", [1, -1])
def test_two_clicks_place_the_front_edge(order):
    askew = Pose.from_vector([0, 0, 0.3, 1, -2, 0])
    markers = tuple(marker.changed(corners=askew.apply(marker.corners).tolist()) for marker in LAYOUT.markers)
    show, ends = empty_show("").changed(markers=LAYOUT.changed(markers=markers)), askew.apply([(-5, 0, 0), (5, 0, 0)])
    dot = Dot(colour=(255, 0, 0), diameter_m=0.2, place=askew.apply((1, 6, 2)).tolist(), normal=-askew.rotation[:, 1])
    document = with_front_edge(with_dots(show, [dot]), ends[::order]).document
    assert [(each.place, each.normal) for each in document.following.dots] == [((1, 6, 2), (0, -1, 0))]
    assert worst_corner_m(document.markers, LAYOUT.markers) < 1e-4
    assert document.floor.width_m == 10
    with pytest.raises(ArstageError, match="do not span"):
        with_front_edge(show, ends[[0, 0]])


def test_the_command_leaves_the_show_alone_until_a_survey_succeeds(tmp_path):
    earlier = LAYOUT.changed(markers=LAYOUT.markers[:1])
    save_show(path := tmp_path / "a.arstage", empty_show("A").changed(markers=earlier))
    clip, saved = write_clip(tmp_path / "a.mp4", [cv2.flip(one, 1) for one in carried_round()]), path.read_bytes()
    flags = "--size", "6.4cm", "--save-markers", tmp_path / "a.json"
    failed = arstage("survey", path, "--source", clip, *flags)
    assert (failed.returncode, path.read_bytes(), (tmp_path / "a.json").exists()) == (1, saved, False)
    result = arstage("survey", path, "--source", failed.stderr.split("--source ")[1].strip(), *flags)
    assert "5 markers, and a lens" in result.stdout, result.stderr
    assert "span 8.6 by 5.8 m" in result.stdout
    document = load_show(path).document
    assert document.markers == read_layout(tmp_path / "a.json")
    assert worst_corner_m(document.markers, LAYOUT.markers) < 0.05
    assert document.camera.focal == pytest.approx(PINHOLE.focal, rel=0.015)
