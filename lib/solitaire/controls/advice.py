"""Hint: asks the game's solver for the next move."""

from engine.solvers.search import SEARCH_MS
from solitaire.controls.planning import begin, weigh
from solitaire.controls.thinking import could_win, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    game, session = controls.game, controls.session
    search = begin(solver, game, session.plan, bool(game.moves) or could_win(controls))
    yield from think(controls, search, search.advise(), 0, SEARCH_MS * search.limit, True)
    plan = yield from weigh(search, session.plan)
    del search
    yield
    controls.prompt.say("Thinking\n100%", controls.prompt.keys)
    yield
    session.plan = plan
    if controls.layout.PROGRESS_SOLVER and not plan.ahead(game):
        controls.task = "stalling"  # the loop goes on to that
    else:
        controls.point()
