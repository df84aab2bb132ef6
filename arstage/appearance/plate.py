"""The clean plate: a small picture of the model with nothing in front of it, pinned to the set's surfaces.

Frames are warped onto the plate, so that all that is remembered of a place stays in one pixel while the camera shakes.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from arstage.appearance.ray_grid import ray_grid
from arstage.base.arrays import Floats, Mask, Picture
from arstage.base.compiled import kernel
from arstage.stage.lens import Lens, to_pixel
from arstage.stage.pose import Pose, transformed
from arstage.stage.stage import Stage

_UNKNOWN_PX = 50.0  # the doubt of a pixel that has never been seen
_PIXELS = 320 * 180
_CELL = 2  # plate pixels to a ray, each way
_MOST_SHIFT_PX, _MOST_PARALLAX_PX = 10.0, 2.0  # before the plate is carried over to the camera's new place
_FAR = 2.0  # the room is taken to be at most this many times as far away as the back of the stage
# As shares of the parallax. The room's depth is a guess, and with no set file anything may stand on the floor.
_ROOM_DOUBT, _FLOOR_DOUBT, _SET_DOUBT = 0.5, 0.03, 0.01
_TORN_DOUBT = 2.0
_KEEPS_UP, _SHADE_SHARE = 6.0, 0.1
_SAMPLED = np.s_[3::6, 3::6]


@dataclass(frozen=True, eq=False)
class Comparison:
    """One frame beside the plate, in the plate's pixels."""

    frame: Picture
    expected: Picture  # the plate, at the frame's exposure
    inside: Picture  # 1 where the frame reaches
    places: Floats  # where each pixel is in the frame, shrunk to the plate's size
    doubt_px: Floats
    parallax_px: float  # since the frame before


class Plate:
    def __init__(self, stage: Stage, lens: Lens, pose: Pose) -> None:
        self.stage, self.lens, self._pose, self._last_eye = stage, lens, pose, pose.eye
        shrink = max(np.sqrt(lens.width * lens.height / _PIXELS), 1) * _CELL
        cells = max(round(lens.width / shrink), 2), max(round(lens.height / shrink), 2)
        self.size = cells[0] * _CELL, cells[1] * _CELL
        rays = ray_grid(lens, cells, (lens.width / cells[0], lens.height / cells[1]))
        self._points, on_set = _surface_points(stage, pose, rays)
        self._guessed = np.where(on_set, _SET_DOUBT if stage.pieces else _FLOOR_DOUBT, _ROOM_DOUBT).astype(np.float32)
        self._home = self._cells_in(lens, pose)
        nearness = 1 / pose.apply(self._points[::8, ::8])[..., 2]
        self._parallax_px_per_m = float(lens.focal[0] * self.size[0] / lens.width * nearness.std())
        self._colours = np.zeros((*self.size[::-1], 3), np.float32)
        self._gains = np.ones(3, np.float32)  # from those to the latest frame's
        self.doubt_px = np.full(self.size[::-1], _UNKNOWN_PX, np.float32)  # how far a colour may be from its true place

    def strain(self, lens: Lens, pose: Pose) -> float:
        """How far a view is from its own. Past 1, the same things no longer show in both."""
        shift_px = np.abs(self._cells_in(lens, pose, 8) - self._home[::8, ::8]).max()
        parallax_px = self._parallax_px_per_m * math.dist(pose.eye, self._pose.eye)
        return float(max(shift_px / _MOST_SHIFT_PX, parallax_px / _MOST_PARALLAX_PX))

    def carried_to(self, stage: Stage, lens: Lens, pose: Pose) -> tuple[Plate, Floats]:
        """What it knows, on a plate for another view; and where each new pixel was on this one."""
        plate = Plate(stage, lens, pose)
        before = plate._cells_in(self.lens, self._pose)
        places = plate._spread(before)
        plate._colours = moved_by(self._colours, places, cv2.INTER_CUBIC)
        plate._gains, plate._last_eye = self._gains, self._last_eye
        only_turned = Pose(self._pose.rotation, -self._pose.rotation @ pose.eye)
        parallax = cv2.magnitude(*cv2.split(before - plate._cells_in(self.lens, only_turned)))
        torn = np.abs(cv2.Laplacian(parallax, -1, borderType=cv2.BORDER_REPLICATE))  # at the edge of a piece
        doubt = cv2.remap(self.doubt_px, places, None, cv2.INTER_NEAREST, borderValue=_UNKNOWN_PX)
        plate.doubt_px = np.minimum(
            doubt + cv2.resize(plate._guessed * parallax + _TORN_DOUBT * torn, plate.size), _UNKNOWN_PX
        )
        return plate, places

    def compare(self, picture: Picture, lens: Lens, pose: Pose, covered: Picture) -> Comparison:
        """The exposure is taken from what is not `covered`."""
        places, (width, height) = self._spread(self._cells_in(lens, pose)), self.size
        while picture.shape[1] > 5 * width:
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5)
        # Sampled from twice the size, a frame's sharpness hardly depends on where the samples fall.
        frame = moved_by(cv2.GaussianBlur(cv2.resize(picture, (2 * width, 2 * height)), (3, 3), 0), places * 2 + 0.5)
        inside = cv2.inRange(places, (-0.5, -0.5), (width - 0.5, height - 0.5)) & 1
        usable = (inside[_SAMPLED] > covered[_SAMPLED]) & (self.doubt_px[_SAMPLED] < 2)
        if usable.sum() > 30:
            self._gains = _commonest((frame[_SAMPLED][usable] + np.float32(2)) / (self._colours[_SAMPLED][usable] + 2))
        rows = self._colours.reshape(height, -1)
        expected = cv2.convertScaleAbs(rows * np.tile(self._gains, width)).reshape(frame.shape)
        moved_m, self._last_eye = math.dist(pose.eye, self._last_eye), pose.eye
        return Comparison(frame, expected, inside, places, self.doubt_px, self._parallax_px_per_m * moved_m)

    def learn(self, seen: Comparison, covered: Picture, share: float) -> None:
        """Goes that share of the way to the frame, but for what is `covered`. A hand's shadow is learnt slowly."""
        shares = cv2.resize(np.maximum(self._guessed * np.float32(_KEEPS_UP * seen.parallax_px), share), self.size)
        shade = _SHADE_SHARE if covered.any() else 1.0
        _learn(self._colours, self.doubt_px, seen.frame, self._gains, seen.inside > covered, shares, shade)

    def forget(self, where: Mask) -> None:
        self.doubt_px[where] = _UNKNOWN_PX

    def _cells_in(self, lens: Lens, pose: Pose, step: int = 1) -> Floats:
        scale = self.size[0] / lens.width, self.size[1] / lens.height
        points = np.ascontiguousarray(self._points[::step, ::step])
        return _projected(points, pose.matrix(), lens.packed, *scale)

    def _spread(self, cells: Floats) -> Floats:
        return cv2.resize(cells - self._home, self.size) + pixel_grid(self.size)


