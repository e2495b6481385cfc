"""Runs pybadge-solitaire from a checkout, with nothing installed but Python.

    python3 tools/run.py play      any command of pybadge-solitaire; --help lists them
    python3 tools/run.py test      the tests; further arguments go to pytest, such as --browser

The first run makes a virtual environment in .venv, and a later one remakes it if it is damaged.
"""

import csv
import errno
import hashlib
import os
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PACKAGES = VENV / "packages.txt"
LOCK = VENV / "lock"


def records() -> "dict[str, Path]":
    """Each installed package's list of its files."""
    site = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    return {path.name.split("-")[0]: path / "RECORD" for path in VENV.glob(f"{site}/*.dist-info")}


def is_whole() -> bool:
    """Whether its Python runs and sees the project, and all that was installed is still there."""
    installed = records()
    try:
        if PACKAGES.exists() and not set(PACKAGES.read_text().split()) <= set(installed):
            return False
        for record in installed.values():
            site = str(record.parents[1])
            for name, *_ in filter(None, csv.reader(record.read_text("utf-8").splitlines())):
                if not name.endswith(".pyc") and not os.path.exists(os.path.join(site, name)):
                    return False
        check = "import importlib.util as u; assert u.find_spec('pybadge_solitaire')"
        result = subprocess.run([str(PROGRAMS / "python"), "-I", "-c", check], capture_output=True)
    except (OSError, ValueError):
        return False
    return not result.returncode


def make_environment() -> None:
    for path in set(VENV.iterdir()) - {LOCK}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):  # Debian's venv exits if it has no pip
        sys.exit(f"Cannot put pip in {VENV}. On Debian or Ubuntu, install python3-venv.")
    except ValueError as error:
        sys.exit(f"Cannot make {VENV} ({error}). Remove what is in its place.")


def take_lock(descriptor: int) -> bool:
    """False if another run has it. It is freed when the file is closed, or that run is killed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def installed_extras(done: Path) -> "list[str]":
    is_sound = done.exists() and PACKAGES.exists() and is_whole()
    return done.read_text(errors="replace").split() if is_sound else []


def set_up(extra: str) -> None:
    """Install the project and an extra, unless that was done here for this pyproject.toml."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    done = VENV / f"installed-{wanted[:16]}"
    if extra in installed_extras(done):
        return
    VENV.mkdir(exist_ok=True)
    with LOCK.open("a") as lock:
        if not take_lock(lock.fileno()):
            print(f"Waiting for another run to set up {VENV} ...", file=sys.stderr)
            while not take_lock(lock.fileno()):
                time.sleep(0.2)
        extras = installed_extras(done)
        if extra not in extras:
            install(extra, extras, done)


def install(extra: str, extras: "list[str]", done: Path) -> None:
    print(f"Setting up {VENV} (once; it takes a minute) ...", file=sys.stderr)
    if not extras:
        make_environment()
    target = "." if extra == "run" else f".[{extra}]"
    pip = [str(PROGRAMS / "python"), "-I", "-m", "pip", "--disable-pip-version-check", "install"]
    result = subprocess.run(
        [*pip, "-q", "-e", target], cwd=ROOT, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        sys.exit(f"{result.stderr}pip could not install the dependencies; its messages are above.")
    PACKAGES.write_text("\n".join(sorted(records())))
    done.write_text(" ".join({*extras, "run", extra}))


def prepare(extra: str) -> None:
    try:
        set_up(extra)
    except FileExistsError:
        sys.exit(f"Cannot make {VENV}. Remove what is in its place.")
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            sys.exit(
                f"Cannot write to {VENV}: it or the checkout is read-only, or in use."
                " Copy the checkout to a folder of your own, and run it there."
            )
        sys.exit(f"Cannot set up {VENV}: {error}")


def main(arguments: "list[str]") -> int:
    if sys.platform == "linux" and any(word.startswith("--firmware") for word in arguments):
        prepare("emulator")
    if arguments[:1] == ["test"]:
        prepare("test")
        if "--browser" in arguments:
            prepare("browser")
        command = [str(PROGRAMS / "pytest"), "-n", "auto", "--dist", "worksteal", *arguments[1:]]
        return subprocess.call(command, cwd=ROOT)
    prepare("run")
    command = [str(PROGRAMS / "pybadge-solitaire"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("pybadge-solitaire needs Python 3.10 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot run the programs in {PROGRAMS} ({error}). Remove {VENV} and try again.")
