"""What the draft does to the scene: totals by kind, the moves line by line, and a plan of the chosen one."""

from itertools import groupby

from arstage.app import widgets
from arstage.app.rules.beat_plan import BeatPlan
from arstage.app.rules.rows import Row, Rows
from arstage.app.theme import ACCENT, BAD, FAIR, GOOD
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.desk.rule_trial import FATES, KINDS, Comparison, Difference
from arstage.stage.stage import Stage

_COLOURS = {"gained": GOOD, "lost": BAD, "changed": FAIR}
_PLAN_SHARE = 0.3  # of the height that is left for the plans and the list


class EffectView:
    def __init__(self, comparison: Comparison, stage: Stage) -> None:
        self.comparison, self._plan = comparison, BeatPlan(stage)
        self._kinds = [kind for kind in KINDS if any(comparison.totals[kind, fate] for fate in FATES)]
        self._chosen: Difference | None = None
        self._list({*self._kinds})

    def update(self) -> None:
        if not self.comparison.differences:
            widgets.paragraph("Nothing changes in this scene.")
            widgets.hint("The rule may not apply here, or others may outweigh it. Try a stronger certainty.")
            return
        self._totals()
        if chosen := self._chosen:
            room = imgui.get_content_region_avail()
            size = (room.x - imgui.get_style().item_spacing.x) / 2, max(room.y * _PLAN_SHARE, em(4))
            sides = (self.comparison.before, chosen.before, "Without"), (self.comparison.after, chosen.after, "With")
            for blocking, move, word in sides:
                if word == "With":
                    imgui.same_line()
                imgui.begin_group()
                imgui.text_disabled(f"{word} the change")
                self._plan.draw(blocking, chosen.cue, move, size)
                imgui.end_group()
        imgui.begin_child("differences")
        self._chosen = self._rows.update(self._chosen) or self._chosen
        imgui.end_child()

    def _totals(self) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (1, 1))
        if imgui.begin_table("totals", 1 + len(FATES), imgui.TableFlags_.sizing_fixed_fit):
            imgui.table_setup_column("kind", imgui.TableColumnFlags_.width_stretch)
            imgui.table_next_column()
            for fate in FATES:
                imgui.table_next_column()
                with widgets.coloured(_COLOURS[fate]):
                    imgui.text(fate)
            for kind in self._kinds:
                imgui.table_next_column()
                if imgui.checkbox(kind, kind in self._listed)[0]:
                    self._list(self._listed ^ {kind})
                widgets.tip("List these below")
                for fate in FATES:
                    imgui.table_next_column()
                    (imgui.text if (count := self.comparison.totals[kind, fate]) else imgui.text_disabled)(str(count))
            imgui.end_table()
        imgui.pop_style_var()

    def _list(self, kinds: set[str]) -> None:
        comparison, rows = self.comparison, []
        listed = [difference for difference in comparison.differences if difference.kind in kinds]
        for line, differences in groupby(listed, lambda difference: difference.cue[0]):
            rows.append(Row(comparison.heading(line), colour=ACCENT))
            for each in differences:
                now, was = comparison.told(each)
                rows.append(Row(now, each, was, each.fate, _COLOURS[each.fate], indent_em=0.6))
        self._listed, self._rows, self._chosen = kinds, Rows(rows), next(iter(listed), None)
