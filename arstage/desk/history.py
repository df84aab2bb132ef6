"""Undo and redo. Shows are immutable and share what they have in common, so a step is simply the show as it was."""

from dataclasses import dataclass

from arstage.show.show import Show

_MOST_STEPS = 1000


@dataclass(frozen=True)
class Step:
    label: str
    show: Show
    scene: int  # that was open


class History:
    def __init__(self, show: Show) -> None:
        self.show = show
        self._past: list[Step] = []
        self._future: list[Step] = []
        self._gesture: object = None

    @property
    def to_undo(self) -> str:
        return self._past[-1].label if self._past else ""

    @property
    def to_redo(self) -> str:
        return self._future[-1].label if self._future else ""

    def record(self, label: str, show: Show, scene: int, gesture: object = None) -> None:
        """Edits in a row that give the same `gesture` are one step."""
        if gesture is None or gesture != self._gesture:
            self._past = [*self._past[1 - _MOST_STEPS :], Step(label, self.show, scene)]
        self.show, self._future, self._gesture = show, [], gesture

    def undo(self) -> Step | None:
        return self._shift(self._past, self._future)

    def redo(self) -> Step | None:
        return self._shift(self._future, self._past)

    def _shift(self, source: list[Step], target: list[Step]) -> Step | None:
        if not source:
            return None
        step = source.pop()
        target.append(Step(step.label, self.show, step.scene))
        self.show, self._gesture = step.show, None
        return step
