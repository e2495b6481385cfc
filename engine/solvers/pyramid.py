"""Pyramid's solver: depth first over discards, with the turns between them left implicit.

A position is two masks and a time. The masks hold the pyramid's places and the talon's: the waste,
then the stock, in turning order. The time is pass * 32 + how far the talon has been turned. Turning
only moves time on, so the same cards at a later time are never better off.

Kings go as soon as they show, so those in the stock are left out of the talon altogether.
"""

from engine import const
from engine.position import Position
from engine.pyramid import BONUS, KING, PASSES, Rules, discard
from engine.solvers.pairings import rule_out, ways_by_suits
from engine.solvers.search import LOST, SLICE, UNKNOWN, WINNABLE, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TALON = const(28)  # talon places are numbered on from the pyramid's
_SOON = const(800)  # positions within which a hint may go on improving a line
_SALVAGE = const(400)  # the least that is spent on the score of a lost game


def _uncovered(pyramid: int) -> int:
    """The places that neither of the two beneath covers, worked out a row at a time."""
    pairs = pyramid | pyramid >> 1
    return pyramid & ~(
        pairs >> 1 & 0x1
        | pairs >> 2 & 0x6
        | pairs >> 3 & 0x38
        | pairs >> 4 & 0x3C0
        | pairs >> 5 & 0x7C00
        | pairs >> 6 & 0x1F8000
    )


