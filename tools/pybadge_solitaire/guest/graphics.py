"""Stand-ins for displayio and bitmaptools. They draw nothing.

Each object takes at least the memory of CircuitPython's own, and refresh counts the pixels that
CircuitPython's dirty rectangles would send. Nothing here makes garbage.
"""

from . import meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDTH, _HEIGHT = 160, 128
_NOT_DRAWN = -1


class Bitmap:
    def __init__(self, width: int, height: int, value_count: int) -> None:
        meter.pause()
        bits = 1
        while value_count - 1 >> bits:
            bits *= 2
        self.width, self.height = width, height
        self.data = bytearray((width * bits + 31) // 32 * 4 * height)
        self.across = self.down = 0  # the dirty rectangle, as start << 12 | end
        meter.resume()

    def touch(self, x: int, y: int, width: int, height: int) -> None:
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError("out of range")
        meter.native_us += width * height
        self.across = _widened(self.across, x, x + width)
        self.down = _widened(self.down, y, y + height)


def _widened(span: int, start: int, end: int) -> int:
    return min(span >> 12, start) << 12 | max(span & 4095, end) if span else start << 12 | end


def blit(
    target: Bitmap, source: Bitmap, x: int, y: int, *, x1: int, y1: int, x2: int, y2: int
) -> None:
    meter.pause()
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
        self.bitmap, self._shader, self._tile = bitmap, pixel_shader, default_tile
        self._tiles = bytearray(width * height) if width * height > 4 else None
        self._size = width * (tile_width or bitmap.width) << 12
        self._size |= height * (tile_height or bitmap.height)
        self.x, self.y = x, y
        self._hidden = self._changed = False
        self._drawn_at = _NOT_DRAWN
        meter.resume()

    def __getitem__(self, index: int) -> int:
        return self._tile

    def __setitem__(self, index: int, tile: int) -> None:
        self._tile, self._changed = tile, True

    @property
    def pixel_shader(self) -> Palette:
        return self._shader

    @pixel_shader.setter
    def pixel_shader(self, shader: Palette) -> None:
        self._shader, self._changed = shader, True

    @property
    def hidden(self) -> bool:
        return self._hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._hidden, self._changed = hidden, True

    def send(self, left: int, top: int, scale: int, hidden: bool) -> int:
        """The pixels that a refresh sends for this layer, by displayio's rules."""
        width, height = (self._size >> 12) * scale, (self._size & 4095) * scale
        x, y = left + self.x * scale, top + self.y * scale
        before = self._drawn_at
        old_x, old_y = (before >> 12) - 1024, (before & 4095) - 1024
        if hidden or self._hidden:
            self._drawn_at = _NOT_DRAWN
            return 0 if before == _NOT_DRAWN else _on_screen(old_x, old_y, width, height)
        self._drawn_at = x + 1024 << 12 | y + 1024
        if before not in (_NOT_DRAWN, self._drawn_at):
            across, down = width + abs(x - old_x), height + abs(y - old_y)
            if across * down <= 2 * width * height:
                return _on_screen(min(x, old_x), min(y, old_y), across, down)
            return _on_screen(x, y, width, height) + _on_screen(old_x, old_y, width, height)
        bitmap = self.bitmap
        tiled = self._size != bitmap.width << 12 | bitmap.height
        if before == _NOT_DRAWN or self._changed or self._shader.changed or (tiled and bitmap.down):
            return _on_screen(x, y, width, height)
        return _length(bitmap.across) * _length(bitmap.down) * scale * scale

    def finish(self) -> None:
        self._changed = self._shader.changed = False
        self.bitmap.across = self.bitmap.down = 0


def _length(span: int) -> int:
    return (span & 4095) - (span >> 12)


def _on_screen(x: int, y: int, width: int, height: int) -> int:
    across = min(x + width, _WIDTH) - max(x, 0)
    return max(0, across) * max(0, min(y + height, _HEIGHT) - max(y, 0))


class Group:
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._layers: list[Any] = []
        self._scale, self.x, self.y = scale, x, y
        self.hidden = False
        self._uncovered = 0  # pixels, by layers removed

    @property
    def scale(self) -> int:
        return self._scale

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, index: int) -> "Any":
        return self._layers[index]

    def __setitem__(self, index: int, layer: "Any") -> None:
        self.pop(index)
        self.insert(index, layer)

    def append(self, layer: "Any") -> None:
        self._layers.append(layer)

    def insert(self, index: int, layer: "Any") -> None:
        self._layers.insert(index, layer)

    def pop(self, index: int = -1) -> "Any":
        meter.pause()
        layer = self._layers.pop(index)
        self._uncovered += layer.send(0, 0, 1, True)
        meter.resume()
        return layer

    def send(self, left: int, top: int, scale: int, hidden: bool) -> int:
        pixels, self._uncovered = self._uncovered, 0
        left, top = left + self.x * scale, top + self.y * scale
        for layer in self._layers:
            pixels += layer.send(left, top, scale * self._scale, hidden or self.hidden)
        return pixels

    def finish(self) -> None:
        for layer in self._layers:
            layer.finish()


class Display:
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
