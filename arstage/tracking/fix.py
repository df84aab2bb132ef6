"""The tracker's answer for one frame."""

from dataclasses import dataclass

from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

LOST = "lost"
_HALF_QUALITY_PX = 1.5


@dataclass(frozen=True, eq=False)
class Fix:
    status: str  # LOST, or a word for the evidence used
    pose: Pose | None  # camera_from_stage; None when lost
    lens: Lens  # the lens that the pose goes with
    error_px: float = 0.0  # expected error of a figure's place in the picture, one standard deviation
    markers: int = 0  # how many are in use
    hint: str = ""  # what would help, when the pose is poor or lost

    @property
    def quality(self) -> float:
        """From 0 (lost) to 1 (exact)."""
        return 1 / (1 + (self.error_px / _HALF_QUALITY_PX) ** 2) if self.pose else 0.0
