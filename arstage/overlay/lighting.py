"""One frame's light: on the figures, in their shadows on the set, and in the stage lighting of the picture itself.

Light is linear, in blue, green and red. Its square root stands in for the sRGB curve.
"""

import math
from functools import cached_property

import cv2
import numpy as np

from arstage.appearance.light_view import SetView
from arstage.appearance.matte import Matte
from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel
from arstage.overlay.detail import USUAL, Detail
from arstage.overlay.lamps import Lamp, Rig
from arstage.overlay.shadows import contact_capsules, darken_by_contact
from arstage.overlay.silhouettes import Silhouettes
from arstage.overlay.solids import Crowd
from arstage.stage.lamps import StageLight
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.real_light import RealLight

_PLAIN = StageLight((1.0, 1.0, 1.0))
_ROOM, _KEY = 2.6, 1.1  # with these, a figure's colours show as they are where it faces both the lamp and the eye
_BEAM_ON_FIGURES, _BEAM_ON_SET = 1.1, 1.25  # a beam is at its level on a floor that it meets at the usual slant
_FROM_THE_POOL, _FROM_THE_HOUSE = 0.1, 0.006  # of a beam, bounced onto whoever is in it, and onto everything
_BLACKEST = 0.018  # real paint, through a real lens, is never purer than this
_UNIT = 128  # a gain of 1, in eight bits


class Lighting:
    def __init__(
        self,
        rig: Rig,
        lens: Lens,
        pose: Pose,
        real: RealLight | None = None,
        cues: StageLight | None = None,
        detail: Detail = USUAL,
    ) -> None:
        """With no `real` light the picture is a drawing, in which the set casts no shadows for anyone to be in."""
        self._rig, self._lens, self._pose, self.detail = rig, lens, pose, detail
        self._real, cues = real or RealLight(), cues or _PLAIN
        self.blackest = _BLACKEST if real else 0.0
        self._key = rig.real_lamp(self._real, real is not None)
        beams = [beam for beam in cues.beams if beam.radius_m > 0 and beam.source != beam.aim]
        self._beams = [(rig.beam_lamp(beam, detail.beam_texels), np.array(beam.colour[::-1], float)) for beam in beams]
        self._general = np.array(cues.general[::-1], float) + _FROM_THE_HOUSE * sum(colour for _, colour in self._beams)
        self._casters: dict[Lamp, Silhouettes] = {}

    def cast_by(self, crowd: Crowd) -> None:
        """Call this before the rest, if anyone is to cast shadows."""
        if texels := self.detail.silhouette_texels:
            for lamp in (self._key, *(lamp for lamp, _ in self._beams)):
                if (towards := lamp.towards(crowd)).any():
                    self._casters[lamp] = Silhouettes(crowd, towards, lamp.spread, texels)

    def on_solids(self, points: Floats, normals: Floats, owners: Ints | None) -> Floats:
        """(N, 3). `owners` are numbers in the crowd that casts shadows, or None for solids that are not of it."""

        def falling(lamp: Lamp) -> tuple[Floats, Floats]:
            in_air, on_surface = lamp.falling_on(points, normals)
            if owners is not None and lamp in self._casters:
                self._casters[lamp].shade(points, on_surface, owners)
            return in_air, on_surface

        real, everyone = self._real, np.arange(len(points), dtype=np.int32)
        white, light = real.brightness * np.array(real.tint[::-1]), np.zeros((len(points), 3), np.float32)
        around = _around(points, normals, self._pose.eye)
        _add(
            light,
            everyone,
            white * self._general,
            around,
            _ROOM * (1 - real.strength),
            falling(self._key)[1],
            _KEY * real.strength,
        )
        for lamp, colour in self._beams:
            in_air, on_surface = falling(lamp)
            _add(light, everyone, white * colour, in_air, _FROM_THE_POOL, on_surface, _BEAM_ON_FIGURES)
        return light

    def shadows(self, crowd: Crowd, contacts: Floats) -> tuple[Picture, int]:
        """How much the crowd darkens each cell of the picture, from 0 to 255, and the size of a cell."""
        view, casters = self._view, self._casters.get(self._key)
        capsules = [contact_capsules(contacts), *([self._key.shadow_capsules(crowd)] if casters else [])]
        points, normals, cells = view.near(np.concatenate(capsules))
        left = np.ones(len(points), np.float32)
        if casters:
            casters.shade(points, left)
            shaded = np.flatnonzero(left < 1)
            key = self._real.strength * self._key.falling_on(points.take(shaded, 0), normals.take(shaded, 0))[1]
            lost = (1 - left[shaded]) * key / (key + (1 - self._real.strength) * (0.85 + 0.15 * normals[shaded, 2]))
            if self._beams:  # they fill the real lamp's shadows
                lost *= self._general.sum() / (self._gains.take(cells[shaded], 0) @ np.ones(3, np.float32) + 1e-6)
            left[shaded] = np.sqrt(np.maximum(1 - lost, 0))
        darken_by_contact(contacts, points, normals, left)
        darkness = np.zeros(view.shape, np.uint8)
        darkness.reshape(-1)[cells] = 255.5 - 255 * left
        return darkness, view.cell_px

    def relit(self, picture: Picture, hands: Matte | None = None) -> Picture:
        """A copy, under the stage lighting. Pools and their shadows lie on the set, so hands have none of them."""
        if not self._beams:
            return dimmed(picture, self._general)
        (rows, columns), cell_px = self._view.shape, self._view.cell_px
        # Blurred, the cells' steps along an edge of the set pass for a glow.
        gains = cv2.GaussianBlur(_encoded(self._gains).reshape(rows, columns, 3), (3, 3), 0)
        lit = _multiplied(picture, cv2.resize(gains, (columns * cell_px, rows)), cell_px)
        if hands:
            hands.rub_out(lit, dimmed(np.ascontiguousarray(picture[hands.slices]), self._general))
        return lit

    @cached_property
    def _view(self) -> SetView:
        lens, usual_px = self._lens, self.detail.beam_cell_px if self._beams else self.detail.cell_px
        cell_px = max(round(usual_px * math.sqrt(lens.width * lens.height / (1280 * 720))), 1)
        return SetView(self._rig.facets, lens, self._pose, cell_px)

    @cached_property
    def _gains(self) -> Floats:
        """The factor for the light in each cell: (cells, 3)."""
        gains = np.tile(self._general.astype(np.float32), (self._view.shape[1], 1))[None].repeat(self._view.shape[0], 0)
        gains, size_m = gains.reshape(-1, 3), self._rig.facets.size_m
        for lamp, colour in self._beams:
            points, normals, cells = self._view.near(lamp.beam_capsules(float(np.linalg.norm(lamp.place)) + size_m))
            in_air, on_surface = lamp.falling_on(points, normals)
            if lamp in self._casters:
                self._casters[lamp].shade(points, on_surface)
            _add(gains, cells, colour, in_air, _FROM_THE_POOL / 4, on_surface, _BEAM_ON_SET)
        return gains


