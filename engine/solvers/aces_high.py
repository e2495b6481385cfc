"""Aces High's solver: first take every discard, then hold one back, then two, and so on.

A discard that is not made at once is only worth keeping until the next deal, so each is a single
choice: take it or hold it. The game is lost only when a search ends without wanting another hold.

A pile is one integer. Bits 0-12 say which of the 13 cards dealt onto it are still there, bits 13-18
are 1 + the card that filled it when it was empty, and bit 19 marks its top card as held.
"""

from engine import const
from engine.aces_high import DEAL, Rules, beats
from engine.solvers.replaying import Search
from engine.solvers.search import SLICE
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_DEALT = const(0x1FFF)
_HELD = const(1 << 19)
_HOLD = const(32)  # + pile: a step of the search that is no move
_MOST_HOLDS = const(48)


class Solver(Search):
    HINT_LIMIT = 2900
    BOARD_SLOTS = 256
    PC_LIMIT = 100_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._deepen(limit)
        if self.verdict == WINNABLE:
            yield from self.replay(self.path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._deepen(self.limit)
        self.settled = self.verdict != UNKNOWN
        yield from self.replay(self.path, "win" if self.verdict == WINNABLE else "")

    def _deepen(self, limit: int) -> "Iterator[None]":
        start = self.start()
        assert isinstance(start, Rules)
        yield
        self.deck = deck = start.deck
        self.round = 12 - start.hand // 4
        self.piles = [0] * 4
        for index in range(4):
            for card in start.piles[index]:
                place = deck.find(bytes((card,)))
                # A card that came back to its own pile lies where it was dealt, as good as unmoved.
                self.piles[index] |= 1 << (place >> 2) if place & 3 == index else card + 1 << 13
        yield
        self.highest_bit = bytearray(128)
        for mask in range(2, 128):
            self.highest_bit[mask] = self.highest_bit[mask >> 1] + 1
        yield
        # Rows of 16 entries, three numbers each: a well-used heap has only small pieces free.
        self.seen = [[0] * 48 for _ in range(self.slots // 16)]
        self.spare_holds = bytearray(self.slots)
        self.left = start.left()
        self.path: list[int] = []  # the line that ends with the fewest cards so far
        self.fewest = 99
        for holds in range(_MOST_HOLDS + 1):
            self.wants_holds = False
            yield from self._explore(limit, holds)
            if self.verdict == WINNABLE or self.nodes >= limit:
                return
            if not self.wants_holds:
                self.verdict = LOST
                return

    def _top(self, pile: int, index: int) -> int:
        if pile & _DEALT:
            return self.deck[self._last_dealt(pile) * 4 + index]
        return (pile >> 13 & 63) - 1

    def _last_dealt(self, pile: int) -> int:
        dealt = pile & _DEALT
        return self.highest_bit[dealt] if dealt < 128 else 7 + self.highest_bit[dealt >> 7]

    def _is_new(self, piles: list[int], round_: int, holds: int, epoch: int) -> bool:
        """Note a position, unless this search has met it with as many holds to spare."""
        first = piles[0] << 10 | piles[3] & 1023
        second = piles[1] << 10 | piles[3] >> 10
        third = piles[2] << 10 | round_ << 6 | epoch
        slot = (first % 1048573 + second % 999983 * 5 + third % 786433 * 31) % self.slots
        row, at = self.seen[slot >> 4], (slot & 15) * 3
        met = row[at] == first and row[at + 1] == second and row[at + 2] == third
        if met and self.spare_holds[slot] >= holds:
            return False
        row[at], row[at + 1], row[at + 2], self.spare_holds[slot] = first, second, third, holds
        return True

    def _explore(self, limit: int, holds: int) -> "Iterator[None]":
        self.verdict = UNKNOWN
        epoch = holds + 1
        piles = self.piles[:]
        tops = [self._top(piles[index], index) for index in range(4)]
        round_, left = self.round, self.left
        path = bytearray()
        depth = 0
        # The other choices, each with the position to return to. Few steps offer a choice.
        forks: list[list[int]] = []  # step, depth, round, left, holds, the piles, their tops
        while self.nodes < limit:
            self.nodes += 1
            if not self.nodes & SLICE:
                yield
            step = _first_discard(piles, tops)
            if step >= 0:
                if round_ < 12:
                    if holds:
                        fork = _HOLD + (step & 3)
                        forks.append([fork, depth, round_, left, holds - 1] + piles + tops)
                    else:
                        self.wants_holds = True
            elif self._is_new(piles, round_, holds, epoch):
                if -1 in tops:
                    for fill in _fills(piles):
                        if step >= 0:
                            forks.append([step, depth, round_, left, holds] + piles + tops)
                        step = fill
                if step < 0 and round_ < 12:
                    step = DEAL
                elif step < 0 and left < self.fewest:
                    self.fewest = left
                    self.path = [move for move in path[:depth] if move < _HOLD]
                    if left == 4:
                        self.verdict = WINNABLE
                        return
            if step < 0:
                if not forks:
                    return
                back = forks.pop()
                step, depth, round_, left, holds = back[:5]
                piles, tops = back[5:9], back[9:]

            if depth == len(path):
                path.append(0)
            path[depth] = step
            depth += 1
            if step >= _HOLD:
                piles[step & 3] |= _HELD
            elif step == DEAL:
                round_ += 1
                self._deal(piles, tops, round_)
            else:
                left -= self._take(piles, tops, step >> 2, step & 3)

    def _deal(self, piles: list[int], tops: list[int], round_: int) -> None:
        for index in range(4):
            piles[index] = piles[index] & ~_HELD | 1 << round_
            tops[index] = self.deck[round_ * 4 + index]

    def _take(self, piles: list[int], tops: list[int], source: int, target: int) -> bool:
        """Move a top card. True if it is discarded."""
        pile = piles[source]
        if source != target:
            tops[target] = tops[source]
            piles[target] = tops[source] + 1 << 13 | pile & _HELD
        pile = pile & ~_HELD ^ 1 << self._last_dealt(pile) if pile & _DEALT else 0
        piles[source] = pile
        tops[source] = self._top(pile, source)
        return source == target


def _fills(piles: list[int]) -> list[int]:
    moves = []
    for source in range(4):
        dealt = piles[source] & _DEALT
        if dealt and (dealt & dealt - 1 or piles[source] >> 13 & 63):  # two cards or more
            for target in range(4):
                if not piles[target]:
                    moves.append(source * 4 + target)
    return moves


def _first_discard(piles: list[int], tops: list[int]) -> int:
    """The move for the first card that can be discarded and is not held, or -1."""
    for source in range(4):
        card = tops[source]
        if card > 3 and piles[source] < _HELD:
            for other in tops:
                if not (other ^ card) & 3 and other >= 0 and beats(other, card):
                    return source * 5
    return -1
