"""Hint: how much the game's solver searches for the next move, and which line is then followed."""

from engine.solvers.search import SEARCH_MS
from engine.verdicts import UNKNOWN
from solitaire.controls.plan import Plan
from solitaire.controls.requests import FOLLOW_PLAN, STALLING
from solitaire.controls.thinking import LASTS, Thinker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Game
    from engine.position import Line
    from engine.solvers.search import Search


class Task(Thinker):
    def run(self, solver: "type[Search]") -> "Iterator[None]":
        game, session = self.game, self.session
        search = begin(solver, game, session.plan, bool(game.moves) or self.could_win())
        yield from self.think(search, search.advise(), 0, SEARCH_MS * search.limit, True)
        plan = yield from weigh(search, session.plan)
        self.say("Thinking\n100%")
        yield
        session.plan, self.then = plan, FOLLOW_PLAN
        _, progress_solver = self.wish.solvers
        if progress_solver and not plan.ahead(game):
            self.wish.task, self.then = STALLING, self.wish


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
