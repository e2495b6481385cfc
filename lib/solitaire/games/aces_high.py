"""Aces High's table."""

from engine.aces_high import DEAL, Rules, beats
from solitaire.controls.layout import Figure, Layout
from solitaire.device.size import HEIGHT
from solitaire.scene import (
    CENTRED,
    FLUSH_LEFT,
    NOWHERE,
    PLAIN,
    QUIET,
    Pile,
    column,
    heap,
    is_card,
    stock,
    top_of,
)
from solitaire.words import name

_DISCARDS = top_of(1)
_FIRST_PILE = top_of(2)


class Table(Layout):
    CARD_WIDTH = 23
    FOUR_COLOURS = True
    BOX = (0, 0, 62, HEIGHT)
    MESSAGE_ROWS = 4
    KEY_ROWS = 3
    BATTERY_AT = (49, 98)
    DEAL_LABEL = Figure(1, 47, 62, 1, FLUSH_LEFT, QUIET)
    FIGURES = (
        Figure(3, 0, 26, 1, CENTRED, QUIET),
        Figure(33, 0, 26, 1, CENTRED, QUIET),
        Figure(3, 37, 26, 1, CENTRED, PLAIN),
        Figure(33, 37, 26, 1, CENTRED, PLAIN),
    )
    STOCK = top_of(0)
    STOCK_MOVES = {DEAL: "Deal"}
    CAREFUL_MOVE = DEAL
    WARNING = "Discard first?"
    SOLVER = (
        "replaying",
        "aces_high",
    )

    position: Rules

    def piles(self) -> list[Pile]:
        position = self.position
        hand = list(position.deck[52 - position.hand :])
        piles = [stock(hand, 4, 10, not position.fills()), heap(position.discarded, 34, 10)]
        for index, cards in enumerate(position.piles):
            pitch = 13 if len(cards) < 9 else 9  # one change, as each redraws the whole pile
            piles.append(column(cards, 64 + 24 * index, 1, pitch))
        return piles

    def figures(self) -> tuple[str, ...]:
        position = self.position
        return "Hand", "Out", str(position.hand), str(len(position.discarded))

    def _top(self, pile: int) -> int:
        cards = self.position.piles[pile]
        return cards[-1] if cards else _FIRST_PILE + pile

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        spots: list[tuple[int, list[int]]] = [(self._top(pile), []) for pile in range(4)]
        for move in legal:
            if move != DEAL:
                spots[move >> 2][1].append(move)
        return spots

    def resting_spot(self) -> int:
        """On the one card that can fill a gap; if several can, on the gap: that is a decision."""
        fills = self.position.fills()
        if not fills:
            return NOWHERE
        several = len({move >> 2 for move in fills}) > 1
        return self._top(fills[0] & 3 if several else fills[0] >> 2)

    def target(self, spot: int, move: int) -> int:
        return _DISCARDS if move >> 2 == move & 3 else self._top(move & 3)

    def describe(self, spot: int, move: int | None) -> str:
        if not is_card(spot):
            return "◄► Pick a card" if self.position.fills() else "Empty pile"
        if move is None:
            return name(spot) + " stays"
        if move >> 2 == move & 3:
            piles = self.position.piles
            if not all(piles):  # the room is needed for the choice
                return name(spot) + " out"
            higher = [pile[-1] for pile in piles if beats(pile[-1], spot)]
            return f"{name(spot)} out\nunder {name(higher[0])}"
        return f"{name(spot)} to {(move & 3) + 1}"

    def excuse(self, spot: int) -> str:
        if spot == self.STOCK:
            return "Fill the gap to deal" if self.position.hand else "No cards left to deal"
        if not is_card(spot):
            return "Pick a card to move here" if self.position.fills() else "No card can move here"
        if not all(self.position.piles):
            return "A lone card does not move"
        return "Aces are never discarded" if spot < 4 else f"No higher {name(spot)[-1]} is free"

    def seen(self) -> tuple[str, list[int], list[int]]:
        return "Discarded so far", self.position.discarded, self.position.discarded
