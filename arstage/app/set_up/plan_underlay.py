"""Draws the show's ground plan on the floor, in any view."""

import cv2
import moderngl
import numpy as np

from arstage.app.theme import ACCENT, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport
from arstage.base.arrays import Picture
from arstage.show.show import Show
from arstage.show.traced_edits import plan_on_stage, plan_picture

_TILES = 10  # each way. imgui knows no perspective, so a tile must be small enough to do without.
_NEAREST_M, _PAPER_LEVELS = 0.3, 25


class PlanUnderlay:
    def __init__(self) -> None:
        self._asset = ""
        self._texture: moderngl.Texture | None = None

    def draw(self, viewport: Viewport, show: Show) -> None:
        if not (plan := show.document.ground_plan):
            return
        if plan.picture != self._asset:
            self.release()
            self._asset = plan.picture
            if (picture := plan_picture(show)) is not None:
                self._texture = moderngl.get_context().texture(picture.shape[1::-1], 4, _ink(picture))
                self._texture.build_mipmaps()
        if not self._texture:
            return
        tiles = 1 if viewport.is_plan else _TILES
        shares = np.stack(np.meshgrid(*[np.linspace(0, 1, tiles + 1)] * 2), axis=-1)
        points = plan_on_stage(plan, show.document.floor.width_m, shares * self._texture.size - 0.5)
        is_ahead = viewport.pose.apply(points)[..., 2] > _NEAREST_M
        pixels, places = viewport.pixels(points).tolist(), shares.tolist()
        texture, tint = imgui.ImTextureRef(self._texture.glo), packed(ACCENT)
        for row, column in np.ndindex(tiles, tiles):
            around = (row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)
            if all(is_ahead[corner] for corner in around):
                corners = [grid[i][j] for grid in (pixels, places) for i, j in around]
                viewport.canvas.add_image_quad(texture, *corners, col=tint)  # type: ignore[misc]

    def release(self) -> None:
        if self._texture:
            self._texture.release()
        self._asset, self._texture = "", None


def _ink(picture: Picture) -> Picture:
    """White RGBA that is clear where the paper is, so that the lines hide nothing, whatever the paper's colour."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    strength = (2 * (np.abs(np.arange(256) - np.median(grey[::8, ::8])) - _PAPER_LEVELS)).clip(0, 255)
    return cv2.merge([np.full_like(grey, 255)] * 3 + [cv2.LUT(grey, strength.astype(np.uint8))])
