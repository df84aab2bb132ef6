"""Controls that the pose editor's tabs share."""

from arstage.app import widgets
from arstage.app.theme import PRIMARY
from arstage.app.toolkit import imgui
from arstage.desk.poses.parts import PARTS, word_for
from arstage.desk.poses.posing import parameters_of
from arstage.desk.poses.workshop import Workshop

LABEL_EM = 6.2


def live_slider(label: str, value: float, low: float, high: float, form: str = "%.2f", about: str = "") -> float | None:
    """The new value in each frame that changes it, for a draft."""
    name, flags = widgets.labelled(label, LABEL_EM), imgui.SliderFlags_.always_clamp
    with widgets.coloured(PRIMARY, imgui.Col_.slider_grab, imgui.Col_.slider_grab_active):  # the readout is over it
        changed, value = imgui.slider_float(name, value, low, high, form, flags)
    widgets.tip(about)
    return value if changed else None


def part_chooser(workshop: Workshop) -> None:
    workshop.choose(widgets.choice(widgets.labelled("Part", LABEL_EM), workshop.part, PARTS))
    widgets.tip("Or click it on the figure")


def parameter_chooser(workshop: Workshop) -> None:
    part_chooser(workshop)
    words = {name: word_for(name) for name in parameters_of(workshop.part, workshop.take.keyed(workshop.time_s))}
    name = widgets.labelled("Movement", LABEL_EM)
    workshop.parameter = widgets.choice(name, workshop.parameter, words, word_for(workshop.parameter))


def shared_width(count: int) -> float:
    """Of each of that many buttons in a row, `same_line(0, 2)` apart."""
    return (imgui.get_content_region_avail().x - 2 * (count - 1)) / count
