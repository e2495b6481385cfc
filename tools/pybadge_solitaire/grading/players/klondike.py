"""A player of Klondike, one card at a time or three."""

from random import Random

from engine.klondike import FOUNDATIONS, KINGS, REDEAL, STOCK, TURN, WASTE, Rules, card_of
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
        self._room = [-1] * 26  # by rank and colour, the first column that takes such a card

    def choose(self) -> int | None:
        piles = self.position.piles
        moves = [] if self._turned else self._column_moves()
        if piles[WASTE]:
            self._add_waste_moves(moves)
        self._turned = not moves
        if moves:
            self._hopeful = True
            return self.pick(moves)
        if piles[STOCK]:
            return TURN
        hopeful, self._hopeful = self._hopeful, False
        return REDEAL if hopeful and piles[WASTE] else None

    def worth(self, move: int) -> float:
        position, card = self.position, card_of(move)
        source = position.where[card]
        home = move < KINGS and not move & 3
        if home and card < 8:  # aces and twos are of no use anywhere else
            return 9
        if source == WASTE:
            return 1.2 if home else 1.0
        pile, hidden = position.piles[source], position.hidden[source]
        if hidden and pile[hidden] == card:
            return 1.6 + 0.2 * hidden
        # A shuffle comes last, or a run could go to and fro between twins.
        return 1.0 if home else 0.0

    def _is_next(self, card: int) -> bool:
        return len(self.position.piles[FOUNDATIONS + (card & 3)]) == card >> 2

    def _add_waste_moves(self, moves: list[int]) -> None:
        card, before = self.position.piles[WASTE][-1], len(moves)
        if self._is_next(card):
            moves.append(card * 4)
        self._add_build(moves, card)
        if len(moves) > before and self.slips():
            self._hopeful = True
            del moves[before:]

    def _column_moves(self) -> list[int]:
        self._find_room()
        moves = []
        for column in range(7):
            pile, hidden = self.position.piles[column], self.position.hidden[column]
            if not pile:
                continue
            if self._is_next(pile[-1]):
                moves.append(pile[-1] * 4)
            if hidden or pile[0] < 48:
                self._add_build(moves, pile[hidden])
            for at in range(hidden + 1, len(pile)):
                if self._is_next(pile[at - 1]):
                    self._add_build(moves, pile[at])
        return moves

    def _find_room(self) -> None:
        room = self._room = [-1] * 26
        for column in range(6, -1, -1):
            pile = self.position.piles[column]
            if not pile:
                room[24] = room[25] = column
            elif pile[-1] > 3:
                room[_sort(pile[-1]) - 2 ^ 1] = column

    def _add_build(self, moves: list[int], card: int) -> None:
        column = self._room[_sort(card)]
        if column < 0:
            return
        if card >= 48:
            moves.append(KINGS + (card & 3) * 8 + column)
        else:
            moves.append(card * 4 + 1 + (self.position.piles[column][-1] >> 1 & 1))


def _sort(card: int) -> int:
    """Its rank * 2, + 1 if it is red."""
    return (card >> 2) * 2 + ((card ^ card >> 1) & 1)
