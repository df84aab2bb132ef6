"""The book's other pages: its title and key, the props, and who is on when."""

from collections.abc import Mapping, Sequence

from arstage.blocking.moves import Handle
from arstage.blocking.performance import Performance
from arstage.blocking.stretches import french_scenes
from arstage.exports.book.script_pages import BOTTOM, MARGIN, TOP
from arstage.exports.notation import Notation, key
from arstage.exports.paper import FAINT, GREY, Paper, Type, on_white, today
from arstage.show.listing import Listing, scene_name
from arstage.show.show import Show

_HEADING, _TEXT, _SMALL = Type(12, "B"), Type(9.5), Type(7, colour=GREY)
_ROW_MM, _NAMES_MM = 5.2, 42.0


class Column:
    """Goes down the page, and on to another when it is full."""

    def __init__(self, paper: Paper, heading: str) -> None:
        self.paper, self._heading, self.y = paper, heading, paper.height

    def down(self, height: float, keep: float = 0.0) -> float:
        """`keep` is room that must be left below on the same page."""
        if self.y + height + keep > self.paper.height - BOTTOM:
            self.paper.page(self._heading, "", MARGIN)
            self.y = TOP
        self.y += height
        return self.y

    def heading(self, text: str) -> None:
        y = self.down(11, 4 * _ROW_MM) - 2
        self.paper.text(self.paper.shortened(text, _HEADING, self.paper.width - 2 * MARGIN), _HEADING, MARGIN, y)

    def pairs(self, pairs: Sequence[tuple[str, str, str]]) -> None:
        """In two columns: a sign, its meaning, and its colour."""
        paper, half, width = self.paper, (len(pairs) + 1) // 2, (self.paper.width - 2 * MARGIN) / 2
        for row in range(half):
            y = self.down(_ROW_MM)
            for side, (sign, meaning, colour) in enumerate(pairs[row::half]):
                paper.text(sign, Type(9.5, "B", colour), MARGIN + side * width, y)
                paper.text(paper.shortened(meaning, _TEXT, width - 15), _TEXT, MARGIN + side * width + 14, y)


def title_and_key(paper: Paper, show: Show, subtitle: str, initials: Mapping[str, str], is_shorthand: bool) -> None:
    paper.pdf.add_page()
    column, width = Column(paper, show.document.title), paper.width - 2 * MARGIN
    y = paper.paragraph(show.document.title, Type(24, "B"), MARGIN, 28, width, 4)
    column.y = paper.paragraph(f"{subtitle}  ·  {today()}", Type(12, colour=GREY), MARGIN, y + 1, width, 4) + 4
    column.heading("Characters")
    column.pairs([(initials[member.id], member.name, on_white(member.colour)) for member in show.document.cast])
    column.heading("Key")
    column.pairs([(sign, meaning, _TEXT.colour) for sign, meaning in key(is_shorthand).items()])
    told = (
        "A small number over a word is a move that starts there. Each plan shows where everybody stands, and faces, "
        "after the moves beside it. Print on both sides, so that the notes face their script."
    )
    paper.paragraph(told, Type(9.5, colour=GREY), MARGIN, column.down(_ROW_MM, 3 * _ROW_MM), width)


def props(column: Column, listing: Listing, number: int, actor: str) -> None:
    """Each with the moves that handle it. Those that the `actor`, if there is one, never touches are left out."""
    paper, notation, uses = column.paper, Notation(listing.show, False), dict[str, list[str]]()
    moves = [listing.moves[move] for move in listing.numbers]
    for move in moves:
        if isinstance(move.action, Handle) and (not actor or actor in move.characters()):
            uses.setdefault(move.action.prop, []).append(f"{listing.numbers[move.id]}   {notation.move(move)}")
    if uses:
        column.heading(f"Props: {scene_name(listing.show, number)}")
    for prop, told in uses.items():
        for at, use in enumerate(told):
            y, bold = column.down(_ROW_MM), Type(9.5, "B")
            paper.text(paper.shortened(prop * (not at), bold, _NAMES_MM), bold, MARGIN, y)
            paper.text(paper.shortened(use, _TEXT, paper.width - 2 * MARGIN - _NAMES_MM), _TEXT, MARGIN + _NAMES_MM, y)


def who_is_on(column: Column, listing: Listing, number: int, performance: Performance) -> None:
    """A bar for each stay on stage, against the scene's time. The lines at which the company changes are numbered."""
    paper, left, seconds = column.paper, MARGIN + _NAMES_MM, performance.seconds
    scale = (paper.width - MARGIN - left) / seconds
    if not (present := [member for member in listing.cast.values() if member.id in performance.company.visits]):
        return
    column.down(0, 16 + min(len(present), 30) * _ROW_MM)
    column.heading(f"Who is on: {scene_name(listing.show, number)}")
    speeches, y, free = [line for line in listing.scene.lines if line.label], column.down(3), 0.0
    paper.text(f"{seconds // 60:.0f} min {seconds % 60:.0f} s" + ", from line" * bool(speeches), _SMALL, MARGIN, y)
    ticks: list[float] = []
    for french in french_scenes(listing.scene.lines, performance):
        if (x := left + scale * performance.line_times_s[speeches[french.first - 1].id][0]) > free:
            paper.text(str(french.first), _SMALL, x, y)
            ticks, free = [*ticks, x], x + paper.measure(str(french.first), _SMALL) + 1
    for member in present:
        y, colour = column.down(_ROW_MM), on_white(member.colour)
        paper.text(paper.shortened(member.name, _TEXT, _NAMES_MM), _TEXT, MARGIN, y)
        for x in ticks:
            paper.pen(FAINT, 0.1).line(x, y - 4, x, y + 1.2)
        for start_s, end_s in performance.company.visits[member.id]:
            start_s, end_s = max(start_s, 0), min(end_s, seconds)
            paper.pen(colour, fill=colour).rect(
                left + scale * start_s, y - 2.8, max(scale * (end_s - start_s), 0.4), 3, "F"
            )
