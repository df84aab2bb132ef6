"""The skin of a drawn figure: each stroke inflated and set on its bone, with hands, and a face that can act."""

from functools import lru_cache

import numpy as np
import shapely

from arstage.base.arrays import Floats, Ints
from arstage.figures.looks.builder import SkinBuilder
from arstage.figures.looks.extras import extras_of
from arstage.figures.looks.face import add_face
from arstage.figures.looks.inflating import Surface, Turned, cord
from arstage.figures.looks.limbs import add_hand
from arstage.figures.looks.skin import Material, Skin
from arstage.figures.rig.drawing import PARTS, Drawing, Part
from arstage.figures.rig.drawn import LIMB_PEN_M, STARTS_AT, DrawnBody, drawn_body
from arstage.figures.rig.skeleton import SEGMENTS, SIDE_SIGNS, SIDES, STANDARD_JOINTS, both

_MOST_VERTICES = 32768
_SPINE = [SEGMENTS[name] for name in ("pelvis", "waist", "ribs", "chest")]
_THIGHS = both("thigh")
_LEG: tuple[Part, ...] = ("upper leg", "lower leg", "foot")
_USUAL: dict[Part, Material] = {
    "head": Material.SKIN,
    "upper leg": Material.TROUSERS,
    "lower leg": Material.TROUSERS,
    "foot": Material.SHOES,
}
_LEAN_RINGS: dict[Part, tuple[int, int]] = {"head": (10, 9), "torso": (10, 9)}  # vertices in each, and how many
_LIMB_RINGS = 6, 6


@lru_cache(maxsize=64)
def drawn_skin(drawing: Drawing, fine: bool) -> Skin:
    """A stroke with a colour has a material of its own, numbered on from the last `Material`."""
    body = drawn_body(drawing)
    fitter, solids = _Fitter(SkinBuilder(fine, _MOST_VERTICES), body), _solids(body)
    builder, own = (
        fitter.builder,
        [len(Material) + n if each.colour else None for n, each in enumerate(drawing.strokes)],
    )
    materials = {
        stroke.part: material or _USUAL.get(stroke.part, Material.CLOTH)
        for stroke, material in zip(drawing.strokes, own, strict=True)
        if stroke.part
    }
    for part in PARTS:
        around, count = _LEAN_RINGS.get(part, _LIMB_RINGS)
        vertices = fitter.add(
            part, solids[part].surface(builder.around(around), builder.around(count)), materials[part]
        )
        if part == "head":
            add_face(builder, "drawn", vertices)
    fitter.add_links(materials)
    for side, sign in zip(SIDES, SIDE_SIGNS, strict=True):
        add_hand(builder, side, sign)
    for extra in extras_of(drawing, body, solids, fine):
        fitter.add(
            extra.part,
            extra.surface,
            own[extra.stroke] or (materials[extra.part] if extra.usual is None else extra.usual),
        )
    return builder.build()


def _solids(body: DrawnBody) -> dict[Part, Turned]:
    solids = {part: Turned(body.shapes[part]) for part in PARTS[2:-1]}
    front, _, back, _ = body.shapes["head"].bounds
    hips_m = body.skeleton.offsets[SEGMENTS["left_thigh"], 0] + body.splay_m
    foot_m = body.shapes["foot"].bounds[3] - body.shapes["foot"].bounds[1]
    return solids | {
        "head": Turned(body.shapes["head"], 0.46 * (back - front)),
        "torso": Turned(body.shapes["torso"], body.torso_half_width_m),
        "foot": Turned(body.shapes["foot"], min(max(0.65 * foot_m, 0.045), 0.95 * hips_m), axis=0),
    }


