"""Klondike's table, for one card at a time or three."""

from engine import const
from engine.cards import rank
from engine.klondike_moves import COLUMNS, FOUNDATIONS, REDEAL, TURN, moved_card
from solitaire.controls.layout import Figure
from solitaire.games.columns import ColumnsLayout
from solitaire.scene import EMPTY, FLUSH_RIGHT, LOUD, PLAIN, QUIET, heap, spread, stock, top_of
from solitaire.scene import REDEAL as REDEAL_MARK
from solitaire.words import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.klondike import Rules
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_LEFT = const(2)
_PITCH = const(22)  # neighbours share an edge
_TOP_ROW = const(10)
_WASTE_X = const(_LEFT + _PITCH)
_FOUNDATIONS_X = const(_LEFT + 3 * _PITCH)

# In Threes the two covered cards of the waste stand side by side behind its top card, and high
# enough to show their ranks and suits. The foundations move aside to keep clear of them.
_THREES_XS = (24, 45, 35)
_THREES_YS = (0, 0, _TOP_ROW)
_THREES_FOUNDATIONS_X = const(70)

_STOCK_COUNT = Figure(0, 0, 12, 1, FLUSH_RIGHT, PLAIN)
_POINTS = Figure(43, 0, 53, 1, FLUSH_RIGHT, LOUD)

_BEFORE_COLUMNS = const(2)  # the table's piles are the stock and the waste, then the rules' others


class Table(ColumnsLayout):
    CARD_WIDTH = 23
    COLUMN_TOP = 38
    COLUMN_ROOM = 59  # so that the last card can be read above the box
    BOX_IN_FRONT = True
    BATTERY_AT = (12, 0)
    DEAL_LABEL = Figure(98, 0, 62, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (_STOCK_COUNT, _POINTS)
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    HELD_MOVE = TURN
    DEAD_END = "No move helps"
    SOLVER = "klondike.solver"
    PROGRESS_SOLVER = "klondike.progress"

    position: "Rules"

    def piles(self) -> "list[Pile]":
        position = self.position
        for number, pile in enumerate(self.shown):
            hidden = position.hidden[number] if number < COLUMNS else 0
            if pile.cards != bytes(position.piles[number]) or len(pile.face_down) != hidden:
                self.shown[number] = self.pile(number)
        mark = REDEAL_MARK if position.waste else EMPTY
        return [stock(position.stock, _LEFT, _TOP_ROW, True, mark), self._waste()] + self.shown

    def _waste(self) -> "Pile":
        waste = self.position.waste
        if self.position.DRAW == 1:
            return heap(waste, _WASTE_X, _TOP_ROW, True)
        places = len(waste) or 1
        return spread(waste, _THREES_XS[-places:], _THREES_YS[-places:], waste[-1:])

    def pile(self, number: int) -> "Pile":
        cards = self.position.piles[number]
        if number >= FOUNDATIONS:
            left = _FOUNDATIONS_X if self.position.DRAW == 1 else _THREES_FOUNDATIONS_X
            return heap(cards, left + _PITCH * (number - FOUNDATIONS), _TOP_ROW, True)
        hidden = self.position.hidden[number]
        return self.column(cards, _LEFT + _PITCH * number, hidden)

    def figures(self) -> tuple[str, ...]:
        points = f"{self.player.game.points()} points"
        if self.position.DRAW > 1:  # its waste leaves room for five characters
            points = points.replace("points", "pt")
            points = points if len(points) <= 5 else points.replace(" ", "")
        return str(len(self.position.stock)), points

    def spots(self, legal: "list[Move]") -> "Stops":
        """The waste, then every other card that can move: down each column, then those at home."""
        position, first = self.position, self.resting_spot()
        moves = self.by_card([move for move in legal if move not in self.STOCK_MOVES], moved_card)
        moves.setdefault(first, [])
        others = [(position.where[each], -rank(each), each) for each in moves if each != first]
        return [(first, moves[first])] + [(each, moves[each]) for _, _, each in sorted(others)]

    def resting_spot(self) -> "Spot":
        waste = self.position.waste
        return waste[-1] if waste else self.STOCK

    def stops_turning(self, gains: "list[Move]") -> bool:
        """Only for the waste's card: a move among the columns may be held back on purpose."""
        return self.resting_spot() in map(moved_card, gains)

    def stall(self, gains: "list[Move]") -> str:
        if not (gains or self.position.stock_moves()):
            return "Only shuffles left"
        turn, redeal = bytes((TURN,)), bytes((REDEAL,))
        moves = bytes(self.player.game.moves).rstrip(turn)  # it holds until a card is played
        # Only turns between two redeals, or since the start, which is as good as one.
        is_idle = (redeal + moves[:-1]).rstrip(turn).endswith(redeal)
        return "No play that pass" if is_idle and moves.endswith(redeal) else ""

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        return top_of(_BEFORE_COLUMNS + self.position.destination(move))

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        if spot == self.STOCK:
            return "Ⓑ turns the stock" if self.position.stock else "◄► Choose a card"
        if move is None:
            return name(spot) + " has no place"
        return self.describe_move(spot, self.position.destination(move))

    def excuse(self, spot: "Spot") -> str:
        if spot == self.STOCK:
            return "Ⓑ turns the stock" if self.position.stock else "No cards to turn"
        return self.no_place(spot)

    def seen(self) -> "tuple[str, list[Card], list[Card]]":
        waste = self.position.waste
        if bytes((REDEAL,)) in bytes(self.player.game.moves):
            return "The waste, then the stock", self.position.talon(), waste
        return "The waste, oldest first", waste, waste
