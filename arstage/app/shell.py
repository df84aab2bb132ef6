"""The application: the start screen or an open show, and the ways from one to the other."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from arstage import __version__
from arstage.app import keeping, widgets
from arstage.app.commands import Command, obey_keys
from arstage.app.dialogs import Dialogs
from arstage.app.doctor_form import check_computer
from arstage.app.importing import bring_in, choose_file
from arstage.app.menu_bar import STAGE_MOUSE, draw_menus, show_shortcuts
from arstage.app.new_show import NewShowForm
from arstage.app.picture_view import PictureView
from arstage.app.start_screen import StartScreen, when
from arstage.app.studio import Studio
from arstage.app.toolkit import imgui
from arstage.app.widgets import Box, em
from arstage.base.errors import ArstageError
from arstage.desk.desk import Desk
from arstage.desk.importing import kind_of
from arstage.desk.news import News
from arstage.loop.composite import Composite
from arstage.loop.live_camera import STARTING
from arstage.loop.locators import GUESSED_LENS
from arstage.media.source import Source
from arstage.media.sources import open_source
from arstage.show.archive import load_show
from arstage.show.edits import Edit, empty_show
from arstage.show.recents import recent_shows
from arstage.show.recovery import Unsaved, unsaved_work

_IN_A_MODE = ("undo", "redo")  # the show's commands that still apply there
_ABOUT = "Block a play on the designer's model.\nThe guide is docs/guide.md, in arstage's folder or on its web page."


class Shell:
    def __init__(self, wake: Callable[[], object]) -> None:
        """`wake` asks, from any thread, for the window to be redrawn."""
        self._wake, self.dialogs = wake, Dialogs()
        self.studio: Studio | None = None
        self.is_over = False
        self._start = StartScreen(self.open, self._recover)
        self._new_show: NewShowForm | None = None
        self._dropped: list[Path] = []
        self._bar_height = 0.0
        self._own_commands, self._plays_at_first = self._commands(), False

    @property
    def title(self) -> str:
        if not self.studio:
            return "arstage"
        return f"{'* ' * (not self.studio.desk.is_saved)}{self.studio.desk.show.document.title} - arstage"

    @property
    def latest(self) -> Composite | None:
        return self.studio.loop.latest if self.studio else None

    @property
    def file_has_changed(self) -> bool:
        return bool(self.studio and self.studio.desk.file.looks_changed())

    def lettering(self) -> tuple[object, Callable[[], str]]:
        """The text that fonts must cover, and something that changes when it may have."""
        if not self.studio:
            return None, lambda: self._start.text
        show = self.studio.desk.show
        return show, lambda: show.document.model_dump_json(include={"title", "cast", "scenes", "sets", "names"})

    def begin(self, desk: Desk, source: Source | None, sets_up: bool = False) -> None:
        self._end()
        desk.wake, self.studio = self._wake, Studio(desk, source, self.dialogs)
        keeping.note_as_recent(self.studio.bench)
        if sets_up:
            self.studio.bench.set_up = ""
        elif source and not desk.show.document.camera:
            desk.tell(GUESSED_LENS)

    def open(self, path: Path, source: Source | None = None, scene: int | None = None) -> None:
        """With the camera and scene that it had last time, unless they are given."""
        show, last = load_show(path), next((r for r in recent_shows() if r.path == path.absolute()), None)
        desk = Desk(show, min(last.scene if last else 1, len(show.document.scenes)) if scene is None else scene, path)
        is_trackable = show.document.markers or any(s.file_name for s in show.document.sets) or show.document.key_views
        if source is None and (address := last.source if last else "0" * bool(is_trackable)):
            try:
                source = open_source(address)
            except ArstageError as error:
                desk.tell(f"{error} Meanwhile, this is the virtual set.")
        self.begin(desk, source)
        if work := next((work for work in unsaved_work() if work.path == desk.file.path), None):
            self._offer(work, desk)

    def open_demo(self, markers: bool = True, source: Source | None = None) -> None:
        from arstage.demo.scene import demo_show  # which takes a moment to load
        from arstage.demo.webcam import SimulatedWebcam

        self.begin(Desk(demo_show(markers)), source or SimulatedWebcam(markers=markers))
        self._plays_at_first = True

    def drop(self, paths: Sequence[str]) -> None:
        self._dropped += map(Path, paths)

    def quit(self) -> None:
        def leave() -> None:
            self._end()
            self.is_over = True

        self._leaving(leave)

    def update(self, shown: Composite | None, picture: PictureView) -> None:
        studio, size = self.studio, imgui.get_io().display_size
        commands = self._commands_now()
        has_keys = not (studio and studio.stage.is_finding_corners)
        self._menu_bar(commands)
        area = Box(0, self._bar_height, size.x, size.y - self._bar_height)
        if studio and studio is self.studio:
            self._follow(studio, shown)
            studio.update(shown, picture, area)
        elif not self.studio:
            self._start.update(area, commands)
        if has_keys and not self.dialogs.is_open:
            obey_keys(self._commands_now().values(), lambda why: self.dialogs.tell(News(why)))
        self._take_dropped()

    def update_dialogs(self) -> None:
        size = imgui.get_io().display_size
        self.dialogs.update((self.studio and self.studio.news_at) or (size.x / 2, size.y - em(2)))
        if imgui.is_key_pressed(imgui.Key.escape, False):  # last, so that the same press does nothing else
            imgui.internal.close_popups_except_modals()

    def close(self) -> None:
        """Whatever is unsaved is kept for recovery."""
        self.dialogs.close()
        self._end(discarding=False)

    def _commands(self) -> dict[str, Command]:
        def with_show(title: str, run: Callable[..., object], *keys: str) -> Command:
            return Command(title, lambda: self.studio and run(self.studio.bench), keys, lambda: self.studio)

        def can_revert() -> object:
            return self.studio and self.studio.desk.file.path and not self.studio.desk.is_saved

        return {
            "demo": Command("Demo", partial(self._leaving, self.open_demo)),
            "new": Command("New show...", partial(self._leaving, self._ask_new), ("Ctrl+N",)),
            "open": Command(
                "Open...", partial(self._leaving, lambda: choose_file(self.dialogs, "show", self.open)), ("Ctrl+O",)
            ),
            "save": with_show("Save", keeping.save, "Ctrl+S"),
            "save as": with_show("Save as...", keeping.save_as, "Ctrl+Shift+S"),
            "revert": Command("Go back to the saved show", with_show("", keeping.revert).run, (), can_revert),
            "close": with_show("Close the show", lambda _: self._leaving(self._end), "Ctrl+W"),
            "quit": Command("Quit", self.quit, ("Ctrl+Q",)),
            "shortcuts": Command("Keys and mouse", self._show_shortcuts, ("F1",)),
            "doctor": Command(
                "Check this computer...",
                lambda: check_computer(self.dialogs, self.studio.bench if self.studio else None),
                (),
                lambda: not (self.studio and self.studio.loop.recorder.is_recording),
                needs="Stop the recording first.",
            ),
            "about": Command("About arstage", lambda: self.dialogs.ask(f"arstage {__version__}", _ABOUT, ("OK", None))),
        }

    def _commands_now(self) -> dict[str, Command]:
        shows = self.studio.commands if self.studio else {}
        if self.studio and self.studio.bench.mode:
            shows = {name: shows[name] for name in _IN_A_MODE}
        return self._own_commands | shows

    def _show_shortcuts(self) -> None:
        mode = self.studio and self.studio.bench.mode
        own = mode.shortcuts() if mode else {"Mouse": STAGE_MOUSE} if self.studio else {}
        show_shortcuts(self.dialogs, self._commands_now(), own)

    def _menu_bar(self, commands: dict[str, Command]) -> None:
        studio = self.studio if self.studio and not self.studio.bench.mode else None
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.6), em(0.5)))
        imgui.set_next_window_bg_alpha(0)
        is_shown, self._bar_height = imgui.begin_main_menu_bar(), imgui.get_frame_height()
        imgui.pop_style_var()
        if not is_shown:
            return
        draw_menus(commands, {"recent": self._recent_menu, **(studio.menu_parts if studio else {})})
        if studio:
            imgui.set_cursor_pos((max(studio.stage.box.right - em(18.7), imgui.get_cursor_pos_x()), em(0.19)))
            studio.view_switch()
            imgui.set_cursor_pos((studio.stage.box.right + em(0.9), 0))
            saved = "" if studio.desk.is_saved else "Not saved  ·  "
            imgui.text_disabled(f"{saved}{studio.desk.show.document.title}")
        imgui.end_main_menu_bar()

    def _recent_menu(self) -> None:
        if imgui.begin_menu("Open recent"):
            recents = recent_shows()
            for recent in recents:
                if widgets.item(f"{widgets.shown(recent.title)}##{recent.path}", recent.path.name):
                    self._leaving(partial(self.open, recent.path))
            if not recents:
                imgui.text_disabled("None yet")
            imgui.end_menu()

    def _follow(self, studio: Studio, shown: Composite | None) -> None:
        # Until then, the first picture has the processor to itself.
        if (shown and shown.fix.hint != STARTING) or studio.loop.camera.is_failing:
            studio.desk.update()
        if shown and shown.fix.pose and self._plays_at_first:
            self._plays_at_first = False
            studio.desk.transport.play()
        keeping.watch_file(studio.bench)
        self._hear(studio.desk)

    def _hear(self, desk: Desk) -> None:
        while not desk.news.empty():
            self.dialogs.tell(desk.news.get())

    def _leaving(self, leave: Callable[[], object]) -> None:
        keeping.before_leaving(self.studio.bench, leave) if self.studio else leave()

    def _end(self, discarding: bool = True) -> None:
        studio, self.studio, self._plays_at_first = self.studio, None, False
        if studio:
            keeping.note_as_recent(studio.bench)
            studio.close(discarding)
            self._hear(studio.desk)
            self._start.refresh()

    def _ask_new(self) -> None:
        self._new_show = NewShowForm(self.dialogs, self._create)

    def _create(self, edit: Edit, source: Source | None, sets_up: bool) -> None:
        desk = Desk(edit.show)
        desk.mark_unsaved()
        self.begin(desk, source, sets_up)
        if edit.remarks:
            self.dialogs.notice("The show is ready", "\n".join(edit.remarks))

    def _take_dropped(self) -> None:
        """One at a time, since each may have a question."""
        form = self._new_show if self._new_show and self._new_show.is_open else None
        if not self._dropped or self.dialogs.is_busy or (self.dialogs.is_open and not form):
            return
        kind = kind_of(path := self._dropped.pop(0))
        if form:
            form.take(kind, path)
        elif kind == "show":
            load_show(path)  # a damaged one is refused before anything is asked about the open show
            self._leaving(partial(self.open, path))
        elif self.studio:
            bring_in(self.studio.bench, kind, path)
        else:
            self._ask_new()
            self._dropped.insert(0, path)

    def _recover(self, work: Unsaved) -> None:
        if work.path and work.path.is_file():
            with suppress(ArstageError):  # the copy may be all that is left
                self.open(work.path)
                return
        self._offer(work, None)

    def _offer(self, work: Unsaved, desk: Desk | None) -> None:
        def recover() -> None:
            own = desk or Desk(empty_show(work.title))
            own.recover(work)
            if not desk:
                self.begin(own, None)
            self.dialogs.tell(News("Your work is back. Save it to keep it."))

        def discard() -> None:
            work.discard()
            self._start.refresh()

        text = f"arstage stopped before your changes to {work.title} were saved. It has them as of {when(work.saved)}."
        self.dialogs.ask("Recover your work?", text, ("Recover", recover), ("Discard it", discard), ("Not now", None))
