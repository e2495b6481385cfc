"""Stand-ins for displayio and bitmaptools. They draw nothing.

Each object takes at least the memory of CircuitPython's own, and refresh counts the pixels that
CircuitPython's dirty rectangles would send. Nothing here makes garbage.
"""

from micropython import const

from . import meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDTH = const(160)
_HEIGHT = const(128)
_NOT_DRAWN = const(-1)

# A TileGrid's flags.
_HIDDEN = const(1)
_FULL_CHANGE = const(2)
_RENDERED_HIDDEN = const(4)


def _area(x: int, y: int, width: int, height: int) -> int:
    """A rectangle, cut to the screen and packed in a small integer. 0 is none."""
    x1, x2 = min(max(x, 0), _WIDTH), min(max(x + width, 0), _WIDTH)
    y1, y2 = min(max(y, 0), _HEIGHT), min(max(y + height, 0), _HEIGHT)
    return (y1 * 129 + y2) * 161 * 161 + x1 * 161 + x2


def _union(before: int, value: int) -> int:
    if not (before and value):
        return before or value
    x1, x2 = min(before // 161 % 161, value // 161 % 161), max(before % 161, value % 161)
    before, value = before // (161 * 161), value // (161 * 161)
    y1, y2 = min(before // 129, value // 129), max(before % 129, value % 129)
    return _area(x1, y1, x2 - x1, y2 - y1)


def _length(value: int) -> int:
    """The pixels in an area."""
    y = value // (161 * 161)
    return (value % 161 - value // 161 % 161) * (y % 129 - y // 129)


class Bitmap:
    def __init__(self, width: int, height: int, value_count: int) -> None:
        meter.pause()
        bits = 1
        while value_count - 1 >> bits:
            bits *= 2
        self.width, self.height = width, height
        self.data = bytearray((width * bits + 31) // 32 * 4 * height)
        self.changed = 0  # an area
        meter.resume()

    def touch(self, x: int, y: int, width: int, height: int) -> None:
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError("out of range")
        meter.native_us += width * height
        self.changed = _union(self.changed, _area(x, y, width, height))

    def fill(self, value: int) -> None:
        meter.pause()
        self.changed = _area(0, 0, self.width, self.height)
        meter.native_us += len(self.data) // 4  # a word at a time
        meter.resume()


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
    meter.pause()
    x2, y2 = source.width if x2 is None else x2, source.height if y2 is None else y2
    target.touch(x, y, x2 - x1, y2 - y1)
    meter.resume()


def fill_region(target: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    meter.pause()
    target.touch(x1, y1, x2 - x1, y2 - y1)
    meter.resume()


def readinto(
    target: Bitmap,
    file: object,
    bits_per_pixel: int,
    element_size: int,
    reverse_pixels_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    meter.pause()
    target.touch(0, 0, target.width, target.height)
    meter.native_us += target.width * target.height * bits_per_pixel // 4096 * meter.SECTOR_US
    meter.resume()


class Palette:
    def __init__(self, count: int) -> None:
        self.data = bytearray(max(0, 16 * count - 32))  # with this object, 16 + 16 * count
        self.changed = False

    def __setitem__(self, index: int, colour: int) -> None:
        self.changed = True

    def make_transparent(self, index: int) -> None:
        self.changed = True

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
        meter.pause()
        # Ten attributes make the real one's 96 bytes, hence the packing.
        self.bitmap, self._shader = bitmap, pixel_shader
        self._size = (tile_width or bitmap.width) << 12 | (tile_height or bitmap.height)
        # Up to four tiles take no more room, as in the real one: three here, and one in _tile.
        self._tiles: Any = default_tile * 0x10101
        self._tile = default_tile << 20 | width << 10 | height
        if width * height > 4:
            self._tiles = bytearray(width * height)
            for index in range(width * height if default_tile else 0):
                self._tiles[index] = default_tile
        self.x, self.y = x, y
        self._flags = 0
        self.changed = 0  # an area, of the tiles written
        self._drawn_at = _NOT_DRAWN
        meter.resume()

    def __getitem__(self, index: "Any") -> int:
        meter.pause()
        index, data = self.index(index), self._tiles
        if isinstance(data, int):
            tile = self._tile >> 20 if index == 3 else data >> 8 * index & 255
        else:
            tile = data[index]
        meter.resume()
        return tile

    def __setitem__(self, index: "Any", tile: int) -> None:
        meter.pause()
        self.write(index, tile)  # apart, as a large frame would be allocated before the pause
        meter.resume()

    def write(self, index: "Any", tile: int) -> None:
        index, data = self.index(index), self._tiles
        width, height = self._size >> 12, self._size & 4095
        if not 0 <= tile < (self.bitmap.width // width) * (self.bitmap.height // height):
            raise ValueError("out of range")
        if not isinstance(data, int):
            data[index] = tile
        elif index == 3:
            self._tile = self._tile & 0xFFFFF | tile << 20
        else:
            self._tiles = data & ~(255 << 8 * index) | tile << 8 * index
        count = self._tile >> 10 & 1023
        x, y = index % count * width, index // count * height
        self.changed = _union(self.changed, _area(x, y, width, height))

    def index(self, value: "Any") -> int:
        width = self._tile >> 10 & 1023
        index: int = value if isinstance(value, int) else value[1] * width + value[0]
        if not 0 <= index < width * (self._tile & 1023):
            raise IndexError("out of range")
        return index

    @property
    def height(self) -> int:
        return self._tile & 1023

    @property
    def pixel_shader(self) -> Palette:
        return self._shader

    @pixel_shader.setter
    def pixel_shader(self, pixel_shader: Palette) -> None:
        meter.pause()
        self._shader = pixel_shader
        self._flags |= _FULL_CHANGE
        meter.resume()

    @property
    def hidden(self) -> bool:
        return bool(self._flags & _HIDDEN)

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        meter.pause()
        self._flags = _FULL_CHANGE | (_HIDDEN if hidden else 0)
        meter.resume()

    def touch(self) -> None:
        """It has joined a group, or its group has been hidden or shown."""
        self._flags = self._flags & _HIDDEN | _FULL_CHANGE

    def before(self) -> int:
        """displayio's previous area."""
        value = self._drawn_at
        if value == _NOT_DRAWN:
            return 0
        width = (self._tile >> 10 & 1023) * (self._size >> 12) * (value >> 24)
        height = (self._tile & 1023) * (self._size & 4095) * (value >> 24)
        return _area((value >> 12 & 4095) - 1024, (value & 4095) - 1024, width, height)

    def send(self, left: int, top: int, scale: int, hidden: bool) -> int:
        """The pixels that a refresh sends for this layer, by displayio's rules."""
        x, y = left + self.x * scale + 1024, top + self.y * scale + 1024
        before, value = self._drawn_at, scale << 24 | x << 12 | y
        if hidden or self._flags & _HIDDEN:
            pixels = 0 if self._flags & _RENDERED_HIDDEN else _length(self.before())
            self._flags |= _RENDERED_HIDDEN
            # displayio forgets a hidden layer's area at one refresh, and notes it at the next.
            self._drawn_at = value if before == _NOT_DRAWN else _NOT_DRAWN
            return pixels
        bitmap = self.bitmap
        if before == value and not (self._flags or self._shader.changed):
            if not bitmap.changed:
                return _length(self.changed) * scale * scale if self.changed else 0
            if self._size == bitmap.width << 12 | bitmap.height:
                return _length(bitmap.changed) * scale * scale
        start = self.before()
        self._drawn_at = value
        end = self.before()
        width = (self._tile >> 10 & 1023) * (self._size >> 12)
        height = (self._tile & 1023) * (self._size & 4095)
        x, y = abs(x - (before >> 12 & 4095)), abs(y - (before & 4095))
        if before == value or (width * scale + x) * (height * scale + y) <= 2 * width * height:
            return _length(_union(start, end))
        return _length(start) + _length(end)

    def finish(self) -> None:
        self._flags &= ~_FULL_CHANGE
        self.changed = self.bitmap.changed = 0
        self._shader.changed = False


class Group:
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        meter.pause()
        self._layers: list[Any] = []
        self._scale, self.x, self.y = scale, x, y
        self._hidden = False
        self._uncovered = 0  # an area, round all the layers removed
        meter.resume()

    @property
    def scale(self) -> int:
        return self._scale

    @property
    def hidden(self) -> bool:
        return self._hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        meter.pause()
        if bool(hidden) != self._hidden:
            self._hidden = bool(hidden)
            for layer in self._layers:
                layer.touch()
        meter.resume()

    def __len__(self) -> int:
        return len(self._layers)

    def __contains__(self, layer: "Any") -> bool:
        return layer in self._layers

    def __getitem__(self, index: int) -> "Any":
        return self._layers[index]

    def __setitem__(self, index: int, layer: "Any") -> None:
        meter.pause()
        self._uncovered = _union(self._uncovered, self._layers[index].before())
        self._layers[index] = layer
        layer.touch()
        meter.resume()

    def index(self, layer: "Any") -> int:
        return self._layers.index(layer)

    def append(self, layer: "Any") -> None:
        meter.pause()
        self._layers.append(layer)
        layer.touch()
        meter.resume()

    def insert(self, index: int, layer: "Any") -> None:
        meter.pause()
        self._layers.insert(index, layer)
        layer.touch()
        meter.resume()

    def pop(self, index: int = -1) -> "Any":
        meter.pause()
        layer = self._layers.pop(index)
        self._uncovered = _union(self._uncovered, layer.before())
        meter.resume()
        return layer

    def remove(self, layer: "Any") -> None:
        self.pop(self._layers.index(layer))

    def touch(self) -> None:
        if not self._hidden:
            for layer in self._layers:
                layer.touch()

    def before(self) -> int:
        value = self._uncovered
        for layer in self._layers:
            value = _union(value, layer.before())
        return value

    def send(self, left: int, top: int, scale: int, hidden: bool) -> int:
        pixels, self._uncovered = _length(self._uncovered), 0
        left, top = left + self.x * scale, top + self.y * scale
        for layer in self._layers:
            pixels += layer.send(left, top, scale * self._scale, hidden or self._hidden)
        return pixels

    def finish(self) -> None:
        for layer in self._layers:
            layer.finish()


class Display:
    rotation, width = 0, 160

    def __init__(self) -> None:
        self.auto_refresh = True
        self.brightness = 1
        self._root: Group | None = None
        self._replaced = False

    @property
    def root_group(self) -> "Group | None":
        return self._root

    @root_group.setter
    def root_group(self, group: "Group | None") -> None:
        self._replaced |= group is not self._root
        self._root = group

    def refresh(self) -> None:
        if meter.on and self._root is not None:
            meter.pause()
            pixels = self._root.send(0, 0, 1, False)
            self._root.finish()
            meter.pixels += _WIDTH * _HEIGHT if self._replaced else pixels
            self._replaced = False
            meter.resume()
