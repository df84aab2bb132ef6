"""The set-up's steps, taken in an order that a director might take them in."""

import itertools
from contextlib import closing

import numpy as np
import pytest

from arstage.desk.news import in_window_terms
from arstage.desk.surveying import Surveying, likely_side_mm
from arstage.loop.live import LiveLoop
from arstage.loop.locators import TrackedCamera
from arstage.loop.staging import Staging
from arstage.media.source import Frame
from arstage.media.sources import open_source
from arstage.registration.printed import MATS, marker_side_mm
from arstage.show.document import Camera
from arstage.show.edits import empty_show
from arstage.show.following import with_dots
from arstage.show.layout import things_of
from arstage.show.piece_edits import mark_virtual
from arstage.show.survey_edits import with_front_edge
from arstage.show.traced_edits import add_traced
from arstage.stage.shapes import Shape
from arstage.stage.stance import Stance
from arstage.stage.tokens import Dot
from tests.support.running import wait_until
from tests.support.surveying import LAYOUT, PINHOLE, carried_round, worst_corner_m, write_clip

SURVEYED = empty_show("Box").changed(scale=50, markers=LAYOUT, camera=Camera.of(PINHOLE))
TRACED = add_traced(SURVEYED, 1, Shape(kind="box"), Stance.of((2, 3, 0), (1.6, 0.8, 0.8), 20))
ENDS = np.array([(-4, -1.0, 0), (5, 0.0, 0)])


def test_a_frozen_frame_is_tracked_again_when_the_front_edge_moves(tmp_path):
    stagings = [Staging.of(SURVEYED, 1)]
    source = open_source(str(write_clip(tmp_path / "box.mp4", carried_round()[6:7] * 4)))

    def marker_pixels():
        fix = loop.camera.shot.fix
        return fix.lens.project(fix.pose.apply(stagings[-1].show.document.markers.markers[0].corners))

    with closing(LiveLoop(lambda: (stagings[-1], 0.0), source, print)) as loop:
        wait_until(lambda: loop.latest and loop.latest.fix.pose, "the markers are tracked")
        loop.look(kind="frozen")
        wait_until(lambda: not loop.camera.feed, "the camera rests")
        before, frame = marker_pixels(), loop.camera.shot.frame
        stagings.append(Staging.of(with_front_edge(SURVEYED, ENDS), 1))
        loop.wake()
        wait_until(lambda: np.abs(marker_pixels() - before).max() < 1, "the marker is where it was", 30)
        assert loop.camera.shot.frame is frame


@pytest.mark.parametrize("order", [1, -1])
def test_traced_pieces_and_dots_stay_on_the_model_when_the_front_edge_moves(order):
    def from_the_markers(show):
        points = [*things_of(show, 1)[0].stance.corners(), show.document.following.dots[0].place]
        corners = np.array([marker.corners[0] for marker in show.document.markers.markers])
        return np.linalg.norm(np.array(points)[:, None] - corners, axis=2)

    show = with_dots(TRACED, [Dot(colour=(0, 0, 255), diameter_m=0.2, place=(1, 7, 2), normal=(0, -1, 0))])
    moved = with_front_edge(show, ENDS[::order], keeps_pieces=True)
    assert from_the_markers(moved) == pytest.approx(from_the_markers(show), abs=0.001)
    (thing,) = things_of(show, 1)
    for unmoved in with_front_edge(show, ENDS), with_front_edge(mark_virtual(show, 1, thing.id, True), ENDS, True):
        assert things_of(unmoved, 1)[0].stance == thing.stance


def test_surveying_again_keeps_the_stage_that_pieces_were_traced_on():
    frames = (Frame(picture, number / 10) for number, picture in enumerate(itertools.cycle(carried_round())))
    run = Surveying(TRACED, 32, False, lambda: next(frames), lambda: None)
    wait_until(lambda: len(run.seen.views) >= 14, "it has been all the way round")
    assert worst_corner_m(run.finish(TRACED.stage(1)).layout, LAYOUT.markers) < 0.05


@pytest.mark.parametrize("scale", [1, 25, 50, 100])
def test_the_survey_offers_the_size_that_the_sheets_print(scale):
    assert likely_side_mm(None, scale) == likely_side_mm(MATS["small"].layout(scale), scale) == marker_side_mm(scale)
    assert likely_side_mm(LAYOUT, scale) == 1600 / scale


def test_a_model_with_nothing_to_find_it_by_is_sent_to_the_set_up():
    show = empty_show("Box")
    hint = TrackedCamera(show, show.stage(1)).locate(Frame(carried_round()[0], 0.0)).hint
    assert "Set up the model" in in_window_terms(hint)
