"""Runs a scene's cues. The light is a pure function of time.

Each lamp fades by itself, and obeys the latest cue that names it, from wherever an earlier fade had got to.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from arstage.base.arrays import Floats
from arstage.blocking.company import Company, Impossible
from arstage.blocking.lighting.aiming import Pool, beam_of, followed, pools_of
from arstage.blocking.lighting.cues import PLAIN, Lamp, LampKey, LightCue, plain_state, state_after
from arstage.stage.gels import GAMMA, GELS
from arstage.stage.lamps import Beam, StageLight, Triple

_OUT = 0.004  # a level that would not change an eight-bit picture

Locate = Callable[[LightCue, str], Floats | None]  # where a character's spot is for a cue, (2,)


@dataclass(frozen=True, eq=False)
class _Fade:
    start_s: float
    seconds: float
    first: Floats  # red, green and blue as they look, and the width in metres
    last: Floats

    def at(self, time_s: float) -> Floats:
        if time_s >= self.start_s + self.seconds:
            return self.last
        share = (time_s - self.start_s) / self.seconds
        return self.first + (self.last - self.first) * (share + share * share * (3 - 2 * share)) / 2


@dataclass(eq=False)
class _Dimmer:
    lamp: Lamp
    pools: tuple[Pool, ...]
    preset: Floats
    fades: list[_Fade] = field(default_factory=list)

    def at(self, time_s: float) -> Floats:
        latest = bisect_right(self.fades, time_s, key=lambda fade: fade.start_s)
        return self.fades[latest - 1].at(time_s) if latest else self.preset

    def fade(self, start_s: float, seconds: float, last: Floats) -> None:
        self.fades.append(_Fade(start_s, seconds, self.at(start_s), last))

    def put_out(self, start_s: float, seconds: float) -> None:
        self.fade(start_s, seconds, self.at(start_s) * (0, 0, 0, 1))


class Board:
    def __init__(self, cues: Sequence[LightCue], times_s: Mapping[str, float], company: Company, locate: Locate):
        """`times_s` are by the cue's id. A cue with none is left out."""
        self.times_s, self._company, self._locate = times_s, company, locate
        self.pools: dict[str, dict[LampKey, tuple[Pool, ...]]] = {}  # by cue: of each lamp that is on after it
        self.remarks: dict[str, str] = {}  # on each cue that cannot light all that it names
        cues = sorted((cue for cue in cues if cue.id in times_s), key=lambda cue: times_s[cue.id])
        self.end_s = max((times_s[cue.id] + cue.fade_s for cue in cues), default=0.0)
        self._general = _Dimmer(PLAIN, (), _setting(PLAIN, ()) * (not (cues and opens_from_black(cues[0]))))
        self._dimmers: list[_Dimmer] = []
        self._lit: dict[LampKey, _Dimmer] = {}
        state = plain_state()
        for cue in cues:
            state, start_s = state_after([cue], state), times_s[cue.id]
            for key in [key for key in self._lit if key not in state]:
                self._lit.pop(key).put_out(start_s, cue.fade_s)
            for lamp in (state[lamp.key] for lamp in cue.lamps if lamp.key in state):
                if dimmer := self._general if lamp.kind == "general" else self._dimmer_for(cue, lamp):
                    dimmer.fade(start_s, cue.fade_s, _setting(lamp, dimmer.pools))
            self.pools[cue.id] = {key: dimmer.pools for key, dimmer in self._lit.items()}

    def light_at(self, time_s: float) -> StageLight:
        time_s, beams = max(time_s, 0.0), list[Beam]()
        for dimmer in self._dimmers:
            *colour, width_m = dimmer.at(time_s).tolist()
            if max(colour) < _OUT:
                continue
            lamp, pools, share = dimmer.lamp, dimmer.pools, 1.0
            if lamp.kind == "follow":
                if not (found := followed(self._company, lamp.character or "", time_s)):
                    continue
                pools, share = found[:1], found[1]
            stage = self._company.ground.stage
            beams += [beam_of(lamp, pool, stage, width_m, linear(colour, share)) for pool in pools]
        return StageLight(linear(self._general.at(time_s).tolist()), tuple(beams))

    def _dimmer_for(self, cue: LightCue, lamp: Lamp) -> _Dimmer | None:
        """A lamp that has a new place or angle is another lamp, and the two cross-fade."""
        who, old = lamp.character, self._lit.get(lamp.key)
        try:
            place = self._locate(cue, who) if who else None
            if who and place is None:
                raise Impossible(f"{self._company.cast[who].name} is not on stage then, or later in the scene.")
            pools = pools_of(lamp, self._company, place)
        except Impossible as error:
            self.remarks[cue.id] = f"{self.remarks.get(cue.id, '')} {error}".strip()
            return old
        if old:
            is_in_place = lamp.kind == "follow" or np.allclose(old.pools[0].floor, pools[0].floor, atol=0.2)
            if is_in_place and (old.lamp.angle or "front") == (lamp.angle or "front"):
                return old
            old.put_out(self.times_s[cue.id], cue.fade_s)
        self._lit[lamp.key] = new = _Dimmer(lamp, pools, _setting(lamp, pools) * (0, 0, 0, 1))
        self._dimmers.append(new)
        return new


def opens_from_black(first: LightCue) -> bool:
    """A scene does if its first cue is on its very start, and brings up the general light."""
    return first.is_on_the_start and any(lamp.kind == "general" and lamp.level for lamp in first.lamps)


def linear(colour: Sequence[float], level: float = 1.0) -> Triple:
    red, green, blue = ((share * level) ** GAMMA for share in colour[:3])
    return red, green, blue


def _setting(lamp: Lamp, pools: Sequence[Pool]) -> Floats:
    width_m = lamp.width_m or (pools[0].width_m if pools else 0.0)
    return np.append(np.multiply(GELS[lamp.gel or "white"], lamp.level), width_m)
