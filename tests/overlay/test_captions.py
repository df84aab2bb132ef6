import numpy as np
from PIL import ImageFont

from arstage.base.fonts import bundled_fonts, main_font
from arstage.overlay import captions

EXTRA = bundled_fonts() / "Inconsolata-Medium.ttf"


def test_a_character_that_the_main_font_lacks_is_set_in_a_fallback(monkeypatch):
    lettering = captions.lettering.__wrapped__
    monkeypatch.setattr(captions, "fallback_fonts", lambda _: [])
    assert np.array_equal(lettering("a \u2554", 24, 600), lettering("a \u2557", 24, 600))
    monkeypatch.setattr(captions, "fallback_fonts", lambda _: [EXTRA])
    assert not np.array_equal(lettering("a \u2554", 24, 600), lettering("a \u2557", 24, 600))


def test_text_with_no_spaces_is_wrapped():
    height, width = captions.lettering("雷雨。" * 60, 24, 600).shape[:2]
    assert width <= 600
    assert height > 2 * 24


def test_hebrew_reads_from_the_right_even_without_fribidi(monkeypatch):
    basic = ImageFont.truetype(main_font(), 24, layout_engine=ImageFont.Layout.BASIC)
    monkeypatch.setattr(captions, "_font", lambda *_: basic)
    runs = captions._Face([main_font(), EXTRA], 24).runs("אב (גד) Hamlet!")
    assert "".join(text for text, _, _ in runs) == "!Hamlet (דג) בא"
