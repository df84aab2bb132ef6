"""The window's type: Roboto with icons, and whatever other scripts the show is written in."""

from pathlib import Path

from arstage.app.toolkit import imgui
from arstage.base.character_map import has_character
from arstage.base.fonts import bundled_fonts, fallback_fonts, main_font

_ICON_SHARE = 0.8  # icons fill their square, and would tower over letters of the same size


class Fonts:
    """Make it once, after the context and before any other font. The icons are those of `icons_fontawesome_6`."""

    def __init__(self, size_px: float) -> None:
        self._size_px = size_px
        self._merged: list[Path] = []
        self._seen: set[str] = set()
        self.regular = self._load(main_font())
        self.bold = self._load(main_font().with_name("Roboto-Bold.ttf"))

    def cover(self, text: str) -> None:
        """Call between frames. It costs little when the text has no new characters."""
        if text.isascii() or not (new := set(text) - self._seen):
            return
        self._seen |= new
        lacking = "".join(char for char in new if not any(has_character(font, char) for font in self._merged))
        for path in fallback_fonts(lacking):
            self._merged.append(path)
            for font in (self.regular, self.bold):
                self._merge(path, font, self._size_px)

    def _load(self, path: Path) -> imgui.ImFont:
        font = imgui.get_io().fonts.add_font_from_file_ttf(str(path), self._size_px)
        self._merge(bundled_fonts() / "Font_Awesome_6_Free-Solid-900.otf", font, _ICON_SHARE * self._size_px)
        return font

    @staticmethod
    def _merge(path: Path, into: imgui.ImFont, size_px: float) -> None:
        config = imgui.ImFontConfig()
        config.merge_mode, config.dst_font = True, into
        imgui.get_io().fonts.add_font_from_file_ttf(str(path), size_px, config)
