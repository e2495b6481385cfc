"""A player of Klondike, one card at a time or three."""

from itertools import pairwise
from random import Random

from engine.cards import ACE, KING, PACK, rank
from engine.columns import of_rank
from engine.klondike import Rules
from engine.klondike_moves import REDEAL, TURN, WASTE, goes_home, moved_card, onto, to_gap, to_home
from pybadge_solitaire.grading.model import Model


class Player(Model[Rules]):
    """Turns cards up before all else, and gives up after a pass in which it finds nothing.

    It finds its own moves, since the rules rank theirs by where the hidden kings lie.
    """

    SLIP = 0.1  # of the waste's card only, which comes round again

    def __init__(self, position: Rules, chance: Random) -> None:
        super().__init__(position, chance)
        self._hopeful = True  # whether it has had a move since the last redeal
        self._turned = False  # if so, the columns are as they were and have no move
        self._room: dict[int, int] = {}  # by card, the first column that takes it
        self._builders = [list(position.builders(top)) for top in range(PACK)]

    def choose(self) -> int | None:
        position = self.position
        moves = [] if self._turned else self._column_moves()
        if position.waste:
            moves += self._waste_moves()
        self._turned = not moves
        if moves:
            self._hopeful = True
            return self.pick(moves)
        if position.stock:
            return TURN
        hopeful, self._hopeful = self._hopeful, False
        return REDEAL if hopeful and position.waste else None

    def worth(self, move: int) -> float:
        position, card, home = self.position, moved_card(move), goes_home(move)
        source = position.where[card]
        if home and rank(card) <= ACE + 1:  # aces and twos are of no use anywhere else
            return 9
        if source == WASTE:
            return 1.2 if home else 1.0
        if position.turns_up(card):
            return 1.6 + 0.2 * position.hidden[source]
        # A shuffle comes last, or a run could go to and fro between twins.
        return 1.0 if home else 0.0

    def _waste_moves(self) -> list[int]:
        card = self.position.waste[-1]
        moves = [to_home(card)] if self.position.is_next(card) else []
        moves += self._builds(card)
        if moves and self.slips():
            self._hopeful = True
            return []
        return moves

    def _column_moves(self) -> list[int]:
        position, moves = self.position, []
        self._find_room()
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            if not column:
                continue
            if position.is_next(column[-1]):
                moves.append(to_home(column[-1]))
            if hidden or rank(column[0]) != KING:
                moves += self._builds(column[hidden])
            for under, card in pairwise(column[hidden:]):
                if card in self._room and position.is_next(under):
                    moves += self._builds(card)
        return moves

    def _find_room(self) -> None:
        self._room = {}
        for number, column in enumerate(self.position.columns):
            for card in self._builders[column[-1]] if column else of_rank(KING):
                self._room.setdefault(card, number)

    def _builds(self, card: int) -> list[int]:
        """Its move to the first column that takes it, if one does."""
        if card not in self._room:
            return []
        number = self._room[card]
        column = self.position.columns[number]
        return [onto(card, column[-1]) if column else to_gap(card, number)]
