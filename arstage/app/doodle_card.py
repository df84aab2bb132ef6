"""The card of strokes, beside the picture while the doodling pen is out."""

from arstage.app import widgets
from arstage.app.theme import ACCENT, RULE, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.sketch.doodles.vocabulary import MOTIONS, RULES, Motion

_ICON_EM, _METRE_EM = 3.9, 1.4
_LETTERING = 0.88


def doodle_card() -> None:
    with widgets.lettering(_LETTERING):
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, round(em(0.2)))
        widgets.paragraph(RULES[0])
        for motion in MOTIONS:
            _row(motion)
        imgui.separator()
        for rule in RULES[1:]:
            widgets.hint(rule)
        imgui.pop_style_var()


def _row(motion: Motion) -> None:
    imgui.separator()
    corner, icon = imgui.get_cursor_screen_pos(), motion.outline()
    imgui.dummy((em(_ICON_EM), em(max(icon[:, 1].max() * _METRE_EM, 1))))
    imgui.same_line()
    imgui.begin_group()
    with widgets.lettering(_LETTERING, bold=True):
        imgui.text_unformatted(motion.name.capitalize())
    widgets.hint(motion.drawn)
    imgui.end_group()
    floor, canvas = imgui.get_cursor_screen_pos().y - em(0.4), imgui.get_window_draw_list()
    canvas.add_line((corner.x, floor + 1), (corner.x + em(_ICON_EM), floor + 1), packed(RULE))
    points = (icon - (icon[-1, 0] / 2, 0)) * (1, -1) * em(_METRE_EM) + (corner.x + em(_ICON_EM) / 2, floor)
    canvas.add_polyline(points.tolist(), packed(ACCENT), thickness=em(0.12), flags=0)
