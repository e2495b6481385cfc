"""Where the board's own files are: inside the installed package, or else in the checkout."""

from pathlib import Path

from pybadge_solitaire.host.errors import UserError

_PACKAGE = Path(__file__).resolve().parents[1]
IS_CHECKOUT = not (_PACKAGE / "_board").is_dir()
BOARD_ROOT = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "_board"


def checkout() -> Path:
    """For the commands that rewrite the project's own files."""
    if not IS_CHECKOUT:
        raise UserError("this command rewrites the project's files: run it from a git checkout")
    return BOARD_ROOT
