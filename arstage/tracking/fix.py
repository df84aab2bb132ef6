"""The tracker's answer for one frame."""

from dataclasses import dataclass, field

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.projection import CameraState
from arstage.tracking.solver import Normal

LOST = "lost"
_HALF_QUALITY_PX = 1.5


@dataclass(frozen=True, eq=False)
class Sighting:
    """What one picture said by itself, for smoothing afterwards."""

    evidence: Normal
    camera: CameraState  # at which the evidence is linearised
    pose: Pose  # the best so far, however uncertain
    is_fresh: bool  # found by searching, not by following


@dataclass(frozen=True, eq=False)
class Fix:
    status: str  # LOST, or a word for the evidence used
    pose: Pose | None  # camera_from_stage; None when lost
    lens: Lens  # the lens that the pose goes with
    error_px: float = 0.0  # expected error of a figure's place in the picture, one standard deviation, at 1280 wide
    hint: str = ""  # what would help, when the pose is poor or lost
    # The evidence in use: how many markers, and the stage points (N, 3) of edge samples and flow points.
    markers: int = 0
    edge_points: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    flow_points: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    sighting: Sighting | None = None  # even a lost frame may have one

    @property
    def quality(self) -> float:
        """From 0 (lost) to 1 (exact)."""
        return 1 / (1 + (self.error_px / _HALF_QUALITY_PX) ** 2) if self.pose else 0.0
