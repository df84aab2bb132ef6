"""What the apprentice remembers of the scene so far."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from arstage.apprentice.house import House
from arstage.apprentice.prompt_copy import NEVER_S, takes_the_body
from arstage.base.arrays import Floats
from arstage.blocking.beats import Beat, Placing
from arstage.blocking.moves import AtCharacter, Attend, Move, Watch

_A_NEW_SPOT_M, _A_STEP_OR_TWO_M = 0.6, 1.05
_BEFORE_THE_CURTAIN_S = 25.0  # whoever is discovered has not just arrived


@dataclass
class Past:
    """One person's, since they came on. Times are the scene's."""

    placing: Placing
    spot: Floats
    entered_s: float
    settled_s: float  # on this spot, in this posture
    left: tuple[Floats, ...] = ()  # their last few spots before it, the latest first
    haunt: tuple[Floats, float] | None = None  # where and when they began to stay within a step or two
    given_s: float = -NEVER_S  # when the script or the director last moved them
    directed_s: float = -NEVER_S  # when the director did
    turned_s: float = -NEVER_S  # on the spot
    wanted_s: float = -NEVER_S  # until when somebody else's given business is with them
    way: str = ""  # by which the apprentice put them there, if it did
    watching: str | None = None  # a character, or "" for anything else


class Memory:
    def __init__(self, house: House) -> None:
        self._house, self._now_s = house, 0.0
        self.pasts: dict[str, Past] = {}
        self.area_seconds = np.zeros(9)
        self.done_s: dict[str, float] = {}  # when each way of moving was last used
        self.walked_s = 0.0  # when the last walk, by anybody, ends
        self.cross: tuple[float, str, Floats, Floats] | None = None  # the last: when, who, from where and to where

    def observe(self, beat: Beat) -> None:
        """The stage as it now stands, and the moves that the apprentice was given."""
        self.see(beat.placings, beat.cue_s)
        self.note((move for move in beat.moves if not move.is_suggested and move.id not in beat.failed), beat.cue_s)

    def replay(self, beats: Iterable[Beat]) -> None:
        for beat in beats:
            self.observe(beat)
            self.note((move for move in beat.moves if move.is_suggested), beat.cue_s)

    def see(self, placings: Mapping[str, Placing], now_s: float) -> None:
        if placings:
            areas = self._house.areas(np.array([placing.place for placing in placings.values()]))
            self.area_seconds[areas] += max(now_s - self._now_s, 0)
        self._now_s = now_s
        self.pasts = {who: self._followed(who, placing) for who, placing in placings.items()}

    def note(self, moves: Iterable[Move], now_s: float) -> None:
        for move in moves:
            action, past = move.action, self.pasts.get(move.character)
            if move.why:
                self.done_s[move.why.way] = now_s
            if past and action.kind == "do" and takes_the_body(move) and not move.is_suggested:
                for other in (move.characters() - {move.character}) & self.pasts.keys():
                    self.pasts[other].wanted_s = past.placing.free_s
            if isinstance(action, Attend):
                for looker in (self.pasts[who] for who in action.lookers if who in self.pasts):
                    looker.watching = "" if action.thing else move.character
            elif past and isinstance(action, Watch):
                past.watching = action.target.character if isinstance(action.target, AtCharacter) else ""
            elif past and (takes_the_body(move) or action.kind == "relax") and action.kind != "aim":
                past.watching = None
                if action.kind == "face":
                    past.turned_s = now_s
                else:
                    past.way = move.why.way if move.why and move.is_suggested else ""
                if not move.is_suggested and (now_s or move.origin != "script" or action.kind != "stand"):
                    past.given_s = max(now_s, past.placing.free_s)
                    past.directed_s = past.directed_s if move.origin == "script" else past.given_s

    def _followed(self, who: str, placing: Placing) -> Past:
        if (past := self.pasts.get(who)) is None:
            self.walked_s = max(self.walked_s, placing.free_s)
            return Past(placing, placing.place, placing.free_s, placing.free_s or -_BEFORE_THE_CURTAIN_S)
        if placing is not past.placing:
            has_walked = math.dist(placing.place[:2], past.spot[:2]) > _A_NEW_SPOT_M
            if has_walked:
                self.walked_s, self.cross = (
                    max(self.walked_s, placing.free_s),
                    (self._now_s, who, past.spot, placing.place),
                )
                past.left, past.spot = (past.spot, *past.left[:2]), placing.place
            if has_walked or placing.posture != past.placing.posture:
                past.settled_s = placing.free_s
            was, since_s = past.haunt or (past.placing.place, past.entered_s)
            has_left = (
                math.dist(placing.place[:2], was[:2]) > _A_STEP_OR_TWO_M or placing.posture != past.placing.posture
            )
            past.haunt, past.placing = (placing.place, placing.free_s) if has_left else (was, since_s), placing
        return past
