"""Edges and flow, on the demo's model with and without its markers."""

import cv2
import numpy as np
import pytest
import trimesh

from arstage.base.errors import ArstageError
from arstage.demo import model_box
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.loop.locators import TrackedCamera
from arstage.media.source import Frame
from arstage.show.archive import load_show, save_show
from arstage.show.key_views import with_key_views
from arstage.show.set_edits import convert_set
from arstage.stage.lens import Lens
from arstage.stage.mesh import Mesh, subdivide
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage
from arstage.tracking.edge_samples import EdgeSampler
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker
from tests.support.filming import film, overlay_error, overlay_offsets

PIECES = tuple(model_box.pieces())
POSES = [hand_held_pose(number / 30) for number in range(40)]
FRONT = Pose.looking((2, -8, 5), (0, 3, 1))


@pytest.fixture(scope="module")
def bare():
    return film(LENS, POSES, markers=False)


def tracker_for(pieces=PIECES, markers=None, lens=LENS, **options):
    return Tracker(Model(Stage(11, 7, tuple(pieces)), markers), markers, lens, **options)


def track(tracker, pictures):
    return [tracker.track(picture, number / 30) for number, picture in enumerate(pictures)]


def errors(fixes, poses=POSES):
    return np.array(
        [overlay_error(fix, LENS, pose) if fix.pose else np.inf for fix, pose in zip(fixes, poses, strict=False)]
    )


def samples_of(*meshes):
    stage = Stage(11, 7, tuple(Piece("piece", mesh) for mesh in meshes))
    return EdgeSampler(Model(stage)).sample(LENS, FRONT, 400).points


def test_seams_triangulation_and_hidden_edges_are_not_sampled():
    left, right = Mesh.box((-3, 3, 0), (0, 4, 2)), Mesh.box((0, 3, 0), (3, 4, 2))
    cut = subdivide(right.triangles, 0.4)
    x, y, z = samples_of(left, Mesh(cut.reshape(-1, 3), np.arange(3 * len(cut)).reshape(-1, 3))).T
    on_the_outside = np.isclose(np.abs(x), 3) * 1 + np.isclose(np.abs(y - 3.5), 0.5) + np.isclose(np.abs(z - 1), 1)
    assert len(x) > 200
    assert (on_the_outside < 2).sum() <= 3  # the very ends of a seam touch real edges
    assert not ((y > 3.1) & (z < 1.9)).any()


def test_a_smooth_shape_gives_its_silhouette():
    ball = trimesh.creation.icosphere(4, 1.5)
    radial = samples_of(Mesh(np.add(ball.vertices, (0, 3, 2)), np.array(ball.faces))) - (0, 3, 2)
    sights = np.add(radial, (0, 3, 2)) - FRONT.eye
    assert len(radial) > 100
    assert np.abs((radial * sights).sum(axis=1) / 1.5 / np.linalg.norm(sights, axis=1)).max() < 0.08


def test_the_model_is_found_unaided_and_followed(bare):
    fixes = track(tracker_for(), bare)
    assert {fix.status for fix in fixes} == {"edges"}
    assert errors(fixes).max() < 0.5
    assert len(fixes[0].flow_points) == 0 < 30 < len(fixes[-1].flow_points)  # points serve a probation first


def test_a_guessed_lens_is_corrected_by_the_edges(bare):
    fixes = track(tracker_for(lens=Lens.guess(1280, 720), learn_lens=True), bare)
    assert errors(fixes)[10:].max() < 2


def test_a_mesh_with_flipped_faces_repeated_vertices_and_slivers_tracks(bare):
    spoilt = []
    for piece in PIECES:
        triangles = np.concatenate([piece.mesh.triangles, piece.mesh.triangles[:, (0, 0, 1)]])
        triangles[::2] = triangles[::2, ::-1].copy()
        spoilt.append(Piece(piece.name, Mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))))
    assert errors(track(tracker_for(spoilt), bare[:8])).max() < 0.5


def test_furniture_a_little_out_of_place_does_not_pull_the_pose(bare):
    shifted = [
        Piece(p.name, Mesh(p.mesh.vertices + np.array([0.015, -0.015, 0]) * (p.name in ("sofa", "desk")), p.mesh.faces))
        for p in PIECES
    ]
    assert errors(track(tracker_for(shifted), bare))[20:].max() < 0.4


