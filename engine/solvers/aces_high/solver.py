"""Aces High's solver.

It searches depth first, at first taking every discard and choosing only among fills. But a discard
can be worth holding back until the next deal, so it searches again with one hold allowed, then two,
and so on. The game is lost only when a search ends without wanting another hold.
"""

from engine import const
from engine.aces_high import DEAL, PILES, Rules, move_of, piles_of
from engine.cards import PACK, RANKS, SUITS, rank, suit
from engine.solvers.replaying import replay
from engine.solvers.search import SLICE, Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.cards import Card
    from engine.position import Move

    Step = int  # a move, or _HOLD + a pile

_MOST_HOLDS = const(48)  # every card but the aces

_ROW = const(16)  # slots: a well-used heap has only small pieces free
_HALF = const(10)  # of a pile's bits
_EPOCH_BITS = const(6)

_HOLD = const(32)
_LAST_ROUND = const(12)  # a round is one deal of a card to each pile

# A pile is one integer. Bits 0-12 say in which rounds its cards were dealt onto it, bits 13-18 are
# 1 + the card that filled it when it was empty, and bit 19 marks its top card as held: not to be
# discarded before the next deal.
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
    """The position as the search sees it, and the steps that change it."""

    def __init__(self, start: Rules) -> None:
        self._deck = start.deck
        self.round = _LAST_ROUND - start.hand // PILES
        self.left = start.left()
        self.piles = [0] * PILES
        for index, cards in enumerate(start.piles):
            for card in cards:
                dealt_in, dealt_to = divmod(self._deck.find(bytes((card,))), PILES)
                # A card that came back to its own pile lies where it was dealt, as good as unmoved.
                self.piles[index] |= 1 << dealt_in if dealt_to == index else _filled_by(card)
        self._tops = [self._top(index) for index in range(PILES)]

    def saved(self) -> list[int]:
        return self.piles + self._tops + [self.round, self.left]

    def restore(self, saved: list[int]) -> None:
        self.piles, self._tops = saved[:PILES], saved[PILES : 2 * PILES]
        self.round, self.left = saved[-2], saved[-1]

    def beaten(self) -> int | None:
        """The first pile whose top card can be discarded and is not held."""
        for index in range(PILES):
            card = self._tops[index]
            if card != _NO_TOP and self.piles[index] < _HELD:
                for other in self._tops:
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
        return _NO_TOP in self._tops

    def apply(self, step: "Step") -> None:
        if step >= _HOLD:
            self.piles[step - _HOLD] |= _HELD
        elif step == DEAL:
            self.round += 1
            for index in range(PILES):
                self.piles[index] = self.piles[index] & ~_HELD | 1 << self.round
                self._tops[index] = self._deck[self.round * PILES + index]
        else:
            source, target = piles_of(step)
            pile = self.piles[source]
            if source == target:
                self.left -= 1
            else:
                self._tops[target] = self._tops[source]
                self.piles[target] = _filled_by(self._tops[source]) | pile & _HELD
            if pile & _DEALT:
                self.piles[source] = (pile & ~_HELD) ^ 1 << self._last_dealt(pile)
            else:
                self.piles[source] = 0
            self._tops[source] = self._top(source)

    def _top(self, index: int) -> "Card":
        pile = self.piles[index]
        if pile & _DEALT:
            return self._deck[self._last_dealt(pile) * PILES + index]
        return ((pile & _FILLER) >> _FILLER_SHIFT) - 1  # _NO_TOP if it has no filler

    def _last_dealt(self, pile: int) -> int:
        dealt_in = self.round
        while not pile >> dealt_in & 1:
            dealt_in -= 1
        return dealt_in


class Seen:
    """The most holds that were to spare in each position met. A new one takes an old one's slot.

    A slot is three small integers, each a pile above _HALF more bits: the two halves of the fourth
    pile, and the round above the `epoch`, which tells one search's entries from the last one's.
    """

    def __init__(self, slots: int) -> None:
        self._rows = [[0] * (3 * _ROW) for _ in range(slots // _ROW)]
        self._holds = bytearray(slots)
        self.epoch = 0

    def is_new(self, steps: Steps, holds: int) -> bool:
        """Note a position, unless this search has met it with as many holds to spare."""
        piles = steps.piles
        first = piles[0] << _HALF | piles[3] % (1 << _HALF)
        second = piles[1] << _HALF | piles[3] >> _HALF
        third = piles[2] << _HALF | steps.round << _EPOCH_BITS | self.epoch
        # The primes spread the positions evenly.
        slot = (first % 1048573 + second % 999983 * 5 + third % 786433 * 31) % len(self._holds)
        row, at = self._rows[slot // _ROW], slot % _ROW * 3
        met = row[at] == first and row[at + 1] == second and row[at + 2] == third
        if met and self._holds[slot] >= holds:
            return False
        row[at], row[at + 1], row[at + 2] = first, second, third
        self._holds[slot] = holds
        return True


class Solver(Search):
    HINT_LIMIT = 2900
    BOARD_SLOTS = 256
    PC_LIMIT = 100_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._deepen(limit)
        if self.verdict == WINNABLE:
            position = yield from self.played(b"")
            yield from replay(self, position, self._path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._deepen(self.limit)
        self.settled = self.verdict != UNKNOWN
        position = yield from self.played(b"")
        yield from replay(self, position, self._path, "win" if self.verdict == WINNABLE else "")

    def _deepen(self, limit: int) -> "Iterator[None]":
        start = self.game.position_after(self.after)
        assert isinstance(start, Rules)
        yield
        steps = Steps(start)
        seen, opening = Seen(self.slots), steps.saved()
        self.verdict = UNKNOWN
        self._path: list[Move] = []  # the line that ends with the fewest cards so far
        self._fewest = PACK + 1
        for holds in range(_MOST_HOLDS + 1):
            self._wants_holds = False
            seen.epoch += 1
            steps.restore(opening)
            yield from self._explore(steps, seen, limit, holds)
            if self.verdict == WINNABLE or self.nodes >= limit:
                return
            if not self._wants_holds:
                self.verdict = LOST
                return

    def _explore(self, steps: Steps, seen: Seen, limit: int, holds: int) -> "Iterator[None]":
        trail: list[Step] = []  # the steps that lead to the position in hand
        # The steps still to try, each with its depth, the holds left after it, and its position.
        forks: list[tuple[Step, int, int, list[int]]] = []
        while self.nodes < limit:
            self.nodes += 1
            if not self.nodes & SLICE:
                yield
            step, beaten = None, steps.beaten()
            if beaten is not None:
                step = move_of(beaten, beaten)
                if steps.round < _LAST_ROUND:
                    if holds:
                        forks.append((_HOLD + beaten, len(trail), holds - 1, steps.saved()))
                    else:
                        self._wants_holds = True
            elif seen.is_new(steps, holds):
                if steps.has_gap() and (fills := steps.fills()):
                    step = fills.pop()
                    for fill in fills:
                        forks.append((fill, len(trail), holds, steps.saved()))
                elif steps.round < _LAST_ROUND:
                    step = DEAL
                elif steps.left < self._fewest:
                    self._fewest = steps.left
                    self._path = [move for move in trail if move < _HOLD]
                    if steps.left == PILES:
                        self.verdict = WINNABLE
                        return
            if step is None:
                if not forks:
                    return
                step, depth, holds, saved = forks.pop()
                steps.restore(saved)
                del trail[depth:]
            trail.append(step)
            steps.apply(step)
