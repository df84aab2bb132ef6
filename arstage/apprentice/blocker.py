"""Blocks a whole scene, beat by beat, while it is being compiled."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from arstage.apprentice.deciding import decide
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.house import House
from arstage.apprentice.memory import Memory
from arstage.apprentice.moment import Moment
from arstage.apprentice.prompt_copy import PromptCopy
from arstage.apprentice.ways import ARRIVAL
from arstage.apprentice.weighing import Weighing
from arstage.apprentice.writing import Writer
from arstage.base.progress import Progress, go_on
from arstage.blocking.beats import Beat, Placing
from arstage.blocking.company import Company, Impossible
from arstage.blocking.entrances import way_in
from arstage.blocking.lines import Line
from arstage.blocking.moves import Enter, Move, Stand
from arstage.blocking.places import spot_for


class Blocker:
    """A prompter for a Performance. Its moves are kept by line, as those to go before the given ones and after."""

    def __init__(self, book: Rulebook, house: House, copy: PromptCopy, stamp: str, progress: Progress) -> None:
        self._book, self._house, self._copy, self._stamp, self._progress = book, house, copy, stamp, progress
        self._memory = Memory(house)
        self.leading: dict[str | None, list[Move]] = {}
        self.following: dict[str | None, list[Move]] = {}

    def words(self, line: Line) -> Iterable[int]:
        go_on(self._progress, self._copy.index[line.id], len(self._copy.lines))
        return self._copy.fresh_thoughts(line)

    def before(self, beat: Beat, company: Company) -> Iterable[Move]:
        """Finds places for those who come on with none, the most talkative first."""
        moment = Moment(self._house, self._copy, self._memory, beat, beat.placings)
        writer, waiting = Writer(moment, f"{self._stamp} arrivals"), {}
        for move in beat.moves:
            who, action = move.character, move.action
            if isinstance(action, Enter | Stand) and who not in moment.placings and who not in waiting:
                try:
                    placing = _first_placing(company, who, action)
                except Impossible:
                    continue
                if action.place is None and getattr(action, "posture", "stand") == "stand":
                    waiting[who] = placing
                else:
                    moment = replace(moment, placings={**moment.placings, who: placing})
        coming_s = self._copy.coming_s(moment.at, moment.script_s)
        for who in sorted(waiting, key=lambda who: -coming_s.get(who, 0)):
            moment = replace(moment, placings={**moment.placings, who: waiting[who]})
            if plan := Weighing(self._book, moment).plan(ARRIVAL, moment.who.index(who)):
                writer.place(moment, replace(plan, weight=max(plan.weight, 0.0)))
                moment = replace(moment, placings={**moment.placings, who: plan.placing})
        self.leading.setdefault(beat.line.id if beat.line else None, []).extend(writer.moves)
        return writer.moves

    def after(self, beat: Beat) -> Iterable[Move]:
        self._memory.observe(beat)
        if not beat.placings or beat.line is None or beat.line.cut:
            return ()
        moment = Moment(self._house, self._copy, self._memory, beat, beat.placings)
        decide(self._book, moment, writer := Writer(moment, self._stamp))
        self._memory.note(writer.moves, beat.cue_s)
        self.following.setdefault(beat.line.id, []).extend(writer.moves)
        return writer.moves


def _first_placing(company: Company, who: str, action: Enter | Stand) -> Placing:
    """Where they are sent, or else where they start from."""
    if isinstance(action, Enter) and not action.sudden and action.place is None:
        place = way_in(company, who, action).middle
    else:
        place = spot_for(company, who, action.place, None).place
    return Placing(np.append(place, company.ground.height_at(place)), place, 0.0, "stand", 0.0)
