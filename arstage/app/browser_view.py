"""Draws a `FileBrowser` as a modal window, where the system has no file dialog to offer."""

from pathlib import Path

from arstage.app.file_browser import Entry, FileBrowser, Place
from arstage.app.toolkit import imgui

_SIZE_EM, _PLACES_EM = (48, 33), 9
_WARNING, _FOLDER = imgui.ImVec4(0.94, 0.71, 0.16, 1), imgui.ImVec4(0.80, 0.68, 0.42, 1)
_TYPING = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
_LIST = imgui.ChildFlags_.borders
_FIXED = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_saved_settings


class BrowserView:
    def __init__(self, title: str, browser: FileBrowser, places: list[Place]) -> None:
        self.browser, self._title, self._places = browser, title, places
        self._wants_focus = True
        self._new_folder: str | None = None  # its name, while that is being typed
        self._marked: Entry | None = None
        self._listed = browser.folder

    def draw(self) -> None:
        """Call outside any window, until the browser is finished."""
        viewport, em = imgui.get_main_viewport(), imgui.get_font_size()
        size = (min(_SIZE_EM[0] * em, viewport.size.x - 2 * em), min(_SIZE_EM[1] * em, viewport.size.y - 2 * em))
        if not imgui.is_popup_open("##files"):
            imgui.open_popup("##files")
        imgui.set_next_window_pos(viewport.get_center(), imgui.Cond_.always, imgui.ImVec2(0.5, 0.5))
        imgui.set_next_window_size(imgui.ImVec2(*size))
        if not imgui.begin_popup_modal("##files", None, _FIXED | imgui.WindowFlags_.no_nav)[0]:
            return
        # An Escape that closed the window before this one is not meant for it.
        settled, asking = not imgui.is_window_appearing(), self.browser.replacing
        if settled and imgui.is_key_pressed(imgui.Key.escape, False):
            self._back_out()
        imgui.text(self._title)
        self._draw_location()
        self._draw_lists(-(2 * imgui.get_frame_height_with_spacing() + self._message_height()))
        self._draw_message()
        if asking and self.browser.replacing:
            self._draw_question()
        else:
            self._draw_name()
        if self.browser.chosen or self.browser.is_cancelled:
            imgui.close_current_popup()
        imgui.end_popup()

    def _back_out(self) -> None:
        if self.browser.replacing:
            self.browser.replace(False)
        elif self._new_folder is not None:
            self._new_folder = None
        else:
            self.browser.is_cancelled = True
        self._wants_focus = True

    def _go(self, folder: Path) -> None:
        self.browser.go(folder)
        self._wants_focus = True

    def _draw_location(self) -> None:
        folder = self.browser.folder
        imgui.begin_disabled(folder == folder.parent)
        if imgui.arrow_button("up", imgui.Dir.up):
            self._go(folder.parent)
        imgui.end_disabled()
        imgui.set_item_tooltip("Go to the folder that holds this one")
        imgui.same_line()
        button = _button_width("New folder") if self.browser.saving else 0
        imgui.text(_tail(_printable(str(folder)), imgui.get_content_region_avail().x - button - imgui.get_font_size()))
        if self.browser.saving:
            _to_the_right(button)
            if imgui.button("New folder"):
                self._new_folder, self._wants_focus, self.browser.replacing = "", True, None

    def _draw_lists(self, height: float) -> None:
        browser = self.browser
        if imgui.begin_child("places", imgui.ImVec2(_PLACES_EM * imgui.get_font_size(), height), _LIST):
            for index, place in enumerate(self._places):
                if _row(index, place.name, place.folder == browser.folder):
                    self._go(place.folder)
                imgui.set_item_tooltip(_printable(str(place.folder)))
        imgui.end_child()
        imgui.same_line()
        if self._listed != browser.folder:
            self._listed, self._marked = browser.folder, None
            imgui.set_next_window_scroll(imgui.ImVec2(0, 0))
        if imgui.begin_child("entries", imgui.ImVec2(0, height), _LIST):
            self._draw_entries(browser.entries)
        imgui.end_child()

    def _draw_entries(self, entries: list[Entry]) -> None:
        if not entries:
            imgui.text_disabled("This folder is empty." if self.browser.shows_all else "Nothing of this kind is here.")
        clipper = imgui.ListClipper()
        clipper.begin(len(entries))
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                entry = entries[index]
                if not _row(index, entry.name, entry == self._marked, entry):
                    continue
                self._marked, self._wants_focus, self.browser.replacing = entry, True, None
                if imgui.is_mouse_double_clicked(imgui.MouseButton_.left):
                    self.browser.activate(entry)
                elif not (entry.is_folder and self.browser.saving):
                    self.browser.name = entry.name

    def _message(self) -> str:
        if path := self.browser.replacing:
            return _printable(f"{path.name} already exists in {path.parent}. Replace it?")
        return _printable(self.browser.problem)

    def _message_height(self) -> float:
        """A line is always kept for it, so that the list does not jump under the mouse."""
        wrapped = imgui.calc_text_size(self._message() or " ", wrap_width=imgui.get_content_region_avail().x)
        return wrapped.y + imgui.get_style().item_spacing.y

    def _draw_message(self) -> None:
        imgui.push_style_color(imgui.Col_.text, _WARNING)
        imgui.text_wrapped(self._message() or " ")
        imgui.pop_style_color()

    def _draw_question(self) -> None:
        imgui.align_text_to_frame_padding()
        imgui.text_disabled("What is in it now will be lost. Press Y to replace it, or Escape to go back.")
        imgui.new_line()
        back, replace = _buttons("Go back", "Replace")
        if replace or imgui.is_key_pressed(imgui.Key.y, False):  # not Enter, which is too easily pressed twice
            self.browser.replace(True)
        elif back:
            self._back_out()

    def _draw_name(self) -> None:
        browser, making = self.browser, self._new_folder is not None
        imgui.align_text_to_frame_padding()
        imgui.text("New folder" if making else "Name")
        imgui.same_line()
        imgui.set_next_item_width(-1)
        # Taking the focus from a button that is still down would spoil a double click.
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        if self._new_folder is not None:
            entered, self._new_folder = imgui.input_text("##folder", self._new_folder, _TYPING)
        else:
            shown = _printable(browser.name)
            entered, typed = imgui.input_text_with_hint("##name", "A name, or a whole path", shown, _TYPING)
            if typed != shown:
                browser.name, browser.problem, self._marked = typed, "", None
        changed, wanted = imgui.checkbox("Show all files", browser.shows_all)
        if changed:
            browser.show_all(wanted)
            self._wants_focus = True
        action = "Make" if making else "Save" if browser.saving else "Open"
        if not browser.shows_all and browser.kind.suffixes:
            imgui.same_line()
            kind = f"Showing: {browser.kind.name} ({', '.join(browser.kind.suffixes)})"
            room = imgui.get_content_region_avail().x - _buttons_width("Cancel", action) - imgui.get_font_size()
            imgui.text_disabled(kind if imgui.calc_text_size(kind).x < room else _tail(browser.kind.name, room))
        cancelled, accepted = _buttons("Cancel", action)
        if cancelled:
            self._back_out()
        elif entered or accepted:
            self._accept()

    def _accept(self) -> None:
        if self._new_folder is not None:
            self.browser.make_folder(self._new_folder)
        elif self._marked and self._marked.is_folder:
            self.browser.activate(self._marked)
        else:
            self.browser.submit()
        self._new_folder, self._marked, self._wants_focus = None, None, True


