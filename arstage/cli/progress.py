"""A progress bar on a terminal, and Ctrl-C as a way to stop a long job cleanly."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def frame_progress(verb: str) -> Iterator[Callable[[int, int | None], bool]]:
    columns = (TextColumn(verb), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("Ctrl-C stops"))
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
    task, stopped = bar.add_task(verb, total=None), False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        signal.signal(signal.SIGINT, usual)  # a second Ctrl-C abandons the job

    def advance(done: int, total: int | None) -> bool:
        bar.update(task, completed=done, total=total)
        return not stopped

    usual = signal.signal(signal.SIGINT, stop)
    try:
        if sys.stderr.isatty():
            bar.start()
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
        signal.signal(signal.SIGINT, usual)
