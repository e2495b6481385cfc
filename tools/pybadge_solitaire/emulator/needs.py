"""What the emulator needs of this computer, beyond what the rest of the project does."""

import importlib.util
import os
import shutil
import sys

from pybadge_solitaire.host.errors import UserError


def compiler() -> str:
    return os.environ.get("CC", "cc")


def require_emulator() -> None:
    if sys.platform != "linux":
        raise UserError("the emulator runs only on Linux")
    if not all(importlib.util.find_spec(name) for name in ("unicorn", "elftools")):
        raise UserError('the emulator is not installed: in the checkout, pip install ".[emulator]"')
    if not shutil.which(compiler()):
        raise UserError(
            f"the emulator needs a C compiler, and there is no {compiler()}: install gcc"
        )
    if not shutil.which("mcopy"):
        raise UserError("the emulator needs mcopy to fill its drive: install mtools")
