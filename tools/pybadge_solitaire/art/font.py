"""Makes the fonts: plain and bold as strips of glyphs, and plain as a PCF for Adafruit's labels."""

from PIL import Image

from pybadge_solitaire.art.drawings import Drawing, bmp
from pybadge_solitaire.art.pcf import pcf
from pybadge_solitaire.host.errors import UserError

HEIGHT = 10
ASCENT = 8
COLOURS = {"#": 1, "+": 2, "o": 3}


def files(drawings: dict[str, Drawing]) -> dict[str, bytes]:
    glyphs = {" " if name == "space" else name: drawing for name, drawing in drawings.items()}
    bold = {name: _bold(glyph) for name, glyph in glyphs.items() if name.isascii()}
    plain = {name: _plain(glyph) for name, glyph in glyphs.items()}
    made = {"plain.pcf": pcf(plain, ASCENT)}
    for font, drawn in (("font", glyphs), ("bold", {n: Drawing(0, bold[n]) for n in bold})):
        strip, made[font + ".w"] = _strip(drawn)
        made[font + ".bmp"] = bmp(strip)
    return made


def _strip(glyphs: dict[str, Drawing]) -> tuple[Image.Image, bytes]:
    """A glyph is filed under the last byte of its UTF-8; the bytes before that have no width."""
    leading = {byte for name in glyphs for byte in name.encode()[:-1]}
    by_byte: dict[int, Drawing] = {}
    for name, glyph in glyphs.items():
        byte = name.encode()[-1]
        if byte in by_byte or byte in leading:
            raise UserError(f"the UTF-8 of {name} ends in a byte that another symbol uses")
        by_byte[byte] = glyph
    widths = bytes(by_byte[byte].width + 1 if byte in by_byte else 0 for byte in range(256))
    strip = Image.new("P", (sum(widths), HEIGHT))
    for byte, glyph in by_byte.items():
        glyph.paint(strip, sum(widths[:byte]), COLOURS)
    return strip, widths


def _plain(glyph: Drawing) -> list[str]:
    """In one colour, and as high as a line."""
    rows = ["".join("#" if mark in COLOURS else "." for mark in row) for row in glyph.rows]
    return _full_height(rows, glyph.top)


def _bold(glyph: Drawing) -> list[str]:
    """Thicken each stroke to the right, first opening any gap that this would close."""
    rows = glyph.rows
    for x in range(glyph.width - 2, 0, -1):
        if sum(row[x - 1 : x + 2] == "#.#" for row in rows) > 1:
            rows = [row[: x + 1] + row[x:] for row in rows]
    thick = ["".join(map(min, row + ".", "." + row)) for row in rows]  # "#" sorts before "."
    return _full_height(thick, glyph.top)


def _full_height(rows: list[str], top: int) -> list[str]:
    blank = "." * len(rows[0])
    return ([blank] * top + rows + [blank] * HEIGHT)[:HEIGHT]
