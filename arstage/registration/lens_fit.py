"""From views of a board to a lens, with how far to trust it. The entry point is `fit_lens`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arstage.base.arrays import Floats, Mask
from arstage.base.errors import ArstageError
from arstage.base.text import counted
from arstage.registration.boards import BoardView
from arstage.stage.lens import Lens

LEAST_VIEWS, MOST_VIEWS = 3, 40
GRID = (6, 4)  # cells across and down, by which coverage is counted
_ALIKE = 0.03  # of the picture's diagonal: views whose corners are nearer than this are the same view
_LEAST_TURN_DEG = 12.0  # between some two views of the board; parallel views leave the focal length open
_LEAST_TILT_DEG, _CENTRED_DOUBT = 20.0, 0.03  # unless they are tilted, and the lens is taken to be centred
_CENTRED = cv2.CALIB_FIX_PRINCIPAL_POINT | cv2.CALIB_FIX_ASPECT_RATIO
_MOST_DOUBT, _WORST_PX = 0.04, 2.0  # the pixels are those of a picture up to 1280 wide
# From the plainest. A term that the views do not call for runs wild in the corners that they did not reach.
_MODELS = (
    cv2.CALIB_FIX_K2 | cv2.CALIB_FIX_K3 | cv2.CALIB_ZERO_TANGENT_DIST,
    cv2.CALIB_FIX_K3 | cv2.CALIB_ZERO_TANGENT_DIST,
    cv2.CALIB_FIX_K3,
    0,
)
_WORTH_A_TERM = 1.03  # the ratio of errors
TOO_ALIKE = (
    "The views of the board are too alike to measure the lens from. Tilt the board by about 30° to the left, the "
    "right, up and down, near the camera and in each corner of the picture."
)


@dataclass(frozen=True)
class LensFit:
    lens: Lens
    error_px: float  # root mean square, over the corners
    doubt: float  # in the focal length, as a share of it; one standard deviation
    turn_deg: float  # the most by which the board's plane differs between two views
    tilt_deg: float  # the most by which it is turned from facing the camera
    coverage: float  # share of the picture's cells that a corner was seen in
    view_errors_px: tuple[float, ...]

    def summary(self) -> str:
        return (
            f"The lens takes in {view_across_deg(self.lens):.0f}° across: its focal length is "
            f"{self.lens.focal[0]:.1f} px, give or take {max(self.doubt, 0.001):.1%}. "
            f"It fits {counted(len(self.view_errors_px), 'view')} to {self.error_px:.2f} px."
        )

    def caution(self) -> str:
        if self.turn_deg < _LEAST_TURN_DEG:
            return "The views are much alike, so this is only rough. Add some with the board tilted the other ways."
        if self.coverage < 0.6:
            return (
                f"The board reached only {self.coverage:.0%} of the picture. For a closer fit, add views at its edges."
            )
        return "For a closer fit, add views with the board nearer and more tilted." * (self.doubt > 0.01)


def view_across_deg(lens: Lens) -> float:
    left, right = lens.rays([(0, lens.centre[1]), (lens.width - 1, lens.centre[1])])[:, 0]
    return float(np.degrees(np.arctan(right) - np.arctan(left)))


def covered(views: Sequence[BoardView]) -> Mask:
    """(rows, columns) of `GRID`."""
    cells = np.zeros(GRID[::-1], bool)
    for view in views:
        columns, rows = (view.pixels / view.size * GRID).astype(int).clip(0, np.array(GRID) - 1).T
        cells[rows, columns] = True
    return cells


def apart(one: BoardView, other: BoardView) -> float:
    """How far the corners that both views have are from each other, as a share of the picture's diagonal."""
    mine, theirs = np.nonzero((one.points[:, None] == other.points).all(axis=2))
    if not len(mine):
        return 1.0
    return float(np.linalg.norm(one.pixels[mine] - other.pixels[theirs], axis=1).mean() / np.hypot(*one.size))


def is_new(view: BoardView, views: Sequence[BoardView]) -> bool:
    return all(apart(view, other) > _ALIKE for other in views)


