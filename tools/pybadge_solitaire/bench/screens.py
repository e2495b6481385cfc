"""The waits for each change of screen, page or game, and the cost of doing nothing."""

from collections.abc import Callable

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, short_round, tour
from pybadge_solitaire.bench.timing import TimingDriver, total_ms, waits
from pybadge_solitaire.bench.wasm import Step, WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver


class _PatientDriver(TimingDriver):
    """Lets everything finish before each press, and keeps the longest answers."""

    def __init__(self, board: WasmBoard) -> None:
        super().__init__(board)
        self.changes: list[tuple[float, str, str]] = []  # ms, field, what was pressed

    def press(self, button: str, hold_ms: int = 0) -> None:
        self.board.settle(probe.SAVING)
        seen = self.board.look()
        super().press(button, hold_ms)
        in_play = seen["screen"] == "table" and not seen["ended"]
        field = "menu_ms" if in_play and button == "START" else "screen_ms"
        place = seen["items"][seen["item"]] if seen.get("items") else seen["screen"]
        self.changes.append((self.answer_ms(), field, f"{button} on {place}"))

    def agree_to_leave(self) -> None:
        self.agree_to()
        if self.board.look()["moves"]:
            raise RuntimeError("the game in hand was not left")


def screens(files: Files, kind: Kind, report: Callable[[str], object] | None = None) -> Figures:
    """Every screen, late in a game; leaving that game; and six minutes left alone.

    `report` is told the slowest changes, one by one.
    """
    idle: list[Step] = []
    deal, moves = greedy_play(kind, 2)
    with WasmBoard(files) as board:
        driver = _PatientDriver(board.power_on(metered=True))

        def late_in_a_game() -> None:
            Driver(board).begin(kind, deal).play(moves[:-6])
            board.settle(probe.SAVING)

        def rest(milliseconds: int) -> None:
            with driver.recording() as steps:
                board.run(milliseconds)
            idle.extend(steps)

        driver.begin()
        board.settle(probe.SAVING)
        late_in_a_game()
        making = [run for run in waits(board.steps) if any(step.saves for step in run)]
        for _ in tour(driver):
            board.settle(probe.SAVING)
            rest(100)
        late_in_a_game()
        driver.press("START")
        driver.press("B")
        driver.choose("New deal")
        driver.agree_to_leave()
        late_in_a_game()
        driver.choose("Switch game")
        driver.press("A")
        driver.agree_to_leave()
        late_in_a_game()
        for _ in short_round(driver):
            board.settle(probe.SAVING)
            rest(100)
        Driver(board).begin(kind, deal).play(moves)
        for button in ("START", "B", "SELECT"):  # the ways out of a result
            driver.press(button)
        driver.begin(kind, deal)
        board.settle(probe.SAVING)
        for _ in range(36):
            board.skip(10_000)
            rest(50)
        figures: Figures = {
            "resident_bytes": board.heap()[1],
            "idle_bytes": max(step.garbage for step in idle),
            "idle_pixels": max(step.pixels for step in idle),
            "save_file_ms": max(map(total_ms, making)),
        }
    for ms, field, _ in driver.changes:
        figures[field] = max(ms, figures.get(field, 0))
    if report:
        slowest = {press: ms for ms, _, press in sorted(driver.changes)}
        for press in sorted(slowest, key=slowest.__getitem__, reverse=True)[:20]:
            report(f"{slowest[press]:7.1f} ms  {press}")
    return figures
