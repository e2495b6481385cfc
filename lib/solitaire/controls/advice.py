"""Hint: how much the game's solver searches for the next move, and which line is then followed."""

from engine.solvers.search import SEARCH_MS
from engine.verdicts import UNKNOWN
from solitaire.controls.plan import Plan
from solitaire.controls.thinking import LASTS, could_win, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Game
    from engine.position import Line
    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    game, session = controls.game, controls.session
    search = begin(solver, game, session.plan, bool(game.moves) or could_win(controls))
    yield from think(controls, search, search.advise(), 0, SEARCH_MS * search.limit, True)
    plan = yield from weigh(search, session.plan)
    controls.prompt.say("Thinking\n100%", controls.prompt.keys)
    yield
    session.plan = plan
    if controls.layout.PROGRESS_SOLVER and not plan.ahead(game):
        controls.task = "stalling"  # the loop goes on to that
    else:
        controls.point()


def begin(solver: "type[Search]", game: "Game", plan: Plan, may_win: bool) -> "Search":
    """A hint's search. It is brief if it only renews a plan, or is known to find no win."""
    search = solver(game)
    if plan.ahead(game):
        search.verdict, search.score = plan.verdict, plan.score
    if plan.ahead(game) or not may_win:
        search.limit //= 2
    return search


def weigh(search: "Search", plan: Plan) -> "Generator[None, None, Plan]":
    """The plan after a search: its line, unless the old one still holds and is as good."""
    game, line, verdict, given_up = search.game, search.line, search.verdict, search.given_up
    ahead = plan.ahead(game)
    worth = yield from _worth(search, line)
    if ahead:
        old = yield from _worth(search, ahead)
        if old >= worth:
            line, worth = ahead, old
        if verdict == UNKNOWN:
            verdict = plan.verdict
        given_up = max(given_up or 0, plan.given_up or 0)
    score = None if game.position.score() is None else worth[1]
    if not given_up or given_up <= worth[1]:
        given_up = None
    return Plan(game.moves, line, verdict, score, given_up, 0 if search.settled else LASTS)


def _worth(search: "Search", line: "Line") -> "Generator[None, None, tuple[bool, int]]":
    """Whether a line wins, then its score or else how few cards it leaves."""
    position = yield from search.played(line)
    score = position.score()
    return position.won(), -position.left() if score is None else score
