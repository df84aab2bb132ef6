"""Coloured dots at known places on the set, looked for where the pose says that they are."""

from collections.abc import Sequence

import cv2
import numpy as np

from arstage.stage.tokens import Dot
from arstage.tracking.line_term import LineTerm
from arstage.tracking.projection import CameraState
from arstage.tracking.pyramid import Pyramid

_REACH_PX, _LEAST_AREA_PX, _LARGEST_RADIUS_PX = 6, 6.0, 60
_AREAS = 0.7, 1.4  # of what is expected: outside these, it is partly hidden or is something else
_SIGMA_PX, _CUTOFF_PX, _AGREES_PX = 0.2, 8.0, 1.0
_MOST_IN_USE = 16


class DotCue:
    def __init__(self, dots: Sequence[Dot]) -> None:
        self._places, self._normals = np.array([dot.place for dot in dots]), np.array([dot.normal for dot in dots])
        self._radii = np.array([dot.diameter_m / 2 for dot in dots])
        colours = np.array([dot.colour[::-1] for dot in dots], float)
        hues = colours - colours.mean(axis=1, keepdims=True)
        self._gauges = hues / ((hues**2).sum(axis=1, keepdims=True) + 1)  # give 1 for the dot's colour, and 0 for grey

    def find(self, pyramid: Pyramid, camera: CameraState) -> LineTerm | None:
        """Two rows for each dot that shows whole."""
        picture, pixels = pyramid.picture, camera.project(self._places)[0]
        sights = camera.pose.eye - self._places
        distances = np.linalg.norm(sights, axis=1)
        radii = self._radii * camera.lens.focal[0] / distances
        areas = np.pi * radii**2 * (sights * self._normals).sum(axis=1) / distances
        halves = np.ceil(1.2 * radii + _REACH_PX)[:, None]
        is_inside = ((pixels > halves) & (pixels < np.subtract(picture.shape[1::-1], halves + 1))).all(axis=1)
        usable = np.flatnonzero(is_inside & (areas > _LEAST_AREA_PX) & (radii < _LARGEST_RADIUS_PX))
        found, middles = [], []
        for dot in usable[:_MOST_IN_USE] if picture.ndim == 3 else ():
            side, (left, top) = 2 * int(halves[dot, 0]) + 1, (pixels[dot].round() - halves[dot]).astype(int)
            patch = picture[top : top + side, left : left + side].astype(np.float32)
            strength = cv2.transform(patch, self._gauges[dot, None])
            peak = float(strength.max())
            outside = float(strength[:: side - 1].mean() + strength[:, :: side - 1].mean()) / 2
            if peak < 0.5 or peak - outside < 0.25:
                continue
            moments = cv2.moments(((strength - outside) / (peak - outside) * 2.5 - 0.75).clip(0, 1))
            if _AREAS[0] < moments["m00"] / areas[dot] < _AREAS[1]:
                found.append(dot)
                middles.append((left + moments["m10"] / moments["m00"], top + moments["m01"] / moments["m00"]))
        if not found:
            return None
        points, targets = np.repeat(self._places[found], 2, axis=0), np.reshape(middles, (-1, 1))
        return LineTerm(
            points, np.tile(np.eye(2), (len(found), 1)), targets, np.full_like(targets, _SIGMA_PX**-2), _CUTOFF_PX
        )


def agreeing_dots(dots: LineTerm, camera: CameraState) -> int:
    return int(np.count_nonzero(np.hypot(*dots.rows(camera)[0].reshape(-1, 2).T) < _AGREES_PX))
