"""tools/run.py, in a checkout of its own, with a pip that needs no network."""

import errno
import importlib.util
import os
import shutil
import threading
import venv
from concurrent.futures import ThreadPoolExecutor
from time import sleep
from types import SimpleNamespace

import pytest

from rig import ROOT

PIP = """
from pathlib import Path
site = Path(__file__).parent
for name in ("pybadge_solitaire", "part"):
    (site / f"{name}.py").touch()
    (site / f"{name}-1.dist-info").mkdir(exist_ok=True)
    (site / f"{name}-1.dist-info/RECORD").write_text(f"{name}.py,,\\n{name}.pyc,,\\n")
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "tools").mkdir()
    (tmp_path / "pyproject.toml").touch()
    copy = shutil.copy(ROOT / "tools/run.py", tmp_path / "tools")
    spec = importlib.util.spec_from_file_location("run", copy)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    create, module.made = venv.create, 0

    def create_offline(folder, **options):
        create(folder, **options | {"with_pip": False})
        module.site = next(folder.rglob("site-packages"))
        (module.site / "pip.py").write_text(PIP)
        module.made += 1

    monkeypatch.setattr(venv, "create", create_offline)
    return module


@pytest.mark.parametrize("lost", ["python*", "pyvenv.cfg", "part.py", "part*", "RECORD"])
def test_a_damaged_environment_is_rebuilt_once(run, lost):
    run.set_up("run")
    run.set_up("test")
    assert run.made == 1
    for path in list((run.PROGRAMS if lost == "python*" else run.VENV).rglob(lost)):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    run.set_up("run")
    run.set_up("run")
    assert run.made == 2 and (run.site / "part.py").exists()


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.EACCES, "read-only"), (errno.EROFS, "read-only"), (errno.ENOSPC, "No space")],
)
def test_an_unwritable_checkout_is_not_blamed_on_python(run, monkeypatch, code, cause):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(venv, "create", refuse)
    with pytest.raises(SystemExit, match=cause) as stop:
        run.main(["--version"])
    assert "python3-venv" not in str(stop.value)


@pytest.mark.parametrize("first_fails", [False, True])
def test_a_second_first_run_waits_for_the_first(run, monkeypatch, capsys, first_fails):
    create, begun, met = venv.create, threading.Event(), threading.Event()

    def create_slowly(folder, **options):
        if begun.is_set():
            met.set()
        else:
            begun.set()
            assert met.wait(60)
            if first_fails:
                raise KeyboardInterrupt
        create(folder, **options)

    monkeypatch.setattr(venv, "create", create_slowly)
    monkeypatch.setattr(run, "time", SimpleNamespace(sleep=lambda _: met.set() or sleep(0.01)))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run.prepare, "run")
        assert begun.wait(60)
        run.prepare("run")
    assert bool(first.exception()) == first_fails
    assert run.made == 1 and run.is_whole()
    assert capsys.readouterr().err.count("Waiting for another run") == 1


def test_a_file_in_the_way_is_named_and_kept(run):
    run.VENV.write_text("mine")
    with pytest.raises(SystemExit, match="Remove what is in its place"):
        run.prepare("run")
    assert run.VENV.read_text() == "mine"
