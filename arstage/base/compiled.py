"""The decorator for inner loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running.

    numba's cache notices changes to the kernel's own file only. After editing a kernel that is
    called from another file, delete that file's `__pycache__`.
    """
    loose = {"reassoc", "contract", "arcp", "nsz"}  # not "nnan": kernels use NaN for "no answer"
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=loose)(function))


def on_first_compile(tell: Callable[[], object]) -> None:
    """Call `tell` once, if a kernel has to be compiled because it is not on disk yet."""

    class Listener(event.Listener):
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                self.told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())