def dimmed(picture: Picture, light: Floats) -> Picture:
    """A copy, under an even light."""
    if (light == 1).all():
        return picture.copy()
    row = np.tile(_encoded(light.astype(np.float32)[None]), (picture.shape[1], 1))
    return _multiplied(picture, row[None], 1)


@kernel
def _around(points: Floats, normals: Floats, eye: Floats) -> Floats:
    """The room's light: weaker from below, and at a body's rim."""
    light = np.empty(len(points), np.float32)
    for i in range(len(points)):
        x, y, z = eye[0] - points[i, 0], eye[1] - points[i, 1], eye[2] - points[i, 2]
        facing = (x * normals[i, 0] + y * normals[i, 1] + z * normals[i, 2]) / math.sqrt(x * x + y * y + z * z + 1e-12)
        light[i] = 0.17 + 0.09 * normals[i, 2] + 0.18 * max(facing, 0.0)
    return light


@kernel
def _add(light: Floats, rows: Ints, colour: Floats, one: Floats, of_one: float, other: Floats, of_other: float) -> None:
    for i in range(len(rows)):
        level = one[i] * of_one + other[i] * of_other
        for channel in range(3):
            light[rows[i], channel] += level * colour[channel]


@kernel
def _encoded(gains: Floats) -> Picture:
    """As factors for sRGB colours. Where beams cross they gain ever less, so that pale card does not burn out."""
    flat, half, encoded = gains.ravel(), np.float32(0.5), np.empty(gains.size, np.uint8)
    for i in range(len(flat)):
        factor = np.sqrt(flat[i])
        encoded[i] = np.int32(min(min(factor, half + half * factor) * np.float32(_UNIT) + half, np.float32(255)))
    return encoded.reshape(gains.shape)


@kernel
def _multiplied(picture: Picture, gains: Picture, cell_px: int) -> Picture:
    """`gains` has a row for each row of cells, or just one, and is at least as wide as the picture."""
    result, length, last = np.empty(picture.shape, np.uint8), 3 * picture.shape[1], len(gains) - 1
    for row in range(len(picture)):
        place = max((row + 0.5) / cell_px - 0.5, 0.0)
        above, below = gains[min(int(place), last)].ravel(), gains[min(int(place) + 1, last)].ravel()
        line, out, lower = picture[row].ravel(), result[row].ravel(), np.uint16(256 * (place % 1))
        upper = np.uint16(256 - lower)
        for i in range(length):  # in sixteen bits throughout, so that many are done at once
            factor = np.uint16(np.uint16(above[i] * upper + below[i] * lower) >> np.uint16(8))
            out[i] = min(
                np.uint16(np.uint16(line[i] * factor + np.uint16(_UNIT // 2)) // np.uint16(_UNIT)), np.uint16(255)
            )
    return result
