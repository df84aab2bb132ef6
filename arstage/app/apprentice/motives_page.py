"""Feelings and status between characters, and each one's habits."""

from functools import partial

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.apprentice.brief import TIES, Feeling, Habit, Tie
from arstage.apprentice.requests import SetFeeling, SetHabit
from arstage.figures.locomotion.manner import gaits, manner_named
from arstage.show.briefing import briefed, without_feeling

_HABITS = {
    "likes_to_sit": ("Likes to sit", "never_sits"),
    "never_sits": ("Never sits", "likes_to_sit"),
    "keeps_a_distance": ("Keeps a distance", ""),
    "is_restless": ("Is restless", ""),
}
_SHARES = {
    0.2: "one time in five",
    0.4: "two times in five",
    0.6: "three times in five",
    0.8: "four times in five",
    1.0: "always",
}


class MotivesPage:
    def __init__(self, bench: Bench) -> None:
        self._desk, self._who, self._other = bench.desk, "", ""
        self._tie: Tie = "loves"
        self._selected: tuple[str, ...] = ()

    def update(self) -> None:
        desk = self._desk
        names = {member.id: member.name for member in desk.show.document.cast}
        if not names:
            widgets.hint("Load a script, or add characters in the Cast tab.")
            return
        if desk.selected != self._selected:
            self._selected, self._who = desk.selected, next(iter(desk.selected), self._who)
        imgui.set_next_item_width(-1)
        self._who = widgets.choice("##whose", self._who if self._who in names else next(iter(names)), names)
        widgets.heading("Feelings and status")
        self._feelings(names)
        self._new_feeling({who: name for who, name in names.items() if who != self._who})
        widgets.heading("Habits")
        self._habits(desk.show.document.brief.habits.get(self._who, Habit()))
        widgets.hint("Block the scene again to see what these change.")

    def _feelings(self, names: dict[str, str]) -> None:
        desk = self._desk
        for number, feeling in enumerate(desk.show.document.brief.feelings):
            if feeling.character == self._who and feeling.other in names:
                if widgets.button(f"{icons.ICON_FA_XMARK}##{number}", "Remove it"):
                    desk.edit("removing the feeling", partial(without_feeling, feeling=feeling))
                imgui.same_line()
                imgui.align_text_to_frame_padding()
                widgets.paragraph(f"{feeling.tie.capitalize()} {names[feeling.other]}{self._since(feeling)}")

    def _since(self, feeling: Feeling) -> str:
        for number, scene in enumerate(self._desk.show.document.scenes if feeling.line else (), 1):
            ids = [line.id for line in scene.lines]
            if feeling.line in ids:
                count = sum(bool(line.label) for line in scene.lines[: ids.index(feeling.line or "") + 1])
                return f", from line {max(count, 1)}" + f" of scene {number}" * (number != self._desk.scene)
        return ", from a line that has gone" * bool(feeling.line)

    def _new_feeling(self, others: dict[str, str]) -> None:
        if not others:
            return
        desk, line = self._desk, self._desk.transport.line
        imgui.set_next_item_width(em(9))
        self._tie = widgets.choice("##tie", self._tie, {tie: tie for tie in TIES})
        imgui.same_line()
        imgui.set_next_item_width(-1)
        self._other = widgets.choice("##other", self._other if self._other in others else next(iter(others)), others)
        request = SetFeeling(self._who, self._tie, self._other)
        if widgets.button("Add from the start", "Of the play", width=em(9)):
            desk.edit("the feeling", lambda show: briefed(show, request, None))
        imgui.same_line()
        if widgets.button("Add from this line", "Until their next feeling for that person", bool(line), -1) and line:
            desk.edit("the feeling", lambda show: briefed(show, request, line.id))

    def _habits(self, habit: Habit) -> None:
        changes: dict[str, object] = {}
        for number, (field, (label, opposite)) in enumerate(_HABITS.items()):
            if number % 2:
                imgui.same_line(em(9.5))
            is_changed, value = imgui.checkbox(label, getattr(habit, field))
            changes |= {field: value, **({opposite: False} if opposite else {})} if is_changed else {}
        imgui.set_next_item_width(em(9))
        gait = widgets.choice("##gait", habit.gait, {gait: manner_named(gait).verb.capitalize() for gait in gaits()})
        changes |= {"gait": gait} if gait != habit.gait else {}
        if habit.gait != "walk":
            imgui.same_line()
            imgui.set_next_item_width(-1)
            share = widgets.choice("##share", habit.gait_share, _SHARES, f"{habit.gait_share:.0%} of the time")
            changes |= {"gait_share": share} if share != habit.gait_share else {}
        if changes:
            self._desk.edit("the habit", lambda show: briefed(show, SetHabit(self._who, changes), None))
