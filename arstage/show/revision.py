"""Carries the director's work from one draft of a script to the next."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from arstage.base.text import folded
from arstage.blocking.grammar.tokens import tokenise
from arstage.blocking.lines import Line
from arstage.blocking.moves import AtStart, ByMove, Move, OnLine
from arstage.script.play import Passage
from arstage.show.document import Scene
from arstage.show.edits import lines_of_moves

_LEAST_LIKENESS = 0.6  # of a reworded line to the one that it was
_NEARBY_LINES = 8

Key = tuple[str, str]


def surviving_lines(old: Sequence[Line], new: Sequence[Passage]) -> list[Line | None]:
    """For each passage, the line that it was: the same or reworded in its place, or else the same but moved."""
    before, after = [_key(line) for line in old], [_key(passage) for passage in new]
    if before == after:
        return list(old)
    pairs: dict[int, int] = {}
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for change, start, end, new_start, new_end in changes:
        if change == "equal":
            pairs |= zip(range(new_start, new_end), range(start, end), strict=True)
    kept, uses = set(pairs.values()), Counter(before)
    unique = {key: at for at, key in enumerate(before) if at not in kept and uses[key] == 1}
    pairs |= {at: unique.pop(key) for at, key in enumerate(after) if at not in pairs and key in unique}
    kept = set(pairs.values())
    for _, start, end, new_start, new_end in changes:
        for at in (at for at in range(new_start, new_end) if at not in pairs):
            nearby = (was for was in range(start, min(end, start + _NEARBY_LINES)) if was not in kept)
            likeness, was = max(((_likeness(before[was], after[at]), was) for was in nearby), default=(0, 0))
            if likeness >= _LEAST_LIKENESS:
                pairs[at], start = was, was + 1
    return [old[pairs[at]] if at in pairs else None for at in range(len(new))]


@dataclass
class Carried:
    scenes: list[Scene] = field(default_factory=list)
    lost: list[Move] = field(default_factory=list)  # their lines have gone
    recued: list[Move] = field(default_factory=list)  # their cue words have gone
    restored: list[Move] = field(default_factory=list)  # their lines have come back


def carry_over(old: Sequence[Scene], new: Sequence[Scene]) -> Carried:
    """The new scenes, with the ids of the old and the director's moves."""
    homes = {line.id: (number, line) for number, scene in enumerate(new) for line in scene.lines}
    heirs = [_heir(scene, homes) for scene in old]
    old_ids = _script_ids(old)
    moves = [_with_old_ids(scene, old_ids) for scene in new]
    scene_of = {move.id: number for number, own in enumerate(moves) for move in own}
    unplaced: list[list[Move]] = [[] for _ in new]
    carried, fresh = Carried(), _fresh_lines(old, new)
    for scene, heir in zip(old, heirs, strict=True):
        for move in scene.unplaced:
            anchor, number = move.anchor, None
            if isinstance(anchor, ByMove):
                number = scene_of.get(anchor.move)
            elif isinstance(anchor, OnLine) and (line := _returned(anchor.line, fresh, heir, homes)):
                anchor, number = anchor.changed(line=line), homes[line][0]
            if number is None:
                unplaced[heir or 0].append(move)
                continue
            moves[number].append(move.changed(anchor=anchor))
            scene_of[move.id] = number
            carried.restored.append(move)
        lines, was, by_id = (
            lines_of_moves(scene),
            {line.id: line for line in scene.lines},
            {m.id: m for m in scene.moves},
        )
        for move in (move for move in scene.moves if move.origin != "script"):
            line = lines[move.id]
            number = heir if line is None else homes[line][0] if line in homes else None
            anchor = move.anchor
            while isinstance(anchor, ByMove) and (
                by_id[anchor.move].origin == "script" if number is None else scene_of.get(anchor.move) != number
            ):
                anchor = by_id[anchor.move].anchor
            if number is None:
                if isinstance(anchor, OnLine):
                    anchor = anchor.changed(line=_fingerprint(scene.lines, scene.lines.index(was[anchor.line])))
                unplaced[heir or 0].append(move.changed(anchor=anchor))
                carried.lost.append(move)
                continue
            if isinstance(anchor, OnLine):
                before, after = was[anchor.line], homes[anchor.line][1]
                word = _same_word(before, after, anchor.word)
                if _cue(before, anchor.word) not in ("", _cue(after, word)) and (anchor.word or _is_cued(move)):
                    carried.recued.append(move)
                anchor = anchor.changed(word=word)
            moves[number].append(move.changed(anchor=anchor))
            scene_of[move.id] = number
    for number, scene in enumerate(new):
        was_scene = old[heirs.index(number)] if number in heirs else None
        kept = {name: getattr(was_scene, name) for name in ("id", "set", "arrangement")} if was_scene else {}
        carried.scenes.append(_in_line_order(scene.changed(moves=moves[number], unplaced=unplaced[number], **kept)))
    return carried


