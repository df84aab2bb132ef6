"""The Apprentice tab, and its four pages."""

from typing import Protocol

from arstage.app import widgets
from arstage.app.apprentice.blocking_page import BlockingPage
from arstage.app.apprentice.focus_page import FocusPage
from arstage.app.apprentice.learned_page import LearnedPage
from arstage.app.apprentice.motives_page import MotivesPage
from arstage.app.bench import Bench, Panel
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport


class Page(Protocol):
    def update(self) -> None: ...


class ApprenticePanel(Panel):
    title = "Apprentice"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._blocking, self._focus = BlockingPage(bench), FocusPage(bench)
        self._pages: dict[str, tuple[Page, str]] = {
            "Block": (self._blocking, "Block the scene, or ask about one line"),
            "Focus": (self._focus, "Who has the eye, and who cannot be seen"),
            "Motives": (MotivesPage(bench), "Feelings, status and habits"),
            "Learned": (LearnedPage(bench), "What it has learned from you, and its rules"),
        }
        self._page: Page = self._blocking

    def update(self) -> None:
        if self.bench.wants_why:
            self._page, self.bench.wants_why = self._blocking, False
        width = (imgui.get_content_region_avail().x - 2 * (len(self._pages) - 1)) / len(self._pages)
        for number, (name, (page, about)) in enumerate(self._pages.items()):
            if number:
                imgui.same_line(0, 2)
            if widgets.button(f"{name}##page", about, width=width, lit=page is self._page) and page is not self._page:
                self.put_away()
                self._page = page
        imgui.begin_child(f"page {id(self._page)}")
        self._page.update()
        imgui.end_child()

    def work_on(self, viewport: Viewport) -> str:
        for page in (self._blocking, self._focus):
            if page is self._page:
                page.draw(viewport)
        return ""

    def put_away(self) -> None:
        self._blocking.ideas.put_away()
