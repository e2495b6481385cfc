"""How Pyramid's solver sees a position, which steps it may take, and the moves that they mean.

A position is two masks and a time. The masks hold the pyramid's places and the talon's: the waste,
then the stock, in turning order. The time is pass * 32 + how far the talon has been turned. Turning
only moves time on, so the same cards at a later time are never better off.

Kings go as soon as they show, so those in the stock are left out of the talon altogether.
"""

from engine import const
from engine.position import Position
from engine.pyramid import KING, PASSES, ROW, Rules, discard
from engine.solvers.pairings import rule_out, ways_by_suits
from engine.solvers.replaying import Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

TALON = const(28)  # talon places are numbered on from the pyramid's


def uncovered(pyramid: int) -> int:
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


class Steps(Search):
    # Of the position being searched. Few arguments keep each call's frame small, and so quick.
    free: int
    lying: int  # the pyramid's places
    ways_left: list[int]
    found: list[int]
    sorts = False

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

    def _number_places(self, start: Rules) -> "Iterator[None]":
        talon = start.waste + [card for card in reversed(start.stock) if card >> 2 != KING]
        self.relaxed = start.RELAXED
        self.cards = list(start.pyramid) + talon
        self.talon = (1 << len(talon)) - 1
        self.time = start.pass_number << 5 | len(start.waste)
        self.by_rank = [0] * 13  # the pyramid's places
        self.buried_kings = 0
        for place in range(len(self.cards)):
            rank = self.cards[place] >> 2
            if place >= TALON:
                self.buried_kings |= (rank == KING) << place - TALON
            elif rank <= KING:
                self.by_rank[rank] |= 1 << place
        self.pyramid = sum(self.by_rank)
        self.place_of = bytearray(37)  # a single bit's number, by its remainder from 37
        for place in range(TALON):
            self.place_of[(1 << place) % 37] = place
        self.with_suits = ways_by_suits()
        self.ways = [0] * 6
        yield from rule_out(self.ways, self.with_suits, self.cards, self.relaxed)

    def _discards(self, talon: int, time: int, last_pass: int) -> None:
        """Add those worth trying to `found`, as time << 12 | 63 - place << 6 | 63 - place.

        The earliest come first. Of those, the pyramid's pairs lead, from the left; or if `sorts`,
        the waste's card and the lowest rows.

        With no last pass, the talon is spread: any of its cards pairs with the pyramid at no cost.
        """
        if self._pair_free_cards(time) or (not last_pass and self._spread(talon, time & 96)):
            del self.found[:-1]
        elif last_pass:
            self._turn_up(talon, time, last_pass)
            if self.sorts and len(self.found) > 1:
                self.found.sort()

    def _pair_free_cards(self, time: int) -> bool:
        rest = self.free
        while rest:
            place = self.place_of[(rest & -rest) % 37]
            rest &= rest - 1
            partners = self.by_rank[11 - (self.cards[place] >> 2)]
            if self.relaxed and partners << 1 >> place - ROW[place] & 3:  # one may lie behind it
                partners &= rest | uncovered(self.lying ^ 1 << place) & ~self.free
            else:
                partners &= rest
            if partners and self._offer(time, place, partners, -1):
                return True
        return False

    def _spread(self, talon: int, time: int) -> bool:
        cards, by_rank, free = self.cards, self.by_rank, self.free
        for place in range(TALON, len(cards)):
            partners = free & by_rank[11 - (cards[place] >> 2)]
            if partners and talon >> place - TALON & 1:
                free ^= partners  # another card of this rank would do no better
                if self._offer(time, place, partners, -1):
                    return True
        return False

    def _turn_up(self, talon: int, time: int, last_pass: int) -> None:
        """Offer each talon card at the first time that it can show: this pass, else the next."""
        cards, by_rank, free = self.cards, self.by_rank, self.free
        place = below = -1
        if time & 31:
            place = TALON + (time & 31) - 2
            while place >= TALON and not talon >> place - TALON & 1:
                place -= 1
            below = place if place >= TALON else -1
        place = TALON + max((time & 31) - 1, 0)
        rest = talon >> place - TALON
        pass_time = time & 96
        for _ in range(2):
            wanted = 11 - (cards[below] >> 2) if below > 0 else -1
            while rest:
                if rest & 1:
                    rank = cards[place] >> 2
                    partners = free & by_rank[11 - rank]
                    if partners or rank == wanted:
                        at = pass_time | place - TALON + 1
                        pair = below if rank == wanted else -1
                        if self._offer(at, place, partners, pair):
                            return
                    below = place
                    wanted = 11 - rank
                rest >>= 1
                place += 1
            pass_time += 32
            if pass_time >> 5 > last_pass:
                break
            rest = talon & ~self.buried_kings & (1 << (time & 31)) - 1
            place, below = TALON, -1

    def _offer(self, time: int, place: int, partners: int, below: int) -> bool:
        """Add a card's discards that leave a way to pair off the rest.

        True if one is in every way left: it must be made, so no later discard can come first.
        """
        time = time << 12 | place << 6 ^ 4095
        while partners or below > 0:
            if partners:
                other = self.place_of[(partners & -partners) % 37]
                partners &= partners - 1
            else:
                other, below = below, -1
            move = discard(self.cards[place], self.cards[other])
            if self.ways_left[move >> 4] & self.with_suits[move & 15]:
                self.found.append(time - other)
                if not self.ways_left[move >> 4] & ~self.with_suits[move & 15]:
                    return True
        return False
