"""What a check finds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Verdict = Literal["ok", "note", "fault"]  # a note is a limit, or an extra that is lacking
REINSTALL = (
    "Install arstage again. If you start it with run.py, delete the .venv folder beside that, and start it once more."
)


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    remedy: str = ""


Report = dict[str, list[Finding]]  # by the check's title


def has_fault(findings: Sequence[Finding]) -> bool:
    return any(finding.verdict == "fault" for finding in findings)
