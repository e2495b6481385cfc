"""Draws the picture of a layout on a rules page, from lines like these:

@card X Y COUNT   a row of small cards; @free is the same in yellow
@back X Y         a card face down
@gap X Y          an empty place
@say X Y WORDS    a caption
"""

from bitmaptools import fill_region
from displayio import Bitmap, Group, TileGrid

from solitaire.sheet import SHADE, palette
from solitaire.text import YELLOW, Text, measure

_FILLS = {"@card": 2, "@free": 3, "@back": 1, "@gap": 0}


def draw_picture(group: Group, lines: list[str]) -> None:
    canvas = Bitmap(152, 72, 4)
    group.append(TileGrid(canvas, pixel_shader=palette(SHADE, 0xFFFFFF, YELLOW), x=4, y=22))
    for line in lines:
        kind, left, top, rest = (line + " ").split(" ", 3)
        x, y, rest = int(left), int(top), rest.strip()
        if kind == "@say":
            caption = Text(x + 4, y + 22, measure(rest.encode()))
            caption.show(rest)
            group.append(caption)
            continue
        for _ in range(int(rest or 1)):
            fill_region(canvas, x, y, x + 11, y + 15, 2 if kind == "@back" else 1)
            fill_region(canvas, x + 1, y + 1, x + 10, y + 14, _FILLS[kind])
            x += 12
