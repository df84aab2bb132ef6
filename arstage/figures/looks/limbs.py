"""Arms with their hands, and legs with their shoes."""

from itertools import pairwise

import numpy as np

from arstage.base.arrays import Ints
from arstage.figures.figure import Costume
from arstage.figures.looks.builder import SkinBuilder
from arstage.figures.looks.rings import Ring, closed_loft, loft, oval, sided
from arstage.figures.looks.skin import HOLLOW, Material
from arstage.figures.rig.parameters import HIGHEST, INDEX
from arstage.figures.rig.physique import Body

SKIN, CLOTH, TROUSERS = Material.SKIN, Material.CLOTH, Material.TROUSERS
ARM, LEG = ("collar", "upper_arm", "forearm", "hand", "fingers"), ("pelvis", "thigh", "shin", "foot")

_SLEEVE = (
    Ring(CLOTH, 1.388, 0.051, -0.042, 0.068, 0.4, x=0.176, tilt=60),
    Ring(CLOTH, 1.360, 0.049, -0.041, 0.065, 0.9, x=0.181, tilt=30),
    Ring(CLOTH, 1.285, 0.046, -0.039, 0.063, 1, x=0.183, tilt=6),
    Ring(CLOTH, 1.165, 0.040, -0.031, 0.055, 1.08, x=0.182),
    Ring(CLOTH, 1.117, 0.039, -0.027, 0.054, 1.5, x=0.181),
    Ring(CLOTH, 1.065, 0.040, -0.029, 0.053, 1.94, x=0.18),
)
_CUFFS: dict[Costume, tuple[Ring, ...]] = {
    "trousers": (
        Ring(CLOTH, 0.915, 0.030, -0.021, 0.045, 2, x=0.18, detail=True),
        Ring(CLOTH, 0.890, 0.026, -0.018, 0.042, 2, x=0.18),
    ),
    "skirt": (
        Ring(CLOTH, 0.925, 0.027, -0.019, 0.043, 2, x=0.18),
        Ring(Material.LINEN, 0.893, 0.027, -0.019, 0.043, 2, x=0.18),
    ),
    "coat": (Ring(CLOTH, 0.885, 0.032, -0.024, 0.048, 2, x=0.18),),
}
_HAND = (
    Ring(SKIN, 0.886, 0.018, -0.012, 0.036, 2.2, x=0.18, shade=0.85, detail=True),
    Ring(SKIN, 0.868, 0.017, -0.014, 0.038, 2.6, x=0.18),
    Ring(SKIN, 0.835, 0.018, -0.026, 0.049, 3, x=0.179, boxy=0.25, detail=True),
    Ring(SKIN, 0.788, 0.015, -0.030, 0.051, 3.2, x=0.18, boxy=0.35),
    Ring(SKIN, 0.772, 0.012, -0.009, 0.050, 3.85, x=0.18, boxy=0.4, detail=True),
    Ring(SKIN, 0.738, 0.011, -0.009, 0.048, 4, x=0.18, boxy=0.4),
    Ring(SKIN, 0.699, 0.008, -0.008, 0.038, 4, x=0.18, boxy=0.4, dip=0.006),
)
_INDEX = (
    Ring(SKIN, 0.792, 0.011, -0.029, -0.007, 0.2, x=0.18),
    Ring(SKIN, 0.773, 0.0105, -0.029, -0.008, 0.85, x=0.18, detail=True),
    Ring(SKIN, 0.738, 0.010, -0.029, -0.009, 1, x=0.18),
    Ring(SKIN, 0.697, 0.0075, -0.026, -0.011, 1, x=0.18),
)
_THUMB = (
    Ring(SKIN, 0.853, 0.012, -0.016, 0.012, x=0.176),
    Ring(SKIN, 0.818, 0.013, -0.044, -0.012, x=0.168, dip=-0.006),
    Ring(SKIN, 0.776, 0.008, -0.052, -0.035, x=0.162, dip=-0.002),
)
_MIDDLE_KNUCKLE, _KNUCKLE_CURL = (0.18, 0.0, 0.738), np.radians(110)

_TROUSER_LEG = (
    Ring(TROUSERS, 0.780, 0.080, -0.086, 0.094, 0.92, x=0.09),
    Ring(TROUSERS, 0.550, 0.059, -0.064, 0.062, 1.06, x=0.09),
    Ring(TROUSERS, 0.490, 0.056, -0.064, 0.056, 1.5, x=0.09),
    Ring(TROUSERS, 0.425, 0.055, -0.055, 0.063, 1.95, x=0.09),
    Ring(TROUSERS, 0.320, 0.053, -0.048, 0.066, 2, x=0.09, detail=True),
    Ring(TROUSERS, 0.082, 0.043, -0.047, 0.052, 2.25, x=0.09, dip=-0.008),
)
_STOCKING = (
    Ring(TROUSERS, 0.19, 0.031, -0.028, 0.040, 2, x=0.09),
    Ring(TROUSERS, 0.12, 0.030, -0.030, 0.038, 2.1, x=0.09),
    Ring(TROUSERS, 0.06, 0.030, -0.034, 0.042, 2.8, x=0.09),
)
# From the heel to the toe: y, half width, height, and the share that follows the toes.
_SHOE = (
    (0.052, 0.030, 0.078, 0),
    (-0.030, 0.041, 0.098, 0),
    (-0.090, 0.047, 0.062, 0.05),
    (-0.125, 0.048, 0.048, 0.5),
    (-0.185, 0.031, 0.034, 1),
)


