"""Aces High's table."""

from engine import const
from engine.aces_high import DEAL, Rules
from engine.cards import NO_CARD
from solitaire.sheet import BACK, EMPTY
from solitaire.table.cards import DIM, name
from solitaire.table.cursor import NOWHERE
from solitaire.table.layout import DISCARDS, FIRST_SLOT, STOCK
from solitaire.table.table import Table
from solitaire.text import CENTRED, MUTED, Text

_TALLEST = const(13)


def _slot(pile: int, depth: int) -> int:
    return FIRST_SLOT + pile * _TALLEST + max(0, depth)


class View(Table):
    CARD_WIDTH = 23
    FOUR_COLOURS = True
    SLOTS = FIRST_SLOT + 4 * _TALLEST
    BOX = (0, 48, 58, 80)
    KEY_ROWS = 3
    BATTERY_AT = (46, 38)
    STOCK_MOVES = {DEAL: "Deal"}
    CAREFUL_MOVE = DEAL

    position: Rules

    def lay_out(self) -> None:
        self.cards.place(STOCK, 3, 1)
        self.cards.place(DISCARDS, 31, 1)
        self._pitches = [0] * 4
        self._hand = self.add(Text(3, 29, 24, 1, CENTRED))
        self._discarded = self.add(Text(31, 29, 24, 1, CENTRED))
        self._deal = self.add(Text(2, 38, 43, 1, colour=MUTED))

    def draw_cards(self) -> None:
        position, cards = self.position, self.cards
        looks = cards.looks
        for index in range(4):
            pile, first = position.piles[index], _slot(index, 0)
            top = len(pile) - 1
            pitch = max(9, min(13, 99 // max(1, top)))
            if pitch != self._pitches[index]:
                self._pitches[index] = pitch
                for depth in range(_TALLEST):
                    cards.place(first + depth, 61 + 25 * index, 1 + pitch * depth)
            for depth in range(_TALLEST):
                if depth <= top:
                    look = pile[depth] + DIM if depth < top else pile[depth]
                else:
                    look = NO_CARD if depth else EMPTY
                if look != looks[first + depth]:
                    cards.put(first + depth, look)
        cards.put(STOCK, EMPTY if not position.hand else BACK + DIM if position.fills() else BACK)
        cards.put(DISCARDS, position.discarded[-1] + DIM if position.discarded else EMPTY)

    def draw_figures(self) -> None:
        self._hand.show(str(self.position.hand))
        self._discarded.show(str(len(self.position.discarded)))
        self._deal.show(f"#{self.game.deal}")

    def _top(self, pile: int) -> int:
        return _slot(pile, len(self.position.piles[pile]) - 1)

    def spots(self) -> list[tuple[int, list[int]]]:
        spots: list[tuple[int, list[int]]] = [(self._top(pile), []) for pile in range(4)]
        for move in self.position.legal_moves():
            if move != DEAL:
                spots[move >> 2][1].append(move)
        return spots

    def resting_slot(self) -> int:
        """On the one card that can fill a gap; if several can, on the gap: that is a decision."""
        fills = self.position.fills()
        if not fills:
            return NOWHERE
        several = len({move >> 2 for move in fills}) > 1
        return self._top(fills[0] & 3 if several else fills[0] >> 2)

    def partner(self, slot: int, move: int) -> int:
        return DISCARDS if move >> 2 == move & 3 else self._top(move & 3)

    def describe(self, slot: int, move: int | None) -> str:
        card = self.cards.looks[slot]
        if card == EMPTY:
            return "◄► Pick a card for the gap" if self.position.fills() else "Empty pile"
        if move is None:
            return name(card) + " stays"
        if move >> 2 == move & 3:
            return "Discard " + name(card)
        return f"Move {name(card)} to pile {(move & 3) + 1}"

    def excuse(self, slot: int) -> str:
        card = self.cards.looks[slot]
        if slot == STOCK:
            return "Fill the gap to deal" if self.position.hand else "No cards left to deal"
        if card == EMPTY:
            return "Pick a card to move here" if self.position.fills() else "No card can move here"
        if not all(self.position.piles):
            return "A lone card does not move"
        return "Aces are never discarded" if card < 4 else f"No higher {name(card)[-1]} is free"

    def launch(self, move: int) -> None:
        position, cards = self.position, self.cards
        if move == DEAL:
            for index in range(4):
                card = position.deck[index - position.hand]
                cards.slide(card, STOCK, _slot(index, len(position.piles[index])))
        else:
            source = self._top(move >> 2)
            cards.slide(position.piles[move >> 2][-1], source, self.partner(source, move))
