"""One state of a motion, keyed or captured, as the editor sees it through time."""

from collections.abc import Mapping

import numpy as np

from arstage.base.arrays import Floats
from arstage.desk.poses.footing import settled
from arstage.desk.poses.parts import SKELETON
from arstage.figures.rig.parameters import FIGURE, INDEX
from arstage.figures.rig.pose import BodyPose, posed
from arstage.show.motions import Motion

_CURVE_POINTS = 240


class Take:
    def __init__(self, motion: Motion, assets: Mapping[str, bytes]) -> None:
        self.motion = motion
        if motion.poses:
            playback = motion.playback()
            self.seconds, self._keyed_at, self._played_at = playback.seconds, playback.keyed_at, playback.values_at
        else:
            phrase = motion.phrase(assets)
            self.seconds = phrase.seconds
            self._keyed_at = self._played_at = lambda time_s: FIGURE.values(phrase.at(time_s))
        self._sampled: tuple[Floats, Floats, Floats] | None = None

    def played(self, time_s: float) -> BodyPose:
        return posed(SKELETON, self._played_at(time_s))

    def keyed(self, time_s: float) -> BodyPose:
        """Without the laws."""
        return posed(SKELETON, self._keyed_at(time_s))

    def to_key(self, time_s: float) -> BodyPose:
        """What a key set at that time would hold."""
        return settled(self._keyed_at(time_s))

    def curve(self, parameter: str) -> tuple[Floats, Floats, Floats]:
        """Times, and its values by the keys alone and as played. Both are within its limits."""
        if self._sampled is None:
            times_s = np.union1d(np.linspace(0, self.seconds, _CURVE_POINTS), [key.time_s for key in self.motion.poses])
            keyed = np.array([self.keyed(time_s).values for time_s in times_s])
            played = np.array([self.played(time_s).values for time_s in times_s]) if self.motion.laws else keyed
            self._sampled = times_s, keyed, played
        times_s, keyed, played = self._sampled
        return times_s, keyed[:, INDEX[parameter]], played[:, INDEX[parameter]]
