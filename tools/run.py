"""Runs pybadge-solitaire from a checkout, with nothing installed but Python.

    python3 tools/run.py play      any command of pybadge-solitaire; --help lists them
    python3 tools/run.py test      the tests; further arguments go to pytest

The first run makes a virtual environment in .venv.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def set_up(extra: str) -> None:
    """Install the project and an extra, unless that was done here for this pyproject.toml."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    done = VENV / f"installed-{wanted[:16]}"
    extras = done.read_text().split() if done.exists() else []
    if extra in extras:
        return
    print(f"Setting up {VENV} (once; it takes a minute) ...", file=sys.stderr)
    try:
        if not extras:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        sys.exit(f"Cannot make {VENV} ({error}). On Debian or Ubuntu, install python3-venv.")
    target = "." if extra == "run" else f".[{extra}]"
    pip = [str(PROGRAMS / "python"), "-I", "-m", "pip", "--disable-pip-version-check", "install"]
    result = subprocess.run([*pip, "-q", "-e", target], cwd=ROOT, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{result.stderr}pip could not install the dependencies; its messages are above.")
    done.write_text(" ".join({*extras, "run", extra}))


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        set_up("test")
        command = [str(PROGRAMS / "pytest"), "-n", "auto", *arguments[1:]]
        return subprocess.call(command, cwd=ROOT)
    set_up("run")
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
