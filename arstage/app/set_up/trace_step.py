"""The Trace step: the set's pieces, clicked in the picture or on a ground plan, or taken from model files."""

from pathlib import Path

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.file_dialog import FileKind
from arstage.app.panels.piece_form import lengths_row, piece_form
from arstage.app.picture_view import PictureView
from arstage.app.set_tool import SetTool
from arstage.app.set_up.plan_underlay import PlanUnderlay
from arstage.app.set_up.step import Step
from arstage.app.set_up.trace_tools import (
    FloorTool,
    PieceTool,
    PlanTool,
    Tool,
    draw_floor,
    draw_wires,
    kind_of_view,
    wires_of,
)
from arstage.app.theme import ACCENT, FAIR, GOOD
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.app.widgets import em
from arstage.base.arrays import Floats, Picture
from arstage.base.text import counted
from arstage.desk.tracing import Tracer
from arstage.loop.composite import Composite
from arstage.media.pictures import STILL_SUFFIXES, read_picture
from arstage.show.edits import Edit
from arstage.show.layout import Thing
from arstage.show.set_edits import resize_stage
from arstage.show.traced_edits import add_model, small_plan, take_plan_up, tip_model
from arstage.stage import set_file
from arstage.stage.mesh import Mesh
from arstage.stage.shapes import CATALOGUE, Kind

_COLUMNS, _MOST_NEEDED = 3, 12
_FLOOR_FIELDS = {"Width": "Of the real stage's floor, between the corners that you click", "Depth": ""}


