"""The numbers of the chosen piece or spot, in the Set tab."""

import re
from collections.abc import Sequence

from arstage.app import widgets
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.base.lengths import Measure
from arstage.blocking.moves import FARTHEST_M
from arstage.desk.desk import Desk
from arstage.desk.workshop import Workshop
from arstage.show.layout import Thing
from arstage.show.piece_edits import mark_virtual, put_back, reshape_piece
from arstage.stage.stance import Stance

LABEL_EM = 4.2
PLACE_FIELDS = {
    "Left": "From the centre line, toward the actor's left. Stage right is negative.",
    "Upstage": "From the stage's front edge",
}
_BASE_FIELD = {"Off floor": "The height of its underside"}
_SIZE_FIELDS = {"Width": "Along its front", "Depth": "From its front to its back", "Height": ""}
_DOOR_FIELDS = {"Opening": "The doorway's width", "Lintel": "The doorway's height", "Along": "From the wall's middle"}


def lengths_row(
    label: str, fields: dict[str, str], lengths_m: Sequence[float], measure: Measure, least_m: Sequence[float] = ()
) -> list[float] | None:
    """Side by side, each under its name. `fields` are names and tooltips. Returns all of them, if one has changed."""
    start, gap = imgui.get_cursor_pos_x() + em(LABEL_EM), em(0.25)
    width = (imgui.get_content_region_avail().x - em(LABEL_EM) + gap) / 3
    with widgets.lettering(0.8):
        for column, name in enumerate(fields):
            if column:
                imgui.same_line()
            imgui.set_cursor_pos_x(start + column * width + (width - gap - imgui.calc_text_size(name).x) / 2)
            imgui.text_disabled(name)
    imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - em(0.35))
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(label)
    changed = None
    for column, (name, about) in enumerate(fields.items()):
        imgui.same_line(start + column * width)
        imgui.set_next_item_width(width - gap)
        low_m = least_m[column] if least_m else -FARTHEST_M
        length_m = widgets.length_field(f"##{label} {name}", lengths_m[column], measure, low_m, FARTHEST_M)
        widgets.tip(f"{about.rstrip('.')}. " * bool(about) + "Click to type, or drag.")
        if length_m is not None:
            changed = [*lengths_m[:column], length_m, *lengths_m[column + 1 :]]
    return changed


def piece_form(desk: Desk, shop: Workshop, thing: Thing) -> None:
    stance, measure = thing.stance, desk.show.document.measure
    _name(shop, thing.name)
    if thing.is_struck:
        widgets.hint("It is struck from this scene.")
        _put_back(desk, thing, "Bring it back")
        return
    if place := lengths_row("Place", PLACE_FIELDS | _BASE_FIELD, stance.place, measure):
        shop.place(thing, Stance.of(place, stance.size, stance.turn_deg))
    if size := lengths_row("Size", _SIZE_FIELDS, stance.size, measure, (0.01,) * 3):
        shop.place(thing, Stance.of(stance.place, size, stance.turn_deg), "resizing")
    if (shape := thing.shape) and shape.kind == "doorway":
        door = shape.door_width_m, shape.door_height_m, shape.door_offset_m
        if new := lengths_row("Door", _DOOR_FIELDS, door, measure, (0.7, 1.9, -FARTHEST_M)):
            fields = dict(zip(("door_width_m", "door_height_m", "door_offset_m"), new, strict=True))
            desk.edit("changing the doorway", lambda show: reshape_piece(show, desk.scene, thing.id, **fields))
    if (turn_deg := _turn(desk, stance.turn_deg)) is not None:
        shop.place(thing, Stance.of(stance.place, stance.size, turn_deg), "turning")
    ticked, virtual = imgui.checkbox("Not in the model yet", thing.parts[0].virtual)
    widgets.tip("It is drawn into the camera's picture. Untick this once the model has it.")
    if ticked:
        desk.edit(f"marking the {thing.name}", lambda show: mark_virtual(show, desk.scene, thing.id, virtual))
    if widgets.button("Copy", "Another like it, beside it"):
        shop.copy(thing)
    imgui.same_line()
    about = "Take it out of this scene only" if shop.here else "From every scene that has this set"
    if widgets.button(f"{icons.ICON_FA_TRASH_CAN}  {'Strike' if shop.here else 'Delete'}###delete", about):
        shop.delete()
    if thing.is_rearranged or (thing.parts[0].stance and thing.parts[0].is_the_files):
        imgui.same_line()
        _put_back(desk, thing, "Put back")
    if thing.is_rearranged:
        widgets.hint("It has its own place in this scene.")


def spot_form(desk: Desk, shop: Workshop, name: str) -> None:
    spot = shop.spots[name]
    _name(shop, name)
    if place := lengths_row("Place", PLACE_FIELDS, (spot.x, spot.y), desk.show.document.measure):
        shop.move_spot(name, *place)
    if widgets.button(f"{icons.ICON_FA_TRASH_CAN}  Delete###delete"):
        shop.delete()
    widgets.hint(f"A direction can now say: crosses to the {name}.")


def _name(shop: Workshop, name: str) -> None:
    typed = widgets.text_field(widgets.labelled("Name", LABEL_EM), name)
    widgets.tip("What directions call it. Moves that use the old name follow.")
    if typed is not None:
        shop.rename(typed)


def _turn(desk: Desk, degrees: float) -> float | None:
    name, width = widgets.labelled("Turn", LABEL_EM), (imgui.get_content_region_avail().x - em(0.5)) / 3
    imgui.set_next_item_width(width)
    typed, turned = widgets.text_field(name, f"{round(degrees, 1) + 0.0:g}°"), None
    widgets.tip("At 0° it faces the audience, and at 90° stage left")
    for icon, way, step in (
        (icons.ICON_FA_ROTATE_LEFT, "anticlockwise", 45),
        (icons.ICON_FA_ROTATE_RIGHT, "clockwise", -45),
    ):
        imgui.same_line(0, em(0.25))
        turned = degrees + step if widgets.button(f"{icon}###{way}", f"45° {way}", width=width) else turned
    if typed is None:
        return turned
    if number := re.fullmatch(r"\s*([-+]?\d{1,4}([.,]\d*)?)\s*°?\s*", typed):
        return float(number[1].replace(",", "."))
    desk.complain("Give the turn in degrees, such as 45 or -90.")
    return None


def _put_back(desk: Desk, thing: Thing, label: str) -> None:
    is_own = thing.is_rearranged or thing.is_struck
    if widgets.button(label, "As in the set's other scenes" if is_own else "Where the set's file has it"):
        desk.edit(f"putting back the {thing.name}", lambda show: put_back(show, desk.scene, thing.id))
