"""Typed light cues, put into a scene."""

from typing import Any

from arstage.base.errors import ArstageError
from arstage.blocking.grammar import Scope
from arstage.blocking.grammar.complements import Cue
from arstage.blocking.ground import Ground
from arstage.blocking.lighting.cues import Lamp, LightCue, in_order, state_after
from arstage.blocking.lighting.reading import Call, calls_in
from arstage.blocking.lines import Line
from arstage.show.edits import last_given, last_line_given, last_turn, on_cue
from arstage.show.light_edits import USUAL_FADE_S, change_cue, cue_in, new_cue, put_cue, set_lamps
from arstage.show.show import Show

_HELD_S = 1.0  # between the end of a fade and a cue that follows on


def call_lights(
    show: Show, scene: int, sentence: str, scope: Scope, ground: Ground, line: Line | None, at: int | None
) -> tuple[Show, list[str]]:
    """On a line, or else after the scene's first `at` moves or its last. Returns the ids of its cues too.

    It joins a cue that is at that moment already.
    """
    played, place, ids = show.scene(scene), _place(show, scene, ground, line, at), list[str]()
    scope.speakers = line.speakers if line else ()
    scope.present = list(dict.fromkeys(move.character for move in played.moves))
    scope.begin_direction()
    last = new_cue(show, scene, **place | {"word": len(line.words) + 1 if line else 0})
    cues = in_order([*played.lights, last], played.lines) if line or at is not None else [*played.lights, last]
    for call in calls_in(sentence, scope, state_after(cues[: cues.index(last)])):
        cue = _cue_for(show, scene, call, _moment(call, place, line, sentence), ids, is_in_turn=not line and at is None)
        show = set_lamps(put_cue(show, scene, cue), scene, cue.id, call.lamps, call.clears)
        fields: dict[str, Any] = {"turn": last_turn(show.scene(scene)) + 1}
        if call.fade_s is not None:
            fields["fade_s"] = call.fade_s
        elif call.clears and not any(lamp.level for lamp in call.lamps):
            fields["fade_s"] = 0.0
        elif cue.is_on_the_start and not cue.lamps and call.lamps == [Lamp(kind="general")]:
            fields["fade_s"] = USUAL_FADE_S  # `lights up`, from black
        show, ids = change_cue(show, scene, cue.id, **fields), [*ids, cue.id]
    return show, ids


def _place(show: Show, scene: int, ground: Ground, line: Line | None, at: int | None) -> dict[str, Any]:
    played = show.scene(scene)
    if line or played.lines:
        return {"line": line.id if line else last_line_given(played) if at is None else None}
    if not (move := last_given(played.moves[:at])):
        return {}
    end_s = round(show.performance(scene, ground).outcomes[move.id].end_s, 2)
    return {"after": move.id, "after_s": end_s} if end_s else {}


def _moment(call: Call, place: dict[str, Any], line: Line | None, sentence: str) -> dict[str, Any]:
    word = on_cue(Cue(call.word, False), line, sentence).word if call.word else 0
    if call.at_the_end:
        if line is None:
            raise ArstageError(f'Cannot follow "{sentence.strip()}": say which line, with --line.')
        word = max(len(line.words), 1)
    return place | {"word": word, "wait_s": call.wait_s}


def _cue_for(show: Show, scene: int, call: Call, moment: dict[str, Any], ids: list[str], is_in_turn: bool) -> LightCue:
    """`is_in_turn` if sentences simply follow each other, so that one which undoes the last must come after it."""
    new, cues = new_cue(show, scene, **moment), show.scene(scene).lights
    there = [cue for cue in cues if (cue.line, cue.word, cue.after) == (new.line, new.word, new.after)]
    last = cue_in(show, scene, ids[-1]) if ids else there[-1] if there else None
    if last is None:
        return new
    undoes = call.clears or not {lamp.key for lamp in last.lamps}.isdisjoint(lamp.key for lamp in call.lamps)
    has_its_own_word = bool(call.word or call.at_the_end)
    if (call.follows and not has_its_own_word) or (is_in_turn and undoes and (last.clears or call.clears)):
        wait_s = last.wait_s + last.fade_s + (call.wait_s or _HELD_S)
        return new_cue(show, scene, **moment | {"word": last.word, "wait_s": wait_s})
    if is_in_turn and not call.wait_s:
        return last
    return next((cue for cue in there if cue.wait_s == new.wait_s), new)
