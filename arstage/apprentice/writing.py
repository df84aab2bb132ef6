"""Writes a beat's decisions down as moves, each with its cue and its reasons."""

import hashlib
import math
from collections.abc import Sequence
from random import Random

from arstage.apprentice.engine.certainty import whole
from arstage.apprentice.moment import Moment
from arstage.apprentice.ways import ARRIVAL, COUNTER, Way
from arstage.apprentice.weighing import Proposal
from arstage.base.arrays import Floats
from arstage.blocking.moves import (
    Action,
    Aim,
    AtPiece,
    AtPoint,
    AtStart,
    ByMove,
    Cross,
    Do,
    Face,
    Move,
    OnLine,
    Rise,
    Toward,
)
from arstage.blocking.reasons import Reason, Why
from arstage.blocking.telling import position_name

Anchor = AtStart | ByMove | OnLine
GROUP_GAP_S = 0.45  # between one of a group's setting off and the next
_INTO_THE_LINE_S, _TURN_S, _SITTING_S, _WALKING_S_PER_M = 0.4, 1.3, 2.0, 1.0
_LONGEST_LEAD_S = 6.0


class Writer:
    """For one beat. `moves` are in the order in which they must be played."""

    def __init__(self, moment: Moment, stamp: str, kept: bool = False) -> None:
        """Ids are made from `stamp`, so that blocking the same scene again gives the very same moves."""
        self._moment, self._stamp, self._kept = moment, stamp, kept
        self.moves: list[Move] = []
        self._last_of: dict[Way, Move] = {}
        self._leader: Move | None = None  # the latest walk

    def cue(self, offset_s: float = 0.0, arrive: bool = False, early_s: float = 0.0) -> Anchor:
        """Only the start of a speech can be foreseen. Anywhere else, what would come `early_s` before it is on it."""
        beat, is_foreseen = self._moment.beat, bool(self._moment.speech) and not self._moment.beat.word
        offset_s = round(
            max(offset_s, -beat.cue_s + offset_s + early_s) if is_foreseen else max(offset_s + early_s, 0), 2
        )
        if beat.line:
            return OnLine(line=beat.line.id, word=beat.word, offset_s=offset_s, arrive=arrive and is_foreseen)
        return ByMove(kind="after", move=beat.moves[-1].id, offset_s=offset_s) if beat.moves else AtStart()

    def place(
        self, moment: Moment, proposal: Proposal, beaten: Sequence[str] = (), anchor: Anchor | None = None
    ) -> None:
        """`moment` is as it was before this proposal, and any that go with it."""
        for each in (proposal, *proposal.rest):
            who, way = moment.who[each.row], each.way
            doing, other = doing_of(moment, each)
            why = self.why(way, doing, other, each.weight, each.reasons, beaten)
            move = self.add(who, self._action(who, each), anchor or self._anchor(moment, each, proposal), why)
            self._last_of[way] = move
            self._leader = self._leader if way is COUNTER else move

    def add(self, who: str, action: Action, anchor: Anchor, why: Why) -> Move:
        beat = self._moment.beat
        seed = f"{self._stamp} {beat.line and beat.line.id} {beat.word} {len(self.moves)} {who} {why.way}"
        move_id = f"move-{hashlib.sha256(seed.encode()).hexdigest()[:12]}"
        self.moves.append(Move(id=move_id, character=who, action=action, anchor=anchor, origin="apprentice", why=why))
        return self.moves[-1]

    def why(
        self,
        way: Way,
        doing: str,
        other: str | None,
        weight: float,
        reasons: Sequence[Reason],
        beaten: Sequence[str] = (),
    ) -> Why:
        fields = {"certainty": whole(weight), "reasons": tuple(reasons), "beat": tuple(beaten), "kept": self._kept}
        return Why.model_validate({"way": way.phrase, "doing": doing, "other": other, **fields})

    def _action(self, who: str, proposal: Proposal) -> Action:
        placing, way = proposal.placing, proposal.way
        if way is ARRIVAL:
            return Aim(place=point_at(placing.place), facing=placing.facing)
        if proposal.berth:
            return Do(business="sit", target=AtPiece(piece=proposal.berth.piece), near=point_at(proposal.berth.stand))
        if way.kind == "turn":
            return Face(target=Toward(degrees=placing.facing))
        if way.kind == "rise":
            return Rise()
        moment, habit = self._moment, self._moment.habit(who)
        luck = Random(f"{moment.copy.names[who]} {moment.at} {moment.beat.word}").random()
        gait = habit.gait if luck < habit.gait_share else "walk"
        return Cross(place=point_at(placing.place), facing=placing.facing, gait=gait)

    def _anchor(self, moment: Moment, proposal: Proposal, first: Proposal) -> Anchor:
        way, before = proposal.way, self._last_of.get(proposal.way)
        if way is ARRIVAL:
            return self.cue() if moment.beat.line else AtStart()
        if before and (way.together or way.kind == "turn"):
            return ByMove(kind="with", move=before.id, offset_s=GROUP_GAP_S)
        if way is COUNTER:
            return ByMove(kind="with", move=self._leader.id, offset_s=1.2) if self._leader else self.cue(1.2)
        if way.kind == "turn":
            return self.cue(-_TURN_S)
        if way.on_the_line and moment.is_principal[proposal.row]:
            return self.cue(_INTO_THE_LINE_S * (way.kind != "rise") - 0.8 * (way.kind == "rise"))
        if way.together or way.kind != "walk":
            group = (first, *first.rest)
            longest_m = max(math.dist(each.placing.place, moment.tableau.places[each.row]) for each in group)
            lead_s = 1 + _WALKING_S_PER_M * longest_m + GROUP_GAP_S * len(first.rest) + _SITTING_S * (way.kind == "sit")
            return self.cue(-min(lead_s, _LONGEST_LEAD_S))
        return self.cue(arrive=True)


def doing_of(moment: Moment, proposal: Proposal) -> tuple[str, str | None]:
    """The move in words, and the other person whom they name."""
    way, placing, partner = proposal.way, proposal.placing, moment.partners[proposal.row]
    where = position_name(placing.facing) if way.kind == "turn" else moment.house.stage.area_at(placing.place[:2])
    where = f"the {proposal.berth.piece}" if proposal.berth else where
    other = moment.who[partner] if partner >= 0 and "{other}" in way.doing else None
    return way.doing.replace("{where}", where).replace("{other}", "{other}" if other else "the focus"), other


def in_words(moment: Moment, proposal: Proposal) -> str:
    (doing, other), names = doing_of(moment, proposal), moment.copy.names
    return f"{names[moment.who[proposal.row]]} {doing.replace('{other}', names.get(other or '', ''))}"


def point_at(place: Floats) -> AtPoint:
    return AtPoint(x=round(float(place[0]), 2), y=round(float(place[1]), 2))
