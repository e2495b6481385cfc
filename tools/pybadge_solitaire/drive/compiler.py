"""Compiles modules to .mpy, format 6, which CircuitPython 9 and 10 both load."""

import functools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.modules import module_name

_NAMES_AND_NO_CONSTANTS = re.compile(rb"[\x80-\xff]*([\0-\x7f])\0")  # two counts, in base 128
_NAMES_A_BLOCK = 8  # of two bytes each, and padded to four


class NoCompilerError(UserError):
    pass


def compile_modules(sources: dict[str, bytes], mpy_cross: Path | None = None) -> dict[str, bytes]:
    program = _named_compiler(mpy_cross) if mpy_cross else _packaged_compiler()
    return {path[:-2] + "mpy": _compiled(program, path, code) for path, code in sources.items()}


@functools.lru_cache(1024)
def _compiled(program: str, path: str, code: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(_without_types(code))
        # Each distinct name stays in memory for good, so tracebacks use the module's own.
        name = module_name(path.removeprefix(FOLDER))
        command = [program, "-s", name, "-o", str(output), str(source)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode or not output.exists():
            reason = " ".join((result.stderr or result.stdout).split())
            raise UserError(f"{program} could not compile {path}: {reason}")
        data = output.read_bytes()
    if len(data) < 2:
        raise UserError(f"{program} wrote nothing for {path}: is it mpy-cross?")
    if data[1] != 6:
        raise UserError(f"{program} writes .mpy format {data[1]}; the board needs 6")
    if keeps_its_neighbour(data):
        return _compiled(program, path, code + b"\nb'' * 0\n")  # any constant will do
    return b"C" + data[1:]  # MicroPython's compiler and CircuitPython's differ only in this


def keeps_its_neighbour(mpy: bytes) -> bool:
    """A loaded module points past its table of names, to its constants.

    With no constants, and names that fill whole blocks, it points at whatever lies next in the
    heap. The collector then keeps that, and it can be part of a mode that was dropped.
    """
    counts = _NAMES_AND_NO_CONSTANTS.match(mpy, 4)
    return counts is not None and counts[1][0] % _NAMES_A_BLOCK in (0, _NAMES_A_BLOCK - 1)


def _without_types(code: bytes) -> bytes:
    """Blank what never runs, but would take memory and may be beyond the board. Lines stay."""
    block = rb"(?m)^if TYPE_CHECKING:\r?\n(( .*)?\r?\n)+"
    return re.sub(block, lambda found: b"if False: pass" + b"\n" * found[0].count(b"\n"), code)


def _named_compiler(name: Path) -> str:
    """The file of that name, or else the program of that name on PATH."""
    found = str(name) if name.is_file() else shutil.which(str(name))
    if not found:
        where = "" if name.parent.parts else " here or on PATH"
        raise UserError(f"--mpy-cross: there is no program {name}{where}")
    return str(Path(found).absolute())


def _packaged_compiler() -> str:
    try:
        import mpy_cross
    except ImportError:
        raise NoCompilerError(
            "mpy-cross is not available for this computer: use --source, or --mpy-cross PATH"
        ) from None
    mpy_cross.fix_perms()  # type: ignore[no-untyped-call]
    return str(mpy_cross.mpy_cross)
