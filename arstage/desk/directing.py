"""New and changed moves, on the line that is being worked on. Each is shown as soon as it is made."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.text import counted, folded
from arstage.blocking.dialogue import Speech
from arstage.blocking.grammar import Scope, vocabulary_for
from arstage.blocking.lighting.reading import is_about_light
from arstage.blocking.lines import Line
from arstage.blocking.moves import Action, AtStart, ByMove, Cross, Enter, Face, Move, OnLine, Stand, Toward
from arstage.desk.desk import Desk
from arstage.desk.transport import OPENING
from arstage.show.briefing import tell
from arstage.show.edits import Directed, end_of_line, insert_moves, performed
from arstage.show.move_edits import change_move, remove_moves


@dataclass(frozen=True)
class Slot:
    """Where a new move goes: on a line, or else after the scene's first `at` moves."""

    line: Line | None
    at: int


def slot_now(desk: Desk) -> Slot:
    played, current = desk.played, desk.transport.line
    if current and current.id in desk.listing.positions:
        return Slot(played.lines[desk.listing.positions[current.id]], end_of_line(played, current.id))
    if played.lines:
        return Slot(None, len(desk.listing.on_line.get(OPENING, ())))
    outcomes, now_s = desk.staging.timing.outcomes, desk.transport.time_s
    begun = [
        at for at, move in enumerate(played.moves, 1) if move.id not in outcomes or outcomes[move.id].start_s <= now_s
    ]
    at = max(begun, default=0)
    if (chosen := desk.chosen_move) and now_s <= getattr(outcomes.get(chosen.id), "end_s", now_s):
        at = min(at, played.moves.index(chosen) + 1) or at  # the next may start just as this one ends
    while at < len(played.moves) and played.moves[at].anchor.kind == "with":
        at += 1
    return Slot(None, at)


def is_on_stage(desk: Desk, who: str) -> bool:
    """By the time that a new move would start."""
    present = False
    for move in desk.played.moves[: slot_now(desk).at]:
        if move.character == who and not move.why and (outcome := desk.staging.timing.outcomes.get(move.id)):
            present = desk.staging.performance.company.is_on(who, outcome.end_s + 1e-3)
    return present


def sentence_for(desk: Desk, words: str) -> str:
    """Those who are chosen need not be named: `meanwhile waves` is `Meanwhile Anna waves`."""
    meanwhile = re.match(r"\s*(meanwhile\b,?\s*)?", words, re.IGNORECASE)
    assert meanwhile
    rest, cast = words[meanwhile.end() :], desk.show.document.cast
    names = (folded(name) for member in cast for name in (member.name, *member.aliases))
    is_for_the_apprentice = re.match(r"(give|put|focus)\b.*\bfocus\b|focus on\b", folded(rest))
    if (
        not desk.chosen
        or is_for_the_apprentice
        or is_about_light(rest, Scope(cast, (), vocabulary_for(desk.file.path)))
        or any(re.match(rf"{re.escape(name)}\b", folded(rest)) for name in (*names, "all", "everyone"))
    ):
        return words
    return f"{'Meanwhile ' * bool(meanwhile[1])}{' and '.join(member.name for member in desk.chosen)} {rest}"


def trial(desk: Desk, sentence: str) -> Callable[[], Directed]:
    """What the sentence would do, as work that any thread may do."""
    slot = slot_now(desk)
    show, scene, ground, path = desk.show, desk.scene, desk.ground, desk.file.path
    return lambda: tell(show, scene, [sentence], ground, slot.line, vocabulary_for(path), True, slot.at)


def give_direction(desk: Desk, sentence: str) -> bool:
    return _carry_out(desk, "the direction", trial(desk, sentence))


def give_actions(desk: Desk, actions: Sequence[tuple[str, Action]], meanwhile: bool = False) -> bool:
    """For these characters, all at once."""
    slot, telling, moves = slot_now(desk), desk.show.telling(), list[Move]()
    for who, action in actions:
        before = moves[-1] if moves else desk.played.moves[slot.at - 1] if slot.at else None
        anchor: AtStart | ByMove | OnLine = AtStart()
        if slot.line:
            anchor = OnLine(line=slot.line.id)
        elif before:
            anchor = ByMove(kind="with" if moves or meanwhile else "after", move=before.id)
        move = Move(id=new_id("move"), character=who, action=action, anchor=anchor)
        moves.append(move.changed(words=telling.move(move)))
    work = partial(insert_moves, desk.show, desk.scene, slot.at, moves, desk.ground, slot.line)
    return _carry_out(desk, "the move" if len(moves) == 1 else counted(len(moves), "move"), work)


