"""Light cues as a director types them. The parts of a clause may come in any order, and every word must be known."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from arstage.base.errors import ArstageError
from arstage.blocking.grammar.nouns import Bearing, People, Region, Thing, measure, noun
from arstage.blocking.grammar.places import WAYS
from arstage.blocking.grammar.scope import Scope
from arstage.blocking.grammar.tokens import ARTICLES, Cursor, Puzzle
from arstage.blocking.lighting.cues import LONGEST_FADE_S, PLAIN, WIDTHS_M, Lamp, LampKind, Mark, State
from arstage.blocking.lighting.words import KINDS, KNOWN, SETTINGS
from arstage.blocking.moves import AtCharacter, AtPiece, AtPoint, InArea, Side

_EXAMPLES = "Say, for example, 'blue spot on NAME', 'amber wash DL' or 'lights fade to 40% over 3 seconds'"


@dataclass
class Call:
    """One cue, as it was called."""

    lamps: list[Lamp] = field(default_factory=list)
    clears: bool = False
    fade_s: float | None = None
    wait_s: float = 0.0
    word: str = ""  # of the line
    at_the_end: bool = False  # of the line
    follows: bool = False  # it starts when the cue before has finished


def is_about_light(sentence: str, scope: Scope) -> bool:
    """It names a light before any person or verb. `Anna lights the lamp` and `lights a fire` do not."""
    cursor, unknown = Cursor(sentence), 0
    if cursor.token.text in ("goes", "comes", "turns", "follows", "rises"):  # `turns to the light`
        return False
    while not cursor.done:
        is_a_name = cursor.sees(scope.names)
        if kind := cursor.take(KINDS):
            has_an_object = kind == "general" and cursor.token.text in ARTICLES
            return not (has_an_object or (is_a_name and cursor.sees(scope.vocabulary.verbs)))
        if (setting := cursor.take(SETTINGS)) is not None:
            if (setting.get("clears") or (cursor.done and cursor.source.lower().startswith("fade"))) and not is_a_name:
                return True
        elif cursor.token.text in ("then", ",", "after", "over", "in") or cursor.token.kind == "number":
            cursor.advance()
        elif not cursor.passes(scope.vocabulary.words["seconds"]):
            if unknown or is_a_name or cursor.sees(scope.vocabulary.verbs):
                return False
            unknown += bool(cursor.advance())  # a misspelt colour, perhaps
    return False


def calls_in(sentence: str, scope: Scope, state: State) -> list[Call]:
    """`state` is the light before, by which `spot off` is understood. Each `then` starts another cue."""
    cursor, calls = Cursor(sentence.strip()), list[Call]()
    try:
        while not cursor.done:
            if (follows := bool(cursor.accept("then"))) or not calls:
                calls.append(Call(follows=follows))
            _Clause(cursor, scope, calls[-1]).read(state)
            state = state | {lamp.key: lamp for lamp in calls[-1].lamps}
            while cursor.accept(",", ";", ".", "and", "with"):
                pass
    except Puzzle as puzzle:
        raise ArstageError(f'Cannot follow "{cursor.source[:200]}": {puzzle}.') from None
    return calls


class _Clause:
    def __init__(self, cursor: Cursor, scope: Scope, call: Call) -> None:
        self._cursor, self._scope, self._call = cursor, scope, call
        self._kind: LampKind | None = None
        self._marks: list[Mark] = []
        self._said: dict[str, Any] = {}
        self._is_only_general = False  # `general light out` leaves the spots on, and `lights out` does not

    def read(self, state: State) -> None:
        cursor, call, said, start = self._cursor, self._call, self._said, self._cursor.at
        while not (cursor.done or cursor.token.text in (",", ";", ".", "then", "with")):
            if cursor.token.text == "and":
                if not self._another_mark():
                    break
            elif not (self._timing() or self._mark() or self._word() or self._amount()):
                raise self._unknown()
        if cursor.at == start:
            raise Puzzle(f"say what the lights do. {_EXAMPLES}")
        is_a_fade = said.pop("fades", False)
        call.fade_s = said.pop("fade_s", 3.0 if is_a_fade else None) if call.fade_s is None else call.fade_s
        said.pop("fade_s", None)
        call.at_the_end |= said.pop("at_the_end", False)
        if said.pop("follows", False):
            self._kind = "follow"
        if is_a_fade and not said:
            said["level"] = 0.0
        if self._kind or said or self._marks:
            call.lamps += self._lamps(state)

    def _lamps(self, state: State) -> list[Lamp]:
        said, marks, kind, call = self._said, self._marks, self._kind or "general", self._call
        clears = said.pop("clears", False)
        if marks and kind == "general":
            kind = "spot" if isinstance(marks[0], AtCharacter | AtPiece | AtPoint) else "wash"
        lit = [lamp for lamp in state.values() if lamp.kind == kind or (kind, lamp.kind) == ("spot", "follow")]
        if kind == "wash" and not marks and not (lit and "level" in said):
            kind = "general"
        if kind == "general":
            if "angle" in said or "width_m" in said:
                raise Puzzle("say where that light falls, as in 'wash DL from the left'")
            if not said:
                raise Puzzle(f"say what the lights do. {_EXAMPLES}")
            if clears or (said.get("level") == 0 and not self._is_only_general):
                call.clears, call.lamps = True, []
            return [Lamp(kind=kind, level=state[PLAIN.key].level or 1.0).changed(**said)]
        if said.get("level") == 0 or not marks:
            meant = [lamp for lamp in lit if lamp.on in marks or not marks]
            if not (meant and said):
                raise Puzzle("that light is not on then" if said.get("level") == 0 else f"say where. {_EXAMPLES}")
            return [Lamp(kind=lamp.kind, on=lamp.on, level=lamp.level).changed(**said) for lamp in meant]
        if kind == "follow" and not all(isinstance(mark, AtCharacter) for mark in marks):
            raise Puzzle("a follow-spot must be on one of the cast")
        return [Lamp(kind=kind, on=mark, **said) for mark in marks]

    def _word(self) -> bool:
        cursor = self._cursor
        self._is_only_general |= cursor.token.text == "general"
        if kind := cursor.take(KINDS):
            self._kind = self._kind if kind == "general" and self._kind else kind
        elif (setting := cursor.take(SETTINGS)) is not None:
            self._said |= setting
        elif cursor.accept("on"):
            self._said.setdefault("level", 1.0)
        else:
            return False
        return True

    def _timing(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        link = cursor.accept("over", "in", "after", "on")
        if cursor.token.kind == "quote":
            self._call.word = cursor.typed(cursor.advance())[1:-1]
            return True
        amount = measure(cursor, self._scope)
        is_bare = amount and not amount.unit and link in ("over", "in", "after") and cursor.token.text != ","
        if not (amount and (amount.unit == "seconds" or is_bare)):
            cursor.at = start
            return False
        if not 0 <= amount.amount <= LONGEST_FADE_S:
            raise Puzzle(f"a fade or a wait is from 0 to {LONGEST_FADE_S:g} seconds")
        if link == "after":
            self._call.wait_s = amount.amount
        else:
            self._call.fade_s = amount.amount
        return True

    def _amount(self) -> bool:
        """A level, or a width."""
        cursor, start = self._cursor, self._cursor.at
        if not (amount := measure(cursor, self._scope)) or amount.unit not in ("", "m"):
            cursor.at = start
            return False
        if amount.unit:
            if not WIDTHS_M[0] <= amount.amount <= WIDTHS_M[1]:
                raise Puzzle(f"a beam is from {WIDTHS_M[0]:g} to {WIDTHS_M[1]:g} m wide")
            cursor.accept("wide", "across")
            self._said["width_m"] = amount.amount
        elif 0 <= amount.amount <= 100:
            self._said["level"] = amount.amount / 100
        else:
            raise Puzzle("a level is from 0 to 100%")
        return True

    def _another_mark(self) -> bool:
        """After the `and` of `spots on Anna and Ben`."""
        start = self._cursor.at
        self._cursor.advance()
        if not (found := bool(self._marks) and self._mark()):
            self._cursor.at = start
        return found

    def _mark(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        link = cursor.accept("on", "over", "at", "in", "across", "for")
        first = cursor.at
        is_a_setting = cursor.passes(SETTINGS) or cursor.passes(KINDS)
        setting_end, cursor.at = cursor.at, first
        found = noun(cursor, self._scope) if self._kind else None
        # A lone `up` is a level, and `Amber` is a colour unless the light is on her.
        is_longer = not is_a_setting or cursor.at > setting_end or (link and isinstance(found, People | Thing))
        if is_longer and found == Region("room"):
            return True
        if is_longer and (
            marks := self._marks_of(found, cursor.at - first == 1 and len(cursor.tokens[first].text) < 3)
        ):
            self._marks += marks
            return True
        cursor.at = start
        return False

    def _marks_of(self, found: object, in_initials: bool) -> list[Mark]:
        if isinstance(found, Bearing):
            is_a_side = found.letters in WAYS and self._kind != "spot" and not in_initials
            return [Side(side=WAYS[found.letters]) if is_a_side else InArea(area=found.area)]
        if isinstance(found, People):
            return [AtCharacter(character=who) for who in found.ids]
        if isinstance(found, Thing) and (found.known or found.name == "door"):
            return [AtPiece(piece=found.name)]
        return [found] if isinstance(found, AtPoint) else []

    def _unknown(self) -> Puzzle:
        token = self._cursor.token
        nearest = "".join(f"; the nearest word is '{word}'" for word in get_close_matches(token.text, KNOWN, 1, 0.75))
        advice = self._scope.suggestion(token.text) or nearest or f". {_EXAMPLES}"
        return Puzzle(f"'{self._cursor.typed(token)}' is not a colour, a level, a place or one of the cast{advice}")
