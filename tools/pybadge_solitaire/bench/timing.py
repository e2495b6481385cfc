"""Turns the steps of a metered board into the waits that a player has."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from pybadge_solitaire.bench.wasm import Step, WasmBoard
from pybadge_solitaire.sim.driver import Driver


def percentile_95(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def total_ms(steps: list[Step]) -> float:
    return sum(step.ms for step in steps)


def waits(steps: list[Step]) -> Iterator[list[Step]]:
    """The steps, in runs during which no press is taken."""
    start = 0
    for end, step in enumerate(steps, 1):
        if not step.loading:
            yield steps[start:end]
            start = end


class TimingDriver(Driver):
    """Keeps the steps of the last press."""

    def __init__(self, board: WasmBoard) -> None:
        super().__init__(board)
        self.board = board
        self.last: list[Step] = []
        self._pressed_at = 0

    def press(self, button: str, hold_ms: int = 0) -> None:
        self.get_ready(button)
        self._pressed_at = len(self.board.steps)
        self.tap(button, hold_ms)
        self.last = self.since_press()

    def since_press(self) -> list[Step]:
        return self.board.steps[self._pressed_at :]

    def answer_ms(self) -> float:
        """From the last press to its finished frame, through any loading."""
        return total_ms(next(waits(self.last)))

    @contextmanager
    def recording(self) -> Iterator[list[Step]]:
        steps: list[Step] = []
        first = len(self.board.steps)
        yield steps
        steps += self.board.steps[first:]
