"""The apprentice learning from the edits at a desk. Undoing an edit undoes what it taught."""

from collections.abc import Callable

from arstage.apprentice.engine.rule import Rule
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.knowledge import keep_rule, own_folder
from arstage.apprentice.learning import offered_rules, rules_in_force
from arstage.apprentice.taste import Lesson, Taste, load_taste, save_taste, taste_file
from arstage.base.errors import ArstageError
from arstage.blocking.performance import Performance
from arstage.show.lessons import bears_on_the_apprentice, lessons_from
from arstage.show.show import Show


class Pupil:
    def __init__(self, tell: Callable[[str, bool], object]) -> None:
        self._tell = tell
        self._taught: list[tuple[Show, Show, list[Lesson]]] = []  # by the edit from one show to the other
        self._read: tuple[object, Rulebook, Taste] | None = None

    @property
    def book(self) -> Rulebook:
        return self._current()[0]

    @property
    def taste(self) -> Taste:
        return self._current()[1]

    def watch(self, before: Show, after: Show, scene: int, performance: Performance) -> None:
        scenes = [show.document.scenes[scene - 1 : scene] for show in (before, after)]
        if not (all(scenes) and bears_on_the_apprentice(scenes[0][0], scenes[1][0])):
            return
        if lessons := lessons_from(self.book, before, after, scene, performance):
            self._taught.append((before, after, lessons))
            offered = offered_rules(self.taste)
            self._learn(lessons)
            if len(offered_rules(self.taste)) > len(offered):
                self._tell("The apprentice has noticed a pattern, and offers a rule: see Apprentice > Learned.", False)

    def watch_undo_or_redo(self, before: Show, after: Show) -> None:
        for one, other, lessons in self._taught:
            if one is after and other is before:
                self.forget(*lessons)
            elif one is before and other is after:
                self._learn(lessons)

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
