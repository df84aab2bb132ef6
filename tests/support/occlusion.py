"""Measures how closely a figure is cut off at the true edge of a piece that hides it. Also used by the benchmarks."""

from contextlib import closing

import cv2
import numpy as np

from arstage.figures import Actor, Physique
from arstage.overlay.renderer import Renderer
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.stage import Piece, Stage


def standing(x, y, facing=0.0):
    return Actor("figure", Physique(height_m=1.75), place=(x, y), facing=facing, life=False).figure_at(0)


def coverage(renderer, figures, lens, pose, hide_behind_set=True):
    matte = np.zeros((lens.height, lens.width))
    if layer := renderer.draw(figures, lens, pose, None if hide_behind_set else (), coverage=True):
        matte[layer.rect.slices] = layer.coverage / 255
    return matte


def opencv_pixels(points, lens, pose):
    turn, shift = np.split(pose.vector(), 2)
    return cv2.projectPoints(np.asarray(points, float), turn, shift, lens.matrix, np.array(lens.distortion))[0].reshape(
        -1, 2
    )


def aimed(eye, target, lens, pixel):
    """A camera at `eye` that has `target` at that pixel."""
    ray = lens.rays(pixel)[0]
    axis = np.cross((0, 0, 1), ray)
    turn = axis / max(np.linalg.norm(axis), 1e-12) * np.arctan(np.hypot(*ray[:2]))
    return Pose.looking(eye, target).moved(np.append(turn, np.zeros(3)))


def cut_errors_px(lens, pixel):
    """A long wall hides a figure from the chest down. In each column, the cut's row less that of the wall's top."""
    wall, eye = Mesh.box((-6, 3, 0), (6, 3.1, 1.3)), np.array([0.3, -3, 1.6])
    pose, figures = aimed(eye, (0, 3.1, 1.3), lens, pixel), [standing(0, 3.8)]
    with closing(Renderer(Stage(12, 9, (Piece("wall", wall),)))) as renderer:
        cut, whole = (coverage(renderer, figures, lens, pose, hidden) for hidden in (True, False))
    top = opencv_pixels([(x, 3.1, 1.3) for x in np.linspace(-0.5, 0.5, 200)], lens, pose)
    errors = []
    for column in np.flatnonzero(whole.any(axis=0)):
        true_row = np.interp(column, *top.T)
        rows = slice(round(true_row) - 4, round(true_row) + 5)
        if whole[rows, column].min() == 1:
            errors.append(rows.start - 0.5 + cut[rows, column].sum() - true_row)
    return np.array(errors)
