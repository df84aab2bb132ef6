"""Rough poses from nothing: the model's edges, as seen from many viewpoints, slid over the picture's edges.

After Hinterstoisser and others, "Gradient response maps for real-time detection of textureless objects" (2012). Here
the responses are graded, and each has its neighbourhood's mean taken off, so that stripes and floorboards earn nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.edge_samples import EdgeSampler, EdgeSamples
from arstage.tracking.model import Model

_CELLS = 96  # along the picture's longer side
_DIRECTIONS = 8
_POINTS, _SAMPLES = 96, 192  # in a template, and kept for refining it
_SLIDE = 0.36  # of the picture, each way
_AZIMUTHS_DEG, _ELEVATIONS_DEG = np.arange(-55, 56, 10), np.arange(8, 69, 10)
_FILLS = 0.4 * 1.1 ** np.arange(14)  # how much of the picture's width the model's diagonal spans
ROLLS_DEG = (0, -7, 7)
_NEUTRAL = 64  # the response of a cell that is like its neighbours, or outside the picture


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """One direction of view, which sees the same edges from several distances."""

    pose: Pose
    samples: EdgeSamples
    shifts: Floats  # (N, 3), in the camera's frame: a template for each

    def rolled(self, degrees: float) -> Viewpoint:
        roll = Pose.from_vector((0, 0, np.radians(degrees), 0, 0, 0))
        return Viewpoint(roll @ self.pose, self.samples, roll.apply(self.shifts))


class Templates:
    def __init__(self, lens: Lens, viewpoints: Sequence[Viewpoint]) -> None:
        self._lens, self._cell_px = lens, max(lens.width, lens.height) / _CELLS
        self._grid = np.maximum(np.round(np.divide((lens.width, lens.height), self._cell_px)), 1).astype(int)
        self._slide = (self._grid * _SLIDE).astype(int)
        self._shape = self._grid + 4 * self._slide + 1  # room for points outside the picture that may slide into it
        self._sources = [(viewpoint, shift) for viewpoint in viewpoints for shift in viewpoint.shifts]
        self._entries = np.concatenate([np.zeros((0, _POINTS), int), *map(self._entries_for, viewpoints)])

    def best(self, picture: Picture, count: int) -> list[tuple[Pose, EdgeSamples]]:
        """The templates that fit best, each with its camera turned to put it where it fits."""
        padded = np.full((_DIRECTIONS, self._shape[1], self._shape[0]), _NEUTRAL, np.uint8)
        (left, top), (columns, rows) = 2 * self._slide, self._grid
        padded[:, top : top + rows, left : left + columns] = _responses(picture, (columns, rows))
        scores, places = _slide(padded.ravel(), self._entries, self._shape[0], *(2 * self._slide + 1))
        found = []
        for index in np.argsort(-scores, kind="stable")[:count]:
            viewpoint, shift = self._sources[index]
            across, down = np.arctan((places[index] - self._slide) * self._cell_px / self._lens.focal)
            pose = Pose(viewpoint.pose.rotation, viewpoint.pose.translation + shift)
            found.append((pose.moved(np.array([-down, across, 0, 0, 0, 0])), viewpoint.samples))
        return found

    def _entries_for(self, viewpoint: Viewpoint) -> Ints:
        """Each point's index in the padded responses, with the template slid as far up and left as it goes."""
        samples = viewpoint.samples[np.linspace(0, len(viewpoint.samples), _POINTS, endpoint=False).astype(int)]
        points = viewpoint.pose.apply(samples.points) + viewpoint.shifts[:, None]
        tangents, rays = (
            samples.tangents @ viewpoint.pose.rotation.T,
            points[..., :2] / np.maximum(points[..., 2:], 1e-9),
        )
        along = tangents[:, :2] - rays * tangents[:, 2:]
        directions = np.round(np.arctan2(along[..., 1], along[..., 0]) / np.pi * _DIRECTIONS).astype(int) % _DIRECTIONS
        cells = (rays * self._lens.focal + self._lens.centre) // self._cell_px + self._slide
        cells = cells.clip(0, self._grid + 2 * self._slide).astype(int)
        return (directions * self._shape[1] + cells[..., 1]) * self._shape[0] + cells[..., 0]


