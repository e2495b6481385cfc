"""Bitmaps, palettes and plain rectangles."""

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid

from solitaire.drawing.colours import CLEAR, COLOURS
from solitaire.drawing.geometry import TILE_HEIGHT, TILE_WIDTH, TILES

# Allocated first and once, since a well-used heap has no piece this large. Each table refills it.
sheet = Bitmap(TILES * TILE_WIDTH, TILE_HEIGHT, 4)


def read_file(name: str) -> bytes:
    with open("../../../sprites/" + name, "rb") as file:
        return file.read()


def read_bitmap(bitmap: Bitmap, name: str) -> Bitmap:
    """Fill a bitmap from an 8-bit BMP of the same size in /sprites."""
    with open(f"../../../sprites/{name}.bmp", "rb") as file:
        header = file.read(14)
        file.seek(header[10] | header[11] << 8)
        readinto(bitmap, file, 8, 4, reverse_rows=True)
    return bitmap


def palette(*colours: int) -> Palette:
    """Each colour is given by its use, from colours.py."""
    made = Palette(len(colours))
    for index, colour in enumerate(colours):
        if colour == CLEAR:
            made.make_transparent(index)
        else:
            made[index] = COLOURS[colour]
    return made


def panel(x: int, y: int, width: int, height: int, colour: int) -> TileGrid:
    """A plain rectangle: one row of pixels, repeated."""
    return TileGrid(Bitmap(width, 1, 2), pixel_shader=palette(colour), height=height, x=x, y=y)


def empty(group: Group) -> None:
    """The groups within it too, so that a stale reference to one keeps nothing else."""
    while len(group):
        layer = group.pop()
        if isinstance(layer, Group):
            empty(layer)
