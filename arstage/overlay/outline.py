"""The set's edges drawn over the picture, to show whether the virtual set lies on the real one."""

import cv2
import numpy as np

from arstage.base.arrays import Picture
from arstage.stage.lens import Lens
from arstage.stage.mesh import crease_edges
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

_COLOUR = (120, 255, 255)
_MOST_EDGES, _MOST_DASHES = 1500, 3000  # the longest edges, of a detailed set
_FRACTION_BITS = 4


class Outline:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        edges = np.concatenate([crease_edges(stage.floor), *(crease_edges(piece.mesh) for piece in stage.pieces)])
        lengths = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1)
        longest = np.argsort(-lengths)[:_MOST_EDGES]
        # Short dashes, so that they can follow the lens's curve and be hidden one by one.
        counts = np.ceil(lengths[longest] * _MOST_DASHES / lengths[longest].sum()).astype(int)
        lines = [np.linspace(start, end, count + 1) for (start, end), count in zip(edges[longest], counts, strict=True)]
        self._dashes = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])

    def draw(self, picture: Picture, lens: Lens, pose: Pose) -> None:
        in_camera = pose.apply(self._dashes)
        pixels = lens.project(in_camera)
        shown = (in_camera[..., 2] > 0).all(axis=1) & (np.abs(pixels) < 2 * max(picture.shape)).all(axis=(1, 2))
        shown[shown] = self._stage.surfaces.visible(pose.eye, self._dashes[shown].mean(axis=1))
        points = (pixels[shown] * (1 << _FRACTION_BITS)).round().astype(np.int32)
        cv2.polylines(picture, points, False, _COLOUR, max(round(lens.width / 1280), 1), cv2.LINE_AA, _FRACTION_BITS)
