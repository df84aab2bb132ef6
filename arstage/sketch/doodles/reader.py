"""Reads a stroke while it is drawn: of all the ways to land at its cuts, the one with the fewest and best shapes."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.ground import Ground
from arstage.figures.locomotion.footfalls import ON_THE_SPOT_M
from arstage.sketch.doodles.gestures import Gesture, Span, named
from arstage.sketch.doodles.shapes import Shape, shape_of
from arstage.sketch.doodles.sight import Sight, Spot
from arstage.sketch.doodles.stroke import Cut, Stroke
from arstage.sketch.doodles.vocabulary import motions_of
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

_MOST_CUTS, _KEPT_WAYS = 28, 4  # within one shape; and of the ways to reach each cut
_WORST_SHAPE = 3.5
# In faults.
_SHAPE, _BLUNT_LANDING, _TURN, _ABOUT_TURN, _OTHER_SIDE, _REST_IN_THE_AIR = 0.7, 1.0, 1.2, 1.2, 1.2, 1.5
_UNREAD, _UNREAD_M = 1.5, 5.0  # to leave some of the stroke unread, and for each metre of that
_SLIP_PX = 7.0  # less than this is a slip of the pen
_SCRIBBLE_SHARE, _SCRIBBLE_FAULTS = 0.35, 2.0


@dataclass(frozen=True, eq=False)
class _Way:
    """To a cut, by its last shape. With no shape, that part is unread."""

    faults: float
    cut: int
    before: _Way | None = None
    shape: Shape | None = None
    heading: float | None = None  # the last that there was, on the floor
    rise: tuple[float, float] = (0.0, 0.0)


class Reader:
    def __init__(self, sight: Sight, size: float = 1.0, backwards: bool = False) -> None:
        """`size` is that of the figure's legs, and `backwards` is how it sets out."""
        self.sight, self._size, self._backwards = sight, size, backwards
        self._stroke, self._is_finished = Stroke(), False
        self._cuts: list[Cut] = []
        self._spots: list[Spot | None] = []
        self._ways: list[list[_Way]] = []

    def add(self, pixel: Floats, time_s: float) -> bool:
        """Returns whether the reading may have changed."""
        cuts = self._stroke.add(float(pixel[0]), float(pixel[1]), time_s) if np.isfinite(pixel).all() else []
        for cut in cuts:
            self._reach(cut)
        return bool(cuts)

    def finish(self) -> None:
        for cut in self._stroke.finish():
            self._reach(cut)
        self._is_finished = True

    def gestures(self) -> list[Gesture]:
        """A scribble is one gesture with no motion. Until the stroke is finished, whatever is in doubt is left out."""
        ways = self._best_ways()
        unread_px = sum(self._length_px(way.before.cut, way.cut) for way in ways if way.before and not way.shape)
        shapes = sum(bool(way.shape) for way in ways)
        whole_px, faults = (self._length_px(0, ways[-1].cut), ways[-1].faults) if ways else (0.0, 0.0)
        is_poor = unread_px > _SCRIBBLE_SHARE * whole_px or faults > _SCRIBBLE_FAULTS * shapes + _UNREAD
        if is_poor and whole_px > _SLIP_PX:
            spans = [self._span(0, ways[-1].cut, None)] if self._is_finished else []
            return named([span for span in spans if span], self._size, self._backwards)
        return named(self._spans(ways), self._size, self._backwards)

    def _best_ways(self) -> list[_Way]:
        way, ways = self._ways[-1][0] if self._ways else None, []
        if way and not self._is_finished:  # the pen is in the air, so the last cut need not be a landing
            way = min(
                (each[0] for each in self._ways[-_MOST_CUTS:]),
                key=lambda way: way.faults + 1.3 * self._metres(way.cut, len(self._cuts) - 1),
            )
            while way.before and not (way.shape and way.shape.form != "line" and self._cuts[way.cut].bend > 0.4):
                way = way.before  # a line may yet turn out to be the side of something
        while way and way.before:
            ways.append(way)
            way = way.before
        return ways[::-1]

    def _spans(self, ways: list[_Way]) -> list[Span]:
        parts: list[tuple[int, int, Shape | None]] = []
        for way in ways:
            assert way.before
            first = parts.pop()[0] if parts and not (way.shape or parts[-1][2]) else way.before.cut
            parts.append((first, way.cut, way.shape))
        spans = self._rest_at(0) if self._cuts else []
        for first, last, shape in parts:
            ink = self._stroke.rows[self._cuts[first].index : self._cuts[last].index + 1, :2]
            is_slip = not shape and np.ptp(ink, axis=0).max() < 2 * _SLIP_PX
            spans += [span] if not is_slip and (span := self._span(first, last, shape)) else []
            for cut in range(last if shape else first + 1, last + 1):
                spans += self._rest_at(cut)
        return spans

    def _span(self, first: int, last: int, shape: Shape | None) -> Span | None:
        stroke, ends = self._stroke, (self._cuts[first].index, self._cuts[last].index)
        spots = [self._spots[first], self._spots[last]] if shape else self._ground_track(*ends)
        left_s = max([stroke.times_s[ends[0]], *(until_s for at, _, until_s in stroke.rests if at == ends[0])])
        places = np.array([spot.place for spot in spots if spot])
        return Span(shape, places, left_s, stroke.times_s[ends[1]]) if len(places) else None

    def _ground_track(self, first: int, last: int) -> list[Spot | None]:
        """Its ends, and the middle of each metre and a half of ink between."""
        rows, spot = self._stroke.rows[first : last + 1], next(filter(None, self._spots), None)
        count = min(int((rows[-1, 2] - rows[0, 2]) / (1.5 * spot.metre_px)), 10, len(rows)) if spot else 0
        middles = [part[:, :2].mean(axis=0) for part in np.array_split(rows, count)] if count else []
        return [self.sight.spot(pixel) for pixel in (rows[0, :2], *middles, rows[-1, :2])]

    def _rest_at(self, cut: int) -> list[Span]:
        spot, rests = self._spots[cut], [rest for rest in self._stroke.rests if rest[0] == self._cuts[cut].index]
        return [Span(Shape("rest", {}), np.array([spot.place]), *rest[1:]) for rest in rests if spot]

    def _length_px(self, first: int, last: int) -> float:
        rows = self._stroke.rows
        return float(rows[self._cuts[last].index, 2] - rows[self._cuts[first].index, 2])

    def _metres(self, first: int, last: int) -> float:
        spot = self._spots[first] or self._spots[0]
        return self._length_px(first, last) / (spot.metre_px * self._size if spot else 60.0)

    def _reach(self, cut: Cut) -> None:
        rows, last = self._stroke.rows, len(self._cuts)
        self._cuts.append(cut)
        self._spots.append(end := self.sight.spot(rows[cut.index, :2]))
        if not last:
            self._ways.append([_Way(0.0, 0)])
            return
        skipped, is_slip = _UNREAD_M * self._metres(last - 1, last), self._length_px(last - 1, last) < _SLIP_PX
        ways = [
            _Way(
                way.faults + skipped + _UNREAD * (bool(way.shape or not way.before) and not is_slip),
                last,
                way,
                None,
                way.heading,
                way.rise,
            )
            for way in self._ways[-1]
        ]
        for first in range(max(last - _MOST_CUTS, 0), last):
            begun, start = self._cuts[first].index, self._spots[first]
            if start and end and (shape := shape_of(rows[begun : cut.index + 1], start, end, self._size)):
                faults = shape.faults + min(motion.misfit(shape.proportions) for motion in motions_of(shape.form))
                if faults < _WORST_SHAPE:
                    faults += _SHAPE + _BLUNT_LANDING * max(1 - cut.bend / 0.6, 0.0)
                    faults += _REST_IN_THE_AIR * sum(begun < rest[0] < cut.index for rest in self._stroke.rests)
                    x, y = end.place[0] - start.place[0], end.place[1] - start.place[1]
                    heading = math.atan2(y, x) if shape.proportions["length"] > ON_THE_SPOT_M else None
                    onward = (_followed(way, shape, heading, faults, last) for way in self._ways[first])
                    ways.append(min(onward, key=lambda way: way.faults))
        self._ways.append(sorted(ways, key=lambda way: way.faults)[:_KEPT_WAYS])


def warm_up() -> None:
    """Reads one arch, so that the inner loops are compiled, or loaded, before a pen needs them."""
    sight = Sight(Ground(Stage(4, 4)), Lens.guess(1280, 720), Pose.looking((0, -8, 5), (0, 2, 0)))
    reader, along = Reader(sight), np.linspace(0, 1, 20)
    arch = np.column_stack([along, np.full(len(along), 2), along * (1 - along)])
    for pixel, time_s in zip(sight.pixels(arch), along.tolist(), strict=True):
        reader.add(pixel, time_s / 2)
    reader.finish()


def _followed(way: _Way, shape: Shape, heading: float | None, faults: float, cut: int) -> _Way:
    """People mostly keep on, or else double back, and keep their shapes to one side."""
    if heading is not None and way.heading is not None:
        turn = heading - way.heading
        faults += _TURN * math.sin(turn) ** 2 + _ABOUT_TURN * max(-math.cos(turn), 0.0)
    faults += _OTHER_SIDE * max(-(way.rise[0] * shape.rise[0] + way.rise[1] * shape.rise[1]), 0.0)
    heading, rise = way.heading if heading is None else heading, shape.rise if any(shape.rise) else way.rise
    return _Way(way.faults + faults, cut, way, shape, heading, rise)
