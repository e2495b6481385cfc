"""Draws the picture of a layout on a rules page, from lines like these:

@card X Y COUNT   a row of small cards; @free is the same in yellow
@back X Y         a card face down
@gap X Y          an empty place
@say X Y WORDS    a caption
"""

from bitmaptools import fill_region
from displayio import Bitmap, Group, TileGrid

from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import CLEAR, SHADE, palette
from solitaire.drawing.paragraph import Paragraph
from solitaire.drawing.text import WHITE, YELLOW

_FILLS = {"@card": 2, "@free": 3, "@back": 1, "@gap": 0}


def draw_picture(group: Group, lines: list[str]) -> None:
    inks = palette(CLEAR, SHADE, WHITE, YELLOW)
    for line in lines:
        kind, left, top, rest = (line + " ").split(" ", 3)
        x, y, rest = int(left) + 4, int(top) + 22, rest.strip()
        if kind == "@say":
            group.append(Paragraph(rest, x, y, WIDTH - x))
            continue
        card = Bitmap(12, 15, 4)
        fill_region(card, 0, 0, 11, 15, 2 if kind == "@back" else 1)
        fill_region(card, 1, 1, 10, 14, _FILLS[kind])
        group.append(TileGrid(card, pixel_shader=inks, width=int(rest or 1), x=x, y=y))
