"""The PDF, rasterised as a printer would, and read back as a camera would."""

from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from arstage.base.errors import ArstageError
from arstage.exports.sheets import Order, write_sheets
from arstage.registration.boards import OWN_BOARD, BoardFinder
from arstage.registration.printed import DICTIONARY, LOOSE_IDS, MATS, marker_side_mm, mat_for
from arstage.show.edits import empty_show
from arstage.show.mat_edits import lay_mat, mat_in
from arstage.show.set_edits import rescale
from arstage.stage.lens import Lens
from arstage.stage.lens_file import read_lens
from arstage.stage.markers import opencv_dictionary, read_layout
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.tracking.model import Model
from arstage.tracking.tracker import Tracker
from tests.support.filming import overlay_error
from tests.support.running import arstage

PX = 4  # to the millimetre
CALIB = Path(__file__).parents[2] / "calib"


def pages(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.render(scale=PX * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy() for page in pdf]


def printed(tmp_path, order):
    write_sheets(tmp_path / "sheets.pdf", order)
    return pages(tmp_path / "sheets.pdf")


def markers_on(page):
    """Corners in millimetres, by id."""
    quads, ids, _ = cv2.aruco.ArucoDetector(opencv_dictionary(DICTIONARY)).detectMarkers(page)
    found = dict(zip(np.ravel(ids).tolist(), quads, strict=True)) if len(quads) else {}
    assert len(found) == len(quads)
    return {number: (quad.reshape(4, 2) + 0.5) / PX for number, quad in found.items()}


def front_and_centre(page):
    """The pixel where the mat's front edge meets its centre line: its lowest long grey line, and the page's middle."""
    return page.shape[1] / 2 - 0.5, np.flatnonzero(((page > 100) & (page < 250)).sum(axis=1) > 130 * PX).max()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_ready_sheets_are_todays_and_are_detected_whole(tmp_path, paper):
    loose, mat, board, guide = ready = pages(CALIB / f"sheets-{paper}.pdf")
    for page, fresh in zip(ready, printed(tmp_path, Order(25, 32, paper)), strict=True):
        assert np.array_equal(page, fresh), "write them again, as calib/README.md says"
        inked = np.argwhere(page < 255)
        assert min(*inked.min(axis=0), *(page.shape - inked.max(axis=0))) > 10 * PX, (
            "a printer cannot reach the paper's edge"
        )
    assert sorted(markers_on(loose)) == list(LOOSE_IDS)
    assert sorted(markers_on(mat)) == sorted(MATS["large"].centres_mm())
    assert len(BoardFinder(OWN_BOARD).find(board).points) == 24
    assert not markers_on(board) and not markers_on(guide)
    for page in (loose, mat, board):
        assert not markers_on(page[:, ::-1].copy()), "a mirror shows no marker"
        bar = page[round(-16.25 * PX), : 114 * PX]
        assert np.count_nonzero(bar < 128) / PX == pytest.approx(100, abs=0.3)


@pytest.mark.parametrize(("scale", "side_mm"), [(50, 16), (24, 33), (12, 67), (1, 100)])
def test_markers_are_sized_for_the_scale_and_read_when_cut_out_on_a_black_floor(tmp_path, scale, side_mm):
    assert marker_side_mm(scale) == side_mm
    found = []
    for page in printed(tmp_path, Order(scale, side_mm, "letter", pages=["markers"])):
        for number, corners in markers_on(page).items():
            assert np.linalg.norm(corners[1] - corners[0]) == pytest.approx(side_mm, abs=0.5)
            (left, top), (right, bottom) = np.round(
                PX * (corners[::2] + np.outer((-1, 1), (side_mm / 6 + 1,) * 2))
            ).astype(int)
            assert list(markers_on(np.pad(page[top:bottom, left:right], 40))) == [number]
            found.append(number)
    assert sorted(found) == list(LOOSE_IDS)


def test_no_printed_marker_is_near_any_marker_in_a_mirror():
    cells = [cv2.aruco.generateImageMarker(opencv_dictionary(DICTIONARY), number, 6) for number in range(50)]
    turned = np.array([np.rot90(marker, turns) for marker in cells for turns in range(4)])
    ids = [*LOOSE_IDS, *(number for mat in MATS.values() for number in mat.centres_mm())]
    assert len(set(ids)) == len(ids)
    assert min((turned != cells[number][:, ::-1]).sum(axis=(1, 2)).min() for number in ids) >= 3


@pytest.mark.parametrize(("name", "paper", "scale", "bar_mm"), [("large", "a4", 25, 100), ("small", "letter", 50, 94)])
def test_a_mat_on_the_floor_is_tracked_with_no_survey(tmp_path, name, paper, scale, bar_mm):
    (page,) = printed(tmp_path, Order(scale, 32, paper, name, ["mat"]))
    (x, y), metres = front_and_centre(page), scale / 1000 / PX * bar_mm / 100
    floor_from_page = np.array([[metres, 0, -metres * x], [0, -metres, metres * y], [0, 0, 1]])
    lens, pose = Lens.guess(1280, 720), Pose.looking((2, -7, 7), (0, 3, 0))
    warp = lens.matrix @ np.column_stack([pose.rotation[:, :2], pose.translation]) @ floor_from_page
    picture = cv2.warpPerspective(cv2.GaussianBlur(page, (0, 0), 1.2), warp, lens.size, borderValue=20)
    layout = lay_mat(empty_show("").changed(scale=scale), name, bar_mm).show.document.markers
    fix = Tracker(Model(Stage(12, 9), layout), layout, lens).track(picture, 0.0)
    assert mat_in(layout) == name and fix.markers == len(layout.markers)
    assert overlay_error(fix, lens, pose) < 1


def test_the_mat_suits_the_floor_and_a_bar_in_inches_is_refused():
    assert [mat_for(12, 9, 25), mat_for(12, 9, 50), mat_for(8, 3, 25)] == ["large", "small", "small"]
    with pytest.raises(ArstageError, match="millimetres"):
        lay_mat(empty_show(""), "large", 3.94)


def test_a_mat_that_is_laid_follows_a_change_of_scale():
    assert rescale(lay_mat(empty_show(""), "large").show, 50).document.markers.markers[0].corners[0] == pytest.approx(
        MATS["large"].layout(50).markers[0].corners[0], abs=1e-5
    )


def test_the_command_writes_a_layout_that_a_show_takes(tmp_path):
    result = arstage("markers", "mat.pdf", "--only", "mat", "--save-markers", "mat.json", cwd=tmp_path)
    assert result.returncode == 0 and len(pages(tmp_path / "mat.pdf")) == 1
    assert read_layout(tmp_path / "mat.json") == read_layout(CALIB / "mat-1-25.json") == MATS["large"].layout(25)
    assert read_lens(CALIB / "example-camera.yml").size == (1280, 720)


def test_the_command_refuses_markers_that_are_too_small(tmp_path):
    result = arstage("markers", "a.pdf", "--size", "4mm", cwd=tmp_path)
    assert result.returncode == 1 and "cannot read" in result.stderr and not list(tmp_path.iterdir())
