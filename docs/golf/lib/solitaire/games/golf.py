"""Golf's table."""

from engine.golf import TURN, Rules
from solitaire.controls.layout import Layout
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, PLAIN, STOCK, TOP, Pile, column, heap, stock
from solitaire.words import name


class Table(Layout):
    BATTERY_AT = (146, 80)
    FIGURES = ((27, 87, 14, 1, FLUSH_LEFT, PLAIN),)
    DEAL_LABEL = (98, 94, 60, 1, FLUSH_RIGHT, PLAIN)
    STOCK_MOVES = {TURN: "Turn"}

    position: Rules

    def piles(self) -> list[Pile]:
        position = self.position
        return [stock(position.stock, 3, 78), heap(position.pile, 47, 78, True)] + [
            column(cards, 3 + 22 * index, 1, 12) for index, cards in enumerate(position.columns)
        ]

    def figures(self) -> tuple[str, ...]:
        return (str(len(self.position.stock)),)

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        return [
            (cards[-1], [index] if index in legal else [])
            for index, cards in enumerate(self.position.columns)
            if cards
        ]

    def target(self, spot: int, move: int) -> int:
        return TOP + 1

    def describe(self, spot: int, move: int | None) -> str:
        return name(spot) + (" stays" if move is None else " onto the pile")

    def excuse(self, spot: int) -> str:
        return "No cards to turn" if spot == STOCK else "Not one rank up or down"

    def seen(self) -> tuple[str, list[int], list[int]]:
        return "The pile", self.position.pile, self.position.pile
