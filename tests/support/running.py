"""Running the commands, and waiting for things that other threads and processes do."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_PATIENCE_S = 300
# Importing these is most of a short command's time. arstage's own modules are left for each command to import.
_LIBRARIES = [
    *("av", "cv2", "numba", "numba.np.arraymath", "pydantic.main", "shapely", "trimesh", "typer", "yaml"),
    *("scipy.interpolate", "scipy.ndimage", "scipy.optimize", "scipy.spatial"),
]


def arstage(*arguments, cwd=None, **options):
    """Runs a command in a process of its own. With options for `subprocess`, such as `env`, that is a new Python.
    Otherwise, on Linux, it is a fork of one that has imported the libraries."""
    arguments = [str(argument) for argument in arguments]
    if options or sys.platform != "linux":
        return python("-m", "arstage", *arguments, cwd=cwd, **options)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = context.Process(target=_become_command, args=(arguments, cwd, dict(os.environ), outputs))
        process.start()
        try:
            process.join(_PATIENCE_S)
            if process.exitcode is None:
                raise subprocess.TimeoutExpired(arguments, _PATIENCE_S)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.exitcode, *(path.read_text() for path in outputs))


def _become_command(arguments, cwd, environment, outputs):
    for number, path in enumerate(outputs, 1):
        with path.open("w") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd or ".")
    sys.argv[1:] = arguments
    runpy.run_module("arstage", run_name="__main__")


def python(*arguments, **options):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE_S, check=False, **options)


def wait_until(condition, what, patience_s=120):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


@contextmanager
def virtual_display(size=(1400, 900)):
    """Starts Xvfb, and gives an environment that uses it."""
    # Not :0, which glcontext falls back on in a process that is meant to have no display. Without -noreset the
    # server restarts whenever its last client leaves, and turns away a window that is just opening.
    options = ["-displayfd", "1", "-screen", "0", "{}x{}x24".format(*size), "-nolisten", "tcp", "-noreset"]
    for number in range(100, 200):
        command = ["Xvfb", f":{number}", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                if server.stdout.readline():  # it says nothing, and exits, if the number is taken
                    yield {**without_display(), "DISPLAY": f":{number}"}
                    return
            finally:
                server.terminate()
    raise RuntimeError("Xvfb would not start")


def without_display():
    return {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
