"""Reads a firmware file: a .uf2 as it is published, or an .elf, which has symbols too."""

import functools
import io
import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

from pybadge_solitaire.emulator.core import FIRMWARE_AT, NVM_SIZE, ROM_SIZE
from pybadge_solitaire.emulator.needs import require_emulator
from pybadge_solitaire.host.errors import UserError

CONSOLE = "serial_write_substring"  # all that the firmware prints goes through this

_UF2_BLOCK = 512
_LARGEST_FILE = 64 << 20  # an .elf with all its debugging data is about a third of this
_BANNER = re.compile(rb"Adafruit CircuitPython (\S+) on [\d-]+; ([ -~]+?) with ")
_WANTED = "download the PyBadge's .uf2 from circuitpython.org"

Pieces = list[tuple[int, bytes]]  # each one's address and contents


@dataclass(eq=False)
class Firmware:
    image: bytes  # of the chip's flash, from FIRMWARE_AT
    version: str = ""
    functions: dict[int, str] = field(default_factory=dict)  # by address; empty for a .uf2
    objects: dict[str, int] = field(default_factory=dict)
    console_at: int = 0  # of CONSOLE, once drive.new_drive has seen it called

    def has_console(self) -> bool:
        return bool(self.addresses_of(CONSOLE))

    def addresses_of(self, function: str) -> list[int]:
        """The compiler may have made several copies of it, or none."""
        known = self.functions or ({self.console_at: CONSOLE} if self.console_at else {})
        return [address for address, name in known.items() if name == function]


@functools.cache
def read_firmware(path: Path) -> Firmware:
    require_emulator()
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    firmware = Firmware(b"")
    try:
        if data.startswith(b"UF2\n"):
            pieces = _uf2_pieces(data)
        elif data.startswith(b"\x7fELF"):
            pieces = _elf_pieces(data, firmware)
        else:
            raise UserError(f"{path} is neither a .uf2 nor an .elf: {_WANTED}")
    except ValueError:
        raise UserError(f"{path} is damaged or cut short: {_WANTED}") from None
    banner = _BANNER.search(b"".join(contents for _, contents in pieces))
    if not banner:
        raise UserError(f"{path} is not CircuitPython: {_WANTED}")
    firmware.version, board = banner[1].decode(), banner[2].decode()
    if board.lower() != "adafruit pybadge":
        raise UserError(f"{path} is for the {board}, and only a PyBadge is emulated: {_WANTED}")
    image = bytearray(b"\xff") * (ROM_SIZE - NVM_SIZE)
    for address, contents in pieces:
        if not FIRMWARE_AT <= address <= len(image) - len(contents):
            raise UserError(f"{path} does not fit a PyBadge's flash: {_WANTED}")
        image[address : address + len(contents)] = contents
    firmware.image = bytes(image[FIRMWARE_AT:])
    return firmware


def _uf2_pieces(data: bytes) -> Pieces:
    if len(data) % _UF2_BLOCK:
        raise ValueError
    pieces = []
    for number, at in enumerate(range(0, len(data), _UF2_BLOCK)):
        address, size, *place = struct.unpack_from("<4I", data, at + 12)
        if place != [number, len(data) // _UF2_BLOCK]:
            raise ValueError
        pieces.append((address, data[at + 32 : at + 32 + size]))
    return pieces


def _elf_pieces(data: bytes, firmware: Firmware) -> Pieces:
    """Its symbols go into `firmware`."""
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    try:
        elf = ELFFile(io.BytesIO(data))
        for table in elf.iter_sections("SHT_SYMTAB"):
            for symbol in table.iter_symbols():  # type: ignore[attr-defined]
                name, kind = symbol.name.partition(".")[0], symbol["st_info"]["type"]
                if kind == "STT_FUNC":
                    firmware.functions[symbol["st_value"] & ~1] = name
                elif kind == "STT_OBJECT":
                    firmware.objects[name] = symbol["st_value"]
        segments = [part for part in elf.iter_segments("PT_LOAD") if part["p_filesz"]]
        return [(part["p_paddr"], part.data()) for part in segments]
    except ELFError as error:
        raise ValueError from error
