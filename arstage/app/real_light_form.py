"""The light on the model as it has been read from the picture, with sliders that overrule it."""

from typing import NamedTuple

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.theme import FAIR
from arstage.app.toolkit import imgui
from arstage.stage.real_light import LightChoice, RealLight


class _Row(NamedTuple):
    field: str
    low: float
    high: float
    form: str
    about: str


_ROWS = {
    "From": _Row(
        "bearing_deg", -180, 180, "%.0f°", "0° is from the audience, 90° from their right, -90° from their left"
    ),
    "Height": _Row("height_deg", 10, 90, "%.0f°", "90° is straight overhead"),
    "Brightness": _Row("brightness", 0.02, 2, "%.2f", "1 shows the figures' colours as they are"),
    "Warmth": _Row("warmth", -1, 1, "%.2f", "From blue daylight to an orange bulb"),
    "Shadows": _Row(
        "strength", 0, 0.95, "%.2f", "How much of the light is the lamp's, and so how dark its shadows are"
    ),
    "Softness": _Row("spread", 0, 0.5, "%.2f", "Of the shadows: a bare bulb's are hard, and a window's are soft"),
}


def ask_real_light(bench: Bench) -> None:
    desk, drag = bench.desk, object()

    def choose(choice: LightChoice, gesture: object = None) -> None:
        desk.edit("the model's light", lambda show: show.changed(light=choice), gesture)

    def draw() -> bool:
        nonlocal drag
        choice, latest = desk.show.document.light, bench.loop.latest
        light = choice.over((latest and latest.light) or RealLight())
        widgets.hint("Figures are lit as the model is. Move a slider to overrule what is read from the picture.")
        for label, row in _ROWS.items():
            name, is_read = widgets.labelled(label), getattr(choice, row.field) is None
            imgui.set_next_item_width(-widgets.em(4.2))
            flags = imgui.SliderFlags_.always_clamp
            is_moved, value = imgui.slider_float(name, getattr(light, row.field), row.low, row.high, row.form, flags)
            drag = object() if imgui.is_item_activated() else drag
            widgets.tip(row.about)
            imgui.same_line()
            if imgui.checkbox(f"Auto##{label}", is_read)[0]:
                now = min(max(getattr(light, row.field), row.low), row.high)
                choose(choice.changed(**{row.field: round(now, 2) if is_read else None}))
            elif is_moved:  # at once, since shadows are matched by eye
                choose(choice.changed(**{row.field: round(value, 2)}), drag)
        if bench.loop.view.kind == "camera" and bench.loop.is_simplified and not bench.loop.governor.detail:
            widgets.paragraph("The computer is too busy to cast shadows live. A frozen frame shows them.", FAIR)
        if widgets.button("Read it all from the picture", enabled=choice != LightChoice(), width=-1):
            choose(LightChoice())
        return bench.dialogs.answers(("Done", None))

    bench.dialogs.form("The light on the model", draw, 22, beside=True)
