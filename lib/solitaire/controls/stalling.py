"""When play is going nowhere: looks for a way to make progress, and ends a game that has none."""

from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST
from solitaire.controls.plan import Plan
from solitaire.controls.stall import Stall
from solitaire.controls.thinking import think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    """After a stall, or else after a hint that found nothing."""
    game, session, layout = controls.game, controls.session, controls.layout
    search, stall = solver(game), controls.stalled
    yield from think(controls, search, search.advise(), 0, SEARCH_MS * search.limit, False)
    if search.verdict == LOST:
        game.proved_dead = True
        controls.settle()
    elif stall:
        words = stall if search.line else "No way on found"
        session.stall = Stall(words, game, search.line, layout.STOCK_MOVES)
        controls.settle()
    else:
        session.plan = Plan(game.moves, search.line)
        controls.point()
    controls.make_waiting_turn()
