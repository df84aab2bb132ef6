"""The prompt book itself. It follows the playback, and draws only what is in view."""

import time
from collections.abc import Callable

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.cue_menu import cue_menu, open_cue
from arstage.app.move_menu import move_menu
from arstage.app.panels.line_menu import ask_for_note, line_menu
from arstage.app.panels.script_ink import Ink
from arstage.app.theme import ACCENT, RULE, TEXT
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.blocking.lighting.telling import cue_label
from arstage.blocking.moves import Move, OnLine
from arstage.desk.bookmark import Bookmark
from arstage.desk.transport import OPENING
from arstage.desk.typesetting import Entry, Pages, Typesetter

_OWN_SCROLLING_S = 4.0  # for so long after the director has scrolled, the playback does not
_ORIGINS = {"script": "From the script", "director": "Yours", "apprentice": "The apprentice's"}


class ScriptPages:
    def __init__(self, bench: Bench, bookmark: Bookmark, ask_names: Callable[[], None]) -> None:
        self._bench, self._desk, self._bookmark, self._ask_names = bench, bench.desk, bookmark, ask_names
        self._typesetter, self._em = Typesetter(len, 0), 0.0
        self._pages, self._set_from = Pages([]), (object(), object(), object())
        self._followed: tuple[object, ...] = ()
        self._scrolled_at = -_OWN_SCROLLING_S
        self._menu_line = ""

    def update(self, query: str) -> None:
        imgui.begin_child("pages", window_flags=imgui.WindowFlags_.always_vertical_scrollbar)
        pages, place, corner = self._typeset(), self._bookmark.place, imgui.get_cursor_screen_pos()
        ink = Ink(self._desk.listing, corner, self._typesetter.width, query)
        top, height = imgui.get_scroll_y() / em(), imgui.get_window_height() / em()
        self._follow(pages, place, top, height)
        if place in pages.spans:
            ink.band(*pages.spans[place], RULE, 0.6)
            ink.bar(*pages.spans[place], ACCENT)
        if stretch := self._bookmark.stretch():
            first, last = (pages.spans[self._desk.played.lines[at].id] for at in (stretch[0], stretch[-1]))
            ink.bar(first[0], last[1], ACCENT, on_right=True)
        for entry in pages.between(top, top + height):
            self._entry(entry, ink, corner, place)
        imgui.set_cursor_screen_pos((corner.x, corner.y + em(pages.height)))
        imgui.dummy((1, em(1)))
        self._menus()
        imgui.end_child()

    def _typeset(self) -> Pages:
        width = imgui.get_content_region_avail().x / em()
        if (width, em()) != (self._typesetter.width, self._em):
            self._typesetter, self._em, self._followed = Typesetter(_width_em, width), em(), ()
        sources = self._typesetter, self._desk.listing, self._desk.staging.timing
        if any(new is not old for new, old in zip(sources, self._set_from, strict=True)):
            self._pages, self._set_from = self._typesetter.pages(sources[1], sources[2].outcomes), sources
        return self._pages

    def _follow(self, pages: Pages, place: str | None, top: float, height: float) -> None:
        """When the place changes, and would be out of view. While it plays, a few lines ahead are kept in view too."""
        desk, is_hovered = self._desk, imgui.is_window_hovered(imgui.HoveredFlags_.allow_when_blocked_by_active_item)
        if is_hovered and (imgui.get_io().mouse_wheel or imgui.is_mouse_dragging(0)):
            self._scrolled_at = time.monotonic()
        is_running = desk.transport.is_playing and not desk.transport.held
        followed = desk.played.id, place, desk.selected_move, round(height)
        if followed == self._followed or (is_running and time.monotonic() < self._scrolled_at + _OWN_SCROLLING_S):
            return
        is_new_move = self._followed[2:3] != followed[2:3] and desk.selected_move in pages.spans
        start, end = pages.spans.get((desk.selected_move if is_new_move else place) or "", (0.0, 0.0))
        if start < top or min(end, start + height / 2) > top + height * (0.75 if is_running else 1):
            wanted = max(start - height / 5, 0)
            imgui.set_scroll_y(em(wanted))
        # A scroll is limited by the last frame's height, which may have been another scene's.
        is_laid_out = imgui.get_scroll_max_y() / em() + height >= pages.height
        self._followed = followed if is_laid_out else ()

    def _entry(self, entry: Entry, ink: Ink, corner: imgui.ImVec2, place: str | None) -> None:
        desk, line, move = self._desk, entry.line, entry.move
        imgui.set_cursor_screen_pos((corner.x, corner.y + em(entry.top)))
        imgui.set_next_item_allow_overlap()
        is_clicked = imgui.invisible_button(self._name(entry), (max(em(self._typesetter.width), 1), em(entry.height)))
        is_hovered, wants_menu = imgui.is_item_hovered(), imgui.is_item_clicked(1)
        if is_hovered or (move and move.id == desk.selected_move):
            ink.band(entry.top, entry.top + entry.height, TEXT, 0.1 if move and move.id == desk.selected_move else 0.04)
        outcome = desk.staging.timing.outcomes.get(move.id) if move else None
        ink.entry(entry, outcome)
        if cue := entry.cue:
            if is_clicked:
                open_cue(self._bench, cue)
            elif wants_menu:
                desk.selected_cue, desk.selected_move = cue.id, None
                imgui.open_popup("cue")
            return
        if move:
            if is_hovered:
                widgets.tip(self._about(move))
            if is_clicked and entry.kind == "flag" and outcome and outcome.missing:
                self._ask_names()
            elif is_clicked:
                desk.select_move(move)
            elif wants_menu:
                desk.selected, desk.selected_move = (move.character,), move.id
                imgui.open_popup("move")
            return
        if is_clicked and line and entry.kind == "note":
            ask_for_note(self._bench, line)
        elif is_clicked and line and imgui.get_io().key_shift:
            self._bookmark.play_up_to(line.id)
        elif is_clicked:
            self._bookmark.turn_to(desk.scene, line.id if line else OPENING)
        if line and entry.kind == "line" and line.id == place:
            wants_menu |= self._menu_button(entry, corner)
        if line and wants_menu:
            self._menu_line = line.id
            imgui.open_popup("line")

    def _name(self, entry: Entry) -> str:
        listing = self._desk.listing
        if entry.cue:
            return f"{cue_label(entry.cue)}##{entry.cue.id}"
        if entry.move:
            return f"{entry.kind} {listing.numbers.get(entry.move.id, entry.move.id)}"
        return f"{entry.kind} {listing.speech_numbers.get(entry.line.id, entry.line.id)}" if entry.line else OPENING

    def _menu_button(self, entry: Entry, corner: imgui.ImVec2) -> bool:
        """In the heading of a speech, or the margin of a direction."""
        x = self._typesetter.width - 2.1 if entry.line and entry.line.label else 0.3
        imgui.set_cursor_screen_pos((corner.x + em(x), corner.y + em(entry.top + 0.25)))
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, em(0.1)))
        about = "Add a note, or cut, time or correct this line"
        is_pressed = widgets.button(f"{icons.ICON_FA_ELLIPSIS}###line menu", about, width=em(1.6))
        imgui.pop_style_var()
        return is_pressed

    def _about(self, move: Move) -> str:
        listing = self._desk.listing
        source = _ORIGINS[move.origin] + (f": {move.words}" if move.words not in ("", listing.told(move)) else "")
        source += "".join(f"\n{reason.because}" for reason in (move.why.reasons[:1] if move.why else ()))
        return f"{listing.cue(move.anchor)}\n{source}" if isinstance(move.anchor, OnLine) else source

    def _menus(self) -> None:
        if imgui.begin_popup("move"):
            move_menu(self._bench)
            imgui.end_popup()
        if imgui.begin_popup("cue"):
            cue_menu(self._bench)
            imgui.end_popup()
        if imgui.begin_popup("line"):
            if (at := self._desk.listing.positions.get(self._menu_line)) is None:
                imgui.close_current_popup()
            else:
                line_menu(self._bench, self._bookmark, self._desk.played.lines[at])
            imgui.end_popup()


def _width_em(text: str) -> float:
    """imgui rounds a width up to a whole pixel, which would add up along a row of words."""
    return imgui.calc_text_size(text * 8).x / em(8)
