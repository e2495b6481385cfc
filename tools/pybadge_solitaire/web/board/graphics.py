"""displayio and bitmaptools over MicroPython's framebuf: as much of them as the game uses."""

from framebuf import GS8, MONO_HLSB, RGB565, FrameBuffer  # type: ignore[import-not-found]

from solitaire.device.size import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The game subclasses these, and the build gives its attributes short names: so long ones here.

_TRANSPARENT = 0xF83F  # a magenta that nothing in the game has


class Bitmap:
    """A byte a pixel."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width, self.height = width, height
        self.pixels = bytearray(max(1, width * height))
        self.surface = FrameBuffer(self.pixels, max(1, width), max(1, height), GS8)

    def fill(self, value: int) -> None:
        self.surface.fill(value)

    def area(self, x: int, y: int, width: int, height: int) -> "tuple[Any, ...]":
        """In the form that framebuf copies from."""
        return memoryview(self.pixels)[y * self.width + x :], width, height, GS8, self.width

    def enlarged(self, scale: int) -> "Bitmap":
        width, height = self.width * scale, self.height * scale
        wide, large = Bitmap(width, self.height, 256), Bitmap(width, height, 256)
        for x in range(width):
            wide.surface.blit(self.area(x // scale, 0, 1, self.height), x, 0)
        for y in range(height):
            large.surface.blit(wide.area(0, y // scale, width, 1), 0, y)
        return large


def blit(
    target: Bitmap,
    source: Bitmap,
    x: int,
    y: int,
    *,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
) -> None:
    x2, y2 = source.width if x2 is None else x2, source.height if y2 is None else y2
    if x1 < x2 and y1 < y2:
        target.surface.blit(source.area(x1, y1, x2 - x1, y2 - y1), x, y)


def fill_region(target: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    target.surface.fill_rect(x1, y1, x2 - x1, y2 - y1, value)


def readinto(
    target: Bitmap,
    file: "Any",
    bits_per_pixel: int,
    element_size: int,
    reverse_pixels_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    """The sprites have a byte a pixel; a font's glyphs a bit, the highest first."""
    layout = {(8, False): GS8, (1, True): MONO_HLSB}[bits_per_pixel, reverse_pixels_in_element]
    row_size = -(-target.width * bits_per_pixel // (element_size * 8)) * element_size
    for row in range(target.height if target.width else 0):
        y = target.height - 1 - row if reverse_rows else row
        target.surface.blit((file.read(row_size), target.width, 1, layout), 0, y)


class Palette:
    def __init__(self, count: int) -> None:
        self._colours = [0] * count
        self.lookup = FrameBuffer(bytearray(2 * count), count, 1, RGB565)

    def __setitem__(self, index: int, colour: int) -> None:
        self._colours[index] = colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F
        if not self.is_transparent(index):
            self.make_opaque(index)

    def make_opaque(self, index: int) -> None:
        self.lookup.pixel(index, 0, self._colours[index])

    def make_transparent(self, index: int) -> None:
        self.lookup.pixel(index, 0, _TRANSPARENT)

    def is_transparent(self, index: int) -> bool:
        return bool(self.lookup.pixel(index, 0) == _TRANSPARENT)


class TileGrid:
    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        self.bitmap, self.pixel_shader = bitmap, pixel_shader
        self.width, self.height = width, height
        self.tile_width, self.tile_height = tile_width or bitmap.width, tile_height or bitmap.height
        self.x, self.y = x, y
        self.hidden = False
        self._shown_tiles = bytearray([default_tile] * (width * height))

    def __setitem__(self, index: int, tile: int) -> None:
        self._shown_tiles[index] = tile

    def compose_onto(self, glass: FrameBuffer, left: int, top: int, scale: int) -> None:
        width, height = self.tile_width * scale, self.tile_height * scale
        if not (width and height):
            return
        bitmap = self.bitmap if scale == 1 else self.bitmap.enlarged(scale)
        left, top, across = left + self.x * scale, top + self.y * scale, bitmap.width // width
        for index, tile in enumerate(self._shown_tiles):
            source = bitmap.area(tile % across * width, tile // across * height, width, height)
            x, y = left + index % self.width * width, top + index // self.width * height
            glass.blit(source, x, y, _TRANSPARENT, self.pixel_shader.lookup)


class Group:
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._layers: list[Any] = []
        self._own_scale, self.x, self.y = scale, x, y
        self.hidden = False

    @property
    def scale(self) -> int:
        """A label has a `scale` of its own, which is its inner group's."""
        return self._own_scale

    def __len__(self) -> int:
        return len(self._layers)

    def __contains__(self, layer: object) -> bool:
        return layer in self._layers

    def __getitem__(self, index: int) -> "Any":
        return self._layers[index]

    def __setitem__(self, index: int, layer: object) -> None:
        self._layers[index] = layer

    def index(self, layer: object) -> int:
        return self._layers.index(layer)

    def append(self, layer: object) -> None:
        self._layers.append(layer)

    def insert(self, index: int, layer: object) -> None:
        self._layers.insert(index, layer)

    def pop(self, index: int = -1) -> "Any":
        return self._layers.pop(index)

    def remove(self, layer: object) -> None:
        self._layers.remove(layer)

    def compose_onto(self, glass: FrameBuffer, left: int, top: int, scale: int) -> None:
        left, top = left + self.x * scale, top + self.y * scale
        for layer in self._layers:
            if not layer.hidden:
                layer.compose_onto(glass, left, top, scale * self._own_scale)


class Display:
    rotation, width = 0, WIDTH
    # The device has its own control. So the game's level is ignored, and there is none to read.
    brightness = property(lambda self: None, lambda self, level: None)

    def __init__(self) -> None:
        self.auto_refresh = True
        self.root_group: Group | None = None
        self.pixels = bytearray(WIDTH * HEIGHT * 2)
        self._glass = FrameBuffer(self.pixels, WIDTH, HEIGHT, RGB565)
        self.fresh = False  # until the page has taken the picture

    def refresh(self) -> None:
        self._glass.fill(0)
        if self.root_group is not None:
            self.root_group.compose_onto(self._glass, 0, 0, 1)
        self.fresh = True
