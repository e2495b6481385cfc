"""When play is going nowhere: looks for a way to make progress, and ends a game that has none."""

from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, PROGRESS, UNKNOWN
from solitaire.controls.plan import Plan
from solitaire.controls.requests import GIVE_UP, Ask
from solitaire.controls.thinking import think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    """After a stall, or else after a hint that found nothing."""
    game, session, layout = controls.game, controls.session, controls.layout
    search, stall = solver(game), layout.stall(controls.gains)
    yield from think(controls, search, search.advise(), 0, SEARCH_MS * search.limit, False)
    if search.verdict == LOST:
        session.given_up = layout.DEAD_END
        controls.settle()
    elif search.line:
        session.plan = Plan(game.moves, search.line, PROGRESS if stall else UNKNOWN)
        controls.point()
        if stall:
            controls.prompt.keys = stall + "\n☰ Give up"
    else:
        controls.obey(Ask("No way on found. Give up?", GIVE_UP))
