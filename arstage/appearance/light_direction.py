"""Where the lamp is: the direction whose shading and cast shadows best explain the picture.

Paint is unknown, but two places that are near each other and of one hue mostly have the same. So the ratio of their
brightnesses is the ratio of their light. Pairs across a crease weigh the shading of faces; pairs on one face weigh cast
shadows; and robust weights pass over patterns, markers and hands.
"""

import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from arstage.appearance.light_map import LightMap
from arstage.appearance.light_view import SetView, Surfaces
from arstage.base.arrays import Floats, Ints
from arstage.base.compiled import kernel
from arstage.stage.facets import Facets
from arstage.stage.real_light import RealLight

_LAMPS, _LOWEST = 96, 0.17  # directions tried, about 12° apart, and the sine of the lowest's height
_HEIGHTS = _LOWEST + (1 - _LOWEST) * (np.arange(_LAMPS) + 0.5) / _LAMPS
_BEARINGS = 2.39996 * np.arange(_LAMPS)
_TOWARD = np.column_stack([np.sqrt(1 - _HEIGHTS**2) * turn(_BEARINGS) for turn in (np.cos, np.sin)] + [_HEIGHTS])
_COSINES = np.inner(_TOWARD, _TOWARD)
_WIDE = np.exp((_COSINES - 1) / 0.22**2)  # a wide lamp is several narrow ones
_WIDE *= _WIDE > 0.01
_WIDE = (_WIDE / _WIDE.sum(axis=1, keepdims=True)).astype(np.float32)
_SPREADS = np.array([0.05, 0.16])
_TEXEL = 1 / 100  # of the stage's diagonal
# What it costs to put shading down to corners, and to the room's light from the side, the front and above. The first
# and last are usual. With the others dear, a set with no cast shadows still shows its lamp by its faces.
_DOUBTS = np.diag([1e-4, 0.03, 0.03, 1e-4])
_ROUNDS = 3
_STEPS = np.array([(0, 2), (2, 0), (3, 3), (3, -3), (0, 6), (6, 0)])  # from one of a pair to the other, in cells
_MOST_PAIRS, _FEWEST_PAIRS = 4000, 150
_SAME_HUE, _SAME_PAINT, _NEAR = 0.16, 1.7, 1 / 10  # logarithms of ratios, and a share of the stage's diagonal
_TOLERANCE = 0.18  # in the logarithm of a ratio
_REMEMBERED = 0.7  # of the evidence so far, at each look
_TELLING = 0.025  # a gain that is half believed
_STRENGTHS = 0.45, 0.8  # a weaker lamp would leave figures flat
_AGREEING = math.cos(math.radians(25))
_AT_A_TIME = 16


