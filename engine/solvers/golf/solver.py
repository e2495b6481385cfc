"""The solver of Golf and TriPeaks.

It searches depth first by the rules' own moves, playing the last-dealt card first and turning last.
It leaves a position when the cards still to come cannot serve every rank, or when the same layout
has failed with as large a stock. `Steps` keeps count of both.
"""

from engine import const
from engine.cards import PACK, RANKS, rank
from engine.golf import COLUMNS, DEPTH, GONE, TURN, Rules, TriPeaks
from engine.solvers.replaying import replay
from engine.solvers.search import Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Move, Position

_SLICE = const(10)  # positions between yields: more than in other games, as each is quicker
_ROW = const(16)  # slots: a well-used heap has only small pieces free
_TO_PRIME = const(5)  # less this, each size of table in use is a prime, so that keys spread evenly


class Supply:
    """By rank: the layout's cards that are `wanted`, and the `spare` ones that could take one."""

    def __init__(self, position: Rules) -> None:
        # The ranks make a ring. Where king and ace do not meet, a rank with no cards parts them.
        self.spare = bytearray(RANKS if position.WRAPS else RANKS + 1)
        self.wanted = bytearray(RANKS)
        for card in position.stock + position.waste[-1:]:
            self.spare[rank(card)] += 1
        for place, covers in enumerate(position.covers):
            if covers != GONE:
                self.wanted[rank(position.deck[place])] += 1
                self.spare[rank(position.deck[place])] += 1

    def lacks(self, first: int) -> bool:
        """Whether every other rank, from the first, has too few neighbours left to be played on.

        A card takes only one, so each rank uses up the rank below and then draws on the one above.
        """
        spare, ring = self.spare, len(self.spare)
        below = spare[first - 1]
        for middle in range(first, RANKS, 2):
            short = self.wanted[middle] - below
            below = spare[(middle + 1) % ring]
            if short > 0:
                below -= short
                if below < 0:
                    return True
        return False


class Steps:
    """Makes and unmakes moves, keeping the supply and a table of the layouts that have failed.

    A layout's key is the sum of the weights of the cards that have gone. A slot of the table is two
    numbers: a key, and the size of the stock * RANKS + the rank on the pile when it failed.
    """

    def __init__(self, position: Rules, slots: int) -> None:
        self._position = position
        self.supply = Supply(position)
        self.top = rank(position.waste[-1])
        self._key = 0
        self._slots = slots - _TO_PRIME
        self._failed = [[-1] * (2 * _ROW) for _ in range(slots // _ROW)]
        # A bit for each card. Golf has too many for a small integer, but a digit counts a column.
        self._weights = [
            1 << place if isinstance(position, TriPeaks) else (DEPTH + 1) ** (place % COLUMNS)
            for place in range(len(position.covers))
        ]

    def apply(self, move: "Move") -> None:
        self.supply.spare[self.top] -= 1
        self._position.apply(move)
        self.top = rank(self._position.waste[-1])
        if move != TURN:
            self.supply.wanted[self.top] -= 1
            self._key += self._weights[move]

    def take_back(self, move: "Move") -> None:
        played = self.top
        self._position.take_back(move)
        self.top = rank(self._position.waste[-1])
        self.supply.spare[self.top] += 1
        if move != TURN:
            self.supply.wanted[played] += 1
            self._key -= self._weights[move]
        else:  # the turn is tried last, so everything has failed from here
            row, at = self._slot()
            row[at], row[at + 1] = self._key, len(self._position.stock) * RANKS + self.top

    def worth_trying(self) -> "list[Move]":
        """The legal moves, less any that have failed from this layout with as large a stock."""
        position = self._position
        row, at = self._slot()
        if row[at] == self._key:
            stock, top = divmod(row[at + 1], RANKS)
            if stock >= len(position.stock):
                return [] if top == self.top else position.gains()
        moves = position.gains()
        if position.stock:
            moves.append(TURN)
        return moves

    def _slot(self) -> tuple[list[int], int]:
        slot = self._key % self._slots
        return self._failed[slot // _ROW], slot % _ROW * 2


class Solver(Search):
    HINT_LIMIT = 3800
    USUAL_SHARE = 0.8
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 18
    PC_LIMIT = 1_000_000_000

    _path: "list[Move]"  # the line that leaves the fewest cards so far

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        self._path, self._fewest = [], PACK
        yield from self._explore(limit, True)
        if self.verdict == WINNABLE:
            position = yield from self.played(b"")
            yield from replay(self, position, self._path, goal)

    def advise(self) -> "Iterator[None]":
        self._path, self._fewest = [], PACK
        if self.verdict != LOST:
            self.verdict = UNKNOWN
            yield from self._explore(self.limit, True)
        if self.verdict == LOST:  # what time is left goes on leaving the fewest cards
            yield from self._explore(self.limit, False)
        self.settled = self.verdict == WINNABLE or self.nodes < self.limit
        position = yield from self.played(b"")
        yield from replay(self, position, _played_out(position, self._path))
        if position.won():
            self.verdict = WINNABLE

    def _explore(self, limit: int, must_win: bool) -> "Iterator[None]":
        position = self.game.position_after(self.after)
        assert isinstance(position, Rules)
        if position.won():
            self.verdict = WINNABLE
            return
        yield
        steps = Steps(position, self.slots)
        supply = steps.supply
        trail: list[Move] = []  # the moves that lead to the position in hand
        forks: list[list[Move]] = []  # for each of them, the others still to try
        untried = [] if must_win and (supply.lacks(0) or supply.lacks(1)) else steps.worth_trying()
        while untried or trail:
            if not untried:
                steps.take_back(trail.pop())
                untried = forks.pop()
                continue
            if self.nodes >= limit:
                return
            self.nodes += 1
            if not self.nodes % _SLICE:
                yield
            buried = steps.top
            trail.append(untried.pop(0))
            forks.append(untried)
            steps.apply(trail[-1])
            if position.left() < self._fewest:
                self._fewest, self._path = position.left(), trail[:]
                if position.won():
                    self.verdict = WINNABLE
                    return
            untried = steps.worth_trying()
            # Burying a card can only starve the ranks beside it: the odd ones, or the even.
            if must_win and untried and supply.lacks((buried + 1) % 2):
                untried = []
        self.verdict = LOST


def _played_out(position: "Position", path: "list[Move]") -> "Iterator[Move]":
    """A path that was cut short goes on with the likeliest moves, which may even win."""
    yield from path
    while not position.stuck():
        yield position.legal_moves()[0]
