"""When play is going nowhere: looks for a way to make progress, and ends a game that has none."""

from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST
from solitaire.controls.plan import Plan
from solitaire.controls.requests import FOLLOW_PLAN, SHOW_TABLE, TURN_STOCK
from solitaire.controls.stall import Stall
from solitaire.controls.thinking import Thinker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search


class Task(Thinker):
    """After a stall, or else after a hint that found nothing."""

    def run(self, solver: "type[Search]") -> "Iterator[None]":
        game, session, wish = self.game, self.session, self.wish
        search = solver(game)
        yield from self.think(search, search.advise(), 0, SEARCH_MS * search.limit, False)
        session.bookmark = None
        if search.verdict == LOST:
            game.proved_dead, self.then = True, SHOW_TABLE
        elif wish.stall:
            words = wish.stall if search.line else "No way on found"
            session.stall = Stall(words, game, search.line, wish.turns)
            self.then = TURN_STOCK if wish.turn_waits else SHOW_TABLE
        else:
            session.plan, self.then = Plan(game.moves, search.line), FOLLOW_PLAN
