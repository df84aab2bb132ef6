"""Compiled loops that fit one known marker to the picture.

Corners are not measured where they are, since blur rounds them. They come from a homography fitted to every
black-white edge in the pattern, which is steadier and still works with part of the marker covered.
Marker coordinates (u, v) run from 0 to 1 across the black square, from its top left.
"""

import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel
from arstage.stage.lens import to_pixel
from arstage.tracking.pyramid import grey_at

_TAPS = 9  # samples across an edge
_LEAST_CONTRAST = 12.0  # grey levels between black and white
_LEAST_SCATTER_PX = 0.05
_FITTED = 10  # the shifts of four corners, and how far white bleeds into black along u and along v


@kernel
def _homography(rays: Floats) -> Floats:
    """From the unit square to four corners (Heckbert's closed form), as eight numbers."""
    skew_x, skew_y = (
        rays[0, 0] - rays[1, 0] + rays[2, 0] - rays[3, 0],
        rays[0, 1] - rays[1, 1] + rays[2, 1] - rays[3, 1],
    )
    ax, ay, bx, by = rays[1, 0] - rays[2, 0], rays[1, 1] - rays[2, 1], rays[3, 0] - rays[2, 0], rays[3, 1] - rays[2, 1]
    h = np.empty(8)
    h[6], h[7] = (skew_x * by - bx * skew_y) / (ax * by - bx * ay), (ax * skew_y - skew_x * ay) / (ax * by - bx * ay)
    for axis in range(2):
        h[3 * axis] = rays[1, axis] * (1 + h[6]) - rays[0, axis]
        h[3 * axis + 1] = rays[3, axis] * (1 + h[7]) - rays[0, axis]
        h[3 * axis + 2] = rays[0, axis]
    return h


@kernel
def _ray(h: Floats, u: float, v: float) -> tuple[float, float]:
    w = h[6] * u + h[7] * v + 1
    return (h[0] * u + h[1] * v + h[2]) / w, (h[3] * u + h[4] * v + h[5]) / w


@kernel
def _pixel(h: Floats, lens: Floats, u: float, v: float) -> tuple[float, float]:
    x, y = _ray(h, u, v)
    return to_pixel(lens, x, y)


@kernel
def _frame(h: Floats, lens: Floats, u: float, v: float) -> tuple[float, float, float, float, float, float]:
    """The pixel at (u, v), and its derivatives by u and by v."""
    nudge = 1e-4
    (x, y), (ux, uy), (vx, vy) = _pixel(h, lens, u, v), _pixel(h, lens, u + nudge, v), _pixel(h, lens, u, v + nudge)
    return x, y, (ux - x) / nudge, (uy - y) / nudge, (vx - x) / nudge, (vy - y) / nudge


@kernel
def is_readable(corners: Floats, width: int, height: int, least_side_px: float) -> bool:
    """Whether a marker with these corners faces the camera, shows in the picture and is not too thin."""
    area, longest, inside = 0.0, 0.0, False
    for i in range(4):
        x, y, next_x, next_y = corners[i, 0], corners[i, 1], corners[(i + 1) % 4, 0], corners[(i + 1) % 4, 1]
        area, longest = area + (x * next_y - next_x * y) / 2, max(longest, np.hypot(next_x - x, next_y - y))
        inside = inside or (0 < x < width and 0 < y < height)
    return inside and longest < 2 * width and area > least_side_px * longest


@kernel
def search(grey: Picture, lens: Floats, rays: Floats, cells: Floats, radius: float) -> tuple[float, float, float]:
    """The shift in pixels, within `radius`, at which the cells best match the picture, and that correlation.

    `rays` are the expected corners, undistorted. `cells` has a row (u, v, is white) for each cell.
    """
    h, count = _homography(rays), len(cells)
    _, _, ux, uy, vx, vy = _frame(h, lens, 0.5, 0.5)
    cell_px = abs(ux * vy - uy * vx) / max(np.hypot(ux, uy), np.hypot(vx, vy)) / np.sqrt(count)
    stride = max(1, int(cell_px / 2)) if cell_px < 1000 else 1
    columns, rows, whites = np.empty(count, np.int64), np.empty(count, np.int64), 0.0
    for i in range(count):
        x, y = _pixel(h, lens, cells[i, 0], cells[i, 1])
        if not abs(x) + abs(y) < 1e5:
            return 0.0, 0.0, 0.0
        columns[i], rows[i], whites = round(x), round(y), whites + cells[i, 2]
    best, best_x, best_y, steps = 0.0, 0, 0, int(radius / stride + 0.5)
    for shift_y in range(-steps * stride, steps * stride + 1, stride):
        for shift_x in range(-steps * stride, steps * stride + 1, stride):
            total = squares = on_white = 0.0
            for i in range(count):
                row = min(max(rows[i] + shift_y, 0), grey.shape[0] - 1)
                level = float(grey[row, min(max(columns[i] + shift_x, 0), grey.shape[1] - 1)])
                total, squares, on_white = total + level, squares + level * level, on_white + level * cells[i, 2]
            spread = squares - total * total / count + count * 4.0
            match = (on_white - total * whites / count) / np.sqrt(spread * whites * (1 - whites / count))
            if match > best:
                best, best_x, best_y = match, shift_x, shift_y
    return float(best_x), float(best_y), best


