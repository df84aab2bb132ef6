"""A kind of focus that the director has asked for, on a person or a thing. The rules only choose the spots."""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from arstage.apprentice.deciding import nearest_first
from arstage.apprentice.engine.certainty import weight
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.moment import Moment
from arstage.apprentice.ways import DOWNSTAGE, LOOK, RISE, TURN_TO, UPSTAGE
from arstage.apprentice.weighing import Proposal, Weighing
from arstage.apprentice.writing import GROUP_GAP_S, Writer
from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.blocking.moves import AtPiece, Attend, ByMove
from arstage.blocking.reasons import Reason
from arstage.figures.locomotion.footsteps import facing_toward

Kind = Literal["position", "actual line", "visual line"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_ABOVE_M, _LEAST_TURN, _CHEAT, _OVER_THE_SHOULDER = 0.9, 12.0, 15.0, 90.0
_TURN_TO_LOOK = replace(TURN_TO, doing="turns to look at {other}")
_WELL_DOWN = replace(  # from far upstage, when somebody is too near the edge to get below
    DOWNSTAGE, where=lambda t: (t.places[:, 1] < t.moment.house.stage.depth / 4) & (t.places[:, 1] < t.start[1] - 3)
)
MEANINGS = {
    "position": "The principal is left downstage of everyone else.",
    "actual line": "The others form a line that points at the principal, the nearest first.",
    "visual line": "The others turn to look, the nearest first.",
}


class FocusRequest:
    """The principal is the moment's, or else `thing`, whose top is at `point`."""

    def __init__(
        self, book: Rulebook, moment: Moment, writer: Writer, thing: AtPiece | None = None, point: Floats | None = None
    ) -> None:
        self._book, self._moment, self._writer, self._thing = book, moment, writer, thing
        self._head = moment.of_principal(moment.tableau.heads) if point is None else point
        self._reasons: tuple[Reason, ...] = ()

    def give(self, kind: Kind) -> None:
        self._reasons = (Reason(rule=f"You asked for focus by {kind}", because=MEANINGS[kind], certainty=100),)
        if not self._others() and (kind != "position" or self._thing):
            raise ArstageError(f"Focus by {kind} needs somebody else on stage, and awake, to give it.")
        {"position": self._by_position, "actual line": self._by_actual_line, "visual line": self._by_turning}[kind]()
        self._look(kind == "visual line")
        if not self._writer.moves:
            raise ArstageError("They are as far downstage as they can go, and alone.")

    def _others(self) -> list[int]:
        moment = self._moment
        rows = [
            row for row, posture in enumerate(moment.tableau.postures) if posture != "lie" and row != moment.principal
        ]
        return nearest_first(moment, rows, self._head)

    def _by_position(self) -> None:
        """The principal comes down if there is room, and whoever is then not above them goes up."""
        row = self._moment.principal
        weighing = Weighing(self._book, self._moment)
        if row is not None and (plan := weighing.plan(DOWNSTAGE, row) or weighing.plan(_WELL_DOWN, row)):
            self._take(plan)
            self._head = self._moment.tableau.heads[row]
        depth_m = self._head[1] + _ABOVE_M
        upstage = replace(UPSTAGE, where=lambda trial: trial.places[:, 1] > depth_m)
        for other in self._others():
            if self._moment.tableau.places[other, 1] < depth_m - _ABOVE_M / 2:
                if not (plan := Weighing(self._book, self._moment).plan(upstage, other)):
                    raise ArstageError("There is no room upstage for the others. Try focus by visual line.")
                facing = self._moment.house.facing(plan.placing.place, self._head)
                self._take(replace(plan, placing=replace(plan.placing, facing=facing)))

    def _by_actual_line(self) -> None:
        head = self._head if self._thing else None
        if not (plan := Weighing(self._book, self._moment).line(self._others(), head, least=1)):
            raise ArstageError(
                "There is no room there for a line of that many. Move the principal into the open first."
            )
        self._take(plan)

    def _by_turning(self) -> None:
        for count, row in enumerate(self._others()):
            now = self._moment.placings[self._moment.who[row]]
            bearing = facing_toward(self._head - now.place)
            facing = round(bearing - np.copysign(min(_CHEAT, abs(bearing)), bearing))
            turn, start_s = abs((facing - now.facing + 180) % 360 - 180), GROUP_GAP_S * count
            if now.posture != "stand" and turn > _OVER_THE_SHOULDER:
                now = replace(now, place=np.append(now.feet, now.place[2]), posture="stand")
                self._take(Proposal(RISE, row, now, 0.0), start_s)
            if now.posture == "stand" and turn > _LEAST_TURN:
                self._take(Proposal(_TURN_TO_LOOK, row, replace(now, facing=facing), 0.0), start_s)

    def _take(self, plan: Proposal, alone_s: float | None = None) -> None:
        def asked(each: Proposal) -> Proposal:
            reasons = self._reasons + tuple(reason for reason in each.reasons if reason.of_the_picture)
            return replace(each, weight=float(weight(100)), reasons=reasons, rest=tuple(map(asked, each.rest)))

        anchor = None if alone_s is None else self._writer.cue(alone_s - self._lead_s, early_s=self._lead_s)
        self._writer.place(self._moment, asked(plan), anchor=anchor)
        for each in (plan, *plan.rest):
            self._moment = self._moment.with_move(self._moment.who[each.row], each.way.phrase, each.placing)

    @property
    def _lead_s(self) -> float:
        return 1 + GROUP_GAP_S * len(self._others())

    def _look(self, in_step: bool) -> None:
        """Last in the list, since a turn or a cross ends any look before it."""
        moment, writer, rows = self._moment, self._writer, self._others()
        if rows:
            who = moment.who[rows[0] if moment.principal is None else moment.principal]
            lookers = tuple(moment.who[row] for row in rows)
            action = Attend(lookers=lookers, thing=self._thing, gap_s=GROUP_GAP_S if in_step else 0.15, steady=True)
            anchor = writer.cue(-self._lead_s, early_s=self._lead_s)
            if writer.moves and not in_step:
                anchor = ByMove(kind="with", move=writer.moves[-1].id, offset_s=0.5)
            writer.add(who, action, anchor, writer.why(LOOK, LOOK.doing, None, float(weight(100)), self._reasons))
