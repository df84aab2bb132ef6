"""The Set tab: add, choose and arrange pieces and spots; which set the scene has; and the stage's size."""

from arstage.app import widgets
from arstage.app.bench import Bench, Panel
from arstage.app.panels.piece_form import LABEL_EM, piece_form, spot_form
from arstage.app.panels.stage_form import scene_set_form, stage_form
from arstage.app.set_tool import SetTool
from arstage.app.theme import QUIET, TEXT
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.desk.workshop import Workshop
from arstage.stage.shapes import CATALOGUE

_PAGES = ("Pieces", "Scene's set", "Stage")
_COLUMNS = 3


class SetPanel(Panel):
    title = "Set"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._shop, self._page = Workshop(bench.desk), _PAGES[0]
        self._tool = SetTool(bench, self._shop)
        self._shown: object = None  # the piece or spot that the form is for

    def update(self) -> None:
        for column, page in enumerate(_PAGES):
            if widgets.button(page, width=_cell(column), lit=page == self._page):
                self._page = page
        imgui.separator()
        if self._page == "Pieces":
            self._pieces()
        elif self._page == "Stage":
            stage_form(self.bench)
        else:
            scene_set_form(self.bench)
        self._keys()

    def work_on(self, viewport: Viewport) -> str:
        shop, before = self._shop, self._shown
        self._tool.update(viewport)
        self._shown = shop.thing.id if shop.thing else shop.spot
        if self._shown and self._shown != before:
            self._page = "Pieces"
        if (thing := shop.thing) and not thing.is_struck:
            return f"Drag the {thing.name} to move it, a blue knob to resize it, or the yellow one to turn it."
        if shop.things or shop.spots:
            return "Click a piece to choose it, or drag it. To move figures, go back to the Script tab."
        return "Add pieces from the Set tab, then drag them into place."

    def _pieces(self) -> None:
        shop = self._shop
        if shop.scenes_sharing > 1:
            choices = {False: f"all {shop.scenes_sharing} scenes with this set", True: "this scene only"}
            shop.here = widgets.choice(widgets.labelled("Change", LABEL_EM), shop.here, choices)
        if not (shop.things or shop.spots):
            widgets.hint("The stage is bare. Build a set from these, or load the designer's file from the File menu.")
            self._catalogue()
            return
        if widgets.button(f"{icons.ICON_FA_PLUS}  Add a piece or a spot...###add", width=-1):
            imgui.open_popup("catalogue")
        imgui.set_next_window_pos((imgui.get_item_rect_min().x, imgui.get_item_rect_max().y + 2))
        imgui.set_next_window_size((imgui.get_item_rect_size().x, 0))
        if imgui.begin_popup("catalogue"):
            if self._catalogue():
                imgui.close_current_popup()
            imgui.end_popup()
        imgui.push_id(shop.thing.id if shop.thing else shop.spot or "")
        if thing := shop.thing:
            piece_form(self.desk, shop, thing)
        elif spot := shop.spot:
            spot_form(self.desk, shop, spot)
        else:
            widgets.hint("Choose a piece, here or in the picture, to move, turn, resize or rename it.")
        imgui.pop_id()
        self._list()

    def _catalogue(self) -> bool:
        """Returns whether anything was picked."""
        shop, picked = self._shop, False
        for number, (kind, entry) in enumerate(CATALOGUE.items()):
            about = "A wall with a doorway in it" if kind == "doorway" else ""
            if widgets.button(entry.title, about, width=_cell(number % _COLUMNS)):
                picked = True
                shop.add(kind)
        if widgets.button("A room of three walls", "Round the stage, with a doorway in each", width=-1):
            picked = True
            shop.add_room()
        if widgets.button("A named spot...", "A place on the floor that directions can name", width=-1):
            picked = True
            self.bench.dialogs.prompt("Name the spot", "", "Add", shop.add_spot, "such as: trapdoor")
        return picked

    def _list(self) -> None:
        shop, chosen = self._shop, self._shop.thing
        rows = [
            (thing.id, thing.name, "struck" if thing.is_struck else "own place" * thing.is_rearranged, thing is chosen)
            for thing in shop.things
        ]
        rows += [(name, name, "spot", name == shop.spot) for name in shop.spots]
        imgui.separator()
        imgui.begin_child("pieces", (0, max(imgui.get_content_region_avail().y, em(6))))
        clipper = imgui.ListClipper()
        clipper.begin(len(rows))
        while clipper.step():
            for key, name, note, is_chosen in rows[clipper.display_start : clipper.display_end]:
                with widgets.coloured(QUIET if note == "struck" else TEXT):
                    if imgui.selectable(f"{widgets.shown(name)}##{key}", is_chosen)[0]:
                        shop.choose(key)
                if note:
                    imgui.same_line(imgui.get_content_region_avail().x - imgui.calc_text_size(note).x - em(0.3))
                    imgui.text_disabled(note)
        imgui.end_child()

    def _keys(self) -> None:
        is_busy = imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or imgui.is_mouse_down(0)
        if imgui.get_io().want_text_input or is_busy or self.desk.chosen_move:
            return
        if any(imgui.is_key_pressed(key, False) for key in (imgui.Key.delete, imgui.Key.backspace)):
            self._shop.delete()
        elif imgui.is_key_pressed(imgui.Key.escape):
            self._shop.choose("")


def _cell(column: int) -> float:
    """Moves on to that column of a row of buttons, and returns its width."""
    if column:
        imgui.same_line(0, em(0.25))
    left = _COLUMNS - column
    return (imgui.get_content_region_avail().x - em(0.25) * (left - 1)) / left