@kernel
def read_cells(grey: Picture, lens: Floats, rays: Floats, cells: Floats) -> tuple[float, float, int]:
    """The marker's black and white levels, and how many cells of its black square do not read as they should."""
    h, levels, sums = _homography(rays), np.empty(len(cells)), np.zeros((2, 2))
    for i in range(len(cells)):
        x, y = _pixel(h, lens, cells[i, 0], cells[i, 1])
        levels[i] = grey_at(grey, x, y)
        if levels[i] >= 0:
            sums[int(cells[i, 2]), 0] += levels[i]
            sums[int(cells[i, 2]), 1] += 1
    black, white, misread = sums[0, 0] / sums[0, 1], sums[1, 0] / sums[1, 1], 0
    for i in range(len(cells)):
        inside = 0 < cells[i, 0] < 1 and 0 < cells[i, 1] < 1
        if inside and not (levels[i] - (black + white) / 2) * (cells[i, 2] - 0.5) > 0:
            misread += 1
    return black, white, misread


@kernel
def _edge_offset(grey: Picture, x: float, y: float, dx: float, dy: float, least_step: float) -> float:
    """Where the picture turns from black to white between (x, y) ∓ (dx, dy), from -1 to 1; NaN if it does not.

    It is the centroid of the rise, which symmetric blur does not move.
    """
    rise = moment = variation = previous = 0.0
    for tap in range(_TAPS):
        along = 2 * tap / (_TAPS - 1) - 1
        level = grey_at(grey, x + along * dx, y + along * dy)
        if tap:
            step = level - previous
            rise, variation = rise + step, variation + abs(step)
            moment += step * (along - 1 / (_TAPS - 1))
        previous = level
    return moment / rise if rise > least_step and variation < 1.6 * rise else np.nan


