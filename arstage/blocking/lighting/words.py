"""The words of a typed light cue."""

from collections.abc import Mapping
from typing import Any, TypeVar

from arstage.blocking.grammar.tokens import Phrases, words_of
from arstage.blocking.lighting.cues import LampKind
from arstage.stage.gels import GELS

Meaning = TypeVar("Meaning")

_KINDS: dict[str, LampKind] = {
    "lights, light, lighting, lx, general, general light": "general",
    "wash, washes": "wash",
    "spot, spots, spotlight, spotlights, spot light, special, specials": "spot",
    "follow spot, follow spots, followspot, followspots": "follow",
}
_SETTINGS: dict[str, dict[str, Any]] = {
    "blackout, black out, dbo": {"level": 0.0, "clears": True},
    "fade to black, fade to darkness": {"level": 0.0, "clears": True, "fades": True},
    "snap to black, cut to black": {"level": 0.0, "clears": True, "fade_s": 0.0},
    "fade in, fades in": {"level": 1.0, "fades": True},
    "restore, restored, normal": {"level": 1.0, "gel": "white", "clears": True},
    "out, off, down, black, darkness, kill, lose": {"level": 0.0},
    "up, full, bright, rise, rises": {"level": 1.0},
    "half": {"level": 0.5},
    "dim, dims, low, faint": {"level": 0.4},
    "fade, fades, crossfade, cross fade": {"fades": True},
    "snap, snaps, suddenly, at once": {"fade_s": 0.0},
    "quick, quickly, fast": {"fade_s": 1.0},
    "slow, slowly, gradually": {"fade_s": 6.0},
    "at the end, at the end of the line, at the end of the speech": {"at_the_end": True},
    "follows, following": {"follows": True},
    "tight, narrow, small": {"width_m": 1.4},
    "wide, large, big": {"width_m": 4.5},
    "from the front": {"angle": "front"},
    "from the left, from left, from stage left": {"angle": "left"},
    "from the right, from right, from stage right": {"angle": "right"},
    "from the back, from behind, from upstage": {"angle": "back"},
    "from above, from the top, overhead": {"angle": "top"},
    "cool": {"gel": "cold"},
    "violet": {"gel": "purple"},
    "dark blue": {"gel": "deep blue"},
    "meanwhile, the, a, an, all, to, at, in, back": {},
    "go, goes, come, comes, bring, take, turn, turns, put, add, change": {},
    "%, percent, per cent, :, everywhere, over the whole stage, on the whole stage, the whole stage": {},
    **{gel: {"gel": gel} for gel in GELS},
}


def _phrases(table: Mapping[str, Meaning]) -> Phrases[Meaning]:
    phrases: Phrases[Meaning] = Phrases(optional=())
    for alike, meaning in table.items():
        for phrase in alike.split(", "):
            phrases.add(words_of(phrase), meaning)
    return phrases


KINDS, SETTINGS = _phrases(_KINDS), _phrases(_SETTINGS)
KNOWN = [phrase for alike in (*_KINDS, *_SETTINGS) for phrase in alike.split(", ")]
