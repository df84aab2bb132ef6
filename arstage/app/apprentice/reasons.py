"""A chain of rules, as the window shows it."""

from collections.abc import Sequence

from arstage.app import widgets
from arstage.app.theme import BAD, GOOD, QUIET
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.blocking.reasons import Reason, Why


def show_certainty(certainty: int) -> None:
    with widgets.coloured(GOOD if certainty > 0 else BAD if certainty else QUIET):
        imgui.text_unformatted(f"{certainty:+d}" if certainty else "0")
    widgets.tip("How sure the rules are, from -100 against to +100 for")


def show_reasons(reasons: Sequence[Reason]) -> None:
    with widgets.lettering(0.92):
        for reason in reasons:
            start = imgui.get_cursor_pos_x() + em(min(reason.depth, 4))
            imgui.set_cursor_pos_x(start)
            show_certainty(reason.certainty)
            imgui.same_line()
            imgui.set_cursor_pos_x(start + em(2.4))
            widgets.paragraph(reason.told, QUIET if reason.depth else "")
            widgets.tip(f'The rule "{reason.rule}"')


def show_why(why: Why) -> None:
    show_reasons(why.reasons)
    with widgets.lettering(0.92):
        widgets.hint(f"Certainty {why.certainty} in all." + " It came ahead of:" * bool(why.beat))
        for beaten in why.beat:
            widgets.hint(f"·  {beaten}")
