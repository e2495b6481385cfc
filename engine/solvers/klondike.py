"""Klondike's solver: many short searches in different orders, then ever fewer moves left out.

Only the last kind of search leaves out no move, so only it can show that a game is lost.
"""

from engine import const
from engine.game import MOST_MOVES
from engine.klondike import REDEAL, STOCK, TURN, WASTE, Rules, card_of
from engine.solvers.klondike_search import DEEPEST, MOST_WAITING, Search
from engine.solvers.search import SLICE
from engine.verdicts import LOST, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FIRST_TRY = const(130)  # positions


class Solver(Search):
    HINT_LIMIT = 630
    BOARD_SLOTS = 128
    PC_LIMIT = 100_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._deepen(limit)
        if self.verdict == WINNABLE:
            yield from self._turn_to(WINNABLE)

    def advise(self) -> "Iterator[None]":
        yield from self._deepen(self.limit)
        self.settled = self.verdict in (WINNABLE, LOST)
        yield from self._turn_to(self.outcome)  # the verdict may be an earlier search's

    def _deepen(self, limit: int) -> "Iterator[None]":
        start = yield from self.played(b"")
        assert isinstance(start, Rules)
        if start.stuck() and not start.won():
            self.verdict = LOST
            return
        yield
        self._number_places(start)
        self.goal = start.left() + 2 * (sum(self.hidden) + len(self.talon))
        del start  # a long game's trail is worth freeing
        self.taken, self.steps = [0] * DEEPEST, bytearray(MOST_WAITING)
        self.wide = self.DRAW > 1
        self.seen = []
        while self.nodes < limit:
            # Rows of 16 entries, made when wanted: a well-used heap has only small pieces free.
            self.seen = [None] * (self.slots // 16)
            # Every second search is twice as long, every fourth four times, and so on.
            share = _FIRST_TRY * (self.epoch + 1 & ~self.epoch)
            yield from self._explore(min(limit, self.nodes + share * (4 if self.complete else 1)))
            if self.outcome == WINNABLE or (self.outcome == LOST and self.complete):
                self.verdict = self.outcome
                break
            if self.outcome == LOST:
                self.complete, self.wide = self.wide, True
        del self.seen, self.piles, self.taken, self.steps  # room for the replay

    def _turn_to(self, verdict: str) -> "Iterator[None]":
        """Put the path through the rules, with the turns that it needs, to make the line."""
        position = yield from self.played(b"")
        assert isinstance(position, Rules)
        line, path = bytearray(), self.path
        while path:
            if not len(line) & SLICE:
                yield
            move = path[0]
            if position.where[card_of(move)] >= STOCK and not position.allows(move):
                move = self._on_the_way(position, path)
            if not position.allows(move) or len(line) > MOST_MOVES:
                break
            position.apply(move)
            line.append(move)
            path = path.replace(bytes((move,)), b"", 1)
        if path or (verdict == WINNABLE and not position.won()):
            raise RuntimeError("the rules reject the solver's line")
        self.line = bytes(line)

    def _on_the_way(self, position: Rules, path: bytes) -> int:
        """A turn; or a later move that the waste can make now, which saves coming round for it."""
        if self.DRAW == 1 and not self.complete:
            for card in position.piles[WASTE][-1:]:
                for move in range(card * 4, card * 4 + 3):
                    at = path.find(bytes((move,)))
                    if at > 0 and position.allows(move) and _is_clear(move, path[:at]):
                        return move
        return TURN if position.piles[STOCK] else REDEAL


def _is_clear(move: int, before: bytes) -> bool:
    """Whether a waste card's move may jump these: none moves a card of its rank or the next."""
    rank = move >> 4
    for other in before:
        if card_of(other) == move >> 2 or (move & 3 and 0 <= (card_of(other) >> 2) - rank < 2):
            return False
    return True
