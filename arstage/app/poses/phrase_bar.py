"""Which phrase is open, its name, and how it is used on the stage."""

from pathlib import Path

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.importing import choose_file
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.blocking.moves import Play
from arstage.desk.directing import give_actions
from arstage.desk.poses.thinning import thinned_keys
from arstage.desk.poses.workshop import Workshop
from arstage.show.motion_edits import with_motion
from arstage.show.pose_keys import LONGEST_S
from arstage.show.show import Show


def phrase_chooser(bench: Bench, workshop: Workshop) -> None:
    motion, motions = workshop.saved, bench.desk.show.document.motions
    imgui.set_next_item_width(imgui.get_content_region_avail().x - em(7.5))
    chosen = widgets.choice("##phrase", motion.id, {other.id: other.name for other in (*motions, motion)})
    widgets.tip("The show's phrases")
    if chosen != motion.id:
        workshop.open(chosen)
    imgui.same_line(0, em(0.25))
    if widgets.button("Name...", "Save it in the show under the name that directions will use", width=em(4.8)):
        bench.dialogs.prompt("Name the phrase", motion.name, "Save", workshop.rename, "such as: salute")
    imgui.same_line(0, em(0.25))
    if widgets.button(f"{icons.ICON_FA_ELLIPSIS}###phrases", "New, copy, import, delete", width=em(2.2)):
        imgui.open_popup("phrases")
    if imgui.begin_popup("phrases"):
        if widgets.item("New phrase", enabled=not workshop.is_new):
            workshop.begin_phrase()
        if widgets.item("Make a copy", enabled=not workshop.is_new):
            _copy(bench, workshop)
        if widgets.item("Import a BVH motion..."):
            choose_file(bench.dialogs, "motion", lambda path: _import(bench, workshop, path))
        imgui.separator()
        if widgets.item("Delete this phrase", enabled=not workshop.is_new):
            workshop.delete_phrase()
        imgui.end_popup()


def captured_notice(bench: Bench, workshop: Workshop) -> None:
    widgets.heading("Motion capture")
    widgets.hint(f"It lasts {workshop.take.seconds:.1f} s, and can be performed as it is. To change it, make a copy.")
    if widgets.button("Make a copy with keys", width=-1):
        _copy(bench, workshop)
    if widgets.button("Begin a new phrase", width=-1):
        workshop.begin_phrase()


def phrase_use(bench: Bench, workshop: Workshop) -> None:
    desk, motion = bench.desk, workshop.saved
    imgui.separator()
    if workshop.is_new:
        widgets.hint("A phrase is kept in the show from its first pose. Any character can then perform it.")
        return
    cast = desk.chosen or desk.show.document.cast[:1]
    who = " and ".join(member.name for member in cast) or "Anna"
    direction = f"{who} perform{'s' * (len(cast) < 2)} {motion.name}"
    if not desk.chosen:
        widgets.hint("To use it, go back and type a direction:")
        widgets.paragraph(direction)
        return
    widgets.hint("To use it, type this direction, or click it:")
    label = f"{widgets.shown(direction)}###perform"
    is_pressed = widgets.button(label, "Add this move at the scene's current moment", width=-1)
    if is_pressed and give_actions(desk, [(member.id, Play(motion=motion.id)) for member in cast]):
        desk.tell(f"Added to the scene: {direction}.")


def _import(bench: Bench, workshop: Workshop, path: Path) -> None:
    show = bench.desk.show

    def take(result: tuple[Show, Play]) -> None:
        bench.desk.edit("loading the motion", lambda _: result[0])
        workshop.open(result[1].motion)

    bench.dialogs.run(f"Reading {path.name}", lambda _: with_motion(show, str(path)), take)


def _copy(bench: Bench, workshop: Workshop) -> None:
    motion, assets = workshop.saved, bench.desk.show.assets
    if motion.poses:
        workshop.copy_phrase()
        return
    if workshop.take.seconds > LONGEST_S:
        bench.desk.tell(f"The copy has only the first {LONGEST_S:g} seconds.")
    bench.dialogs.run("Finding the keys", lambda _: thinned_keys(motion.phrase(assets)), workshop.copy_phrase)
