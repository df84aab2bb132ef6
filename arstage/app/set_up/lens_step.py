"""The Lens step: measure the lens with a board, live or from pictures, and keep it right."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.file_dialog import FileKind
from arstage.app.importing import ask_for
from arstage.app.picture_view import PictureView
from arstage.app.set_up.step import Step
from arstage.app.theme import FAIR, GOOD, INK, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.base.text import counted
from arstage.desk.board_footage import measure_lens, pictures_in
from arstage.desk.importing import SUFFIXES
from arstage.desk.lens_keeper import zoom_in_words
from arstage.desk.live_calibration import LiveCalibration
from arstage.loop.composite import Composite
from arstage.media.pictures import STILL_SUFFIXES
from arstage.registration.boards import LEAST_SIDE, MOST_SIDE, OWN_BOARD, Board
from arstage.registration.lens_check import zoom_by_the_set
from arstage.registration.lens_fit import LensFit, view_across_deg
from arstage.stage.lens import Lens
from arstage.stage.lens_file import write_lens

_KINDS = {"own": "the one from Print", "chessboard": "a chessboard", "charuco": "another ChArUco board"}
_SAME_LENS = 0.002


class LensStep(Step):
    title, about = "Lens", "Measure the camera's lens, for the closest fit"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._kind = "own"
        self._boards = {"own": OWN_BOARD, "chessboard": Board("chessboard", 9, 6), "charuco": OWN_BOARD}
        self._live: LiveCalibration | None = None
        self._source = bench.loop.camera.source  # that it is measuring
        self._across: tuple[Lens, float] | None = None

    def is_under_way(self) -> bool:
        return self._live is not None

    def done(self) -> str:
        if not (camera := self.desk.show.document.camera) or self.bench.lenses.zoom or self._live:
            return ""
        if not self._across or self._across[0] != camera.lens():
            self._across = camera.lens(), view_across_deg(camera.lens())
        return f"The lens takes in {self._across[1]:.0f}° across."

    def update(self) -> None:
        if self._live and self.bench.loop.camera.source is not self._source:
            self._live = None
        if self._live:
            self._measuring(self._live)
            return
        if factor := self.bench.lenses.zoom:
            widgets.paragraph(zoom_in_words(factor), FAIR)
            if widgets.button("Correct the lens", "Measuring it again is closer", width=-1, lit=True):
                self.bench.lenses.correct(self.desk)
        elif not self.desk.show.document.camera:
            widgets.hint(
                "You may skip this: the survey and the tracking work the lens out. A board gives the closest fit."
            )
        else:
            self._checking()
        self._board_form()
        self._ways_to_measure()
        self._keeping()

    def work_on_frame(self, shown: Composite, picture: PictureView, hovered: bool) -> str:
        if not (live := self._live) or self.bench.loop.view.kind != "camera":
            return ""
        live.offer(shown.frame)
        canvas, box, cells = imgui.get_window_draw_list(), picture.box, live.covered
        width, height = box.width / cells.shape[1], box.height / cells.shape[0]
        for (row, column), is_covered in np.ndenumerate(cells):
            left, top = box.left + column * width, box.top + row * height
            corners = (left + 1, top + 1), (left + width - 1, top + height - 1)
            if not is_covered:
                canvas.add_rect_filled(*corners, packed(INK, 0.55))
            canvas.add_rect(*corners, packed(GOOD, 0.7) if is_covered else packed(TEXT, 0.2))
        for pixel in picture.to_window(seen.pixels).tolist() if (seen := live.seen) else ():
            canvas.add_circle_filled(pixel, em(0.2), packed(FAIR))
        return "Show the board in each dark part of the picture."

    def put_away(self) -> None:
        self._live = None

    def _checking(self) -> None:
        bench, document, shot = self.bench, self.desk.show.document, self.bench.loop.camera.shot
        stage = self.desk.staging.stage
        if document.markers:
            widgets.hint("While three markers are in view, arstage notices a change of zoom or focus.")
        elif shot and document.camera and stage.as_built.pieces:
            lens, about = document.camera.lens(), "Whether the zoom or focus has changed"
            if widgets.button("Check it against the set", about, width=-1):
                bench.dialogs.run(
                    "Checking the lens",
                    lambda _: zoom_by_the_set(shot.frame.picture, stage, lens),
                    lambda factor: bench.lenses.note_zoom(self.desk, factor),
                )

    def _board_form(self) -> None:
        widgets.heading("Measure it")
        self._kind = widgets.choice(widgets.labelled("Board", 4), self._kind, _KINDS)
        if self._kind == "own":
            return
        board = self._boards[self._kind]
        is_chess = board.kind == "chessboard"
        name = widgets.labelled("Corners" if is_chess else "Squares", 4)
        columns, rows = np.clip(imgui.input_int2(name, [board.columns, board.rows])[1], LEAST_SIDE, MOST_SIDE).tolist()
        self._boards[self._kind] = replace(board, columns=columns, rows=rows)
        widgets.hint(
            f"Across and down, counting {'the points where four squares meet' if is_chess else 'every square'}."
        )

    def _ways_to_measure(self) -> None:
        bench, source = self.bench, self.bench.loop.camera.source
        is_moving, is_needed = bool(source and not source.is_still), not self.desk.show.document.camera
        if widgets.button("Show the board to the camera", "", is_moving, -1, lit=is_moving and is_needed):
            self._live, self._source = LiveCalibration(self._boards[self._kind]), source
            bench.loop.look(kind="camera")
            bench.dialogs.clear_news()
        if source and not is_moving:
            widgets.hint("That needs a camera or a video, and this is a photograph.")
        if widgets.button("From photographs or a video...", "One photograph brings the rest of its folder", width=-1):
            kind = FileKind("Video or photograph", SUFFIXES["source"])
            bench.dialogs.files.open("Choose the video, or any one of the photographs", kind, self._measure_from)

    def _keeping(self) -> None:
        bench, keeper, camera = self.bench, self.bench.lenses, self.desk.show.document.camera
        widgets.heading("Keep it" if camera else "Or use one that you have")
        remembered, lens = keeper.remembered, camera.lens() if camera else None
        if remembered and lens and abs(_change(remembered, lens)) < _SAME_LENS:
            widgets.hint(f"It is remembered for {keeper.camera}, and a new show starts with it.")
        else:
            if remembered and widgets.button("Use this camera's own lens", f"As kept for {keeper.camera}", width=-1):
                keeper.use(self.desk, remembered, f"Using the lens that was measured for {keeper.camera}.")
            if lens and keeper.camera and widgets.button("Remember it for this camera", keeper.camera, width=-1):
                keeper.remember(lens)
        if widgets.button("Load a lens file...", "OpenCV's YAML or XML, or a ROS camera file", width=-1):
            ask_for(bench, "lens")
        if lens and widgets.button("Save a lens file...", width=-1):
            kind, suggested = FileKind("Lens file", (".yml", ".yaml")), self.desk.file.beside("lens.yml")
            bench.dialogs.files.save("Save the lens", kind, suggested, lambda path: self._save(path, lens))

    def _measuring(self, live: LiveCalibration) -> None:
        share, fit = live.share, live.fit
        imgui.progress_bar(share, (-1, em(0.5)), "")
        widgets.hint(f"{counted(len(live.views), 'view')}, over {live.covered.mean():.0%} of the picture")
        if widgets.button("Use this lens", "", bool(fit), -1, lit=share >= 1) and fit:
            self._live = None
            if self._use(fit, [fit.summary()]):
                self.bench.lenses.remember(fit.lens)
        if widgets.button("Stop", "The show keeps the lens that it had", width=-1):
            self._live = None
        with widgets.lettering(1.15):
            is_live = self.bench.loop.view.kind == "camera"
            widgets.paragraph(live.advice if is_live else "Choose Live, above the picture, to go on.")
        if fit:
            widgets.hint(fit.summary())

    def _measure_from(self, path: Path) -> None:
        paths, board = (
            pictures_in(path.parent) if path.suffix.lower() in STILL_SUFFIXES else [path],
            self._boards[self._kind],
        )
        self.bench.dialogs.run(
            "Finding the board", lambda progress: measure_lens(paths, board, progress), lambda found: self._use(*found)
        )

    def _use(self, fit: LensFit, remarks: list[str]) -> bool:
        before = self.desk.show.document.camera
        if before and abs(change := _change(fit.lens, before.lens())) > 0.02:
            remarks = [*remarks, f"The lens that the show had was {abs(change):.0%} out."]
        return self.bench.lenses.use(self.desk, fit.lens, " ".join(remarks))

    def _save(self, path: Path, lens: Lens) -> None:
        write_lens(path, lens)
        self.desk.tell(f"Wrote {path}.")


def _change(lens: Lens, before: Lens) -> float:
    """In the focal length, whatever the pictures' sizes."""
    return lens.focal[0] / lens.width / (before.focal[0] / before.width) - 1
