"""A press of the mouse in a view, until it is let go as a click or a drag, or is cancelled."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.base.arrays import Floats

Finish = Callable[[], object] | None
Follow = Callable[[Viewport], Finish]


@dataclass
class Drag:
    """`follow` draws the gesture as it stands, and returns what letting go would do."""

    follow: Follow
    start: Floats
    on_click: Finish = None
    has_moved: bool = False
    _is_let_go: bool = False

    def goes_on(self, viewport: Viewport) -> bool:
        if self._is_let_go:  # what it did was refused, and must not be tried at every frame
            return False
        self.has_moved |= bool(np.hypot(*(viewport.mouse - self.start)) > em(0.3))
        finish = self.follow(viewport) if self.has_moved else self.on_click
        if imgui.is_key_pressed(imgui.Key.escape):
            return False
        self._is_let_go = not imgui.is_mouse_down(0)
        if finish and self._is_let_go:
            finish()
        return not self._is_let_go
