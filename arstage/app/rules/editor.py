"""The rule editor's mode: the rules, the one being edited, and what the change does to the scene."""

from collections.abc import Callable
from functools import partial

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.commands import Command, obey_keys
from arstage.app.picture_view import PictureView
from arstage.app.rules.effect_view import EffectView
from arstage.app.rules.rule_form import RuleForm
from arstage.app.rules.rule_list import RuleList
from arstage.app.theme import FAIR, RULE, packed
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import Box, em
from arstage.apprentice.engine.rule import Rule
from arstage.desk.rule_drafts import RuleDrafts
from arstage.desk.rule_trial import Blocking, Comparison, compare
from arstage.show.listing import scene_name

_LIST_EM, _LIST_SHARE, _FORM_EM, _FORM_SHARE = 27.0, 0.26, 42.0, 0.41  # each takes its share, up to that width
_WELCOME = (
    "The apprentice blocks by these rules. Each speaks for or against something, and gives its reason.",
    "Open a topic and click a rule, to read it, make it stronger or weaker, or switch it off. New rule builds one of "
    "your own from menus.",
)


def show_rule_editor(bench: Bench, rule: Rule | None = None) -> None:
    """`rule` is opened for editing. It need not have been kept."""
    if not isinstance(editor := bench.mode, RuleEditor):
        if editor:
            editor.close()
        editor = bench.mode = RuleEditor(bench)
    if rule:
        editor.open(rule)


