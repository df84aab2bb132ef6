"""The part of a figure that the set hides, as a ghostly outline."""

from collections.abc import Collection, Sequence

import cv2
import moderngl
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.figures.figure import Display, Figure
from arstage.figures.looks import skin_of
from arstage.figures.rig.skeleton import SEGMENTS, SIDES
from arstage.overlay.canvas import Canvas, Rect
from arstage.overlay.context import load_program
from arstage.overlay.renderer import Layer, Renderer
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

# Points along the bones, as shares of the joints, by which to judge how much of a body is hidden.
_BONES = [("pelvis", "neck", 12), ("neck", "head", 6)] + [
    (f"{side}_{start}", f"{side}_{end}", count)
    for side in SIDES
    for start, end, count in (
        ("upper_arm", "forearm", 3),
        ("forearm", "hand", 3),
        ("thigh", "shin", 5),
        ("shin", "foot", 5),
    )
]
_JOINTS = np.eye(len(SEGMENTS))
_PROBES = np.vstack([np.linspace(_JOINTS[SEGMENTS[a]], _JOINTS[SEGMENTS[b]], count) for a, b, count in _BONES])
_FADES_IN = (0.4, 0.65)  # over these shares of the body. Legs behind a table are no loss.
_SUNK_M = 0.25  # as in the shader
_FILL, _LINE, _RIM = 0.16, 0.95, 0.35  # opacities
_LINE_SHARE = 1 / 720  # of the picture's height, on each side of the edge


class HiddenFigures:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._context = renderer, renderer.context
        self._canvas = Canvas(self._context)
        self._vertices, self._indices = (self._context.buffer(reserve=12, dynamic=True) for _ in range(2))
        self._array = self._context.vertex_array(
            load_program(self._context, "hidden"), [(self._vertices, "3f", "position")], self._indices
        )

    def strengths(self, figures: Sequence[Figure], pose: Pose, pieces: Collection[int] | None) -> Floats:
        """How strongly each is to be outlined, from 0 to 1."""
        rays = np.concatenate([_PROBES @ figure.pose.joints for figure in figures]) - pose.eye
        rays *= 1 - _SUNK_M / np.maximum(np.linalg.norm(rays, axis=1, keepdims=True), _SUNK_M)
        renderer, hidden = self._renderer, np.zeros(len(rays), bool)
        for surface in [renderer.stage.surfaces] if pieces is None else [renderer.pieces[at].surface for at in pieces]:
            hidden |= surface.cast(pose.eye, rays, 1.0)[1] >= 0
        return np.interp(hidden.reshape(len(figures), -1).mean(axis=1), _FADES_IN, (0, 1))

    def draw(
        self, figure: Figure, display: Display, colour: Floats, lens: Lens, pose: Pose, pieces: Collection[int] | None
    ) -> Layer | None:
        skin = skin_of(figure.look, display, False)
        points, line_px = skin.posed(figure.pose), max(round(lens.height * _LINE_SHARE), 1)
        if not (rect := _rect_round(pose.apply(points), lens, 3 * line_px + 1)):
            return None
        self._canvas.begin(lens, pose, rect)
        self._renderer.draw_set_depth(pose, np.array([(points.min(axis=0), points.max(axis=0))]), pieces)
        for buffer, data in ((self._vertices, points.astype("f4")), (self._indices, skin.faces.astype("u4"))):
            buffer.orphan(data.nbytes)
            buffer.write(np.ascontiguousarray(data))
        context = self._context
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.depth_func, context.fbo.depth_mask = ">", False
        self._array.render(vertices=skin.faces.size)
        context.depth_func, context.fbo.depth_mask = "<", True
        return Layer(rect, _outlined(self._canvas.read()[..., 3], colour, line_px), None)


def _rect_round(in_camera: Floats, lens: Lens, margin_px: int) -> Rect | None:
    if in_camera[:, 2].min() <= _SUNK_M:
        return None
    pixels = lens.project(in_camera)
    return Rect.around(np.clip(np.hstack([pixels - margin_px, pixels + margin_px]), 0, (lens.width, lens.height) * 2))


def _outlined(mask: Picture, colour: Floats, line_px: int) -> Picture:
    """A bright line round a faint fill, with a dark rim for pale walls. Premultiplied."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * line_px + 1,) * 2)
    soft = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), 0.6 * line_px)
    grown = cv2.dilate(soft, disc)
    paint = np.maximum(_LINE * (grown - cv2.erode(soft, disc)), _FILL * soft)
    alpha = np.maximum(paint, _RIM * (cv2.dilate(grown, disc) - soft))
    return cv2.convertScaleAbs(cv2.merge([*(paint * float(level) for level in colour[::-1]), alpha]))
