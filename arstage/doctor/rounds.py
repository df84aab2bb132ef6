"""Runs each check in a process of its own, since a broken driver may crash or hang whatever calls it.

Nothing here may import a library that is being checked.
"""

import json
import os
import platform
import signal
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from arstage import __version__
from arstage.base.progress import Progress, unwatched
from arstage.doctor.findings import Finding, Report, has_fault

_POLL_S, _COLUMNS = 0.05, 100


class Check(NamedTuple):
    title: str
    probe: str  # a function in `probes`
    patience_s: float  # for each of its findings
    remedy: str  # if it crashes or hangs
    needs: str = ""  # the title of one that must have passed


CHECKS = (
    Check("OpenGL", "opengl", 60, "Update the graphics driver, and restart the computer."),
    Check("Encoder", "encoder", 60, "Install arstage again. Until then it may not record or export clips."),
    Check("Microphone", "microphone", 30, "Unplug any sound device, and check again. Takes can be silent meanwhile."),
    Check("Voices", "voices", 90, "Delete the voice that is not listed here, and download it again."),
    Check("Cameras", "cameras", 60, "Unplug each camera, and switch off virtual ones, to find the one at fault."),
    # The first run compiles the inner loops.
    Check("Speed", "speed", 900, "Close other programs, update the graphics driver, and check again.", "OpenGL"),
)


def examine(progress: Progress = unwatched, checks: Sequence[Check] = CHECKS) -> Iterator[tuple[str, list[Finding]]]:
    """Each check's title and findings, in turn. If it is stopped, it ends early."""
    failed = set()
    for done, check in enumerate(checks):
        if check.needs in failed:
            findings: list[Finding] | None = [Finding("note", f"Not checked, since it needs {check.needs}.")]
        else:
            try:
                findings = _run(check, progress, done, len(checks))
            except OSError as error:
                remedy = "Free some disk space, and close other programs."
                findings = [Finding("fault", f"The check could not be started: {error.strerror or error}.", remedy)]
        if findings is None:
            return
        if has_fault(findings):
            failed.add(check.title)
        yield check.title, findings


def heading() -> str:
    return f"arstage {__version__}, Python {platform.python_version()}, {platform.platform(terse=True)}"


def as_text(title: str, findings: Sequence[Finding]) -> str:
    rows: list[str] = []
    for finding in findings:
        start = f"{'' if rows else title:<12}{finding.verdict.upper() if finding.verdict != 'ok' else 'ok':<7}"
        for text, first in ((finding.text, start), (finding.remedy, " " * len(start))):
            rows += textwrap.wrap(
                text, _COLUMNS, initial_indent=first, subsequent_indent=" " * len(start), break_on_hyphens=False
            )
    return "\n".join(rows)


def summary(report: Report) -> str:
    if faults := [title for title, findings in report.items() if has_fault(findings)]:
        return f"To put right: {', '.join(faults)}."
    return "No fault was found." if len(report) == len(CHECKS) else "The checks were stopped before the end."


def _run(check: Check, progress: Progress, done: int, total: int) -> list[Finding] | None:
    """What was found before a crash or a hang is kept. None if it was stopped."""
    # -P keeps a stray av.py in the user's folder out of it, so say where arstage itself is.
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (notes := Path(folder, "findings")).touch()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "arstage.doctor.probes", check.probe, str(notes)],
            env={**os.environ, "PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,  # drivers chatter
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            size, heard_at = 0, time.monotonic()
            while process.poll() is None and time.monotonic() - heard_at < check.patience_s and progress(done, total):
                if size != (size := notes.stat().st_size):
                    heard_at = time.monotonic()
                time.sleep(_POLL_S)
            code = process.poll()
        finally:
            process.kill()
            with suppress(subprocess.TimeoutExpired):  # one that is stuck in a driver cannot even be killed
                process.wait(2)
        if not progress(done, total):
            return None
        findings = [Finding(*json.loads(row)) for row in notes.read_text("utf-8").split("\n")[:-1]]
    if code is None:
        findings.append(Finding("fault", f"There was no answer in {check.patience_s:g} seconds.", check.remedy))
    elif code or not findings:
        cause = (signal.strsignal(-code) if code < 0 else None) or f"exit code {code}"
        findings.append(Finding("fault", f"The check crashed ({cause}).", check.remedy))
    return findings