def fit_lens(views: Sequence[BoardView]) -> LensFit:
    """The views are of one size. Repeated ones count once, and blurred or misread ones are left out."""
    if len(views) < LEAST_VIEWS:
        raise ArstageError(
            f"The board was found in only {counted(len(views), 'picture')}, and at least {LEAST_VIEWS} are needed. "
            "Take a dozen, sharp and well lit, with the board tilted differently in each."
        )
    if len(_most_varied(views, _ALIKE)) < LEAST_VIEWS:
        raise ArstageError(TOO_ALIKE)
    first = _fitted(chosen := _most_varied(views, _ALIKE / 10), 0)
    errors, held = np.array(first.view_errors_px), _CENTRED * (first.turn_deg < _LEAST_TURN_DEG)
    sound = [view for view, error in zip(chosen, errors, strict=True) if error < max(3 * np.median(errors), 0.5)]
    fits = [_fitted(sound if len(sound) >= LEAST_VIEWS else chosen, flags | held) for flags in _MODELS]
    fit = next(fit for fit in fits if fit.error_px <= _WORTH_A_TERM * min(each.error_px for each in fits))
    if fit.error_px > _WORST_PX * max(1, max(chosen[0].size) / 1280):
        raise ArstageError(
            f"No one lens fits these views: they are {fit.error_px:.1f} px off. Keep the board flat and still, and "
            "use one camera, with its zoom and focus unchanged."
        )
    is_parallel = fit.turn_deg < _LEAST_TURN_DEG
    if (is_parallel and not (held and fit.tilt_deg > _LEAST_TILT_DEG)) or not fit.doubt < _MOST_DOUBT:
        raise ArstageError(TOO_ALIKE)
    return replace(fit, doubt=max(fit.doubt, _CENTRED_DOUBT)) if held else fit


def _most_varied(views: Sequence[BoardView], least_apart: float) -> list[BoardView]:
    """Each in turn is the one least like those before it."""
    chosen, gaps = list[BoardView](), np.array([1.0 + len(view.points) for view in views])
    while len(chosen) < min(MOST_VIEWS, len(views)) and gaps.max() > least_apart:
        chosen.append(views[int(gaps.argmax())])
        gaps = np.minimum(gaps, [apart(view, chosen[-1]) for view in views])
    return chosen


def _fitted(views: Sequence[BoardView], flags: int) -> LensFit:
    size = views[0].size
    points = [np.pad(view.points, ((0, 0), (0, 1))).astype("f4") for view in views]
    pixels = [view.pixels.astype("f4") for view in views]
    fits = []
    # OpenCV's own first guess ignores distortion, and is far out when a wide lens sees the board only in part.
    for given in (0, cv2.CALIB_USE_INTRINSIC_GUESS):
        start = Lens.guess(*size).matrix
        try:
            fits.append(cv2.calibrateCameraExtended(points, pixels, size, start, np.zeros(5), flags=flags | given))
        except cv2.error:
            continue
    fits = [fit for fit in fits if np.isfinite(fit[0]) and min(fit[1][0, 0], fit[1][1, 1]) > 1]
    if not fits:
        raise ArstageError(TOO_ALIKE)
    error_px, matrix, distortion, turns, _, doubts, _, view_errors = min(fits, key=lambda fit: fit[0])
    fx, _, cx, _, fy, cy = matrix.ravel()[:6].tolist()
    lens = Lens(size, (fx, fy), (cx, cy), (*distortion.ravel()[:5].tolist(), 0.0, 0.0, 0.0))
    normals: Floats = np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns])
    turn_deg = float(np.degrees(np.arccos(min(np.abs(normals @ normals.T).min(), 1))))
    tilt_deg = float(np.degrees(np.arccos(min(np.abs(normals[:, 2]).min(), 1))))
    doubt, coverage = float(doubts.ravel()[:2].max() / fx), float(covered(views).mean())
    return LensFit(lens, error_px, doubt, turn_deg, tilt_deg, coverage, tuple(view_errors.ravel().tolist()))
