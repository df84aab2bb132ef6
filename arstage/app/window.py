"""Opens the window, and redraws it whenever the loop has a new picture or the user does something."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import moderngl

from arstage.app.controls import Controls
from arstage.app.picture_view import PictureView
from arstage.app.theme import BACKGROUND, apply_theme
from arstage.app.toolkit import glfw, imgui
from arstage.base.errors import ArstageError
from arstage.loop.desk import Desk
from arstage.loop.live import LiveLoop
from arstage.loop.locators import GUESSED_LENS
from arstage.media.source import Source
from arstage.media.webcam import Webcam
from arstage.overlay.context import no_opengl

_SIZE = (1280, 806)  # a 720p picture pixel for pixel, and the bar
_SMALLEST = (720, 480)
_IDLE_REDRAW_S, _QUICKEST_REDRAW_S = 0.1, 0.03


def run_window(desk: Desk, source: Source | None, on_new_picture: Callable[[], bool] = lambda: True) -> None:
    """Needs `has_display()` to have said yes. `on_new_picture` returns whether to go on."""
    document, greeting = desk.staging.show.document, ""
    if source is None and (document.markers or document.sets or document.key_views):
        try:
            source = Webcam(0)
        except ArstageError as error:
            greeting = f"{error} Meanwhile, this is the virtual set."
    if source and not document.camera:
        greeting = GUESSED_LENS
    with ExitStack() as stack:
        stack.callback(desk.close)
        window, context = stack.enter_context(_window(f"{document.title} - arstage"))
        loop = LiveLoop(desk, source, glfw.post_empty_event)
        stack.callback(_close, loop)
        view, controls, shown, drawn_at = PictureView(context), Controls(desk, loop, source), None, 0.0
        controls.tell(greeting)
        while not glfw.window_should_close(window):
            glfw.wait_events_timeout(_IDLE_REDRAW_S)
            if loop.failure:
                raise loop.failure
            is_new = loop.latest is not shown
            # While pictures flow, the mouse waits for the next one: extra redraws would take time from the loop.
            if not is_new and time.monotonic() - drawn_at < (2 if shown else 1) * _QUICKEST_REDRAW_S:
                continue
            if is_new and shown is None:
                desk.play()
            shown, drawn_at = loop.latest, time.monotonic()
            imgui.backends.opengl3_new_frame()
            imgui.backends.glfw_new_frame()
            imgui.new_frame()
            size = imgui.get_io().display_size
            if shown:
                view.fit(
                    controls.held_picture if controls.held_picture is not None else shown.picture,
                    (size.x, size.y - controls.bar_height()),
                )
            controls.update(shown, view)
            _present(window, context, view)
            if is_new and not on_new_picture():
                break


def _close(loop: LiveLoop) -> None:
    """News of a recording that was still running has no window to go to."""
    loop.close()
    while not loop.messages.empty():
        print(loop.messages.get(), file=sys.stderr)


def _present(window: Any, context: moderngl.Context, view: PictureView) -> None:
    imgui.render()
    io, size = imgui.get_io(), glfw.get_framebuffer_size(window)
    context.screen.scissor = (0, 0, *size)
    context.screen.clear(*BACKGROUND, 1.0)
    view.draw(io.display_size.y, io.display_framebuffer_scale.x)
    imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
    glfw.swap_buffers(window)


@contextmanager
def _window(title: str) -> Iterator[tuple[Any, moderngl.Context]]:
    hints = {
        glfw.CONTEXT_VERSION_MAJOR: 3,
        glfw.CONTEXT_VERSION_MINOR: 3,
        glfw.OPENGL_PROFILE: glfw.OPENGL_CORE_PROFILE,
        glfw.OPENGL_FORWARD_COMPAT: True,  # macOS gives no core context without it
        glfw.SCALE_TO_MONITOR: True,
        glfw.DEPTH_BITS: 0,
        glfw.STENCIL_BITS: 0,
    }
    for hint, value in hints.items():
        glfw.window_hint(hint, value)
    window = glfw.create_window(*_SIZE, title, None, None)
    if not window:
        raise no_opengl()
    _keep_on_screen(window)
    glfw.make_context_current(window)
    glfw.swap_interval(1)
    moderngl.init_context(_GlfwLoader())
    imgui.create_context()
    imgui.get_io().set_ini_filename(None)
    # macOS and Wayland scale the framebuffer for us; elsewhere the widgets must be drawn larger.
    self_scaling = sys.platform == "darwin" or glfw.get_platform() == glfw.PLATFORM_WAYLAND
    apply_theme(1.0 if self_scaling else glfw.get_window_content_scale(window)[0])
    imgui.backends.glfw_init_for_opengl(ctypes.cast(window, ctypes.c_void_p).value or 0, True)
    imgui.backends.opengl3_init("#version 330 core")
    try:
        yield window, moderngl.get_context()
    finally:
        imgui.backends.opengl3_shutdown()
        imgui.backends.glfw_shutdown()
        imgui.destroy_context()
        glfw.destroy_window(window)


def _keep_on_screen(window: Any) -> None:
    glfw.set_window_size_limits(window, *_SMALLEST, glfw.DONT_CARE, glfw.DONT_CARE)
    if monitor := glfw.get_primary_monitor():
        (width, height), (_, _, room_across, room_down) = (
            glfw.get_window_size(window),
            glfw.get_monitor_workarea(monitor),
        )
        shrink = min(room_across / width, 0.95 * room_down / height)  # leave room for the title bar
        if 0 < shrink < 1:
            glfw.set_window_size(window, int(width * shrink), int(height * shrink))


class _GlfwLoader:
    """Lets moderngl use the window's context, whether glfw made it with GLX, EGL, WGL or CGL."""

    def load_opengl_function(self, name: str) -> int:
        return glfw.get_proc_address(name) or 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def release(self) -> None:
        pass
