"""A line's menu, and the forms that it opens."""

from typing import Any

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.importing import edit_slowly
from arstage.app.theme import BAD
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.base.errors import ArstageError
from arstage.base.text import counted
from arstage.blocking.grammar import vocabulary_for
from arstage.blocking.lines import Line
from arstage.desk import lighting
from arstage.desk.bookmark import Bookmark
from arstage.desk.desk import Desk
from arstage.show.corrections import check_wording, correct_line, line_as_text
from arstage.show.edits import Edit
from arstage.show.line_edits import change_lines
from arstage.show.scene_breaks import join_scenes, split_scene

_AS_IT_IS, _NOBODY = "as it is", "nobody"
_PAUSES_S, _LONGEST_S = (-10.0, 600.0), 600.0


def line_menu(bench: Bench, bookmark: Bookmark, line: Line) -> None:
    """Inside a menu."""
    desk, at, stretch = bench.desk, bench.desk.listing.positions[line.id], bookmark.stretch()
    imgui.text_disabled(desk.listing.line_name(line).capitalize())
    if widgets.item("Play from here"):
        bookmark.turn_to(desk.scene, line.id)
        desk.transport.stretch = desk.transport.stretch if at in stretch else None
        desk.transport.play()
    if stretch and widgets.item("Play the whole scene again"):
        desk.transport.stretch = None
        desk.transport.set_manner(desk.transport.speed, desk.transport.loops)
    imgui.separator()
    if widgets.item("Change the note..." if line.directors_note else "Add a note..."):
        ask_for_note(bench, line)
    if widgets.item("Add a light cue"):
        desk.hold_line(line.id)
        lighting.add_cue(desk)
        bench.tab = "Light"
    if widgets.item("Timing...", enabled=not line.cut):
        _ask_for_timing(bench, line)
    verb, doing = ("Restore", "restoring") if line.cut else ("Cut", "cutting")
    if widgets.item(f"{verb} the line"):
        _change(desk, f"{doing} the line", [line], cut=not line.cut)
    if at in stretch and len(stretch) > 1 and widgets.item(f"{verb} the {counted(len(stretch), 'marked line')}"):
        _change(desk, f"{doing} the lines", [desk.played.lines[each] for each in stretch], cut=not line.cut)
    imgui.separator()
    if widgets.item("Correct the speaker or text..."):
        _ask_for_correction(bench, line)
    if not at:
        join_item(bench)
    elif widgets.item("Start a new scene here"):
        told = f"A new scene now starts at {desk.listing.line_name(line)}. The list of scenes has it."
        edit_slowly(bench, "splitting the scene", lambda show: Edit(split_scene(show, desk.scene, line.id), (told,)))


def join_item(bench: Bench) -> None:
    desk, scene = bench.desk, bench.desk.scene
    is_chosen = widgets.item("Join this scene to the one before", enabled=scene > 1)
    if is_chosen and desk.edit("joining the scenes", lambda show: join_scenes(show, scene)):
        desk.open_scene(scene - 1)


def ask_for_note(bench: Bench, line: Line) -> None:
    text = line.directors_note

    def keep(note: str) -> None:
        _change(bench.desk, "the note", [line], directors_note=note.strip())

    def draw() -> bool:
        nonlocal text
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line
        text = imgui.input_text_multiline("##note", text, (-1, em(6)), flags)[1]
        removal = [("Remove the note", lambda: keep(""))] * bool(line.directors_note)
        return bench.dialogs.answers(("Keep", lambda: keep(text)), *removal, ("Cancel", None))

    bench.dialogs.form(f"Note on {bench.desk.listing.line_name(line)}", draw)


def _ask_for_timing(bench: Bench, line: Line) -> None:
    start_s, end_s = bench.desk.staging.timing.lines_s.get(line.id, (0.0, 1.0))
    pause_s, is_fixed, seconds = line.pause_s, bool(line.seconds), line.seconds or max(end_s - start_s, 0.5)

    def keep() -> None:
        length_s = round(seconds, 2) if is_fixed else None
        _change(bench.desk, "the line's timing", [line], pause_s=round(pause_s, 2), seconds=length_s)

    def draw() -> bool:
        nonlocal pause_s, is_fixed, seconds
        clamp = imgui.SliderFlags_.always_clamp
        widgets.hint("Drag a number, or click it and type. A pause below zero cuts in on the line before.")
        pause_s = imgui.drag_float(widgets.labelled("Pause before", 7), pause_s, 0.02, *_PAUSES_S, "%.1f s", clamp)[1]
        changed, seconds = imgui.drag_float(
            widgets.labelled("Lasts", 7), seconds, 0.05, 0.1, _LONGEST_S, "%.1f s", clamp
        )
        natural = "As long as its words take" if line.label else "As long as its moves take"
        is_fixed = not imgui.checkbox(natural, not (is_fixed or changed))[1]
        return bench.dialogs.answers(("Set", keep), ("Cancel", None))

    bench.dialogs.form(f"Timing of {bench.desk.listing.line_name(line)}", draw, 26)


def _ask_for_correction(bench: Bench, line: Line) -> None:
    desk, text = bench.desk, line_as_text(line)
    speakers = {_NOBODY: "Nobody: it is a stage direction"} | {m.id: m.name for m in desk.show.document.cast}
    speaker = was = line.speakers[0] if len(line.speakers) == 1 else _AS_IT_IS if line.label else _NOBODY
    speakers |= {_AS_IT_IS: line.label} if was == _AS_IT_IS else {}

    def correct() -> None:
        who, vocabulary = None if speaker == was else [speaker] * (speaker != _NOBODY), vocabulary_for(desk.file.path)
        edit_slowly(bench, "correcting the line", lambda s: correct_line(s, desk.scene, line.id, who, text, vocabulary))

    def draw() -> bool:
        nonlocal speaker, text
        chosen = widgets.choice(widgets.labelled("Spoken by", 5.5), speaker, speakers)
        if speaker == _NOBODY != chosen and len(line.parts) == 1 and text == line_as_text(line):
            text = text.strip("[]")
        speaker = chosen
        flags = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line
        text = imgui.input_text_multiline("##wording", text, (-1, em(9)), flags)[1]
        try:
            check_wording(text, desk.show.document.cast)
        except ArstageError as error:
            widgets.paragraph(str(error), BAD)
            return bench.dialogs.answers(("Correct", None), ("Cancel", None), enabled=False)
        widgets.hint(
            "Put directions in [square brackets]. If someone else's speech has run into this one, start a new row "
            "(Ctrl+Enter) with their name and a colon."
        )
        return bench.dialogs.answers(("Correct", correct), ("Cancel", None))

    bench.dialogs.form(f"Correct {desk.listing.line_name(line)}", draw, 34)


def _change(desk: Desk, label: str, lines: list[Line], **fields: Any) -> None:
    desk.edit(label, lambda show: change_lines(show, desk.scene, {line.id for line in lines}, **fields))
