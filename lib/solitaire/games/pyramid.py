"""Pyramid's table."""

from engine import const
from engine.cards import NO_CARD
from engine.pyramid import PASSES, REDEAL, ROW, TURN, Rules, cards_of, total_13
from solitaire.sheet import BACK, EMPTY
from solitaire.table.cards import DIM, name, rank_name
from solitaire.table.cursor import NOWHERE
from solitaire.table.layout import DISCARDS, STOCK
from solitaire.table.table import Table
from solitaire.text import CENTRED, FLUSH_RIGHT, GOLD, MUTED, Text, signed

# The waste shows two cards, fanned down; a single one lies in the first slot.
_WASTE = const(2)
_APEX = const(4)


class View(Table):
    SLOTS = _APEX + 28
    BATTERY_AT = (6, 66)
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    CAREFUL_MOVE = REDEAL
    HELD_MOVE = TURN
    DEAD_END = "No pairs left"

    position: Rules

    def lay_out(self) -> None:
        cards = self.cards
        cards.place(STOCK, 2, 1)
        cards.place(_WASTE, 25, 1)
        cards.place(_WASTE + 1, 25, 13)
        cards.place(DISCARDS, 137, 34)
        for place in range(28):
            row = ROW[place]
            column = place - row * (row + 1) // 2
            # Neighbours share an edge: through a gap, slivers of the row behind would show.
            cards.place(_APEX + place, 70 - 10 * row + 20 * column, 1 + 13 * row)
        self._stock = self.add(Text(2, 30, 22, 1, CENTRED))
        self._pass = self.add(Text(2, 43, 22, 2, CENTRED, MUTED))
        self._total = self.add(Text(93, 0, 66, 1, FLUSH_RIGHT, GOLD))
        self._score = self.add(Text(105, 10, 54, 1, FLUSH_RIGHT))
        self._deal = self.add(Text(116, 20, 43, 1, FLUSH_RIGHT, MUTED))

    def draw_cards(self) -> None:
        position, cards = self.position, self.cards
        pyramid, free, waste, looks = position.pyramid, position.free, position.waste, cards.looks
        for place in range(28):
            look = pyramid[place]
            if look != NO_CARD and place not in free:
                look += DIM
            if look != looks[_APEX + place]:
                cards.put(_APEX + place, look)
        cards.put(STOCK, BACK if position.stock else EMPTY)
        cards.put(DISCARDS, position.discarded[-1] + DIM if position.discarded else EMPTY)
        if len(waste) > 1:
            cards.put(_WASTE, waste[-2] if total_13(waste[-1], waste[-2]) else waste[-2] + DIM)
            cards.put(_WASTE + 1, waste[-1])
        else:
            cards.put(_WASTE, waste[0] if waste else EMPTY)
            cards.put(_WASTE + 1, NO_CARD)

    def draw_figures(self) -> None:
        position, total = self.position, signed(self.app.player.total)
        self._stock.show(str(len(position.stock)))
        self._pass.show(f"Pass {position.pass_number}/{PASSES}")
        self._total.show("Total " + total if len(total) < 7 else total)
        self._score.show("Score " + signed(position.score()))
        self._deal.show(f"#{self.game.deal}")

    def _slot_of(self, card: int) -> int:
        position = self.position
        for place in position.free:
            if position.pyramid[place] == card:
                return _APEX + place
        return _WASTE + position.waste[-2:].index(card)

    def spots(self) -> list[tuple[int, list[int]]]:
        position = self.position
        cards = position.available()
        slots = [_APEX + place for place in position.free]
        if position.waste:
            cards.insert(0, cards.pop())
            slots.insert(0, _WASTE + (len(position.waste) > 1))
        spots: list[tuple[int, list[int]]] = [(slot, []) for slot in slots]
        for move in position.discards():
            for card in cards_of(move):
                if card in cards:
                    spots[cards.index(card)][1].append(move)
        return spots

    def resting_slot(self) -> int:
        waste = self.position.waste
        return self._slot_of(waste[-1]) if waste else NOWHERE

    def partner(self, slot: int, move: int) -> int:
        for card in cards_of(move):
            if card != self.cards.looks[slot]:
                return self._slot_of(card)
        return NOWHERE

    def describe(self, slot: int, move: int | None) -> str:
        card = self.cards.looks[slot]
        if move is None:
            wanted = rank_name(11 - (card >> 2))
            article = "an" if wanted in "A8" else "a"
            return f"{name(card)} needs {article} {wanted}"
        other = self.partner(slot, move)
        return name(card) + (" alone" if other == NOWHERE else "+" + name(self.cards.looks[other]))

    def excuse(self, slot: int) -> str:
        if slot == STOCK:
            return "No redeals left" if self.position.waste else "No cards to turn"
        return f"No {rank_name(11 - (self.cards.looks[slot] >> 2))} is free"

    def launch(self, move: int) -> None:
        position, cards = self.position, self.cards
        if move == TURN:
            cards.put(_WASTE + 1, NO_CARD)
            cards.slide(position.stock[-1], STOCK, _WASTE + bool(position.waste))
        elif move == REDEAL:
            cards.slide(BACK, _WASTE + 1, STOCK)
        else:
            for card in cards_of(move):
                cards.slide(card, self._slot_of(card), DISCARDS)

    def turned(self) -> tuple[str, list[int]]:
        position = self.position
        if position.pass_number == 1:
            return "The waste, oldest first", position.waste
        return "The waste, then the stock", position.waste + [
            card + DIM for card in reversed(position.stock)
        ]
