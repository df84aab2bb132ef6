"""What the window shows while no show is open."""

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from arstage.app import widgets
from arstage.app.commands import Command
from arstage.app.theme import FAIR, QUIET, TEXT, packed
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import Box, em
from arstage.show.recents import recent_shows
from arstage.show.recovery import Unsaved, unsaved_work

_WIDTH_EM = 46
_CHOICES = (
    ("demo", icons.ICON_FA_PLAY, "Try the demo", "A scene on a simulated model. It needs no camera."),
    ("new", icons.ICON_FA_PLUS, "New show", "From a script, a cardboard model, or nothing."),
    ("open", icons.ICON_FA_FOLDER_OPEN, "Open a show", "Or drop one on this window."),
)


class StartScreen:
    def __init__(self, open_show: Callable[[Path], object], recover: Callable[[Unsaved], object]) -> None:
        self._open, self._recover = open_show, recover
        self.refresh()

    def refresh(self) -> None:
        self._recent, self._unsaved = recent_shows(), unsaved_work()

    @property
    def text(self) -> str:
        return f"{self._recent} {self._unsaved}"

    def update(self, area: Box, commands: Mapping[str, Command]) -> None:
        width, top = min(em(_WIDTH_EM), area.width), area.top + max(area.height - em(30), 0) * 0.4
        with widgets.region("start", Box(area.left + (area.width - width) / 2, top, width, area.bottom - top)):
            with widgets.lettering(2.6, bold=True):
                imgui.text("arstage")
            with widgets.lettering(1.15):
                widgets.hint("Block a play on the designer's model.")
            imgui.dummy((0, em(1.2)))
            imgui.begin_group()
            for name, icon, title, about in _CHOICES:
                if _card(name, f"{icon}   {title}", about, width * 0.49):
                    commands[name].run()
            imgui.end_group()
            imgui.same_line(0, em(1.5))
            imgui.begin_child("shows")
            self._shows()
            imgui.end_child()

    def _shows(self) -> None:
        width = imgui.get_content_region_avail().x
        if self._unsaved:
            widgets.heading("Work that was not saved")
        for work in self._unsaved:
            if _card(str(work.folder), work.title, f"Recover it, as it was on {when(work.saved)}", width, FAIR):
                self._recover(work)
        widgets.heading("Recent shows")
        if not self._recent:
            widgets.hint("Shows that you save will be listed here.")
        for recent in self._recent:
            if _card(str(recent.path), recent.title, f"{recent.path.name}  ·  {when(recent.opened)}", width, flat=True):
                self._open(recent.path)
            widgets.tip(str(recent.path))


def when(moment: float) -> str:
    return datetime.fromtimestamp(moment).strftime("%d %b, %H:%M").lstrip("0")


def _card(name: str, title: str, about: str, width: float, code: str = TEXT, flat: bool = False) -> bool:
    corner, height = imgui.get_cursor_screen_pos(), em(3.1 if flat else 4.2)
    pressed = (
        imgui.selectable(f"##{name}", False, 0, (width, height))[0]
        if flat
        else imgui.button(f"##{name}", (width, height))
    )
    canvas, left, top = imgui.get_window_draw_list(), corner.x + em(0.2 if flat else 1), corner.y + height / 2
    with widgets.lettering(1.1, bold=not flat):
        canvas.add_text((left, round(top - em(1.1))), packed(code), title)
    with widgets.lettering(0.92):
        canvas.add_text((left, round(top + em(0.3))), packed(QUIET), about)
    return pressed
