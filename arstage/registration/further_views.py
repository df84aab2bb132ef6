"""Gathers views of a traced piece from other sides, as the camera moves."""

import math

import numpy as np

from arstage.base.arrays import Picture
from arstage.registration.sketch import Look
from arstage.stage.stance import Stance
from arstage.tracking.fix import Fix

MOST_VIEWS = 8
_APART_DEG, _POOR_PX = 4.0, 1.5
_STEADY_PX_S, _LONGEST_GAP_S = 100.0, 0.5  # any faster, and blur and the rolling shutter move its edges


class FurtherViews:
    def __init__(self, stance: Stance, first: Look) -> None:
        self.looks = [first]
        self._corners = stance.corners()
        self._last: tuple[Look, float] | None = None

    def offer(self, picture: Picture, fix: Fix, time_s: float) -> None:
        """Kept if it is steady, well tracked, shows the whole piece and is from a new direction."""
        if not fix.pose or len(self.looks) >= MOST_VIEWS or (self._last and self._last[1] == time_s):
            return
        look = Look(fix.lens, fix.pose, picture)
        last, self._last = self._last, (look, time_s)
        if not last or not 0 < (gap_s := time_s - last[1]) < _LONGEST_GAP_S or fix.error_px > _POOR_PX:
            return
        moved_px = np.abs(look.pixels(self._corners) - last[0].pixels(self._corners)).max() * 1280 / fix.lens.width
        is_whole = fix.lens.sees(fix.pose.apply(self._corners)).all()
        if is_whole and moved_px < _STEADY_PX_S * gap_s and all(self._differ(look, kept) for kept in self.looks):
            self.looks.append(look)

    def _differ(self, one: Look, other: Look) -> bool:
        first, second = (look.pose.eye - self._corners.mean(axis=0) for look in (one, other))
        return bool(first @ second < math.cos(math.radians(_APART_DEG)) * math.hypot(*first) * math.hypot(*second))
