"""Finds the corners of a chessboard or a ChArUco board in a picture. The entry point is `BoardFinder.find`."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.stage.markers import opencv_dictionary

LEAST_SIDE, MOST_SIDE = 3, 40
_LARGEST_SEARCHED_PX = 1600
# A family's smaller dictionaries are the start of its largest.
_FAMILIES = ("5X5_1000", "4X4_1000", "6X6_1000", "7X7_1000", "ARUCO_ORIGINAL", "APRILTAG_36H11")
_MARKER_SHARES = np.arange(0.4, 0.91, 0.05)
_LEAST_MARKERS, _LEAST_CORNERS = 4, 6
_WORST_FIT = 0.12  # in squares; a wide lens bends the right pattern less than this, and a wrong one is off by far more


@dataclass(frozen=True)
class Board:
    """As OpenCV counts them: a chessboard by its inner corners, and a ChArUco board by its squares."""

    kind: Literal["chessboard", "charuco"]
    columns: int
    rows: int

    def __str__(self) -> str:
        size = f"{self.columns}×{self.rows}"
        return (
            f"chessboard of {size} inner corners" if self.kind == "chessboard" else f"ChArUco board of {size} squares"
        )


# Its markers are of another family than the model's, so it may lie on the stage.
OWN_BOARD, OWN_DICTIONARY, OWN_MARKER_SHARE = Board("charuco", 5, 7), "5X5_1000", 0.7


@dataclass(frozen=True, eq=False)
class BoardView:
    points: Floats  # (N, 2) on the board, in squares
    pixels: Floats  # (N, 2)
    size: tuple[int, int]  # of the picture


class BoardFinder:
    """A ChArUco board's dictionary, marker size, pattern (old or new) and colours are worked out at first sight."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._known: tuple[cv2.aruco.CharucoDetector, bool] | None = None  # and whether it is white on black

    def find(self, picture: Picture) -> BoardView | None:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
        shrink = -(-max(grey.shape) // _LARGEST_SEARCHED_PX)
        if min(grey.shape) < 32 * shrink:
            return None
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        found = self._chessboard(small) if self.board.kind == "chessboard" else self._charuco(small)
        if found is None:
            return None
        points, pixels = found[0], (found[1] + 0.5) * shrink - 0.5
        if self.board.kind == "chessboard" or shrink > 1:
            pixels = _sharpened(grey, pixels, 0.25 if self.board.kind == "chessboard" else 0.08)
        return BoardView(points, pixels, (grey.shape[1], grey.shape[0]))

    def _chessboard(self, grey: Picture) -> tuple[Floats, Floats] | None:
        size = self.board.columns, self.board.rows
        quickly = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK
        is_found, corners = cv2.findChessboardCorners(grey, size, flags=quickly)
        if not is_found:  # this one needs no white margin, and so finds white on black
            is_found, corners = cv2.findChessboardCornersSB(grey, size)
        points = np.array([(x, y) for y in range(size[1]) for x in range(size[0])], float)
        return (points, corners.reshape(-1, 2).astype(float)) if is_found else None

    def _charuco(self, grey: Picture) -> tuple[Floats, Floats] | None:
        if not (known := self._known or _recognised(grey, self.board)):
            return None
        detector, is_inverted = known
        corners, ids, _, _ = detector.detectBoard(255 - grey if is_inverted else grey)
        if ids is None or len(ids) < _LEAST_CORNERS:
            return None
        points = np.reshape(detector.getBoard().getChessboardCorners(), (-1, 3))[np.ravel(ids), :2].astype(float)
        if not _spans_a_plane(points):
            return None
        self._known = known
        return points, corners.reshape(-1, 2).astype(float)


def _recognised(grey: Picture, board: Board) -> tuple[cv2.aruco.CharucoDetector, bool] | None:
    for is_inverted, family in product((False, True), _FAMILIES):
        dictionary = opencv_dictionary(family)
        quads, ids, _ = cv2.aruco.ArucoDetector(dictionary).detectMarkers(255 - grey if is_inverted else grey)
        found = dict(zip(np.ravel(ids).tolist(), quads, strict=True)) if len(quads) else {}
        found = {number: quad for number, quad in found.items() if number < board.columns * board.rows // 2}
        if len(found) < _LEAST_MARKERS:
            continue
        patterns = []
        for size, is_old, share in product(
            ((board.columns, board.rows), (board.rows, board.columns)), (False, True), _MARKER_SHARES
        ):
            patterns.append(pattern := cv2.aruco.CharucoBoard(size, 1.0, float(share), dictionary))
            pattern.setLegacyPattern(is_old)
        misfits = [_misfit(pattern, found) for pattern in patterns]
        if min(misfits) < _WORST_FIT:
            return cv2.aruco.CharucoDetector(patterns[int(np.argmin(misfits))]), is_inverted
    return None


def _misfit(pattern: cv2.aruco.CharucoBoard, found: dict[int, Floats]) -> float:
    """How far the markers are from where this pattern has them, in squares."""
    places = np.array(pattern.getObjPoints())[list(found), :, :2].reshape(-1, 1, 2)
    pixels = np.reshape(list(found.values()), (-1, 1, 2))
    board_from_picture = cv2.findHomography(pixels, places)[0]
    if board_from_picture is None or not board_from_picture.size:
        return np.inf
    return float(np.linalg.norm(cv2.perspectiveTransform(pixels, board_from_picture) - places, axis=2).mean())


def _spans_a_plane(points: Floats) -> bool:
    """Corners that are all, or all but one, in a line say nothing of the board's tilt."""
    rests = (np.delete(points, left_out, axis=0) for left_out in range(len(points)))
    return all(np.linalg.matrix_rank(rest - rest[0], tol=1e-3) == 2 for rest in rests)


def _sharpened(grey: Picture, pixels: Floats, reach: float) -> Floats:
    """`reach` is in squares. A window that takes in the next corner, or a marker, pulls this one off."""
    square_px = np.linalg.norm(np.diff(pixels, axis=0), axis=1).min()
    half = int(np.clip(reach * square_px, 2, max(11, max(grey.shape) / 150)))
    criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 0.001)
    start = pixels.clip(0, np.array(grey.shape[::-1]) - 1).astype("f4").reshape(-1, 1, 2)
    return cv2.cornerSubPix(grey, start, (half, half), (-1, -1), criteria).reshape(-1, 2).astype(float)
