"""An OpenGL context that needs no window, and the shader programs kept beside this file."""

import ctypes
import re
import sys
from importlib.resources import files

import glcontext
import moderngl

from arstage.base.errors import ArstageError

_REMEDIES = {
    "linux": "Install Mesa: 'sudo apt install libegl1 libgl1 libgl1-mesa-dri' on Debian and Ubuntu, or "
    "'sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers' on Fedora.",
    "win32": "Update the graphics driver. Over Remote Desktop or in a virtual machine, install Mesa3D for Windows.",
}


def no_opengl() -> ArstageError:
    remedy = _REMEDIES.get(sys.platform, "Update the operating system.")
    return ArstageError(f"arstage needs OpenGL 3.3 to draw, and cannot start it on this computer. {remedy}")


def create_context() -> moderngl.Context:
    """Current on the calling thread, which alone may use it."""
    # Name the libraries by version: the bare names exist only where development packages are installed.
    linux = [{"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}, {"libgl": "libGL.so.1", "libx11": "libX11.so.6"}]
    for settings in linux if sys.platform == "linux" else [{}]:
        try:
            backend = glcontext.get_backend_by_name("egl") if "libegl" in settings else glcontext.default_backend()
            native = backend(mode="standalone", glversion=330, **settings)
            context = moderngl.create_context(require=330, standalone=True, context=native)
        except Exception:  # glcontext raises nothing more specific
            continue
        context.__enter__()  # X11's crashes if it is left without having been entered
        context.extra = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(None)(native.load("glFinish"))
        return context
    raise no_opengl()


def close_context(context: moderngl.Context) -> None:
    context.__exit__(None, None, None)  # one that is still current when its thread ends is never freed
    context.release()


def wait_for_drawing(context: moderngl.Context) -> None:
    """moderngl holds the GIL while it waits, which stalls every other thread. A call through ctypes lets go of it."""
    context.extra()


def load_program(context: moderngl.Context, name: str, package: str = "arstage.overlay") -> moderngl.Program:
    """From `shaders/NAME.vert` and `.frag`. A line `#include "FILE"` brings in one of the overlay's shader files."""

    def source(owner: str, file: str) -> str:
        text = (files(owner) / "shaders" / file).read_text(encoding="utf-8")
        return re.sub(r'#include "(.+)"', lambda match: source("arstage.overlay", match[1]), text)

    return context.program(
        vertex_shader=source(package, f"{name}.vert"), fragment_shader=source(package, f"{name}.frag")
    )
