"""Watches a camera's frames for hands, and for anything else that comes in front of the model."""

import math

import cv2
import numpy as np

from arstage.appearance.blobs import SURE, aged, may_hold_a_thing
from arstage.appearance.evidence import differences, pooled
from arstage.appearance.likeness import VOUCHES, likenesses
from arstage.appearance.matte import Matte, softened
from arstage.appearance.outlines import outlined
from arstage.appearance.plate import Comparison, Plate, moved_by, pixel_grid
from arstage.base.arrays import Picture
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

_GUARD = np.ones((13, 13), np.uint8)  # nothing is learnt this near to a hand
_LIKELY = 0.25  # evidence, for a colour to be learnt as the hand's
_LEARNS_S = 0.12
_GLANCE_S = 0.05  # with nothing in view, frames this close together are not all looked at
_IDLE_STRAIN = 2.5  # a plate that is all being learnt can bear more
_LONGEST_STEP_S = 0.2


class HandWatch:
    """Give it every tracked frame, in order. `stage` may be replaced between frames."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._plate: Plate | None = None
        self._ages = np.zeros((0, 0), np.float32)  # see `blobs.aged`
        self._time_s = -math.inf

    def see(self, picture: Picture, lens: Lens, pose: Pose, time_s: float) -> Matte | None:
        """None if nothing is in front."""
        step_s = min(abs(time_s - self._time_s), _LONGEST_STEP_S)
        if step_s < _GLANCE_S and not self._ages.any():
            return None
        self._time_s, plate = time_s, self._plate_for(lens, pose)
        before = (self._ages > 0).view(np.uint8)
        seen = plate.compare(picture, lens, pose, before)
        own = differences(seen.frame, seen.expected, plate.doubt_px)
        if before.any() or may_hold_a_thing(own):
            votes, stale = likenesses(seen.frame, seen.expected, before & (own > _LIKELY), before | (own > SURE))
            evidence = pooled(own + votes, seen.frame)
            differing = outlined((evidence > 0).view(np.uint8) & seen.inside, seen.frame, seen.expected, stale)
            self._ages = aged(differing, own, votes > VOUCHES, stale, seen, self._ages, step_s)
            plate.forget(self._ages >= 1)
            self._ages[self._ages >= 1] = 0
        mask = (self._ages > 0).view(np.uint8)
        plate.learn(seen, cv2.dilate(mask, _GUARD), 1 - math.exp(-step_s / _LEARNS_S))
        return _matte(mask, seen, lens) if mask.any() else None

    def _plate_for(self, lens: Lens, pose: Pose) -> Plate:
        stage, most_strain = self.stage.as_built, 1 if self._ages.any() else _IDLE_STRAIN
        if self._plate is None or self._plate.lens.size != lens.size:
            self._plate = Plate(stage, lens, pose)
            self._ages = np.zeros_like(self._plate.doubt_px)
        elif self._plate.stage is not stage or self._plate.strain(lens, pose) > most_strain:
            self._plate, places = self._plate.carried_to(stage, lens, pose)
            self._ages = moved_by(self._ages, places, cv2.INTER_NEAREST)
        return self._plate


def _matte(mask: Picture, seen: Comparison, lens: Lens) -> Matte:
    grid = pixel_grid(mask.shape[::-1])
    flow = seen.places - grid
    back = grid - moved_by(flow, grid - flow, cv2.INTER_NEAREST)  # the warp undone, by one step of iteration
    return Matte(moved_by(softened(mask, seen.frame, seen.expected), back), (lens.width, lens.height))
