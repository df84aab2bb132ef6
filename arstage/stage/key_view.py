"""A remembered look at the model."""

from dataclasses import dataclass

from arstage.base.arrays import Picture
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose


@dataclass(frozen=True, eq=False)
class KeyView:
    grey: Picture
    lens: Lens
    pose: Pose  # camera_from_stage
    error_px: float  # how far off that pose may be, which whatever is anchored to it inherits
    skew: tuple[float, ...] = (0.0,) * 6  # the `Pose.moved` step made between the top row and the bottom one
