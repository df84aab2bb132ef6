"""Calibration boards drawn by OpenCV, and filmed through a known lens."""

from functools import cache

import cv2
import numpy as np

from arstage.registration.boards import OWN_DICTIONARY, OWN_MARKER_SHARE
from arstage.stage.lens import Lens
from arstage.stage.markers import opencv_dictionary

LENS = Lens((640, 480), (560.0, 560.0), (325.0, 236.0), (-0.15, 0, 0, 0, 0, 0, 0, 0))
# Tilts in radians, and places across and down in the board's heights.
VIEWS = (
    ((0.45, 0.1, 0.1), (-0.5, -0.22)),
    ((-0.4, 0.3, 1.5), (0.42, -0.3)),
    ((0.1, -0.5, -0.1), (0.55, 0.22)),
    ((-0.3, -0.4, 1.4), (-0.42, 0.3)),
    ((0.1, 0.55, 0.2), (0.0, 0.0)),
)


def charuco(size=(5, 7), dictionary=OWN_DICTIONARY, share=OWN_MARKER_SHARE, old=False):
    board = cv2.aruco.CharucoBoard(size, 1.0, share, opencv_dictionary(dictionary))
    board.setLegacyPattern(old)
    return np.pad(board.generateImage((70 * size[0], 70 * size[1])), 20, constant_values=255)


def chessboard(columns, rows):
    squares = 255 * (np.indices((rows + 1, columns + 1)).sum(axis=0) % 2)
    return np.pad(np.kron(squares, np.ones((50, 50))), 30, constant_values=255).astype(np.uint8)


@cache
def _rays(lens):
    """Worked out for one pixel in eight each way, which is smooth enough."""
    coarse = np.stack(np.meshgrid(*(np.arange(-4.5, side + 8, 8) for side in lens.size)), axis=-1)
    rays = lens.rays(coarse).reshape(*coarse.shape[:2], 3).astype("f4")
    return cv2.resize(rays, None, fx=8, fy=8)[8:-8, 8:-8]


def held_up(sheet, tilt, place, distance=1.75, lens=LENS):
    """A grey picture of the sheet, whose longer side is the unit of length."""
    rotation, unit = cv2.Rodrigues(np.array(tilt, float))[0], max(sheet.shape)
    sheet_from_ray = np.linalg.inv(np.column_stack([rotation[:, :2], (*place, distance)]))
    on_sheet = cv2.transform(_rays(lens), sheet_from_ray)
    where = on_sheet[..., :2] / on_sheet[..., 2:] * unit + np.array(sheet.shape[::-1], "f4") / 2
    return cv2.remap(cv2.GaussianBlur(sheet, (0, 0), 1.3), where, None, cv2.INTER_LINEAR, borderValue=140)
