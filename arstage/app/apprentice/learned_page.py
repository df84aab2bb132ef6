"""What the apprentice has learned, the rules that it offers back, and the way to the rule editor."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.rules.editor import show_rule_editor
from arstage.app.theme import BAD, FAIR
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.apprentice.engine.rule import Rule
from arstage.apprentice.learning import Shifted, offered_rules, rule_in_words, shifted_rules
from arstage.apprentice.taste import Taste
from arstage.base.text import counted

_LATEST = 30


class LearnedPage:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._pupil = bench, bench.desk.pupil
        self._of: tuple[Taste | None, list[Rule], list[Shifted]] = None, [], []

    def update(self) -> None:
        taste, book = self._pupil.taste, self._pupil.book
        if taste is not self._of[0]:
            self._of = taste, offered_rules(taste), shifted_rules(taste)
        if widgets.button(f"Read or change its {len(book.rules)} rules...", width=-1):
            show_rule_editor(self._bench)
        for fault in book.faults[:3]:
            widgets.paragraph(fault, BAD)
        for rule in self._of[1]:
            self._offer(rule)
        if not taste.lessons:
            widgets.hint(
                "Keep, take out or correct the apprentice's moves, and it learns your taste. "
                "What it learns goes with you to every show on this computer."
            )
            return
        widgets.heading("Certainties that have shifted")
        with widgets.lettering(0.92):
            for each in self._of[2]:
                imgui.text_unformatted(f"{each.was:+d} {icons.ICON_FA_ARROW_RIGHT} {each.now:+d}")
                imgui.same_line(em(6))
                widgets.paragraph(each.rule.name)
                widgets.tip(each.rule.because)
        self._lessons(taste)

    def _offer(self, rule: Rule) -> None:
        imgui.push_id(rule.name)
        widgets.heading("Shall this be a rule?")
        widgets.paragraph(rule_in_words(rule), FAIR)
        widgets.hint(rule.because)
        for label, takes_it in (("Yes", True), ("No", False)):
            if widgets.button(label, width=em(4), lit=takes_it):
                self._pupil.answer(rule, takes_it)
            imgui.same_line()
        if widgets.button("Try it first..."):
            show_rule_editor(self._bench, rule)
        imgui.pop_id()

    def _lessons(self, taste: Taste) -> None:
        widgets.heading(f"From {counted(len(taste.lessons), 'move')}")
        for lesson in taste.lessons[: -_LATEST - 1 : -1]:
            if widgets.button(f"{icons.ICON_FA_ROTATE_LEFT}##{lesson.move}", "Unlearn this"):
                self._pupil.forget(lesson)
            imgui.same_line()
            imgui.align_text_to_frame_padding()
            widgets.paragraph(f"{lesson.verdict.capitalize()}: {lesson.words}")
        if widgets.button("Forget it all..."):
            text = "Every certainty goes back to what its rule says. Rules that you have made are kept."
            forget = ("Forget", lambda: self._pupil.change(lambda _: Taste()))
            self._bench.dialogs.ask("Forget all that it has learned?", text, forget, ("Cancel", None))
