"""The waits at the table, and for the start."""

import random
from collections import defaultdict

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, long_play, winning_plays
from pybadge_solitaire.bench.timing import TimingDriver, percentile_95, total_ms
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver


def play(files: Files, kind: Kind, animated: bool) -> Figures:
    """Whole games, won and lost, with the cursor sent about between moves."""
    plays = [*winning_plays(kind, 2), greedy_play(kind, 101), long_play(kind, 102)]
    longest = max(plays, key=lambda play: len(play[1]))
    chance = random.Random(1)
    times: dict[str, list[float]] = defaultdict(list)
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on(metered=True))
        driver.begin()
        if not animated:
            driver.choose("Settings")
            driver.choose("Animation")
            driver.press("START")
        for deal, moves in plays:
            driver.begin(kind, deal)
            for move in moves:
                driver.press(chance.choice(("LEFT", "RIGHT", "LEFT", "RIGHT", "UP", "DOWN")))
                times["cursor_ms"].append(driver.answer_ms())
                driver.make_move(move)
                times["move_ms"].append(driver.answer_ms())
                frames = [step.ms for step in driver.since_press() if not step.saves]
                times["frame_ms"].append(max(frames))
        driver.begin(kind, longest[0]).play(longest[1][:-2])
        board.settle(probe.SAVING)  # so that the next save comes in a step of its own
        driver.make_move(longest[1][-2])
        with driver.recording() as steps:
            board.settle(probe.SAVING)
        times["save_ms"] = [step.ms for step in steps if step.saves]
        save = {SAVE_NAME: (board.drive / SAVE_NAME).read_bytes()}
        for _ in range(len(longest[1]) // 3):
            driver.press("SELECT")
            times["undo_ms"].append(driver.answer_ms())
        resident = board.heap()[1]
    with WasmBoard(files | save) as board:
        board.power_on(metered=True).settle(probe.LOADING)
        times["start_ms"] = [total_ms(board.steps)]
    figures = {name: percentile_95(values) for name, values in times.items()}
    figures["press_on_save_ms"] = figures["save_ms"] + figures["move_ms"]
    return figures | {"resident_bytes": resident}


class _HastyDriver(TimingDriver):
    """Follows each move with a direction, as soon as the move's first frame is drawn."""

    def __init__(self, board: WasmBoard) -> None:
        super().__init__(board)
        self.times: list[float] = []

    def press(self, button: str, hold_ms: int = 0) -> None:
        before = self.board.look()["moves"]
        self._tap(button)
        if self.board.look()["moves"] != before:
            self._tap("LEFT")
            self.times.append(self.answer_ms())

    def _tap(self, button: str) -> None:
        with self.recording() as self.last:
            self.board.set_button(button, True)
            self.board.set_button(button, False)
            self.board.run(probe.STEP_MS)
            self.board.settle(probe.LOADING)


def interruptions(files: Files, kind: Kind) -> Figures:
    """A game in which every move's animation is cut short."""
    deal, moves = greedy_play(kind, 101)
    with WasmBoard(files) as board:
        Driver(board.power_on()).begin(kind, deal).play(moves[:1])
        board.settle(probe.SAVING)
        board.meter(True)
        driver = _HastyDriver(board)
        driver.play(moves[1:])
    return {"interrupt_ms": percentile_95(driver.times)}
