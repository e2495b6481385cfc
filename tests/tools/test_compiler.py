import os
import shutil
from pathlib import Path

import pytest

from pybadge_solitaire.drive.compiler import compile_modules
from rig import command


def test_a_compiler_is_found_here_or_on_the_path(tmp_path, monkeypatch):
    packaged = pytest.importorskip("mpy_cross").mpy_cross
    sources = {"lib/a.py": b"x = 1"}
    expected = compile_modules(sources)
    (tmp_path / "bin").mkdir()
    program = Path(shutil.copy(packaged, tmp_path / "bin" / f"cross{'.exe' * (os.name == 'nt')}"))
    monkeypatch.chdir(program.parent)
    assert compile_modules(sources, Path(program.name)) == expected
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(program.parent))
    Path("cross").mkdir()  # as in CircuitPython's own checkout
    assert compile_modules(sources, Path("cross")) == expected
    assert command("build", "--out", "out", "--mpy-cross", "./cross").refused("no program")
    assert command("build", "--out", "out", "--mpy-cross", "absent").refused("absent", "on PATH")


def test_no_module_points_past_its_names_at_whatever_lies_next_in_the_heap():
    padded = []
    for count in range(1, 17):
        source = "".join(f"name_{number} = 0\n" for number in range(count)).encode()
        _, _, _, _, names, constants, *_ = compile_modules({"plain.py": source})["plain.mpy"]
        assert ((names * 2 + 3) // 4 * 4) % 16 or constants
        padded.append(constants)
    assert sum(padded) == 4
