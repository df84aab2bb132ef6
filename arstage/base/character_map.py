"""Which characters a font has, from the `cmap` table of the OpenType specification.

Pillow cannot tell, and fontTools names every glyph first, which is slow for a Chinese font.
"""

import struct
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

_END = 0x40000  # beyond the last of the ideographs
_UNICODE_MAPS = ((3, 10), (0, 4), (3, 1), (0, 3), (0, 2), (0, 1), (0, 0))  # platform and encoding, the widest first
_OUTLINES = {b"glyf", b"CFF ", b"CFF2"}
_PICTURES = {b"CBDT", b"sbix"}  # emoji, which come in a few fixed sizes


def has_character(font: Path, character: str) -> bool:
    """Of a collection, the first font counts. One that is missing, damaged or not scalable has nothing."""
    present = _characters(font)
    return ord(character) < len(present) and bool(present[ord(character)])


@cache
def _characters(font: Path) -> NDArray[np.bool_]:
    try:
        with font.open("rb") as file:
            return _decode(_read_table(file))
    except (OSError, struct.error, ValueError, LookupError):
        return np.zeros(0, bool)


def _read_table(file: BinaryIO) -> bytes:
    header = file.read(16)
    start = struct.unpack_from(">I", header, 12)[0] if header.startswith(b"ttcf") else 0
    file.seek(start)
    (count,) = struct.unpack(">4xH6x", file.read(12))
    tables = {tag: (offset, size) for tag, offset, size in struct.iter_unpack(">4s4xII", file.read(16 * count))}
    if _OUTLINES.isdisjoint(tables) or not _PICTURES.isdisjoint(tables):
        raise ValueError("not a scalable font")
    offset, size = tables[b"cmap"]
    file.seek(offset)
    return file.read(min(size, 10_000_000))


def _decode(table: bytes) -> NDArray[np.bool_]:
    (count,) = struct.unpack_from(">2xH", table)
    offsets = {(platform, code): at for platform, code, at in struct.iter_unpack(">HHI", table[4 : 4 + 8 * count])}
    present = np.zeros(_END, bool)
    for start in (offsets[key] for key in _UNICODE_MAPS if key in offsets):
        (layout,) = struct.unpack_from(">H", table, start)
        if layout == 12:
            (groups,) = struct.unpack_from(">I", table, start + 12)
            for first, last in struct.iter_unpack(">II4x", table[start + 16 : start + 16 + 12 * groups]):
                present[first : last + 1] = True
            break
        if layout == 4:
            _mark_segments(np.frombuffer(table, ">u2", (len(table) - start) // 2, start), present)
            break
    return present


def _mark_segments(words: NDArray[np.uint16], present: NDArray[np.bool_]) -> None:
    count = int(words[3]) // 2
    lasts, firsts, jumps = (words[at : at + count].tolist() for at in (7, 8 + count, 8 + 3 * count))
    for index, (first, last, jump) in enumerate(zip(firsts, lasts, jumps, strict=True)):
        if first == 0xFFFF:  # the end mark
            break
        at = 8 + 3 * count + index + jump // 2  # a jump leads to a list of glyphs, with gaps
        present[first : last + 1] = words[at : at + last + 1 - first] != 0 if jump else True
