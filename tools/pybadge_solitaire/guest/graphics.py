"""Stand-ins for displayio and bitmaptools. They draw nothing.

Each object takes at least the memory of CircuitPython's own.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

pixels_sent = 0  # at most, as each refresh counts as the whole screen


class Bitmap:
    def __init__(self, width: int, height: int, value_count: int) -> None:
        bits = 1
        while value_count - 1 >> bits:
            bits *= 2
        self.width, self.height = width, height
        self.data = bytearray((width * bits + 31) // 32 * 4 * height)

    def fill(self, value: int) -> None:
        pass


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
    fill_region(target, x, y, x + x2 - x1, y + y2 - y1, 0)


def fill_region(target: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    if x1 < 0 or y1 < 0 or x2 > target.width or y2 > target.height:
        raise ValueError("out of range")


def readinto(
    target: Bitmap,
    file: object,
    bits_per_pixel: int,
    element_size: int,
    reverse_pixels_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    pass


class Palette:
    def __init__(self, count: int) -> None:
        self.data = bytearray(max(0, 16 * count - 32))  # with this object, 16 + 16 * count

    def __setitem__(self, index: int, colour: int) -> None:
        pass

    def make_transparent(self, index: int) -> None:
        pass

    make_opaque = make_transparent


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
        # Ten attributes make the real one's 96 bytes.
        self.bitmap, self.pixel_shader = bitmap, pixel_shader
        self.x, self.y, self.width, self.height = x, y, width, height
        self.hidden = False
        across = bitmap.width // (tile_width or bitmap.width)
        self._choices = across * (bitmap.height // (tile_height or bitmap.height))
        # Up to four tiles take no more room, as in the real one. A small integer holds three.
        self._tiles: Any = default_tile * 0x10101
        self._fourth = default_tile
        if width * height > 4:
            self._tiles = bytearray([default_tile] * (width * height))

    def __getitem__(self, place: "Any") -> int:
        index = self._index(place)
        if isinstance(self._tiles, int):
            return self._fourth if index == 3 else self._tiles >> 8 * index & 255
        return int(self._tiles[index])

    def __setitem__(self, place: "Any", tile: int) -> None:
        index = self._index(place)
        if not 0 <= tile < self._choices:
            raise ValueError("out of range")
        if not isinstance(self._tiles, int):
            self._tiles[index] = tile
        elif index == 3:
            self._fourth = tile
        else:
            self._tiles = self._tiles & ~(255 << 8 * index) | tile << 8 * index

    def _index(self, place: "Any") -> int:
        index: int = place if isinstance(place, int) else place[1] * self.width + place[0]
        if not 0 <= index < self.width * self.height:
            raise IndexError("out of range")
        return index


class Group:
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._layers: list[Any] = []
        self._scale, self.x, self.y = scale, x, y
        self.hidden = False

    @property
    def scale(self) -> int:
        return self._scale

    def __len__(self) -> int:
        return len(self._layers)

    def __contains__(self, layer: "Any") -> bool:
        return layer in self._layers

    def __getitem__(self, index: int) -> "Any":
        return self._layers[index]

    def __setitem__(self, index: int, layer: "Any") -> None:
        self._layers[index] = layer

    def index(self, layer: "Any") -> int:
        return self._layers.index(layer)

    def append(self, layer: "Any") -> None:
        self._layers.append(layer)

    def insert(self, index: int, layer: "Any") -> None:
        self._layers.insert(index, layer)

    def pop(self, index: int = -1) -> "Any":
        return self._layers.pop(index)

    def remove(self, layer: "Any") -> None:
        self._layers.remove(layer)


class Display:
    rotation, width, height = 0, 160, 128

    def __init__(self) -> None:
        self.auto_refresh = True
        self.brightness = 1
        self.root_group: Group | None = None

    def refresh(self) -> None:
        global pixels_sent
        pixels_sent += self.width * self.height
