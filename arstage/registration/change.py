"""Whether the picture really has changed along a piece's edges, however the camera has moved meanwhile."""

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.registration.look import Look
from arstage.stage.raycast import RayCaster
from arstage.tracking.edge_samples import EdgeSamples

_ASIDE_PX, _SLACK_PX = 3.5, 1.5  # at 1280 wide: how far to each side is compared, and the error of two poses
_LEVELS, _SHARE_OF_LEVEL = 7, 0.04  # a change, in any one colour
_AROUND = np.array([(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)])
_LEAST_SAMPLES = 8


def share_changed(look: Look, before: Look, edges: EdgeSamples, scene: RayCaster) -> float:
    """Of its level edges or its upright ones, whichever is more. `scene` is the model as it was `before`.

    What was out of sight then is not known to have changed.
    """
    scale, pixels = look.lens.width / 1280, look.pixels(edges.points)
    along = look.pixels(edges.points + 0.01 * edges.tangents) - pixels
    across = along[:, ::-1] * (-1, 1) / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-12)
    sides = np.vstack([pixels + side * _ASIDE_PX * scale * across for side in (-1, 1)])
    rays = look.rays(sides)
    reach, faces = scene.cast(look.pose.eye, rays, 1e3)
    points = look.pose.eye + rays * reach[:, None]
    is_known = (faces >= 0) & before.lens.sees(before.pose.apply(points)) & scene.visible(before.pose.eye, points)
    now = _colours(look, sides[:, None] + scale * _AROUND).mean(axis=1)
    then = _colours(before, before.pixels(points)[:, None] + _SLACK_PX * scale * _AROUND) * _gain(look, before, scene)
    beyond = np.maximum(now - then.max(axis=1), then.min(axis=1) - now) - _SHARE_OF_LEVEL * now
    is_changed = (is_known & (beyond.max(axis=1) > _LEVELS)).reshape(2, -1).any(axis=0)
    is_upright = (np.abs(across[:, 0]) > 0.5).astype(int)
    least = max(_LEAST_SAMPLES, len(edges) / 5)
    return float((np.bincount(is_upright, is_changed) / np.maximum(np.bincount(is_upright), least)).max())


def _gain(look: Look, before: Look, scene: RayCaster) -> Floats:
    """For each colour, since the camera sets its own exposure and white balance."""
    pixels = (np.indices((16, 10)).reshape(2, -1).T + 0.5) / (16, 10) * (look.lens.width, look.lens.height)
    rays = look.rays(pixels)
    reach, faces = scene.cast(look.pose.eye, rays, 1e3)
    points = look.pose.eye + rays * reach[:, None]
    is_known = (faces >= 0) & before.lens.sees(before.pose.apply(points))
    ratios = (_colours(look, pixels[:, None]) + 1) / (_colours(before, before.pixels(points)[:, None]) + 1)
    return np.median(ratios[is_known, 0], axis=0) if is_known.any() else np.ones(3)


def _colours(look: Look, pixels: Floats) -> Floats:
    """(N, M, 3) at pixels (N, M, 2)."""
    xs, ys = np.ascontiguousarray(np.moveaxis(pixels.clip(-1, 30_000), -1, 0), np.float32)
    return cv2.remap(look.picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(float)
