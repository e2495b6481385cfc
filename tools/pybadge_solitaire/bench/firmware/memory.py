"""How much memory the program can spare, and with symbols, how much it uses."""

from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.emulator.board import CrashError
from pybadge_solitaire.emulator.console import failures
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.emulator.heap import Fullest, PythonStack
from pybadge_solitaire.emulator.random_presses import Trial
from pybadge_solitaire.emulator.watched import KILOBYTE

_MOST_BALLAST_KB = 24
_GRAIN_KB = 2


def _trial(firmware: Firmware, presses: int, ballast_kb: int, collects: bool = False) -> Trial:
    files = drive_files() | {SAVE_NAME: BLANK}
    return Trial(firmware, files, presses, ballast_kb, collects=collects)


def margin(firmware: Firmware, presses: int) -> dict[str, float]:
    """The most ballast that is survived. It works downwards, as most failures come early."""
    for ballast_kb in range(_MOST_BALLAST_KB, -1, -_GRAIN_KB):
        trial = _trial(firmware, presses, ballast_kb)
        trial.board.boot()
        if trial.survives():
            return {"margin_bytes": ballast_kb * KILOBYTE}
    raise _failure(trial)


def heap_and_stack(firmware: Firmware, presses: int) -> dict[str, float]:
    trial = _trial(firmware, presses, 0, collects=True)
    board = trial.board
    heap, stack = Fullest(board), PythonStack(board)
    board.boot()
    if not trial.survives():
        raise _failure(trial)
    return {"heap_bytes": heap.used, "stack_bytes": stack.deepest}


def _failure(trial: Trial) -> CrashError:
    console = "\n".join(failures(trial.board.console))
    return CrashError(f"with no ballast, it failed at random press {trial.made + 1}\n{console}")
