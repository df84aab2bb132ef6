"""Who holds the focus at this moment and why, which seats cannot see, and a scene's problems."""

from arstage.app import widgets
from arstage.app.apprentice.reasons import show_reasons
from arstage.app.bench import Bench
from arstage.app.theme import BAD, FAIR, GOOD, legible
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.apprentice.house import House
from arstage.apprentice.review import Emphasis, Problem, blind_seats, blindness, emphases, problems, tableau_of
from arstage.apprentice.tableau import Tableau
from arstage.base.text import counted
from arstage.desk import directing
from arstage.show.show import Show

_RIVALS = 2


class FocusPage:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._desk = bench, bench.desk
        self._tableau: Tableau | None = None
        self._emphases: list[Emphasis] = []
        self._blind: list[str] = []
        self._checked: tuple[Show, str, list[Problem]] | None = None  # with the scene's id

    def update(self) -> None:
        self._look()
        imgui.begin_child("now", (0, em(13)))  # of a fixed height, so that the list below keeps still
        self._now()
        imgui.end_child()
        self._problems()

    def draw(self, viewport: Viewport) -> None:
        if not (tableau := self._tableau):
            return
        if self._emphases and "focus" not in viewport.shown.aids:
            viewport.ring(tableau.places[tableau.who.index(self._emphases[0].character)], 0.6, FAIR, 3)
        for blind in blind_seats(tableau):
            eye, head = tableau.house.eyes[blind.seat], tableau.heads[blind.speaker]
            viewport.line([eye + (head - eye) * share / 12 for share in range(13)], BAD, 1.5, 0.8)

    def _look(self) -> None:
        desk, shown, staging = self._desk, self._bench.loop.latest, self._desk.staging
        house = House.of(staging.ground, desk.show.document.theatre)
        figures = [figure for figure in (shown.figures if shown else ()) if figure.character in desk.listing.cast]
        self._tableau = tableau_of(house, staging.performance, figures, desk.transport.time_s)
        self._emphases = emphases(desk.pupil.book, self._tableau)
        self._blind = list(blindness(self._tableau, staging.performance))

    def _now(self) -> None:
        if not (self._emphases and self._tableau):
            if any(directing.is_on_stage(self._desk, who) for who in self._desk.listing.cast):
                widgets.hint("No figures are in the picture yet. Choose Plan or Virtual set to see who has the focus.")
            else:
                widgets.hint("Nobody is on stage. Play the scene, or click a line, to see who holds the focus.")
            return
        first, cast = self._emphases[0], self._desk.listing.cast
        with widgets.lettering(bold=True):
            holder = cast[first.character]
            widgets.paragraph(f"{holder.name} holds the focus ({first.certainty})", legible(holder.colour))
        for words in self._blind:
            widgets.paragraph(f"{icons.ICON_FA_EYE_SLASH}  {words}", BAD)
        if self._tableau.speaking.any() and not self._blind:
            widgets.paragraph(f"{icons.ICON_FA_EYE}  Every seat can see the speaker.", GOOD)
        show_reasons(first.reasons)
        if rivals := [f"{cast[each.character].name} ({each.certainty})" for each in self._emphases[1 : 1 + _RIVALS]]:
            widgets.hint(f"Next: {', '.join(rivals)}")

    def _problems(self) -> None:
        desk = self._desk
        checked = self._checked if self._checked and self._checked[1] == desk.played.id else None
        widgets.heading("The whole scene")
        is_fresh = bool(checked and checked[0] is desk.show)
        about = "For masking, backs, rows and stillness, in anybody's blocking"
        if widgets.button(
            "Check again" if checked else "Check the scene", about, bool(desk.played.lines), -1, not is_fresh
        ):
            self._check()
        if not checked:
            return
        found = [problem for problem in checked[2] if problem.line in desk.listing.positions]
        total = counted(len(found), "problem") if found else "No problems"
        widgets.hint(f"{total}{'' if is_fresh else ', before your last change'}.")
        imgui.begin_child("problems")
        for number, problem in enumerate(found):
            first = desk.listing.speech_numbers.get(problem.line, 0)
            if imgui.text_link(f"Line {first}{' on' * (problem.lines > 1)}##{number}"):
                desk.transport.pause_at(problem.time_s)
            imgui.same_line(em(5.6))
            with widgets.lettering(0.92):
                widgets.paragraph(problem.text)
        imgui.end_child()

    def _check(self) -> None:
        desk = self._desk
        show, scene, ground, played = desk.show, desk.scene, desk.ground, desk.played
        house = House.of(ground, show.document.theatre)
        self._bench.dialogs.run(
            "Checking the scene",
            lambda progress: problems(house, show.performance(scene, ground), played.lines, progress),
            lambda found: setattr(self, "_checked", (show, played.id, found)),
        )
