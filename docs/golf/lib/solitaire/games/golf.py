"""Golf's table."""

from engine.cards import NO_CARD
from engine.golf import TURN, Rules
from solitaire.sheet import BACK, EMPTY
from solitaire.table.cards import DIM, name
from solitaire.table.layout import DISCARDS, FIRST_SLOT, STOCK
from solitaire.table.table import Table
from solitaire.text import FLUSH_RIGHT, Text


class View(Table):
    SLOTS = FIRST_SLOT + 35
    BATTERY_AT = (146, 80)
    STOCK_MOVES = {TURN: "Turn"}

    position: Rules

    def lay_out(self) -> None:
        self.cards.place(STOCK, 3, 78)
        self.cards.place(DISCARDS, 47, 78)
        for place in range(35):
            self.cards.place(FIRST_SLOT + place, 3 + place // 5 * 22, 1 + place % 5 * 12)
        self._stock = self.add(Text(27, 87, 14))
        self._deal = self.add(Text(110, 94, 48, 1, FLUSH_RIGHT))

    def draw_cards(self) -> None:
        for index, column in enumerate(self.position.columns):
            looks = [card + DIM for card in column[:-1]] + column[-1:] + [NO_CARD] * 5
            for row in range(5):
                self.cards.put(FIRST_SLOT + index * 5 + row, looks[row])
        self.cards.put(STOCK, BACK if self.position.stock else EMPTY)
        self.cards.put(DISCARDS, self.position.top)

    def draw_figures(self) -> None:
        self._stock.show(str(len(self.position.stock)))
        self._deal.show(f"#{self.game.deal}")

    def _top(self, index: int) -> int:
        return FIRST_SLOT + index * 5 + len(self.position.columns[index]) - 1

    def spots(self) -> list[tuple[int, list[int]]]:
        discards = self.position.discards()
        return [
            (self._top(index), [index] if index in discards else [])
            for index in range(7)
            if self.position.columns[index]
        ]

    def partner(self, slot: int, move: int) -> int:
        return DISCARDS

    def describe(self, slot: int, move: int | None) -> str:
        return name(self.cards.looks[slot]) + (" stays" if move is None else " onto the pile")

    def excuse(self, slot: int) -> str:
        return "No cards to turn" if slot == STOCK else "Not one rank up or down"

    def turned(self) -> tuple[str, list[int]]:
        return "From the stock", list(self.position.deck[35 : 52 - len(self.position.stock)])

    def launch(self, move: int) -> None:
        if move == TURN:
            self.cards.slide(self.position.stock[0], STOCK, DISCARDS)
        else:
            self.cards.slide(self.position.columns[move][-1], self._top(move), DISCARDS)
