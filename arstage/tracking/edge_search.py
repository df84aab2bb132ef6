"""Looks along each edge sample's normal for the places where the picture steps from one level to another."""

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel
from arstage.tracking.edge_samples import EdgeSamples
from arstage.tracking.line_term import LineTerm
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid, grey_at

CANDIDATES = 3
_LEAST_STEP = 2.0  # grey levels over two pixels
_ALONG_PX = 2.0  # the profile is the mean of three, this far apart
_SIGMA_PX = 0.25  # of a strong edge
_NOISE_STEP = 16.0  # the step at which noise doubles an edge's variance
_EXPOSURE_S, _SMEARED_PX, _SMEARED_LEVEL = 0.008, 7.0, 2  # an edge that moves this far is looked for at that level
_CROWDED = 0.05  # weight of a sample with another edge beside it
_DARK_SHIFT_PX = 0.5  # of an edge from black to white, for a gamma of 2.2 and a webcam's softness


def search_edges(pyramid: Pyramid, level: int, camera: CameraState, samples: EdgeSamples, radius: int) -> LineTerm:
    """Within `radius` pixels of that level of the pyramid."""
    nudge = 1e-4 * np.abs(camera.pose.translation).max()
    (pixels, ahead), jacobians = camera.project(np.array([samples.points, samples.points + nudge * samples.tangents]))
    normals, targets, weights = _search(pyramid.level(level), pixels, ahead, 1 << level, radius)
    if level < _SMEARED_LEVEL:
        smeared = np.abs((jacobians[0, :, :, :6] @ camera.velocity * normals).sum(axis=1)) * _EXPOSURE_S > _SMEARED_PX
        if smeared.any():
            # These are measured in the coarser level's pixels, so that a cutoff is as wide for them as their blur.
            scale, shrink = 1 << _SMEARED_LEVEL, 1 << (_SMEARED_LEVEL - level)
            coarse = _search(pyramid.level(_SMEARED_LEVEL), pixels[smeared], ahead[smeared], scale, radius)
            normals[smeared], targets[smeared], weights[smeared] = (
                coarse[0] / shrink,
                coarse[1] / shrink,
                coarse[2] * shrink**2,
            )
    weights[~samples.is_alone] *= _CROWDED
    return LineTerm(samples.points, normals, targets, weights)


@kernel
def _search(grey: Picture, pixels: Floats, ahead: Floats, scale: int, radius: int) -> tuple[Floats, Floats, Floats]:
    normals, targets = np.empty((len(pixels), 2)), np.empty((len(pixels), CANDIDATES))
    weights, steps, taps = np.zeros((len(pixels), CANDIDATES)), np.empty(CANDIDATES), 2 * radius + 7
    strip, profile = np.empty((taps, 3)), np.empty(taps)
    for i in range(len(pixels)):
        tx, ty = ahead[i, 0] - pixels[i, 0], ahead[i, 1] - pixels[i, 1]
        length = np.sqrt(tx * tx + ty * ty) + 1e-30
        nx, ny = normals[i, 0], normals[i, 1] = -ty / length, tx / length
        x, y = (pixels[i, 0] + 0.5) / scale - 0.5, (pixels[i, 1] + 0.5) / scale - 0.5
        for tap in range(taps):
            for line in range(3):
                across, along = tap - radius - 3, (line - 1) * _ALONG_PX
                strip[tap, line] = grey_at(grey, x + across * nx + along * ny, y + across * ny - along * nx)
            profile[tap] = (strip[tap, 0] + strip[tap, 1] + strip[tap, 2]) / 3
        for candidate in range(CANDIDATES):
            targets[i, candidate], steps[candidate] = np.nan, _LEAST_STEP
        for tap in range(3, taps - 3):
            rise = profile[tap + 1] - profile[tap - 1]
            sign = 1.0 if rise > 0 else -1.0
            before, after = sign * (profile[tap] - profile[tap - 2]), sign * (profile[tap + 2] - profile[tap])
            step, weakest = sign * rise, 0
            for candidate in range(1, CANDIDATES):
                weakest = candidate if steps[candidate] < steps[weakest] else weakest
            if not (step > steps[weakest] and step > before and step >= after):
                continue
            # An edge that runs the sample's way has the same level all along it.
            if abs(strip[tap, 2] - strip[tap, 0]) > 0.6 * step + 1:
                continue
            # Blur happens in linear light, so in grey levels an edge seems to lie toward its dark side.
            contrast = (profile[tap + 2] - profile[tap - 2]) / (profile[tap + 2] + profile[tap - 2] + 20)
            offset = tap - radius - 3 + (after - before) / (2 * (2 * step - before - after)) + _DARK_SHIFT_PX * contrast
            # A painted line or a crack rises and falls again, where the edge of a surface stays up.
            lasting = min(step, max(sign * (profile[tap + 3] - profile[tap - 3]) * 0.7, 0.3 * step))
            steps[weakest], targets[i, weakest] = step, nx * pixels[i, 0] + ny * pixels[i, 1] + offset * scale
            weights[i, weakest] = 1 / ((_SIGMA_PX * scale) ** 2 * (1 + (_NOISE_STEP / lasting) ** 2))
    return normals, targets, weights
