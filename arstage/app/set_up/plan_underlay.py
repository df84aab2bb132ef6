"""Draws the show's ground plan on the floor, in any view."""

import cv2
import moderngl
import numpy as np

from arstage.app.theme import packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport
from arstage.show.show import Show
from arstage.show.traced_edits import plan_on_stage, plan_picture

_TILES = 10  # each way. imgui knows no perspective, so a tile must be small enough to do without.
_NEAREST_M, _OPACITY = 0.3, 0.55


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
                colours = cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA)
                self._texture = moderngl.get_context().texture(picture.shape[1::-1], 4, colours)
                self._texture.build_mipmaps()
        if not self._texture:
            return
        tiles = 1 if viewport.is_plan else _TILES
        shares = np.stack(np.meshgrid(*[np.linspace(0, 1, tiles + 1)] * 2), axis=-1)
        points = plan_on_stage(plan, show.document.floor.width_m, shares * self._texture.size - 0.5)
        is_ahead = viewport.pose.apply(points)[..., 2] > _NEAREST_M
        pixels, places = viewport.pixels(points).tolist(), shares.tolist()
        texture, tint = imgui.ImTextureRef(self._texture.glo), packed("#ffffff", _OPACITY)
        for row, column in np.ndindex(tiles, tiles):
            around = (row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)
            if all(is_ahead[corner] for corner in around):
                corners = [grid[i][j] for grid in (pixels, places) for i, j in around]
                viewport.canvas.add_image_quad(texture, *corners, col=tint)  # type: ignore[misc]

    def release(self) -> None:
        if self._texture:
            self._texture.release()
        self._asset, self._texture = "", None
