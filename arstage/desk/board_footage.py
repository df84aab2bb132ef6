"""Measures a lens from photographs or videos of a board."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from arstage.base.arrays import Picture
from arstage.base.errors import ArstageError
from arstage.base.progress import Progress, go_on, unwatched
from arstage.base.text import counted
from arstage.media.pictures import NUMBER_FIELD, STILL_SUFFIXES, PictureSequence, read_picture
from arstage.media.source import Source
from arstage.media.video import VideoFile
from arstage.registration.boards import LEAST_SIDE, Board, BoardFinder, BoardView
from arstage.registration.lens_fit import LensFit, fit_lens

_MOST_FRAMES = 120  # looked at in one video
_MIRRORED = (
    "The picture is mirrored. Turn off mirroring in the camera's own settings. "
    "Or flip it, by giving the name as in: arstage calibrate flip:NAME"
)
_SAMPLES = 3  # pictures in which to look for the reason that no board was found


def pictures_in(folder: Path) -> list[Path]:
    found = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in STILL_SUFFIXES)
    if not found:
        raise ArstageError(f"There are no JPEG or PNG pictures in {folder}. Give the board's photographs or its video.")
    return found


def measure_lens(
    paths: Sequence[Path], board: Board, progress: Progress = unwatched, flips: bool = False
) -> tuple[LensFit, list[str]]:
    """The lens, and what to tell the user. A path is a picture, a numbered pattern or a video."""
    inputs = [_opened(path) for path in paths]
    counts = [1 if isinstance(each, Path) else len(_numbers(each)) for each in inputs]
    finder, views, samples, looked = BoardFinder(board), list[BoardView](), list[Picture](), 0
    for looked, taken in enumerate(_pictures(inputs), 1):
        picture = taken[:, ::-1].copy() if flips else taken
        go_on(progress, looked - 1, max(sum(counts), looked))
        if view := finder.find(picture):
            views.append(view)
        elif not views and looked % max(sum(counts) // _SAMPLES, 1) == 0:
            samples = [*samples[-_SAMPLES:], picture]
    if not views:
        raise ArstageError(f"No {board} was found in {counted(looked, 'picture')}. {why_not_found(board, samples)}")
    size, alike = Counter(view.size for view in views).most_common(1)[0]
    fit = fit_lens([view for view in views if view.size == size])
    remarks = [f"Found the board in {len(views)} of {counted(looked, 'picture')}."]
    if others := len(views) - alike:
        remarks.append(f"Left out {others} not of the usual size, {size[0]}×{size[1]}: hold the camera one way up.")
    return fit, [*remarks, *filter(None, (fit.summary(), fit.caution()))]


def why_not_found(board: Board, pictures: Sequence[Picture]) -> str:
    """Tries the usual slips: a mirrored picture, and squares counted for corners or corners for squares."""
    if board.kind == "charuco" and any(BoardFinder(board).find(picture[:, ::-1].copy()) for picture in pictures):
        return _MIRRORED
    step = -1 if board.kind == "chessboard" else 1
    other = replace(board, columns=board.columns + step, rows=board.rows + step)
    if min(other.columns, other.rows) >= LEAST_SIDE and any(map(BoardFinder(other).find, pictures)):
        return f"There is a {other}, so give that size."
    return "Check the board's kind and size, and that it is sharp, well lit and fills a good part of the picture."


def _opened(path: Path) -> Path | Source:
    """Photographs are read one at a time, later."""
    if NUMBER_FIELD.search(path.name) and not path.exists():
        return PictureSequence(path)
    return path if path.suffix.lower() in STILL_SUFFIXES else VideoFile(path)


def _numbers(source: Source) -> range:
    count = source.frame_count or 10 * _MOST_FRAMES
    return range(0, count, -(-count // _MOST_FRAMES))


def _pictures(inputs: Sequence[Path | Source]) -> Iterator[Picture]:
    for each in inputs:
        if isinstance(each, Path):
            yield read_picture(each)
        else:
            with closing(each.frames()) as frames:
                yield from (frame.picture for frame in islice(frames, 0, None, _numbers(each).step))
