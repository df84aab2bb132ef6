"""One attempt at one frame: the evidence gathered near a pose, the solution from it, and whether to believe it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arstage.base.arrays import Floats
from arstage.tracking.dot_cue import agreeing_dots
from arstage.tracking.edge_align import Support
from arstage.tracking.edge_samples import EdgeSamples
from arstage.tracking.landmarks import Matches
from arstage.tracking.line_term import LineTerm
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.solver import Solution, Term

# The right pose in plain view has a support of 0.5 to 0.7, and a wrong one under 0.25. A wrong set whose walls and
# some of whose furniture happen to fit reaches 0.45, but leaves a quarter of its pieces under 0.4.
_CERTAIN = Support(0.38, 0.37, 0.48, 0.15)
_LIKELY = Support(0.22, 0.23, 0.3, 0.15)  # once the set is known to be the right one
_EXPECTED = Support(0.25, 0.25, 0.0, 0.08)  # and the motion so far leads here
_WITH_FLOW = Support(0.15, 0.1, 0.0, 0.08)  # a hand covers most of it, but the frame before leads straight here
_LEAST_DOTS = 5  # any three fit some pose exactly
_LEAST_POINTS, _LEAST_SHARE = 12, 0.6  # of the flow points that were found, agreeing


@dataclass(frozen=True, eq=False)
class Reading:
    solution: Solution
    markers: MarkerTerm | None
    edges: LineTerm | None  # None too if they were looked at but left out, because the set may be the wrong one
    samples: EdgeSamples | None
    support: Support
    matches: Matches
    dots: LineTerm | None = None

    @property
    def terms(self) -> list[Term]:
        return [term for term in (self.markers, self.edges, self.matches.term, self.dots) if term]

    @cached_property
    def flow_points(self) -> Floats:
        """The proven points that agree."""
        return self.matches.rows.points[::2][self.matches.agreeing(self.solution.camera) & self.matches.is_proven]

    @cached_property
    def edge_points(self) -> Floats:
        return self.edges.points[self.edges.rows(self.solution.camera)[1] > 0] if self.edges else np.zeros((0, 3))

    def borne_out_by(self, was_expected: bool, flow_led_here: bool = False, set_is_known: bool = False) -> str:
        """The first kind of evidence that vouches for this pose, or "". A pose from nowhere needs stronger evidence."""
        if self.markers and self.markers.whole and self.markers.fits(self.solution.camera):
            return "markers"
        needed = _WITH_FLOW if flow_led_here else _EXPECTED if was_expected else _LIKELY if set_is_known else _CERTAIN
        if self.edges and self.support.exceeds(needed):
            return "edges"
        if self.dots and agreeing_dots(self.dots, self.solution.camera) >= _LEAST_DOTS:
            return "dots"
        found = np.count_nonzero(self.matches.were_found & self.matches.is_proven)
        least = _LEAST_POINTS if was_expected else 2 * _LEAST_POINTS
        return "flow" if len(self.flow_points) >= max(least, _LEAST_SHARE * found) else ""


def is_clear(support: Support) -> bool:
    """Enough to learn from."""
    return support.exceeds(Support(0.35, 0.32))


def is_certain(support: Support) -> bool:
    return support.exceeds(_CERTAIN)