def test_a_hand_neither_drags_the_pose_nor_gives_points_or_key_views(bare):
    pictures, skin = (
        [picture.copy() for picture in bare],
        np.random.default_rng(0).integers(60, 220, (40, 90, 3), np.uint8),
    )
    for number, picture in enumerate(pictures[6:]):
        picture[300:620, : min(40 * number + 10, 720)] = cv2.resize(skin, (720, 320))[:, -40 * number - 10 :]
    tracker = tracker_for()
    fixes = track(tracker, pictures)
    assert errors(fixes).max() < 1
    x, y = LENS.project(POSES[-1].apply(fixes[-1].flow_points)).T
    assert not ((x < 710) & (y > 310) & (y < 610)).any()
    assert len(tracker.key_views) == 1


def test_it_recovers_from_another_angle_after_a_covered_lens(bare):
    elsewhere = [hand_held_pose(15 + number / 30) for number in range(8)]
    fixes = track(tracker_for(), [*bare[:6], *[np.zeros_like(bare[0])] * 12, *film(LENS, elsewhere, markers=False)])
    assert {fix.status for fix in fixes[6:18]} == {"lost"}
    assert errors(fixes[18:], elsewhere)[3:].max() < 0.6


@pytest.mark.parametrize("start", [None, POSES[0]])
def test_the_wrong_set_and_a_plain_wall_are_lost_with_a_hint(bare, start):
    walls = ("floor", "left wall", "right wall")
    mirrored = [
        p if p.name in walls else Piece(p.name, Mesh(p.mesh.vertices * (-1, 1, 1), p.mesh.faces)) for p in PIECES
    ]
    wall = np.random.default_rng(0).normal(np.linspace(90, 200, 1280), 3, (720, 1280)).astype(np.uint8)
    for fix in (*track(tracker_for(mirrored, start=start), bare[:4]), *track(tracker_for(start=start), [wall] * 2)):
        assert (fix.pose, "Nothing in view matches the set" in fix.hint) == (None, True)


@pytest.mark.parametrize(("pieces", "status"), [(PIECES, "edges"), ((), "flow")])
def test_tracking_goes_on_without_a_jump_when_the_markers_go(bare, footage, pieces, status):
    fixes = track(tracker_for(pieces, model_box.layout()), [*(picture for picture, _ in footage[:15]), *bare[15:25]])
    assert [fix.status for fix in fixes] == ["markers"] * 15 + [status] * 10
    before, after = (overlay_offsets(fixes[number], LENS, POSES[number]) for number in (14, 15))
    assert np.linalg.norm(after - before, axis=1).mean() < 0.5
    assert errors(fixes).max() < 1.5


def test_clicked_corners_start_a_bare_floor_and_its_key_view_starts_tomorrow(demo, bare, tmp_path):
    show = demo.changed(markers=None, sets=(), scenes=(demo.scene(1).changed(set=None),))
    camera, corners = TrackedCamera(show, show.stage(1)), show.stage(1).floor.vertices
    assert "by its corners" in camera.locate(Frame(bare[0], 0)).hint
    clicks = LENS.project(POSES[0].apply(corners))
    with pytest.raises(ArstageError, match="do not fit"):
        camera.start_from_corners(Frame(bare[0], 0), corners, clicks[[1, 0, 2, 3]])
    camera.start_from_corners(Frame(bare[0], 0), corners, clicks + 25)
    assert "Placed by eye" in camera.locate(Frame(bare[0], 0)).hint
    camera.start_from_corners(Frame(bare[0], 0), corners, clicks.round())  # better clicks replace those
    assert errors([camera.locate(Frame(bare[n], n / 30)) for n in range(12)]).max() < 4

    save_show(tmp_path / "show", with_key_views(show, camera.key_views))
    tomorrow = TrackedCamera(load_show(tmp_path / "show"), show.stage(1)).locate(Frame(bare[20], 0))
    assert overlay_error(tomorrow, LENS, POSES[20]) < 5
    assert convert_set(with_key_views(demo, camera.key_views), "m", "z").show == demo  # a set placed anew forgets them


@pytest.mark.parametrize("shape", [(2, 2), (4, 64)])
def test_a_tiny_picture_is_lost(shape):
    assert "too small" in tracker_for(lens=Lens.guess(*shape[::-1])).track(np.zeros(shape, np.uint8), 0).hint


def test_a_4k_picture_is_tracked_smaller_and_answered_at_its_own_size(demo, footage):
    fix = TrackedCamera(demo, demo.stage(1)).locate(Frame(cv2.resize(footage[0][0], (3840, 2160)), 0))
    assert fix.lens.size == (3840, 2160)
    assert overlay_error(fix, LENS.for_picture(3840, 2160), POSES[0]) < 0.75
