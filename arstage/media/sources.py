"""From what the user typed as SOURCE to the right kind of source."""

import re
from pathlib import Path

from arstage.media.mirror import PREFIX, flipped
from arstage.media.pictures import NUMBER_FIELD, STILL_SUFFIXES, PictureSequence, Still
from arstage.media.source import Source
from arstage.media.video import Stream, VideoFile
from arstage.media.webcam import Webcam


def open_source(text: str) -> Source:
    """A camera's number, a stream's URL, a numbered image pattern, a still or a video. Call on the main thread."""
    if text.startswith(PREFIX):
        return flipped(open_source(text.removeprefix(PREFIX)))
    if re.fullmatch(r"[0-9]{1,3}", text):
        return Webcam(int(text))
    if re.match(r"[A-Za-z][A-Za-z0-9+]+://", text):
        return Stream(text)
    path = Path(text)
    if NUMBER_FIELD.search(path.name) and not path.exists():
        return PictureSequence(path)
    return Still(path) if path.suffix.lower() in STILL_SUFFIXES else VideoFile(path)


def source_path(text: str) -> Path:
    """The file that a SOURCE may name, so that no output overwrites it."""
    return source_path(text.removeprefix(PREFIX)) if text.startswith(PREFIX) else Path(text)
