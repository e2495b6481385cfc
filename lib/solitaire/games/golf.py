"""The table of Golf and TriPeaks."""

from engine import const
from engine.cards import NO_CARD
from engine.golf import TURN, Rules
from engine.player import Player
from solitaire.controls.layout import Figure, Layout
from solitaire.scene import (
    EMPTY,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    LOUD,
    PLAIN,
    QUIET,
    Pile,
    column,
    heap,
    spread,
    stock,
    top_of,
)
from solitaire.words import name, rank_name

_WASTE = top_of(1)
_COLUMNS = const(7)

# Where the peaks' cards lie. Neighbours share an edge, as in Pyramid.
_XS = bytes(
    [9 + 7 * at for at in [3, 9, 15, 2, 4, 8, 10, 14, 16]]
    + list(range(16, 136, 14))
    + list(range(9, 136, 14))
)
_YS = bytes([34] * 3 + [48] * 6 + [62] * 9 + [76] * 10)


class Table(Layout):
    BATTERY_AT = (98, 11)
    DEAL_LABEL = Figure(90, 0, 68, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (
        Figure(27, 10, 16, 1, FLUSH_LEFT, PLAIN),
        Figure(112, 10, 46, 1, FLUSH_RIGHT, PLAIN),
        Figure(112, 20, 46, 1, FLUSH_RIGHT, LOUD),
    )
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn"}
    HELD_MOVE = TURN
    DEAD_END = "No plays left"
    SOLVER = ("replaying", "golf_steps", "golf")

    position: Rules

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._peaks = len(self.position.covers) == len(_XS)
        if self._peaks:
            self.CARD_WIDTH = 15

    def piles(self) -> list[Pile]:
        position = self.position
        deck, covers = position.deck, position.covers
        x = 9 if self._peaks else 3
        piles = [
            stock(position.stock, x, 1),
            heap(position.waste, 72 if self._peaks else 69, 1, True),
        ]
        if self._peaks:
            cards = [NO_CARD] * len(covers)
            free: list[int] = []
            face_down: list[int] = []
            for place in range(len(covers)):
                if covers[place] != NO_CARD:
                    cards[place] = deck[place]
                    (face_down if covers[place] else free).append(deck[place])
            return piles + [spread(cards, _XS, _YS, free, face_down, EMPTY)]
        for index in range(_COLUMNS):
            cards = [
                deck[at] for at in range(index, len(covers), _COLUMNS) if covers[at] != NO_CARD
            ]
            piles.append(column(cards, x + 22 * index, 30, 12))
        return piles

    def figures(self) -> tuple[str, ...]:
        position, moves = self.position, self.player.game.moves
        run = len(moves) - 1 - moves.rfind(bytes((TURN,)))
        return str(len(position.stock)), f"{position.left()} left", f"Run {run}" if run else ""

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        deck, covers = self.position.deck, self.position.covers
        # Each free card's order from the left * 64 + its place.
        free = [
            (_XS[at] if self._peaks else at % _COLUMNS) * 64 + at
            for at in range(len(covers))
            if not covers[at]
        ]
        free.sort()
        return [(deck[at & 63], [at & 63] if at & 63 in legal else []) for at in free]

    def target(self, spot: int, move: int) -> int:
        return _WASTE

    def _wanted(self, card: int) -> str:
        """The ranks next to a card's, as in "an 8 or 10"."""
        ranks = [((card >> 2) + step) % self.position.RING for step in (-1, 1)]
        words = " or ".join([rank_name(rank) for rank in ranks if rank < 13])
        return ("an " if words[0] in "A8" else "a ") + words

    def describe(self, spot: int, move: int | None) -> str:
        if move is None:
            return f"{name(spot)} needs {self._wanted(spot)}"
        return f"{name(spot)} on {name(self.position.waste[-1])}"

    def excuse(self, spot: int) -> str:
        if spot == self.STOCK:
            return "No cards to turn"
        top = self.position.waste[-1]
        if abs((top >> 2) - (spot >> 2)) == 12:
            return "Ace and king do not meet"
        return f"{name(top)} takes only {self._wanted(top)}"

    def seen(self) -> tuple[str, list[int], list[int]]:
        return "The pile, oldest first", self.position.waste, self.position.waste
