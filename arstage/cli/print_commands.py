"""The `markers` and `calibrate` commands."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs, check_replaceable
from arstage.base.lengths import millimetres

Paper = StrEnum("Paper", ("a4", "letter"))
MatSize = StrEnum("MatSize", ("large", "small"))
Page = StrEnum("Page", ("markers", "mat", "board", "guide"))


def markers(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="The file to write.")],
    scale: Annotated[str, typer.Option("--scale", metavar="25", help="The model's, which sizes the markers.")] = "25",
    paper: Annotated[Paper, typer.Option("--paper", case_sensitive=False, help="The printer's.")] = Paper.a4,
    size: Annotated[
        str | None, typer.Option("--size", metavar="32mm", help="Another side for a loose marker's black square.")
    ] = None,
    mat: Annotated[MatSize, typer.Option("--mat", help="250 by 160 mm, or 140 by 90.")] = MatSize.large,
    only: Annotated[list[Page] | None, typer.Option("--only", help="Just this sheet. May be repeated.")] = None,
    save_markers: Annotated[
        Path | None,
        typer.Option("--save-markers", metavar="FILE", help="Also write the mat's layout, for a show's --markers."),
    ] = None,
) -> None:
    """Write the sheets to print: markers, a floor mat that needs no survey, a calibration board, and where they go."""
    from arstage.cli.settings import parse_scale
    from arstage.exports.sheets import PAGES, Order, write_sheets
    from arstage.registration.printed import MATS, marker_side_mm
    from arstage.stage.markers import write_layout

    if out.suffix.lower() != ".pdf":
        raise ArstageError(f"Cannot write the sheets to {out}: the name must end in .pdf.")
    check_outputs([out, save_markers], [])
    check_replaceable(save_markers, (".json",))
    ratio, pages = parse_scale(scale), [page for page in PAGES if not only or page in only]
    side_mm = marker_side_mm(ratio) if size is None else _side_mm(size)
    typer.echo(write_sheets(out, Order(ratio, side_mm, paper.value, mat.value, pages)))
    if save_markers:
        write_layout(save_markers, MATS[mat.value].layout(ratio))
        typer.echo(f"Wrote the mat's layout at 1:{ratio:g}. Use it with: arstage change SHOW --markers {save_markers}")


def calibrate(
    pictures: Annotated[
        list[Path], typer.Argument(metavar="PICTURES_OR_VIDEO...", help="Of the board; or a folder of pictures.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The camera file to write, in OpenCV's YAML.")],
    chessboard: Annotated[
        str | None, typer.Option("--chessboard", metavar="9x6", help="A chessboard, by its inner corners.")
    ] = None,
    charuco: Annotated[
        str | None, typer.Option("--charuco", metavar="5x7", help="A ChArUco board, by its squares. arstage's is 5x7.")
    ] = None,
) -> None:
    """Measure a camera's lens from photographs or a video of a board, tilted this way and that."""
    from arstage.cli.progress import frame_progress
    from arstage.desk.board_footage import measure_lens, pictures_in
    from arstage.media.sources import source_path
    from arstage.registration.boards import Board
    from arstage.stage.lens_file import write_lens

    if chessboard is not None and charuco is None:
        board = Board("chessboard", *_counts("--chessboard", chessboard))
    elif charuco is not None and chessboard is None:
        board = Board("charuco", *_counts("--charuco", charuco))
    else:
        raise ArstageError(
            "Say which board it is, with one of --chessboard 9x6 (its inner corners) and --charuco 5x7 (its squares). "
            "The one that arstage prints is --charuco 5x7."
        )
    if any(str(path).isdigit() and not path.exists() for path in pictures):
        raise ArstageError("To calibrate a live camera, open the window and choose Camera > Set up the model > Lens.")
    given = [source_path(str(path)) for path in pictures]
    paths = [each for path in given for each in (pictures_in(path) if path.is_dir() else [path])]
    check_outputs([out], paths)
    check_replaceable(out, (".yml", ".yaml"))
    with frame_progress("Finding the board") as progress:
        fit, remarks = measure_lens(paths, board, progress, flips=given != pictures)
    write_lens(out, fit.lens)
    typer.echo("\n".join([*remarks, f"Wrote {out}. Use it with: arstage change SHOW --camera {out}"]))


def _side_mm(text: str) -> float:
    from arstage.registration.printed import LARGEST_MM, SMALLEST_MM

    side_mm = millimetres(text)
    if not SMALLEST_MM <= side_mm <= LARGEST_MM:
        raise ArstageError(
            f"--size {text} will not do. A camera cannot read a marker under {SMALLEST_MM:g}mm, and one over "
            f"{LARGEST_MM:g}mm does not fit the paper. Give a size such as 32mm."
        )
    return side_mm


def _counts(flag: str, text: str) -> tuple[int, int]:
    from arstage.registration.boards import LEAST_SIDE, MOST_SIDE

    match = re.fullmatch(r"([0-9]{1,3}) ?[x×*,] ?([0-9]{1,3})", text.strip().lower())
    if not match or not all(LEAST_SIDE <= int(count) <= MOST_SIDE for count in match.groups()):
        raise ArstageError(
            f"{flag} {text} is not a board's size. Give two counts from {LEAST_SIDE} to {MOST_SIDE}: 9x6."
        )
    return int(match[1]), int(match[2])
