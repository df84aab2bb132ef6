"""The dialog in which a read-through is timed."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.theme import legible
from arstage.app.toolkit import imgui
from arstage.base.text import counted
from arstage.desk.read_timing import ReadTiming


def time_the_lines(bench: Bench) -> None:
    desk, reading = bench.desk, ReadTiming(bench.desk)

    def draw() -> bool:
        if not (line := reading.line):
            return True
        widgets.hint(f"Tap the space bar as this line {'ends' if reading.has_begun else 'begins'}.")
        imgui.begin_child("line", (0, widgets.em(12)))
        if line.label:
            with widgets.lettering(1.1, bold=True):
                code = legible(desk.listing.cast[line.speakers[0]].colour) if line.speakers else ""
                widgets.paragraph(f"{desk.listing.speech_numbers[line.id]}  {line.label}", code)
        with widgets.lettering(1.1):
            widgets.paragraph(" ".join(p.text if p.kind == "words" else f"[{p.text}]" for p in line.parts))
        imgui.end_child()
        widgets.hint(f"{counted(reading.timed, 'line')} timed")
        if imgui.is_key_pressed(imgui.Key.space, False):
            reading.tap()
        return bench.dialogs.answers(("Done", None))

    bench.dialogs.form("Time the lines from a read-through", draw, 36)
