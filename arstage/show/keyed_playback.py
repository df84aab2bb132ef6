"""Plays the keys and laws of a phrase from the pose editor. The editor and the stage both see it through this."""

import math
from collections.abc import Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.motion.animation import Animation
from arstage.figures.motion.curves import Curves, Interpolation, Track
from arstage.figures.motion.laws import Hold
from arstage.figures.motion.mixing import carry_feet
from arstage.figures.motion.phrase import Key, Phrase
from arstage.figures.rig.parameters import FIGURE, FOOT_GOALS, INDEX, JOINT_ANGLES, LENGTHS, SOFT
from arstage.figures.rig.skeleton import SIDES
from arstage.show.pose_keys import AttachedLaw, PoseKey

FOOTPRINTS = frozenset(name for goal in FOOT_GOALS for name in FIGURE.names[goal : goal + SOFT + 1])
LEG_ANGLES = {  # each one's side
    name: side
    for side in SIDES
    for name in JOINT_ANGLES
    if name.startswith(tuple(f"{side}_{part}." for part in ("thigh", "shin", "foot", "toes")))
}
_SAMPLES_A_SECOND = 60
_WILDEST = np.where(LENGTHS, 200.0, 1e5)  # that a formula may make a parameter with no limits of its own
_BOTH_FEET = np.ones(2, bool)


class KeyedPlayback(Animation):
    """For one thread."""

    def __init__(
        self, name: str, keys: Sequence[PoseKey], laws: Sequence[AttachedLaw], interpolation: Interpolation
    ) -> None:
        super().__init__(name, FIGURE)
        self._times_s = [key.time_s for key in keys]
        self.seconds = max([keys[-1].time_s, *(law.end_s + law.blend_s for law in laws)])
        # A phrase that says nothing of a foot's pin would let the foot go.
        moved = {name for key in keys for name in key.values} | {f"{side}_foot.pin" for side in SIDES}
        tracks = {
            name: Track(
                self._times_s,
                [key.values.get(name, FIGURE.rest[INDEX[name]]) for key in keys],
                "monotone" if name in FOOTPRINTS else interpolation,  # an overshoot would slide a planted foot
                [key.shape_of(name) for key in keys],
            )
            for name in moved
        }
        self._curves, self._moved = Curves(tracks, FIGURE), [INDEX[name] for name in moved]
        for law in laws:
            span = law.start_s, law.end_s, law.blend_s
            self.take_over(law.parameter, law.law(self), *span)
            if side := LEG_ANGLES.get(law.parameter):
                self.take_over(f"{side}_foot.pin", Hold(0.0), *span)

    def keyed_at(self, time_s: float) -> Floats:
        """Every parameter, before any law."""
        return self._keyed_at(time_s)

    def values_at(self, time_s: float) -> Floats:
        values = self._keyed_at(time_s)
        if self._takeovers:
            root = values[:4].copy()
            self._obeying(values, time_s)
            np.clip(values, -_WILDEST, _WILDEST, out=values)
            carry_feet(values, root, _BOTH_FEET)
        return values

    def phrase(self) -> Phrase:
        """Sampled closely, and at every key, since a plain phrase has neither laws nor a shape for each curve."""
        even_s = np.linspace(0, self.seconds, math.ceil(self.seconds * _SAMPLES_A_SECOND) + 1)
        times_s = np.unique(np.round([*even_s, *self._times_s], 4)).tolist()
        rows = np.array([self.values_at(time_s) for time_s in times_s])
        varying = np.flatnonzero(np.ptp(rows, axis=0))
        held = {*self._moved, *np.flatnonzero(rows[0] != FIGURE.rest).tolist()}
        names = [FIGURE.names[index] for index in varying]
        values = [dict(zip(names, row, strict=True)) for row in rows[:, varying].tolist()]
        values[0] |= {FIGURE.names[index]: float(rows[0, index]) for index in sorted(held)}
        return Phrase(self.name, map(Key, times_s, values), "monotone")

    def _keyed_at(self, time_s: float) -> Floats:
        values = FIGURE.rest.copy()
        self._curves.write(time_s, values)
        return values
