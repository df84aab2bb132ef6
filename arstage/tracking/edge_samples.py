"""Picks points on the edges that can be seen from a viewpoint."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.tracking.model import Model

_LEAST_SPACING_PX = 4.0
_MOST_EDGES = 4000  # creases, and silhouette edges, considered at a time
_LONG = 1 / 40  # of the model's size: longer edges are cut to this, and shorter ones are detail
_DETAIL_SHARE = 0.3  # of the samples, at most, while there are long edges to take the rest
_ASIDE_PX = 2.5  # how far to each side of an edge the surfaces are looked at


@dataclass(frozen=True, eq=False)
class EdgeSamples:
    points: Floats  # (N, 3)
    tangents: Floats  # (N, 3), unit vectors
    piece: Ints
    line: Ints  # the same for samples on one straight line
    is_alone: Mask  # no other edge runs so close in the picture that the two blur together

    def __getitem__(self, which: Mask | Ints | slice) -> EdgeSamples:
        return EdgeSamples(
            self.points[which], self.tangents[which], self.piece[which], self.line[which], self.is_alone[which]
        )

    def __len__(self) -> int:
        return len(self.points)


class EdgeSampler:
    def __init__(self, model: Model) -> None:
        self._model, edges = model, model.edges
        lengths = np.linalg.norm(edges.ends[:, 1] - edges.ends[:, 0], axis=1)
        parts = np.ceil(lengths / (_LONG * model.size)).astype(int)
        source = np.repeat(np.arange(len(parts)), parts)
        steps = ((edges.ends[:, 1] - edges.ends[:, 0]) / parts[:, None])[source]
        self._starts = (
            edges.ends[source, 0] + steps * (np.arange(len(source)) - (np.cumsum(parts) - parts)[source])[:, None]
        )
        self._steps, self._piece, self._is_long = steps, edges.mesh[source], (parts > 1)[source]
        self._is_crease, normals = edges.is_crease[source], edges.normals[source]
        self._planes = np.concatenate([normals, -normals @ self._starts[..., None]], axis=2).astype(np.float32)
        creases = np.flatnonzero(self._is_crease)
        self._creases = np.sort(creases[np.argsort(-lengths[source[creases]], kind="stable")[:_MOST_EDGES]])

    def sample(self, lens: Lens, pose: Pose, count: int) -> EdgeSamples:
        """At most `count`, evenly spaced in the picture."""
        eye = pose.eye
        facing = (self._planes.reshape(-1, 4) @ np.append(eye, 1).astype(np.float32)).reshape(-1, 2)
        is_outline = facing[:, 0] * facing[:, 1] <= 0
        curved = np.flatnonzero(is_outline & ~self._is_crease)
        edges = np.concatenate([self._creases, curved[:: len(curved) // _MOST_EDGES + 1]])
        starts = pose.apply(self._starts[edges])
        ends = starts + self._steps[edges] @ pose.rotation.T
        in_view = lens.sees((starts + ends) / 2) & (np.minimum(starts[:, 2], ends[:, 2]) > 0)
        edges, starts, ends = edges[in_view], starts[in_view], ends[in_view]
        lengths = np.linalg.norm(starts[:, :2] / starts[:, 2:] - ends[:, :2] / ends[:, 2:], axis=1) * lens.focal[0]
        is_long = self._is_long[edges]
        allowed = max(_DETAIL_SHARE * lengths[is_long].sum(), 3 * lens.width)
        lengths[~is_long] *= min(allowed / max(lengths[~is_long].sum(), 1e-9), 1)

        reached = np.append(0, np.cumsum(lengths))
        spacing = max(reached[-1] / (2.5 * count), _LEAST_SPACING_PX)  # most will prove to be hidden
        marks = np.arange(spacing / 2, reached[-1], spacing)
        index = np.searchsorted(reached, marks) - 1
        edges, shares = edges[index], (marks - reached[index]) / lengths[index]
        points = self._starts[edges] + self._steps[edges] * shares[:, None]
        unhidden = self._model.surfaces.visible(eye, points)
        samples = self._distinct(edges[unhidden], points[unhidden], is_outline, eye, lens.focal[0])
        return samples[np.linspace(0, len(samples), min(count, len(samples)), endpoint=False).astype(int)]

    def _distinct(self, edges: Ints, points: Floats, is_outline: Mask, eye: Floats, focal: float) -> EdgeSamples:
        """Look just to each side. One plane on both sides is a seam, and a third surface is a second edge."""
        tangents = self._steps[edges] / np.linalg.norm(self._steps[edges], axis=1, keepdims=True)
        sights = points - eye
        distances = np.linalg.norm(sights, axis=1)
        aside = np.cross(sights, tangents)
        aside *= (_ASIDE_PX / focal * distances / np.maximum(np.linalg.norm(aside, axis=1), 1e-12))[:, None]
        rays = np.concatenate([sights + aside, sights - aside])
        reach, faces = self._model.surfaces.cast(eye, rays, 1e3)
        normals = self._model.surfaces.normals[faces].reshape(2, -1, 3)
        off_plane = np.abs((((rays * reach[:, None]).reshape(2, -1, 3) - sights) * normals).sum(axis=2))
        meets = (faces >= 0).reshape(2, -1) & (off_plane < 0.5 / focal * distances)
        behind = reach.reshape(2, -1) > 1
        is_seam = meets.all(axis=0) & (np.abs((normals[0] * normals[1]).sum(axis=1)) > 0.97)
        is_alone = meets.all(axis=0) | (is_outline[edges] & (meets & behind[::-1]).any(axis=0))
        # A line is its direction and its moment about the origin, whichever way it runs and however it is cut up.
        lengthwise = tangents * np.sign(tangents @ (1, 0.37, 0.11))[:, None]
        keys = np.column_stack([50 * lengthwise, 500 * np.cross(points, lengthwise) / self._model.size]).round()
        line = np.unique(keys @ 1e3 ** np.linspace(0, 4.3, 6), return_inverse=True)[1]
        samples = EdgeSamples(points, tangents, self._piece[edges], line, is_alone | ~self._is_crease[edges])
        return samples[
            (~is_seam & (is_alone | is_outline[edges])) | (not self._model.has_set)
        ]  # a bare floor's rim has its own plane beyond it
