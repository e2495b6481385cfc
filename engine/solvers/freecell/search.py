"""The tries at winning FreeCell. Each grows a tree of moves, and walks one position about it.

The generators here yield the work that they have done, in about the time that one move takes.
"""

from array import array

from engine import const
from engine.freecell import moved_card, way_of
from engine.solvers.freecell.cards import HASHES, hashed
from engine.solvers.freecell.moves import Survey
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.cards import Card
    from engine.position import Move
    from engine.solvers.freecell.cards import Cards

POSITION_WORK = const(8)  # to survey a position and weigh its moves
_SAFE_MOVE_WORK = const(3)

_MOST_NODES = const(256)  # in a quick try's tree
_MOST_WAITING = const(24)
_QUICK_TRIES = const(250)  # before the exact one, unless one runs out of moves
_SLOTS_A_KEY = const(8)  # the room that an exact try needs for a position

# An offer is a move that waits to be made: (estimate * slots + the node it leaves) * _MOVES + move.
_MOVES = const(1024)


class Seen:
    """A bit for each hash, so it may mistake a new position; or exact, with whole keys."""

    def __init__(self, cards: "Cards", exact: bool) -> None:
        self._cards = cards
        self._hash_bits = bytearray(0 if exact else HASHES // 8)
        self._keys: set[bytes] = set()

    def add(self) -> None:
        """Note the position in hand."""
        key = self._cards.key
        if self._hash_bits:
            self._hash_bits[key // 8] |= 1 << key % 8
        else:
            self._keys.add(bytes(self._cards.under))

    def is_new(self, card: "Card", under: int) -> bool:
        """Whether the position would be, if this card lay on that."""
        cards = self._cards
        if self._hash_bits:
            key = cards.key ^ hashed(card, cards.under[card]) ^ hashed(card, under)
            return not self._hash_bits[key // 8] & 1 << key % 8
        whole = bytearray(cards.under)
        whole[card] = under
        return bytes(whole) not in self._keys


class BestFirst:
    def __init__(self, cards: "Cards", slots: int) -> None:
        self._cards, self._slots = cards, slots
        self._clear_tree()
        self._node = 0  # where the cards are
        self._tries = 0
        self.verdict = UNKNOWN
        self._left_at_start = cards.position.left()
        self._least_cost = 0  # in any try, of a position with fewer cards left than that
        self.path = array("H")  # the moves that lead there

    def _clear_tree(self) -> None:
        """By node, its parent and the move from there. Node 0 is the root, and has neither."""
        # Narrow arrays, as a board's worn heap may have no piece large enough for a full list.
        self._parents = array("H" if self._slots <= _MOST_NODES else "L", [0])
        self._moves = array("H", [0])

    def explore(self) -> "Iterator[int]":
        """Until there is a verdict."""
        yield from self._cards.prepare()
        may_prove = True
        while self.verdict == UNKNOWN:
            ran_out = yield from self._try(False)
            if may_prove and self.verdict == UNKNOWN and (ran_out or self._tries == _QUICK_TRIES):
                may_prove = False
                if (yield from self._try(True)):
                    self.verdict = LOST

    def _try(self, exact: bool) -> "Generator[int, None, bool]":
        """One try, until it wins or has no more room. True if it dropped no move, yet ran out."""
        yield from self._go_to(0)
        self._tries += 1
        self._clear_tree()
        cards, position = self._cards, self._cards.position
        seen = Seen(cards, exact)
        waiting: list[int] = []
        dropped = False
        most = self._slots // _SLOTS_A_KEY if exact else _MOST_NODES
        while True:
            seen.add()
            wanted = position.next_cards()
            if not wanted:
                self.verdict, self.path = WINNABLE, self._moves_to(self._node)
                return False
            for card in wanted:
                if position.is_top(card) and position.is_safe(card):
                    self._take(position.to_home(card))
                    yield _SAFE_MOVE_WORK
                    break
            else:
                # A quick try keeps room to send every card home.
                if len(self._moves) + (0 if exact else position.left()) >= most:
                    return False
                self._branch(Survey(cards, wanted), seen, waiting, exact)
                while len(waiting) > _MOST_WAITING and not exact:
                    waiting.remove(max(waiting))
                    dropped = True
                yield POSITION_WORK * (1 + exact)  # the rules are slower to list their moves
                if not (yield from self._take_best_offer(seen, waiting)):
                    return not dropped

    def _branch(self, survey: Survey, seen: Seen, waiting: list[int], exact: bool) -> None:
        """Offer the moves that lead somewhere new."""
        cards = self._cards
        offers = cards.position.legal_moves() if exact else survey.offers()
        is_best = not self.path or (survey.cost < self._least_cost and offers)
        if is_best and cards.position.left() < self._left_at_start:
            self._least_cost, self.path = survey.cost, self._moves_to(self._node)
        depth = len(cards.position.trail)  # each move costs 1, which favours short lines
        for move in offers:
            card, way = moved_card(move), way_of(move)
            onto = cards.destination(way)
            if seen.is_new(card, onto):
                # From 0 to 41, scrambled from the move and the try; always 0 in the first.
                luck = (move + 9) * (self._tries % 251 - 1) * 73 % 251 // 6
                estimate = survey.estimate(card, way, onto) + depth + luck
                waiting.append((estimate * self._slots + self._node) * _MOVES + move)

    def _take_best_offer(self, seen: Seen, waiting: list[int]) -> "Generator[int, None, bool]":
        """Take the best of the latest offers that still leads somewhere new. False if none does."""
        while waiting:
            latest = waiting[-_MOST_WAITING:]
            offer = waiting.pop(latest.index(min(latest)) - len(latest))
            move = offer % _MOVES
            yield from self._go_to(offer // _MOVES % self._slots)
            yield 1
            if seen.is_new(moved_card(move), self._cards.destination(way_of(move))):
                self._take(move)
                return True
        return False

    def _take(self, move: "Move") -> None:
        self._cards.apply(move)
        self._parents.append(self._node)
        self._moves.append(move)
        self._node = len(self._moves) - 1

    def _go_to(self, node: int) -> "Iterator[int]":
        """Take back moves to the last node that the two paths share, and go on from there."""
        shared, ahead = node, []
        while self._node != shared:
            if self._node > shared:  # a node's number is above its parent's
                self._cards.take_back(self._moves[self._node])
                self._node = self._parents[self._node]
                yield 1
            else:
                ahead.append(self._moves[shared])
                shared = self._parents[shared]
        while ahead:
            self._cards.apply(ahead.pop())
            yield 1
        self._node = node

    def _moves_to(self, node: int) -> "array[Move]":
        backwards = array("H")
        while node:
            backwards.append(self._moves[node])
            node = self._parents[node]
        return array("H", reversed(backwards))
