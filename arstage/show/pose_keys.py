"""The keys and laws of a phrase that was made in the pose editor, as the show saves them."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.records import Record
from arstage.figures.motion import laws
from arstage.figures.motion.animation import Animation
from arstage.figures.rig.parameters import FIGURE

LONGEST_S = 120.0
SAME_TIME_S = 0.002  # under a frame of any video

LawKind = Literal["oscillation", "spring", "pendulum", "fall", "ease", "hold", "follow", "formula", "recurrence"]
_OF_NUMBERS: dict[LawKind, Callable[..., laws.Law]] = {
    "oscillation": laws.Oscillation,
    "spring": laws.Spring,
    "pendulum": laws.Pendulum,
    "fall": laws.FreeFall,
    "ease": laws.Ease,
    "hold": laws.Hold,
}


def _known(parameter: str) -> str:
    if parameter not in FIGURE.indices:
        raise ValueError(f"'{parameter}' is not a parameter of a figure")
    return parameter


Parameter = Annotated[str, AfterValidator(_known)]
Amount = Annotated[float, Field(ge=-1e5, le=1e5)]
Moment = Annotated[float, Field(ge=0, le=LONGEST_S)]
Share = Annotated[float, Field(ge=-1, le=1)]
Shape = tuple[Share, Share, Share]  # tension, continuity and bias


class PoseKey(Record):
    """A whole pose of the standard figure. What `values` leaves out is as it is when the figure stands at ease."""

    time_s: Moment
    values: dict[Parameter, Amount] = Field(default_factory=dict)
    shape: Shape = (0.0, 0.0, 0.0)
    shapes: dict[Parameter, Shape] = Field(default_factory=dict)  # of the curves that do not take `shape`

    def shape_of(self, parameter: str) -> Shape:
        return self.shapes.get(parameter, self.shape)


def named(values: Floats) -> dict[str, float]:
    """A pose's parameters, as a key holds them."""
    rounded = np.round(values, 4)
    return {FIGURE.names[index]: float(rounded[index]) for index in np.flatnonzero(rounded != FIGURE.rest)}


class AttachedLaw(Record):
    parameter: Parameter
    kind: LawKind
    settings: dict[str, Amount] = Field(default_factory=dict)  # the law's own arguments
    formula: str = ""  # of a formula or a recurrence
    leader: Parameter = "head.twist"  # the figure's own parameter that it follows
    start_s: Moment = 0.0
    end_s: Moment
    blend_s: float = Field(default=0.3, ge=0, le=5)

    def law(self, figure: Animation) -> laws.Law:
        if self.kind == "follow":
            return laws.Follow(figure, self.leader, **self.settings)
        if self.kind in _OF_NUMBERS:
            return _OF_NUMBERS[self.kind](**self.settings)
        return laws.Formula(self.formula) if self.kind == "formula" else laws.Recurrence(self.formula)

    @model_validator(mode="after")
    def _is_a_law(self) -> Self:
        if self.end_s <= self.start_s:
            raise ValueError("a law must start before it ends")
        try:
            self.law(None)  # type: ignore[arg-type]  # the figure is read only in playing
        except ArstageError as error:
            raise ValueError(str(error).rstrip(".")) from None
        except TypeError:
            raise ValueError(f"those are not the settings of the law '{self.kind}'") from None
        return self
