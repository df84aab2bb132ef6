"""Gives figures the camera's softness, and the streaks that its shutter makes of whatever moves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from arstage.appearance.light_blur import Blur
from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

_LONGEST_PX, _LEAST_PX = 40.0, 0.3  # a streak, and a deviation that would show
_FAINTEST = 0.004  # a weight that is worth its time


@dataclass(frozen=True, eq=False)
class Exposure:
    """How one frame was taken."""

    blur: Blur
    before: tuple[float, Pose] | None = None  # how long ago the last frame was, and its pose
    velocities: Mapping[str, Floats] = field(default_factory=dict)  # by character, in metres a second

    def spreads(self, middles: Floats, characters: Sequence[str], lens: Lens, pose: Pose) -> list[Floats]:
        """How each solid's light is spread: weights round a middle pixel. The first solids are these characters."""
        velocities, streaks = np.zeros((len(middles), 3)), np.zeros((len(middles), 2))
        for row, character in enumerate(characters):
            velocities[row] = self.velocities.get(character, 0.0)
        if self.before or velocities.any():
            ago_s, earlier = self.before or (1 / 30, pose)
            now, then = lens.project([pose.apply(middles), earlier.apply(middles - ago_s * velocities)])
            streaks = (now - then) * self.blur.shutter_s / ago_s
        return [_spread(across, down, self.blur.softness_px) for across, down in streaks.tolist()]


def smeared(pixels: Picture, boxes: Ints, spreads: Sequence[Floats]) -> None:
    """Blur each box (left, top, right, bottom) in its own way. Where two overlap, the later has its way."""
    parts = [pixels[top:bottom, left:right] for left, top, right, bottom in boxes.tolist()]
    blurred = []
    for (left, top, right, bottom), spread in zip(boxes.tolist(), spreads, strict=True):
        # OpenCV cannot see past the edges of a slice, so give it the neighbours too.
        above, before = min(top, len(spread) // 2), min(left, spread.shape[1] // 2)
        wider = pixels[top - above : bottom + len(spread) // 2, left - before : right + spread.shape[1] // 2]
        blurred.append(cv2.filter2D(wider, -1, spread)[above : above + bottom - top, before : before + right - left])
    for part, result in zip(parts, blurred, strict=True):
        part[:] = result


@kernel
def _spread(across: float, down: float, softness_px: float) -> Floats:
    """A Gaussian drawn along a line."""
    scale = min(1.0, _LONGEST_PX / max(math.hypot(across, down), 1e-9))
    across, down, deviation = across * scale, down * scale, max(softness_px, _LEAST_PX)
    wide, tall = int(abs(across) / 2 + 2 * deviation + 0.4), int(abs(down) / 2 + 2 * deviation + 0.4)
    weights, steps = np.zeros((2 * tall + 1, 2 * wide + 1), np.float32), int(2 * math.hypot(across, down)) + 2
    for row in range(2 * tall + 1):
        for column in range(2 * wide + 1):
            for step in range(steps):
                share = (step + 0.5) / steps - 0.5
                squared = ((column - wide - share * across) ** 2 + (row - tall - share * down) ** 2) / deviation**2
                if squared < 16:
                    weights[row, column] += math.exp(-squared / 2)
    least, total = _FAINTEST * weights.max(), 0.0
    for row in range(2 * tall + 1):
        for column in range(2 * wide + 1):
            weights[row, column] *= weights[row, column] > least
            total += weights[row, column]
    return weights / np.float32(total)
