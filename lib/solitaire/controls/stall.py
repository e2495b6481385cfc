"""What a search has found in a game that is going nowhere.

It outlasts the search, so it must refer to none of the search's code.
"""

from engine.game import Game
from solitaire.controls.plan import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from engine.position import Line, Move


class Stall:
    """It stays true however often the stock is turned, so it keeps only the moves of cards."""

    def __init__(self, words: str, game: Game, line: "Line", turns: "Container[Move]") -> None:
        self.words = words
        self._game, self._before, self._turns = game, len(game.moves), turns
        self._checksum = checksum(game.moves, self._before)
        self._way_on = self._of_cards(line)  # empty if none was found

    def holds(self) -> bool:
        """Until the way on has been taken, or left."""
        if checksum(self._game.moves, self._before) != self._checksum:
            return False
        made = self._made()
        return not made or made == self._way_on[:-1][: len(made)]

    def next_move(self) -> "Move | None":
        if not self._way_on:
            return None
        position, move = self._game.position, self._way_on[len(self._made())]
        return move if position.allows(move) else position.legal_moves()[-1]

    def _made(self) -> "list[Move]":
        return self._of_cards(self._game.moves[self._before :])

    def _of_cards(self, line: "Line") -> "list[Move]":
        return [move for move in line if move not in self._turns]
