"""What the tracker knows of the real model's shape."""

import math
from functools import cached_property
from itertools import product

import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.edges import Edges
from arstage.stage.lens import Lens
from arstage.stage.markers import MarkerLayout
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.raycast import RayCaster
from arstage.stage.stage import Stage

_WALL_ROUND_A_MARKER = 2.5  # marker widths, that are taken to be flat where there is no set


class Model:
    """A set; or with none, the floor's rectangle and the walls just round any markers."""

    def __init__(self, stage: Stage, layout: MarkerLayout | None = None, is_traced: bool = False) -> None:
        """A set that `is_traced` may be one chair of a whole model, so the floor and the markers' walls still count."""
        self.meshes = [piece.mesh for piece in stage.pieces]
        self.has_set = bool(self.meshes)
        self.bounds: Floats = (stage.scenery if self.has_set else stage.floor).bounds
        if is_traced:
            self.bounds = Mesh.joined([stage.scenery, stage.floor]).bounds
        self.size = float(np.linalg.norm(np.ptp(self.bounds, axis=0)))
        # Something far smaller than the stage is an object on its own, with no floor that moves with it.
        self.is_object = self.size < stage.width / 8
        self._flats = [] if self.is_object else [stage.floor]
        if layout and (is_traced or not self.has_set):
            squares = np.array([marker.corners for marker in layout.markers])
            middles, halves = squares.mean(axis=1, keepdims=True), np.array([(0, 1, 2), (0, 2, 3)])
            self._flats += [Mesh(corners, halves) for corners in middles + (squares - middles) * _WALL_ROUND_A_MARKER]
        # Beside markers, a floor's size is often a guess, so its edges are used only when there is nothing else.
        if not self.has_set and not layout:
            self.meshes = [stage.floor]
        self._box_corners, self._middle = np.array(list(product(*self.bounds.T))), self.bounds.mean(axis=0)
        # Where it matters that the overlay is right: a pose is judged by how well it places these.
        self.probes: Floats = self._box_corners if self.is_object else stage.acting_space()

    def distance_from(self, pose: Pose) -> float:
        """From a camera to the model's middle, or to what surrounds it if it is inside."""
        return max(math.dist(pose.eye, self._middle), self.size / 4)

    def outline(self, lens: Lens, pose: Pose) -> Floats:
        """The top left and bottom right of the part of the picture that the model may fill."""
        corners = pose.apply(np.concatenate([self._box_corners, *(flat.vertices for flat in self._flats)]))
        if (corners[:, 2] <= 0).any():
            return np.array([(0, 0), (lens.width, lens.height)])
        pixels = lens.project(corners).clip(0, (lens.width, lens.height))
        return np.array([pixels.min(axis=0), pixels.max(axis=0)])

    @cached_property
    def surfaces(self) -> RayCaster:
        """What points can lie on."""
        return RayCaster(Mesh.joined([*self.meshes * self.has_set, *self._flats]))

    @cached_property
    def edges(self) -> Edges:
        return Edges.of(self.meshes)
