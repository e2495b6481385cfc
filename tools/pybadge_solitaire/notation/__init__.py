"""Moves and positions as text. Each game has a module here with a class `Moves`."""

from collections.abc import Iterable
from typing import Any

from engine.game import Game
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import tidy

UNDO = "undo"


def _canonical(word: str) -> list[str]:
    return sorted(tidy(word).split("+"))


class Notation:
    def word(self, position: Any, move: int) -> str:
        """A legal move as text."""
        raise NotImplementedError

    def why_not(self, position: Any, word: str) -> str:
        """Why a word, in capitals, is no legal move."""
        return "it is not a legal move here"

    def picture(self, position: Any) -> str:
        raise NotImplementedError

    def fields(self, position: Any) -> dict[str, object]:
        """What this game adds to the JSON of a position."""
        return {}

    def parse(self, game: Game, word: str) -> int | None:
        """The legal move that a word names, or None for a legal undo."""
        position = game.position
        for move in position.legal_moves():
            if _canonical(self.word(position, move)) == _canonical(word):
                return move
        if position.won():
            raise UserError("the game is already won")
        if word.lower() != UNDO:
            raise UserError(self.why_not(position, tidy(word)))
        if not game.can_undo():
            raise UserError("there is nothing to undo")
        return None

    def words(self, position: Any, line: Iterable[int]) -> list[str]:
        """A line of moves as text. The position is played forward to its end."""
        words = []
        for move in line:
            words.append(self.word(position, move))
            position.apply(move)
        return words
