"""Measuring a known lens from boards filmed through it, remembering it, and noticing that it has changed."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.demo import webcam
from arstage.desk.board_footage import measure_lens
from arstage.desk.desk import Desk
from arstage.desk.importing import kind_of
from arstage.desk.lens_keeper import LensKeeper
from arstage.desk.live_calibration import LiveCalibration
from arstage.media.source import Frame, Source
from arstage.registration.boards import OWN_BOARD, Board, BoardFinder
from arstage.registration.lens_check import LensCheck, zoom_by_the_set, zoomed
from arstage.registration.lens_fit import fit_lens
from arstage.registration.lens_memory import remember_lens, remembered_lens
from arstage.show.document import Camera
from arstage.show.edits import empty_show
from arstage.stage.lens import Lens
from arstage.stage.lens_file import read_lens
from arstage.stage.pose import Pose
from tests.support.boards import LENS, VIEWS, charuco, chessboard, held_up
from tests.support.filming import film, film_markers, floor_layout
from tests.support.running import arstage

PLACES = [(-3, 1), (0, 1), (3, 1), (-3, 5), (0, 4), (3, 5)]
PLAIN = Lens.guess(640, 360)


def photographs(folder, sheet, views=VIEWS):
    paths = [folder / f"photo {number}.png" for number in range(len(views))]
    for path, view in zip(paths, views, strict=True):
        cv2.imwrite(path, held_up(sheet, *view))
    return paths


@pytest.mark.parametrize(
    ("sheet", "board"),
    [
        (chessboard(7, 4), Board("chessboard", 7, 4)),
        (255 - chessboard(7, 4), Board("chessboard", 4, 7)),
        (charuco((5, 6), "4X4_50", 0.6, old=True), Board("charuco", 5, 6)),
        (255 - charuco((4, 6), "4X4_50", 0.75), Board("charuco", 6, 4)),
    ],
    ids=["chessboard", "white-on-black chessboard", "old pattern", "white on black, counted the other way"],
)
def test_each_kind_of_board_gives_the_lens(tmp_path, sheet, board):
    fit, remarks = measure_lens(photographs(tmp_path, sheet), board)
    assert fit.lens.focal == pytest.approx(LENS.focal, rel=0.015)
    assert fit.lens.distortion[0] == pytest.approx(LENS.distortion[0], abs=0.04)
    assert "5 of 5" in remarks[0]


def test_the_command_takes_a_folder_and_leaves_out_a_photograph_taken_upright(tmp_path):
    paths = photographs(tmp_path, charuco())
    cv2.imwrite(tmp_path / "upright.png", np.rot90(cv2.imread(paths[0])))
    result = arstage("calibrate", tmp_path, "--charuco", "5x7", "--out", out := tmp_path / "camera.yml")
    assert "Left out 1" in result.stdout
    assert read_lens(out).size == LENS.size and read_lens(out).focal == pytest.approx(LENS.focal, rel=0.015)
    written, result = out.read_bytes(), arstage("calibrate", *[paths[0]] * 4, "--charuco", "5x7", "--out", out)
    assert result.returncode == 1 and "too alike" in result.stderr and out.read_bytes() == written


def test_mirrored_photographs_can_be_flipped_as_the_message_says(tmp_path):
    for path in photographs(tmp_path, charuco()):
        cv2.imwrite(path, cv2.imread(path)[:, ::-1])
    result = arstage("calibrate", f"flip:{tmp_path}", "--charuco", "5x7", "--out", out := tmp_path / "camera.yml")
    assert not result.stderr and read_lens(out).centre == pytest.approx(LENS.centre, abs=4)


def test_a_board_that_was_only_slid_about_is_refused():
    finder, sheet = BoardFinder(OWN_BOARD), charuco()
    with pytest.raises(ArstageError, match="too alike"):
        fit_lens([finder.find(held_up(sheet, (0, 0, tilt[2]), place)) for tilt, place in VIEWS])


def test_a_sliver_of_a_picture_holds_no_board():
    assert BoardFinder(OWN_BOARD).find(np.zeros((4000, 1), np.uint8)) is None


def test_a_mirror_and_a_miscount_are_named(tmp_path):
    with pytest.raises(ArstageError, match=r"mirrored.*flip:"):
        measure_lens(photographs(tmp_path, charuco()[:, ::-1], VIEWS[-1:]), OWN_BOARD)
    with pytest.raises(ArstageError, match="There is a chessboard of 7×4"):
        measure_lens(photographs(tmp_path, chessboard(7, 4), VIEWS[-1:]), Board("chessboard", 8, 5))


def test_live_only_a_steady_new_view_is_kept_and_the_advice_says_what_is_missing():
    live, pictures = LiveCalibration(OWN_BOARD), [held_up(charuco(), *view) for view in VIEWS]
    times = iter(np.arange(0, 9, 0.2))
    assert "Show the board" in live.advice
    for picture in pictures[:2]:
        live.look(Frame(picture, next(times)))
    assert not live.views and "still" in live.advice
    for picture in [pictures[1]] * 3:
        live.look(Frame(picture, next(times)))
    assert len(live.views) == 1 and "top left" in live.advice
    for picture in np.repeat(pictures, 2, axis=0):
        live.look(Frame(picture, next(times)))
    assert len(live.views) == 5 and 0.5 < live.share < 1
    assert live.fit.lens.focal == pytest.approx(LENS.focal, rel=0.015)


def camera_showing(picture, name="Desk camera"):
    source = Source()
    source.name, source.is_live = name, True
    return SimpleNamespace(
        source=source, feed=SimpleNamespace(source=source), shot=SimpleNamespace(frame=Frame(picture, 0))
    )


def test_a_new_show_starts_with_its_cameras_lens():
    remember_lens("Desk camera", LENS)
    assert remembered_lens("Desk camera", 1280, 720) is None
    desk, keeper, picture = Desk(empty_show("")), LensKeeper(), np.zeros((960, 1280), np.uint8)
    keeper.update(desk, camera_showing(picture, "Another"))
    assert desk.show.document.camera is None
    keeper.update(desk, camera := camera_showing(picture))
    assert desk.show.document.camera.focal == (1120, 1120)
    desk.undo()
    keeper.update(desk, camera)
    assert not keeper.use(desk, PLAIN, "") and desk.show.document.camera is None
    desk.close(True)


def test_a_change_of_zoom_is_told_once_and_corrected():
    layout, keeper = floor_layout("4X4_50", PLACES), LensKeeper()
    desk = Desk(empty_show("").changed(markers=layout, camera=Camera.of(PLAIN)))
    camera = camera_showing(film_markers(layout, zoomed(PLAIN, 1.15), Pose.looking((1, -6, 7), (0, 3, 0))))
    for second in range(0, 40, 5):
        keeper.update(desk, camera, second)
        keeper.settle()
    assert "15% closer" in desk.news.get().text and desk.news.empty()
    keeper.correct(desk)
    assert desk.show.document.camera.focal[0] == pytest.approx(1.15 * PLAIN.focal[0], rel=0.01) and not keeper.zoom
    desk.close(True)


@pytest.mark.parametrize("knock", [(0, 0), (0.15, 0), (0, 0.3), (-0.3, -0.3)])
@pytest.mark.parametrize("eye", [(1, -6, 7), (0, 2.9, 12)])
def test_a_knocked_marker_or_a_view_from_above_is_not_taken_for_zoom(knock, eye):
    moved = floor_layout("4X4_50", [np.add(PLACES[0], knock), *PLACES[1:]])
    check, picture = (
        LensCheck(floor_layout("4X4_50", PLACES), PLAIN),
        film_markers(moved, PLAIN, Pose.looking(eye, (0, 3, 0))),
    )
    for _ in range(5):
        check.look(picture)
    assert check.factor is None


def test_with_no_markers_the_sets_edges_show_the_zoom(demo):
    (picture,) = film(webcam.LENS, [webcam.hand_held_pose(0)], markers=False)
    factor = zoom_by_the_set(picture, demo.stage(1), zoomed(webcam.LENS, 1 / 1.1))
    assert factor == pytest.approx(1.1, abs=0.02)


def test_a_tab_among_spaces_and_a_pasted_fence_are_passed_over(tmp_path):
    text = "```yaml\ncamera_matrix:\n\trows: 3\n  data: [560,0,325,0,560,236,0,0,1]\nD: [-0.15,0,0,0]\n```"
    (path := tmp_path / "ros.yaml").write_text(text)
    assert read_lens(path).for_picture(*LENS.size) == LENS


def test_opencvs_xml_is_a_lens_and_not_a_play(tmp_path):
    store = cv2.FileStorage(str(path := tmp_path / "camera.xml"), cv2.FILE_STORAGE_WRITE)
    store.write("camera_matrix", LENS.matrix)
    store.write("distortion_coefficients", np.array(LENS.distortion))
    store.release()
    assert kind_of(path) == "lens" and read_lens(path).focal == LENS.focal
    path.write_text("<TEI/>")
    assert kind_of(path) == "script"


def test_a_scripts_plain_rows_of_numbers_are_read(tmp_path):
    (path := tmp_path / "c0.dat").write_text("intrinsic:\n560 0 325 \n0 560 236\n0 0 1\ndistortion:\n-1.5e-1 0 0 0 0\n")
    assert read_lens(path).for_picture(*LENS.size) == LENS
