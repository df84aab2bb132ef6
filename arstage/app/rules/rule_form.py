"""The draft as a form that reads like the rule: if, unless, then, because."""

from dataclasses import replace
from functools import partial
from typing import Literal

from arstage.app import widgets
from arstage.app.dialogs import Dialogs
from arstage.app.rules.phrase_menu import PhraseMenu
from arstage.app.theme import PRIMARY
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.apprentice.engine.rule import ORDER, Condition, Rule
from arstage.apprentice.engine.rule_file import MOST_CONDITIONS
from arstage.desk import rule_menus
from arstage.desk.rule_drafts import RuleDrafts

_LABEL_EM, _LARGEST_AMOUNT = 4.8, 9999.0
_COMPARISONS: dict[Literal["", "over", "under"], str] = {"over": "is over", "under": "is under"}
_STEPS = {"m": 0.02, "": 0.05}  # for a pixel's drag, by unit
_WHO = (
    "The actor is each person on stage in turn. The principal is whoever should have the focus. "
    "An actor's partner is the principal, and the principal's is whoever is addressed."
)


class RuleForm:
    def __init__(self, drafts: RuleDrafts, dialogs: Dialogs) -> None:
        self._drafts, self._dialogs, self._menu = drafts, dialogs, PhraseMenu()

    def update(self, rule: Rule) -> None:
        drafts = self._drafts
        if drafts.is_made_here:
            is_typed, name = imgui.input_text_with_hint(_labelled("Name"), "A few words to know it by", rule.name)
            if is_typed:
                drafts.change(name=name)
        else:
            with widgets.lettering(1.15, bold=True):
                widgets.paragraph(rule.name)
        self._topic(rule)
        imgui.separator()
        for at, condition in enumerate(rule.conditions):
            imgui.push_id(at)
            self._condition(at, condition, at > 0 and not rule.conditions[at - 1].negated)
            imgui.pop_id()
        self._new_condition(rule)
        imgui.separator()
        self._conclusion(rule)
        self._certainty(rule)
        name, flags = _labelled("because"), imgui.InputTextFlags_.word_wrap
        is_typed, because = imgui.input_text_multiline(name, rule.because, (-1, em(4.2)), flags)
        if is_typed:
            drafts.change(because=because.replace("\n", " "))
        with widgets.lettering(0.88):
            widgets.hint(_WHO)

    def _topic(self, rule: Rule) -> None:
        topics = {topic: topic for topic in (*self._drafts.book.topics, rule.topic)} | {"": "A new topic..."}
        if not (topic := widgets.choice(_labelled("Topic"), rule.topic, topics)):
            self._dialogs.prompt("A new topic", "", "Add", lambda text: self._drafts.change(topic=text.strip()))
        elif topic != rule.topic:
            self._drafts.change(topic=topic)

    def _condition(self, at: int, condition: Condition, follows_an_if: bool) -> None:
        drafts, start, new = self._drafts, imgui.get_cursor_pos_x(), condition
        word = "unless" if condition.negated else "and" if follows_an_if else "if"
        if widgets.button(f"{word}###sense", "Change between 'if' and 'unless'", width=em(_LABEL_EM - 0.5)):
            new = replace(new, negated=not new.negated)
        imgui.same_line(start + em(_LABEL_EM))
        width, offers = imgui.get_content_region_avail().x - em(2.3), partial(rule_menus.conditions_offered, drafts)
        if (phrase := self._menu.control("fact", condition.phrase, width, offers)) and phrase != condition.phrase:
            new = rule_menus.condition_on(drafts.book, phrase, condition.negated)
        imgui.same_line(0, em(0.3))
        is_removed = widgets.button(f"{icons.ICON_FA_XMARK}###remove", "Take this condition out", width=em(2))
        if condition.comparison and new.phrase == condition.phrase:
            imgui.set_cursor_pos_x(start + em(_LABEL_EM))
            new = self._limit(new)
        if is_removed or new != condition:
            drafts.set_condition(at, None if is_removed else new)

    def _limit(self, condition: Condition) -> Condition:
        fact = self._drafts.book.terms.facts.get(condition.phrase)
        unit = (fact and fact.unit) or ""
        imgui.set_next_item_width(em(6.6))
        condition = replace(condition, comparison=widgets.choice("##comparison", condition.comparison, _COMPARISONS))
        imgui.same_line(0, em(0.3))
        imgui.set_next_item_width(em(6.6))
        form, limits = f"%g {unit.replace('%', '%%')}", (-_LARGEST_AMOUNT, _LARGEST_AMOUNT)
        step, flags = _STEPS.get(unit, 0.2), imgui.SliderFlags_.always_clamp
        is_changed, amount = imgui.drag_float("##amount", condition.amount, step, *limits, form, flags)
        widgets.tip("Drag it, or click and type")
        is_dragged = imgui.is_mouse_down(0)
        return (
            replace(condition, amount=round(amount, int(unit == "m") if is_dragged else 3)) if is_changed else condition
        )

    def _new_condition(self, rule: Rule) -> None:
        drafts = self._drafts
        _labelled("" if rule.conditions else "always")
        about = "" if rule.conclusion else "First choose what the rule concludes, since that decides what it can know"
        has_room = bool(rule.conclusion) and len(rule.conditions) < MOST_CONDITIONS
        is_pressed = widgets.button(f"{icons.ICON_FA_PLUS}  Add a condition###add", about, has_room)
        if phrase := self._menu.menu("new fact", is_pressed, partial(rule_menus.conditions_offered, drafts)):
            drafts.set_condition(len(rule.conditions), rule_menus.condition_on(drafts.book, phrase))

    def _conclusion(self, rule: Rule) -> None:
        drafts, is_an_order = self._drafts, ORDER in rule.conclusion
        _labelled("then")
        shown = f"one topic{ORDER}another" if is_an_order else rule.conclusion or "Choose what follows..."
        offers = partial(rule_menus.conclusions_offered, drafts)
        phrase = self._menu.control("conclusion", shown, imgui.get_content_region_avail().x, offers)
        if phrase and not (is_an_order and ORDER in phrase):
            drafts.change(conclusion=phrase)
        elif is_an_order:
            topics, (first, second) = rule_menus.topics_to_order(drafts.book), rule.conclusion.split(ORDER, 1)
            one = widgets.choice(_labelled("first"), first, topics, first)
            other = widgets.choice(_labelled("second"), second, topics, second)
            if (one, other) != (first, second):
                drafts.change(conclusion=ORDER.join((second, first) if one == other else (one, other)))

    def _certainty(self, rule: Rule) -> None:
        form, flags = (
            f"{'%+d' if rule.certainty else '%d'}  {rule_menus.certainty_in_words(rule.certainty)}",
            imgui.SliderFlags_.always_clamp,
        )
        name = _labelled("certainty")
        imgui.set_next_item_width(-em(4.2))
        with widgets.coloured(PRIMARY, imgui.Col_.slider_grab, imgui.Col_.slider_grab_active):
            is_changed, certainty = imgui.slider_int(name, round(rule.certainty), -100, 100, form, flags)
        widgets.tip("From -100, never, to 100, always. Ctrl+click to type it.")
        if is_changed:
            self._drafts.change(certainty=certainty)
        imgui.same_line()
        is_switched, is_on = imgui.checkbox("On", bool(rule.certainty))
        widgets.tip("A rule that is off has a certainty of 0, and no say")
        if is_switched:
            self._drafts.switch(is_on)


def _labelled(label: str) -> str:
    return widgets.labelled(label, _LABEL_EM)
