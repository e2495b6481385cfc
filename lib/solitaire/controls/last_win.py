"""Searches a game's past for the last position that can be proved winnable."""

from engine import const
from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, WINNABLE
from solitaire.controls.plan import Plan
from solitaire.controls.thinking import LASTS, could_win, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.game import Game
    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls

# It shares out its time by these estimates.
_BACK_MS = const(10_600)
_SET_UP_MS = const(250)  # a search, besides its positions
_UNDO_MS = const(25)  # a frame of going back
MOST_FRAMES = const(100)  # a longer game goes back several moves a frame


def last_win(controls: "Controls", solver: "type[Search]") -> "Generator[None, None, Plan]":
    """Every position before a winnable one is winnable too, so halve the game to find the last.

    This position and the opening come first, and get a whole hint's search, so as to agree with
    Hint and with the book. The others share the time that is left.
    """
    game, plan, whole = controls.game, controls.session.plan, solver.HINT_LIMIT
    made = len(game.moves)
    if len(plan.line) > game.most_moves():  # it cannot be played to its end
        plan = Plan()
    total = (_BACK_MS - min(made, MOST_FRAMES) * _UNDO_MS) * whole  # times are in ms * whole
    spent, unproved = 0, made + 1
    queue = [0] if could_win(controls) else []
    if made and not (plan.ahead(game) or game.position.stuck()):
        queue.append(made)
    else:
        unproved = made or 1
    while True:
        proved = followed(game, plan)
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
            yield from think(controls, search, search.prove(limit), spent, total, False)
            spent += search.nodes * SEARCH_MS + (_SET_UP_MS + len(search.line)) * whole
            if search.verdict == WINNABLE and after + len(search.line) <= game.most_moves():
                lasts = 0 if search.score is None else LASTS  # no better score was looked for
                plan = Plan(game.moves[:after], search.line, WINNABLE, search.score, None, lasts)
            elif after or search.verdict == LOST:  # an unsettled opening rules out nothing later
                unproved = after
            del search
            yield  # so that its table can be collected before the next is made


def followed(game: "Game", plan: Plan) -> int:
    """How many of the game's moves lie along a winning plan, or -1 without one."""
    if plan.verdict != WINNABLE:
        return -1
    count, most = 0, min(len(game.moves), len(plan.line))
    while count < most and plan.line[count] == game.moves[count]:
        count += 1
    return count