class _Fitter:
    """Puts surfaces on the drawn skeleton, and stores them as they would be on the standard one, as every skin is."""

    def __init__(self, builder: SkinBuilder, body: DrawnBody) -> None:
        self.builder, self._body = builder, body
        self._joints, self._scales = body.skeleton.joints, body.skeleton.scales

    def add(self, part: Part, surface: Surface, material: int) -> Ints:
        """The surface is in the part's own place. A limb's is added on both sides."""
        (points, faces), segment = surface, SEGMENTS[STARTS_AT[part]]
        if part == "torso":
            return self._on_spine(points + self._joints[SEGMENTS["left_thigh"]] * (0, 0, 1), faces, material)
        points = points + self._joints[segment] + (self._body.splay_m * (part in _LEG), 0, 0)
        if part == "head":
            return self._put(points, faces, material, segment, segment)
        shares = np.zeros(len(points))
        if part == "lower leg":  # it must not show through the sole
            points[:, 2] = np.maximum(points[:, 2], 0.8 * self._joints[segment + 1, 2])
        elif part == "foot":
            ball_m = self._joints[segment + 1, 1]
            points[:, 2] = np.maximum(points[:, 2], 0)
            shares = np.interp(points[:, 1], (1.25 * ball_m, 0.75 * ball_m), (1, 0))
        seconds, across = segment + (shares > 0), SEGMENTS["right_collar"] - SEGMENTS["left_collar"]
        self._put(points * (-1, 1, 1), faces[:, ::-1], material, segment + across, seconds + across, shares)
        return self._put(points, faces, material, segment, seconds, shares)

    def add_links(self, materials: dict[Part, int]) -> None:
        """A neck, and bars across the shoulders and hips, which show only where the torso does not reach."""
        joints, around, neck = self._joints, self.builder.around(4), SEGMENTS["neck"]
        path = np.linspace(joints[neck] - (0, 0, 0.04), joints[SEGMENTS["head"]], 4)
        self._put(*cord(path, max(0.3 * self._body.torso_half_width_m, 0.03), around), Material.SKIN, neck, neck)
        limbs: tuple[Part, ...] = ("upper arm", "upper leg")
        for part, splay_m in zip(limbs, (0, self._body.splay_m), strict=True):
            left, _, right, _ = self._body.shapes[part].bounds
            radius_m, joint = max(0.33 * (right - left), LIMB_PEN_M), joints[SEGMENTS[STARTS_AT[part]]]
            bar = shapely.LineString([(0, -joint[0] - splay_m), (0, joint[0] + splay_m)]).buffer(radius_m)
            points, faces = Turned(bar).surface(self.builder.around(6), 10 if self.builder.fine else 6)
            host = SEGMENTS["chest" if part == "upper arm" else "pelvis"]
            self._put(points[:, ::-1] + joint * (0, 1, 1), faces[:, ::-1], materials[part], host, host)

    def _on_spine(self, points: Floats, faces: Ints, material: int) -> Ints:
        along = np.interp(points[:, 2], self._joints[_SPINE, 2] + 0.06 * self._scales[0, 2], range(len(_SPINE)))
        first = along.astype(int)
        # What hangs well below the hips, as a sheet or a gown does, goes some way with the thighs.
        hung = np.interp(self._joints[_THIGHS[0], 2] - points[:, 2], (0.1, 0.3), (0, 0.6))
        second = np.where(hung > 0, np.where(points[:, 0] > 0, *_THIGHS), first + (along > first))
        return self._put(points, faces, material, first, second, along - first + hung)

    def _put(
        self,
        points: Floats,
        faces: Ints,
        material: int,
        first: Ints | int,
        second: Ints | int,
        shares: Floats | None = None,
    ) -> Ints:
        builder, shares = self.builder, np.zeros(len(points)) if shares is None else shares
        scales = self._scales[first] + shares[:, None] * (self._scales[second] - self._scales[first])
        vertices = builder.add(STANDARD_JOINTS[second] + (points - self._joints[second]) / scales, material, ["pelvis"])
        builder.segments[vertices, 0], builder.segments[vertices, 1], builder.shares[vertices] = first, second, shares
        builder.surface(vertices[faces])
        return vertices
