"""A survey as the camera is waved about, worked out beside the window."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from arstage.base.errors import ArstageError
from arstage.media.source import Frame
from arstage.registration.marker_probe import USUAL_DICTIONARY
from arstage.registration.printed import marker_side_mm
from arstage.registration.survey import Findings, Survey, assess, conclude
from arstage.registration.survey_views import Gatherer
from arstage.show.mat_edits import mat_in
from arstage.show.show import Show
from arstage.stage.markers import MarkerLayout
from arstage.stage.stage import Stage

_POLL_S, _ASSESS_EVERY_S = 0.01, 1.0
_FIRST = Findings("Carry the camera slowly from one side of the model to the other, and up and down.")


def gatherer_for(show: Show, dictionary: str | None = None, fits_lens: bool = False) -> Gatherer:
    layout, camera = show.document.markers, show.document.camera
    usual = layout.dictionary if layout else USUAL_DICTIONARY
    lens = camera.lens() if camera and not fits_lens else None
    return Gatherer(dictionary or usual, lens, list(show.document.following.markers.values()))


def likely_side_mm(layout: MarkerLayout | None, scale: float) -> float:
    """Of the black squares: as in the last survey, or else as the sheets print them. A mat's are not surveyed."""
    if not layout or mat_in(layout):
        return marker_side_mm(scale)
    return round(1000 * math.dist(*layout.markers[0].corners[:2]) / scale, 1)


class Surveying:
    """Any thread may read `findings` and `seen.recent`. `newest` and `wake` are called on the survey's own thread."""

    def __init__(
        self,
        show: Show,
        side_mm: float,
        fits_lens: bool,
        newest: Callable[[], Frame | None],
        wake: Callable[[], object],
    ) -> None:
        self.seen, self.findings = gatherer_for(show, None, fits_lens), _FIRST
        self._show, self._side_m = show, side_mm / 1000 * show.document.scale
        self._fits_lens, self._newest, self._wake = fits_lens or not show.document.camera, newest, wake
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="survey", daemon=True)
        self._thread.start()

    @property
    def has_enough(self) -> bool:
        return not self.findings.need

    def stop(self) -> None:
        self._stopped.set()

    def finish(self, stage: Stage | None) -> Survey:
        """Takes seconds. It may be called again, with no stage, if the set is not found."""
        self.stop()
        self._thread.join()
        findings = self.findings if self.has_enough else assess(self.seen, self._side_m, self._fits_lens)
        return conclude(self.seen, findings, stage, self._show.document.markers)

    def _run(self) -> None:
        """The adjustment has a thread of its own, so that no frame is missed meanwhile."""
        last, due, adjusting = None, time.monotonic() + _ASSESS_EVERY_S, None
        with ThreadPoolExecutor(1, "survey adjustment") as pool:
            try:
                while not (self._stopped.wait(_POLL_S) or self.has_enough or self.findings.is_fault):
                    if (frame := self._newest()) and frame is not last:
                        self.seen.add(frame.picture, frame.time_s)
                        last = frame
                    if last and not adjusting and time.monotonic() > due:
                        adjusting = pool.submit(assess, self.seen.snapshot(), self._side_m, self._fits_lens)
                    if adjusting and adjusting.done():
                        self.findings, adjusting, due = adjusting.result(), None, time.monotonic() + _ASSESS_EVERY_S
                        self._wake()
            except ArstageError as error:
                self.findings = Findings(str(error), is_fault=True)
                self._wake()
