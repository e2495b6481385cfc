"""Pyramid's table."""

from engine.pyramid import ACROSS, PASSES, REDEAL, ROW, TURN, Rules, cards_of, total_13
from solitaire.controls.layout import Layout
from solitaire.scene import (
    CENTRED,
    EMPTY,
    FLUSH_RIGHT,
    LOUD,
    NOWHERE,
    PLAIN,
    QUIET,
    STOCK,
    Pile,
    heap,
    stock,
)
from solitaire.words import name, rank_name, signed

# Neighbours share an edge: through a gap, slivers of the row behind would show.
_XS = bytes([10 + 10 * across for across in ACROSS])
_YS = bytes([1 + 13 * row for row in ROW])
_WASTE_XS = bytes((25, 25))
_WASTE_YS = bytes((1, 13))


class Table(Layout):
    BATTERY_AT = (6, 66)
    FIGURES = (
        (2, 30, 22, 1, CENTRED, PLAIN),
        (2, 43, 22, 2, CENTRED, QUIET),
        (93, 0, 66, 1, FLUSH_RIGHT, LOUD),
        (105, 10, 54, 1, FLUSH_RIGHT, PLAIN),
        (116, 20, 43, 1, FLUSH_RIGHT, QUIET),
    )
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    CAREFUL_MOVE = REDEAL
    WARNING = "Discard first?"
    HELD_MOVE = TURN
    DEAD_END = "No pairs left"
    SOLVER = ("pyramid_steps", "pyramid")

    position: Rules

    def piles(self) -> list[Pile]:
        position = self.position
        pyramid, waste = position.pyramid, position.waste
        paired = len(waste) > 1 and total_13(waste[-1], waste[-2])
        free = [pyramid[place] for place in position.free]
        return [
            stock(position.stock, 2, 1),
            Pile(waste[:], _WASTE_XS, _WASTE_YS, waste[-2 if paired else -1 :], (), EMPTY),
            heap(position.discarded, 137, 34),
            Pile(list(pyramid), _XS, _YS, free, (), EMPTY),
        ]

    def figures(self) -> tuple[str, ...]:
        position, total = self.position, signed(self.player.total)
        return (
            str(len(position.stock)),
            f"Pass {position.pass_number}/{PASSES}",
            "Total " + total if len(total) < 7 else total,
            "Score " + signed(position.score()),
            f"#{self.player.game.deal}",
        )

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        cards = self.position.available()
        if self.position.waste:
            cards.insert(0, cards.pop())
        spots: list[tuple[int, list[int]]] = [(card, []) for card in cards]
        for move in legal:
            for card in cards_of(move) if move < TURN else ():
                if card in cards:
                    spots[cards.index(card)][1].append(move)
        return spots

    def resting_spot(self) -> int:
        waste = self.position.waste
        return waste[-1] if waste else NOWHERE

    def target(self, spot: int, move: int) -> int:
        for card in cards_of(move):
            if card != spot:
                return card
        return NOWHERE

    def describe(self, spot: int, move: int | None) -> str:
        if move is None:
            wanted = rank_name(11 - (spot >> 2))
            article = "an" if wanted in "A8" else "a"
            return f"{name(spot)} needs {article} {wanted}"
        other = self.target(spot, move)
        return name(spot) + (" alone" if other == NOWHERE else "+" + name(other))

    def excuse(self, spot: int) -> str:
        if spot == STOCK:
            return "No redeals left" if self.position.waste else "No cards to turn"
        return f"No {rank_name(11 - (spot >> 2))} is free"

    def seen(self) -> tuple[str, list[int], list[int]]:
        waste = self.position.waste
        if self.position.pass_number == 1:
            return "The waste, oldest first", waste, waste
        return "The waste, then the stock", waste + list(reversed(self.position.stock)), waste
