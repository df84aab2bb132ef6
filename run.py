#!/usr/bin/env python3
"""Runs arstage from a checkout, with nothing installed but Python. It keeps its own environment in `.venv`.

python3 run.py demo          any arstage command, with its arguments
python3 run.py test [...]    the linters and the tests; arguments go to pytest, and then the linters are skipped
python3 run.py bench [...]   the benchmarks
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

# What Linux must provide, and the Debian and Ubuntu packages that hold it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libEGL_mesa.so.0": "libegl-mesa0 libgl1-mesa-dri",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libXext.so.6": "libxext6",
}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool"}

LINTERS = [
    [PYTHON, "-m", "ruff", "check", "."],
    [PYTHON, "-m", "ruff", "format", "--check", "."],
    [PYTHON, "-m", "mypy"],
    [str(PROGRAMS / "lint-imports")],
]
PYTEST = [PYTHON, "-m", "pytest"]
WINDOW_TESTS = "tests/app"
MOST_WORKERS = 4  # each compiles kernels and films footage for itself


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the one that an older Python may be given
        sys.exit(f"arstage needs Python 3.11 or later, and this is {sys.version.split()[0]}. See python.org.")
    command, rest = arguments[:1], arguments[1:]
    developing = command in (["test"], ["bench"])
    if sys.platform == "linux":
        provide_system_packages(developing)
    # A whole test run imports all that is needed, which is a small part of what pip would turn into bytecode.
    provide_environment(developing, bytecode=arguments != ["test"])
    if command == ["voices"]:
        provide_voices()
    if not developing:
        return run([PYTHON, "-m", "arstage", *arguments])
    if command == ["bench"]:
        return run([PYTHON, "-m", "benchmarks", *rest], ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start Python many times
    return run([*PYTEST, *rest], ROOT) if rest else check_everything()


def check_everything() -> int:
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with ThreadPoolExecutor(1) as pool:
        linting = pool.map(run_quietly, LINTERS)
        # "worksteal" keeps neighbouring tests on one worker, so that few fixtures and kernels are made twice.
        failures = [run([*PYTEST, "--ignore", WINDOW_TESTS, "-n", str(workers), "--dist", "worksteal"], ROOT)]
        linted = list(linting)
    # These run after the kernels have been compiled, so that no window is kept waiting for one.
    failures.append(run([*PYTEST, WINDOW_TESTS, "-n", str(workers), "--dist", "worksteal"], ROOT))
    for result in linted:
        print(result.stdout.decode(errors="replace"), end="")
        failures.append(result.returncode)
    print("Some checks failed. The lines above say which." if any(failures) else "All tests and linters passed.")
    return int(any(failures))


def run_quietly(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def run(command: list[str], folder: Path | None = None) -> int:
    with subprocess.Popen(command, cwd=folder) as process:
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the command, which finishes its file
        try:
            return process.wait()
        finally:
            signal.signal(signal.SIGINT, usual)


def provide_system_packages(developing: bool) -> None:
    """Installs what is missing when run as root, and otherwise names it."""
    missing = [package for library, packages in LIBRARIES.items() if not loads(library) for package in packages.split()]
    missing += [package for program, package in TEST_PROGRAMS.items() if developing and not shutil.which(program)]
    if not importlib.util.find_spec("ensurepip") and not Path(PYTHON).exists():
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if not missing:
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        print("Installing system packages:", *missing, flush=True)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quiet, check=False)
        if not subprocess.run(["apt-get", "install", "-y", "-qq", *missing], env=quiet, check=False).returncode:
            return
    print(f"Some system packages are missing. On Debian or Ubuntu:\n  sudo apt install {' '.join(missing)}", flush=True)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_environment(developing: bool, bytecode: bool) -> None:
    """Installs again only when `pyproject.toml` has changed, or the checkout has moved."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp, wanted = ENVIRONMENT / "arstage-installed", f"{recipe} dev" if developing else recipe
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print("Setting up arstage in .venv. This takes a few minutes, the first time only.", flush=True)
    if not shutil.which("pip", path=PROGRAMS) and run([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit("Could not make a Python environment. The lines above say why.")
    options = ["--quiet", "--prefer-binary", "--compile" if bytecode else "--no-compile"]
    if run([PYTHON, "-m", "pip", "install", *options, "--editable", ".[dev]" if developing else "."], ROOT):
        sys.exit("Could not install arstage's libraries. The lines above say why. The README lists what it needs.")
    stamp.write_text(wanted)


def provide_voices() -> None:
    if not run_quietly([PYTHON, "-c", "import piper, onnx, huggingface_hub"]).returncode:
        return
    print("Installing the voices' library, Piper. Its licence is the GPL, version 3 or later.", flush=True)
    if run([PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", ".[voices]"], ROOT):
        sys.exit("Could not install Piper. The lines above say why. Everything else works without it.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
