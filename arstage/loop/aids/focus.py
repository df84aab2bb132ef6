"""A ring round the feet of whoever holds the focus, by the apprentice's rules of emphasis."""

from collections.abc import Sequence

import numpy as np

from arstage.apprentice.house import House
from arstage.apprentice.learning import rules_in_force
from arstage.apprentice.review import emphases, tableau_of
from arstage.base.arrays import Floats
from arstage.blocking.performance import Performance
from arstage.figures.figure import Figure, rgb
from arstage.overlay.floor_marks import strokes
from arstage.stage.theatre import Theatre

_LOOK_EVERY_S, _PERSUADED_S, _FADE_S = 0.2, 0.35, 0.3
GOLD, _RADIUS_M, _WIDTH_M = rgb("#ffc83d"), 0.6, 0.1
_CIRCLE = np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.linspace(0, 2 * np.pi, 33)])


class Focus:
    """The ring passes on only when somebody else has led for a moment, so a glance does not make it flicker."""

    def __init__(self, performance: Performance, theatre: Theatre) -> None:
        self._performance, self._house = performance, House.of(performance.company.ground, theatre)
        self._book = rules_in_force()
        self.holder: str | None = None
        self._looked_s = self._led_s = 0.0  # when the rules were last asked, and when the holder last came first
        self.opacities: dict[str, float] = {}

    def strokes_at(self, figures: Sequence[Figure], time_s: float, played_s: float | None) -> list[Floats]:
        """`played_s` is the time since the last frame, or None after a jump."""
        if played_s is None or time_s - self._looked_s >= _LOOK_EVERY_S:
            ranked = emphases(self._book, tableau_of(self._house, self._performance, figures, time_s))
            self._looked_s, certainties = time_s, {each.character: each.certainty for each in ranked}
            if played_s is None or self.holder not in certainties or time_s - self._led_s > _PERSUADED_S:
                is_tie = played_s is not None and self._is_level(certainties)
                self.holder = self.holder if is_tie else next(iter(certainties), None)
            if self._is_level(certainties):
                self._led_s = time_s
        change, before, self.opacities = 1.0 if played_s is None else played_s / _FADE_S, self.opacities, {}
        rings = []
        for figure in figures:
            who = figure.character
            if (opacity := min(before.get(who, 0) + (change if who == self.holder else -change), 1.0)) > 0:
                self.opacities[who] = opacity
                ring = figure.pose.ground + _RADIUS_M * figure.pose.size * _CIRCLE
                rings.append(strokes(ring, GOLD, _WIDTH_M, 0.9 * opacity))
        return rings

    def _is_level(self, certainties: dict[str, int]) -> bool:
        """Whether nobody is ahead of the holder."""
        return self.holder in certainties and certainties[self.holder] == max(certainties.values())
