"""The cost of doing nothing."""

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, short_round, tour
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver


def idling(files: Files, kind: Kind) -> Figures:
    """A pause on every screen, late in a game; then six minutes left alone at the table."""
    deal, moves = greedy_play(kind, 2)
    costs = []
    with WasmBoard(files) as board:
        driver = Driver(board.power_on())
        for screens in (tour, short_round):
            driver.begin(kind, deal).play(moves[:-6])
            for _ in screens(driver):
                board.settle(probe.SAVING)
                costs.append(board.cost_of(100))
        driver.begin(kind, deal)
        board.settle(probe.SAVING)
        for _ in range(36):
            board.skip(10_000)
            costs.append(board.cost_of(50))
        return {
            "resident_bytes": board.heap()[1],
            "idle_bytes": max(allocated for allocated, _ in costs),
            "idle_pixels": max(pixels for _, pixels in costs),
        }