def add_arm(builder: SkinBuilder, armhole: Ints, costume: Costume, side: str, sign: int) -> None:
    heights = builder.points[armhole, 2]
    for vertex, share in zip(armhole, np.interp(heights, (heights.min(), heights.max()), (0.35, 0.9)), strict=True):
        builder.bind(vertex, ("chest", f"{side}_collar"), share)
    ease = 0.005 if costume == "coat" else 0.0
    sleeve = [_SLEEVE[0], *(ring.widened(ease) for ring in (*_SLEEVE[1:], *_CUFFS[costume]))]
    first, rings = builder.count, loft(builder, [*sleeve, *_HAND], 8, sided(ARM, side), sign)
    builder.graft(armhole, rings[0])
    builder.cap(rings[-1], (0, 0, -0.006))
    _add_digits(builder, np.arange(first, builder.count), side, sign)


def add_hand(builder: SkinBuilder, side: str, sign: int) -> None:
    """By itself, for an arm that is made some other way."""
    rings = [ring._replace(along=max(ring.along, 3)) for ring in _HAND]
    _add_digits(builder, closed_loft(builder, rings, 4, sided(ARM, side), sign, 0.006), side, sign)


def _add_digits(builder: SkinBuilder, hand: Ints, side: str, sign: int) -> None:
    _curl(builder, hand, f"{side}_fingers.curl", sign)
    index = closed_loft(builder, _INDEX, 4, sided(("hand", "index"), side), sign, 0.005)
    _curl(builder, index, f"{side}_index.curl", sign)
    thumb, curl = closed_loft(builder, _THUMB, 4, [f"{side}_hand"], sign, 0.005), f"{side}_fingers.curl"
    tucked = np.interp(builder.points[thumb, 2], (0.776, 0.83), (1, 0))[:, None] * (-0.022 * sign, 0.018, 0.002)
    builder.morph(curl, thumb, tucked, HIGHEST[INDEX[curl]])


def _curl(builder: SkinBuilder, vertices: Ints, parameter: str, sign: int) -> None:
    """The skeleton bends a finger at its root alone. A morph folds its middle knuckle too, which closes a fist."""
    x, _, z = (builder.points[vertices] * (sign, 1, 1) - _MIDDLE_KNUCKLE).T
    angle = _KNUCKLE_CURL * np.interp(z, (-0.015, 0.015), (1, 0))
    across, up = x * np.cos(angle) + z * np.sin(angle) - x, z * np.cos(angle) - x * np.sin(angle) - z
    builder.morph(parameter, vertices, np.array([sign * across, 0 * x, up]).T, HIGHEST[INDEX[parameter]])


def add_trousers(builder: SkinBuilder, seat: Ints, body: Body) -> None:
    fork = np.linspace(-1, 1, 5)[1:-1] if builder.fine else np.zeros(1)
    crotch = builder.add(np.array([0 * fork, 0.005 + 0.11 * fork, 0.815 + 0.07 * fork**2]).T, TROUSERS, ["pelvis"])
    thigh = _TROUSER_LEG[0]._replace(half_width=0.087, x=0.094) if body == "woman" else _TROUSER_LEG[0]
    for side, sign in (("left", 1), ("right", -1)):
        half = seat[sign * np.arange(len(seat) // 2 + 1)]
        builder.bind(half[1:-1], ("pelvis", f"{side}_thigh"), 0.45)
        rings = loft(builder, [thigh, *_TROUSER_LEG[1:]], 8, sided(LEG, side), sign)
        builder.graft(np.concatenate([half, crotch[::-1]]), rings[0])
        builder.shades[builder.cap(rings[-1])] = HOLLOW


def add_lower_leg(builder: SkinBuilder, costume: Costume, side: str, sign: int) -> None:
    """Only as much as shows below the hem, so that the rest can never show through the cloth."""
    rings = _STOCKING if costume == "skirt" else (_TROUSER_LEG[1]._replace(z=0.58, along=1), *_TROUSER_LEG[2:])
    closed_loft(builder, rings, 6 if costume == "skirt" else 8, sided(LEG, side), sign)


def add_shoe(builder: SkinBuilder, side: str, sign: int, material: Material = Material.SHOES) -> None:
    x, z = oval(builder.around(6), 0.3)
    z = np.maximum(z / z.max(), -0.4) / 1.4 + 0.4 / 1.4  # flat underneath
    chain = sided(("foot", "toes"), side)
    rings = [
        builder.add(np.array([sign * (0.09 + x * half_width), y + 0 * x, z * height]).T, material, chain, along)
        for y, half_width, height, along in _SHOE
    ]
    for old, new in pairwise(rings):
        builder.join(old, new)
    builder.cap(rings[0], (0, 0.014, -0.004))
    builder.cap(rings[-1], (0, -0.018, 0))
