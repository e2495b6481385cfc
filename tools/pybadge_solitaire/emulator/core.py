"""Compiles the C half of the emulator, once, and loads it."""

import ctypes
import functools
import hashlib
import importlib.resources
import subprocess
import tempfile
from pathlib import Path

import platformdirs

from pybadge_solitaire.emulator.needs import compiler, require_emulator
from pybadge_solitaire.host.errors import UserError

# As in native/board.h.
CYCLES_PER_MS = 120_000
ROM_SIZE, FIRMWARE_AT, NVM_SIZE = 0x80000, 0x4000, 0x2000
RAM_AT, RAM_SIZE = 0x20000000, 0x30000
QSPI_SIZE, ERASE_BLOCK = 0x200000, 4096
_SOUGHT_SIZE = 16

_SOURCES = Path(__file__).parent / "native"
_COUNTERS = (
    "cycles",
    "instructions",
    "cache_misses",
    "asleep",
    "spi_wait",
    "flash_wait",
    "spi_bytes",
    "pixels",
    "rectangles",
    "last_pixel_at",
    "keys_seen_at",
    "flash_read_bytes",
    "flash_erases",
    "flash_programs",
    "nvm_erases",
    "nvm_programs",
    "tones",
    "resets",
)


class Counters(ctypes.Structure):
    """Totals since the board was made. Times are in cycles."""

    _fields_ = [(name, ctypes.c_uint64) for name in _COUNTERS]


def _compiled() -> Path:
    unicorn = Path(str(importlib.resources.files("unicorn")))
    text = b"".join(path.read_bytes() for path in sorted(_SOURCES.glob("*.[ch]")))
    digest = hashlib.sha256(text + bytes(unicorn)).hexdigest()[:16]
    cache = platformdirs.user_cache_path("pybadge-solitaire", ensure_exists=True)
    library = cache / f"emulator-{digest}.so"
    if not library.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:  # another process may be at it too
            made = Path(scratch, library.name)
            _compile(unicorn, made)
            made.replace(library)
    return library


def _compile(unicorn: Path, library: Path) -> None:
    options = [
        "-O2",
        "-flto",
        "-Wall",
        "-shared",
        "-fPIC",
        "-Wl,-Bsymbolic",
        f"-I{unicorn}/include",
    ]
    linking = [f"{unicorn}/lib/libunicorn.so.2", f"-Wl,-rpath,{unicorn}/lib", "-o", str(library)]
    sources = map(str, sorted(_SOURCES.glob("*.c")))
    result = subprocess.run(
        [compiler(), *options, *sources, *linking], capture_output=True, text=True
    )
    if result.returncode:
        cause = next(
            (line for line in result.stderr.splitlines() if "error" in line), result.stderr
        )
        raise UserError(f"{compiler()} cannot compile the emulator: {cause}")


@functools.cache
def native() -> ctypes.CDLL:
    require_emulator()
    library = ctypes.CDLL(str(_compiled()))
    library.cpu_run.argtypes = [ctypes.c_uint64]
    library.flash_cut_power.restype = ctypes.c_bool
    return library


def memory(name: str, size: int) -> memoryview:
    """One of the C half's arrays, to read or write."""
    return memoryview((ctypes.c_uint8 * size).in_dll(native(), name)).cast("B")


def word(name: str) -> ctypes.c_uint32:
    return ctypes.c_uint32.in_dll(native(), name)


def seek(text: bytes) -> ctypes.c_uint32:
    """Will hold the address of the first code that is handed this text of the ROM's, or else 0."""
    memory("sought", _SOUGHT_SIZE)[: len(text) + 1] = text + b"\0"
    return word("found_at")


def hook(name: str, function: "ctypes._FuncPointer") -> None:
    """Point one of the C half's callbacks at a function, which the caller must keep alive."""
    ctypes.c_void_p.in_dll(native(), name).value = ctypes.cast(function, ctypes.c_void_p).value
