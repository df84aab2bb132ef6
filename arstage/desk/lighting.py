"""What the window does with light cues. After each change, the picture shows the light that the cue leaves."""

from collections.abc import Callable, Sequence
from typing import Any

from arstage.blocking.lighting.cues import Lamp, LightCue, State, state_after
from arstage.desk.desk import Desk
from arstage.show import light_edits
from arstage.show.show import Show

_NEAR_A_WORD_S, _RUN_UP_S = 0.12, 0.3


def moment_now(desk: Desk) -> dict[str, Any]:
    """The fields of a cue on the line that is being worked on, or with no script, at the playhead."""
    if not desk.played.lines:
        return moment_at(desk, desk.transport.time_s)
    line = desk.transport.line
    return {"line": line.id if line and line.id in desk.listing.positions else None}


def moment_at(desk: Desk, time_s: float) -> dict[str, Any]:
    """The fields of a cue that goes then: on a word, or else some time after the last move to have ended."""
    staging, line, time_s = desk.staging, desk.transport.line_at(time_s), max(time_s, 0.0)
    fields: dict[str, Any] = {"line": None, "word": 0, "wait_s": round(time_s, 1), "after": None, "after_s": 0.0}
    if line is None:
        given = [move for move, done in staging.timing.outcomes.items() if 0 < done.end_s <= time_s + 1e-3]
        if move := max(given, key=lambda move: staging.timing.outcomes[move].end_s, default=None):
            end_s = staging.timing.outcomes[move].end_s
            fields |= {"after": move, "after_s": round(end_s, 2), "wait_s": round(max(time_s - end_s, 0), 1)}
        return fields
    words_s = staging.performance.words_s.get(line.id, staging.timing.lines_s[line.id][:1])
    if time_s + _NEAR_A_WORD_S < words_s[0]:
        return fields if time_s < staging.timing.lines_s[line.id][0] else fields | {"line": line.id, "wait_s": 0.0}
    word = max(at for at, start_s in enumerate(words_s) if start_s <= time_s + _NEAR_A_WORD_S)
    wait_s = 0.0 if word < len(line.words) else round(max(time_s - words_s[word], 0), 1)
    return fields | {"line": line.id, "word": word, "wait_s": wait_s}


def state_of(desk: Desk, cue: LightCue) -> State:
    """All that is on once it has gone."""
    return state_after([cue], light_edits.state_before(desk.played.lights, cue.id))


def add_cue(desk: Desk) -> None:
    cue = light_edits.new_cue(desk.show, desk.scene, **moment_now(desk))
    _edit(desk, "adding the light cue", cue, lambda show: light_edits.put_cue(show, desk.scene, cue))


def change_cue(desk: Desk, cue: LightCue, label: str, **fields: Any) -> None:
    _edit(desk, label, cue, lambda show: light_edits.change_cue(show, desk.scene, cue.id, **fields))


def set_lamps(desk: Desk, cue: LightCue, lamps: Sequence[Lamp], clears: bool = False, gesture: object = None) -> None:
    def change(show: Show) -> Show:
        return light_edits.set_lamps(show, desk.scene, cue.id, lamps, clears)

    _edit(desk, "changing the light", cue, change, gesture)


def delete_cue(desk: Desk, cue: LightCue) -> None:
    desk.edit("deleting the light cue", lambda show: light_edits.remove_cue(show, desk.scene, cue.id))


def play_cue(desk: Desk, cue: LightCue) -> None:
    desk.selected_cue, desk.selected_move, desk.working_light.is_on = cue.id, None, False
    if (start_s := desk.staging.timing.cues_s.get(cue.id)) is not None:
        desk.hold_line(cue.line)
        desk.transport.show(max(start_s - _RUN_UP_S, 0), start_s + cue.fade_s + 1e-3)


def _edit(desk: Desk, label: str, cue: LightCue, change: Callable[[Show], Show], gesture: object = None) -> None:
    if desk.edit(label, change, gesture):
        desk.selected_cue, desk.selected_move, desk.awaited_cue = cue.id, None, cue.id
