"""The demo's model: a drawing room at 1:25 on a work table, built from painted blocks. Sizes are stage metres."""

from dataclasses import dataclass, field
from itertools import product

from arstage.demo import paint
from arstage.demo.paint import Paint, folds, plain, timber
from arstage.stage.markers import Marker, MarkerLayout
from arstage.stage.mesh import Mesh
from arstage.stage.stage import Piece

WIDTH_M, DEPTH_M = 11.0, 7.0
DICTIONARY = "4X4_50"
_HALF, _WALL_M = WIDTH_M / 2, 4.2
_CARD, _MAHOGANY, _VELVET = plain("#efeade"), timber("#6b3d26"), "#8c3b3f"
_MARKER_M, _MARGIN_M, _PAPER_M = 0.75, 0.125, 0.004
_ON_FLOOR, _ON_WALL = ((-4.5, 0.75), (0.0, 0.7), (4.5, 0.75)), ((-4.5, 3.3), (0.0, 3.35), (4.7, 3.3))

Span = tuple[float, float]


@dataclass(frozen=True)
class Block:
    piece: str | None  # None for what a set file would not hold
    x: Span
    y: Span
    z: Span
    finish: Paint
    faces: dict[str, Paint] = field(default_factory=dict)  # other finishes, for the top, front, left or right
    pixels_per_m: float = 80.0

    @property
    def mesh(self) -> Mesh:
        return Mesh.box(*zip(self.x, self.y, self.z, strict=True))


def blocks(markers: bool = True) -> list[Block]:
    return [*_surroundings(), *_room(), *_furniture(), *(_marker_cards() if markers else ())]


def pieces() -> list[Piece]:
    parts: dict[str, list[Mesh]] = {}
    for block in blocks():
        if block.piece:
            parts.setdefault(block.piece, []).append(block.mesh)
    return [Piece(name, Mesh.joined(meshes)) for name, meshes in parts.items()]


