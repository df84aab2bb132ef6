"""A control that shows a phrase of a rule, and opens a grouped, searchable menu of those that could stand there."""

from collections.abc import Callable
from itertools import groupby

from arstage.app import widgets
from arstage.app.rules.rows import Row, Rows
from arstage.app.theme import ACCENT, QUIET, TEXT, packed
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.apprentice.engine.rulebook import mentions
from arstage.desk.rule_menus import Offer

_WIDTH_EM, _HEIGHT_EM = 31.0, 27.0


class PhraseMenu:
    """One serves every phrase, since only one menu is open at a time."""

    def __init__(self) -> None:
        self._offers: list[Offer] = []
        self._search, self._rows = "", Rows()

    def control(self, name: str, phrase: str, width: float, offers: Callable[[], list[Offer]]) -> str | None:
        """Returns the phrase that is chosen."""
        corner, padding = imgui.get_cursor_screen_pos(), imgui.get_style().frame_padding
        wrap, canvas = max(width - 2 * padding.x - em(0.9), em(3)), imgui.get_window_draw_list()
        height = imgui.calc_text_size(phrase, wrap_width=wrap).y + 2 * padding.y
        is_pressed, top = imgui.button(f"##{name}", (width, height)), corner.y + padding.y
        canvas.add_text(imgui.get_font(), em(), (corner.x + padding.x, top), packed(TEXT), phrase, wrap_width=wrap)
        canvas.add_text((corner.x + width - em(1.2), top), packed(QUIET), icons.ICON_FA_CARET_DOWN)
        return self.menu(name, is_pressed, offers)

    def menu(self, name: str, opens: bool, offers: Callable[[], list[Offer]]) -> str | None:
        """By the last item."""
        screen, at = imgui.get_io().display_size, imgui.get_item_rect_min()
        size = min(em(_WIDTH_EM), screen.x - em(1)), min(em(_HEIGHT_EM), screen.y - em(3))
        if opens:
            self._offers = offers()
            self._find("")
            imgui.open_popup(name)
        if not imgui.is_popup_open(name):
            return None
        below = imgui.get_item_rect_max().y + em(0.2)
        imgui.set_next_window_pos((min(at.x, screen.x - size[0] - em(0.5)), min(below, screen.y - size[1] - em(0.5))))
        imgui.set_next_window_size(size)
        if not imgui.begin_popup(name):
            return None
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1)
        is_typed, search = imgui.input_text_with_hint("##phrase search", "Type to search", self._search)
        if is_typed:
            self._find(search)
        imgui.begin_child("phrases")
        if is_typed or imgui.is_window_appearing():
            imgui.set_scroll_y(0)
        first = next((row.value for row in self._rows.rows if row.value and self._search), None)
        chosen = self._rows.update(first) or (first if imgui.is_key_pressed(imgui.Key.enter, False) else None)
        if not self._rows.rows:
            widgets.hint("Nothing that this rule can use has those words.")
        imgui.end_child()
        if chosen or imgui.is_key_pressed(imgui.Key.escape, False):
            imgui.close_current_popup()
        imgui.end_popup()
        return chosen

    def _find(self, search: str) -> None:
        rows, found = [], (offer for offer in self._offers if mentions(f"{offer.group} {offer.label}", search))
        for group, offers in groupby(found, lambda offer: offer.group):
            rows.append(Row(group, colour=ACCENT, is_bold=True))
            rows += [
                Row(
                    o.label,
                    None if o.refusal else o.phrase,
                    o.refusal,
                    colour=QUIET if o.refusal else TEXT,
                    indent_em=0.6,
                )
                for o in offers
            ]
        self._search, self._rows = search, Rows(rows)
