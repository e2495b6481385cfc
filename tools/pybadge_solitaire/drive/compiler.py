"""Compiles modules to .mpy, format 6, which CircuitPython 9 and 10 both load."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.modules import module_name
from pybadge_solitaire.linker.searching import FOLDER


def compile_modules(sources: dict[str, bytes], mpy_cross: Path | None = None) -> dict[str, bytes]:
    program = _named_compiler(mpy_cross) if mpy_cross else _packaged_compiler()
    compiled = {}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        for path, code in sources.items():
            source.write_bytes(_without_type_imports(code))
            output.unlink(missing_ok=True)
            # Each distinct name stays in memory for good, so tracebacks use the module's own.
            name = module_name(path.removeprefix(FOLDER))
            # Line numbers would cost 3 KB when memory is fullest. Functions keep their names.
            level = "-O3" if path.startswith(FOLDER) else "-O1"
            command = [program, level, "-s", name, "-o", str(output), str(source)]
            result = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if result.returncode or not output.exists():
                reason = " ".join((result.stderr or result.stdout).split())
                raise UserError(f"{program} could not compile {path}: {reason}")
            data = output.read_bytes()
            if len(data) < 2:
                raise UserError(f"{program} wrote nothing for {path}: is it mpy-cross?")
            if data[1] != 6:
                raise UserError(f"{program} writes .mpy format {data[1]}; the board needs 6")
            # MicroPython's compiler and CircuitPython's differ only in this first byte.
            compiled[path.removesuffix(".py") + ".mpy"] = b"C" + data[1:]
    return compiled


def _without_type_imports(code: bytes) -> bytes:
    """Blank the imports that never run but would still take memory. Line numbers stay."""
    block = rb"(?m)^TYPE_CHECKING = False\r?\nif TYPE_CHECKING:\r?\n(( .*)?\r?\n)+"
    if code.count(b"TYPE_CHECKING") != 2:
        return code
    return re.sub(block, lambda found: b"\n" * found[0].count(b"\n"), code)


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
        raise UserError(
            "mpy-cross is not available for this computer: use --source, or --mpy-cross PATH"
        ) from None
    mpy_cross.fix_perms()  # type: ignore[no-untyped-call]
    return str(mpy_cross.mpy_cross)
