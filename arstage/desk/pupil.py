"""The apprentice learning from the edits at a desk. Undoing an edit undoes what it taught."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from arstage.apprentice.engine.rule import Rule
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.knowledge import keep_rule, own_folder
from arstage.apprentice.learning import offered_rules, rules_in_force
from arstage.apprentice.taste import Lesson, Taste, load_taste, save_taste, taste_file
from arstage.base.errors import ArstageError
from arstage.blocking.performance import Performance
from arstage.show.lessons import bears_on_the_apprentice, lessons_from
from arstage.show.show import Show

_MOST_UNDONE = 1000


@dataclass(frozen=True, eq=False)
class _Taught:
    before: Show
    after: Show
    lessons: list[Lesson]
    replaced: list[Lesson]  # first thoughts about the same moves


class Pupil:
    """For the window's thread. Its `book` may be handed to any other."""

    def __init__(self, tell: Callable[[str, bool], object]) -> None:
        self._tell = tell
        self._taught: deque[_Taught] = deque(maxlen=_MOST_UNDONE)
        self._read: tuple[object, Rulebook, Taste] | None = None

    @property
    def book(self) -> Rulebook:
        return self._current()[0]

    @property
    def taste(self) -> Taste:
        return self._current()[1]

    def watch(self, before: Show, after: Show, scene: int, performance: Performance) -> None:
        if not bears_on_the_apprentice(before, after, scene):
            return
        if lessons := lessons_from(self.book, before, after, scene, performance):
            moves = {lesson.move for lesson in lessons}
            replaced = [lesson for lesson in self.taste.lessons if lesson.move in moves]
            self._taught.append(_Taught(before, after, lessons, replaced))
            offered = offered_rules(self.taste)
            self._learn(lessons)
            if len(offered_rules(self.taste)) > len(offered):
                self._tell("The apprentice has noticed a pattern, and offers a rule: see Apprentice > Learned.", False)

    def watch_undo_or_redo(self, before: Show, after: Show) -> None:
        for edit in self._taught:
            if edit.before is after and edit.after is before:
                self.forget(*edit.lessons)
                self._learn(edit.replaced)
            elif edit.before is before and edit.after is after:
                self._learn(edit.lessons)

    def forget(self, *lessons: Lesson) -> None:
        self.change(lambda taste: taste.without({lesson.move for lesson in lessons}))

    def answer(self, rule: Rule, takes_it: bool) -> None:
        """To a rule that has been offered back."""
        if takes_it:
            keep_rule(rule)
        self.change(lambda taste: taste.changed(answered=(*taste.answered, rule.name)))

    def change(self, change: Callable[[Taste], Taste]) -> None:
        """The file is read again, since another window may have added to it."""
        try:
            save_taste(change(load_taste()))
        except ArstageError as error:
            self._tell(f"The apprentice cannot keep what it learns. {error}", True)
        self._read = None

    def _learn(self, lessons: list[Lesson]) -> None:
        if lessons:
            self.change(lambda taste: taste.taught(*lessons))

    def _current(self) -> tuple[Rulebook, Taste]:
        stamps = _stamps()
        if not self._read or self._read[0] != stamps:
            try:
                taste = load_taste()
            except ArstageError:  # which is among the book's faults
                taste = Taste()
            self._read = stamps, rules_in_force(), taste
        return self._read[1:]


def _stamps() -> object:
    try:
        return [(path, path.stat().st_mtime_ns) for path in (taste_file(), *own_folder().glob("*")) if path.exists()]
    except OSError:
        return None
