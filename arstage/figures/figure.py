"""A figure as it is drawn: who it is, what it wears, and its pose."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.skeleton import BodyPose
from arstage.figures.skin import Material

# Okabe and Ito's colour-blind-safe seven first, then some of Paul Tol's.
COLOURS = ("#d55e00", "#0072b2", "#009e73", "#f0e442", "#cc79a7", "#56b4e9", "#e69f00", "#882255", "#dddddd", "#332288")
SKIN_TONES = ("#e8b896", "#8d5a3c", "#f1c9ad", "#c68d62", "#63402c")
HAIR_COLOURS = ("#5a3620", "#1d1715", "#b58a4c", "#2b1d17", "#1d1715", "#8a4422", "#9a9794")


@dataclass(frozen=True)
class Look:
    """Colours as `#rrggbb`. The character's own colour is the top; the trousers are a dark shade of it."""

    colour: str
    skin: str
    hair: str


@dataclass(frozen=True, eq=False)
class Figure:
    character: str  # id
    look: Look
    pose: BodyPose


def rgb(colour: str) -> Floats:
    """sRGB, from 0 to 1."""
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


@lru_cache(maxsize=256)
def palette(look: Look) -> Floats:
    """The sRGB colour of each `Material`."""
    colours = {
        Material.SKIN: rgb(look.skin),
        Material.TOP: rgb(look.colour) * 0.88 + 0.09,  # no dye is as pure as a screen's colours
        Material.TROUSERS: rgb(look.colour) * 0.3 + (0.11, 0.11, 0.13),
        Material.SHOES: rgb("#2a211d"),
        Material.HAIR: rgb(look.hair),
        Material.EYES: rgb("#181214"),
        Material.LIPS: rgb(look.skin) * (0.8, 0.58, 0.6),
    }
    return np.array([colours[material] for material in Material])
