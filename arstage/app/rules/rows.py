"""A long list whose rows wrap their words. Only those in view are drawn."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from arstage.app import widgets
from arstage.app.theme import QUIET, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import em

_DETAIL_SCALE, _PADDING_EM = 0.88, 0.25


@dataclass(frozen=True)
class Row:
    title: str
    value: Any = None  # with none, it cannot be clicked
    detail: str = ""  # in small letters below
    mark: str = ""  # at the right
    mark_colour: str = QUIET
    colour: str = TEXT
    indent_em: float = 0.0
    is_bold: bool = False


class Rows:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = list(rows)
        self._measured_at: tuple[float, float] | None = None
        self._tops: list[float] = []

    def update(self, chosen: object = None, reveal: bool = False) -> Any:
        """Inside a child window that scrolls. Returns the value of the row that is clicked."""
        width, top, clicked = imgui.get_content_region_avail().x, imgui.get_cursor_pos_y(), None
        if self._measured_at != (width, em()):
            self._measured_at = width, em()
            self._tops = [0.0, *accumulate(sum(_heights(row, width)) + em(2 * _PADDING_EM) for row in self.rows)]
        if reveal and (found := [at for at, row in enumerate(self.rows) if row.value == chosen]):
            imgui.set_scroll_y(max(self._tops[found[0]] - imgui.get_window_height() / 3, 0))
        low = imgui.get_scroll_y() - top
        first, last = (bisect_right(self._tops, y) for y in (low, low + imgui.get_window_height()))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 0))
        for at in range(max(first - 1, 0), min(last, len(self.rows))):
            row, height = self.rows[at], self._tops[at + 1] - self._tops[at]
            imgui.set_cursor_pos_y(top + self._tops[at])
            corner, name = imgui.get_cursor_screen_pos(), f"##{row.title}##{at}"
            if row.value is None:
                imgui.invisible_button(name, (max(width, 1), height))
            elif imgui.selectable(name, row.value == chosen, imgui.SelectableFlags_.no_auto_close_popups, (0, height))[
                0
            ]:
                clicked = row.value
            _draw(row, corner.x, corner.y + em(_PADDING_EM), width)
        imgui.set_cursor_pos_y(top + self._tops[-1])
        imgui.dummy((0, 0))
        imgui.pop_style_var()
        return clicked


def _wraps(row: Row, width: float) -> tuple[float, float]:
    """The widths of its title and its detail."""
    room = max(width - em(row.indent_em + 0.8), em(4))
    return room - (imgui.calc_text_size(row.mark).x + em(0.5)) * bool(row.mark), room


def _heights(row: Row, width: float) -> tuple[float, float]:
    wraps = _wraps(row, width)
    with widgets.lettering(bold=row.is_bold):
        title = imgui.calc_text_size(row.title, wrap_width=wraps[0]).y
    with widgets.lettering(_DETAIL_SCALE):
        return title, imgui.calc_text_size(row.detail, wrap_width=wraps[1]).y if row.detail else 0.0


def _draw(row: Row, left: float, top: float, width: float) -> None:
    canvas, wraps, start = imgui.get_window_draw_list(), _wraps(row, width), round(left + em(row.indent_em + 0.4))
    mark_left = round(left + width - em(0.4) - imgui.calc_text_size(row.mark).x)
    canvas.add_text((mark_left, round(top)), packed(row.mark_colour), row.mark)
    with widgets.lettering(bold=row.is_bold):
        canvas.add_text(imgui.get_font(), em(), (start, round(top)), packed(row.colour), row.title, wrap_width=wraps[0])
        top += imgui.calc_text_size(row.title, wrap_width=wraps[0]).y
    if row.detail:
        with widgets.lettering(_DETAIL_SCALE):
            canvas.add_text(imgui.get_font(), em(), (start, round(top)), packed(QUIET), row.detail, wrap_width=wraps[1])
