"""Runs the engine's solvers to their end, as a PC can."""

from collections import deque
from collections.abc import Iterator

from engine.game import Game
from engine.solvers.search import Search
from pybadge_solitaire.games import Kind


def finish(steps: Iterator[None]) -> None:
    deque(steps, maxlen=0)


def solve(kind: Kind, game: Game, goal: str = "win", max_nodes: int | None = None) -> Search:
    search = kind.solver(game, slots=kind.solver.PC_SLOTS)
    finish(search.prove(max_nodes or search.PC_LIMIT, goal))
    return search


def board_search(kind: Kind, deal: int) -> Search:
    """The search for a win that a board's first hint makes, with the board's table and limit."""
    search = kind.solver(Game(kind.rules, deal))
    finish(search.prove(search.HINT_LIMIT))
    return search
