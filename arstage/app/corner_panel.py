"""The panel for finding the model by its corners: a drawing of the set that points out each corner in turn."""

import numpy as np

from arstage.app.picture_view import PictureView
from arstage.app.theme import FAIR, GOOD, QUIET, packed
from arstage.app.toolkit import imgui
from arstage.loop.corner_clicks import LEAST_CORNERS, CornerClicks
from arstage.loop.live import LiveLoop

_FLAGS = imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_collapse | imgui.WindowFlags_.no_saved_settings


class CornerPanel:
    def __init__(self, clicks: CornerClicks) -> None:
        self.clicks = clicks

    def update(self, view: PictureView, loop: LiveLoop, hovered: bool) -> bool:
        """Returns whether it stays open."""
        clicks, io, em = self.clicks, imgui.get_io(), imgui.get_font_size()
        if hovered and imgui.is_mouse_clicked(0):
            clicks.click(view.to_picture(np.array([io.mouse_pos.x, io.mouse_pos.y])))
        for pixel in clicks.clicks.values():
            imgui.get_background_draw_list().add_circle(view.to_window(pixel).tolist(), 0.4 * em, packed(GOOD), 0, 2)

        imgui.set_next_window_pos(
            (io.display_size.x - em / 2, 5 * em), imgui.Cond_.appearing, (1, 0)
        )  # off the picture
        imgui.begin("Find the model", None, _FLAGS)
        imgui.text("Press Done." if clicks.current is None else "In the picture, click the yellow corner.")
        self._drawing(17 * em, em)
        if imgui.button("Skip it"):
            clicks.skip()
        imgui.same_line()
        imgui.begin_disabled(not clicks.has_enough)
        label = "Done" if clicks.has_enough else f"{LEAST_CORNERS - len(clicks.clicks)} more"
        done = (imgui.button(f"{label}###done") or imgui.is_key_pressed(imgui.Key.enter)) and clicks.has_enough
        imgui.end_disabled()
        imgui.same_line()
        cancelled = imgui.button("Cancel") or imgui.is_key_pressed(imgui.Key.escape)
        imgui.end()
        if done:
            loop.clicked.put(clicks)
            loop.look(kind="camera")
        return not (done or cancelled)

    def _drawing(self, width: float, em: float) -> None:
        clicks, canvas, cursor = self.clicks, imgui.get_window_draw_list(), imgui.get_cursor_screen_pos()
        tallness = max(float(clicks.drawn_lines[..., 1].max()), 0.1)
        scale, origin = width / max(tallness, 1), np.array([cursor.x, cursor.y]) + em / 2
        corners = origin + scale * clicks.drawn_corners
        if imgui.invisible_button("drawing", (width + em, scale * tallness + em)):
            mouse = imgui.get_io().mouse_pos
            clicks.current = int(np.linalg.norm(corners - (mouse.x, mouse.y), axis=1).argmin())
        for start, end in (origin + scale * clicks.drawn_lines).tolist():
            canvas.add_line(start, end, packed(QUIET))
        for index, corner in enumerate(corners.tolist()):
            colour = FAIR if index == clicks.current else GOOD if index in clicks.clicks else QUIET
            canvas.add_circle_filled(corner, (0.45 if index == clicks.current else 0.2) * em, packed(colour))
