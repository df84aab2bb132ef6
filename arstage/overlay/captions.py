"""The dialogue, written across the foot of a picture."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from arstage.base.arrays import Picture
from arstage.base.character_map import has_character
from arstage.base.fonts import fallback_fonts, main_font

_HEIGHT_SHARE, _WIDTH_SHARE, _FROM_THE_FOOT = 1 / 30, 0.9, 0.09
_BACKING = 0.35  # how much of the picture shows behind the words
# Chinese and Japanese have no spaces, and break after any character that no closing mark follows.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f" ?(?:[{_UNSPACED}][^\\w ]*|[^ {_UNSPACED}]+)")
_RIGHT_TO_LEFT = {"R": True, "AL": True, "L": False, "EN": False, "AN": False}  # by Unicode's class; others follow
_MIRRORED = str.maketrans("()[]", ")(][")

_Run = tuple[str, ImageFont.FreeTypeFont, Literal["rtl"] | None]


def draw_caption(picture: Picture, text: str) -> None:
    height, width = picture.shape[:2]
    ink = lettering(text, max(round(height * _HEIGHT_SHARE), 9), round(width * _WIDTH_SHARE))[:height, :width]
    top, left = max(round(height * (1 - _FROM_THE_FOOT)) - len(ink), 0), (width - ink.shape[1]) // 2
    behind = picture[top : top + len(ink), left : left + ink.shape[1]]
    behind[:] = cv2.addWeighted(behind, _BACKING, ink, 1, 0)


@lru_cache(maxsize=4)
def lettering(text: str, size_px: int, widest_px: int) -> Picture:
    """White on black."""
    text = unicodedata.normalize("NFC", text)
    face, lines = _Face([main_font(), *fallback_fonts(text)], size_px), []
    for paragraph in text.splitlines():
        lines.append("")
        for word in _WORD.findall(" ".join(paragraph.split())):
            if lines[-1] and face.width(lines[-1] + word) > widest_px - size_px:
                lines.append("")
            lines[-1] = (lines[-1] + word).strip()
    row_px, widths = round(1.3 * size_px), [face.width(line) for line in lines]
    image = Image.new("RGB", (round(max(widths)) + size_px, row_px * len(lines) + size_px // 3))
    first_baseline = size_px // 5 + _font(main_font(), size_px).getmetrics()[0]
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        left = (image.width - width) / 2
        for run, font, direction in face.runs(line):
            at = (left, first_baseline + row * row_px)
            ImageDraw.Draw(image).text(at, run, font=font, anchor="ls", direction=direction)
            left += font.getlength(run, direction=direction)
    return np.asarray(image)


class _Face:
    """Several fonts as one: each character is set in the first that has it."""

    def __init__(self, fonts: list[Path], size_px: int) -> None:
        self._fonts, self._size_px = fonts, size_px

    def width(self, line: str) -> float:
        return sum(font.getlength(run, direction=direction) for run, font, direction in self.runs(line))

    def runs(self, line: str) -> list[_Run]:
        """From left to right, each with its direction as Pillow takes it."""
        if len(self._fonts) == 1:
            return [(line, _font(self._fonts[0], self._size_px), None)]
        spans = []
        line_is_backward, directions = _directions(line)
        for backward, span in groupby(zip(line, directions, strict=True), itemgetter(1)):
            runs = [
                self._run(path, "".join(run), backward)
                for path, run in groupby(map(itemgetter(0), span), self._font_for)
            ]
            spans.append(runs[::-1] if backward else runs)
        return [run for span in (spans[::-1] if line_is_backward else spans) for run in span]

    def _font_for(self, character: str) -> Path:
        return next((font for font in self._fonts if has_character(font, character)), self._fonts[0])

    def _run(self, path: Path, text: str, backward: bool) -> _Run:
        font = _font(path, self._size_px)
        if backward and font.layout_engine == ImageFont.Layout.BASIC:  # without FriBiDi, Pillow only goes rightward
            return text[::-1].translate(_MIRRORED), font, None
        return text, font, "rtl" if backward else None


def _directions(line: str) -> tuple[bool, list[bool]]:
    """Whether the line, and each character, goes from right to left: the core of Unicode's bidirectional rules."""
    own = [_RIGHT_TO_LEFT.get(unicodedata.bidirectional(character)) for character in line]
    overall = next((direction for direction in own if direction is not None), False)
    resolved: list[bool] = []
    for index, direction in enumerate(own):
        if direction is None:
            before = resolved[-1] if resolved else overall
            after = next((later for later in own[index:] if later is not None), overall)
            direction = before if before == after or unicodedata.combining(line[index]) else overall
        resolved.append(direction)
    return overall, resolved


@lru_cache(maxsize=16)
def _font(path: Path, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size_px)
