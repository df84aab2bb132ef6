"""Keeps the director's brief to the apprentice true to the play, as characters and lines come and go."""

from collections.abc import Collection, Sequence

from arstage.apprentice.brief import Brief
from arstage.show.document import Scene


def for_cast(brief: Brief, cast: Collection[str]) -> Brief:
    """Without anyone else, and without a feeling for oneself, which a merger leaves."""
    feelings = [each for each in brief.feelings if len({each.character, each.other}.intersection(cast)) == 2]
    habits = {who: habit for who, habit in brief.habits.items() if who in cast}
    return brief.changed(feelings=feelings, habits=habits)


def for_draft(brief: Brief, old: Sequence[Scene], new: Sequence[Scene]) -> Brief:
    """A feeling whose line has gone holds from the next that is left, or else from the last."""
    left, lines = {line.id for scene in new for line in scene.lines}, [line.id for s in old for line in s.lines]

    def nearest(line: str | None) -> str | None:
        if line is None or line not in lines:
            return line
        at = lines.index(line)
        return next((other for other in (*lines[at:], *lines[:at][::-1]) if other in left), None)

    return brief.changed(feelings=[feeling.changed(line=nearest(feeling.line)) for feeling in brief.feelings])
