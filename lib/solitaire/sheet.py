"""Bitmaps and palettes, and the one card sheet, allocated once and refilled for each game."""

import bitmaptools
from displayio import Bitmap, Palette, TileGrid

from engine import const

CARD_HEIGHT = const(27)
SHEET_WIDTH = const(483)  # 21 * 23, so that cards of either width tile it
SHEET_HEIGHT = const(81)
BACK = const(52)  # the tiles after the 52 faces
EMPTY = const(53)

FELT = const(0x14683C)
SHADE = const(0x0A2A1C)
HIGHLIGHT = const(0x2040B8)

sheet = Bitmap(SHEET_WIDTH, SHEET_HEIGHT, 4)


def read_bitmap(bitmap: Bitmap, name: str) -> Bitmap:
    """Fill a bitmap from an 8-bit BMP of the same size in /sprites."""
    with open(f"/sprites/{name}.bmp", "rb") as file:
        header = file.read(14)
        file.seek(header[10] | header[11] << 8)
        bitmaptools.readinto(bitmap, file, 8, 4, reverse_rows=True)
    return bitmap


def palette(*colours: int) -> Palette:
    """The colours from index 1. Index 0 is transparent."""
    made = Palette(len(colours) + 1)
    made.make_transparent(0)
    for index, colour in enumerate(colours, 1):
        made[index] = colour
    return made


def panel(x: int, y: int, width: int, height: int, colour: int) -> TileGrid:
    """A plain rectangle: one row of pixels, repeated."""
    shader = Palette(1)
    shader[0] = colour
    return TileGrid(Bitmap(width, 1, 2), pixel_shader=shader, height=height, x=x, y=y)
