"""Eyes, brows and mouth: flat shapes laid on the head, and drawn again for each morph target."""

from typing import Literal, NamedTuple

import numpy as np

from arstage.base.arrays import Floats, Ints
from arstage.figures.looks.builder import SkinBuilder
from arstage.figures.looks.skin import Material
from arstage.figures.rig.parameters import HIGHEST, INDEX, LOWEST
from arstage.figures.rig.physique import Body


class _Set(NamedTuple):
    """How the features are set, in millimetres from their places at rest."""

    upper_lid: float = 0
    lower_lid: float = 0
    lid_slant: float = 0  # the inner end is higher
    shut: float = 0  # from 0 to 1
    gaze_left: float = 0
    gaze_up: float = 0
    brow_inner: float = 0
    brow_middle: float = 0
    brow_outer: float = 0
    brow_knit: float = 0
    mouth_width: float = 0
    corners: float = 0
    upper_lip: float = 0
    lower_lip: float = 0
    teeth: float = 0
    jaw: float = 0


_TARGETS = {
    "blink": _Set(shut=1),
    "mouth.open": _Set(upper_lip=2, lower_lip=-10, jaw=-10, teeth=3, mouth_width=-2),
    "mouth.wide": _Set(mouth_width=7, corners=1, upper_lip=1.5, lower_lip=-2.5, teeth=3),
    "mouth.round": _Set(mouth_width=-11, corners=-1.5, upper_lip=4, lower_lip=-5, jaw=-2),
    "face.joy": _Set(
        upper_lid=-0.5, lower_lid=3.5, brow_inner=2, brow_middle=3, brow_outer=1,
        mouth_width=7, corners=9, lower_lip=-7, teeth=4.5, jaw=-2,
    ),
    "face.sorrow": _Set(
        upper_lid=-2.5, lid_slant=3, brow_inner=8, brow_middle=-1, brow_outer=-5, brow_knit=2,
        corners=-9, mouth_width=-1,
    ),
    "face.anger": _Set(
        upper_lid=-2.5, lower_lid=1.5, lid_slant=-4.5, brow_inner=-10, brow_middle=-4, brow_outer=3, brow_knit=4,
        corners=-5, upper_lip=2, lower_lip=-2, teeth=3.5,
    ),
    "face.fear": _Set(
        upper_lid=2.5, lid_slant=2, brow_inner=11, brow_middle=4, brow_outer=0, brow_knit=3,
        mouth_width=3, corners=-8, upper_lip=3, lower_lip=-5, teeth=3, jaw=-4,
    ),
    "face.surprise": _Set(
        upper_lid=3, lower_lid=-1.5, brow_inner=9, brow_middle=12, brow_outer=8,
        mouth_width=-9, corners=-1.5, upper_lip=4, lower_lip=-9, jaw=-8,
    ),
}  # fmt: skip
_GAZES = (
    ("eyes.turn", HIGHEST, _Set(gaze_left=7)),
    ("eyes.turn", LOWEST, _Set(gaze_left=-7)),
    ("eyes.raise", HIGHEST, _Set(gaze_up=4.5, upper_lid=1.5)),
    ("eyes.raise", LOWEST, _Set(gaze_up=-4.5, upper_lid=-4, lower_lid=-0.5)),
)


class _Features(NamedTuple):
    """Millimetres."""

    eye_z: float
    eye_size: float  # a factor
    lash: float
    brow: float
    mouth_z: float
    mouth_half_width: float
    lip: float
    roundness: float = 1.0  # of the eyes: a factor on their height
    smile: float = 1.5
    boldness: float = 1.0  # a factor on the line of the lips, and on how far the features stand off the head


_FEATURES: dict[Body | Literal["drawn"], _Features] = {
    "man": _Features(1638, 1.0, 1.6, 6.0, 1572, 23, 2.4),
    "woman": _Features(1637, 1.06, 2.6, 3.8, 1575, 21, 4.2),
    "child": _Features(1631, 1.12, 1.6, 3.8, 1578, 19, 2.8),
    "drawn": _Features(1656, 1.4, 1.6, 5.0, 1590, 24, 1.2, 1.45, 9, 2.6),
}
_EYE_X, _SHUT_LIDS = 33.0, -3.5  # the lids meet below the middle
_Strip = tuple[Material, int, Floats, Floats, Floats]  # its layer, then x and the heights of its upper and lower edge


