"""The steps from a cardboard model to a tracked stage, in place of the tabs."""

from arstage.app import widgets
from arstage.app.bench import Bench, Panel
from arstage.app.set_up.follow_step import FollowStep
from arstage.app.set_up.lens_step import LensStep
from arstage.app.set_up.print_step import PrintStep
from arstage.app.set_up.step import Step
from arstage.app.set_up.survey_step import SurveyStep
from arstage.app.set_up.trace_step import TraceStep
from arstage.app.theme import GOOD
from arstage.app.toolkit import icons, imgui
from arstage.app.view_menus import SourceMenu
from arstage.app.widgets import em

STEPS: list[type[Step]] = [
    PrintStep,
    LensStep,
    SurveyStep,
    TraceStep,
    FollowStep,
]


class Guide:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._steps = bench, [kind(bench) for kind in STEPS]
        self._step: Step = self._steps[0]
        self._sources = SourceMenu(bench)

    def update(self) -> Panel:
        """Returns the step that is open."""
        bench, wanted = self._bench, self._step
        imgui.align_text_to_frame_padding()
        with widgets.lettering(bold=True):
            imgui.text_unformatted("Set up the model")
        imgui.same_line(imgui.get_window_width() - em(5.25))
        if widgets.button("Close##set-up", "Back to the tabs", width=em(4.5)):
            bench.set_up = None
        width = (imgui.get_content_region_avail().x - 2 * (len(self._steps) - 1)) / len(self._steps)
        imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
        for number, step in enumerate(self._steps):
            if number:
                imgui.same_line(0, 2)
            is_pressed = widgets.button(f"{step.title}##step", step.about, width=width, lit=step is self._step)
            wanted = step if is_pressed or bench.set_up == step.title else wanted
        imgui.pop_style_var()
        bench.set_up = None if bench.set_up is None else ""
        self._turn_to(wanted)
        if self._step.needs_camera and (not bench.loop.camera.source or bench.loop.camera.is_failing):
            self._camera_button()
        if done := self._step.done():
            widgets.paragraph(f"{icons.ICON_FA_CHECK}  {done}", GOOD)
        imgui.begin_child(self._step.title, (0, -em(2.2)))
        self._step.update()
        imgui.end_child()
        self._next_button()
        return self._step

    def _camera_button(self) -> None:
        label, about = f"{icons.ICON_FA_VIDEO}  Choose a camera or a video###source", "As in the Camera menu"
        if widgets.button(label, about, width=-1, lit=True):
            imgui.open_popup("sources")
        if imgui.begin_popup("sources"):
            self._sources.update()
            imgui.end_popup()

    def _next_button(self) -> None:
        later = self._steps[self._steps.index(self._step) + 1 :]
        label = f"Next: {later[0].title}" if later else "Start blocking"
        is_free = not self._step.is_under_way()
        if widgets.button(f"{label}###next step", "", is_free, -1, is_free and bool(self._step.done())):
            self._bench.set_up = later[0].title if later else None
            if not (later or self._bench.desk.show.document.cast):
                self._bench.tab = "Cast"

    def _turn_to(self, step: Step) -> None:
        if step is not self._step:
            self._step.put_away()
            self._bench.dialogs.clear_news()
            self._step = step
