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


def _integers(**values: object) -> None:
    for name, value in values.items():
        if not isinstance(value, int):
            raise TypeError(f"{name} must be of type int, not {type(value).__name__}")


def _within(name: str, value: int, most: int) -> None:
    _integers(**{name: value})
    if not 0 <= value <= most:
        raise ValueError(f"{name} must be 0-{most}")


def _cell(index: Any, width: int, height: int) -> tuple[int, int]:
    x, y = index if isinstance(index, tuple) else (index % width, index // width)
    _integers(x=x, y=y)
    if not (0 <= x < width and 0 <= y < height):
        raise IndexError("index out of bounds")
    return x, y


class Bitmap:
    """Wraps Blinka's, whose quick drawing is not for subclasses."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        _within("width", width, 32767)
        _within("height", height, 32767)
        self.width, self.height = width, height
        self.real = blinka.Bitmap(width, height, value_count)
        self.bits: int = self.real._bits_per_value
        self.changes = 0

    def __getitem__(self, index: Any) -> int:
        return int(self.real[_cell(index, self.width, self.height)])

    def __setitem__(self, index: Any, value: int) -> None:
        _within("value", value, (1 << self.bits) - 1)
        self.real[_cell(index, self.width, self.height)] = value
        self.changes += 1

    def fill(self, value: int) -> None:
        fill_region(self, 0, 0, self.width, self.height, value)

    def check_rectangle(self, x1: int, y1: int, x2: int, y2: int) -> None:
        _within("x2", x2, self.width)
        _within("y2", y2, self.height)
        _within("x1", x1, x2)
        _within("y1", y1, y2)


def fill_region(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bitmap.check_rectangle(x1, y1, x2, y2)
    _within("value", value, (1 << bitmap.bits) - 1)
    blinka_tools.fill_region(bitmap.real, x1, y1, x2, y2, value)
    bitmap.changes += 1


def blit(target: Bitmap, source: Bitmap, x: int, y: int, **area: int) -> None:
    _within("x", x, target.width)
    _within("y", y, target.height)
    right, bottom = area.get("x2", source.width), area.get("y2", source.height)
    source.check_rectangle(area.get("x1", 0), area.get("y1", 0), right, bottom)
    if target.bits < source.bits:
        raise ValueError("source palette too large")
    blinka_tools.blit(target.real, source.real, x, y, **area)
    target.changes += 1


def readinto(
    bitmap: Bitmap, file: Any, bits_per_pixel: int, element_size: int = 1, **order: bool
) -> None:
    row = -(-bitmap.width * bits_per_pixel // (element_size * 8)) * element_size
    shape = bitmap.width, bitmap.height, 1 << bitmap.bits
    data = file.read(row * bitmap.height)
    bitmap.real._data[:] = _decoded(shape, data, bits_per_pixel, element_size, **order)
    bitmap.changes += 1


@functools.lru_cache(256)
def _decoded(shape: tuple[int, int, int], data: bytes, *layout: int, **order: bool) -> Any:
    bitmap = blinka.Bitmap(*shape)
    blinka_tools.readinto(bitmap, io.BytesIO(data), *layout, **order)
    return bitmap._data


class TileGrid(blinka.TileGrid):  # type: ignore[misc]
    def __init__(self, bitmap: Bitmap, *, pixel_shader: Any, **layout: int) -> None:
        _integers(**layout)
        super().__init__(bitmap.real, pixel_shader=pixel_shader, **layout)
        self._source = bitmap

    @property
    def bitmap(self) -> Bitmap:
        return self._source

    def __getitem__(self, index: Any) -> int:
        return int(super().__getitem__(_cell(index, self.width, self.height)))

    def __setitem__(self, index: Any, tile: int) -> None:
        _within("tile", tile, min(255, self._tiles_in_bitmap - 1))
        super().__setitem__(_cell(index, self.width, self.height), tile)


class Group(blinka.Group):  # type: ignore[misc]
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        _integers(x=x, y=y)
        super().__init__(scale=scale, x=x, y=y)


class Display:
    """board.DISPLAY. Pixels are composed only when someone looks."""

    width, height = WIDTH, HEIGHT

    def __init__(self) -> None:
        self.auto_refresh = True
        self.root_group: Any = None
        self._brightness = 1.0
        self.refreshes = 0
        self._sent: list[object] = []
        self._picture: tuple[list[object], Image.Image] = ([], Image.new("RGB", (WIDTH, HEIGHT)))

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
        return [
            (layer.x, layer.y)
            if isinstance(layer, Group)
            else (
                (layer._x, layer._y, bytes(layer._tiles), layer._source, layer._source.changes),
                [colour.rgb888 for colour in layer._pixel_shader._colors],
            )
            for layer in self.layers()
        ]

    def is_current(self) -> bool:
        """Whether the glass shows the layers as they now are."""
        return self._scene() == self._sent

    def image(self) -> Image.Image:
        """What the glass shows. Between a change and its refresh, that is the last one composed."""
        if self._picture[0] != self._sent and self.is_current():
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
