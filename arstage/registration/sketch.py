"""A piece as it is being traced: what the next click means, and the box that the clicks so far give."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.errors import ArstageError
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.shapes import CATALOGUE, Kind, Shape
from arstage.stage.stance import Stance

Part = Literal["start", "end", "depth", "height", "door foot", "door head"]
_LEAST_M, _FARTHEST_M, _HIGHEST_M = 0.04, 100.0, 30.0
_ON_A_CORNER_PX = 9.0
_FOOT = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
_UP = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Look:
    """One view of the stage. A drawn one has no picture."""

    lens: Lens
    pose: Pose  # camera_from_stage
    picture: Picture | None = None

    def pixels(self, points: Floats) -> Floats:
        return self.lens.project(self.pose.apply(points))

    def ray(self, pixel: Floats) -> Floats:
        return self.lens.rays(pixel)[0] @ self.pose.rotation

    def on_plane(self, pixel: Floats, point: Floats, normal: Floats = _UP) -> Floats:
        ray, eye = self.ray(pixel), self.pose.eye
        reach = float((point - eye) @ normal) / (float(ray @ normal) or 1e-12)
        if reach <= 0 or np.abs(eye + reach * ray).max() > _FARTHEST_M:
            raise ArstageError("That is off the stage. Click on the piece itself.")
        return eye + reach * ray


@dataclass(frozen=True, eq=False)
class Pin:
    """What a click says: this point of the unit box is seen at that pixel."""

    look: Look
    share: Floats
    pixel: Floats
    directions: Floats  # (1 or 2, 2): those in the picture along which the click counts


@dataclass(frozen=True, eq=False)
class Sketch:
    """The first two clicks are the ends of the front's foot, or a cylinder's two sides."""

    kind: Kind
    base_m: float = 0.0  # the height of what it stands on
    rises_first: bool = False  # the back of its footprint is hidden, so the depth is taken on top
    is_flat: bool = False  # traced on the plan, which shows no heights
    clicks: tuple[tuple[Look, Floats], ...] = ()

    @property
    def parts(self) -> list[Part]:
        parts: list[Part] = ["start", "end"]
        if self.kind not in ("wall", "doorway", "cylinder"):
            parts.append("depth")
        if not self.is_flat:
            parts.insert(2 if self.rises_first else 3, "height")
        if self.kind == "doorway":
            parts += ["door foot", "door head"]
        return parts

    @property
    def wanted(self) -> Part | None:
        return self.parts[len(self.clicks)] if len(self.clicks) < len(self.parts) else None

    def clicked(self, look: Look, pixel: Floats) -> Sketch:
        """Raises if the click makes no sense."""
        sketch = replace(self, clicks=(*self.clicks, (look, pixel)))
        sketch.solid()
        return sketch

    def taken_back(self) -> Sketch:
        return replace(self, clicks=self.clicks[:-1])

    def solid(self) -> tuple[Shape, Stance, list[Pin]]:
        """Needs a click. What has not been clicked yet has no thickness."""
        given = dict(zip(self.parts, self.clicks, strict=False))
        start, *others = (look.on_plane(pixel, self.base_m * _UP) for look, pixel in self.clicks[:2])
        if not others:
            return Shape(kind=self.kind), Stance.of(start, (0, 0, 0)), []
        stance, lines = self._foot(start, others[0]), dict[Part, Floats]()
        for part, (look, pixel) in given.items():
            if part == "depth":
                stance, lines[part] = _deepened(stance, look, pixel)
            elif part == "height":
                stance, lines[part] = _raised(stance, look, pixel, self.kind == "cylinder")
        if self.is_flat:
            stance = Stance.of(stance.place, (*stance.size[:2], CATALOGUE[self.kind].size[2]), stance.turn_deg)
        return self._shape(stance), stance, self._pins(stance, [start, *others], lines)

    def _foot(self, start: Floats, end: Floats) -> Stance:
        """Its front is toward the camera, until a click says otherwise."""
        if (width := math.dist(start, end)) < _LEAST_M:
            raise ArstageError("That is the same corner again. Click the other end of the piece.")
        middle, back = (start + end) / 2, np.cross(_UP, end - start) / width
        away = np.array([-middle[0] * 1e-3, 1, 0]) if self.is_flat else middle - self.clicks[0][0].pose.eye
        back *= 1 if back @ away >= 0 else -1
        turn_deg = math.degrees(math.atan2(-back[0], back[1]))
        if self.kind == "cylinder":
            return Stance.of(middle, (width, width, 0), turn_deg)
        depth = 0 if "depth" in self.parts else CATALOGUE[self.kind].size[1]
        return Stance.of(middle + back * depth / 2, (width, depth, 0), turn_deg)

    def _shape(self, stance: Stance) -> Shape:
        door = self.clicks[self.parts.index("door foot") :] if self.kind == "doorway" else ()
        if len(door) < 2:
            return Shape(kind=self.kind)
        normal, face = _UP if self.is_flat else stance.axes()[:, 1], stance.at((0, -0.5, 0))
        one, other = ((look.on_plane(pixel, face, normal) - face) @ stance.axes() for look, pixel in door)
        width, height = abs(one[0] - other[0]), max(one[2], other[2])
        if width < 0.2 or max(abs(one[0]), abs(other[0])) > stance.size[0] / 2 + 0.2:
            raise ArstageError("Click the doorway's two opposite corners, both within the wall.")
        shape = Shape(kind=self.kind, door_width_m=round(width, 3), door_offset_m=round((one[0] + other[0]) / 2, 3))
        return shape.changed(door_height_m=round(height, 3)) if height > 0.5 else shape

    def _pins(self, stance: Stance, feet: list[Floats], lines: dict[Part, Floats]) -> list[Pin]:
        unit_from_stage, pins = np.linalg.inv(stance.stage_from_unit()), []
        points = {"start": feet[0], "end": feet[1], **lines}
        for part, (look, pixel) in zip(self.parts, self.clicks, strict=False):
            if part in points:
                share = (unit_from_stage @ (*points[part], 1))[:3]
                corner, directions = np.append(np.copysign(0.5, share[:2]), round(share[2])), np.eye(2)
                is_round = self.kind == "cylinder"
                if not is_round and math.dist(look.pixels(stance.at(corner)), pixel) < _ON_A_CORNER_PX:
                    share = corner
                elif part in lines:  # anywhere along an edge, or beside the corner that is being pulled up
                    step = look.pixels(stance.at(share + 0.01 * np.eye(3)[0 if part == "depth" else 2]))
                    step -= look.pixels(stance.at(share))
                    step /= max(float(np.linalg.norm(step)), 1e-9)
                    directions = np.array([(-step[1], step[0]) if part == "depth" else step])
                pins.append(Pin(look, share, pixel, directions))
        return pins


def _deepened(stance: Stance, look: Look, pixel: Floats) -> tuple[Stance, Floats]:
    """Out to the point clicked, which is on its top if it has been pulled up."""
    point, back = look.on_plane(pixel, stance.at((0, 0, 1))), stance.axes()[:, 1]
    if abs(depth := float((point - stance.place) @ back)) < _LEAST_M:
        raise ArstageError("That is on the piece's front. Click a corner at its back.")
    size = stance.size[0], abs(depth), stance.size[2]
    is_risen = stance.size[2] >= _LEAST_M
    deep = Stance.of(stance.place + back * depth / 2, size, stance.turn_deg + 180 * (depth < 0))
    return deep, point if is_risen else np.append(point[:2], stance.place[2])


def _raised(stance: Stance, look: Look, pixel: Floats, is_round: bool) -> tuple[Stance, Floats]:
    """Up the corner whose upright passes nearest the pixel. Of two in line, it is the one nearer the camera."""
    feet, eye, ray = stance.at(_FOOT[:2] * (1, 0, 0) if is_round else _FOOT), look.pose.eye, look.ray(pixel)
    reach = (feet - eye)[:, :2] @ ray[:2] / max(float(ray[:2] @ ray[:2]), 1e-9)
    tops = np.column_stack([feet[:, :2], eye[2] + reach * ray[2]])
    for _ in range(3):  # to the point of each upright that is nearest in the picture
        here = look.pixels(tops)
        slopes = (look.pixels(tops + 0.01 * _UP) - here) / 0.01
        tops[:, 2] += ((pixel - here) * slopes).sum(axis=1) / np.maximum((slopes**2).sum(axis=1), 1e-9)
    heights, misses = tops[:, 2] - stance.place[2], np.linalg.norm(look.pixels(tops) - pixel, axis=1)
    misses[~((heights >= _LEAST_M) & (heights < _HIGHEST_M))] = np.inf
    if not np.isfinite(misses.min()):
        raise ArstageError("That gives the piece no height. Click the top of one of its corners.")
    best = int((misses + _ON_A_CORNER_PX * (reach > np.median(reach))).argmin())
    return Stance.of(stance.place, (*stance.size[:2], heights[best]), stance.turn_deg), tops[best]