def _row(index: int, name: str, selected: bool, entry: Entry | None = None) -> bool:
    """The name is drawn apart from the widget, to which '##' would mean something."""
    corner, em, canvas = imgui.get_cursor_screen_pos(), imgui.get_font_size(), imgui.get_window_draw_list()
    flags = imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.no_auto_close_popups
    clicked = imgui.selectable(f"##{index}", selected, flags)[0]

    def at(across: float, down: float) -> imgui.ImVec2:
        return imgui.ImVec2(round(corner.x + across * em), round(corner.y + down * em))

    if entry and entry.is_folder:
        canvas.add_rect_filled(at(0, 0.12), at(0.45, 0.4), imgui.get_color_u32(_FOLDER), 0.1 * em)
        canvas.add_rect_filled(at(0, 0.27), at(1, 0.9), imgui.get_color_u32(_FOLDER), 0.1 * em)
    elif entry:
        canvas.add_rect(at(0.17, 0.08), at(0.83, 0.92), imgui.get_color_u32(imgui.Col_.text_disabled), 0.1 * em)
    canvas.add_text(at(1.5 if entry else 0, 0), imgui.get_color_u32(imgui.Col_.text), _printable(name))
    return clicked


def _buttons(*labels: str) -> list[bool]:
    _to_the_right(_buttons_width(*labels))
    pressed = []
    for index, label in enumerate(labels):
        if index:
            imgui.same_line()
        pressed.append(imgui.button(label, imgui.ImVec2(_button_width(label), 0)))
    return pressed


def _button_width(label: str) -> float:
    return max(imgui.calc_text_size(label).x + 2 * imgui.get_style().frame_padding.x, 5 * imgui.get_font_size())


def _buttons_width(*labels: str) -> float:
    return sum(map(_button_width, labels)) + (len(labels) - 1) * imgui.get_style().item_spacing.x


def _to_the_right(width: float) -> None:
    imgui.same_line(imgui.get_window_width() - imgui.get_style().window_padding.x - width)


def _tail(text: str, room: float) -> str:
    while len(text) > 2 and imgui.calc_text_size(text).x > room:
        text = "…" + text[2:]
    return text


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and imgui takes nothing else."""
    return name.encode(errors="replace").decode().replace("\n", " ")
