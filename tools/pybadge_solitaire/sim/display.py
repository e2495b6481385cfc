"""Blinka's displayio, made as strict as the board's. Every private call into Blinka is here."""

import functools
import io
from typing import Any

import bitmaptools as _bitmaptools
import displayio as _displayio
from PIL import Image

from pybadge_solitaire.sim.words import shown_layers, texts_of
from solitaire.device.size import HEIGHT, WIDTH

# Blinka's modules differ from the board's stubs, which are what mypy knows.
blinka: Any = _displayio
blinka_tools: Any = _bitmaptools
blinka._stop_background()


def _integer(name: str, value: object) -> None:
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")


def _within(name: str, value: int, most: int) -> None:
    _integer(name, value)
    if not 0 <= value <= most:
        raise ValueError(f"{name} must be 0-{most}")


def _cell(index: Any, width: int, height: int) -> tuple[int, int]:
    x, y = index if isinstance(index, tuple) else (index % width, index // width)
    _integer("x", x)
    _integer("y", y)
    if not (0 <= x < width and 0 <= y < height):
        raise IndexError("index out of bounds")
    return x, y


class Bitmap:
    """A byte a pixel. Blinka's draws a pixel at a time, so it gets them only when someone looks."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        _within("width", width, 32767)
        _within("height", height, 32767)
        self.width, self.height = width, height
        self.real = blinka.Bitmap(width, height, value_count)
        self.bits: int = self.real._bits_per_value
        self.pixels = bytearray(width * height)
        self.changes = 0
        self._passed_on = bytes(self.pixels)

    def __getitem__(self, index: Any) -> int:
        x, y = _cell(index, self.width, self.height)
        return self.pixels[y * self.width + x]

    def __setitem__(self, index: Any, value: int) -> None:
        _within("value", value, (1 << self.bits) - 1)
        x, y = _cell(index, self.width, self.height)
        self.pixels[y * self.width + x] = value
        self.changes += 1

    def pass_on(self) -> None:
        """Bring Blinka's bitmap up to date."""
        if self.pixels != self._passed_on:
            for index, (new, old) in enumerate(zip(self.pixels, self._passed_on, strict=True)):
                if new != old:
                    self.real._write_pixel(index % self.width, index // self.width, new)
            self._passed_on = bytes(self.pixels)

    def fill(self, value: int) -> None:
        fill_region(self, 0, 0, self.width, self.height, value)

    def column(self, x: int, top: int, height: int) -> slice:
        """Where that part of it lies in `pixels`."""
        return slice(top * self.width + x, (top + height) * self.width, self.width)

    def check_rectangle(self, x1: int, y1: int, x2: int, y2: int) -> None:
        _within("x2", x2, self.width)
        _within("y2", y2, self.height)
        _within("x1", x1, x2)
        _within("y1", y1, y2)


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bitmap.check_rectangle(x1, y1, x2, y2)
    _within("value", value, (1 << bitmap.bits) - 1)
    row = bytes((value,)) * (x2 - x1)
    for y in range(y1, y2):
        bitmap.pixels[y * bitmap.width + x1 : y * bitmap.width + x2] = row
    bitmap.changes += 1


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
    skip_source_index: int | None = None,
) -> None:
    _within("x", x, target.width)
    _within("y", y, target.height)
    right, bottom = source.width if x2 is None else x2, source.height if y2 is None else y2
    source.check_rectangle(x1, y1, right, bottom)
    if target.bits < source.bits:
        raise ValueError("source palette too large")
    width, height = min(right - x1, target.width - x), min(bottom - y1, target.height - y)
    pixels = source.pixels.copy() if source is target else source.pixels
    for across in range(width):  # by columns, since a letter has fewer of them than rows
        place = target.column(x + across, y, height)
        new = pixels[source.column(x1 + across, y1, height)]
        if skip_source_index is not None:
            pairs = zip(new, target.pixels[place], strict=True)
            new = bytearray(old if value == skip_source_index else value for value, old in pairs)
        target.pixels[place] = new
    target.changes += 1


def readinto(
    bitmap: Bitmap, file: Any, bits_per_pixel: int, element_size: int = 1, **order: bool
) -> None:
    row = -(-bitmap.width * bits_per_pixel // (element_size * 8)) * element_size
    shape = bitmap.width, bitmap.height, 1 << bitmap.bits
    data = file.read(row * bitmap.height)
    bitmap.pixels[:] = _decoded(shape, data, bits_per_pixel, element_size, **order)
    bitmap.changes += 1


@functools.lru_cache(256)
def _decoded(shape: tuple[int, int, int], data: bytes, *layout: int, **order: bool) -> bytes:
    bitmap = blinka.Bitmap(*shape)
    blinka_tools.readinto(bitmap, io.BytesIO(data), *layout, **order)
    return bytes(bitmap[index] for index in range(shape[0] * shape[1]))


class TileGrid(blinka.TileGrid):  # type: ignore[misc]
    def __init__(self, bitmap: Bitmap, *, pixel_shader: Any, **layout: int) -> None:
        for name, value in layout.items():
            _integer(name, value)
        super().__init__(bitmap.real, pixel_shader=pixel_shader, **layout)
        self._source = bitmap

    @property
    def bitmap(self) -> Bitmap:
        return self._source

    @property
    def tiles(self) -> bytes:
        """All of them, row by row."""
        return bytes(self._tiles)

    def appearance(self) -> object:
        """All that decides how it looks, but for the colours in its palette."""
        source = self._source
        return self._x, self._y, bytes(self._tiles), self._pixel_shader, source, source.changes

    def __getitem__(self, index: Any) -> int:
        return int(super().__getitem__(_cell(index, self.width, self.height)))

    def __setitem__(self, index: Any, tile: int) -> None:
        _within("tile", tile, min(255, self._tiles_in_bitmap - 1))
        super().__setitem__(_cell(index, self.width, self.height), tile)


class Group(blinka.Group):  # type: ignore[misc]
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        _integer("x", x)
        _integer("y", y)
        super().__init__(scale=scale, x=x, y=y)

    def appearance(self) -> object:
        return self.x, self.y


class Display:
    """board.DISPLAY. Pixels are composed only when someone looks."""

    def __init__(self) -> None:
        self.rotation = 0
        self.unturned_size = WIDTH, HEIGHT
        self.auto_refresh = True
        self.root_group: Any = None
        self._brightness = 1.0
        self.refreshes = 0
        self._sent: list[object] = []
        self._picture: tuple[list[object], Image.Image] = ([], Image.new("RGB", (WIDTH, HEIGHT)))

    @property
    def width(self) -> int:
        return self.unturned_size[self.rotation // 90 % 2]

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError("brightness must be 0-1")
        self._brightness = value

    def refresh(self) -> bool:
        self.refreshes += 1
        self._sent = self._scene()
        return True

    def layers(self) -> list[Any]:
        return [] if self.root_group is None else shown_layers(self.root_group)

    def texts(self) -> list[Any]:
        return texts_of(self.layers())

    def _scene(self) -> list[object]:
        """All that decides the picture, short of composing it."""
        layers = self.layers()
        palettes = dict.fromkeys(
            layer._pixel_shader for layer in layers if isinstance(layer, TileGrid)
        )
        return [layer.appearance() for layer in layers] + [list(each) for each in palettes]

    def is_current(self) -> bool:
        """Whether the glass shows the layers as they now are."""
        return self._scene() == self._sent

    def image(self) -> Image.Image:
        """What the glass shows. Between a change and its refresh, that is the last one composed."""
        if self._picture[0] != self._sent and self.is_current():
            for layer in self.layers():
                if isinstance(layer, TileGrid):
                    layer.bitmap.pass_on()
            pixels = bytearray(WIDTH * HEIGHT * 2)
            mask = memoryview(bytearray(WIDTH * HEIGHT // 8 + 4)).cast("I")
            self.root_group._update_transform(blinka._structs.TransformStruct())
            self.root_group._fill_area(
                blinka._structs.ColorspaceStruct(depth=16),
                blinka._area.Area(0, 0, WIDTH, HEIGHT),
                mask,
                memoryview(pixels).cast("I"),
            )
            image = Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(pixels), "raw", "BGR;16")
            self._picture = self._sent, image
        return self._picture[1]
