import cv2
import numpy as np
import pytest

from arstage.demo.model_box import layout
from arstage.demo.webcam import LENS
from arstage.media.sources import open_source
from arstage.stage.lens import Lens
from arstage.stage.lens_file import read_lens
from arstage.stage.markers import DICTIONARIES, read_layout
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.tracking.marker_finder import MarkerFinder
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker
from tests.support.filming import film_markers, floor_layout, overlay_error

PLAIN = Lens((640, 480), (600.0, 600.0), (319.5, 239.5))


def track(pictures, markers=None, lens=LENS, **options):
    markers = markers or layout()
    tracker = Tracker(Model(Stage(11, 7), markers), markers, lens, **options)
    return [tracker.track(picture, number / 30) for number, picture in enumerate(pictures)]


def errors(fixes, footage):
    return [overlay_error(fix, LENS, pose) for fix, (_, pose) in zip(fixes, footage, strict=True)]


def covered(picture, pose, markers, share=1.0):
    """With a skin-coloured patch over this share of each of those markers, from its left."""
    picture = picture.copy()
    for marker in markers:
        corners = LENS.project(pose.apply(layout().markers[marker].corners))
        low, size = corners.min(axis=0) - 8, np.ptp(corners, axis=0) + 16
        cv2.rectangle(picture, low.astype(int), (low + size * (share, 1)).astype(int), (120, 150, 200), -1)
    return picture


def test_a_hand_held_camera_is_followed_without_searching_every_frame(footage, monkeypatch):
    searches, detect = [], MarkerFinder.detect
    monkeypatch.setattr(MarkerFinder, "detect", lambda *arguments: searches.append(1) or detect(*arguments))
    fixes = track(picture for picture, _ in footage)
    assert max(errors(fixes, footage)) < 0.25
    assert {(fix.status, fix.markers) for fix in fixes} == {("markers", 6)}
    assert len(searches) == 1


def test_partly_covered_markers_still_count_and_fewer_markers_lower_the_quality(footage):
    pictures = [
        covered(covered(p, pose, (0, 1, 3)), pose, (2, 4), 0.4) if n >= 5 else p for n, (p, pose) in enumerate(footage)
    ]
    fixes = track(pictures)
    assert max(errors(fixes, footage)) < 1
    assert fixes[-1].markers == 3
    assert 0 < fixes[-1].quality < fixes[4].quality < 1


def test_a_covered_lens_is_lost_and_the_first_clear_frame_is_found(footage):
    fixes = track(
        np.zeros_like(picture) if 5 <= number < 25 else picture for number, (picture, _) in enumerate(footage)
    )
    assert {(fix.status, fix.pose, fix.quality) for fix in fixes[5:25]} == {("lost", None, 0)}
    assert "Uncover the lens" in fixes[5].hint
    assert max(errors(fixes[25:], footage[25:])) < 0.25


def test_a_layout_that_does_not_match_is_lost_and_says_so(footage):
    markers = layout().markers
    shuffled = layout().changed(markers=[m.changed(id=i) for m, i in zip(markers, (4, 0, 5, 2, 1, 3), strict=True)])
    assert {fix.status for fix in track((picture for picture, _ in footage[:3]), shuffled)} == {"lost"}


def test_a_guessed_lens_is_corrected(footage):
    fixes = track((picture for picture, _ in footage), lens=Lens.guess(1280, 720), learn_lens=True)
    assert fixes[-1].lens.focal[0] == pytest.approx(LENS.focal[0], rel=0.015)
    assert max(errors(fixes, footage)) < 1


@pytest.mark.parametrize("dictionary", DICTIONARIES)
def test_every_dictionary(dictionary):
    markers, pose = floor_layout(dictionary, [(-2, 2), (2, 2), (0, 5)], 1.5), Pose.looking((1, -4, 8), (0, 3, 0))
    fixes = track([film_markers(markers, PLAIN, pose)] * 2, markers, PLAIN)
    assert max(overlay_error(fix, PLAIN, pose) for fix in fixes) < 0.25


@pytest.mark.parametrize("seed", range(12))
def test_a_lone_marker_is_never_read_as_its_mirror_pose(seed):
    random, markers = np.random.default_rng(seed), floor_layout("4X4_50", [(0, 3)])
    pose = Pose.looking(random.uniform((-6, -12, 7), (6, -6, 12)), (0, 3, 0))
    picture = (film_markers(markers, PLAIN, pose) + random.normal(0, 2, (480, 640))).astype(np.uint8)
    for fix in track([picture] * 3, markers, PLAIN):
        assert np.degrees(np.linalg.norm(fix.pose.step_to(pose)[:3])) < 2


def test_real_footage(shared):
    folder = shared / "real/markers/aruco_table_video"
    markers = read_layout(folder / "markers.json")
    tracker = Tracker(Model(Stage(12, 9), markers), markers, read_lens(folder / "intrinsics.yml"))
    fixes = [
        tracker.track(frame.picture, frame.time_s) for frame in open_source(str(folder / "chessboard.avi")).frames()
    ]
    assert sum(fix.pose is not None for fix in fixes) >= 147
