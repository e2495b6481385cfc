"""Runs the program under a loop that tells of each step, by a spare pin. That needs no symbols."""

from dataclasses import dataclass

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.emulator.board import Board
from pybadge_solitaire.emulator.core import CYCLES_PER_MS
from pybadge_solitaire.emulator.drive import board_with
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.games.kinds import KINDS

KILOBYTE = 1024

# The firmware runs code.txt in place of code.py. A bytearray's header takes 16 bytes. The ballast
# comes after code.py has left its gap, or the drive would get no cache and the heap 4 KB more.
_LOOP = """
import board, digitalio, gc
pin = digitalio.DigitalInOut(board.D12)
pin.switch_to_output()
from code import app
ballast = [bytearray({piece}) for _ in range({pieces})]
began, turn, collected = app.now, 0, 0
while True:
    pin.value = app.failures
    app.step()
    if {collects} and not app.loading and collected != app.session.buttons.pressed_at:
        collected = app.session.buttons.pressed_at
        gc.collect()
    if {turn_ms} and not app.loading and (app.now - began) % 0x20000000 > turn * {turn_ms}:
        app.start_game(turn % {games})
        turn += 1
"""


@dataclass(frozen=True)
class Step:
    began: float  # as Board.now
    ended: float
    pixels: int
    writes: bool  # to the drive or the nvm

    @property
    def ms(self) -> float:
        return self.ended - self.began


class Watched:
    """A board, not yet switched on, and the steps that it takes."""

    def __init__(
        self,
        firmware: Firmware,
        files: Files,
        ballast_kb: int = 0,
        turn_ms: int = 0,
        seed: int = 1,
        collects: bool = False,
    ) -> None:
        """With `turn_ms`, each game in turn is started, and has that long.

        If it `collects`, it does so after each press, which shows what every screen keeps.
        """
        loop = _LOOP.format(
            piece=KILOBYTE - 16,
            pieces=ballast_kb,
            turn_ms=turn_ms,
            games=len(KINDS),
            collects=collects,
        )
        self.board: Board = board_with(firmware, files | {"code.txt": loop.encode()}, seed)
        self.board.on_d12 = self._note
        self.steps: list[Step] = []  # the first is code.py's own start
        self.has_failed = False  # the program has met an exception
        self._last: tuple[float, int, int] | None = None

    def since_press(self) -> list[Step]:
        """From the step that took the last press."""
        # A step reads the keys a moment after it begins.
        return [step for step in self.steps if step.began > self.pressed_at() - 1]

    def pressed_at(self) -> float:
        """When the firmware's scan found it."""
        return float(self.board.count.keys_seen_at / CYCLES_PER_MS)

    def _note(self, high: bool) -> None:
        count, now = self.board.count, self.board.now
        writes = count.flash_erases + count.flash_programs + count.nvm_erases + count.nvm_programs
        if self._last:
            began, pixels, written = self._last
            self.steps.append(Step(began, now, count.pixels - pixels, writes > written))
        self._last = now, count.pixels, writes
        self.has_failed |= high
