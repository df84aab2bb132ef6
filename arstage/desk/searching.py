"""Finds words anywhere in the play: in its speeches, speakers and directions, and in the director's notes."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from arstage.base.text import folded
from arstage.blocking.lines import Line
from arstage.show.show import Show

_WORDS_BEFORE, _WORDS_SHOWN = 3, 14


@dataclass(frozen=True)
class Hit:
    scene: int
    line: Line
    number: int | None  # of a speech, in its scene

    def excerpt(self, query: str) -> str:
        words, wanted = _text(self.line).split(), plain(query)
        starts = (at for at in range(len(words)) if plain(" ".join(words[at : at + 8])).find(wanted) in range(9))
        first = max(next(starts, 0) - _WORDS_BEFORE + 1, 0)
        return "…" * bool(first) + " ".join(words[first : first + _WORDS_SHOWN])


def search(show: Show, query: str) -> list[Hit]:
    """A number also finds the line that has it, in each scene."""
    wanted, hits = plain(query), list[Hit]()
    for scene, played in enumerate(show.document.scenes if wanted else (), 1):
        number = 0
        for line in played.lines:
            number += bool(line.label)
            if wanted in plain(f"{line.label} {_text(line)}") or (line.label and wanted == str(number)):
                hits.append(Hit(scene, line, number if line.label else None))
    return hits


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """With no case, accents or punctuation, so that `handbag` finds `hand-bag`."""
    spaced = re.sub(r"--|[\u2013\u2014]", " ", unicodedata.normalize("NFKD", folded(text)))
    return " ".join(re.sub(r"[^\w\s]|_", "", spaced).split())


def _text(line: Line) -> str:
    return " ".join((*(part.text for part in line.parts), line.directors_note))
