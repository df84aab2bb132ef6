"""Running the commands, and waiting for things that other threads and processes do."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager


def arstage(*arguments, **options):
    command = [sys.executable, "-m", "arstage", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **options)


def wait_until(condition, what, patience_s=120):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


@contextmanager
def virtual_display():
    """Starts Xvfb, and gives an environment that uses it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield {**without_display(), "DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


def without_display():
    return {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
