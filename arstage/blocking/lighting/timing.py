"""When each cue goes in a compiled scene, and where the characters that it lights are then."""

from collections.abc import Mapping, Sequence

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Outcome
from arstage.blocking.lighting.aiming import place_at
from arstage.blocking.lighting.cues import LightCue
from arstage.blocking.moves import Move

_ON_THE_CUE_S = 1.0  # a move that starts this soon after a cue on a line is taken as going with it


class CueTimes:
    def __init__(
        self,
        words_s: Mapping[str, Sequence[float]],
        moves: Sequence[Move],
        outcomes: Mapping[str, Outcome],
        company: Company,
    ) -> None:
        """`words_s` has, for each line that was played, when each word starts and when the line ends."""
        self._words_s, self._outcomes, self._company = words_s, outcomes, company
        self._moves = [move for move in moves if move.id in outcomes and not outcomes[move.id].impossible]

    def of(self, cues: Sequence[LightCue]) -> dict[str, float]:
        return {cue.id: self._time_s(cue) for cue in cues if cue.line is None or cue.line in self._words_s}

    def place_for(self, cue: LightCue, who: str) -> Floats | None:
        """Where they stand, or where the move that they are making ends, or else where they next come on to."""
        time_s = self._time_s(cue)
        begun_s = time_s + (_ON_THE_CUE_S if cue.line else -1e-6)
        own = [(move, self._outcomes[move.id]) for move in self._moves if move.character == who]
        ends_s = [done.end_s for move, done in own if done.start_s <= begun_s and move.action.kind != "exit"]
        arrivals_s = [done.end_s for move, done in own if move.action.kind == "enter" and done.end_s >= time_s]
        later_s = [start_s for start_s, _ in self._company.visits.get(who, ()) if start_s >= time_s]
        for at_s in (max([time_s, *ends_s]), time_s, *arrivals_s, *later_s):
            if self._company.is_on(who, at_s):
                return place_at(self._company, who, at_s)
        return None

    def _time_s(self, cue: LightCue) -> float:
        if cue.after and cue.after in self._outcomes:
            return self._outcomes[cue.after].end_s + cue.wait_s
        words_s = self._words_s[cue.line] if cue.line else (cue.after_s,)
        return words_s[min(cue.word, len(words_s) - 1)] + cue.wait_s
