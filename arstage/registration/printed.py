"""What arstage prints: which markers, how large, and where they lie on a floor mat. Lengths are on the paper."""

from dataclasses import dataclass

import numpy as np

from arstage.stage.markers import Marker, MarkerLayout

DICTIONARY = "4X4_50"
CELLS = 6  # across a marker's black square
BAR_MM = 100.0
SMALLEST_MM, LARGEST_MM = 10.0, 120.0

# Every id here and on the mats, seen in a mirror, differs in three cells or more from every marker of the dictionary.
# No id is on two sheets, so loose markers can join a mat, and one mat is never taken for the other.
LOOSE_IDS = (0, 1, 2, 4, 6, 7, 11, 12, 13, 15, 22, 23)

_SIDE_ON_STAGE_M, _USUAL_MM = 0.8, (16, 100)


def marker_side_mm(scale: float) -> float:
    """A camera that takes in the whole stage sees a marker equally large at any scale: 32 mm at 1:25."""
    return float(np.clip(round(1000 * _SIDE_ON_STAGE_M / scale), *_USUAL_MM))


def margin_mm(side_mm: float) -> float:
    """The white round a marker. It needs one cell; the rest is for the scissors."""
    return side_mm / CELLS + 1.5


@dataclass(frozen=True)
class Mat:
    """Its front edge lies on the setting line, and its middle on the centre line. It is the same on any paper."""

    width_mm: float
    depth_mm: float
    side_mm: float
    rows: tuple[tuple[int | None, ...], ...]  # ids, from upstage to downstage and from the audience's left

    def centres_mm(self) -> dict[int, tuple[float, float]]:
        """In the stage's directions."""
        inset = self.side_mm / 2 + margin_mm(self.side_mm)
        across = np.linspace(inset - self.width_mm / 2, self.width_mm / 2 - inset, len(self.rows[0])).tolist()
        up = np.linspace(self.depth_mm - inset, inset, len(self.rows)).tolist()
        return {
            marker_id: (x, y)
            for y, row in zip(up, self.rows, strict=True)
            for x, marker_id in zip(across, row, strict=True)
            if marker_id is not None
        }

    def layout(self, scale: float, bar_mm: float = BAR_MM) -> MarkerLayout:
        """`bar_mm` is how long the printer really made the bar."""
        around = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) * self.side_mm / 2
        metres_per_mm = scale / 1000 * bar_mm / BAR_MM
        markers = [
            Marker(id=marker_id, corners=((around + np.append(centre, 0)) * metres_per_mm).round(6).tolist())
            for marker_id, centre in self.centres_mm().items()
        ]
        return MarkerLayout(dictionary=DICTIONARY, markers=tuple(markers))


MATS = {
    "large": Mat(250, 160, 32, ((26, 27, 28), (30, None, 33), (36, 39, 40))),
    "small": Mat(140, 90, 20, ((41, 43, 44), (45, 46, 48))),
}


def mat_for(width_m: float, depth_m: float, scale: float) -> str:
    """The larger one, if the model's floor has room for it."""
    large = MATS["large"]
    return "large" if min(width_m / large.width_mm, depth_m / large.depth_mm) * 1000 >= scale else "small"
