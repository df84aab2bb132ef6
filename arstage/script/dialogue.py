"""The body of a plain-text play as headings, speeches and directions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from arstage.script.draft import Division, Entry
from arstage.script.headings import Heading, heading_of
from arstage.script.label_shapes import Label
from arstage.script.lines import Line
from arstage.script.long_brackets import bracketed_singly
from arstage.script.names import PARTICLES, TITLES, name_words
from arstage.script.parts import SOUNDS_SPOKEN, STAGE_CALL, direction, joined, marks_used_in, parts_of, plain
from arstage.script.play import Part, Passage

_SHORTEST_WRAPPED_LINE = 56
_SET_APART = 12  # columns of space that mark a direction printed toward the right margin
_EXIT_AT_LINE_END = re.compile(r"(?:(?<=\S)\s{4,}(?=[A-Z][^!?]*$)|(?<=[.!?])\s+(?=Exit\b|Exeunt\b))([^\[\]]+)$")
_NARRATION = re.compile(
    r"(?:He|She|They|There|The|A|An|As|After|During|While|Meanwhile|Presently|Suddenly|At|When|In|Both|All|Pause"
    r"|Silence|Lights?|Blackout|Music|Sound|Beat)\b"
)
_QUOTED = re.compile(r"[\"\u201c][^\"\u201d]{0,200}[\"\u201d]")
_PAST_TENSE = re.compile(r"\b(?:was|were|had|said|did|shall|we|our|us)\b")


def entries_of(lines: list[Line], labels: dict[int, Label]) -> list[Entry]:
    reader = _Reader(lines, labels)
    for label, paragraph in bracketed_singly(list(_paragraphs(lines, labels))):
        if heading := paragraph[0].heading:
            reader.read_heading(heading, paragraph)
        elif label and not reader.in_notes:
            reader.start_speech(label, paragraph)
        else:
            reader.read_unlabelled(paragraph)
    reader.end_speech()
    return reader.entries


def _paragraphs(lines: list[Line], labels: dict[int, Label]) -> Iterator[tuple[Label | None, list[Line]]]:
    start = 0
    # As typed in a word processor: no blank lines and no wrapping, so each line is a paragraph.
    unspaced = sum(not lines[number].gap for number in labels) > len(labels) / 2
    line_by_line = unspaced and sum(line.text[0].islower() for line in lines) <= len(lines) / 100
    for number in range(1, len(lines)):
        line, above = lines[number], lines[number - 1]
        # An entrance on a line of its own is a paragraph, even where no blank line sets it off.
        entrance = STAGE_CALL.match(line.text) and line.indent > above.indent and above.text[-1] in ".!?]"
        heading_ended = above.heading and above.heading.kind != "setting" and len(above.text) < _SHORTEST_WRAPPED_LINE
        resumes = start not in labels and lines[start].indent - line.indent >= _SET_APART and line.text[0].isupper()
        typed = line_by_line and line.indent == above.indent and above.text[-1] in ".!?)]"
        if line.gap or line.heading or number in labels or entrance or heading_ended or resumes or typed:
            yield labels.get(start), lines[start:number]
            start = number
    if lines:
        yield labels.get(start), lines[start:]


class _Reader:
    def __init__(self, lines: list[Line], labels: dict[int, Label]) -> None:
        self.marks = marks_used_in("\n".join(line.text for line in lines))
        self.names = {word for label in labels.values() for word in name_words(label.name)} - PARTICLES - TITLES
        self.speeches_left = len(labels)
        opening_marks = [line.text.lstrip("_")[:1] for n, line in enumerate(lines) if line.gap and n - 1 not in labels]
        # Until a direction turns up without them, an edition that often has brackets round one is taken to always.
        self.always_brackets = sum(mark in "[(" for mark in opening_marks) > max(len(labels) / 25, 3)
        self.entries: list[Entry] = []
        self.label = ""
        self.parts: list[Part] = []
        self.indent = 0
        self.waiting: list[Part] = []  # directions under a speech, which belong inside it if it goes on
        self.has_words = self.in_notes = False
        self.lead_in = ""  # a bare `SCENE`, waiting for the paragraph that it introduces

    def read_heading(self, heading: Heading, paragraph: list[Line]) -> None:
        self.end_speech()
        more = " ".join(line.text for line in paragraph[1:])
        last = self.entries[-1] if self.entries else None
        if heading.kind == "prologue" and isinstance(last, Division) and last.kind == "act":  # the act's own
            self._divide(Division("scene", heading.text))
            self._add_direction(more)
        elif heading.kind in ("act", "prologue"):
            self._divide(Division("act", heading.text))
            if (inner := heading_of(heading.rest)) and inner.kind == "scene":
                self.read_heading(inner, paragraph)
            else:
                self._add_direction(f"{heading.rest} {more}")
        elif heading.kind == "scene":
            place = plain(f"{heading.rest} {more}")
            is_title = len(place) < 120 and not re.search(r"[\[(]|\bEnter\b", place)
            self._divide(Division("scene", f"{heading.text}. {place}" if place and is_title else heading.text))
            self._add_direction("" if is_title else place)
        elif heading.kind == "setting" and not more and len(heading.text.split()) == 1 and not self.lead_in:
            self.lead_in = heading.text.rstrip(".:") + ": "
        else:
            self.in_notes = self.in_notes or (heading.kind == "notes" and heading.text.lower().startswith("foot"))
            self._add_direction(f"{paragraph[0].text} {more}")

    def start_speech(self, label: Label, paragraph: list[Line]) -> None:
        self.end_speech()
        self._add_direction("")
        self.label, self.indent = label.name, paragraph[-1].indent
        self.speeches_left -= 1
        if label.rest:
            text = _flowed(paragraph, label.rest)
        else:
            text = _flowed(paragraph[1:], paragraph[1].text) if paragraph[1:] else ""
        self._say(parts_of(text, self.marks))

    def read_unlabelled(self, paragraph: list[Line]) -> None:
        text = _flowed(paragraph, paragraph[0].text)
        if not self.label:
            self._add_direction(" ".join(line.text for line in paragraph))
            return
        parts = parts_of(text, self.marks)
        words = " ".join(part.text for part in parts if part.kind == "words")
        if not self.has_words and not self.waiting and (words or not self.parts):
            self.indent = paragraph[-1].indent
            self._say(parts)
        elif not words:
            self.waiting += parts
        elif self._is_direction(paragraph, text, words):
            self.waiting.append(_whole_direction(" ".join(line.text for line in paragraph)))
        else:
            self._say(parts)

    def end_speech(self) -> None:
        if self.label:
            self.entries.append(Passage(tuple(joined(self.parts)), label=self.label))
        self.entries += [Passage((part,)) for part in self.waiting]
        self.label, self.parts, self.waiting, self.has_words = "", [], [], False

    def _say(self, parts: list[Part]) -> None:
        self.parts += self.waiting + parts
        self.waiting = []
        self.has_words = self.has_words or any(part.kind == "words" for part in parts)

    def _divide(self, division: Division) -> None:
        self._add_direction("")
        self.entries.append(division)
        self.in_notes = False

    def _add_direction(self, text: str) -> None:
        part = _whole_direction(text)
        if self.lead_in:
            part, self.lead_in = direction(self.lead_in + part.text), ""
        if any(c.isalnum() for c in part.text):
            self.entries.append(Passage((part,)))

    def _is_direction(self, paragraph: list[Line], text: str, words: str) -> bool:
        """Of a paragraph with no label and no closed brackets round it, which may also be more of the speech."""
        has_entrance = text[0] not in "[(" and "\n" not in text and re.search(r"\. (?:Re-e|E)nter ", words[:120])
        if (STAGE_CALL.match(plain(text)) or has_entrance) and not re.search("[!?]", text):
            return True
        if signs := len(SOUNDS_SPOKEN.findall(_QUOTED.sub("", words) or words)):
            return self._is_essay(text, signs)
        if text[0] in "[(_" and (text[0] != "_" or "\n" not in text):
            return not re.match(r"_?[\[(][^\])]*[\])]", text)
        if text.isupper() or (text.rstrip("._")[-1:] == "]" and "[" not in text):
            return True
        named = [word for word in re.findall(r"\w+", words) if word[0].isupper() and self.names & set(name_words(word))]
        at_margin = paragraph[0].indent - self.indent >= _SET_APART and len(paragraph) < 3
        if at_margin or any(word.isupper() and len(word) > 2 for word in named):
            self.always_brackets = False
            return True
        if paragraph[0].indent > self.indent and "\n" not in text and _NARRATION.match(words):
            return True
        if self.always_brackets or "\n" in text or text[0] in "\"'\u201c\u2018" or _PAST_TENSE.search(words[:120]):
            return False
        return bool(_NARRATION.match(words)) or any(word in named for word in re.findall(r"\w+", words[:40])[:3])

    def _is_essay(self, text: str, signs_of_speech: int) -> bool:
        """Some authors address the reader in long descriptions, or follow the last curtain with pages of prose."""
        if len(text) < 400 or "\n" in text:
            return False
        if self.waiting and not self.speeches_left:
            return True
        return signs_of_speech * 300 < len(text) and bool(self.waiting or _NARRATION.match(text))


def _whole_direction(text: str) -> Part:
    text = plain(re.sub(r"\[\d+\]|[\[\]{}]", "", text))
    if text.startswith("(") and ")" not in text.rstrip(".)"):
        text = text[1:].replace(")", "")
    elif text.endswith(")") and "(" not in text:  # the last of several paragraphs in one pair
        text = text[:-1]
    return direction(text)


def _flowed(paragraph: list[Line], first_text: str) -> str:
    """One text, in which only verse keeps its line breaks. Unbracketed exits at the margin get their brackets."""
    paragraph = [replace(paragraph[0], text=first_text.rjust(len(paragraph[0].text))), *paragraph[1:]]
    capitals = [line.text.lstrip("'\"_[(\u2018\u2019\u201c-")[:1].isupper() for line in paragraph[1:]]
    all_verse = len(capitals) > 1 and all(capitals)
    pieces = [_bracket_exit(first_text)]
    for (above, line), capital in zip(pairwise(paragraph), capitals, strict=True):
        is_verse = all_verse or (capital and above.indent + len(above.text) < _SHORTEST_WRAPPED_LINE)
        is_exit = line is paragraph[-1] and re.match(r"Exit\b|Exeunt\b", line.text) and above.text[-1] in ".!?"
        pieces += ["\n" if is_verse else " ", f"[{line.text.rstrip(']')}]" if is_exit else _bracket_exit(line.text)]
    return "".join(pieces)


def _bracket_exit(text: str) -> str:
    if ("Ex" in text or "    " in text) and len(text) < 200 and not re.search(r"[\[(]", text):
        return _EXIT_AT_LINE_END.sub(lambda end: end[0] if SOUNDS_SPOKEN.search(end[1]) else f" [{end[1]}]", text)
    return text
