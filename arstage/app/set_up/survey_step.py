"""The Survey step: wave the camera about, and the markers' places are found."""

import threading
import time

import cv2
import numpy as np

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.panels.stage_form import scale_choice
from arstage.app.picture_view import PictureView
from arstage.app.set_up.step import Step
from arstage.app.theme import ACCENT, BAD, FAIR, GOOD, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport, pill
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.text import counted
from arstage.desk.news import in_window_terms
from arstage.desk.surveying import Surveying, likely_side_mm
from arstage.loop.composite import Composite
from arstage.media.mirror import flipped
from arstage.media.source import Frame
from arstage.registration.marker_watch import MarkerWatch
from arstage.registration.survey import Survey, named
from arstage.registration.survey_set import SetNotFoundError
from arstage.show.mat_edits import mat_in
from arstage.show.survey_edits import with_front_edge, with_survey, without_markers

_WATCH_EVERY_S = 0.5
_STALE_S = 0.3  # outlines from a frame older than this would lie beside their markers
_CAMERA_VIEWS = ("camera", "frozen")


class SurveyStep(Step):
    title, about = "Survey", "Find where the markers are"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._side_mm: float | None = None  # as typed
        self._fits_lens = False
        self._run: Surveying | None = None
        self._unplaced: Surveying | None = None  # a survey that did not find the set
        self._problem, self._remarks = "", tuple[str, ...]()
        self._ends: list[Floats] | None = None  # of the front edge, while they are being clicked
        self._keeps_pieces: bool | None = None  # as ticked
        self._was_live = False  # before the picture was held for those clicks
        self._watch: MarkerWatch | None = None
        self._watch_due = 0.0

    def done(self) -> str:
        layout = self.desk.show.document.markers
        if not layout or self._run:
            return ""
        if mat_in(layout):
            return "The mat needs no survey."
        return f"The show knows where {counted(len(layout.markers), 'marker')} lie."

    def is_under_way(self) -> bool:
        return self._run is not None

    def update(self) -> None:
        if self._run:
            self._progress(self._run)
            return
        self._trouble()
        self._form()
        if self.desk.show.document.markers:
            self._front_edge()

    def put_away(self) -> None:
        self._stop()
        self._stop_clicking()

    def work_on_frame(self, shown: Composite, picture: PictureView, hovered: bool) -> str:
        if self.bench.loop.view.kind not in _CAMERA_VIEWS:
            return ""
        if not (run := self._run):
            self._look_for_moved_markers(shown)
            return ""
        for view in run.seen.recent[-1:]:
            if abs(view.time_s - shown.frame.time_s) > _STALE_S:
                continue
            zoom = len(shown.frame.picture) / len(view.grey)
            for marker, corners in zip(view.ids, picture.to_window(view.corners * zoom), strict=True):
                code, outline = GOOD if run.findings.shares.get(marker, 0) >= 1 else FAIR, corners[[0, 1, 2, 3, 0]]
                imgui.get_window_draw_list().add_polyline(outline.tolist(), packed(code), thickness=em(0.15), flags=0)
                with widgets.lettering(0.8):
                    pill(str(marker), (corners[:, 0].mean(), corners[:, 1].min() - 3), (0.5, 1))
        if run.findings.is_fault:
            return "The survey has stopped. The panel says why."
        return "Keep moving the camera. A marker turns green once it has been seen well enough."

    def work_on(self, viewport: Viewport) -> str:
        layout, moved = self.desk.show.document.markers, self._moved()
        for marker in layout.markers if layout else ():
            viewport.line(np.array(marker.corners)[[0, 1, 2, 3, 0]], BAD if marker.id in moved else GOOD)
            viewport.label(str(marker.id), np.mean(marker.corners[:2], axis=0))
        if (ends := self._ends) is None:
            viewport.line(self.desk.staging.stage.floor.vertices[:2], ACCENT, 3)
            return ""
        under = viewport.floor()
        if under is not None and ends:
            viewport.line([ends[0], under], ACCENT, 3)
        if under is not None and viewport.pressed:
            ends.append(under)
        if len(ends) == 2:
            self._remarks = ()
            self.desk.edit("placing the front edge", lambda show: with_front_edge(show, ends, self._carries()))
        if len(ends) == 2 or imgui.is_key_pressed(imgui.Key.escape):
            self._stop_clicking()
        return f"Click {'the other' if ends else 'one'} end of the floor's front edge. Escape gives up."

    def _form(self) -> None:
        document, source = self.desk.show.document, self.bench.loop.camera.source
        is_moving, is_surveyed = bool(source and not source.is_still), document.markers and not mat_in(document.markers)
        for remark in self._remarks:
            widgets.paragraph(remark)
        if not document.markers:
            widgets.paragraph(
                "Stick four or more markers flat on the floor and the walls, well apart. Then start, and carry the "
                "camera slowly round the front of the model for a few seconds."
            )
        if not is_surveyed:
            scale_choice(self.bench)
        changed, typed = imgui.input_float(widgets.labelled("Black square"), self._side(), format="%.1f mm")
        self._side_mm = min(max(typed, 3.0), 2000.0) if changed else self._side_mm
        widgets.tip("The side of a marker's black square, as printed")
        if self._has_wrong_lens():
            widgets.hint("The show's lens is for a picture of another shape, so the survey will measure this one.")
        elif document.camera:
            _, self._fits_lens = imgui.checkbox("Measure the lens afresh", self._fits_lens)
            widgets.tip("For another camera, or after zooming")
        label = "Survey again" if is_surveyed else "Start the survey"
        if widgets.button(f"{label}###survey", enabled=is_moving, width=-1, lit=is_moving and not document.markers):
            self._start()
        if source and not is_moving:
            widgets.hint("A survey needs the model from several sides. Choose a camera or a video in the Camera menu.")

    def _trouble(self) -> None:
        if self._problem:
            widgets.paragraph(in_window_terms(self._problem), BAD)
        if (run := self._unplaced) and widgets.button("Go by the floor markers instead", width=-1):
            self._finish(run, by_set=False)
        if moved := self._moved():
            verb, them = ("have", "them") if len(moved) > 1 else ("has", "it")
            widgets.paragraph(f"It seems that {named(moved)} {verb} moved. Survey again, or leave {them} out.", FAIR)
            if widgets.button(f"Leave {them} out###leave out", width=-1):
                self.desk.edit("leaving out a marker", lambda show: without_markers(show, moved))

    def _front_edge(self) -> None:
        widgets.heading("The front edge")
        widgets.hint("The blue line is the stage's front edge. If it is not on the model's, click where it belongs.")
        latest = self.bench.loop.latest
        is_tracked = bool(latest and latest.fix.pose and self.bench.loop.view.kind in _CAMERA_VIEWS)
        if widgets.button("Click its two ends", "", is_tracked, -1, self._ends is not None):
            self._start_clicking() if self._ends is None else self._stop_clicking()
        if not is_tracked:
            widgets.hint("That needs the camera's view, with markers in it.")
        if self.desk.show.is_traced and self.desk.staging.stage.as_built.pieces:
            is_changed, is_ticked = imgui.checkbox("Keep the pieces where they are in the picture", self._carries())
            self._keeps_pieces = is_ticked if is_changed else self._keeps_pieces
            widgets.tip("Right for pieces traced on the model. Untick it for those measured from the front edge.")

    def _carries(self) -> bool:
        show = self.desk.show
        return show.is_traced and (not show.document.ground_plan if self._keeps_pieces is None else self._keeps_pieces)

    def _start_clicking(self) -> None:
        """The picture holds still, since the camera may be in the other hand."""
        self._ends, self._was_live = [], self.bench.loop.view.kind == "camera"
        self.bench.loop.look(kind="frozen")

    def _stop_clicking(self) -> None:
        if self._ends is not None and self._was_live and self.bench.loop.view.kind == "frozen":
            self.bench.loop.look(kind="camera")
        self._ends = None

    def _progress(self, run: Surveying) -> None:
        findings, loop = run.findings, self.bench.loop
        if run.has_enough:
            self._finish(run)
            return
        imgui.progress_bar(findings.share, (-1, em(0.5)), "")
        widgets.paragraph(in_window_terms(findings.need), BAD if findings.is_fault else "")
        if findings.shares:
            good = sum(share >= 1 for share in findings.shares.values())
            widgets.hint(f"{counted(len(findings.shares), 'marker')} found, {good} seen well enough.")
        if loop.view.kind != "camera":
            widgets.paragraph("The survey waits until the view is Live.", FAIR)
        if findings.is_fault and run.seen.probe.is_mirrored:
            if widgets.button("Flip the picture", width=-1, lit=True) and loop.camera.source:
                loop.use_source(flipped(loop.camera.source))
                self._start()
        elif findings.is_fault:
            if widgets.button("Start again", width=-1, lit=True):
                self._start()
        elif widgets.button("Use what it has seen", "Less exact than going on", bool(findings.bundle), -1):
            self._finish(run)
        if widgets.button("Cancel##survey", "The show stays as it was", width=-1):
            self._stop()

    def _has_wrong_lens(self) -> bool:
        return bool((camera := self.desk.show.document.camera) and not self.bench.lenses.suits(camera.lens()))

    def _side(self) -> float:
        document = self.desk.show.document
        return self._side_mm or likely_side_mm(document.markers, document.scale)

    def _start(self) -> None:
        loop = self.bench.loop
        stale = loop.camera.shot  # it may be from before the picture was flipped

        def newest() -> Frame | None:
            shot, feed = loop.camera.shot, loop.camera.feed
            return shot.frame if shot and shot is not stale and feed and feed.source is loop.camera.source else None

        self._stop()
        loop.look(kind="camera")
        self.bench.dialogs.clear_news()
        self._problem, self._unplaced, self._ends = "", None, None
        fits_lens = self._fits_lens or self._has_wrong_lens()
        self._run = Surveying(self.desk.show, self._side(), fits_lens, newest, lambda: self.desk.wake())

    def _stop(self) -> None:
        if self._run:
            self._run.stop()
        self._run = None

    def _finish(self, run: Surveying, by_set: bool = True) -> None:
        show, scene = self.desk.show, self.desk.scene

        def work(_: object) -> Survey | ArstageError:
            try:
                return run.finish(show.stage(scene) if by_set else None)
            except ArstageError as error:
                return error

        def take(result: Survey | ArstageError) -> None:
            self._unplaced = run if isinstance(result, SetNotFoundError) else None
            if isinstance(result, ArstageError):
                self._problem, self._remarks = f"{result} The show is as it was.", ()
            else:
                self._problem, self._remarks, self._fits_lens = "", result.remarks, False
                self.desk.edit("the survey", lambda show: with_survey(show, result.layout, result.lens))

        self._stop()
        self.bench.dialogs.run("Placing the markers on the stage", work, take)

    def _moved(self) -> frozenset[int]:
        watch = self._watch
        return watch.moved if watch and watch.layout is self.desk.show.document.markers else frozenset()

    def _look_for_moved_markers(self, shown: Composite) -> None:
        layout, fix = self.desk.show.document.markers, shown.fix
        if not (layout and fix.pose and fix.markers) or time.monotonic() < self._watch_due:
            return
        if not self._watch or self._watch.layout is not layout:
            self._watch = MarkerWatch(layout)
        self._watch_due, grey = time.monotonic() + _WATCH_EVERY_S, cv2.cvtColor(shown.frame.picture, cv2.COLOR_BGR2GRAY)
        threading.Thread(target=self._watch.look, args=(grey, fix.lens, fix.pose), name="marker watch").start()
