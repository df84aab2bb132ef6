"""Whether a window can be opened."""

import os
import sys


def has_display() -> bool:
    """Starts glfw, which is then ready for the window."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False  # without loading the X libraries, which such a machine may lack
    from arstage.app.toolkit import glfw

    glfw.ERROR_REPORTING = "ignore"
    return bool(glfw.init()) and glfw.get_platform() != glfw.PLATFORM_NULL
