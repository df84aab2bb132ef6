"""Lamps and cues, as they are saved. A cue holds only what it changes: every other lamp stays as it was."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from arstage.base.records import Record
from arstage.blocking.lines import Line
from arstage.blocking.moves import AtCharacter, AtPiece, AtPoint, InArea, Side
from arstage.stage.gels import GELS

LampKind = Literal["general", "wash", "spot", "follow"]
Angle = Literal["front", "left", "right", "back", "top"]  # where it shines from. Left is the actor's.
Mark = InArea | AtPoint | AtCharacter | AtPiece | Side
LampKey = tuple[str, str]
LONGEST_FADE_S, LONGEST_WAIT_S, WIDTHS_M = 600.0, 36_000.0, (0.3, 40.0)
UNNUMBERED = 999_999.0  # a new cue's number, until it has its place among the others


class Lamp(Record):
    """A spot on a character stays where they stand at its cue, or are going to. A follow-spot goes with them."""

    kind: LampKind
    on: Mark | None = Field(default=None, discriminator="kind")  # None for the general light
    level: float = Field(default=1.0, ge=0, le=1)  # as it looks: 0 is out
    gel: str | None = None  # this and the next two stay as they were if None
    width_m: float | None = Field(default=None, ge=WIDTHS_M[0], le=WIDTHS_M[1])
    angle: Angle | None = None

    @field_validator("gel")
    @classmethod
    def _is_known(cls, gel: str | None) -> str | None:
        if gel is not None and gel not in GELS:
            raise ValueError(f"{gel!r} is not a colour of light")
        return gel

    @model_validator(mode="after")
    def _can_be_aimed(self) -> Self:
        if (self.on is None) != (self.kind == "general"):
            raise ValueError("every lamp but the general light must be on something")
        if self.kind == "follow" and not isinstance(self.on, AtCharacter):
            raise ValueError("a follow-spot must be on a character")
        return self

    @property
    def key(self) -> LampKey:
        """Two cues mean the same lamp if it is of the same kind, and on the same thing."""
        return self.kind, repr(self.on)

    @property
    def character(self) -> str | None:
        return self.on.character if isinstance(self.on, AtCharacter) else None


class LightCue(Record):
    id: str
    number: float = Field(gt=0, lt=1e6)  # through the whole play
    line: str | None = None  # None is the start of the scene
    word: int = Field(default=0, ge=0)  # of the line's spoken words; one past the last is its end
    wait_s: float = Field(default=0.0, ge=0, le=LONGEST_WAIT_S)
    after: str | None = None  # in a scene with no lines, the move from whose end it waits
    after_s: float = Field(default=0.0, ge=0)  # when that ended as the cue was made: for order, and in case it goes
    fade_s: float = Field(default=0.0, ge=0, le=LONGEST_FADE_S)
    lamps: tuple[Lamp, ...] = ()
    clears: bool = False  # every wash and spot that it does not set goes out
    origin: Literal["director", "script", "split"] = "director"  # `split` carries the light into a scene's second half
    turn: int = 0  # as a move's

    @property
    def is_on_the_start(self) -> bool:
        return self.line is None and not (self.after_s or self.wait_s)


PLAIN = Lamp(kind="general", gel="white")  # the model's real light, in which a scene opens
State = dict[LampKey, Lamp]  # the general light, and the other lamps that are on


def plain_state() -> State:
    return {PLAIN.key: PLAIN}


def state_after(cues: Iterable[LightCue], before: State | None = None) -> State:
    state = dict(before or plain_state())
    for cue in cues:
        were = state
        state = {key: lamp for key, lamp in were.items() if lamp.kind == "general" or not cue.clears}
        state |= {lamp.key: over(were.get(lamp.key), lamp) for lamp in cue.lamps}
        state = {key: lamp for key, lamp in state.items() if lamp.level or lamp.kind == "general"}
    return state


def over(old: Lamp | None, new: Lamp) -> Lamp:
    kept = {name: getattr(old, name) for name in ("gel", "width_m", "angle") if old and getattr(new, name) is None}
    return new.model_copy(update=kept)


def in_order(cues: Iterable[LightCue], lines: Sequence[Line]) -> list[LightCue]:
    """Of the script. Those that go together keep their order."""
    positions: dict[str | None, int] = {line.id: at for at, line in enumerate(lines)}
    return sorted(cues, key=lambda cue: (positions.get(cue.line, -1), cue.word, cue.after_s + cue.wait_s))
