"""How well a piece's edges fit the picture at a stance, and the stance nearby at which they fit best."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arstage.base.arrays import Floats, Mask
from arstage.registration.look import Look
from arstage.stage.lens import Lens
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.raycast import RayCaster
from arstage.stage.stage import Piece, Stage
from arstage.stage.stance import Stance
from arstage.tracking.edge_samples import EdgeSampler, EdgeSamples
from arstage.tracking.edge_search import search_edges
from arstage.tracking.model import Model

Unhidden = Callable[[Floats, Floats], Mask]  # given an eye and points, those that the rest of the set leaves in view

_SAMPLES, _LEAST_SAMPLES, _LEAST_IN_VIEW = 160, 16, 0.4
_RADIUS, _AGREES_PX = 4, 1.1
_LEAST_MOVE_PX = 3.0  # at 1280 wide
_VIEW_STEP, _MOST_VIEWS = math.radians(5), 600
_SAMPLING_LENS = Lens((1280, 1280), (1000.0, 1000.0), (640.0, 640.0))


@dataclass(frozen=True)
class Fit:
    stance: Stance
    support: float  # the share of its edges that the picture shows, beyond what clutter would


class Body:
    """A piece in its own frame: unturned, with the middle of its underside at the origin."""

    def __init__(self, mesh: Mesh, stance: Stance) -> None:
        self.size, self.radius_m = stance.size, math.hypot(*stance.size[:2]) / 2
        self.mesh = Mesh(own_from_stage(stance).apply(mesh.vertices), mesh.faces)
        self._model = Model(Stage(self.radius_m * 100, self.radius_m * 100, (Piece("", self.mesh),)))
        self._sampler = EdgeSampler(self._model)
        self._views: dict[tuple[int, ...], EdgeSamples] = {}

    @property
    def surface(self) -> RayCaster:
        return self._model.surfaces

    def seen_from(self, eye: Floats) -> EdgeSamples:
        """The edges that it does not hide itself. Both are in its own frame."""
        middle = np.array([0, 0, self.size[2] / 2])
        x, y, z = eye - middle
        angles = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
        key = *(round(angle / _VIEW_STEP) for angle in angles), round(4 * math.log(math.hypot(x, y, z) + 1e-6))
        if key not in self._views:
            self._views = self._views if len(self._views) < _MOST_VIEWS else {}
            self._views[key] = self._sampler.sample(_SAMPLING_LENS, Pose.looking(eye, middle), _SAMPLES)
        return self._views[key]

    def edges(self, look: Look, stance: Stance, unhidden: Unhidden) -> EdgeSamples | None:
        """On the stage. None if too little of it would show."""
        own = self.seen_from(own_from_stage(stance).apply(look.pose.eye))
        placed = _placed(own, stance.axes(), np.array(stance.place))
        shown = placed[look.lens.sees(look.pose.apply(placed.points)) & unhidden(look.pose.eye, placed.points)]
        return shown if len(shown) >= max(_LEAST_SAMPLES, _LEAST_IN_VIEW * len(own)) else None


def own_from_stage(stance: Stance) -> Pose:
    return Pose(stance.axes(), np.array(stance.place)).inverse()


def gap_m(one: Stance, other: Stance) -> float:
    """How far the corner that moves most would move."""
    return float(np.linalg.norm(one.corners() - other.corners(), axis=1).max())


def is_a_move(look: Look, before: Stance, after: Stance) -> bool:
    """More than an error in the camera's pose could account for."""
    shift_px = np.linalg.norm(look.pixels(before.corners()) - look.pixels(after.corners()), axis=1).max()
    return bool(shift_px * 1280 / look.lens.width > _LEAST_MOVE_PX)


def support_near(look: Look, body: Body, stance: Stance, unhidden: Unhidden) -> float:
    """At that stance, or at one that is not a move away from it. Zero if it would be out of sight there."""
    samples, near = body.edges(look, stance, unhidden), fitted(look, body, stance, unhidden)
    if not (samples and near):
        return 0.0
    return max(_support(look, samples, _finest(look)), near.support * (not is_a_move(look, stance, near.stance)))


def fitted(look: Look, body: Body, stance: Stance, unhidden: Unhidden, levels: Sequence[int] = (0,)) -> Fit | None:
    """Each level of the pyramid reaches four of its pixels. The piece stays at its height."""
    if not (samples := body.edges(look, stance, unhidden)):
        return None
    place, turn_deg, finest = np.array(stance.place), stance.turn_deg, _finest(look)
    damping = np.diag([1, 1, body.radius_m**2]) * (look.lens.focal[0] / math.dist(look.pose.eye, place)) ** 2
    for level in (finest + level for level in levels):
        edges = search_edges(look.pyramid, level, look.camera, samples, _RADIUS)
        for cutoff in (_RADIUS + 1, 3, 1.5):
            misses, says, rows = replace(edges, points=samples.points, cutoff_px=cutoff * 2**level).rows(look.camera)
            by_place, arms = rows[:, 3:6] @ look.pose.rotation, samples.points - place
            slopes = np.column_stack([by_place[:, :2], by_place[:, 1] * arms[:, 0] - by_place[:, 0] * arms[:, 1]])
            hessian = (slopes.T * says) @ slopes + 0.05 * damping / 4**level
            x, y, turn = -np.linalg.solve(hessian, slopes.T @ (says * np.nan_to_num(misses)))
            cos, sin = math.cos(turn), math.sin(turn)
            spin, moved = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)]), place + np.array([x, y, 0])
            samples, place = _placed(samples, spin, moved - spin @ place), moved
            turn_deg += math.degrees(turn)
    return Fit(Stance.of(place, stance.size, turn_deg), _support(look, samples, finest + levels[-1]))


def _support(look: Look, samples: EdgeSamples, level: int) -> float:
    """Level and upright edges count alike, since a sofa that is slid along its length keeps its level ones."""
    edges = search_edges(look.pyramid, level, look.camera, samples, _RADIUS)
    agrees = np.abs(edges.rows(look.camera)[0]) < _AGREES_PX * 2**level
    spare = np.count_nonzero(edges.weights, axis=1) - agrees
    merits = agrees - 0.5 * np.minimum(spare * _AGREES_PX / (_RADIUS + 0.5 - _AGREES_PX), 0.7)
    is_upright = (np.abs(edges.normals[:, 0]) > 0.5).astype(int)
    weights = 1 / np.maximum(np.bincount(is_upright), len(samples) / 5)[is_upright]
    return float(weights @ merits / weights.sum())


def _placed(samples: EdgeSamples, turn: Floats, shift: Floats) -> EdgeSamples:
    return replace(samples, points=samples.points @ turn.T + shift, tangents=samples.tangents @ turn.T)


def _finest(look: Look) -> int:
    """The level at which the picture is about 1280 wide."""
    return max(round(math.log2(look.lens.width / 1400)), 0)
