import shutil
import sys

import glcontext
import pytest

from arstage.base.errors import ArstageError
from arstage.overlay.context import create_context
from tests.support.running import python, virtual_display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has two ways to a context")
_WITHOUT_EGL = """
import threading, glcontext
from arstage.overlay.context import close_context, create_context, wait_for_drawing

def no_egl(name):
    raise Exception("libEGL.so.1 not loaded")

def draw():
    context = create_context()
    target = context.simple_framebuffer((2, 2))
    target.clear(1, 0, 1)
    wait_for_drawing(context)
    print(*target.read()[:3])
    close_context(context)

glcontext.get_backend_by_name = no_egl
for _ in range(2):  # as the loop and then an export do
    (thread := threading.Thread(target=draw)).start()
    thread.join()
"""


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_with_no_egl_it_draws_through_x11():
    with virtual_display() as environment:
        run = python("-c", _WITHOUT_EGL, env=environment)
    assert (run.returncode, run.stdout.splitlines()) == (0, ["255 0 255"] * 2), run.stderr


def test_with_neither_it_says_what_to_install(monkeypatch):
    def missing(*_):
        raise OSError("not loaded")

    monkeypatch.setattr(glcontext, "get_backend_by_name", missing)
    monkeypatch.setattr(glcontext, "default_backend", missing)
    with pytest.raises(ArstageError, match="Install Mesa"):
        create_context()