class Solver(Search):
    GOALS = ("win", "clear")
    HINT_LIMIT = BACK_LIMIT = 10_000
    BOARD_SLOTS = 1024
    PC_SLOTS = 1 << 22
    PC_LIMIT = 1 << 29

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._prepare(limit)
        yield from self._explore(limit, goal, PASSES)
        self.verdict = self.outcome
        if self.verdict == WINNABLE:
            yield from self.replay(self.path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._prepare(self.HINT_LIMIT)
        yield from self._explore(self.HINT_LIMIT, "win", PASSES)
        self.verdict = self.outcome
        while self.outcome == WINNABLE and self.cleared_in > self.time >> 5:
            yield from self._explore(_SOON, "win", self.cleared_in - 1)
        # A finished search for a win has already met every way to clear the pyramid.
        if self.verdict == LOST and not (self.cleared_in and self.pyramid):
            limit = min(self.HINT_LIMIT, max(_SOON, self.nodes + _SALVAGE))
            yield from self._explore(limit, "score", PASSES)
        yield from self.replay(self.path, "win" if self.verdict == WINNABLE else "")

    def reached(self, position: Position, goal: str) -> bool:
        assert isinstance(position, Rules)
        return not position.free if goal == "clear" else position.won()

    def towards(self, position: Position, legal: list[int], wanted: int | None) -> int | None:
        assert isinstance(position, Rules)
        if wanted in legal:
            return wanted
        for move in legal:
            if move >> 4 == KING:
                return move
        if wanted is None:  # only kings are worth turning for
            ahead = position.stock + (position.waste if position.pass_number < PASSES else [])
            if not ahead or max(ahead) >> 2 != KING:
                return None
        return legal[-1] if legal else None

    def _prepare(self, limit: int) -> "Iterator[None]":
        start = self.start()
        assert isinstance(start, Rules)
        yield
        talon = start.waste + [card for card in reversed(start.stock) if card >> 2 != KING]
        self.cards = list(start.pyramid) + talon
        self.talon = (1 << len(talon)) - 1
        self.time = start.pass_number << 5 | len(start.waste)
        self.by_rank = [0] * 13  # the pyramid's places
        self.buried_kings = 0
        for place in range(len(self.cards)):
            rank = self.cards[place] >> 2
            if place >= _TALON:
                self.buried_kings |= (rank == KING) << place - _TALON
            elif rank <= KING:
                self.by_rank[rank] |= 1 << place
        self.pyramid = sum(self.by_rank)
        self.place_of = bytearray(37)  # a single bit's number, by its remainder from 37
        for place in range(_TALON):
            self.place_of[(1 << place) % 37] = place
        self.with_suits = ways_by_suits()
        self.ways = [0] * 6
        yield from rule_out(self.ways, self.with_suits, self.cards)
        # Rows of 64 entries, two numbers each: a well-used heap has no 4 KB in one piece.
        self.seen: list[list[int] | None] = [None] * (self.slots // 64)
        self.epoch = 0  # tells one search's table entries from the last one's
        self.best = 999  # so that the easier game's lines are not kept
        # If the pyramid will not clear even with the talon spread face up, no way is left.
        yield from self._explore(limit // 2, "spread", PASSES)
        if self.outcome == LOST:
            self.ways[0] = 0
        self.path: list[int] = []  # the discards of the best line so far
        self.best = -1
        self.cleared_in = 0  # the pass in which that line clears the pyramid, if it does

    def _explore(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """Search until the goal is met, keeping the best line. The goal "score" is never met."""
        self.outcome = LOST
        ways = [-1] * 6 if goal == "score" else self.ways[:]
        if not all(ways):
            return
        self.epoch += 1
        cards, with_suits, kings = self.cards, self.with_suits, self.by_rank[KING]
        last_slot, epoch = self.slots - 1, self.epoch << 14
        # By depth: the position, its worth, and the discard and ways that led to it.
        pyramids, talons, worths, cleared, path, ways_before = [[0] * 26 for _ in range(6)]
        pyramid, talon, time = self.pyramid, self.talon, self.time
        depth = worth = 0
        steps: list[int] = []  # discards to try: depth << 19 | time << 12 | place << 6 | place
        while True:
            if self.nodes >= limit:
                self.outcome = UNKNOWN
                return
            self.nodes += 1
            if not self.nodes & SLICE:
                yield

            free = _uncovered(pyramid)
            while free & kings:
                king = free & kings
                pyramid ^= king & -king
                worth += 1
                free = _uncovered(pyramid)
            while time & 31:  # back to the top of the waste, past cards gone and kings
                top = 1 << (time & 31) - 1
                if talon & top & ~self.buried_kings:
                    break
                talon &= ~top
                time -= 1
            pyramids[depth], talons[depth], worths[depth] = pyramid, talon, worth
            cleared[depth] = 0 if pyramid else (depth and cleared[depth - 1]) or time >> 5

            met = not pyramid and (not talon or goal in ("clear", "spread"))
            if met or worth + BONUS[cleared[depth]] > self.best:
                self.best = 999 if met else worth + BONUS[cleared[depth]]
                self.path = path[:depth]
                self.cleared_in = cleared[depth]
                if met:
                    self.outcome = WINNABLE
                    return

            # The slot fixes the talon's low ten bits, so an entry need not hold them.
            slot = (talon ^ (pyramid + (talon >> 10) * 40503) % 4194301) & last_slot
            entry = (epoch | talon >> 10) << 7
            row, column = self.seen[slot >> 6], slot & 63
            if not row:
                row = self.seen[slot >> 6] = [0] * 128
            if row[column] != pyramid or not entry <= row[column + 64] <= entry | time:
                row[column] = pyramid
                row[column + 64] = entry | time
                last_pass = 0 if goal == "spread" else clear_by if pyramid else PASSES
                found = self._discards(free, talon, time, last_pass, ways)
                while found:
                    steps.append(depth << 19 | found.pop())

            if not steps:
                return
            step = steps.pop()
            while depth > step >> 19:
                depth -= 1
                ways[path[depth] >> 4] = ways_before[depth]
            pyramid, talon, worth = pyramids[depth], talons[depth], worths[depth] + 2
            time = step >> 12 & 127
            first, second = step >> 6 & 63, step & 63
            if first < _TALON:
                pyramid ^= 1 << first
            else:
                talon ^= 1 << first - _TALON
            if second < _TALON:
                pyramid ^= 1 << second
            else:
                talon ^= 1 << second - _TALON
            if time >> 5 != self.time >> 5:
                talon &= ~self.buried_kings
            move = path[depth] = discard(cards[first], cards[second])
            before = ways_before[depth] = ways[move >> 4]
            if before > 0:
                ways[move >> 4] = before & with_suits[move & 15]
            depth += 1

    def _discards(
        self, free: int, talon: int, time: int, last_pass: int, ways: list[int]
    ) -> list[int]:
        """The discards worth trying, earliest first, as time << 12 | place << 6 | place.

        With no last pass, the talon is spread: any of its cards pairs with the pyramid at no cost.
        """
        cards, by_rank, place_of = self.cards, self.by_rank, self.place_of
        found: list[int] = []
        rest = free
        while rest:
            bit = rest & -rest
            rest ^= bit
            place = place_of[bit % 37]
            partners = rest & by_rank[11 - (cards[place] >> 2)]
            if partners and self._offer(found, time, place, partners, -1, ways):
                return found[-1:]
        if not last_pass:
            for place in range(_TALON, len(cards)):
                partners = free & by_rank[11 - (cards[place] >> 2)]
                if partners and talon >> place - _TALON & 1:
                    free ^= partners  # another card of this rank would do no better
                    if self._offer(found, time & 96, place, partners, -1, ways):
                        return found[-1:]
            return found

        # Each talon card at the first time that it can show: this pass, else the next.
        place = below = -1
        if time & 31:
            place = _TALON + (time & 31) - 2
            while place >= _TALON and not talon >> place - _TALON & 1:
                place -= 1
            below = place if place >= _TALON else -1
        place = _TALON + max((time & 31) - 1, 0)
        rest = talon >> place - _TALON
        pass_time = time & 96
        for _ in range(2):
            wanted = 11 - (cards[below] >> 2) if below > 0 else -1
            while rest:
                if rest & 1:
                    rank = cards[place] >> 2
                    partners = free & by_rank[11 - rank]
                    if partners or rank == wanted:
                        at = pass_time | place - _TALON + 1
                        pair = below if rank == wanted else -1
                        if self._offer(found, at, place, partners, pair, ways):
                            return found
                    below = place
                    wanted = 11 - rank
                rest >>= 1
                place += 1
            pass_time += 32
            if pass_time >> 5 > last_pass:
                break
            rest = talon & ~self.buried_kings & (1 << (time & 31)) - 1
            place, below = _TALON, -1
        return found

    def _offer(
        self, found: list[int], time: int, place: int, partners: int, below: int, ways: list[int]
    ) -> bool:
        """Add a card's discards that leave a way to pair off the rest.

        True if one is in every way left: it must be made, so no later discard can come first.
        """
        cards = self.cards
        while partners or below > 0:
            if partners:
                bit = partners & -partners
                partners ^= bit
                other = self.place_of[bit % 37]
            else:
                other, below = below, -1
            move = discard(cards[place], cards[other])
            before = ways[move >> 4]
            after = before & self.with_suits[move & 15]
            if after:
                found.append(time << 12 | place << 6 | other)
                if after == before:
                    return True
        return False
