"""The PDF of things to print: loose markers, a floor mat, a calibration board, and where they go. Lengths are mm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import cv2
import numpy as np
from fpdf import FPDF, ViewerPreferences

from arstage.base.files import save_atomically
from arstage.exports import placement
from arstage.exports.paper import PAPERS
from arstage.registration import printed
from arstage.registration.boards import OWN_BOARD, OWN_DICTIONARY, OWN_MARKER_SHARE
from arstage.stage.markers import opencv_dictionary

PAGES = ("markers", "mat", "board", "guide")
_EDGE = 12.0  # which home printers cannot all reach
_HEAD, _FOOT = 26.0, 24.0  # from the paper's edge
_BANK_CARD_MM = 85.6
_SQUARE_MM = 30.0
_GREYS = {"box": 70, "wall": 130, "paper": 255, "marker": 0, "camera": 30, "sight": 195}

Rectangle = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Order:
    scale: float
    side_mm: float  # of the loose markers
    paper: str = "a4"
    mat: str = "large"
    pages: Sequence[str] = PAGES


def write_sheets(path: Path, order: Order) -> str:
    """Returns what to tell the user."""
    pdf = FPDF(unit="mm", format=PAPERS[order.paper])
    pdf.set_title("arstage: sheets to print")
    pdf.set_creation_date(datetime(2026, 1, 1, tzinfo=UTC))  # the same order gives the same file
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    pdf.set_margins(_EDGE, _EDGE)
    pdf.set_auto_page_break(False)
    pdf.c_margin = 0
    for page in order.pages:
        {"markers": _loose_markers, "mat": _mat, "board": _board, "guide": _guide}[page](pdf, order)
    save_atomically(path, bytes(pdf.output()))
    size = f" The markers are {order.side_mm:g} mm." * ("markers" in order.pages)
    return f"Wrote {path}. Print it at actual size, on matt {order.paper.capitalize()} paper.{size}"


def _loose_markers(pdf: FPDF, order: Order) -> None:
    side, (width, height) = order.side_mm, PAPERS[order.paper]
    margin = printed.margin_mm(side)
    tile, caption = side + 2 * margin, 4.0
    columns, rows = int((width - 2 * _EDGE) // tile), int((height - _HEAD - _FOOT) // (tile + caption))
    for number, marker_id in enumerate(printed.LOOSE_IDS):
        row, column = divmod(number % (columns * rows), columns)
        if not (row or column):
            about = "Cut along the grey lines, keeping the white. Stick them flat on floor and walls, then survey them."
            _start(pdf, f"Markers of {side:g} mm, for a 1:{order.scale:g} model", about)
        left, top = (width - columns * tile) / 2 + column * tile, _HEAD + row * (tile + caption)
        _cutting_line(pdf, (left, top, tile, tile + caption))
        _fill(pdf, _black_cells(printed.DICTIONARY, marker_id, left + margin, top + margin, side))
        _centred(pdf, f"{marker_id}  ·  {side:g} mm", left + tile / 2, top + tile + 2, 6)


def _mat(pdf: FPDF, order: Order) -> None:
    mat = printed.MATS[order.mat]
    about = "Cut along the grey line, and tape the mat down flat. It suits any scale, and needs no survey."
    _start(pdf, f"The {order.mat} floor mat", about, "landscape")
    middle, front = pdf.w / 2, (_HEAD + pdf.h - _FOOT + mat.depth_mm) / 2 - 1.5
    _cutting_line(pdf, (middle - mat.width_mm / 2, front - mat.depth_mm, mat.width_mm, mat.depth_mm))
    for marker_id, (x, y) in mat.centres_mm().items():
        left, top = middle + x - mat.side_mm / 2, front - y - mat.side_mm / 2
        _fill(pdf, _black_cells(printed.DICTIONARY, marker_id, left, top, mat.side_mm))
    pdf.line(middle, front - 1.4, middle, front + 3)
    for x in (middle - mat.width_mm / 5.5, middle + mat.width_mm / 5.5):
        _centred(pdf, "FRONT EDGE", x, front - 1.5, 7)
    words_y = front - mat.depth_mm / 2
    _centred(pdf, "Lay the front edge along the front of the stage,", middle, words_y - 1, 9)
    _centred(pdf, "with the small tick on the centre line.", middle, words_y + 3.5, 9)


def _board(pdf: FPDF, order: Order) -> None:
    columns, rows = OWN_BOARD.columns, OWN_BOARD.rows
    about = "Stick it to something stiff and flat. Show it to the camera in the Lens step, tilted this way and that."
    _start(pdf, f"Calibration board (ChArUco {columns}x{rows})", about)
    left, top = (pdf.w - columns * _SQUARE_MM) / 2, (_HEAD + pdf.h - _FOOT - rows * _SQUARE_MM) / 2
    side, black = _SQUARE_MM * OWN_MARKER_SHARE, list[Rectangle]()
    for square in range(columns * rows):
        row, column = divmod(square, columns)
        x, y, inset = left + column * _SQUARE_MM, top + row * _SQUARE_MM, (_SQUARE_MM - side) / 2
        if (row + column) % 2:
            black += _black_cells(OWN_DICTIONARY, square // 2, x + inset, y + inset, side)
        else:
            black.append((x, y, _SQUARE_MM, _SQUARE_MM))
    _fill(pdf, black)


def _guide(pdf: FPDF, order: Order) -> None:
    _start(
        pdf,
        "Where things go",
        "For a deep black box. An open model is easier: markers on the floor will do.",
        bar=False,
    )
    top, words_left = _HEAD + 6, _EDGE + placement.WIDTH + 6
    for drawing in placement.DRAWINGS:
        for ink, points in drawing.shapes:
            pdf.set_fill_color(_GREYS[ink])
            pdf.polygon([(_EDGE + x, top + y) for x, y in points], style="F")
        for label, (x, y) in drawing.labels:
            _centred(pdf, label, _EDGE + x, top + y + 1, 9)
        _passage(pdf, drawing.title, [drawing.advice], words_left, top)
        top += placement.HEIGHT + 10
    _passage(pdf, "A phone as the camera", placement.PHONE, _EDGE, top)


def _start(pdf: FPDF, title: str, about: str, orientation: str = "portrait", bar: bool = True) -> None:
    pdf.add_page(orientation)
    pdf.set_text_color(0)
    pdf.set_font("helvetica", "B", 13)
    pdf.text(_EDGE, _EDGE + 3, title)
    pdf.set_font("helvetica", "", 9)
    pdf.text(_EDGE, _EDGE + 8, about)
    if bar:
        _scale_bar(pdf, _EDGE, pdf.h - _EDGE - 5)


def _scale_bar(pdf: FPDF, left: float, top: float) -> None:
    ticks = [(left + x - 0.1, top - 1.5, 0.2, 1.5) for x in range(10, int(printed.BAR_MM), 10)]
    _fill(pdf, [(left, top, printed.BAR_MM, 1.5), *ticks, (left + _BANK_CARD_MM - 0.15, top + 1.5, 0.3, 3.5)])
    pdf.set_font("helvetica", "", 7)
    pdf.text(left, top + 4.6, "No ruler? A bank card reaches from the bar's start to this tick:")
    pdf.text(left + printed.BAR_MM + 4, top + 1.3, f"This bar must be {printed.BAR_MM:g} mm (3 15/16 in) long.")
    pdf.text(left + printed.BAR_MM + 4, top + 4.6, 'If not, print again at "actual size" or 100%, not "fit to page".')


def _passage(pdf: FPDF, title: str, paragraphs: Iterable[str], left: float, top: float) -> None:
    pdf.set_text_color(0)
    pdf.set_y(top)
    for style, text in (("B", title), *(("", paragraph) for paragraph in paragraphs)):
        pdf.set_font("helvetica", style, 10.5)
        pdf.set_xy(left, pdf.y + 2)
        pdf.multi_cell(pdf.w - _EDGE - left, 5, text, align="L")


def _centred(pdf: FPDF, text: str, x: float, baseline: float, points: float) -> None:
    pdf.set_font("helvetica", "", points)
    pdf.set_text_color(90)
    pdf.text(x - pdf.get_string_width(text) / 2, baseline, text)


def _cutting_line(pdf: FPDF, around: Rectangle) -> None:
    pdf.set_draw_color(170)
    pdf.set_line_width(0.15)
    pdf.rect(*around)


def _black_cells(dictionary: str, marker_id: int, left: float, top: float, side: float) -> list[Rectangle]:
    codes = opencv_dictionary(dictionary)
    cells = cv2.aruco.generateImageMarker(codes, marker_id, codes.markerSize + 2)
    cell = side / len(cells)
    return [(left + column * cell, top + row * cell, cell, cell) for row, column in np.argwhere(cells == 0).tolist()]


def _fill(pdf: FPDF, rectangles: Iterable[Rectangle]) -> None:
    """As one path: filled one by one, they would show pale seams."""
    with pdf.new_path() as path:
        path.style.fill_color, path.style.stroke_color = "#000000", None
        for left, top, width, height in rectangles:
            right, bottom = round(left + width, 3), round(top + height, 3)
            left, top = round(left, 3), round(top, 3)
            path.move_to(left, top).line_to(right, top).line_to(right, bottom).line_to(left, bottom).close()
