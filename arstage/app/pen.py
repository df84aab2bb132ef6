"""Every place that the mouse passes with its button down. imgui keeps one a frame, which is too few to read a shape."""

from typing import Any

from arstage.app.toolkit import glfw

_MOST_POINTS = 20_000


class Pen:
    def __init__(self) -> None:
        self._points: list[tuple[float, float]] = []
        self._at, self._is_down = (0.0, 0.0), False

    def watch(self, window: Any) -> None:
        """Before imgui takes the window's callbacks: it then calls these from its own."""
        glfw.set_cursor_pos_callback(window, self._moved)
        glfw.set_mouse_button_callback(window, self._clicked)

    def take(self) -> list[tuple[float, float]]:
        """Those of the latest press that have not been taken, in the window's pixels."""
        points, self._points = self._points, []
        return points

    def _moved(self, _: Any, x: float, y: float) -> None:
        self._at = x, y
        if self._is_down and len(self._points) < _MOST_POINTS:
            self._points.append(self._at)

    def _clicked(self, _: Any, button: int, action: int, _modifiers: int) -> None:
        if button == glfw.MOUSE_BUTTON_LEFT:
            self._is_down = action == glfw.PRESS
            self._points = [self._at] if self._is_down else self._points


PEN = Pen()  # there is one window
