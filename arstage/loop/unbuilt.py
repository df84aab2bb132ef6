"""Pieces that the model does not have yet, drawn into the camera's picture as white card."""

from functools import lru_cache

import numpy as np

from arstage.figures.figure import Item
from arstage.stage.mesh import Mesh, subdivide
from arstage.stage.stage import Stage

_CARD = "#e6e2d8"
_LONGEST_EDGE_M = 1.0  # the lens bends vertices, and leaves the edges between them straight


@lru_cache(maxsize=2)
def unbuilt_items(stage: Stage) -> list[Item]:
    items, longest_m = [], max(_LONGEST_EDGE_M, stage.width / 12)
    for piece in (piece for piece in stage.pieces if piece.virtual):
        corners = subdivide(piece.mesh.triangles, longest_m).reshape(-1, 3)
        shape = Mesh(corners, np.arange(len(corners)).reshape(-1, 3))
        items.append(Item(piece.name, (1, 1, 1), _CARD, np.eye(3), np.zeros(3), shape))
    return items


def built_pieces(stage: Stage) -> frozenset[int]:
    """Their numbers. Only these hide figures without being drawn."""
    return frozenset(number for number, piece in enumerate(stage.pieces) if not piece.virtual)
