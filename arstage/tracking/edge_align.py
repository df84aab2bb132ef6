"""Pulls a rough pose onto the model's edges from coarse to fine, and measures how well they then agree."""

from dataclasses import dataclass, replace

import numpy as np

from arstage.tracking.edge_samples import EdgeSamples
from arstage.tracking.edge_search import search_edges
from arstage.tracking.line_term import LineTerm
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.solver import Prior, solve

RADIUS = 4  # pixels of a pyramid's level
_AGREES_PX = 1.25
_LEAST_SAMPLES = 40
_LINE_PX, _PATCHY_LINE_PX = 0.06, 0.5  # the error that a line's samples share: at best, and when most are missing


@dataclass(frozen=True)
class Support:
    """How far the picture bears the edges out, from 0 (no more than by chance) to 1."""

    overall: float
    pieces: float  # the mean over pieces, each counted once, so that walls cannot vouch for the furniture
    weakest: float = 0.0  # the share of samples that agree, on the piece a quarter of the way up from the worst
    variety: float = 0.0  # from 0, if the edges that agree all run one way, as wood grain does, to 0.5

    def exceeds(self, other: "Support") -> bool:
        return (
            self.overall > other.overall
            and self.pieces > other.pieces
            and self.weakest >= other.weakest
            and self.variety >= other.variety
        )


def align(pyramid: Pyramid, level: int, camera: CameraState, samples: EdgeSamples, prior: Prior) -> CameraState:
    """One step from coarse to fine."""
    edges = search_edges(pyramid, level, camera, samples, RADIUS)
    for cutoff in (1.5 * RADIUS, 0.6 * RADIUS):
        camera = solve([edges.within(cutoff * (1 << level))], prior, camera, 3).camera
    return camera


def weighed_by_line(edges: LineTerm, samples: EdgeSamples, camera: CameraState) -> LineTerm:
    """Samples on one line share its error, so a long line is not many times surer than a short one.

    A line whose samples scatter or go missing is probably shadow or grain rather than the edge, and is less sure still.
    """
    misses, says, _ = edges.rows(camera)
    line, misses = samples.line, np.where(says > 0, misses, 0)
    total, count = np.bincount(line, says) + 1e-9, np.bincount(line)
    mean = np.bincount(line, says * misses) / total
    scatter = np.bincount(line, says * misses**2) / total - mean**2
    missing = np.bincount(line, says == 0) / np.maximum(count, 1)
    shared = _LINE_PX**2 + scatter + (_PATCHY_LINE_PX * missing) ** 2
    return replace(edges, weights=edges.weights / (1 + total * shared)[line, None])


def shows_every_side(edges: LineTerm, samples: EdgeSamples, camera: CameraState) -> bool:
    """For a bare floor. Any three lines fit some pose exactly, so only the fourth is evidence."""
    agreeing = np.bincount(samples.line, np.abs(edges.rows(camera)[0]) < _AGREES_PX)
    return int(np.count_nonzero(agreeing > np.maximum(0.4 * np.bincount(samples.line), 10))) >= 4


def support(edges: LineTerm, samples: EdgeSamples, camera: CameraState, level: int = 0) -> Support:
    if len(samples) < _LEAST_SAMPLES:
        return Support(0.0, 0.0)
    agrees = np.abs(edges.rows(camera)[0]) < _AGREES_PX * (1 << level)
    # In clutter some candidate is near by luck. The others along the same search line tell how often.
    spare = np.count_nonzero(edges.weights, axis=1) - agrees
    chance = np.minimum(spare * _AGREES_PX / (RADIUS + 0.5 - _AGREES_PX), 0.7)
    counts, merits = np.bincount(samples.piece), np.bincount(samples.piece, agrees - chance)
    weights = np.minimum(counts, 12)
    shares = np.sort((np.bincount(samples.piece, agrees) / np.maximum(counts, 1))[counts >= min(8, counts.max())])
    by_pieces = weights @ (merits / np.maximum(counts, 1)) / weights.sum()
    doubled = 2 * np.arctan2(*edges.normals[agrees].T)
    variety = (1 - np.hypot(np.cos(doubled).sum(), np.sin(doubled).sum()) / len(doubled)) / 2 if len(doubled) else 0
    return Support(
        float(merits.sum() / len(samples)), float(by_pieces), float(shares[len(shares) // 4]), float(variety)
    )