def _fingerprint(lines: Sequence[Line], at: int) -> str:
    """Stands for a line that has gone, in its moves' anchors: its own words, and then those of the line before."""
    keys = (_key(lines[at]), _key(lines[at - 1]) if at else None)
    return "/".join(hashlib.sha256(repr(key).encode()).hexdigest()[:12] for key in keys)


def _fresh_lines(old: Sequence[Scene], new: Sequence[Scene]) -> dict[str, str]:
    """The fingerprint of each line that the last draft did not have, if any move is waiting for one."""
    if not any(scene.unplaced for scene in old):
        return {}
    known = {line.id for scene in old for line in scene.lines}
    return {
        line.id: _fingerprint(scene.lines, at)
        for scene in new
        for at, line in enumerate(scene.lines)
        if line.id not in known
    }


def _returned(
    wanted: str, fresh: Mapping[str, str], heir: int | None, homes: Mapping[str, tuple[int, Line]]
) -> str | None:
    """Of several lines with the same words, the one that follows the same line, or is in the same scene."""
    same = [line for line, own in fresh.items() if own.split("/")[0] == wanted.split("/")[0]]
    return max(same, key=lambda line: (fresh[line] == wanted, homes[line][0] == heir), default=None)


def _cue(line: Line, word: int) -> str:
    return "".join(letter for letter in folded(" ".join(line.words[word : word + 1])) if letter.isalnum())


def _is_cued(move: Move) -> bool:
    """A move on a line's first word may only have been meant for its start."""
    return any(token.kind == "quote" for token in tokenise(move.words)) and move.action.kind != "say"


def _key(line: Line | Passage) -> Key:
    """A speech is known by its words alone, so that it survives a change to its directions."""
    texts = [part.text for part in line.parts if part.kind == "words"] or [part.text for part in line.parts]
    return folded(line.label).rstrip(".:"), folded(" ".join(texts))


def _likeness(one: Key, other: Key) -> float:
    words, others = (Counter(word.strip(".,;:!?") for word in text.split()) for _, text in (one, other))
    return 2 * (words & others).total() / max(words.total() + others.total(), 1) * (one[0] == other[0])


def _same_word(old: Line, new: Line, word: int) -> int:
    if old.words == new.words:
        return word
    for _, start, end, new_start, new_end in SequenceMatcher(None, old.words, new.words).get_opcodes():
        if start <= word < end:
            return min(new_start + word - start, new_end)
    return len(new.words)


def _heir(scene: Scene, homes: Mapping[str, tuple[int, Line]]) -> int | None:
    """The new scene that has most of its lines. A show that had no script keeps its moves in the first."""
    counts = Counter(homes[line.id][0] for line in scene.lines if line.id in homes)
    return counts.most_common(1)[0][0] if counts else None if scene.lines else 0


def _signatures(scene: Scene) -> Iterable[tuple[Move, tuple[object, ...]]]:
    lines = lines_of_moves(scene)
    first = scene.lines[0].id if scene.lines else None
    return ((m, (lines[m.id] or first, m.character, m.action.kind)) for m in scene.moves if m.origin == "script")


def _script_ids(scenes: Sequence[Scene]) -> dict[tuple[object, ...], list[str]]:
    ids: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for scene in scenes:
        for move, signature in _signatures(scene):
            ids[signature].append(move.id)
    return ids


def _with_old_ids(scene: Scene, old_ids: dict[tuple[object, ...], list[str]]) -> list[Move]:
    """So that a director's move which waits for one of the script's still does."""
    if not old_ids:
        return list(scene.moves)
    ids = {move.id: old_ids[key].pop(0) if old_ids.get(key) else move.id for move, key in _signatures(scene)}
    moves = []
    for move in scene.moves:
        anchor: AtStart | ByMove | OnLine = move.anchor
        anchor = anchor.changed(move=ids[anchor.move]) if isinstance(anchor, ByMove) else anchor
        moves.append(move.changed(id=ids[move.id], anchor=anchor))
    return moves


def _in_line_order(scene: Scene) -> Scene:
    order: dict[str | None, int] = {line.id: number for number, line in enumerate(scene.lines)}
    lines = lines_of_moves(scene)
    return scene.changed(moves=sorted(scene.moves, key=lambda move: order.get(lines[move.id], -1)))
