"""How Aces High's solver sees a position, and the steps that change it.

A round is one deal of a card to each pile. A pile is one integer. Bits 0-12 say in which rounds its
cards were dealt onto it, bits 13-18 are 1 + the card that filled it when it was empty, and bit 19
marks its top card as held: not to be discarded before the next deal.
"""

from engine import const
from engine.aces_high import DEAL, PILES, move_of, piles_of
from engine.cards import PACK, RANKS, SUITS, rank, suit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.aces_high import Rules
    from engine.cards import Card
    from engine.position import Move

    Step = int  # a move, or HOLD + a pile

HOLD = const(32)
LAST_ROUND = const(12)

_FILLER_SHIFT = const(13)
_DEALT = const((1 << _FILLER_SHIFT) - 1)
_HELD = const(1 << 19)
_FILLER = const(_HELD - 1 - _DEALT)

_NO_TOP = const(-1)
# By card. The last suit is _NO_TOP's, and no card's.
_SUIT_OF = bytes(map(suit, range(PACK))) + bytes((SUITS,))
_HEIGHT_OF = bytes([(rank(card) - 1) % RANKS for card in range(PACK)])  # aces high


def _filled_by(card: "Card") -> int:
    return (card + 1) << _FILLER_SHIFT


class Steps:
    def __init__(self, start: "Rules") -> None:
        self.deck = start.deck
        self.round = LAST_ROUND - start.hand // PILES
        self.left = start.left()
        self.piles = [0] * PILES
        for index, cards in enumerate(start.piles):
            for card in cards:
                dealt_in, dealt_to = divmod(self.deck.find(bytes((card,))), PILES)
                # A card that came back to its own pile lies where it was dealt, as good as unmoved.
                self.piles[index] |= 1 << dealt_in if dealt_to == index else _filled_by(card)
        self.tops = [self.top(index) for index in range(PILES)]

    def saved(self) -> list[int]:
        return self.piles + self.tops + [self.round, self.left]

    def restore(self, saved: list[int]) -> None:
        self.piles, self.tops = saved[:PILES], saved[PILES : 2 * PILES]
        self.round, self.left = saved[-2], saved[-1]

    def beaten(self) -> int | None:
        """The first pile whose top card can be discarded and is not held."""
        for index in range(PILES):
            card = self.tops[index]
            if card != _NO_TOP and self.piles[index] < _HELD:
                for other in self.tops:
                    if _SUIT_OF[other] == _SUIT_OF[card] and _HEIGHT_OF[other] > _HEIGHT_OF[card]:
                        return index
        return None

    def fills(self) -> "list[Move]":
        moves = []
        for source in range(PILES):
            pile = self.piles[source]
            dealt = pile & _DEALT
            if dealt & (dealt - 1) or (dealt and pile & _FILLER):  # two cards or more
                for target in range(PILES):
                    if not self.piles[target]:
                        moves.append(move_of(source, target))
        return moves

    def has_gap(self) -> bool:
        return _NO_TOP in self.tops

    def apply(self, step: "Step") -> None:
        if step >= HOLD:
            self.piles[step - HOLD] |= _HELD
        elif step == DEAL:
            self.round += 1
            for index in range(PILES):
                self.piles[index] = self.piles[index] & ~_HELD | 1 << self.round
                self.tops[index] = self.deck[self.round * PILES + index]
        else:
            source, target = piles_of(step)
            pile = self.piles[source]
            if source == target:
                self.left -= 1
            else:
                self.tops[target] = self.tops[source]
                self.piles[target] = _filled_by(self.tops[source]) | pile & _HELD
            if pile & _DEALT:
                self.piles[source] = (pile & ~_HELD) ^ 1 << self._last_dealt(pile)
            else:
                self.piles[source] = 0
            self.tops[source] = self.top(source)

    def top(self, index: int) -> "Card":
        pile = self.piles[index]
        if pile & _DEALT:
            return self.deck[self._last_dealt(pile) * PILES + index]
        return ((pile & _FILLER) >> _FILLER_SHIFT) - 1  # _NO_TOP if it has no filler

    def _last_dealt(self, pile: int) -> int:
        dealt_in = self.round
        while not pile >> dealt_in & 1:
            dealt_in -= 1
        return dealt_in
