"""Moves and positions as text. Each game has a module here with a class `Moves`."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.game import Game
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import tidy

UNDO = "undo"


def _canonical(word: str) -> list[str]:
    return sorted(tidy(word).split("+"))


class TableForm(NamedTuple):
    """A deal as other solvers write it. A pile is given as its cards' places in the deck."""

    name: str
    columns: Sequence[Sequence[int]]  # from the left, each from its deepest card
    others: Sequence[Sequence[int]] = ()  # on any line, and so known by their sizes
    like_rows: bool = False  # whether rows in dealing order may have the same lengths

    def deck(self, piles: list[bytes]) -> bytes:
        """The deck that is dealt as these piles; none if they have another shape."""
        others = {len(places): places for places in self.others}
        columns = iter(self.columns)
        dealt: dict[int, int] = {}
        for pile in piles:
            places = others.pop(len(pile), None) or next(columns, ())
            if len(places) != len(pile):
                return b""
            dealt.update(zip(places, pile, strict=True))
        size = sum(map(len, (*self.columns, *self.others)))
        return bytes(dealt[place] for place in range(size)) if len(dealt) == size else b""

    def row_ends(self) -> list[int]:
        """How many cards are out as each row is finished, and then each other pile."""
        column_of = {place: at for at, column in enumerate(self.columns) for place in column}
        ends, row = {max(places) + 1 for places in (column_of, *self.others)}, set[int]()
        for place in sorted(column_of):
            if column_of[place] in row:
                ends.add(place)
                row.clear()
            row.add(column_of[place])
        return sorted(ends)


class Notation:
    def word(self, position: Any, move: int) -> str:
        """A legal move as text."""
        raise NotImplementedError

    def why_not(self, position: Any, word: str) -> str:
        """Why a word, in capitals, is no legal move."""
        return "it is not a legal move here"

    def picture(self, position: Any) -> str:
        """The cards as they lie, for a game that shows them."""
        return ""

    def fields(self, position: Any) -> dict[str, object]:
        """What this game adds to the JSON of a position."""
        return {}

    def table_form(self, rules: Any) -> TableForm | None:
        """How a file may give a deal of these rules, other than in dealing order."""
        return None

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

    def play(self, game: Game, words: Iterable[str]) -> None:
        """Make the moves of a command line, where one argument may hold several."""
        for number, word in enumerate(" ".join(words).split(), 1):
            try:
                move = self.parse(game, word)
            except UserError as error:
                raise UserError(f"move {number} ({word}) is illegal: {error}") from None
            if move is None:
                game.undo()
            else:
                game.play(move)

    def words(self, position: Any, line: Iterable[int]) -> list[str]:
        """A line of moves as text. The position is played forward to its end."""
        words = []
        for move in line:
            words.append(self.word(position, move))
            position.apply(move)
        return words