@kernel
def _measure_edges(
    grey: Picture, lens: Floats, h: Floats, edges: Floats, cell: float, least_step: float, rows: Floats, offsets: Floats
) -> None:
    """Each edge's offset in pixels along its normal, and that offset's row of the Jacobian."""
    for i in range(len(edges)):
        u, v, axis, toward_white = edges[i, 0], edges[i, 1], int(edges[i, 2]), edges[i, 3]
        x, y, ux, uy, vx, vy = _frame(h, lens, u, v)
        px_per_unit = abs(ux * vy - uy * vx) / (np.hypot(ux, uy) if axis else np.hypot(vx, vy))
        reach = min(0.55 * cell, max(4.0 / px_per_unit, 0.3 * cell)) * toward_white
        dx, dy = (vx * reach, vy * reach) if axis else (ux * reach, uy * reach)
        offsets[i] = _edge_offset(grey, x, y, dx, dy, least_step) * reach * px_per_unit
        # Near the identity a homography moves (u, v) by the bilinear blend of its corners' shifts, plus a bulge.
        bulge = v * (1 - v) if axis else u * (1 - u)
        for corner, blend in enumerate(((1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v)):
            rows[i, 2 * corner + axis] = blend * px_per_unit
            rows[i, 2 * corner + 1 - axis] = (bulge if corner % 2 else -bulge) * px_per_unit
        rows[i, 8 + axis], rows[i, 9 - axis] = toward_white, 0.0


@kernel
def _eliminate(system: Floats, first: int) -> None:
    """Gaussian elimination of the unknowns from `first` on, last first, in augmented normal equations."""
    for pivot in range(_FITTED - 1, first - 1, -1):
        for row in range(pivot):
            factor = system[row, pivot] / system[pivot, pivot]
            for column in range(_FITTED + 1):
                system[row, column] -= factor * system[pivot, column]


@kernel
def _robust_fit(rows: Floats, offsets: Floats, shifts: Floats, information: Floats) -> float:
    """Fills in the fitted shifts and the corners' information. Returns how many edges agree."""
    cutoff, agreeing = 4.0, 0.0
    for k in range(_FITTED):
        shifts[k] = 0
    for attempt in range(4):
        system, agreeing, squares = np.zeros((_FITTED, _FITTED + 1)), 0.0, 0.0
        for i in range(len(offsets)):
            miss = offsets[i]
            for k in range(_FITTED):
                miss -= rows[i, k] * shifts[k]
            if attempt == 0 and abs(miss) >= 0:
                miss = 0.0
            if abs(miss) < cutoff:
                weight = (1 - (miss / cutoff) ** 2) ** 2  # Tukey's
                agreeing, squares = agreeing + weight, squares + weight * miss * miss
                for k in range(_FITTED):
                    for j in range(_FITTED):
                        system[k, j] += weight * rows[i, k] * rows[i, j]
                    system[k, _FITTED] += weight * rows[i, k] * offsets[i]
        scatter = max(np.sqrt(squares / max(agreeing - _FITTED, 1.0)), _LEAST_SCATTER_PX)
        cutoff = max(4.0 * scatter, 0.4) if attempt else 4.0
        damping = 1e-4 * (system[0, 0] + system[3, 3] + system[4, 4] + system[7, 7]) + 1e-6  # for covered corners
        for k in range(_FITTED):
            system[k, k] += damping if k < 8 else 1.0
        _eliminate(system, 8)
        for k in range(8):
            for j in range(8):
                information[k, j] = (system[k, j] - (damping if k == j else 0.0)) / scatter**2
        _eliminate(system, 1)
        for k in range(_FITTED):
            known = system[k, _FITTED]
            for j in range(k):
                known -= system[k, j] * shifts[j]
            shifts[k] = known / system[k, k]
    return agreeing


@kernel
def align(
    grey: Picture, lens: Floats, rays: Floats, cells: Floats, edges: Floats, corners: Floats, information: Floats
) -> float:
    """Move `rays` onto the marker, from within half a cell. Returns the share of its edges that agree.

    `edges` has a row (u, v, axis, direction of white) for each sample. Fills in `corners` in pixels, and the
    (8, 8) `information` of those, as if the samples' errors were independent.
    """
    black, white, _ = read_cells(grey, lens, rays, cells)
    if not white - black > _LEAST_CONTRAST:
        return 0.0
    cell = 1 / (np.sqrt(len(cells)) - 2)
    rows, offsets, shifts = np.empty((len(edges), _FITTED)), np.empty(len(edges)), np.empty(_FITTED)
    square = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
    agreeing = 0.0
    for _ in range(8):
        h, moved_px = _homography(rays), 0.0
        _measure_edges(grey, lens, h, edges, cell, 0.4 * (white - black), rows, offsets)
        agreeing = _robust_fit(rows, offsets, shifts, information)
        if agreeing < 2 * _FITTED:
            return 0.0
        for i, (u, v) in enumerate(square):
            x, y = _pixel(h, lens, u, v)
            rays[i, 0], rays[i, 1] = _ray(h, u + shifts[2 * i], v + shifts[2 * i + 1])
            corners[i, 0], corners[i, 1] = to_pixel(lens, rays[i, 0], rays[i, 1])
            moved_px = max(moved_px, np.hypot(corners[i, 0] - x, corners[i, 1] - y))
        if moved_px < 0.15:
            break
    h = _homography(rays)
    for i, (u, v) in enumerate(square):  # from marker coordinates to pixels, on both sides of the matrix
        _, _, ux, uy, vx, vy = _frame(h, lens, u, v)
        area = ux * vy - uy * vx
        for k in range(8):
            by_u, by_v = information[k, 2 * i] / area, information[k, 2 * i + 1] / area
            information[k, 2 * i], information[k, 2 * i + 1] = by_u * vy - by_v * uy, by_v * ux - by_u * vx
        for k in range(8):
            by_u, by_v = information[2 * i, k] / area, information[2 * i + 1, k] / area
            information[2 * i, k], information[2 * i + 1, k] = by_u * vy - by_v * uy, by_v * ux - by_u * vx
    return agreeing / len(edges)
