"""The search for a win at Pyramid or Relaxed Pyramid.

It searches depth first for an order of discards, and leaves the turns and the kings to be put in
afterwards. Before that it rules out the ways of pairing off that the layout forbids, and tries an
easier game with the talon face up; between them those settle most lost deals.
"""

from engine.cards import KING, rank
from engine.pyramid import PASSES, PLACES, REDEAL, TURN, Rules, bonus_for, discard
from engine.solvers.pyramid.places import PASS, TALON, Places
from engine.solvers.pyramid.search import MOST_PASSES, Explorer
from engine.solvers.replaying import replay
from engine.solvers.search import SLICE, Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Move

# Rules that have been edited beyond this get no search: no verdict, and plain play for a hint.
_SEARCHABLE = PLACES == TALON and PASSES <= MOST_PASSES


class Solver(Search):
    GOALS = ("win", "clear")
    HINT_LIMIT = 2200
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 22
    PC_LIMIT = 1 << 29

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        if not _SEARCHABLE:
            return
        explorer = Explorer(self, Places(self._start()))
        yield
        yield from explorer.prepare(limit)
        yield from explorer.try_both_orders(limit, goal, PASSES)
        self.verdict = explorer.outcome
        if self.verdict == WINNABLE:
            yield from self._replay(explorer.places.discards(explorer.taken), goal)

    def advise(self) -> "Iterator[None]":
        if not _SEARCHABLE:
            yield from self._play_plainly()
            return
        explorer = Explorer(self, Places(self._start()))
        yield
        yield from explorer.prepare(self.limit)
        if self.verdict == UNKNOWN:
            yield from explorer.try_both_orders(self.limit, "win", PASSES)
            self.verdict, self.score = explorer.outcome, None
        if self.verdict != WINNABLE:
            # A finished search for a win has already met every way to clear the pyramid.
            if self.verdict == LOST and not (explorer.cleared_in and explorer.places.pyramid):
                yield from explorer.try_both_orders(self.limit, "score", PASSES)
            yield from self._replay(explorer.places.discards(explorer.taken))
            yield from self._play_plainly()
        elif not explorer.places.relaxed:
            yield from self._win_sooner(explorer)
        elif explorer.cleared_in:  # with no score, one win is as good as another
            yield from self._replay(explorer.places.discards(explorer.taken), "win")
        self.settled = explorer.outcome != UNKNOWN

    def _start(self) -> Rules:
        position = self.game.position_after(self.after)
        assert isinstance(position, Rules)
        return position

    def _win_sooner(self, explorer: Explorer) -> "Iterator[None]":
        """Look for a win that clears in an earlier pass, noting any better line that is no win."""
        places, taken, cleared_in = explorer.places, None, 1
        if self.score is None:  # the win is this search's own
            taken, cleared_in = explorer.taken, explorer.cleared_in
        else:  # an earlier search's, whose score is its bonus
            while cleared_in < PASSES and bonus_for(cleared_in) > self.score:
                cleared_in += 1
        cards = places.full_worth()
        explorer.outcome = WINNABLE
        while explorer.outcome == WINNABLE and places.pyramid and cleared_in > places.time // PASS:
            explorer.best = to_beat = cards + bonus_for(cleared_in)
            yield from explorer.try_both_orders(self.limit, "win", cleared_in - 1)
            if explorer.outcome == WINNABLE:
                taken, cleared_in = explorer.taken, explorer.cleared_in
            elif explorer.best > to_beat:
                self.given_up = explorer.best - cards
        if taken is not None:
            yield from self._replay(places.discards(taken), "win")

    def _replay(self, path: "list[Move]", goal: str = "") -> "Iterator[None]":
        position = yield from self.played(b"")
        assert isinstance(position, Rules)
        yield from replay(self, position, _with_turns(position, path), goal)

    def _play_plainly(self) -> "Iterator[None]":
        """Take the first legal move every time, and keep that line if it scores more."""
        position = self._start()
        line = bytearray()
        useful = 0  # the moves up to the last discard
        while legal := position.legal_moves():
            if not len(line) & SLICE:
                yield
            position.apply(legal[0])
            line.append(legal[0])
            if legal[0] not in (TURN, REDEAL):
                useful = len(line)
        if position.won() or not self.line or (position.score() or 0) > (self.score or 0):
            self.line, self.score = bytes(line[:useful]), position.score()
            if position.won():
                self.verdict = WINNABLE


def _with_turns(position: Rules, path: "list[Move]") -> "Iterator[Move]":
    """A path's discards, with the kings and turns that lead to each, and then the last kings."""
    made = 0
    while legal := position.legal_moves():
        kings = [card for card in position.available() if rank(card) == KING]
        if made < len(path) and path[made] in legal:
            yield path[made]
            made += 1
        elif kings:
            yield discard(kings[0], kings[0])
        elif made < len(path) or _king_to_come(position):
            yield legal[-1]
        else:
            return


def _king_to_come(position: Rules) -> bool:
    to_come = position.stock + (position.waste if position.pass_number < PASSES else [])
    return KING in list(map(rank, to_come))
