"""The rules by topic, or those that a search finds, and the faults in the director's own files."""

from arstage.app import widgets
from arstage.app.dialogs import Dialogs
from arstage.app.rules.rows import Row, Rows
from arstage.app.theme import ACCENT, BAD, QUIET, TEXT
from arstage.app.toolkit import icons, imgui
from arstage.apprentice.engine.rule import Rule
from arstage.apprentice.knowledge import own_folder, standard_rules
from arstage.base.text import counted
from arstage.desk.rule_drafts import RuleDrafts

_MOST_FAULTS_SHOWN = 50


class RuleList:
    def __init__(self, drafts: RuleDrafts, dialogs: Dialogs) -> None:
        self._drafts, self._dialogs = drafts, dialogs
        self._search, self._unfolded, self._only_own = "", frozenset[str](), False
        self._rows, self._listed = Rows(), tuple[object, ...]()
        self._reveals = False
        self._standard = {rule.source for rule in standard_rules()}

    def reveal(self) -> None:
        """The opened rule."""
        if rule := self._drafts.opened:
            self._unfolded, self._reveals = self._unfolded | {rule.topic}, True

    def update(self) -> Rule | None:
        """Returns the rule that is clicked."""
        book, opened = self._drafts.book, self._drafts.opened
        imgui.set_next_item_width(-1)
        hint = f"Search {counted(len(book.rules), 'rule')}"
        is_typed, self._search = imgui.input_text_with_hint("##rule search", hint, self._search)
        self._only_own = imgui.checkbox("Only yours", self._only_own)[1]
        widgets.tip("The rules that you have made or changed")
        if self._listed != (wanted := (book, self._search, self._unfolded, self._only_own)):
            self._rows, self._listed = Rows(self._found()), wanted
        imgui.begin_child("rules", (0, -imgui.get_frame_height_with_spacing()))
        if is_typed:
            imgui.set_scroll_y(0)
        clicked = self._rows.update(opened and ("rule", opened.name), self._reveals)
        self._reveals &= imgui.is_window_appearing()  # until it has a size
        if not self._rows.rows:
            widgets.hint("No rule has those words." if self._search else "You have not made or changed a rule yet.")
        imgui.end_child()
        faults = f"{icons.ICON_FA_TRIANGLE_EXCLAMATION}  {counted(len(book.faults), 'fault')} in your files"
        with widgets.coloured(BAD if book.faults else TEXT):
            if widgets.button(f"{faults if book.faults else 'Your rule files...'}###rule files", width=-1):
                self._dialogs.form("Your rule files", self._files, 44)
        if clicked and clicked[0] == "topic":
            self._unfolded ^= {clicked[1]}
        return next((rule for rule in book.rules.values() if ("rule", rule.name) == clicked), None) if clicked else None

    def _found(self) -> list[Row]:
        topics: dict[str, list[Rule]] = {}
        for rule in self._drafts.book.about(self._search):
            if not (self._only_own and rule.source in self._standard):
                topics.setdefault(rule.topic, []).append(rule)
        rows, folds = [], not (self._search.strip() or self._only_own)
        for topic, rules in topics.items():
            is_open = topic in self._unfolded or not folds
            mark = f"{len(rules)}  {icons.ICON_FA_ANGLE_DOWN if is_open else icons.ICON_FA_ANGLE_RIGHT}" * folds
            colour = ACCENT if is_open else TEXT
            rows.append(Row(topic, ("topic", topic) if folds else None, mark=mark, colour=colour, is_bold=True))
            rows += [self._row(rule) for rule in rules if is_open]
        return rows

    def _row(self, rule: Rule) -> Row:
        is_on, pen = bool(round(rule.certainty)), f"{icons.ICON_FA_PEN}  " * (rule.source not in self._standard)
        mark = pen + (f"{round(rule.certainty):+}" if is_on else "off")
        return Row(rule.name, ("rule", rule.name), rule.because, mark, colour=TEXT if is_on else QUIET, indent_em=0.6)

    def _files(self) -> bool:
        faults = self._drafts.book.faults
        widgets.paragraph("Your rules go with you from show to show. Every .rules or .txt file in this folder is read:")
        widgets.paragraph(str(own_folder()), ACCENT)
        if widgets.button("Copy the folder's name"):
            imgui.set_clipboard_text(str(own_folder()))
        imgui.same_line()
        if widgets.button("Read the files again"):
            self._drafts.read_again()
        if faults:
            widgets.heading("Left out until they are mended")
        else:
            widgets.hint("No faults were found. docs/rules.md says how to write a rule in a file.")
        for fault in faults[:_MOST_FAULTS_SHOWN]:
            widgets.paragraph(fault)
        if len(faults) > _MOST_FAULTS_SHOWN:
            widgets.hint(f"And {len(faults) - _MOST_FAULTS_SHOWN:,} more.")
        return self._dialogs.answers(("Close", None))