def moved_by(values: Floats, places: Floats, interpolation: int = cv2.INTER_LINEAR) -> Floats:
    return cv2.remap(values, places, None, interpolation, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(maxsize=2)
def pixel_grid(size: tuple[int, int]) -> Floats:
    return np.ascontiguousarray(np.indices(size[::-1], np.float32)[::-1].transpose(1, 2, 0))


def _surface_points(stage: Stage, pose: Pose, rays: Floats) -> tuple[Floats, Floats]:
    """What each ray meets, and whether that is on the set. Beyond it lie the table's plane and a far wall."""
    directions, eye = rays.reshape(-1, 2) @ pose.rotation[:2] + pose.rotation[2], pose.eye
    depths, faces = stage.surfaces.cast(eye, directions)
    farthest = _FAR * np.linalg.norm(stage.floor.vertices - eye, axis=1).max()
    table = 1 / np.maximum(-directions[:, 2] / max(eye[2], 1e-6), 1 / farthest)
    points = eye + directions * np.where(faces < 0, table, depths)[:, None]
    return points.reshape(*rays.shape[:2], 3), (faces >= 0).reshape(rays.shape[:2])


def _commonest(ratios: Floats) -> Floats:
    """Of (N, 3). A median would be dragged by a shadow, and outvoted by an arm."""
    ratios = ratios[ratios[:, 1].argsort()]
    quarter = len(ratios) // 4
    start = int((ratios[quarter:, 1] / ratios[:-quarter, 1]).argmin())
    return ratios[start : start + quarter].mean(axis=0)


@kernel
def _learn(
    colours: Floats, doubt_px: Floats, frame: Picture, gains: Floats, clear: Mask, shares: Floats, shade: float
) -> None:
    undone = np.float32(1) / gains
    for row in range(clear.shape[0]):
        for column in range(clear.shape[1]):
            if clear[row, column]:
                is_shaded = frame[row, column, 1] * undone[1] < 0.9 * colours[row, column, 1]
                share = max(shares[row, column] * (shade if is_shaded else 1), doubt_px[row, column] / 4)
                kept = np.float32(max(1 - share, 0))
                doubt_px[row, column] = max(doubt_px[row, column] * kept, 1e-3)  # denormal numbers are slow
                for channel in range(3):
                    now = frame[row, column, channel] * undone[channel]
                    colours[row, column, channel] = now + kept * (colours[row, column, channel] - now)


@kernel
def _projected(points: Floats, camera: Floats, lens: Floats, across: float, down: float) -> Floats:
    pixels = np.empty((points.shape[0], points.shape[1], 2), np.float32)
    for row in range(points.shape[0]):
        for column in range(points.shape[1]):
            x, y, z = transformed(camera, points[row, column, 0], points[row, column, 1], points[row, column, 2])
            nearness = 1 / max(z, 1e-3)
            u, v = to_pixel(lens, x * nearness, y * nearness)
            pixels[row, column, 0], pixels[row, column, 1] = (u + 0.5) * across - 0.5, (v + 0.5) * down - 0.5
    return pixels
