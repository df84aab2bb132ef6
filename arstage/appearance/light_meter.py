"""Reads the real light from a camera's pictures, a little at each frame. It counts frames and never reads a clock, so
a file gives the same light every time."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from arstage.appearance.light_blur import Blur, BlurMeter
from arstage.appearance.light_direction import LampFinder
from arstage.appearance.light_view import EVERYWHERE, SetView
from arstage.base.arrays import Floats, Picture
from arstage.stage.facets import Facets
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.real_light import RealLight

_LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
_CELLS = 4500  # in the whole picture
_LEVEL_EVERY = 10  # frames
_LAMP_EVERY, _SETTLED_LAMP_EVERY = 20, 80  # a look for the lamp is spread over ten frames
_LEVEL_PACE, _LAMP_PACE = 0.15, 0.04  # the share of the way to the latest reading that is gone at each frame
_WHITE_CARD = 0.8  # reflects this much
_DIMMEST, _MOST_TINT = 0.05, 0.55  # and the logarithm of a channel's ratio to green
_PAINTED = 1.5  # two channels as far apart as this, by their logarithms, are paint and not a tinted white
_JUMP_S = 0.25  # frames farther apart than this say nothing of speed


class LightMeter:
    def __init__(self, facets: Facets) -> None:
        self.light, self._facets = RealLight(), facets
        self._finder, self._blur = LampFinder(facets), BlurMeter()
        self._reading, self._frames = self.light, 0
        self._looking: Iterator[None] = iter(())
        self._last: tuple[float, Pose] | None = None
        self.before: tuple[float, Pose] | None = None  # how long ago the frame before was, and its pose

    @property
    def blur(self) -> Blur:
        return self._blur.blur

    def change_set(self, facets: Facets) -> None:
        """The light is what it was, so its readings are kept. A new look for the lamp starts with the next frame."""
        self._facets, self._looking, self._frames = facets, iter(()), _SETTLED_LAMP_EVERY if self._frames else 0
        self._finder.change_set(facets)

    def see(self, picture: Picture, lens: Lens, pose: Pose, time_s: float) -> None:
        """Each tracked frame, in order."""
        last, self._last = self._last, (time_s, pose)
        if last is None or last[1] is not pose or last[0] != time_s:  # a frozen frame keeps its blur
            self.before = (time_s - last[0], last[1]) if last and 0 < time_s - last[0] < _JUMP_S else None
            if last and time_s <= last[0]:  # another source, or the same from its start
                self._finder.forget()
                self._blur, self._reading, self._frames = BlurMeter(), RealLight(), 0
        frame, self._frames = self._frames, self._frames + 1
        if frame % _LEVEL_EVERY == 0:
            every = _SETTLED_LAMP_EVERY if self._finder.is_settled else _LAMP_EVERY
            self._read(picture, lens, pose, frame % every == 0)
        if frame == 0:  # a still picture has no later frames to wait for
            list(self._looking)
        next(self._looking, None)
        if frame % _LEVEL_EVERY == 0:
            self._reading = self._finder.applied_to(self._reading)
        self.light = _eased(self.light, self._reading) if frame else self._reading

    def _read(self, picture: Picture, lens: Lens, pose: Pose, with_lamp: bool) -> None:
        cell_px = max(round(math.sqrt(lens.width * lens.height / _CELLS)), 1)
        view = SetView(self._facets, lens, pose, cell_px)
        seen, small = view.near(EVERYWHERE), _shrunk(picture, view)
        if len(seen.cells) < _CELLS / 100:
            return
        colours = small.reshape(-1, 3)[seen.cells]
        self._reading = _levelled(self._reading, colours, small.reshape(-1, 3))
        rows, columns = np.divmod(seen.cells, view.shape[1])
        part = tuple(slice(cell_px * along.min(), cell_px * (along.max() + 1)) for along in (rows, columns))
        self._blur.look(picture[part], self._speed_px_s(seen.points[::50], lens, pose))
        if with_lamp:
            self._looking = self._finder.look(view, seen, colours)

    def _speed_px_s(self, points: Floats, lens: Lens, pose: Pose) -> Floats:
        if not self.before:
            return np.zeros(2)
        ago_s, earlier = self.before
        return np.abs(lens.project(pose.apply(points)) - lens.project(earlier.apply(points))).mean(axis=0) / ago_s


def _shrunk(picture: Picture, view: SetView) -> Floats:
    """The linear colour in the middle of each cell: the mean of nine pixels."""
    (rows, columns), cell_px = view.shape, view.cell_px
    down, across = (
        np.clip((np.arange(count)[:, None] + (0.3, 0.5, 0.7)) * cell_px, 0, size - 1).astype(int).ravel()
        for count, size in zip(view.shape, picture.shape, strict=False)
    )
    return _LINEAR[cv2.resize(picture.take(down, 0).take(across, 1), (columns, rows), interpolation=cv2.INTER_AREA)]


def _levelled(light: RealLight, on_stage: Floats, everywhere: Floats) -> RealLight:
    """The palest things are taken for white card. A dark set has none, and then the room round it may."""
    whites = [_palest(on_stage, 0.015), _palest(everywhere, 0.08)]
    white = np.maximum(max(whites, key=np.min), 1e-3)
    logs = np.log(white / white[1])
    trust = 0.85 * float(np.clip(2 - 2 * np.ptp(logs) / _PAINTED, 0, 1)) * min(float(white.min()) / 0.05, 1.0)
    blue, _, red = np.exp(np.clip(trust * logs, -_MOST_TINT, _MOST_TINT)).tolist()
    # The palest thing may be neither white nor facing the lamp, so err toward the usual.
    brightness = min(max(float(white.max()) / max(blue, 1.0, red) / _WHITE_CARD, _DIMMEST), 1.1) ** 0.8
    return replace(light, brightness=brightness, tint=(red, 1.0, blue))


def _palest(colours: Floats, share: float) -> Floats:
    paleness, count = np.minimum(np.minimum(colours[:, 0], colours[:, 1]), colours[:, 2]), int(share * len(colours)) + 1
    return colours[np.argpartition(paleness, -count)[-count:]].mean(axis=0)


def _eased(light: RealLight, reading: RealLight) -> RealLight:
    def between(old: float, new: float, pace: float = _LAMP_PACE) -> float:
        return old + pace * (new - old)

    x, y, z = map(between, light.toward, reading.toward)
    red, green, blue = (between(old, new, _LEVEL_PACE / 2) for old, new in zip(light.tint, reading.tint, strict=True))
    length = math.hypot(x, y, z)
    return RealLight(
        (x / length, y / length, z / length),
        between(light.brightness, reading.brightness, _LEVEL_PACE),
        (red, green, blue),
        between(light.strength, reading.strength),
        between(light.spread, reading.spread),
    )
