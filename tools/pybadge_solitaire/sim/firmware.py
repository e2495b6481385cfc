"""The modules that the simulated firmware offers. Importing any other fails, as on the board."""

import __future__

import array
import binascii
import collections
import math
import struct
import traceback
from types import SimpleNamespace as Module
from typing import Any

from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.modules import module_name
from pybadge_solitaire.sim import display
from pybadge_solitaire.sim.interpreter import FILE_PREFIX
from pybadge_solitaire.sim.peripherals import Event

Glyph = collections.namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


def _only(module: object, names: str) -> Module:
    return Module(**{name: getattr(module, name) for name in names.split()})


def _name_on_board(filename: str) -> str:
    """A linked unit reaches a board compiled, under its module's name. Source keeps its path."""
    path = filename.removeprefix(FILE_PREFIX)
    return module_name(path.partition(FOLDER)[2]) if FOLDER in path else "/" + path


def firmware(machine: Any) -> dict[str, Any]:
    """Wired to a `Machine`, which is built from this and so cannot be named here."""
    drive, wired, model = machine.drive, machine.peripherals, machine.model

    def print_exception(error: Exception) -> None:
        machine.crashes.append("".join(traceback.format_exception(error)))

    def format_exception(error: Exception) -> list[str]:
        """As the board words it: its own frames only."""
        return [
            f'  File "{_name_on_board(frame.filename)}", line {frame.lineno}, in {frame.name}\n'
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename.startswith(FILE_PREFIX)
        ]

    class Bitmap(display.Bitmap):
        def __init__(self, width: int, height: int, value_count: int) -> None:
            super().__init__(width, height, value_count)
            size = -(-width * self.bits // 32) * 4 * height
            if size > machine.largest_piece:
                raise MemoryError(f"memory allocation failed, allocating {size} bytes")

    return {
        "__future__": __future__,
        "analogio": Module(AnalogIn=wired.analog_in),
        "array": _only(array, "array"),
        "audiocore": Module(RawSample=wired.raw_sample),
        "audioio": Module(AudioOut=wired.audio_out),
        "binascii": _only(binascii, "crc32 hexlify unhexlify"),
        "bitmaptools": _only(display, "blit fill_region readinto"),
        "board": Module(
            board_id=model.board_id,
            DISPLAY=machine.display,
            I2C=wired.i2c,
            **{pin: pin for pin in model.pins},
        ),
        "collections": _only(collections, "namedtuple"),
        "digitalio": Module(DigitalInOut=wired.digital_in_out),
        "displayio": Module(
            Bitmap=Bitmap, Palette=display.blinka.Palette, **vars(_only(display, "Group TileGrid"))
        ),
        "fontio": Module(Glyph=Glyph),
        # CPython's heap says nothing of the board's: `bench` measures that.
        "gc": Module(collect=lambda: None, mem_alloc=lambda: machine.allocated, mem_free=lambda: 0),
        "keypad": Module(Event=Event, ShiftRegisterKeys=wired.keys),
        "math": _only(math, "ceil"),
        "microcontroller": Module(
            nvm=machine.nvm,
            reset=machine.reset,
            **vars(_only(wired.events, "disable_interrupts enable_interrupts")),
        ),
        "micropython": Module(const=lambda value: value),
        "neopixel_write": _only(wired, "neopixel_write"),
        "os": Module(urandom=machine.random.randbytes, **vars(_only(drive, "remove statvfs sync"))),
        "storage": Module(remount=machine.remount),
        "struct": _only(struct, "calcsize pack pack_into unpack unpack_from"),
        "supervisor": Module(
            runtime=machine.runtime,
            ticks_ms=machine.read_ticks,
            reload=machine.ask_for_reload,
            set_next_code_file=machine.set_next_code_file,
            RunReason=Module(STARTUP="startup"),
            SafeModeReason=Module(BROWNOUT="brownout"),
        ),
        "sys": Module(
            modules={},
            path=["", "/", "/lib"],
            implementation=Module(name="circuitpython", version=machine.version),
        ),
        "time": Module(monotonic=lambda: machine.clock / 1000, sleep=machine.sleep),
        "traceback": Module(print_exception=print_exception, format_exception=format_exception),
        "vectorio": Module(Rectangle=None),  # a grid imports it, for dividers that we do not draw
    }
