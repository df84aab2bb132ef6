"""The Script tab: the scene as a prompt book, under the choice of scene, the search, and whatever needs an answer."""

from arstage.app import widgets
from arstage.app.bench import Bench, Panel
from arstage.app.importing import ask_for
from arstage.app.panels.line_menu import join_item
from arstage.app.panels.place_names import PlaceNames
from arstage.app.panels.script_pages import ScriptPages
from arstage.app.panels.script_search import ScriptSearch
from arstage.app.panels.unplaced_moves import unplaced_moves
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.desk.bookmark import Bookmark
from arstage.show.listing import scene_name


class ScriptPanel(Panel):
    title = "Script"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._bookmark, self._names = Bookmark(self.desk), PlaceNames(bench)
        self._search = ScriptSearch(bench, self._bookmark)
        self._pages = ScriptPages(bench, self._bookmark, self._names.ask)

    def update(self) -> None:
        self._bookmark.update()
        if self.desk.played.lines or len(self.desk.show.document.scenes) > 1:
            self._top_row()
            self._search.update()
        else:
            self._without_a_script()
        if not self._search.query:
            self._names.update()
            unplaced_moves(self.bench, self._bookmark)
        self._pages.update(self._search.query)

    def work_on(self, viewport: Viewport) -> str:
        return self._names.work_on(viewport)

    def _top_row(self) -> None:
        desk, count = self.desk, len(self.desk.show.document.scenes)
        imgui.set_next_item_width(-2 * em(2.1) - 2 * imgui.get_style().item_spacing.x)
        if imgui.begin_combo("##scene", scene_name(desk.show, desk.scene), imgui.ComboFlags_.height_large):
            for number in range(1, count + 1):
                name = f"{widgets.shown(scene_name(desk.show, number))}##scene {number}"
                if imgui.selectable(name, number == desk.scene)[0]:
                    desk.open_scene(number)
                elif number == desk.scene:
                    imgui.set_item_default_focus()
            imgui.end_combo()
        widgets.tip(f"Scene {desk.scene} of {count}")
        imgui.same_line()
        if widgets.button(f"{icons.ICON_FA_MAGNIFYING_GLASS}###find", "Find in the script", width=em(2.1)):
            self.bench.wants_search = True
        imgui.same_line()
        if widgets.button(f"{icons.ICON_FA_ELLIPSIS_VERTICAL}###script menu", "The script", width=em(2.1)):
            imgui.open_popup("script")
        if imgui.begin_popup("script"):
            if widgets.item("Names of places..."):
                self._names.ask()
            join_item(self.bench)
            if widgets.item("Load a revised script..."):
                ask_for(self.bench, "script")
            imgui.end_popup()

    def _without_a_script(self) -> None:
        has_moves = bool(self.desk.played.moves)
        if widgets.button("Load a script...", "Text, Word, Fountain, Final Draft or TEI", True, -1, not has_moves):
            ask_for(self.bench, "script")
        if has_moves:
            widgets.hint("With no script, the moves follow one another. Click one to see it, or right-click for more.")
        elif self.desk.show.document.cast:
            widgets.hint(
                "Load a script to hang moves on its lines. Or block without one: choose someone under Who, "
                "and click the floor where they start. The moves are listed here."
            )
        else:
            widgets.hint("A script brings its cast, scenes and entrances. To block without one, start with the cast.")
            if widgets.button("Add characters", width=-1):
                self.bench.tab = "Cast"
