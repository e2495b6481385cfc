"""Stand-ins for the PyBadge's other native modules, put where `import` will find them."""

import builtins
import gc
import io
import os
import sys
from collections import namedtuple

from . import graphics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real_open = open

clock = 1000
crashed = False
_seed = 1


class Module:
    def __init__(self, **names: object) -> None:
        for name, value in names.items():
            setattr(self, name, value)


class Event:
    def __init__(self) -> None:
        self.key_number = self.timestamp = 0
        self.pressed = False


class EventQueue:
    def __init__(self) -> None:
        self.waiting: list[int] = []  # key number * 2 + pressed
        self.overflowed = False

    def get_into(self, event: Event) -> bool:
        if not self.waiting:
            return False
        code = self.waiting.pop(0)
        event.key_number, event.pressed, event.timestamp = code >> 1, bool(code & 1), ticks_ms()
        return True


events = EventQueue()


class Keys:
    def __init__(self, **wiring: object) -> None:
        self.events = events
        self.queue = bytearray(64 * 6 + 64)

    def reset(self) -> None:
        pass


class Pin:
    def __init__(self, pin: str) -> None:
        self.value = 40_000  # as a battery, 4 volts

    def switch_to_output(self) -> None:
        self.value = 0


class Audio:
    def __init__(self, source: object) -> None:
        self.source = source
        self.state = bytearray(128)
        self.sample_rate = 0

    def play(self, sample: "Audio", loop: bool) -> None:
        pass

    def stop(self) -> None:
        pass


class File:
    """The interpreter's own, plus the sector buffer that each of the board's files has."""

    def __init__(self, path: str, mode: str) -> None:
        self.buffer = bytearray(512)
        self.file: Any = _real_open(path, mode)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.file, name)

    def __iter__(self) -> "Any":
        return iter(self.file)

    def __enter__(self) -> "File":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.file.close()


class Nvm:
    def __init__(self) -> None:
        self.data = bytearray(2048)  # as much as is used; on the board it is not in the heap

    def __getitem__(self, index: slice) -> bytearray:
        return self.data[index]

    def __setitem__(self, index: slice, data: bytes) -> None:
        self.data[index] = data


def ticks_ms() -> int:
    return (clock - 0x10000) & 0x1FFFFFFF


def _urandom(count: int) -> bytes:
    global _seed
    _seed = (_seed * 1103515245 + 12345) & 0xFFFFFFFF
    return _seed.to_bytes(count, "big")


def _collect() -> None:
    """This interpreter's collector is safe only between steps."""


def _print_exception(error: Exception) -> None:
    global crashed
    crashed = True
    sys.print_exception(error)  # type: ignore[attr-defined]


def _format_exception(error: Exception) -> "list[str]":
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return [text.getvalue()]


def install() -> None:
    pins = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH A6 SPEAKER SPEAKER_ENABLE NEOPIXEL"
    board = Module(board_id="pybadge", DISPLAY=graphics.Display())
    for pin in pins.split():
        setattr(board, pin, pin)
    glyph = "bitmap tile_index width height dx dy shift_x shift_y"
    modules: dict[str, Any] = {
        "__future__": Module(annotations=True),
        "analogio": Module(AnalogIn=Pin),
        "audiocore": Module(RawSample=Audio),
        "audioio": Module(AudioOut=Audio),
        "bitmaptools": graphics,
        "board": board,
        "digitalio": Module(DigitalInOut=Pin),
        "displayio": graphics,
        "fontio": Module(Glyph=namedtuple("Glyph", glyph)),
        "gc": Module(collect=_collect, mem_alloc=gc.mem_alloc, mem_free=gc.mem_free),  # type: ignore[attr-defined]
        "keypad": Module(Event=Event, ShiftRegisterKeys=Keys),
        "microcontroller": Module(
            nvm=Nvm(), disable_interrupts=lambda: None, enable_interrupts=lambda: None
        ),
        "neopixel_write": Module(neopixel_write=lambda pin, colours: None),
        "os": Module(
            chdir=os.chdir,
            getcwd=os.getcwd,
            remove=os.remove,
            stat=os.stat,
            statvfs=lambda path: (512, 512, 4000, 3000),
            sync=lambda: None,
            urandom=_urandom,
        ),
        "storage": Module(remount=lambda path, readonly: None),
        "supervisor": Module(ticks_ms=ticks_ms, runtime=Module(usb_connected=False)),
        "time": Module(monotonic=lambda: clock / 1000, sleep=lambda seconds: None),
        "traceback": Module(print_exception=_print_exception, format_exception=_format_exception),
        "vectorio": Module(Rectangle=None),  # a grid imports it, for dividers that we do not draw
    }
    sys.modules.update(modules)
    builtins.open = File  # type: ignore[assignment]
