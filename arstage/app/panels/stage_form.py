"""Two pages of the Set tab: which set the scene has, and the stage's size and measures."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.importing import ask_for, edit_slowly
from arstage.app.toolkit import icons, imgui
from arstage.base.lengths import Measure
from arstage.base.text import counted
from arstage.show import set_edits
from arstage.show.document import LARGEST_STAGE_M
from arstage.show.edits import change_scene
from arstage.show.sets import Arrangement, SetDesign
from arstage.stage.set_placement import Units, Up

_MEASURES: dict[Measure, str] = {"metres": "metres", "feet": "feet"}
_SCALES = {10.0: "1:10", 12.0: "1:12 (one inch)", 20.0: "1:20", 24.0: "1:24 (half inch)", 25.0: "1:25"}
_SCALES |= {48.0: "1:48 (quarter inch)", 50.0: "1:50", 100.0: "1:100", 1.0: "full size"}
_UNITS: dict[Units | None, str] = {
    "m": "metres",
    "cm": "centimetres",
    "mm": "millimetres",
    "ft": "feet",
    "in": "inches",
}
_UPS: dict[Up | None, str] = {"y": "y", "z": "z"}
_GUESSED = "worked out from the file"
_SMALLEST_M = 2.0


def stage_form(bench: Bench) -> None:
    desk, document = bench.desk, bench.desk.show.document
    size_m = [document.floor.width_m, document.floor.depth_m]
    for axis, label in enumerate(("Width", "Depth")):
        name, least_m = widgets.labelled(label), min(_SMALLEST_M, size_m[axis])
        if length_m := widgets.length_field(name, size_m[axis], document.measure, least_m, LARGEST_STAGE_M):
            size_m[axis] = length_m
            desk.edit("resizing the stage", lambda show: set_edits.resize_stage(show, *size_m))
        widgets.tip("Of the real stage's floor. Click to type, or drag.")
    measure = widgets.choice(widgets.labelled("Measure in"), document.measure, _MEASURES)
    if measure != document.measure:
        desk.edit("changing the measure", lambda show: show.changed(measure=measure))
    scale = scale_choice(bench)
    unit, per_m = ("cm", 100) if measure == "metres" else ("inches", 1 / 0.0254)
    width, depth = (length_m * per_m / scale for length_m in size_m)
    widgets.hint(f"Every length is the real stage's. On the model, this floor is {width:.4g} by {depth:.4g} {unit}.")


def scale_choice(bench: Bench) -> float:
    desk, document = bench.desk, bench.desk.show.document
    scale = widgets.choice(widgets.labelled("Model scale"), document.scale, _SCALES, f"1:{document.scale:g}")
    if scale != document.scale:
        desk.edit("changing the scale", lambda show: set_edits.rescale(show, scale))
    return scale


def scene_set_form(bench: Bench) -> None:
    desk, document, scene = bench.desk, bench.desk.show.document, bench.desk.scene
    design, played = desk.show.design(scene), desk.played
    titles = {None: "A bare stage"} | {each.id: each.title for each in document.sets}
    if (picked := widgets.choice(widgets.labelled("This scene"), played.set, titles)) != played.set:
        desk.edit("changing the scene's set", lambda show: set_edits.use_set(show, scene, picked))
    if design:
        sharing = sum(each.set == design.id for each in document.scenes)
        widgets.hint(
            f"{counted(sharing - 1, 'other scene')} with this set." if sharing > 1 else "No other scene has it."
        )
    if widgets.button("Give this scene a new, empty set", width=-1):
        desk.edit("making a set", lambda show: set_edits.new_set(show, scene))
    if widgets.button("Give this scene its own copy", "To change without changing the others", bool(design), -1):
        desk.edit("copying the set", lambda show: set_edits.new_set(show, scene, copied=True))
    is_rearranged = bool(played.arrangement.stances or played.arrangement.struck)
    if is_rearranged and widgets.button("Put every piece back", "As in the set's other scenes", width=-1):
        desk.edit("putting the pieces back", lambda show: change_scene(show, scene, arrangement=Arrangement()))
    imgui.separator()
    if design and (name := widgets.text_field(widgets.labelled("Name"), design.title)) is not None:
        desk.edit("renaming the set", lambda show: set_edits.rename_set(show, scene, name))
    if design and design.file_name:
        _reading(bench, design)
    if widgets.button("Load the designer's file...", "OBJ, glTF or STL. Pieces that you added stay.", width=-1):
        ask_for(bench, "set")
    if design and widgets.button(f"{icons.ICON_FA_TRASH_CAN}  Delete this set", "From all of its scenes", width=-1):
        desk.edit("deleting the set", lambda show: set_edits.delete_set(show, design.id))


def _reading(bench: Bench, design: SetDesign) -> None:
    scene = bench.desk.scene
    units = widgets.choice(widgets.labelled("File's units"), design.units, _UNITS, _GUESSED)
    widgets.tip(f"Of {design.file_name}. Change this if the set is the wrong size.")
    up = widgets.choice(widgets.labelled("File's up"), design.up, _UPS, _GUESSED)
    widgets.tip("Change this if the set lies on its back.")
    if (units, up) != (design.units, design.up):
        edit_slowly(bench, "reading the set again", lambda show: set_edits.convert_set(show, units, up, scene))
