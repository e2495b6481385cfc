"""The PC side of pybadge-solitaire. Internal: use the command, or the engine's public calls."""

import sys

from pybadge_solitaire.host.paths import BOARD_ROOT

# Appended, never inserted: the board's code.py must not hide the standard library's `code`.
sys.path += [path for path in (str(BOARD_ROOT), str(BOARD_ROOT / "lib")) if path not in sys.path]
