"""One pair of brackets round several paragraphs."""

import re
from dataclasses import replace

from arstage.script.label_shapes import Label
from arstage.script.lines import Line

Paragraph = tuple[Label | None, list[Line]]

_CLOSERS = {"(": ")", "[": "]"}
_BRACKET = re.compile(r"[\[\]()]")
_SURELY_SPOKEN = re.compile(r"[!?]|\bI\b(?!\.)")  # a description may well say `you`
_MOST_PARAGRAPHS = 12


def bracketed_singly(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Under a speech, each gets a pair of its own. A bracket that no later paragraph closes is left as it is."""
    found, under_a_speech = list(paragraphs), False
    for first in range(len(found) - 1):
        label, lines = found[first]
        under_a_speech = not lines[0].heading and (under_a_speech or label is not None)
        if not under_a_speech or found[first + 1][0] or not (opener := _left_open(_text(lines))):
            continue
        closer, last = _CLOSERS[opener], _closing_paragraph(found, first, _CLOSERS[opener])
        for at in range(first, last + 1) if last else ():
            found[at] = _wrapped(found[at], opener * (at > first), closer * (at < last))
    return found


def _text(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def _left_open(text: str) -> str:
    last = _BRACKET.findall(text)[-1:]
    return last[0] if last and last[0] in _CLOSERS else ""


def _closing_paragraph(paragraphs: list[Paragraph], first: int, closer: str) -> int:
    """0 if there is none."""
    for at, (label, lines) in enumerate(paragraphs[first + 1 : first + _MOST_PARAGRAPHS], first + 1):
        text = _text(lines)
        mark = _BRACKET.search(text)
        if label or lines[0].heading or _SURELY_SPOKEN.search(text, 0, mark.start() if mark else len(text)):
            return 0
        if mark:
            return at if mark[0] == closer else 0
    return 0


def _wrapped(paragraph: Paragraph, before: str, after: str) -> Paragraph:
    label, lines = paragraph[0], list(paragraph[1])
    lines[0] = replace(lines[0], text=before + lines[0].text)
    lines[-1] = replace(lines[-1], text=lines[-1].text + after)
    return replace(label, rest=label.rest + after) if label and len(lines) == 1 else label, lines
