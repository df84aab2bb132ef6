"""Finds a key view's small patches in a frame, warped as their surfaces now lie (Lucas-Kanade, with gain and bias)."""

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel
from arstage.tracking.pyramid import grey_at

HALF = 5  # a patch is 11 pixels across, and is kept with a rim of one more for its gradients
_LEAST_MATCH = 0.85
_FARTHEST_PX = 4.0
_SIGMA_PX = 0.3  # what no sharpness of texture gets below
_SHARED_ERROR = 6.0  # neighbouring pixels share their noise: variance factor


@kernel
def fit_patches(grey: Picture, patches: Picture, pixels: Floats) -> tuple[Floats, Floats, Floats]:
    """Two rows of a `LineTerm` for each patch, along and across its grain, with NaN targets if it is not found.

    `pixels` (N, 3, 2) is where each patch's middle is expected, and its neighbours to the right and below.
    """
    side, count = 2 * HALF + 1, (2 * HALF + 1) ** 2
    normals, targets, weights = (
        np.zeros((2 * len(patches), 2)),
        np.empty((2 * len(patches), 1)),
        np.zeros((2 * len(patches), 1)),
    )
    model = np.empty((3, count))  # levels, and their gradients across and down; each less its mean
    for i in range(len(patches)):
        targets[2 * i, 0] = targets[2 * i + 1, 0] = np.nan
        energy, xx, xy, yy = _prepare(patches[i], model)
        x, y = pixels[i, 0, 0], pixels[i, 0, 1]
        ux, uy, vx, vy = pixels[i, 1, 0] - x, pixels[i, 1, 1] - y, pixels[i, 2, 0] - x, pixels[i, 2, 1] - y
        match, settled = 0.0, False
        for _ in range(8):
            total = squares = alike = across = down = 0.0
            for row in range(side):
                for column in range(side):
                    u, v, k = column - HALF, row - HALF, row * side + column
                    level = grey_at(grey, x + u * ux + v * vx, y + u * uy + v * vy)
                    total, squares, alike = total + level, squares + level * level, alike + level * model[0, k]
                    across, down = across + level * model[1, k], down + level * model[2, k]
            match, gain = alike / np.sqrt(energy * (squares - total * total / count)), alike / energy
            if not match > 0.3:
                break
            du, dv = (xy * down - yy * across) / gain, (xy * across - xx * down) / gain
            du, dv = du / (xx * yy - xy * xy), dv / (xx * yy - xy * xy)
            x, y, settled = x + du * ux + dv * vx, y + du * uy + dv * vy, abs(du) + abs(dv) < 0.1
            if settled:
                break
        if not (settled and match > _LEAST_MATCH and np.hypot(x - pixels[i, 0, 0], y - pixels[i, 0, 1]) < _FARTHEST_PX):
            continue
        noise, grain = _SHARED_ERROR * (energy * (1 - match**2) / count + 0.5), np.arctan2(2 * xy, xx - yy) / 2
        for row in range(2):
            c, s = np.cos(grain + row * np.pi / 2), np.sin(grain + row * np.pi / 2)
            nx, ny = (c * vy - s * uy) / (ux * vy - uy * vx), (s * ux - c * vx) / (ux * vy - uy * vx)
            length, sharpness = np.hypot(nx, ny), c * c * xx + 2 * c * s * xy + s * s * yy
            normals[2 * i + row, 0], normals[2 * i + row, 1] = nx / length, ny / length
            targets[2 * i + row, 0] = (nx * x + ny * y) / length
            weights[2 * i + row, 0] = 1 / (_SIGMA_PX**2 + noise / (sharpness * length**2))
    return normals, targets, weights


@kernel
def _prepare(patch: Picture, model: Floats) -> tuple[float, float, float, float]:
    """Fills in `model`, with gradients that a change of gain or bias cannot imitate. Returns its sums of squares."""
    side, count = 2 * HALF + 1, model.shape[1]
    for row in range(side):
        for column in range(side):
            model[0, row * side + column] = patch[row + 1, column + 1]
            model[1, row * side + column] = (float(patch[row + 1, column + 2]) - float(patch[row + 1, column])) / 2
            model[2, row * side + column] = (float(patch[row + 2, column + 1]) - float(patch[row, column + 1])) / 2
    energy = xx = xy = yy = 1e-3
    for layer in range(3):
        mean = shared = 0.0
        for k in range(count):
            mean, shared = mean + model[layer, k] / count, shared + model[layer, k] * model[0, k]
        for k in range(count):
            model[layer, k] -= mean + (shared / energy * model[0, k] if layer else 0.0)
            energy += 0.0 if layer else model[0, k] ** 2
    for k in range(count):
        xx, xy, yy = xx + model[1, k] ** 2, xy + model[1, k] * model[2, k], yy + model[2, k] ** 2
    return energy, xx, xy, yy
