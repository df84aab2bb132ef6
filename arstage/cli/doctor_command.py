"""The `doctor` command."""

import typer

from arstage.base.errors import ArstageError


def doctor() -> None:
    """Check OpenGL, the encoder, microphone, voices, cameras and speed, and say what to do about each."""
    from arstage.doctor.findings import Report, has_fault
    from arstage.doctor.rounds import as_text, examine, heading, summary

    typer.echo(f"{heading()}\nThe first time, checking the speed can take a few minutes.\n")
    report: Report = {}
    for title, findings in examine():
        report[title] = findings
        typer.echo(as_text(title, findings))
    typer.echo()
    if any(map(has_fault, report.values())):
        raise ArstageError(summary(report))
    typer.echo(summary(report))