def set_opening(desk: Desk, places: Sequence[tuple[str, Stand]]) -> bool:
    """Where these characters are discovered."""

    def work() -> Directed:
        show, changed = desk.show, []
        for who, stand in places:
            if first := opening_of(desk, who):
                kept = first.action.facing if isinstance(first.action, Stand) and stand.facing is None else stand.facing
                show = change_move(show, desk.scene, first.id, action=stand.changed(facing=kept))
            else:
                first = Move(id=new_id("move"), character=who, action=stand, anchor=AtStart())
                first = first.changed(words=show.telling().move(first))
                show = insert_moves(show, desk.scene, 0, [first], desk.ground, _first_line(desk)).show
            changed.append(first)
        return performed(show, desk.scene, changed, desk.ground, _first_line(desk))

    return _carry_out(desk, "the opening position", work)


def opening_of(desk: Desk, who: str) -> Move | None:
    first = next(
        (move for move in desk.listing.on_line.get(OPENING, ()) if move.character == who and not move.why), None
    )
    return first if first and isinstance(first.action, Stand) else None


def turn(desk: Desk, who: str, degrees: float) -> bool:
    """A cross or turn that was just made ends that way. Otherwise it is a new turn."""
    slot, last = slot_now(desk), opening_of(desk, who) if desk.transport.held == OPENING else None
    here = desk.listing.on_line.get(slot.line.id, []) if slot.line else desk.played.moves[: slot.at][-1:]
    last = last or next((move for move in reversed(here) if move.character == who and move.is_numbered), None)
    if last and isinstance(last.action, Cross | Enter | Stand):
        return alter(desk, last, "the turn", facing=degrees)
    if last and isinstance(last.action, Face):
        return alter(desk, last, "the turn", target=Toward(degrees=degrees), away=False)
    return give_actions(desk, [(who, Face(target=Toward(degrees=degrees)))])


def alter(desk: Desk, move: Move, label: str, **fields: object) -> bool:
    """Change part of a move's action."""
    return replace_action(desk, move, label, move.action.changed(**fields))


def replace_action(desk: Desk, move: Move, label: str, action: Action) -> bool:
    def work() -> Directed:
        show = change_move(desk.show, desk.scene, move.id, action=action)
        at = desk.listing.positions.get(desk.listing.line_of[move.id] or "")
        line = _first_line(desk) if at is None else desk.played.lines[at]
        return performed(show, desk.scene, [move.changed(words=show.telling().move(move))], desk.ground, line)

    return _carry_out(desk, label, work)


def delete_move(desk: Desk, move: Move) -> bool:
    return desk.edit("deleting the move", lambda show: remove_moves(show, desk.scene, {move.id}))


def anchor_at(desk: Desk, move: Move, start_s: float) -> AtStart | ByMove | OnLine:
    """The cue that would start it then: the nearest word, or with no lines, an offset."""
    timing, line = desk.staging.timing, desk.transport.line_at(start_s)
    if line is None:
        return move.anchor.changed(offset_s=round(move.anchor.offset_s + start_s - timing.outcomes[move.id].start_s, 2))
    begin_s, end_s = timing.lines_s[line.id]
    if not (line.label and line.words) or end_s <= begin_s:
        return OnLine(line=line.id, offset_s=round(max(start_s - begin_s, 0), 1))
    text = " ".join(line.words)
    speech = Speech(
        begin_s, end_s, text, line.label, (), reading=desk.staging.performance.dialogue.reading(line.speakers, text)
    )
    word = bisect_right(speech.times_s[:-1], (start_s - begin_s + 0.12) / speech.stretch) - 1
    return OnLine(line=line.id, word=min(max(word, 0), len(line.words)))


def retime(desk: Desk, move: Move, anchor: AtStart | ByMove | OnLine) -> bool:
    return desk.edit("retiming the move", lambda show: change_move(show, desk.scene, move.id, anchor=anchor))


def _first_line(desk: Desk) -> Line | None:
    return desk.played.lines[0] if desk.played.lines else None


def _carry_out(desk: Desk, label: str, work: Callable[[], Directed]) -> bool:
    try:
        directed = work()
    except ArstageError as error:
        desk.complain(str(error))
        return False
    line, held = desk.transport.line, desk.transport.held
    desk.take(label, directed.show, preview=directed.performance)
    desk.tell(" ".join(directed.remarks))
    outcomes = [directed.performance.outcomes[move.id] for move in directed.moves]
    if outcomes:
        desk.transport.held = held or (line.id if line else None)
        desk.transport.show(min(each.start_s for each in outcomes), max(each.end_s for each in outcomes))
        desk.selected_move = next((move.id for move in reversed(directed.moves) if move.is_numbered), None)
        desk.tell(" ".join(dict.fromkeys(filter(None, (outcome.remark for outcome in outcomes)))))
    elif directed.cues and (board := directed.performance.board):
        first, last = directed.cues[0], directed.cues[-1]
        desk.selected_cue, desk.selected_move = last.id, None
        desk.hold_line(first.line)
        desk.transport.show(board.times_s[first.id], board.times_s[last.id] + last.fade_s + 1e-3)
        desk.tell(" ".join(board.remarks[cue.id] for cue in directed.cues if cue.id in board.remarks))
    return True
