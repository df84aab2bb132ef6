"""All that is lit once a cue has gone, each lamp with its controls, and the menus that add another."""

from typing import Any

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.theme import LAMP, QUIET
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.blocking.lighting.cues import PLAIN, WIDTHS_M, Lamp, LampKey, LampKind, LightCue, Mark
from arstage.blocking.lighting.telling import ANGLES, SIDES, lamp_name
from arstage.blocking.moves import AtCharacter, AtPiece, AtPoint, InArea, Side
from arstage.desk import lighting
from arstage.show.layout import things_of
from arstage.show.place_names import spots_of
from arstage.stage.gels import GELS

LABEL_EM = 3.6
_AREAS = ("UR", "UC", "UL"), ("R", "C", "L"), ("DR", "DC", "DL")  # as the house sees them
_ADDED: dict[LampKind, tuple[str, str]] = {
    "wash": ("Wash", "Soft light over an area"),
    "spot": ("Spot", "A pool of light that stays where it is put"),
    "follow": ("Follow-spot", "Goes wherever a character goes"),
}


class LampForm:
    def __init__(self, bench: Bench) -> None:
        self._desk = bench.desk
        self._placing: LampKind | None = None  # while it waits for a click on the stage
        self._gesture = object()
        self._pointed: LampKey | None = None

    def update(self, cue: LightCue) -> None:
        desk, self._pointed = self._desk, None
        for number, lamp in enumerate(lighting.state_of(desk, cue).values()):
            imgui.push_id(number)
            imgui.begin_group()
            self._lamp(cue, lamp)
            imgui.end_group()
            self._pointed = lamp.key if imgui.is_item_hovered() else self._pointed
            imgui.pop_id()
        if out := [lamp_name(lamp, desk.listing.telling) for lamp in cue.lamps if lamp.on and not lamp.level]:
            widgets.hint(f"Goes out: {', '.join(out)}")
        imgui.separator()
        for kind, (label, about) in _ADDED.items():
            if widgets.button(f"+ {label}###add {kind}", about, lit=self._placing == kind):
                imgui.open_popup(kind)
            if imgui.begin_popup(kind):
                self._menu(cue, kind)
                imgui.end_popup()
            imgui.same_line()
        imgui.new_line()
        if widgets.button("Blackout", "Everything goes out"):
            lighting.set_lamps(desk, cue, [Lamp(kind="general", level=0)], clears=True)
        imgui.same_line()
        if widgets.button("Plain light", "The model's own light, with no washes or spots"):
            lighting.set_lamps(desk, cue, [PLAIN], clears=True)

    def work_on(self, viewport: Viewport, cue: LightCue) -> str:
        board = self._desk.staging.performance.board
        if board and self._pointed and (lamp := lighting.state_of(self._desk, cue).get(self._pointed)):
            for pool in board.pools.get(cue.id, {}).get(lamp.key, ()):
                viewport.ring(pool.floor, (lamp.width_m or pool.width_m) / 2, LAMP)
        if imgui.is_key_pressed(imgui.Key.escape):
            self.put_away()
        if not (kind := self._placing):
            return ""
        if viewport.hovered and (point := viewport.place()) is not None:
            viewport.ring(point, 1.2, LAMP)
            if viewport.pressed and self._desk.staging.stage.holds(point, 1.0):
                self._add(cue, kind, AtPoint(x=round(point[0], 1), y=round(point[1], 1)))
        return f"Click the stage where the {kind} should fall. Esc gives up."

    def put_away(self) -> None:
        self._placing = self._pointed = None

    def _lamp(self, cue: LightCue, lamp: Lamp) -> None:
        name = lamp_name(lamp, self._desk.listing.telling)
        imgui.separator()
        imgui.align_text_to_frame_padding()
        imgui.text_unformatted(name[0].upper() + name[1:])
        if all(own.key != lamp.key for own in cue.lamps):
            imgui.same_line()
            with widgets.coloured(QUIET):
                imgui.text_unformatted("as before")
        if lamp.on:
            imgui.same_line()
            imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - em(2))
            if widgets.button(f"{icons.ICON_FA_XMARK}###out {name}", "Put it out", width=em(2)):
                self._set(cue, lamp, level=0.0)
        half = (imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x) / 2
        imgui.set_next_item_width(half)
        least, flags = int(bool(lamp.on)), imgui.SliderFlags_.always_clamp  # at 0 it would leave the list in mid-drag
        changed, level = imgui.slider_float(f"##level {name}", 100 * lamp.level, least, 100, "%.0f%%", flags)
        self._gesture = object() if imgui.is_item_activated() else self._gesture
        if changed:
            self._set(cue, lamp, self._gesture, level=round(level) / 100)
        imgui.same_line()
        self._colour(cue, lamp, name, half)
        if lamp.on:
            self._beam(cue, lamp, name, half)

    def _colour(self, cue: LightCue, lamp: Lamp, name: str, width: float) -> None:
        own, start = lamp.gel or "white", imgui.get_cursor_pos_x()
        widgets.dot(_code(own))
        imgui.set_next_item_width(width - (imgui.get_cursor_pos_x() - start))
        if imgui.begin_combo(f"##colour {name}", own, imgui.ComboFlags_.height_largest):
            for gel in GELS:
                with widgets.coloured(_code(gel)):
                    imgui.text_unformatted(icons.ICON_FA_CIRCLE)
                imgui.same_line()
                if imgui.selectable(gel, gel == own)[0]:
                    self._set(cue, lamp, gel=gel)
            imgui.end_combo()

    def _beam(self, cue: LightCue, lamp: Lamp, name: str, width: float) -> None:
        board, measure = self._desk.staging.performance.board, self._desk.show.document.measure
        pools = board.pools.get(cue.id, {}).get(lamp.key) if board else None
        imgui.set_next_item_width(width)
        imgui.begin_disabled(not (lamp.width_m or pools))
        old_m = lamp.width_m or (pools[0].width_m if pools else WIDTHS_M[0])
        if new_m := widgets.length_field(f"##width {name}", old_m, measure, *WIDTHS_M, " wide"):
            self._set(cue, lamp, width_m=min(max(new_m, WIDTHS_M[0]), WIDTHS_M[1]))
        imgui.end_disabled()
        imgui.same_line()
        imgui.set_next_item_width(width)
        own, angles = lamp.angle or "front", {angle: f"from {words}" for angle, words in ANGLES.items()}
        if (angle := widgets.choice(f"##angle {name}", own, angles)) != own:
            self._set(cue, lamp, angle=angle)

    def _menu(self, cue: LightCue, kind: LampKind) -> None:
        desk, marks = self._desk, dict[str, Mark]()
        if kind != "wash":
            here = {move.character for move in desk.played.moves}
            cast = [member for member in desk.show.document.cast if member.id in here]
            marks |= {member.name: AtCharacter(character=member.id) for member in cast}
            if not cast:
                imgui.text_disabled("Nobody is in this scene yet")
        else:
            for row in _AREAS:
                for area in row:
                    if widgets.button(area, width=em(3.2)):
                        self._add(cue, kind, InArea(area=area))
                        imgui.close_current_popup()
                    imgui.same_line()
                imgui.new_line()
            marks |= {f"All of {words}": Side.model_validate({"side": side}) for side, words in SIDES.items()}
        for label, mark in marks.items():
            if widgets.item(widgets.shown(label)):
                self._add(cue, kind, mark)
        if kind == "follow":
            return
        imgui.separator()
        if imgui.begin_menu("Part of the set", bool(desk.staging.stage.pieces or spots_of(desk.show))):
            things = [thing.name for thing in things_of(desk.show, desk.scene) if not thing.is_struck]
            for name in (*things, *spots_of(desk.show)):
                if widgets.item(name):
                    self._add(cue, kind, AtPiece(piece=name))
            imgui.end_menu()
        if widgets.item("Where I click"):
            self._placing = kind

    def _add(self, cue: LightCue, kind: LampKind, on: Mark) -> None:
        self._placing = None
        lighting.set_lamps(self._desk, cue, [Lamp(kind=kind, on=on)])

    def _set(self, cue: LightCue, lamp: Lamp, gesture: object = None, **fields: Any) -> None:
        change = Lamp(kind=lamp.kind, on=lamp.on, level=lamp.level).changed(**fields)
        lighting.set_lamps(self._desk, cue, [change], gesture=gesture)


def _code(gel: str) -> str:
    return "#" + bytes(round(255 * share) for share in GELS[gel]).hex()
