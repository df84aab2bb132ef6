"""Finding the model by hand: which corners to ask for, and where in a held frame they were clicked."""

import numpy as np

from arstage.base.arrays import Floats
from arstage.media.source import Frame
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

LEAST_CORNERS = 4
FLOOR_CORNERS = ("front left", "front right", "back right", "back left")  # as the audience sees them
_MOST_CORNERS, _MOST_LINES = 16, 300


class CornerClicks:
    def __init__(self, frame: Frame, stage: Stage) -> None:
        self.frame = frame
        self.current: int | None = 0  # the corner being asked for, until all are clicked
        self.clicks: dict[int, Floats] = {}  # pixels, by corner
        creases = stage.creases[:_MOST_LINES]
        low, high = creases.min(axis=(0, 1)), creases.max(axis=(0, 1))
        pose = Pose.looking((low + high) / 2 + np.linalg.norm(high - low) * np.array([0, -1.1, 0.7]), (low + high) / 2)
        shares = np.linspace(0, 1, 9)[:, None]
        along = creases[:, :1] + shares * (creases[:, 1:] - creases[:, :1])
        seen = stage.surfaces.visible(pose.eye, along.reshape(-1, 3)).reshape(len(along), -1)
        if len(np.unique(along[:, ::8][seen[:, ::8]], axis=0)) < LEAST_CORNERS or seen[:, 1:-1].mean() < 0.05:
            seen[:] = True  # an odd set, such as one under the floor: draw it whole
        corners = np.unique(along[:, ::8][seen[:, ::8]], axis=0)
        self.corners = _spread(corners if len(corners) >= LEAST_CORNERS else np.vstack([corners, stage.floor.vertices]))

        # A drawing of the set from the front, with x from 0 to 1.
        lens, shown = Lens.guess(1000, 1000), seen[:, 1:] & seen[:, :-1]
        lines = lens.project(pose.apply(np.stack([along[:, :-1][shown], along[:, 1:][shown]], axis=1)))
        corner, width = lines.min(axis=(0, 1)), np.ptp(lines[..., 0])
        self.drawn_lines: Floats = (lines - corner) / width
        self.drawn_corners: Floats = (lens.project(pose.apply(self.corners)) - corner) / width

    @staticmethod
    def of_floor(frame: Frame, width_m: float, depth_m: float) -> "CornerClicks":
        """The floor's four alone, in the order of FLOOR_CORNERS."""
        floor = Stage(width_m, depth_m)
        clicks = CornerClicks(frame, floor)
        order = np.linalg.norm(floor.floor.vertices[:, None] - clicks.corners, axis=2).argmin(axis=1)
        clicks.corners, clicks.drawn_corners = clicks.corners[order], clicks.drawn_corners[order]
        return clicks

    def take_back(self) -> None:
        if self.clicks:
            self.current = self.clicks.popitem()[0]

    @property
    def has_enough(self) -> bool:
        return len(self.clicks) >= LEAST_CORNERS

    def click(self, pixel: Floats) -> None:
        if self.current is not None:
            self.clicks[self.current] = pixel
            self.skip()

    def skip(self) -> None:
        """On to the next corner that has not been clicked."""
        order = np.roll(np.arange(len(self.corners)), -(self.current or 0) - 1).tolist()
        self.current = next((index for index in order if index not in self.clicks), None)

    def pairs(self) -> tuple[Floats, Floats]:
        return self.corners[list(self.clicks)], np.array(list(self.clicks.values()))


def _spread(points: Floats) -> Floats:
    """Each as far as can be from those before it, starting at the top of the front left."""
    chosen = [int((points @ (1, 1, -0.5)).argmin())]
    while len(chosen) < min(_MOST_CORNERS, len(points)):
        chosen.append(int(np.linalg.norm(points[:, None] - points[chosen], axis=2).min(axis=1).argmax()))
    return points[chosen]
