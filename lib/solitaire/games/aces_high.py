"""Aces High's table."""

from engine import const
from engine.aces_high import DEAL, PILES, Rules, beats, piles_of
from engine.cards import ACE, PACK, rank, suit
from solitaire.controls.layout import Figure, Layout
from solitaire.device.settings import FOUR_COLOURS
from solitaire.device.size import HEIGHT
from solitaire.scene import (
    CENTRED,
    FLUSH_LEFT,
    NOWHERE,
    PLAIN,
    QUIET,
    column,
    heap,
    is_card,
    stock,
    top_of,
)
from solitaire.words import name, suit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_DISCARDS = const(1)  # among the table's piles, which begin with the hand
_FIRST_PILE = const(2)

_PILES_X = const(64)
_PILE_PITCH = const(24)
_LONG_PILE = const(9)  # cards, from which the fan is closer: one change, as each redraws the pile

_HAND_LABEL = Figure(3, 0, 26, 1, CENTRED, QUIET)
_OUT_LABEL = Figure(33, 0, 26, 1, CENTRED, QUIET)
_HAND_COUNT = Figure(3, 37, 26, 1, CENTRED, PLAIN)
_OUT_COUNT = Figure(33, 37, 26, 1, CENTRED, PLAIN)


class Table(Layout):
    CARD_WIDTH = 23
    COLOURS = FOUR_COLOURS
    BOX = (0, 0, 62, HEIGHT)
    MESSAGE_ROWS = 4
    KEY_ROWS = 3
    BATTERY_AT = (49, 98)
    DEAL_LABEL = Figure(1, 47, 62, 1, FLUSH_LEFT, QUIET)
    FIGURES = (_HAND_LABEL, _OUT_LABEL, _HAND_COUNT, _OUT_COUNT)
    STOCK = top_of(0)
    STOCK_MOVES = {DEAL: "Deal"}
    CAREFUL_MOVE = DEAL
    WARNING = "Discard first?"
    SOLVER = "aces_high.solver"

    position: Rules

    def piles(self) -> "list[Pile]":
        position = self.position
        piles = [
            stock(position.deck[PACK - position.hand :], x=4, y=10, ready=not position.fills()),
            heap(position.discarded, x=34, y=10),
        ]
        for index, cards in enumerate(position.piles):
            pitch = 13 if len(cards) < _LONG_PILE else 9
            piles.append(column(cards, x=_PILES_X + _PILE_PITCH * index, y=1, pitch=pitch))
        return piles

    def figures(self) -> tuple[str, ...]:
        position = self.position
        return "Hand", "Out", str(position.hand), str(len(position.discarded))

    def top(self, pile: int) -> "Spot":
        cards = self.position.piles[pile]
        return cards[-1] if cards else top_of(_FIRST_PILE + pile)

    def spots(self, legal: "list[Move]") -> "Stops":
        moves_from: list[list[Move]] = [[] for _ in range(PILES)]
        for move in legal:
            if move != DEAL:
                source, _ = piles_of(move)
                moves_from[source].append(move)
        return [(self.top(pile), moves_from[pile]) for pile in range(PILES)]

    def resting_spot(self) -> "Spot":
        """On the one card that can fill a gap; if several can, on the gap: that is a decision."""
        fills = self.position.fills()
        if not fills:
            return NOWHERE
        source, gap = piles_of(fills[0])
        several = len({other for other, _ in map(piles_of, fills)}) > 1
        return self.top(gap if several else source)

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        source, target = piles_of(move)
        return top_of(_DISCARDS) if source == target else self.top(target)

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        if not is_card(spot):
            return "◄► Pick a card" if self.position.fills() else "Empty pile"
        if move is None:
            return name(spot) + " stays"
        source, target = piles_of(move)
        if source != target:
            return f"{name(spot)} to {target + 1}"
        piles = self.position.piles
        if not all(piles):  # the room is needed for the choice
            return name(spot) + " out"
        higher = [pile[-1] for pile in piles if beats(pile[-1], spot)]
        return f"{name(spot)} out\nunder {name(higher[0])}"

    def excuse(self, spot: "Spot") -> str:
        if spot == self.STOCK:
            return "Fill the gap to deal" if self.position.hand else "No cards left to deal"
        if not is_card(spot):
            return "Pick a card to move here" if self.position.fills() else "No card can move here"
        if not all(self.position.piles):
            return "A lone card does not move"
        if rank(spot) == ACE:
            return "Aces are never discarded"
        return f"No higher {suit_name(suit(spot))} is free"

    def seen(self) -> "tuple[str, list[Card], list[Card]]":
        return "Discarded so far", self.position.discarded, self.position.discarded
