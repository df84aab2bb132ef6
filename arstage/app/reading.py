"""The dialog in which a read-through is timed."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.theme import legible
from arstage.app.toolkit import imgui
from arstage.base.text import counted
from arstage.blocking.lines import Line
from arstage.desk.desk import Desk
from arstage.desk.read_timing import ReadTiming


def time_the_lines(bench: Bench) -> None:
    desk, reading = bench.desk, ReadTiming(bench.desk)

    def tell() -> None:
        if reading.timed:
            desk.tell(f"{counted(reading.timed, 'line')} timed. Undo takes back the whole reading.")

    def draw() -> bool:
        if not (line := reading.line):
            tell()
            return True
        reading.follow()
        widgets.hint(f"Tap the space bar as this line {'ends' if reading.has_begun else 'begins'}.")
        imgui.begin_child(line.id, (0, widgets.em(12)))
        with widgets.lettering(1.1):
            _write(desk, line)
        if reading.next_line:
            imgui.separator()
            imgui.begin_disabled()
            _write(desk, reading.next_line)
            imgui.end_disabled()
        imgui.end_child()
        widgets.hint(f"{counted(reading.timed, 'line')} timed")
        if imgui.is_key_pressed(imgui.Key.space, False):
            reading.tap()
        return bench.dialogs.answers(("Done", tell))

    bench.dialogs.form("Time the lines from a read-through", draw, 36)


def _write(desk: Desk, line: Line) -> None:
    if line.label:
        code = legible(desk.listing.cast[line.speakers[0]].colour) if line.speakers else ""
        widgets.paragraph(f"{desk.listing.speech_numbers[line.id]}  {line.label}", code)
    widgets.paragraph(" ".join(p.text if p.kind == "words" else f"[{p.text}]" for p in line.parts))
