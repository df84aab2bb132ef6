"""Help > Check this computer."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.dialogs import Dialogs
from arstage.app.theme import BAD, FAIR, GOOD
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.base.progress import Progress
from arstage.doctor.findings import Report
from arstage.doctor.rounds import as_text, examine, heading, summary

_SIGNS = {
    "ok": (icons.ICON_FA_CHECK, GOOD),
    "note": (icons.ICON_FA_CIRCLE_INFO, FAIR),
    "fault": (icons.ICON_FA_TRIANGLE_EXCLAMATION, BAD),
}
_TITLES_EM, _WORDS_EM = 7.5, 9.2


def check_computer(dialogs: Dialogs, bench: Bench | None) -> None:
    """Meanwhile the show rests, and a live view is frozen, which lets go of the camera and the processor."""
    report: Report = {}
    was_live = bool(bench and bench.loop.view.kind == "camera")
    if bench:
        bench.desk.transport.pause_at(bench.desk.transport.time_s)
        if was_live:
            bench.loop.look(kind="frozen")

    def work(progress: Progress) -> None:
        for title, findings in examine(progress):
            report[title] = findings

    def thaw() -> None:
        if bench and was_live:
            bench.loop.look(kind="camera")

    def draw() -> bool:
        found = dict(report)  # a job that is cancelled ends in its own time
        _draw_findings(found)
        widgets.paragraph(summary(found))
        if widgets.button("Copy this report"):
            imgui.set_clipboard_text("\n".join([heading(), *(as_text(*entry) for entry in found.items())]))
        return dialogs.answers(("OK", thaw))

    dialogs.form("This computer", draw, 46)  # under the job, so that Cancel shows what was found so far
    dialogs.run("Checking this computer", work, lambda _: None)


def _draw_findings(report: Report) -> None:
    for title, findings in report.items():
        imgui.text_unformatted(title)
        imgui.same_line()
        for finding in findings:
            imgui.set_cursor_pos_x(em(_TITLES_EM))
            widgets.paragraph(*_SIGNS[finding.verdict])
            imgui.same_line(em(_WORDS_EM))
            imgui.begin_group()
            widgets.paragraph(finding.text)
            if finding.remedy:
                widgets.hint(finding.remedy)
            imgui.end_group()
        imgui.separator()