class RuleEditor:
    def __init__(self, bench: Bench) -> None:
        self._desk, self._dialogs, self.drafts = bench.desk, bench.dialogs, RuleDrafts()
        self._list, self._form = RuleList(self.drafts, bench.dialogs), RuleForm(self.drafts, bench.dialogs)
        self._effect: EffectView | None = None
        self._tried: Rule | None = None  # the draft that the effect is of
        self._known: Blocking | None = None  # by the rules in force
        self._is_open, self._had_a_menu, self._sitting = True, False, 0
        self.news_at: tuple[float, float] | None = None
        self._leave = Command(
            "Back to the stage", partial(self._after_asking, lambda: setattr(self, "_is_open", False)), ("Esc",)
        )

    def open(self, rule: Rule) -> None:
        def show() -> None:
            self._show(rule)
            self._list.reveal()

        self._after_asking(show)

    def update(self, picture: PictureView, area: Box) -> bool:
        if not (self._dialogs.is_open or self._had_a_menu):  # the Esc that closes a menu does no more
            obey_keys([self._leave])
        listed = area._replace(width=round(min(area.width * _LIST_SHARE, em(_LIST_EM))))
        form = area._replace(left=listed.right, width=round(min(area.width * _FORM_SHARE, em(_FORM_EM))))
        effect = area._replace(left=form.right, width=area.right - form.right)
        for name, box, draw in (
            ("rules", listed, self._rules),
            ("rule", form, self._rule),
            ("effect", effect, self._trial),
        ):
            imgui.get_background_draw_list().add_rect_filled(box[:2], (box.left + 1, box.bottom), packed(RULE))
            with widgets.region(f"editor's {name}", box, (em(0.75), em(0.5))):
                draw()
        self._had_a_menu = imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or imgui.is_any_item_active()
        self.news_at = area.left + area.width / 2, area.bottom - em(4.5)  # clear of the buttons
        return self._is_open

    def shortcuts(self) -> dict[str, dict[str, str]]:
        return {"Mouse": {"Click a rule": "Read or change it"}}

    def close(self) -> None:
        self._effect = self._known = None

    def _rules(self) -> None:
        self._leave.button(f"{icons.ICON_FA_ARROW_LEFT}  Back to the stage###leave", -1)
        if widgets.button(f"{icons.ICON_FA_PLUS}  New rule###new rule", width=-1):
            self._after_asking(partial(self._show, None))
        if (rule := self._list.update()) and not (self.drafts.opened and rule.name == self.drafts.opened.name):
            self._after_asking(partial(self._show, rule))

    def _rule(self) -> None:
        drafts = self.drafts
        if not drafts.draft:
            widgets.heading("The apprentice's rules")
            for part in _WELCOME:
                widgets.hint(part)
            return
        state = drafts.problem or (
            "Changed, and not yet kept." if drafts.is_changed and drafts.opened else drafts.origin
        )
        room = imgui.get_content_region_avail().x
        below = imgui.calc_text_size(state, wrap_width=room).y + imgui.get_frame_height_with_spacing() + em(0.5)
        imgui.push_id(self._sitting)  # so that what is half typed for one rule never lands in the next
        imgui.begin_child("form", (0, -below))
        self._form.update(drafts.draft)
        imgui.end_child()
        imgui.pop_id()
        widgets.paragraph(state, FAIR) if drafts.problem else widgets.hint(state)
        self._buttons()

    def _buttons(self) -> None:
        drafts = self.drafts
        can_keep = drafts.is_changed and not drafts.problem
        if widgets.button("Keep", "It will hold in every show", can_keep, em(4.5), can_keep and self._is_tried):
            self._keep()
        imgui.same_line()
        if widgets.button("Discard", "Forget what has not been kept", drafts.is_changed or not drafts.opened):
            drafts.open(drafts.opened)
        if (standard := drafts.standard) and standard != drafts.draft:
            imgui.same_line()
            if widgets.button("Restore the standard", "As it came with arstage. You can try that before you keep it."):
                drafts.draft = standard
        elif drafts.opened and drafts.is_made_here:
            imgui.same_line()
            if widgets.button("Delete..."):
                text = f"'{drafts.opened.name}' will be gone from every show. This cannot be undone."
                self._dialogs.ask("Delete this rule?", text, ("Delete", drafts.delete), ("Cancel", None))

    def _trial(self) -> None:
        desk, drafts = self._desk, self.drafts
        widgets.heading(f"What it does to {scene_name(desk.show, desk.scene)}")
        if not desk.played.lines:
            widgets.hint("The apprentice blocks from the lines. Load a script, and you can try a change here first.")
        elif self._effect and self._is_tried:
            has_effect = bool(self._effect.comparison.differences)
            imgui.begin_child("effect", (0, -imgui.get_frame_height_with_spacing()))
            self._effect.update()
            imgui.end_child()
            about = "In place of the apprentice's moves in this scene. Undo takes the blocking back, but not the rule."
            if has_effect and widgets.button("Keep, and block the scene this way", about, not drafts.problem, -1):
                blocked = self._effect.comparison.after.listing.show
                self._keep()
                desk.edit("blocking the scene", lambda _: blocked)
                desk.tell("The rule is kept, and the scene is blocked by it.")
        else:
            is_ready = bool(drafts.draft and drafts.is_changed and not drafts.problem)
            if widgets.button("Try the change on this scene", "", is_ready, -1, is_ready):
                self._try()
            widgets.hint(
                "The apprentice blocks the scene with your change and without it, and lists the moves that differ. "
                "The show is not touched."
            )
            if not drafts.is_changed:
                widgets.hint("Change a rule first. To see what one does now, switch it off and try that.")

    @property
    def _is_tried(self) -> bool:
        """As the draft and the show now are."""
        is_same = self._known and self._known.is_of(self._desk.show, self._desk.scene, self.drafts.book)
        return bool(is_same and self._tried and self._tried == self.drafts.draft)

    def _try(self) -> None:
        desk, draft, ground = self._desk, self.drafts.draft, self._desk.ground

        def show(comparison: Comparison) -> None:
            self._effect, self._tried, self._known = EffectView(comparison, ground.stage), draft, comparison.before

        books = self.drafts.book, self.drafts.book_with(draft)
        self._dialogs.run(
            "Trying the change", partial(compare, desk.show, desk.scene, books, ground, known=self._known), show
        )

    def _keep(self) -> None:
        self.drafts.keep()
        self._list.reveal()
        self._desk.tell("The rule is kept. It holds from the next time that the apprentice blocks.")

    def _show(self, rule: Rule | None) -> None:
        """A new one, if none is given."""
        self.drafts.open(rule) if rule else self.drafts.begin()
        self._sitting += 1

    def _after_asking(self, then: Callable[[], object]) -> None:
        def keep() -> None:
            self._keep()
            then()

        if not self.drafts.is_changed:
            then()
        elif self.drafts.problem:
            text = f"It cannot be kept as it is. {self.drafts.problem}"
            self._dialogs.ask("Discard the unfinished rule?", text, ("Discard", then), ("Go on editing", None))
        else:
            answers = ("Keep", keep), ("Discard", then), ("Go on editing", None)
            self._dialogs.ask("Keep your change?", "The rule that you are editing has not been kept.", *answers)