class TraceStep(Step):
    title, about = "Trace", "Click the set's pieces in the picture"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._tracer, self._underlay = Tracer(bench.desk), PlanUnderlay()
        self._mover = SetTool(bench, self._tracer.shop)
        self._tool: Tool | None = None
        self._shows_plan, self._was_clicked = True, False
        self._wires: tuple[list[Thing], Floats] | None = None

    def done(self) -> str:
        things = self._tracer.shop.things
        return f"The set has {counted(len(things), 'piece')}." if things else ""

    def is_under_way(self) -> bool:
        return self._tool is not None

    def hides_status(self) -> bool:
        """A piece cannot be traced until the model is found, and the corner says what would help."""
        is_waiting = isinstance(self._tool, PieceTool) and not self._tool.has_picture and self.is_findable()
        return super().hides_status() and not is_waiting

    def update(self) -> None:
        if self._tool:
            self._under_way(self._tool)
        elif thing := self._tracer.shop.thing:
            self._chosen(thing)
        else:
            self._floor()
            widgets.heading("Trace a piece")
            is_unplaced = self._is_unplaced()
            widgets.hint(
                "First find the floor, or survey the markers."
                if is_unplaced
                else "Choose its kind, click its footprint, and pull it up to its height."
            )
            imgui.begin_disabled(is_unplaced)
            self._kinds()
            self._checklist()
            imgui.end_disabled()
            self._files()

    def work_on_frame(self, shown: Composite, picture: PictureView, hovered: bool) -> str:
        if tool := self._tool:
            asks = tool.asks
            if hovered and imgui.is_mouse_clicked(1):
                tool.take_back()
            else:
                tool.update(shown, picture, hovered)
            self._tool = None if tool.is_over else tool
            return asks
        if (views := self._tracer.views) and kind_of_view(shown) == "camera":
            views.offer(shown.frame.picture, shown.fix, shown.frame.time_s)
        return ""

    def work_on(self, viewport: Viewport) -> str:
        things = self._tracer.shop.things
        if self._shows_plan:
            self._underlay.draw(viewport, self.desk.show)
        if kind_of_view(viewport.shown) == "camera":
            if not self._wires or self._wires[0] is not things:
                traced = [thing.mesh for thing in things if thing.shape and not thing.is_struck]
                self._wires = things, wires_of(Mesh.joined(traced))
            draw_wires(viewport, self._wires[1], GOOD, 0.6)
            if not self.desk.show.document.markers:  # so that the four clicks can be checked
                viewport.line(self.desk.staging.stage.floor.vertices[[0, 1, 2, 3, 0]], ACCENT)
        self._mover.update(viewport)
        if thing := self._tracer.shop.thing:
            return f"Drag the {thing.name} to move it, a blue knob to resize it, or the yellow one to turn it."
        return "Choose a kind of piece to trace." + " Or click a piece to change it." * bool(things)

    def put_away(self) -> None:
        self._stop()

    def _stop(self) -> None:
        self._was_clicked &= not isinstance(self._tool, FloorTool)
        self._tool = None
        self._tracer.cancel()

    def _trace(self, kind: Kind | None, name: str = "") -> None:
        self._tracer.begin(kind, name)
        self._tool = PieceTool(self.bench, self._tracer, self._underlay if self._shows_plan else None)

    def _under_way(self, tool: Tool) -> None:
        tracer, sketch = self._tracer, self._tracer.sketch
        widgets.paragraph(tool.asks, FAIR)
        if isinstance(tool, FloorTool):
            draw_floor(tool.corner)
            widgets.hint("If a corner is hidden, click where the floor's two edges would meet.")
        if sketch and {"depth", "height"} <= set(sketch.parts):
            changed, is_hidden = imgui.checkbox("The back of its footprint is hidden", sketch.rises_first)
            widgets.tip("Pull it up first, and then click a back corner on its top.")
            if changed:
                tracer.rise_first(is_hidden)
        if sketch:
            tracer.snaps = imgui.checkbox("Snap to the picture's edges", tracer.snaps)[1]
            widgets.tip("After the last click. Untick it for a piece that has no straight edges.")
        if widgets.button("Back a click", "Or right-click in the picture"):
            tool.take_back()
        imgui.same_line()
        if widgets.button("Cancel##tracing", "Esc") or imgui.is_key_pressed(imgui.Key.escape) or tool.is_over:
            self._stop()
        elif sketch and not sketch.clicks:
            widgets.heading("Or trace it as")
            self._kinds()

    def _is_unplaced(self) -> bool:
        """Whether the picture is the camera's, with nothing in the show by which to find the model in it."""
        shown = self.bench.loop.latest
        return bool(shown and not (shown.fix.pose or self._was_clicked or self.is_findable()))

    def _floor(self) -> None:
        """With markers, the floor is found without help."""
        loop, document = self.bench.loop, self.desk.show.document
        shown = latest if (latest := loop.latest) and kind_of_view(latest) == "camera" else None
        if not shown or document.markers:
            return
        widgets.heading("Find the floor")
        if self._was_clicked and not shown.fix.pose:
            widgets.paragraph("The floor is not found. Bring the camera back to where it was, or click again.", FAIR)
        elif not shown.fix.pose:
            widgets.hint(
                "With no markers, give the floor's size in the theatre, and show the camera all four of its corners."
            )
        else:
            widgets.hint("The blue line should follow the floor's edge. The size is the theatre's, not the model's.")
        size = document.floor.width_m, document.floor.depth_m
        if new := lengths_row("Floor", _FLOOR_FIELDS, size, document.measure, (1.0, 1.0)):
            self.desk.edit("resizing the stage", lambda show: resize_stage(show, new[0], new[1]))
        label = f"Click its corners{' again' * bool(shown.fix.pose)}###floor corners"
        if widgets.button(label, width=-1, lit=not shown.fix.pose):
            self._tool, self._was_clicked = FloorTool(self.bench, shown), True
            self.bench.dialogs.clear_news()

    def _kinds(self) -> None:
        width, sketch = (imgui.get_content_region_avail().x - em(0.25) * (_COLUMNS - 1)) / _COLUMNS, self._tracer.sketch
        for number, (kind, entry) in enumerate(CATALOGUE.items()):
            if number % _COLUMNS:
                imgui.same_line(0, em(0.25))
            about = "A wall with a doorway in it" if kind == "doorway" else ""
            if widgets.button(entry.title, about, width=width, lit=bool(sketch and sketch.kind == kind)):
                self._trace(kind, self._tracer.name)

    def _checklist(self) -> None:
        if not (needed := self._tracer.checklist):
            return
        widgets.heading("The script mentions")
        waiting = [name for name, has in needed.items() if not has]
        for name, has in needed.items():
            if has:
                widgets.paragraph(f"{icons.ICON_FA_CHECK}  {name}", GOOD)
            elif name in waiting[:_MOST_NEEDED]:
                if imgui.selectable(f"{icons.ICON_FA_PLUS}  {widgets.shown(name)}##need {name}", False)[0]:
                    self._trace(None, name)
                widgets.tip("Trace it")
        if len(waiting) > _MOST_NEEDED:
            widgets.hint(f"And {len(waiting) - _MOST_NEEDED} more, which are mentioned less.")

    def _files(self) -> None:
        files = self.bench.dialogs.files
        widgets.heading("From a file")
        if self.desk.show.document.ground_plan:
            self._shows_plan = imgui.checkbox("Show the ground plan", self._shows_plan)[1]
            imgui.same_line()
            if widgets.button("Take it up", "Remove the ground plan from the show"):
                self.desk.edit("taking up the plan", take_plan_up)
        elif widgets.button("Lay a ground plan on the floor...", "A scan or a screenshot, to trace over", width=-1):
            files.open("Choose a ground plan", FileKind("Picture", tuple(sorted(STILL_SUFFIXES))), self._lay_plan)
        if widgets.button("Add a 3D model as a piece...", "One piece of furniture, as OBJ, glTF or STL", width=-1):
            files.open("Choose a model", FileKind("3D model", set_file.SUFFIXES), self._add_model)

    def _lay_plan(self, path: Path) -> None:
        def ask(drawing: Picture) -> None:
            self._tool, self._shows_plan = PlanTool(self.bench, drawing), True

        self.bench.dialogs.run(f"Reading {path.name}", lambda _: small_plan(read_picture(path)), ask)

    def _add_model(self, path: Path) -> None:
        desk, show, scene = self.desk, self.desk.show, self.desk.scene

        def add(edit: Edit) -> None:
            if desk.edit("adding the model", lambda _: edit) and (design := edit.show.design(scene)):
                self._tracer.shop.choose(design.pieces[-1].id)

        self.bench.dialogs.run(
            f"Reading {path.name}", lambda _: add_model(show, scene, path.name, set_file.read_pieces(path)), add
        )

    def _chosen(self, thing: Thing) -> None:
        desk, tracer = self.desk, self._tracer
        if widgets.button(f"{icons.ICON_FA_PLUS}  Trace another piece###another", width=-1, lit=True):
            tracer.shop.choose("")
        source = self.bench.loop.camera.source
        if tracer.views and source and not source.is_still:
            label = f"Refine it from {counted(tracer.new_views, 'more view')}" if tracer.new_views else "Refine it"
            if widgets.button(f"{label}###refine", enabled=bool(tracer.new_views), width=-1):
                work = tracer.refinement()
                self.bench.dialogs.run("Fitting it to the views", lambda _: work(), lambda finish: finish())
            widgets.hint("For a closer fit, move the camera slowly round it first, in the Live view.")
        imgui.push_id(thing.id)
        piece_form(desk, tracer.shop, thing)
        imgui.pop_id()
        if imgui.is_key_pressed(imgui.Key.escape) and not (imgui.get_io().want_text_input or imgui.is_mouse_down(0)):
            tracer.shop.choose("")
        if thing.parts[0].own_file and widgets.button("Tip it over", "For a model that came in lying down"):
            desk.edit(f"tipping the {thing.name}", lambda show: tip_model(show, desk.scene, thing.id))
