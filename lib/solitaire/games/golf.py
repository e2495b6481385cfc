"""The table of Golf and TriPeaks."""

from engine import const
from engine.cards import ACE, KING, NO_CARD, rank
from engine.golf import COLUMNS, GONE, TURN, Rules, TriPeaks
from solitaire.controls.layout import Figure, Layout
from solitaire.scene import (
    FLUSH_LEFT,
    FLUSH_RIGHT,
    LOUD,
    PLAIN,
    QUIET,
    column,
    heap,
    spread,
    stock,
    top_of,
)
from solitaire.words import name, rank_name, with_article

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.player import Player
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_WASTE = top_of(1)

_COLUMNS_X = const(3)
_COLUMN_PITCH = const(22)

_PEAKS_X = const(9)
_PEAKS_Y = const(34)
_HALF_CARD = const(7)  # neighbours share an edge, as in Pyramid
_ROW_PITCH = const(14)

_STOCK_COUNT = Figure(27, 10, 16, 1, FLUSH_LEFT, PLAIN)
_POINTS = Figure(27, 20, 44, 1, FLUSH_LEFT, LOUD)
_LEFT = Figure(112, 10, 46, 1, FLUSH_RIGHT, PLAIN)
_RUN = Figure(112, 20, 46, 1, FLUSH_RIGHT, LOUD)


class Table(Layout):
    BATTERY_AT = (98, 11)
    DEAL_LABEL = Figure(90, 0, 68, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (_STOCK_COUNT, _LEFT, _RUN, _POINTS)
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn"}
    HELD_MOVE = TURN
    DEAD_END = "No plays left"
    SOLVER = "golf.solver"

    position: Rules

    def __init__(self, player: "Player") -> None:
        super().__init__(player)
        shape = self.position.SHAPE
        self._peaks = isinstance(self.position, TriPeaks)
        if self._peaks:
            self.CARD_WIDTH = 15
        # Where each card of the peaks lies. For columns too, that gives the order from the left.
        self.xs = bytes([_PEAKS_X + _HALF_CARD * across for row in shape for across in row])
        self.ys = bytes([_PEAKS_Y + _ROW_PITCH * at for at, row in enumerate(shape) for _ in row])

    def piles(self) -> "list[Pile]":
        position = self.position
        piles = [
            stock(position.stock, x=_PEAKS_X if self._peaks else _COLUMNS_X, y=1),
            heap(position.waste, x=72 if self._peaks else 69, y=1, free=True),
        ]
        deck, covers = position.deck, position.covers
        if self._peaks:
            cards = [NO_CARD] * len(covers)
            free: list[Card] = []
            face_down: list[Card] = []
            for place in range(len(covers)):
                if covers[place] != GONE:
                    cards[place] = deck[place]
                    (face_down if covers[place] else free).append(deck[place])
            return piles + [spread(cards, self.xs, self.ys, free, face_down)]
        for index in range(COLUMNS):
            cards = [deck[at] for at in range(index, len(covers), COLUMNS) if covers[at] != GONE]
            piles.append(column(cards, x=_COLUMNS_X + _COLUMN_PITCH * index, y=30, pitch=12))
        return piles

    def figures(self) -> tuple[str, ...]:
        position, moves = self.position, self.player.game.moves
        run = 0  # the cards played since the last turn
        while run < len(moves) and moves[-1 - run] != TURN:
            run += 1
        points = self.player.game.points()
        return (
            str(len(position.stock)),
            f"{position.left()} left",
            f"Run {run}" if run else "",
            "" if points is None else f"{points} pt",
        )

    def spots(self, legal: "list[Move]") -> "Stops":
        deck, covers = self.position.deck, self.position.covers
        free = [(self.xs[place], place) for place in range(len(covers)) if not covers[place]]
        return [(deck[place], [place] if place in legal else []) for _, place in sorted(free)]

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        return _WASTE

    def wanted(self, card: "Card") -> str:
        """The ranks next to a card's, as in "an 8 or 10"."""
        return with_article(" or ".join(map(rank_name, self.position.neighbours(rank(card)))))

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        if move is None:
            return f"{name(spot)} needs {self.wanted(spot)}"
        return f"{name(spot)} on {name(self.position.waste[-1])}"

    def excuse(self, spot: "Spot") -> str:
        if spot == self.STOCK:
            return "No cards to turn"
        top = self.position.waste[-1]
        if abs(rank(top) - rank(spot)) == KING - ACE:
            return "Ace and king do not meet"
        return f"{name(top)} takes only {self.wanted(top)}"

    def seen(self) -> "tuple[str, list[Card], list[Card]]":
        return "The pile, oldest first", self.position.waste, self.position.waste
