"""Runs arstage as `python -m arstage` does, and writes down after each frame what its window shows and where.

The folder is given first. A file `drop` in it names paths, as if they were dropped on the window.
"""

import json
import sys
from pathlib import Path

from arstage.cli.main import configure_libraries, main

configure_libraries()

from arstage.app import window  # noqa: E402
from arstage.app.dialogs import Dialogs  # noqa: E402
from arstage.app.shell import Shell  # noqa: E402
from arstage.app.toolkit import imgui  # noqa: E402
from tests.support.posing import posing_seen  # noqa: E402

_CONTROLS = (
    "button small_button invisible_button menu_item selectable checkbox radio_button begin_menu begin_combo "
    "begin_tab_item input_text input_text_with_hint input_text_multiline drag_float slider_float collapsing_header "
    "color_edit3 color_button text text_unformatted text_disabled text_link"
)
folder, controls, news, seen = Path(sys.argv.pop(1)), [], [], {"frame": 0}


def noting(function):
    def call(label, *arguments, **options):
        before = imgui.get_cursor_screen_pos()
        result = function(label, *arguments, **options)
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        if result is True and function.__name__ == "begin_combo":  # the last item is now its list
            low, high = before, imgui.ImVec2(before.x + 20, before.y + 20)
        if imgui.is_item_visible() or result is True:
            controls.append((label, low.x, low.y, high.x, high.y))
        return result

    return call


def after(owner, name, note):
    function = getattr(owner, name)

    def call(*arguments):
        function(*arguments)
        note(*arguments)

    setattr(owner, name, call)


def note_shell(shell, shown, picture):
    seen.update(title=shell.title, is_open=bool(studio := shell.studio), camera=None, is_busy=shell.dialogs.is_busy)
    if (drop := folder / "drop").exists():
        shell.drop(drop.read_text("utf-8").splitlines())
        drop.unlink()
    if studio:
        desk, viewport, outcomes = studio.desk, studio.stage.viewport, studio.desk.staging.timing.outcomes
        line = desk.transport.line
        seen.update(
            moves=[desk.listing.told(move) for move in desk.played.moves if move.origin == "director"],
            starts_x={
                desk.listing.told(m): studio.timeline.x_of(outcomes[m.id].start_s)
                for m in desk.played.moves
                if m.id in outcomes
            },
            cues=[desk.listing.told_cue(cue) for cue in desk.played.lights],
            cues_x=[studio.timeline.x_of(time_s) for time_s in desk.staging.timing.cues_s.values()],
            picture=shown and picture.box,
            line=line and desk.listing.speech_numbers.get(line.id),
            time_s=desk.transport.time_s,
            is_still=not (desk.transport.is_playing or desk.is_compiling),
            chosen=[member.name for member in desk.chosen],
            view=viewport and viewport.shown.fix.status,
        )
        if paper := getattr(studio.bench.mode, "paper", None):
            seen["drawing"] = {"paper": paper.sheet, "is_previewed": studio.bench.mode.preview.latest is not None}
        seen["posing"] = posing_seen(studio.bench.mode, picture)
        if viewport:
            lens, figures = viewport.lens, viewport.shown.figures
            seen["camera"] = (
                (lens.size, lens.focal, lens.centre, lens.distortion),
                viewport.pose.vector().tolist(),
                viewport.box,
            )
            seen["figures"] = {
                desk.listing.cast[f.character].name: [*f.pose.joints[0], f.pose.facing]
                for f in figures
                if f.character in desk.listing.cast
            }


def write_down(*_):
    seen.update(frame=seen["frame"] + 1, controls=controls, news=news, is_typing=imgui.get_io().want_text_input)
    (folder / "next").write_text(json.dumps(seen))
    (folder / "next").replace(folder / "seen")
    controls.clear()


for control in _CONTROLS.split():
    setattr(imgui, control, noting(getattr(imgui, control)))
after(Shell, "update", note_shell)
after(Dialogs, "tell", lambda _, told: news.append(told.text))
after(window, "_present", write_down)
main()
