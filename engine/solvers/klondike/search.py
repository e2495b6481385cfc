"""One try at winning Klondike: depth first, the likeliest move first, with a stack of its own."""

from engine import const
from engine.columns import pop
from engine.solvers.klondike.moves import COMPLETE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.position import Move
    from engine.solvers.klondike.moves import Moves
    from engine.solvers.search import Search

_DEEPEST = const(120)
_MOST_WAITING = const(240)
_POSITIONS_A_SLICE = const(4)
_UNDOS_A_SLICE = const(8)
_SLOW_POSITION = const(3)  # counts as this many: listing every move is slow once runs are long

_KEY_SIZE = const(4)  # numbers
_ROW = const(16)  # keys. Rows are made when wanted: a well-used heap has only small pieces free.


class Seen:
    """A key has one slot, and pushes out what was there. It is kept whole, so proofs hold."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._rows: list[list[int] | None] = [None] * (slots // _ROW)

    def is_new(self, key: list[int]) -> bool:
        """Note a position, and say whether it is new."""
        mixed = key[0] % 99991 + key[1] % 99989 * 5 + key[2] % 99971 * 31 + key[3] % 99961 * 97
        number, place = divmod(mixed % self._slots, _ROW)
        row, start = self._rows[number], place * _KEY_SIZE
        if row is None:
            row = self._rows[number] = [-1] * (_ROW * _KEY_SIZE)
        if row[start : start + _KEY_SIZE] == key:
            return False
        row[start : start + _KEY_SIZE] = key
        return True


class DepthFirst:
    def __init__(self, moves: "Moves") -> None:
        self._moves, self._cards = moves, moves.cards
        self.tries = 0
        self.least_work = self._cards.work_left()  # in any position of any try; 0 is a win
        self.path = b""  # the moves that lead there

    def explore(self, search: "Search", limit: int) -> "Generator[None, None, bool]":
        """Try until a win, or until `search.nodes` reaches the limit. True if the moves ran out."""
        self.tries += 1
        cards, seen, exact = self._cards, Seen(search.slots), self._moves.breadth == COMPLETE
        cost = _SLOW_POSITION if exact and search.after else 1
        waiting = bytearray()  # each move yet to be tried, then the depth at which to make it
        yield from self._back_to(0)
        while search.nodes < limit and self.least_work:
            search.nodes += cost
            if search.nodes % _POSITIONS_A_SLICE < cost:
                yield
            if seen.is_new(cards.key()) and not self._branch(waiting):
                break
            if not waiting:
                return True
            depth = pop(waiting)
            if depth < len(cards.path):
                yield from self._back_to(depth)
            cards.apply(pop(waiting), exact)
            work = cards.work_left()
            if work < self.least_work:
                self.least_work, self.path = work, bytes(cards.path)
        return False

    def _branch(self, waiting: bytearray) -> bool:
        """Stack this position's moves, the likeliest on top. False if there is no room."""
        offers, depth = self._moves.offers(), len(self._cards.path)
        if depth == _DEEPEST or len(waiting) // 2 + len(offers) > _MOST_WAITING:
            return False
        if self.tries > 1 and len(offers) > 1:
            offers = [(worth + self._luck(move), move) for worth, move in offers]
        offers.sort()
        last = None
        for offer in offers:
            if offer != last:
                _, move = last = offer
                waiting.append(move)
                waiting.append(depth)
        return True

    def _luck(self, move: "Move") -> int:
        """From 0 to 41, scrambled from the move and the try, so that each try has its own order."""
        return (move + 9) * (self.tries % 997) * 73 % 251 // 6

    def _back_to(self, depth: int) -> "Iterator[None]":
        for undone in range(1, len(self._cards.path) - depth + 1):
            self._cards.take_back()
            if not undone % _UNDOS_A_SLICE:
                yield
