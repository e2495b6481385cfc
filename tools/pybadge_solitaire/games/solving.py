"""Runs the engine's solvers to their end, as a PC can."""

from collections.abc import Iterator
from typing import Any

from engine.game import Game
from engine.solvers.search import Search
from engine.solvers.spider import solver as spider
from engine.verdicts import WINNABLE
from pybadge_solitaire.games.best_score import BestScore
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.games.spider_solver import SpiderSolver
from solitaire.controls.advice import begin, weigh
from solitaire.controls.plan import Plan

# The searches that no board makes: by game and goal, or in place of a board's solver.
_PC_SOLVERS: dict[tuple[str, str], type[Search]] = {("pyramid", "score"): BestScore}
_THOROUGH: dict[type[Search], type[Search]] = {spider.Solver: SpiderSolver}


def finish(steps: Iterator[None]) -> Any:
    """Run to the end, for a caller that can wait, and return what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def goals(kind: Kind) -> tuple[str, ...]:
    return kind.solver.GOALS + tuple(goal for name, goal in _PC_SOLVERS if name == kind.name)


def solve(kind: Kind, game: Game, goal: str = "win", max_nodes: int | None = None) -> Search:
    solver = _PC_SOLVERS.get((kind.name, goal)) or _THOROUGH.get(kind.solver, kind.solver)
    search = solver(game, slots=solver.PC_SLOTS)
    finish(search.prove(max_nodes or search.PC_LIMIT, goal))
    return search


def followed_hints(kind: Kind, deal: int) -> Game:
    """The game of a player who makes every move that a board's hints show."""
    game, plan = Game(kind.rules, deal), Plan()
    while not game.position.stuck():
        if plan.stale(game) or not plan.ahead(game):
            search = begin(kind.solver, game, plan, _may_win(kind, game))
            finish(search.advise())
            plan = finish(weigh(search, plan))
        if not plan.ahead(game):
            break
        game.play(plan.ahead(game)[0])
    return game


def _may_win(kind: Kind, game: Game) -> bool:
    """What the book says, which is nothing once a card has moved."""
    return bool(game.moves) or board_search(kind, game.deal or 0).verdict == WINNABLE


def board_search(kind: Kind, deal: int) -> Search:
    """The search for a win that a board's first hint makes, with the board's table and limit."""
    search = kind.solver(Game(kind.rules, deal))
    finish(search.prove(search.HINT_LIMIT))
    return search
