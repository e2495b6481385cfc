"""Loads a font, "plain" or "bold", with adafruit_bitmap_font."""

import sys
from collections import namedtuple

from displayio import Bitmap

try:
    import fontio  # noqa: F401
except ImportError:  # the Japanese, Korean and Russian firmware has no room for it

    class _Fontio:
        Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")

    sys.modules["fontio"] = _Fontio  # type: ignore[assignment]

from adafruit_bitmap_font.pcf import PCF


def load_font(name: str, text: str) -> PCF:
    """With the glyphs of a text ready: loading one from inside a label can exhaust the stack."""
    # The font keeps its file, to read glyphs from, until the collector closes it.
    font = PCF(open(f"../../../sprites/{name}.pcf", "rb"), Bitmap)  # type: ignore[arg-type]  # noqa: SIM115
    font.load_glyphs(text)
    return font
