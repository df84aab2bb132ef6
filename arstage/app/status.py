"""What the picture's corner says about the view and the tracking."""

from arstage.app.theme import BAD, FAIR, GOOD, QUIET
from arstage.base.text import counted
from arstage.desk.news import in_window_terms
from arstage.loop.live import LiveLoop
from arstage.loop.live_camera import STARTING
from arstage.tracking.fix import Fix

_SLOW_RATE = 15.0
_DIM = "The camera is sending few frames. More light usually helps."
_BUSY = "The computer is busy. Close other programs, or work on a frozen frame."


def view_status(loop: LiveLoop) -> tuple[str, str, str]:
    """A colour, a few words, and advice if any is due."""
    code, words, advice = _status(loop)
    return code, f"{words}  ·  less detail" if words and loop.is_simplified else words, advice


def _status(loop: LiveLoop) -> tuple[str, str, str]:
    view, feed, shown = loop.view, loop.camera.feed, loop.latest
    if view.kind == "plan":
        return "", "", ""
    if view.kind in ("virtual", "cuts"):
        name = view.viewpoint.name if view.viewpoint else ""
        return QUIET, "As the clip cuts" if view.kind == "cuts" else name or "Virtual set", ""
    if feed and feed.problem:
        return BAD, "No picture", f"{feed.problem} The plan and the virtual set still work."
    if shown is None:
        return QUIET, "Starting the camera", STARTING
    if shown.fix.hint == STARTING:
        return QUIET, "Looking for the model", STARTING
    fix, hint = shown.fix, in_window_terms(shown.fix.hint)
    if view.kind == "frozen":
        return QUIET, "Frozen frame", "" if fix.pose else "The model was not tracked in this frame. Freeze another."
    rate = feed.meter.rate if feed and not feed.source.is_still else 0
    speed = f"  ·  {counted(round(min(rate, loop.meter.rate)), 'frame')} a second" if rate else ""
    if fix.pose is None:
        return BAD, f"Lost{speed}", hint
    slow = feed and feed.source.is_live and 0 < rate < _SLOW_RATE
    advice = hint or ((_BUSY if loop.is_simplified else _DIM) if slow else "")
    return FAIR if hint else GOOD, f"Tracking {_evidence(fix)}{speed}", advice


def _evidence(fix: Fix) -> str:
    kinds = [counted(fix.markers, "marker")] * bool(fix.markers) + ["edges"] * bool(len(fix.edge_points))
    return ", ".join(kinds + ["texture"] * bool(len(fix.flow_points)))
