"""Puts the book together. The script is on each left-hand page, and its notes face it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from fpdf.enums import PageLayout

from arstage.base.errors import ArstageError
from arstage.base.progress import Progress, go_on, unwatched
from arstage.base.text import counted, listed
from arstage.blocking.performance import Performance
from arstage.exports.book import lists
from arstage.exports.book.changes import changed_pages
from arstage.exports.book.note_pages import NotePages
from arstage.exports.book.script_pages import MARGIN, ScriptPage, by_page, draw_script, script_pages
from arstage.exports.notation import Notation
from arstage.exports.notes import Note, notes_of
from arstage.exports.paper import PAPERS, Paper, on_white, printed_text
from arstage.show.listing import Listing, scene_name
from arstage.show.show import Show
from arstage.show.versions import version_named


@dataclass(frozen=True)
class BookOrder:
    scenes: Sequence[int]
    paper: str = "a4"
    is_shorthand: bool = True
    actor: str = ""  # a character's id, for their own track
    since: str = ""  # a version's name, for only the pages that have changed


def write_book(show: Show, path: Path, order: BookOrder, progress: Progress = unwatched) -> str:
    """Returns what to tell the user."""
    if order.since and not any(version_named(show.scene(number), order.since) for number in order.scenes):
        names = dict.fromkeys(f"'{kept.name}'" for number in order.scenes for kept in show.scene(number).versions)
        known = f"There is {listed(names)}." if names else "Keep one when you print the book."
        raise ArstageError(f"There is no version called '{order.since}'. {known}")
    paper = Paper(PAPERS[order.paper], show.document.title, printed_text(show))
    paper.pdf.page_layout = PageLayout.TWO_PAGE_RIGHT
    notation, names = Notation(show, order.is_shorthand), {member.id: member.name for member in show.document.cast}
    subtitle = f"{names[order.actor]}'s track" if order.actor else "Prompt book"
    subtitle += f": pages changed since {order.since}" * bool(order.since)
    lists.title_and_key(paper, show, subtitle, notation.initials, order.is_shorthand)
    played, pages = [], 0
    for done, number in enumerate(order.scenes):
        go_on(progress, done, len(order.scenes))
        played.append((Listing(show, number), number, show.performance(number)))
        pages += _scene(paper, *played[-1], order, notation)
    if not pages and order.since:
        raise ArstageError(f"No page has changed since '{order.since}', so there is nothing to print.")
    if not pages and order.actor:
        raise ArstageError(f"{names[order.actor]} has no lines or moves here, so there is no track to print.")
    column = lists.Column(paper, show.document.title)
    for listing, number, performance in played:
        lists.who_is_on(column, listing, number, performance)
    for listing, number, _ in played:
        lists.props(column, listing, number, order.actor)
    warning, length = paper.save(path), counted(paper.pdf.page, "page")
    return f"Wrote {path}: {length}. Print it on both sides of {order.paper.capitalize()}.{warning}"


def _scene(
    paper: Paper, listing: Listing, number: int, performance: Performance, order: BookOrder, notation: Notation
) -> int:
    """Returns how many of the script's pages it printed."""
    show, lines, actor = listing.show, listing.scene.lines, order.actor
    pages, notes = script_pages(paper, lines), notes_of(listing, performance, notation)
    wanted = [True] * len(pages)
    if order.since and (version := version_named(listing.scene, order.since)):
        wanted = changed_pages(show, number, version, pages, performance)
    facing = NotePages(paper, performance, notation.initials, lambda note: _cue_words(listing, note))
    colours = {member.id: on_white(member.colour) for member in show.document.cast}
    heading, printed = f"{show.document.title}  ·  {scene_name(show, number)}", 0
    own = by_page(pages, [note for note in notes if not actor or actor in note.involves])
    for at, (page, page_notes) in enumerate(zip(pages, own, strict=True)):
        if not wanted[at] or not (page_notes or _is_in(actor, page, listing, performance)):
            continue
        printed += 1
        for extra, panels in enumerate(facing.laid_out(page_notes)):
            name = f"{number}-{at + 1}" + (ascii_lowercase[(extra - 1) % 26] if extra else "")
            if lines:
                if paper.pdf.page % 2 == 0:
                    paper.pdf.add_page()
                paper.page(heading, name, MARGIN)
                marked = [note for panel in panels for note, _ in panel.notes]
                draw_script(paper, page, listing, marked, colours, actor)
            paper.page(heading, name, MARGIN)
            facing.draw(panels, colours, notes, performance.line_times_s[lines[page[0].line].id][0] if page else 0.0)
    return printed


def _is_in(actor: str, page: ScriptPage, listing: Listing, performance: Performance) -> bool:
    """With no actor, every page is wanted."""
    lines = [listing.scene.lines[at] for at in {row.line for row in page}]
    is_on = performance.company.is_on
    return not actor or any(
        actor in line.speakers or is_on(actor, performance.line_times_s[line.id][0]) for line in lines
    )


def _cue_words(listing: Listing, note: Note) -> str:
    spoken = listing.scene.lines[note.line].words if note.line >= 0 else []
    if not spoken or not listing.scene.lines[note.line].label:
        return ""
    link, cue = ("after", spoken[-2:]) if note.word >= len(spoken) else ("on", spoken[note.word : note.word + 2])
    return f"{link} “{' '.join(cue)[:30].rstrip(' .,;:-')}”"
