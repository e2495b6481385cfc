"""Back to a win: asks the game's solver for the last winning position, and goes back to it."""

from engine import const
from engine.game import MOST_MOVES
from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, WINNABLE
from solitaire.controls.plan import Plan
from solitaire.controls.requests import (
    FOLLOW_PLAN,
    NO_WIN_FOUND,
    NOTHING_TO_TAKE_BACK,
    SHOW_TABLE,
    Request,
)
from solitaire.controls.thinking import LASTS, Thinker
from solitaire.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Game
    from engine.solvers.search import Search

# It shares out its time by these estimates.
_BACK_MS = const(10_600)
_SET_UP_MS = const(250)  # a search, besides its positions

_UNDOS_A_SLICE = const(4)


class Task(Thinker):
    _undone = 0

    def run(self, solver: "type[Search]") -> "Iterator[None]":
        game, session = self.game, self.session
        plan = yield from _last_win(self, solver)
        self.say("Thinking\n100%")
        yield
        if plan.verdict != WINNABLE:
            self.then = NO_WIN_FOUND
            return
        in_hand = game.position.score()
        if in_hand is not None and in_hand > (plan.score or 0):
            plan.given_up = in_hand
        self.say("Going back")
        yield
        kept = _followed(game, plan)
        while count := min(_UNDOS_A_SLICE, len(game.moves) - kept):
            session.undo(count)
            self._undone += count
            yield
        session.plan, self.then = plan, FOLLOW_PLAN if self._undone else NOTHING_TO_TAKE_BACK
        self._tell_how_far()

    def stop(self) -> Request:
        self.session.news.tell("Stopped")
        self._tell_how_far()
        return SHOW_TABLE

    def _tell_how_far(self) -> None:
        if self._undone:
            self.session.news.tell("Went back " + counted(self._undone, "move"))


def _last_win(thinker: Thinker, solver: "type[Search]") -> "Generator[None, None, Plan]":
    """Every position before a winnable one is winnable too, so halve the game to find the last.

    This position and the opening come first, and get a whole hint's search, so as to agree with
    Hint and with the book. The others share the time that is left.
    """
    game, plan, whole = thinker.game, thinker.session.plan, solver.HINT_LIMIT
    made = len(game.moves)
    if plan.length() > MOST_MOVES:  # it cannot be played to its end
        plan = Plan()
    total = _BACK_MS * whole  # times are in ms * whole
    spent, unproved = 0, made + 1
    queue = [0] if thinker.could_win() else []
    if made and not (plan.ahead(game) or game.position.stuck()):
        queue.append(made)
    else:
        unproved = made or 1
    while True:
        proved = _followed(game, plan)
        limit = (total - spent - _SET_UP_MS * whole) // SEARCH_MS
        if not queue and (limit < 20 or unproved - max(proved, 0) < 2):
            return plan
        if queue:
            after, limit = queue.pop(), whole
        else:
            after = (max(proved, 0) + unproved) // 2
            limit = min(whole, max(20, limit // (len(bin(unproved - proved - 1)) - 2)))
        if proved < after < unproved:
            search = solver(game, after)
            yield from thinker.think(search, search.prove(limit), spent, total, False)
            spent += search.nodes * SEARCH_MS + (_SET_UP_MS + len(search.line)) * whole
            if search.verdict == WINNABLE and after + len(search.line) <= MOST_MOVES:
                lasts = 0 if search.score is None else LASTS  # no better score was looked for
                plan = Plan(game.moves, search.line, WINNABLE, search.score, None, lasts, after)
            elif after or search.verdict == LOST:  # an unsettled opening rules out nothing later
                unproved = after
            del search  # its table and the next one's would not both fit


def _followed(game: "Game", plan: Plan) -> int:
    """How many of the game's moves lie along a winning plan, or -1 without one."""
    if plan.verdict != WINNABLE or not plan.has_older_moves(game):
        return -1
    count, most = plan.older, min(len(game.moves), plan.length())
    while count < most and plan.line[count - plan.older] == game.moves[count]:
        count += 1
    return count