def front_viewpoints(model: Model, sampler: EdgeSampler, lens: Lens) -> list[Viewpoint]:
    """An upright camera somewhere in front of the set, looking at it."""
    low, high = model.bounds
    target, viewpoints = (low + high) / 2 - (0, 0, (high[2] - low[2]) / 5), []
    wide = Lens((2 * lens.width, 2 * lens.width), lens.focal, (lens.width, lens.width))
    distances = model.size * lens.focal[0] / (lens.width * _FILLS)
    usual = distances[-5]
    for azimuth, elevation in product(np.radians(_AZIMUTHS_DEG), np.radians(_ELEVATIONS_DEG)):
        away = np.array([np.sin(azimuth) * np.cos(elevation), -np.cos(azimuth) * np.cos(elevation), np.sin(elevation)])
        pose = Pose.looking(target + away * usual, target)
        viewpoints.append(Viewpoint(pose, sampler.sample(wide, pose, _SAMPLES), np.outer(distances - usual, (0, 0, 1))))
    return [viewpoint for viewpoint in viewpoints if len(viewpoint.samples)]


def viewpoints_near(pose: Pose, sampler: EdgeSampler, lens: Lens) -> list[Viewpoint]:
    """Round what a known view looks at: a little to each side, nearer and farther."""
    seen, viewpoints = sampler.sample(lens, pose, _SAMPLES), []
    if not len(seen):
        return []
    pivot = pose.apply(seen.points).mean(axis=0)
    for pitch, yaw in product(np.radians((-10, 0, 10)), np.radians((-20, -10, 0, 10, 20))):
        turn = Pose.from_vector((pitch, yaw, 0, 0, 0, 0))
        orbited = Pose(turn.rotation, pivot - turn.apply(pivot)) @ pose
        viewpoint = Viewpoint(
            orbited, sampler.sample(lens, orbited, _SAMPLES), np.outer(1.1 ** np.arange(-3, 4) - 1, pivot)
        )
        viewpoints += [viewpoint.rolled(roll) for roll in ROLLS_DEG if len(viewpoint.samples)]
    return viewpoints


def _responses(picture: Picture, grid: tuple[int, int]) -> Picture:
    """(directions, rows, columns): how much each cell looks like an edge that runs each way."""
    small = cv2.resize(picture, (4 * grid[0], 4 * grid[1]), interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7).reshape(*small.shape[:2], -1)
    y, x = np.mgrid[-4:5, -4:5]
    maps = []
    for angle, strength in zip(np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS, _oriented_strengths(small), strict=True):
        along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        stroke = np.exp(-(along**2) / 18 - across**2 / 0.8)
        lines = cv2.filter2D(strength, -1, np.where(stroke > 0.1, stroke, 0) / stroke.sum())
        cells = cv2.GaussianBlur(cv2.dilate(lines, np.ones((7, 7), np.uint8))[2::4, 2::4], (0, 0), 0.6)
        maps.append(cells - 0.8 * cv2.GaussianBlur(cells, (0, 0), 4))
    return (np.array(maps) * 200 + _NEUTRAL).clip(0, 255).astype(np.uint8)


@kernel
def _oriented_strengths(picture: Floats) -> Floats:
    """From 0 to 1, by the colour channel that changes most. Faint edges count nearly as much as bold ones."""
    rows, columns = picture.shape[:2]
    strengths = np.zeros((_DIRECTIONS, rows, columns), np.float32)
    for row in range(1, rows - 1):
        for column in range(1, columns - 1):
            dx = dy = 0.0
            for channel in range(picture.shape[2]):
                across = picture[row, column + 1, channel] - picture[row, column - 1, channel]
                down = picture[row + 1, column, channel] - picture[row - 1, column, channel]
                if across * across + down * down > dx * dx + dy * dy:
                    dx, dy = across, down
            size = np.sqrt(dx * dx + dy * dy) - 1.5
            if size > 0:
                place = (np.arctan2(dx, -dy) / np.pi + 1) * _DIRECTIONS
                share, strength = place - int(place), size / (size + 8)
                strengths[int(place) % _DIRECTIONS, row, column] = strength * min(2 - 2 * share, 1.0)
                strengths[(int(place) + 1) % _DIRECTIONS, row, column] = strength * min(2 * share, 1.0)
    return strengths


@kernel
def _slide(responses: Picture, entries: Ints, stride: int, columns: int, rows: int) -> tuple[Floats, Floats]:
    """Each template's best sum, and the column and row at which it has it."""
    scores, places = np.zeros(len(entries)), np.zeros((len(entries), 2))
    sums = np.empty((rows - 1) * stride + columns, np.uint16)
    for template in range(len(entries)):
        for i in range(len(sums)):
            sums[i] = 0
        for entry in entries[template]:
            run = responses[entry : entry + len(sums)]  # whole rows, wanted or not, so that it is one vector loop
            for i in range(len(sums)):
                sums[i] += run[i]
        best, best_row, best_column = 0, 0, 0
        for row in range(rows):
            for column in range(columns):
                if sums[row * stride + column] > best:
                    best, best_row, best_column = int(sums[row * stride + column]), row, column
        scores[template], places[template, 0], places[template, 1] = best, best_column, best_row
    return scores, places