def add_face(builder: SkinBuilder, body: Body | Literal["drawn"], head: Ints) -> None:
    drivers = [(name, 1.0, shape) for name, shape in _TARGETS.items()]
    drivers += [(name, limits[INDEX[name]], shape) for name, limits, shape in _GAZES]
    # Eyes must shut fully whatever else they are doing, so each shape of theirs has a correction for a blink.
    with_blink = [driver for driver in drivers if driver[2].upper_lid or driver[2].gaze_left]
    sets = [_Set(), *(shape for _, _, shape in drivers), *(shape._replace(shut=1) for _, _, shape in with_blink)]
    strips = _strips(_Set(*np.array(sets).T[..., None]), _FEATURES[body], builder.fine)
    places = np.hstack([np.dstack([np.hstack([x, x]), np.hstack([top, low])]) for _, _, x, top, low in strips]) / 1000
    layers = np.concatenate([np.full(2 * x.shape[1], layer) for _, layer, x, _, _ in strips])
    distinct, index = np.unique(places.view(complex), return_inverse=True)
    y = builder.front_of(head, distinct.view(float).reshape(-1, 2))[index].reshape(len(sets), -1)
    # The lean skin is seen from far off, where the depth buffer needs wider gaps.
    y -= 0.0009 * _FEATURES[body].boldness + 0.0003 * layers if builder.fine else 0.002 + 0.001 * layers
    shapes, first = np.dstack([places[..., 0], y, places[..., 1]]), builder.count
    for material, _, x, _, _ in strips:
        builder.patch(shapes[0, builder.count - first :][: 2 * x.shape[1]].reshape(2, -1, 3), material, head)
    vertices = np.concatenate([head, np.arange(first, builder.count)])
    shapes = np.hstack([np.broadcast_to(builder.points[head], (len(sets), len(head), 3)), shapes])
    on_jaw = np.interp(shapes[..., 2], (1.50, 1.53, 1.545, 1.585), (0, 1, 1, 0)) * np.clip(shapes[..., 1] / -0.07, 0, 1)
    shapes[..., 2] += on_jaw * np.array([shape.jaw for shape in sets])[:, None] / 1000
    offsets = dict(zip(sets, shapes - shapes[0], strict=True))
    for name, full, shape in drivers:
        builder.morph(name, vertices, offsets[shape], full)
    for name, full, shape in with_blink:
        correction = offsets[shape._replace(shut=1)] - offsets[shape] - offsets[_TARGETS["blink"]]
        builder.morph(name, vertices, correction, full, also="blink")


def _strips(sets: _Set, features: _Features, fine: bool) -> list[_Strip]:
    """Each field of `sets` is a column with a row for each shape, and so are the strips."""
    strips = _mouth(sets, features, fine)
    for sign in (1, -1):
        strips += [*_eye(sets, features, sign, fine), _brow(sets, features, sign, fine)]
    zero = np.zeros_like(sets.shut)
    return [(material, layer, x + zero, top + zero, low + zero) for material, layer, x, top, low in strips]


def _across(count: int) -> Floats:
    """From -1 to 1, closer together toward the ends, where a round shape turns fastest."""
    return -np.cos(np.linspace(0, np.pi, count))


def _eye(sets: _Set, features: _Features, sign: int, fine: bool) -> list[_Strip]:
    size, middle = features.eye_size, sign * _EYE_X

    def lids(x: Floats) -> tuple[Floats, Floats]:
        inward = np.clip(-sign * (x - middle) / (14.5 * size), -1, 1)
        arch = (1 - inward**2) ** 0.65 * size * features.roundness
        opened = 7.5 + sets.upper_lid + sets.lid_slant * inward, -6 + sets.lower_lid
        upper, lower = (features.eye_z + arch * (lid + sets.shut * (_SHUT_LIDS - lid)) for lid in opened)
        return upper, lower

    def disc(material: Material, layer: int, left: float, up: float, radius: float, across: Floats) -> _Strip:
        x, z = middle + left + sets.gaze_left + radius * across, features.eye_z + up + sets.gaze_up
        (upper, lower), half = lids(x), radius * np.sqrt(1 - across**2)
        return material, layer, x, np.clip(z + half, lower, upper), np.clip(z - half, lower, upper)

    x = middle + 14.5 * size * (_across(9) if fine else np.array([-0.85, 0, 0.85]))
    (upper, lower), lash = lids(x), features.lash * (1 if fine else 1.5)  # from far off, eyes must be bolder to show
    strips: list[_Strip] = [
        (Material.WHITES, 0, x, upper, lower),
        disc(Material.EYES, 1, 0, 1, (7.8 if fine else 10) * size, _across(9) if fine else np.array([-0.8, 0, 0.8])),
        (Material.EYES, 2, x, upper + lash * 0.8, upper - lash * 0.2),
    ]
    return [*strips, disc(Material.WHITES, 2, -2.6, 3, 1.5, _across(4))] if fine else strips


def _brow(sets: _Set, features: _Features, sign: int, fine: bool) -> _Strip:
    out = sign * np.linspace(-1, 1, 7 if fine else 3)
    x = sign * (_EYE_X + 1 + 18 * out - sets.brow_knit * (1 - out) / 2)
    ends = sets.brow_inner * out * (out - 1) / 2 + (sets.brow_outer - 1.5) * out * (out + 1) / 2
    z = features.eye_z + 20 * features.roundness + ends + (sets.brow_middle + 3) * (1 - out**2)
    half = features.brow / 2 * np.interp(out, (-1, 0, 1), (0.95, 1, 0.45))
    return Material.BROWS, 0, x, z + half, z - half


def _mouth(sets: _Set, features: _Features, fine: bool) -> list[_Strip]:
    across = _across(11 if fine else 4)
    x, arch = across * (features.mouth_half_width + sets.mouth_width), np.sqrt(1 - across**2)
    line = features.mouth_z + (sets.corners + features.smile) * (across**2 - 0.35)
    parted = (0.3 + 0.5 * arch) * features.boldness
    upper, lower = line + parted + arch * sets.upper_lip, line - parted + arch * sets.lower_lip
    strips: list[_Strip] = [
        (Material.LIPS, 0, x, upper + 0.8 * features.lip * arch**2, lower - 1.2 * features.lip * arch**1.5),
        (Material.MOUTH, 1, x, upper, lower),
    ]
    edge = (upper - 0.6)[:, 1:-1]
    return [*strips, (Material.WHITES, 2, x[:, 1:-1], edge, edge - sets.teeth * arch[1:-1])] if fine else strips
