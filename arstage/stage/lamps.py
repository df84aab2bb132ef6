"""The stage lighting of one moment. Colours are linear red, green and blue."""

from dataclasses import dataclass

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Beam:
    """A cone of light. A wash over an area is a wide, soft one."""

    source: Triple  # on the stage, in metres
    aim: Triple
    radius_m: float  # across the beam at `aim`, to where it has fallen to half
    softness: float  # from 0, a hard edge, to 1, which fades all the way from the middle
    colour: Triple  # at its level: (1, 1, 1) is as bright as the model's real light


@dataclass(frozen=True)
class StageLight:
    general: Triple  # multiplies the model's real light: (0, 0, 0) is a blackout
    beams: tuple[Beam, ...] = ()
