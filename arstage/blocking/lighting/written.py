"""The playwright's light directions. Only a blackout that ends a scene is a cue, so that no scene is played unseen."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from arstage.blocking.lines import Line

_SPEED = r"(?:(?:very )?(?:slow|quick|sudden|gradual)(?:ly)? )?"
_DARK = r"(?:black ?out|black|darkness)"
_GOES_DARK = re.compile(
    rf"(?:a )?{_SPEED}(?:black ?out|fade ?out|fade to {_DARK}) "
    rf"|(?:the )?(?:stage )?lights {_SPEED}(?:fade {_SPEED}(?:out |away |down |to {_DARK} )?"
    rf"|(?:go |snap |dim )?{_SPEED}(?:out|down|off|to {_DARK}) ){_SPEED}"
)
_OF_LIGHT = re.compile(r"\b(?:black ?out|spotlight)\b|^(?:the )?(?:stage )?lights (?!an? |the |his |her )")


@dataclass(frozen=True)
class Blackout:
    line: str
    word: int
    fade_s: float


def closing_blackout(lines: Sequence[Line], with_moves: Collection[str | None]) -> Blackout | None:
    """The scene's last light direction, if it puts the lights out and nothing is said or done on a later line."""
    found = list(light_directions(lines))
    if not (found and _GOES_DARK.fullmatch(f"{found[-1][2]} ")):
        return None
    at, word, text = found[-1]
    line = lines[at]
    is_over = word >= len(line.words) and not any(later.words or later.id in with_moves for later in lines[at + 1 :])
    if not (is_over and any(earlier.words for earlier in lines)):
        return None
    is_a_fade = "fade" in text or "dim" in text or "down" in text
    fade_s = 6.0 if "slow" in text or "gradual" in text else 1.0 if "quick" in text else 3.0
    return Blackout(line.id, max(len(line.words), 1), fade_s * (is_a_fade or fade_s > 3))


def light_directions(lines: Sequence[Line]) -> Iterator[tuple[int, int, str]]:
    """Each one's line, how many words are spoken before it, and its own in lower case."""
    for at, line in enumerate(lines):
        spoken = 0
        for part in line.parts:
            spoken += len(part.text.split()) * (part.kind == "words")
            for sentence in re.split(r"[.;!]", part.text) if part.kind == "direction" else ():
                text = " ".join(re.findall(r"\w+", sentence.lower()))
                if _GOES_DARK.fullmatch(f"{text} ") or _OF_LIGHT.search(text):
                    yield at, spoken, text
