"""The demo's model box with loose furniture, counters, dots and a hand. Loose things cast no shadows."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from arstage.demo import model_box, paint
from arstage.demo.bake import BakedModel, bake
from arstage.demo.model_box import Block
from arstage.demo.webcam import LENS, ModelCamera
from arstage.stage.stance import Stance

LOOSE = "sofa", "desk", "stool"
COLOURS = {"red": "#e0261f", "green": "#22b14c", "blue": "#1f5fe0", "yellow": "#f5d916"}
HOMES = {piece.name: Stance.round(piece.mesh.vertices) for piece in model_box.pieces() if piece.name in LOOSE}
CARD_MIDDLE, CARD_ID = (-2.25, 2.9, 0.45), 20  # the marker is on the sofa's front
_APART_M, _SIDES, _MOST_DISCS = 100, 24, 16


@cache
def _parts(markers):
    """The atlas, and each part's vertices. The parts are lit far apart, so that none leaves its shadow behind."""
    blocks = model_box.blocks(markers)
    parts = {"room": [block for block in blocks if block.piece not in LOOSE]}
    parts |= {name: [block for block in blocks if block.piece == name] for name in LOOSE}
    card = {"front": paint.marker_card(model_box.DICTIONARY, CARD_ID)}
    parts["card"] = [Block(None, (-2.5625, -1.9375), (2.945, 2.95), (0.1, 0.725), paint.plain("#ffffff"), card, 128)]
    fingers = [((x, x + 0.36), (-0.5, 0.2), (0.2 + abs(x) / 3, 1.5)) for x in (-0.85, -0.4, 0.05, 0.5)]
    spans = [*fingers, ((-0.9, 0.9), (-1.8, 0.2), (1.3, 1.9)), ((-0.6, 0.7), (-7, -1.8), (1.5, 2.4))]
    parts["hand"] = [Block(None, *span, paint.plain("#d9a184"), pixels_per_m=20) for span in spans]
    parts |= {name: [Block(None, (0, 0.2), (0, 0.2), (0, 0.2), paint.plain(code))] for name, code in COLOURS.items()}
    apart = [
        replace(block, x=tuple(x + number * _APART_M for x in block.x))
        for number, part in enumerate(parts.values())
        for block in part
    ]
    model = bake(apart)
    numbers = np.round(model.vertices[:, 0] / _APART_M)
    return model.atlas, {
        name: model.vertices[numbers == number] - (number * _APART_M, 0, 0, 0, 0) for number, name in enumerate(parts)
    }


class MovingModel:
    """Set its attributes, and photograph it. Close it afterwards."""

    def __init__(self, markers=True, card=False):
        self.stances, self.hand, self.has_card = dict(HOMES), None, card
        self.discs = {}  # by any name: colour, place, diameter, thickness, and whether it is on the back wall
        atlas, self._parts = _parts(markers)
        self._count = sum(map(len, self._parts.values())) + _MOST_DISCS * _SIDES * 9
        self._camera = ModelCamera(model=BakedModel(atlas, np.zeros((self._count, 5))))

    def put(self, name, colour, place, diameter_m=0.4, thickness_m=0.04, upright=False):
        self.discs[name] = colour, place, diameter_m, thickness_m, upright

    def stick_dots(self):
        for place in ((-3, 0.6, 0), (3, 0.6, 0), (1.3, 2, 0), (4.6, 4, 0), (-3.5, 7, 3.3), (-1, 7, 3.2), (4.7, 7, 2)):
            self.put(place, "blue", place, 0.24, 0.003, upright=place[2] > 0)

    def photograph(self, pose, lens=LENS):
        parts = [self._parts["room"], *(self._disc(*disc) for disc in self.discs.values())]
        for name, on in [*zip(LOOSE, LOOSE, strict=True), *[("card", "sofa")] * self.has_card]:
            points = (self._parts[name][:, :3] - HOMES[on].place) @ self.stances[on].axes().T + self.stances[on].place
            parts.append(np.column_stack([points, self._parts[name][:, 3:]]))
        if self.hand is not None:
            parts.append(self._parts["hand"] + (*self.hand, 0, 0))
        vertices = np.vstack(parts)
        self._camera.rearrange(np.pad(vertices, ((0, self._count - len(vertices)), (0, 0))))
        return self._camera.photograph(lens, pose)

    def close(self):
        self._camera.close()

    def _disc(self, colour, place, diameter_m, thickness_m, upright):
        swatch = self._parts[colour].reshape(-1, 3, 5)
        top, side = (
            swatch[(swatch[..., axis] == at).all(axis=1)][0, :, 3:].mean(axis=0) for axis, at in ((2, 0.2), (1, 0))
        )
        angles = np.linspace(0, 2 * np.pi, _SIDES + 1)
        rim, rows = diameter_m / 2 * np.column_stack([np.cos(angles), np.sin(angles)]), []
        for a, b in pairwise(rim):
            rows += [(*xy, thickness_m, *top) for xy in ((0, 0), a, b)]
            rows += [(*xy, z * thickness_m, *side) for xy, z in ((a, 0), (b, 0), (b, 1), (a, 0), (b, 1), (a, 1))]
        vertices = np.array(rows)
        if upright:
            vertices[:, 1:3] = vertices[:, [2, 1]] * (-1, 1)
        return vertices + np.array([*place, 0, 0])
