"""Klondike's table, for one card at a time or three."""

from engine import const
from engine.klondike import FOUNDATIONS, REDEAL, TURN, WASTE, Rules, card_of
from engine.klondike import STOCK as TALON
from engine.player import Player
from solitaire.controls.layout import Figure, Layout
from solitaire.scene import (
    CENTRED,
    EMPTY,
    FLUSH_RIGHT,
    PLAIN,
    QUIET,
    Pile,
    heap,
    is_card,
    spread,
    stock,
    top_of,
)
from solitaire.scene import REDEAL as REDEAL_MARK
from solitaire.words import name, rank_name

_PITCH = const(22)  # neighbours share an edge
_TOP_ROW = const(10)
_COLUMNS = const(38)
_ROOM = const(59)  # for a column's fan, so that its last card can be read above the box
_READABLE = const(9)
_FOLDED = const(2)


def _fan(hidden: int, count: int) -> bytes:
    """Where a column's cards lie. In a long run the middle folds, since its ranks are implied."""
    # The gaps are otherwise fixed: closing them up would redraw a whole column for one card.
    gaps = count - hidden - 1
    first, room = _COLUMNS + hidden * _FOLDED, _ROOM - hidden * _FOLDED
    ys = bytes(range(_COLUMNS, first, _FOLDED))
    if gaps * _READABLE <= room:
        return ys + bytes(range(first, first + gaps * _READABLE + 1, _READABLE))
    shown = (room - gaps * _FOLDED) // (_READABLE - _FOLDED)
    last = first + _READABLE + (gaps - shown) * _FOLDED
    ys += bytes((first,)) + bytes(range(first + _READABLE, last, _FOLDED))
    return ys + bytes(range(last, last + shown * _READABLE, _READABLE))


def _pile(index: int, cards: list[int], hidden: int) -> Pile:
    if index >= FOUNDATIONS:
        return heap(cards, 2 + _PITCH * (index - 4), _TOP_ROW, True)
    ys = _fan(hidden, len(cards) or 1)
    xs, face_down = bytes((2 + _PITCH * index,)) * len(ys), tuple(cards[:hidden])
    return spread(cards[:], xs, ys, face_down + tuple(cards[-1:]), face_down, EMPTY)


class Table(Layout):
    CARD_WIDTH = 23
    BOX_IN_FRONT = True
    BATTERY_AT = (76, 0)
    DEAL_LABEL = Figure(90, 0, 68, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (Figure(2, 0, 24, 1, CENTRED, PLAIN),)
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    HELD_MOVE = TURN
    DEAD_END = "No move helps"
    SOLVER = ("klondike_cards", "klondike_steps", "klondike_search", "klondike")

    position: Rules

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._last = [_pile(index, [], 0) for index in range(TALON)]

    def piles(self) -> list[Pile]:
        """The rules' piles, with the stock and the waste brought to the front."""
        cards, draw = self.position.piles, self.position.DRAW
        waste = cards[WASTE]
        xs = bytes(range(2 + _PITCH, 2 + _PITCH + 11 * draw, 11))
        piles = [
            stock(cards[TALON], 2, _TOP_ROW, True, REDEAL_MARK if waste else EMPTY),
            spread(waste[:], xs, bytes((_TOP_ROW,)) * draw, waste[-1:], (), EMPTY),
        ]
        # Most piles are as they were, and making them again would slow an undo.
        last, hidden = self._last, self.position.hidden + bytes(4)  # a foundation hides none
        for index in range(TALON):
            shown = last[index]  # its cards, and those face down; by name would be slower
            if shown.cards != bytes(cards[index]) or len(shown.face_down) != hidden[index]:
                last[index] = _pile(index, cards[index], hidden[index])
        return piles + last

    def figures(self) -> tuple[str, ...]:
        return (str(len(self.position.piles[TALON])),)

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        """The waste, then every other card that can move: by column, then the foundations."""
        where = self.position.where
        moves: dict[int, list[int]] = {self.resting_spot(): []}
        for move in legal:
            if move < TURN:
                card = card_of(move)
                moves[card] = moves[card] + [move] if card in moves else [move]
        order = [(where[spot] + 1) % 13 << 8 | 63 - spot if is_card(spot) else -1 for spot in moves]
        spots = [63 - (key & 255) if key >= 0 else self.STOCK for key in sorted(order)]
        return [(spot, moves[spot]) for spot in spots]

    def resting_spot(self) -> int:
        waste = self.position.piles[WASTE]
        return waste[-1] if waste else self.STOCK

    def stops_turning(self, gains: list[int]) -> bool:
        """Only for the waste's card: a move among the columns may be held back on purpose."""
        return self.resting_spot() in map(card_of, gains)

    def target(self, spot: int, move: int) -> int:
        return top_of(2 + self.position.destination(move))

    def describe(self, spot: int, move: int | None) -> str:
        if spot == self.STOCK:
            return "Ⓑ turns the stock" if self.position.piles[TALON] else "◄► Choose a card"
        if move is None:
            return name(spot) + " has no place"
        target = self.position.destination(move)
        pile = self.position.piles[target]
        if target >= FOUNDATIONS:
            return name(spot) + " home"
        return name(spot) + (" on " + name(pile[-1]) if pile else f" to gap {target + 1}")

    def excuse(self, spot: int) -> str:
        if spot == self.STOCK:
            return "Ⓑ turns the stock" if self.position.piles[TALON] else "No cards to turn"
        if spot >= 48:
            return "A king needs an empty column"
        return f"No {'black' if 0 < spot & 3 < 3 else 'red'} {rank_name((spot >> 2) + 1)} is free"

    def seen(self) -> tuple[str, list[int], list[int]]:
        waste = self.position.piles[WASTE]
        if bytes((REDEAL,)) not in self.player.game.moves:
            return "The waste, oldest first", waste, waste
        return (
            "The waste, then the stock",
            waste + list(reversed(self.position.piles[TALON])),
            waste,
        )