def layout() -> MarkerLayout:
    around = [(across * _MARKER_M / 2, up * _MARKER_M / 2) for across, up in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    corners = [[(x + a, y + b, _PAPER_M) for a, b in around] for x, y in _ON_FLOOR]
    corners += [[(x + a, DEPTH_M - _PAPER_M, z + b) for a, b in around] for x, z in _ON_WALL]
    return MarkerLayout(
        dictionary=DICTIONARY,
        markers=tuple(Marker(id=i, corners=(a, b, c, d)) for i, (a, b, c, d) in enumerate(corners)),
    )


def _surroundings() -> list[Block]:
    return [
        Block(None, (-22, 22), (-8, 14), (-1, -0.45), timber("#4a4038"), pixels_per_m=16),
        Block(None, (-24, 24), (14, 15), (-0.45, 12), plain("#5b5f66"), pixels_per_m=6),
    ]


def _room() -> list[Block]:
    paper, back, high = paint.wallpaper(_WALL_M), (DEPTH_M, DEPTH_M + 0.2), (0.0, _WALL_M)
    behind = DEPTH_M - 0.05, DEPTH_M
    return [
        Block("floor", (-_HALF - 0.2, _HALF + 0.2), (0, 9), (-0.45, 0), plain("#26262a"), {"top": paint.floorboards}),
        Block("back wall", (-_HALF, -2.9), back, high, _CARD, {"front": paper}),
        Block("back wall", (-2.9, -1.5), back, (2.5, _WALL_M), _CARD, {"front": paper}),
        Block("back wall", (-1.5, _HALF), back, high, _CARD, {"front": paper}),
        Block("door", (-3.08, -2.9), behind, (0, 2.5), _CARD),
        Block("door", (-1.5, -1.32), behind, (0, 2.5), _CARD),
        Block("door", (-3.15, -1.25), behind, (2.5, 2.75), _CARD),
        Block("hall", (-4.6, 0.2), (8.8, 9), (0, 3.2), _CARD, {"front": folds("#d9b27a", 0.6)}, 30),
        Block("right wall", (-_HALF - 0.2, -_HALF), (1.6, DEPTH_M + 0.2), high, _CARD, {"right": paper}),
        Block("left wall", (_HALF, _HALF + 0.2), (1.6, DEPTH_M + 0.2), high, _CARD, {"left": paper}),
        Block("window", (1.6, 3.5), behind, (1.15, 3.6), _CARD, {"front": paint.landscape("#f4efe2", (4, 3))}),
        Block("curtains", (1.1, 1.65), (6.82, DEPTH_M), (0.4, 3.6), folds(_VELVET, 0.14)),
        Block("curtains", (3.45, 4.0), (6.82, DEPTH_M), (0.4, 3.6), folds(_VELVET, 0.14)),
        Block("curtains", (1.0, 4.1), (6.78, DEPTH_M), (3.6, 3.9), folds(_VELVET, 0.4)),
        Block("platform", (0.9, _HALF), (5.3, DEPTH_M), (0, 0.4), _CARD, {"top": paint.floorboards}),
        Block("step", (0.9, _HALF), (4.9, 5.3), (0, 0.2), _CARD, {"top": timber("#a97a4e")}),
        Block("column", (0.95, 1.31), (5.35, 5.71), (0.4, 3.5), folds("#f1ece0", 0.09), {"top": _CARD}),
        Block("column", (0.88, 1.38), (5.28, 5.78), (3.5, 3.65), _CARD),
        Block("fireplace", (-_HALF, -5.15), (3.0, 4.9), (0, 1.3), _CARD, {"right": paint.hearth}),
        Block("fireplace", (-_HALF, -5.05), (2.9, 5.0), (1.3, 1.39), _CARD),
        Block(None, (-_HALF, -5.45), (3.2, 4.7), (1.8, 3.0), plain("#b8923f"), {"right": paint.landscape()}),
        Block(None, (5.45, _HALF), (2.6, 4.3), (1.7, 2.9), plain("#b8923f"), {"left": paint.landscape()}),
        Block(None, (-0.75, 0.55), behind, (1.5, 2.4), plain("#b8923f"), {"front": paint.landscape()}),
        Block(None, (-3.9, 0.9), (1.6, 4.6), (0, 0.006), plain("#2c3850"), {"top": paint.rug}),
    ]


def _furniture() -> list[Block]:
    cloth, cushions = plain("#55708f"), folds("#6482a3", 0.62)
    return [
        Block("bookcase", (-5.3, -3.6), (6.55, DEPTH_M), (0, 2.45), timber("#5b3a25"), {"front": paint.books}),
        Block("sofa", (-3.2, -1.3), (2.95, 3.6), (0.1, 0.47), cushions),
        Block("sofa", (-3.2, -1.3), (3.6, 3.8), (0.1, 0.98), cloth, {"front": cushions}),
        *(Block("sofa", (x, x + 0.2), (2.92, 3.8), (0.1, 0.68), cloth) for x in (-3.4, -1.3)),
        *_legs("sofa", (-3.38, -1.12), (2.94, 3.78), 0.1),
        Block("desk", (2.0, 3.8), (2.3, 3.1), (0.72, 0.79), _MAHOGANY),
        *(Block("desk", (x, x + 0.5), (2.35, 3.05), (0, 0.72), _MAHOGANY) for x in (2.05, 3.25)),
        Block("desk", (2.55, 3.25), (2.37, 2.41), (0.25, 0.72), _MAHOGANY),
        Block("desk", (2.55, 3.15), (2.5, 2.9), (0.79, 0.8), plain("#3f5c43")),
        Block("desk", (3.4, 3.68), (2.5, 2.85), (0.79, 0.88), _CARD, {"top": plain(_VELVET)}),
        Block("stool", (-4.55, -4.0), (2.2, 2.75), (0.32, 0.46), folds("#b08d4a", 0.55)),
        *_legs("stool", (-4.53, -4.02), (2.22, 2.73), 0.32),
    ]


def _legs(piece: str, x: Span, y: Span, height: float, side: float = 0.07) -> list[Block]:
    corners = product((x[0], x[1] - side), (y[0], y[1] - side))
    return [Block(piece, (a, a + side), (b, b + side), (0, height), _MAHOGANY) for a, b in corners]


def _marker_cards() -> list[Block]:
    half, cards = _MARKER_M / 2 + _MARGIN_M, []
    for marker_id, (a, b) in enumerate(_ON_FLOOR + _ON_WALL):
        card, across, up = paint.marker_card(DICTIONARY, marker_id), (a - half, a + half), (b - half, b + half)
        if marker_id < len(_ON_FLOOR):
            cards.append(Block(None, across, up, (0, _PAPER_M), _CARD, {"top": card}, 64))
        else:
            cards.append(Block(None, across, (DEPTH_M - _PAPER_M, DEPTH_M), up, _CARD, {"front": card}, 64))
    return cards
