"""The window's colours and spacing. No state is shown by colour alone: each has an icon or words too."""

from functools import lru_cache

from arstage.app.toolkit import imgui
from arstage.figures.figure import legible as legible  # the aids in the picture use it too
from arstage.figures.figure import rgb

BACKGROUND, RAISED, RULE, INK = "#17191d", "#23262c", "#343841", "#101114"
TEXT, QUIET, ACCENT = "#eceef1", "#9ba1ab", "#7db8f0"
GOOD, FAIR, BAD = "#4cc3b0", "#f0b429", "#ff7a66"
LAMP = "#ffe08a"  # light cues
PRIMARY = "#2c649c"  # behind white words
KNOB = "#3d7cc0"  # a slider's value is written across it
FONT_PX = 16


@lru_cache(maxsize=512)
def colour(code: str, alpha: float = 1.0) -> imgui.ImVec4:
    red, green, blue = rgb(code).tolist()
    return imgui.ImVec4(red, green, blue, alpha)


@lru_cache(maxsize=512)
def packed(code: str, alpha: float = 1.0) -> int:
    """For a draw list."""
    return imgui.color_convert_float4_to_u32(colour(code, alpha))


def apply_theme(scale: float) -> None:
    style = imgui.get_style()
    style.window_padding, style.frame_padding = imgui.ImVec2(12, 10), imgui.ImVec2(10, 5)
    style.item_spacing, style.item_inner_spacing = imgui.ImVec2(8, 7), imgui.ImVec2(6, 4)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = style.tab_rounding = 5
    style.window_border_size, style.scrollbar_size, style.tab_bar_overline_size = 0, 11, 0
    style.separator_text_border_size, style.separator_text_padding = 1, imgui.ImVec2(0, 6)
    style.circle_tessellation_max_error = 0.6  # fewer triangles in round corners, which count with no GPU
    shades = {
        BACKGROUND: ("window_bg", "menu_bar_bg", "tab"),
        RAISED: ("popup_bg", "title_bg", "title_bg_active", "table_header_bg"),
        RULE: ("border", "separator", "button", "frame_bg", "header", "tab_selected", "scrollbar_grab"),
        "#444954": ("button_hovered", "frame_bg_hovered", "header_hovered", "tab_hovered"),
        "#555b69": ("button_active", "frame_bg_active", "header_active"),
        TEXT: ("text", "check_mark"),
        QUIET: ("text_disabled",),
        KNOB: ("slider_grab", "slider_grab_active"),
        ACCENT: ("plot_histogram", "text_link"),
    }
    for code, parts in shades.items():
        for part in parts:
            style.set_color_(getattr(imgui.Col_, part), colour(code))
    style.set_color_(imgui.Col_.scrollbar_bg, colour(INK, 0))
    style.set_color_(imgui.Col_.modal_window_dim_bg, colour(INK, 0.6))
    style.scale_all_sizes(scale)
    style.font_scale_dpi = scale
