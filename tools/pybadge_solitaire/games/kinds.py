"""The games, by the names that the command gives them."""

import importlib
from dataclasses import dataclass

from engine.cards import LAST_DEAL
from engine.game import Game
from engine.games import GAMES
from engine.position import Position
from engine.solvers.search import Search
from engine.waiting import StoredGame
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation import Notation
from solitaire.controls.layout import Layout


@dataclass(frozen=True)
class Kind:
    index: int
    stem: str  # of its rules pages and its book
    title: str
    module: str
    rules_name: str

    @property
    def name(self) -> str:
        return self.stem.replace("_", "-")

    @property
    def rules(self) -> type[Position]:
        module = importlib.import_module(f"engine.{self.module}")
        rules: type[Position] = getattr(module, self.rules_name)
        return rules

    @property
    def notation(self) -> Notation:
        module = importlib.import_module(f"pybadge_solitaire.notation.{self.module}")
        notation: Notation = module.Moves()
        return notation

    @property
    def table(self) -> type[Layout]:
        table: type[Layout] = importlib.import_module(f"solitaire.games.{self.module}").Table
        return table

    @property
    def has_solver(self) -> bool:
        return bool(self.table.SOLVER)

    @property
    def solver(self) -> type[Search]:
        if not self.has_solver:
            raise UserError(f"{self.name} has no solver")
        module = importlib.import_module(f"engine.solvers.{self.table.SOLVER}")
        solver: type[Search] = module.Solver
        return solver


KINDS = [Kind(index, *line) for index, line in enumerate(GAMES)]


def kind_named(name: str) -> Kind:
    for kind in KINDS:
        if kind.name == name:
            return kind
    raise UserError(f"unknown game {name!r}: choose from {', '.join(kind.name for kind in KINDS)}")


def replayed(stored: StoredGame) -> Game | None:
    """None if the rules reject it."""
    for _ in stored.replay(lambda index: KINDS[index].rules):
        pass
    return stored.game


def deal_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and 1 <= int(text) <= LAST_DEAL):
        raise UserError(f"deal {text!r} is not a number from 1 to {LAST_DEAL}")
    return int(text)
