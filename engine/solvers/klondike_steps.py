"""The moves that Klondike's search tries in a position, and how soon.

Cards of a kind, one rank and colour, fit the same places. A set of kinds is a mask, in which each
kind goes on the one in the next higher bit.
"""

from engine import const
from engine.klondike import FOUNDATIONS, KINGS, WASTE
from engine.solvers.klondike_cards import Steps as Cards

_KINDS = (
    b"\0\16\16\0\17\1\1\17\2\20\20\2\21\3\3\21\4\22\22\4\23\5\5\23\6\24\24\6"
    b"\25\7\7\25\10\26\26\10\27\11\11\27\12\30\30\12\31\13\13\31\14\32\32\14"
)
_ANY_KING = const(1 << 12 | 1 << 26)

# Moves of more worth are tried sooner.
_UNCOVERS = const(80)
_MAKES_ROOM = const(70)
_HOME = const(62)
_HELPS = const(60)
_FREES = const(40)
_IDLE = const(30)


class Steps(Cards):
    wide = False  # whether to play a talon card that no column is waiting for

    def _find(self) -> None:
        """Set `found` to the moves, each as 256 * its worth + the move."""
        self.found: list[int] = []
        self.cards = cards = self._turn_up()
        safe = self._homeward()
        if safe >= 0:
            self.found = [safe]
            return
        self.room = kinds = 0
        for card in self.talon:
            kinds |= 1 << _KINDS[card]
        for pile in self.piles[:FOUNDATIONS]:
            self.room |= 1 << _KINDS[pile[-1]] >> 1 if pile else _ANY_KING
        wanted = self._move_runs(kinds) << 1
        while (wanted & kinds) << 1 & ~wanted:  # a talon card may need another to go on
            wanted |= (wanted & kinds) << 1
        kinds = self.room if self.wide else self.room & wanted
        for card in cards if kinds else ():
            if kinds >> _KINDS[card] & 1:
                worth = _HELPS if wanted >> _KINDS[card] & 1 else _IDLE
                self._offer(card, worth - cards.index(card) // 2)

    def _turn_up(self) -> list[int]:
        """The talon's cards that turning can bring to the top, soonest first."""
        talon, first = self.talon, (self.time or self.DRAW) - 1
        if self.DRAW == 1:
            return talon[first:] + talon[:first]
        return talon[first::3] + talon[-1:] + talon[2::3]

    def _homeward(self) -> int:
        """Offer the moves to the foundations. Return one that can lose nothing, or -1."""
        piles, safe = self.piles, -1
        for suit in range(4):
            rank = len(piles[FOUNDATIONS + suit])
            card = rank * 4 + suit
            if rank == 13:
                continue
            source = self.where[card]
            if source == WASTE:
                if card not in self.cards:
                    continue
                worth = _HOME - self.cards.index(card) // 2
            elif piles[source][-1] == card:
                worth = self.hidden[source]
                worth = _UNCOVERS + worth if 0 < worth == len(piles[source]) - 1 else _HOME + 1
            else:
                continue
            self.found.append(worth << 8 | card * 4)
            # Taking a card from threes changes which others show, so that is never safe.
            if (source != WASTE or self.DRAW == 1) and (
                len(piles[FOUNDATIONS + (suit ^ 1)])
                >= rank - 1
                <= len(piles[FOUNDATIONS + (suit ^ 2)])
                and len(piles[FOUNDATIONS + (suit ^ 3)]) >= rank - 2
            ):
                safe = max(safe, self.found[-1])
        return safe

    def _move_runs(self, kinds: int) -> int:
        """Offer the moves among the columns. Return the kinds that it would help to move."""
        heads = wanted = 0
        for column in range(FOUNDATIONS):
            at = self.hidden[column]
            if at:
                wanted |= self._offer(self.piles[column][at], _UNCOVERS + at)
        if self.complete or (kinds | wanted) & _ANY_KING & ~self.room:
            for column in range(FOUNDATIONS):
                pile = self.piles[column]
                if pile and not self.hidden[column] and pile[0] < 48:
                    heads |= self._offer(pile[0], _MAKES_ROOM)
        return wanted | heads | self._split_runs()

    def _split_runs(self) -> int:
        """Offer to move the part of a run that keeps a card from home; for a proof, any part."""
        wanted = 0
        for suit in range(4):
            pile = self.piles[FOUNDATIONS + suit]
            card = len(pile) * 4 + suit
            if pile and self.complete:
                self._offer(pile[-1], 0)
            if card < 52 and self.where[card] < FOUNDATIONS:
                pile = self.piles[self.where[card]]
                at = pile.index(card) + 1
                if self.hidden[self.where[card]] < at < len(pile):
                    wanted |= self._offer(pile[at], _FREES)
        for column in range(FOUNDATIONS * self.complete):
            for card in self.piles[column][self.hidden[column] + 1 :]:
                self._offer(card, 0)
        return wanted

    def _offer(self, card: int, worth: int) -> int:
        """Offer a card's move to a column, if it has one. Return its kind."""
        kind = _KINDS[card]
        for column in range(FOUNDATIONS) if self.room >> kind & 1 else ():
            pile = self.piles[column]
            if pile and _KINDS[pile[-1]] == kind + 1:
                self.found.append(worth << 8 | card * 4 + 1 + (pile[-1] >> 1 & 1))
                if not self.complete:
                    break
            elif not pile and card >= 48:
                self.found.append(worth << 8 | KINGS + (card & 3) * 8 + column)
                break
        return 1 << kind
