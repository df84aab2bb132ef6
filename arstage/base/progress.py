"""How a long job reports, and is stopped."""

from collections.abc import Callable

from arstage.base.errors import ArstageError

# Called with how many steps are done and how many there will be, if known. Returns whether to go on.
Progress = Callable[[int, int | None], bool]


def unwatched(done: int, total: int | None) -> bool:
    return True


def go_on(progress: Progress, done: int, total: int) -> None:
    if not progress(done, total):
        raise ArstageError("Stopped. No file was changed.")