class LampFinder:
    def __init__(self, facets: Facets) -> None:
        self.change_set(facets)
        self.forget()

    def change_set(self, facets: Facets) -> None:
        self._facets, self._maps = facets, list[LightMap]()

    def forget(self) -> None:
        self._gains = np.zeros((len(_SPREADS), _LAMPS))  # the share of what the room's light leaves that each explains
        self._slopes = np.zeros_like(self._gains)
        self._weight, self._agreed = 0.0, False

    @property
    def is_settled(self) -> bool:
        """Whether there have been a few looks, and the last agreed with those before it."""
        return self._weight > 2 and self._agreed

    def look(self, view: SetView, seen: Surfaces, colours: Floats) -> Generator[None]:
        """Weigh a picture's evidence, pausing every millisecond or so. `colours` are linear, one for each of `seen`."""
        places = np.full(view.shape, -1, np.int32)
        places.flat[seen.cells] = np.arange(len(seen.cells))
        owners, logs = self._facets.owners[view.faces.flat[seen.cells]], np.log(colours + 0.002)
        pairs, ratios, weights = _pairs(places, seen.points, owners, logs, _NEAR * self._facets.size_m)
        if len(pairs) < _FEWEST_PAIRS:
            return
        every = -(-len(pairs) // _MOST_PAIRS)
        pairs, ratios, weights = pairs[::every].copy(), ratios[::every].copy(), weights[::every].copy()
        direct = np.maximum(_TOWARD.astype(np.float32) @ seen.normals.T, 0)
        unshaded = direct.mean(axis=0) + 1e-3
        for lamp in range(_LAMPS):
            if lamp % _AT_A_TIME == 0:
                yield
            if lamp == len(self._maps):
                self._maps.append(LightMap.from_afar(self._facets, _TOWARD[lamp], _TEXEL * self._facets.size_m))
            self._maps[lamp].shade(seen.points, seen.normals, direct[lamp])
        yield
        # The room's light is not even: it is less in corners, and differs with the way that a face looks.
        room = np.column_stack([direct.mean(axis=0) / unshaded, seen.normals])
        room = room.take(pairs[:, 0], 0) - room.take(pairs[:, 1], 0)
        by_lamp = np.log(1 + np.vstack([direct, _WIDE @ direct])).T.copy()
        misses = ratios / 2
        for _ in range(_ROUNDS):
            yield
            heed = weights / (1 + (misses / _TOLERANCE) ** 2) ** 2
            gains, slopes, misses = _fitted(room, by_lamp, pairs, ratios, heed / heed.sum())
        say = min(len(pairs) * every / _MOST_PAIRS, 1.0)  # a glimpse of one corner has little
        self._agreed = _COSINES[gains.argmax() % _LAMPS, self._gains.argmax() % _LAMPS] > _AGREEING
        kept = _REMEMBERED**say
        self._gains = kept * self._gains + say * gains.reshape(self._gains.shape)
        self._slopes = kept * self._slopes + say * slopes.reshape(self._gains.shape)
        self._weight = kept * self._weight + say

    def applied_to(self, light: RealLight) -> RealLight:
        """The lamp so far as it is known, and for the rest the usual one."""
        usual, gains = RealLight(), self._gains / max(self._weight, 1)
        best = float(gains.max())
        if best <= 0:
            return light
        beliefs = np.exp((gains - best) / (0.11 * best))
        beliefs /= beliefs.sum()
        toward = beliefs.sum(axis=0) @ _TOWARD
        # Lamps that do equally well from opposite sides leave a short mean.
        trust = best**2 / (best**2 + _TELLING**2) * float(np.clip((np.linalg.norm(toward) - 0.6) / 0.3, 0, 1))
        toward = trust * toward + (1 - trust) * np.array(usual.toward)
        x, y, z = (toward / np.linalg.norm(toward)).tolist()
        # A slope is the logarithm of the lamp's effect on what faces it, over that of doubling.
        strength = float(np.clip(1 - 2 ** -((beliefs * self._slopes).sum() / self._weight), *_STRENGTHS))
        spread = float(beliefs.sum(axis=1) @ _SPREADS)
        return replace(
            light,
            toward=(x, y, z),
            strength=usual.strength + trust * (strength - usual.strength),
            spread=usual.spread + trust * (spread - usual.spread),
        )


def _fitted(room: Floats, by_lamp: Floats, pairs: Ints, ratios: Floats, heed: Floats) -> tuple[Floats, Floats, Floats]:
    """Weighted least squares, for each lamp beside the room: its gain and slope, and the misses of the best.

    `room` has a row for each pair, and `by_lamp` for each sample.
    """
    weighed = room.T * heed
    inverse = np.linalg.inv(weighed @ room + _DOUBTS)
    misses = ratios - room @ (inverse @ (weighed @ ratios))
    sums = _sums(by_lamp, pairs, np.column_stack([room, misses]).astype(np.float32), heed.astype(np.float32))
    shared, along, squares = sums[:-2], np.maximum(sums[-2], 0), sums[-1]
    instead = inverse @ shared
    slopes = along / (squares - (shared * instead).sum(axis=0) + 1e-5)
    gains = slopes * along / ((heed * misses * ratios).sum() + _TOLERANCE**2 / 100)
    best = gains.argmax()
    own = by_lamp[pairs[:, 0], best] - by_lamp[pairs[:, 1], best] - room @ instead[:, best]
    return gains, slopes, misses - slopes[best] * own


@kernel
def _sums(by_lamp: Floats, pairs: Ints, others: Floats, heed: Floats) -> Floats:
    """For each lamp, the weighted sums of its difference across a pair times each of `others`, and times itself."""
    sums, steps = np.zeros((others.shape[1] + 1, by_lamp.shape[1]), np.float32), np.empty_like(by_lamp[0])
    for pair in range(len(pairs)):
        first, second, weight = pairs[pair, 0], pairs[pair, 1], heed[pair]
        for lamp in range(len(steps)):
            steps[lamp] = by_lamp[first, lamp] - by_lamp[second, lamp]
            sums[-1, lamp] += weight * steps[lamp] * steps[lamp]
        for other in range(others.shape[1]):
            factor = weight * others[pair, other]
            if factor:
                for lamp in range(len(steps)):
                    sums[other, lamp] += factor * steps[lamp]
    return sums


@kernel
def _pairs(places: Ints, points: Floats, owners: Ints, logs: Floats, near_m: float) -> tuple[Ints, Floats, Floats]:
    """Which samples are likely to share their paint, the logarithm of their ratio, and how far to go by each pair."""
    most, count, (rows, columns) = len(points) * len(_STEPS), 0, places.shape
    pairs, ratios, weights = np.empty((most, 2), np.int32), np.empty(most, np.float32), np.empty(most, np.float32)
    for step in range(len(_STEPS)):
        down, across = _STEPS[step, 0], _STEPS[step, 1]
        for row in range(rows - down):
            for column in range(max(-across, 0), min(columns - across, columns)):
                a, b = places[row, column], places[row + down, column + across]
                if a < 0 or b < 0:
                    continue
                blue, green, red = logs[a, 0] - logs[b, 0], logs[a, 1] - logs[b, 1], logs[a, 2] - logs[b, 2]
                hue = math.hypot(blue - green, red - green) / (1 + abs(green))  # shade is often of another colour
                x, y, z = points[a, 0] - points[b, 0], points[a, 1] - points[b, 1], points[a, 2] - points[b, 2]
                if hue < _SAME_HUE and abs(green) < _SAME_PAINT and x * x + y * y + z * z < near_m**2:
                    pairs[count, 0], pairs[count, 1], ratios[count] = a, b, (blue + green + red) / 3
                    weights[count] = 1.0 if owners[a] == owners[b] else 0.3
                    count += 1
    return pairs[:count], ratios[:count], weights[:count]
