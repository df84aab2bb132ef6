"""The window's colours, type and spacing."""

from importlib.resources import files

from arstage.app.toolkit import imgui
from arstage.figures.figure import rgb

BACKGROUND = (0.07, 0.075, 0.085)
GOOD, FAIR, BAD, QUIET, TEXT = "#4cc38a", "#f0b429", "#e5484d", "#9ba1ab", "#eceef1"
_FONT_PX = 17


def colour(code: str, alpha: float = 1.0) -> imgui.ImVec4:
    red, green, blue = rgb(code).tolist()
    return imgui.ImVec4(red, green, blue, alpha)


def packed(code: str, alpha: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32(colour(code, alpha))


def apply_theme(scale: float) -> None:
    imgui.get_io().fonts.add_font_from_file_ttf(
        str(files("imgui_bundle") / "assets/fonts/Roboto/Roboto-Regular.ttf"), _FONT_PX
    )
    style = imgui.get_style()
    style.window_padding, style.frame_padding = imgui.ImVec2(14, 10), imgui.ImVec2(12, 6)
    style.item_spacing = imgui.ImVec2(10, 8)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = 6
    style.window_border_size = 0
    shades = {
        "#1c1e23": ("window_bg", "popup_bg"),
        "#30343c": ("button", "frame_bg", "header"),
        "#414651": ("button_hovered", "frame_bg_hovered", "header_hovered"),
        "#525866": ("button_active", "frame_bg_active", "header_active"),
        TEXT: ("text", "check_mark", "slider_grab", "slider_grab_active"),
    }
    for code, parts in shades.items():
        for part in parts:
            style.set_color_(getattr(imgui.Col_, part), colour(code))
    style.scale_all_sizes(scale)
    style.font_scale_dpi = scale
