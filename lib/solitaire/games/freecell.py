"""FreeCell's table."""

from engine import const
from engine.freecell import COLUMNS, FOUNDATIONS, TO_CELL, moved_card, way_of
from solitaire.controls.layout import Figure
from solitaire.games.columns import ColumnsLayout
from solitaire.scene import FLUSH_RIGHT, QUIET, heap, is_card, top_of
from solitaire.words import counted, name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.freecell import Rules
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_LEFT = const(4)
_PITCH = const(19)
_CELLS_X = const(1)
_FOUNDATIONS_X = const(86)
_TOP_ROW_PITCH = const(18)  # neighbours share an edge


class Table(ColumnsLayout):
    CARD_WIDTH = 19
    COLUMN_TOP = 29
    COLUMN_ROOM = 70  # so that the last card can be read above the box
    PITCHES = (8, 7)
    BOX_IN_FRONT = True
    BATTERY_AT = (74, 8)
    DEAL_LABEL = Figure(98, 118, 62, 1, FLUSH_RIGHT, QUIET)  # beside the keys, as B has none
    DEAD_END = "No move helps"
    SOLVER = "freecell.solver"
    PROGRESS_SOLVER = "freecell.progress"

    position: "Rules"

    def piles(self) -> "list[Pile]":
        for number, pile in enumerate(self.shown):
            if pile.cards != bytes(self.position.piles[number]):
                self.shown[number] = self.pile(number)
        cells = enumerate(self.position.cells)
        return self.shown + [
            heap(cell, _CELLS_X + _TOP_ROW_PITCH * at, 0, True) for at, cell in cells
        ]

    def pile(self, number: int) -> "Pile":
        cards = self.position.piles[number]
        if number >= FOUNDATIONS:
            return heap(cards, _FOUNDATIONS_X + _TOP_ROW_PITCH * (number - FOUNDATIONS), 0, True)
        return self.column(cards, _LEFT + _PITCH * number, 0)

    def figures(self) -> tuple[str, ...]:
        return ()

    def spots(self, legal: "list[Move]") -> "Stops":
        """The cells' cards that can move, and then each column, at the card of its best move."""
        position = self.position
        of_card = self.by_card(legal, moved_card)
        of_pile: dict[int, list[Move]] = {}
        for move in legal:  # likeliest first, and so is the first of each pile's cards
            card = moved_card(move)
            of_pile.setdefault(position.where[card], []).extend(of_card.pop(card, ()))
        if position.columns.count([]) > 1:
            of_pile = {pile: position.to_every_gap(moves) for pile, moves in of_pile.items()}
        stops = [(moved_card(of_pile[n][0]), of_pile[n]) for n in sorted(of_pile) if n >= COLUMNS]
        for number, column in enumerate(position.columns):
            if number in of_pile:
                stops.append((moved_card(of_pile[number][0]), of_pile[number]))
            elif column:
                stops.append((self._likeliest(number), []))
        return stops

    def _likeliest(self, number: int) -> "Card":
        """Of a column that cannot move: a run that only lacks the room, or else its top card."""
        run, wanted = self.position.run_on(number), self.wanted()
        return ([card for card in run if card in wanted] or run[-1:])[0]

    def lifted(self, spot: "Spot", move: "Move") -> "Spot":
        return moved_card(move)

    def wanted(self) -> "list[Card]":
        """The cards that could go on some column's top card."""
        cards = []
        for column in self.position.columns:
            if column:
                cards += self.position.builders(column[-1])
        return cards

    def stall(self, gains: "list[Move]") -> str:
        """With no room left, and nothing to gain but by taking the last move back."""
        position, last = self.position, self.just_moved()
        if [] in position.cells or [] in position.columns:
            return ""
        for move in gains:
            if moved_card(move) != last or not position.goes_back(move):
                return ""
        return "Only shuffles left"

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        return top_of(self.position.destination(move))

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        if move is None:
            return name(spot) + " cannot move"
        if way_of(move) == TO_CELL:
            return name(spot) + " to a cell"
        return self.describe_move(spot, self.position.destination(move))

    def excuse(self, spot: "Spot") -> str:
        position = self.position
        if not is_card(spot):
            return "There is no stock"
        length, has_place = position.run_length(spot), spot in self.wanted()
        if not length:
            return name(spot) + (" is covered" if position.where[spot] < COLUMNS else " stays home")
        if has_place or [] in position.columns:
            most = counted(position.longest_run(not has_place), "card")
            return f"Only {most} can move, not {length}"
        return self.no_place(spot)
