"""How the prompt book looks. Places are in ems from its top left corner."""

from arstage.app import widgets
from arstage.app.theme import BAD, FAIR, INK, LAMP, QUIET, TEXT, legible, packed
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.blocking.company import Outcome
from arstage.blocking.lighting.telling import cue_label
from arstage.blocking.lines import Line
from arstage.blocking.moves import Move
from arstage.desk.searching import plain
from arstage.desk.typesetting import CUE_SCALE, INDENTS, LEADING, PADDING, Entry, Run
from arstage.show.listing import Listing

_NOTE, _MOVE = "#e8d9a0", "#c9d6e6"
_SMALL = 0.8


class Ink:
    """Made afresh each frame."""

    def __init__(self, listing: Listing, corner: imgui.ImVec2, width: float, query: str) -> None:
        self._listing, self._left, self._top, self._width = listing, corner.x, corner.y, width
        self._canvas, self._font, self._em, self._query = imgui.get_window_draw_list(), imgui.get_font(), em(), query

    def band(self, top: float, bottom: float, code: str, alpha: float) -> None:
        self._canvas.add_rect_filled(self._at(0, top), self._at(self._width, bottom), packed(code, alpha))

    def bar(self, top: float, bottom: float, code: str, on_right: bool = False) -> None:
        left = self._width - 0.18 if on_right else 0
        self._canvas.add_rect_filled(self._at(left, top), self._at(left + 0.18, bottom), packed(code))

    def entry(self, entry: Entry, outcome: Outcome | None) -> None:
        y, line, move = entry.top + PADDING[entry.kind] + (LEADING - 1) / 2, entry.line, entry.move
        if entry.kind == "opening":
            self._text("As the scene opens", INDENTS["opening"], y, QUIET)
        elif entry.kind == "line" and line:
            self._line(entry, line, y)
        elif entry.kind == "note":
            self._text(icons.ICON_FA_PENCIL, INDENTS["line"], y + 0.1, _NOTE, 0.85)
            self._runs(entry, y, _NOTE)
        elif entry.cue:
            label = cue_label(entry.cue)
            self._text(label, INDENTS["light"] - 0.5 - self._measure(label, _SMALL), y + 0.13, LAMP, _SMALL)
            self._text(icons.ICON_FA_LIGHTBULB, 0.8, y + 0.1, LAMP, _SMALL)
            self._runs(entry, y, LAMP)
        elif entry.kind == "remark":
            self._runs(entry, y, QUIET)
        elif move and outcome and (outcome.impossible or outcome.missing):
            self.band(entry.top, entry.top + entry.height, BAD, 0.12)
            if entry.kind == "move":
                self._badge(move, y)
                self._text(icons.ICON_FA_TRIANGLE_EXCLAMATION, 0.7, y, BAD)
            self._runs(entry, y, TEXT if entry.kind == "move" else BAD)
        elif move:
            self._badge(move, y)
            self._runs(entry, y, {"director": TEXT, "script": _MOVE, "apprentice": QUIET}[move.origin])

    def _line(self, entry: Entry, line: Line, y: float) -> None:
        if line.label:
            number, speaker = str(self._listing.speech_numbers[line.id]), self._listing.speaker(line)
            self._text(number, 1.65 - self._measure(number, _SMALL), y + 0.15, QUIET, _SMALL)
            is_one = len(line.speakers) == 1 and not line.cut
            code = legible(self._listing.cast[line.speakers[0]].colour) if is_one else QUIET if line.cut else TEXT
            with widgets.lettering(0.92, bold=True):
                self._canvas.add_text(self._at(INDENTS["line"], y + 0.05), packed(code), speaker)
                x = INDENTS["line"] + imgui.calc_text_size(speaker).x / self._em + 0.6
            self._text(_timing(line), x, y + 0.15, FAIR, _SMALL)
            y += LEADING
        elif line.pause_s or line.seconds:
            self._text(icons.ICON_FA_CLOCK, 0.7, y + 0.1, FAIR, _SMALL)
        self._runs(entry, y, QUIET if line.cut else TEXT, line.cut)

    def _runs(self, entry: Entry, y: float, code: str, is_struck: bool = False) -> None:
        for run in entry.runs:
            top = y + run.row * LEADING
            if run.style == "cue":
                corners = self._at(run.x, top), self._at(run.x + run.width, top + 1)
                ink = LAMP if "LX" in run.text else _MOVE
                self._canvas.add_rect_filled(*corners, packed(ink, 0.2), 0.3 * self._em)
                self._text(run.text, run.x + 0.25, top + 0.14, ink, CUE_SCALE)
                continue
            if self._query and not entry.move:
                self._highlight(run, top)
            self._canvas.add_text(self._at(run.x, top), packed(QUIET if run.style == "direction" else code), run.text)
            if is_struck:
                self._canvas.add_line(
                    self._at(run.x, top + 0.55), self._at(run.x + run.width, top + 0.55), packed(code)
                )

    def _highlight(self, run: Run, top: float) -> None:
        words, wanted = run.text.split(), plain(self._query)
        count = len(wanted.split())
        for at in range(len(words)) if wanted and wanted in plain(run.text) else ():
            if wanted in plain(found := " ".join(words[at : at + count])):
                x = run.x + self._measure(" ".join([*words[:at], ""]))
                corners = self._at(x - 0.1, top - 0.05), self._at(x + self._measure(found) + 0.1, top + 1.1)
                self._canvas.add_rect_filled(*corners, packed(FAIR, 0.35), 0.2 * self._em)

    def _badge(self, move: Move, y: float) -> None:
        """Solid for the director's own, an outline for the script's, and a bare number for the apprentice's."""
        number, code = str(self._listing.numbers.get(move.id, "·")), legible(self._listing.cast[move.character].colour)
        left, right = INDENTS["line"], INDENTS["move"] - 0.35
        corners, rounding = (self._at(left, y - 0.05), self._at(right, y + 1.08)), 0.55 * self._em
        if move.origin == "director":
            self._canvas.add_rect_filled(*corners, packed(code), rounding)
        elif move.origin == "script":
            self._canvas.add_rect(*corners, packed(code, 0.8), rounding)
        ink = {"director": INK, "script": code, "apprentice": QUIET}[move.origin]
        self._text(number, (left + right - self._measure(number, _SMALL)) / 2, y + 0.11, ink, _SMALL)

    def _text(self, text: str, x: float, y: float, code: str, scale: float = 1.0) -> None:
        self._canvas.add_text(self._font, round(self._em * scale), self._at(x, y), packed(code), text)

    def _measure(self, text: str, scale: float = 1.0) -> float:
        return imgui.calc_text_size(text).x * scale / self._em

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return round(self._left + x * self._em), round(self._top + y * self._em)


def _timing(line: Line) -> str:
    if line.cut:
        return "cut"
    pause = f"{'pause' if line.pause_s > 0 else 'overlap'} {abs(line.pause_s):.1f} s" if line.pause_s else ""
    return ", ".join(filter(None, (pause, f"lasts {line.seconds:.1f} s" if line.seconds else "")))
