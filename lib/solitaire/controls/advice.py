"""Asks the game's solver: for the next move, or for the way back to a winning position.

The loop advances `run` a slice at a time, and to stop it just drops it. So nothing is changed
until a search has ended.
"""

from engine import const
from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from solitaire.books import BOOK_DEALS, first_in_book
from solitaire.controls.plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.game import Game
    from engine.position import Line
    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls

_LASTS = const(10)  # moves, after which a search that was cut short is worth making again
# Going back shares out its time by these estimates.
_BACK_MS = const(10_600)
_SET_UP_MS = const(250)  # a search, besides its positions
_UNDO_MS = const(25)  # a frame of going back
_MOST_FRAMES = const(100)  # a longer game goes back several moves a frame


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    game, session = controls.game, controls.session
    if not controls.going_back:
        search = begin(solver, game, session.plan, bool(game.moves) or _may_win(controls))
        yield from _think(controls, search, search.advise(), 0, SEARCH_MS * search.limit, True)
        plan = yield from _weigh(search, session.plan)
        del search
        yield
    else:
        plan = yield from _last_win(controls, solver)
    controls.prompt.say("Thinking\n100%", controls.prompt.keys)
    yield
    if controls.going_back:
        if plan.verdict != WINNABLE:
            controls.refuse("No winning position found")
            return
        in_hand = game.position.score()
        if in_hand is not None and in_hand > (plan.score or 0):
            plan.given_up = in_hand
        controls.prompt.say("Going back", controls.prompt.keys)
        yield
        yield from _go_back(controls, plan)
        for _ in controls.piles:  # the table catches up, a pile a frame
            yield
        controls.stop_rewinding()
    session.plan = plan
    controls.point()


def _go_back(controls: "Controls", plan: Plan) -> "Iterator[None]":
    game = controls.game
    stride, kept = len(game.moves) // _MOST_FRAMES, _followed(game, plan)
    while len(game.moves) > kept:
        for _ in range(min(stride, len(game.moves) - kept - 1)):
            game.undo()
        controls.take_back()
        yield


def begin(solver: "type[Search]", game: "Game", plan: Plan, may_win: bool) -> "Search":
    """A hint's search. It is brief if it only renews a plan, or is known to find no win."""
    search = solver(game)
    if plan.ahead(game):
        search.verdict, search.score = plan.verdict, plan.score
    if plan.ahead(game) or not may_win:
        search.limit //= 2
    return search


def better(search: "Search", plan: Plan) -> Plan:
    """As `_weigh`, for a caller that can wait."""
    steps = _weigh(search, plan)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        weighed: Plan = end.value
    return weighed


def _weigh(search: "Search", plan: Plan) -> "Generator[None, None, Plan]":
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
    return Plan(game.moves, line, verdict, score, given_up, 0 if search.settled else _LASTS)


def _worth(search: "Search", line: "Line") -> "Generator[None, None, tuple[bool, int]]":
    """Whether a line wins, then its score or else how few cards it leaves."""
    position = yield from search.played(line)
    score = position.score()
    return position.won(), -position.left() if score is None else score


def _may_win(controls: "Controls") -> bool:
    """False if the book says that a hint finds no win from the opening position."""
    kind, deal = controls.session.player.kind, controls.game.deal
    if not deal or deal > BOOK_DEALS or first_in_book(kind, (deal,)):
        return True
    return not first_in_book(kind, range(1, 99))  # there may be no book


def _last_win(controls: "Controls", solver: "type[Search]") -> "Generator[None, None, Plan]":
    """Every position before a winnable one is winnable too, so halve the game to find the last.

    This position and the opening come first, and get a whole hint's search, so as to agree with
    Hint and with the book. The others share the time that is left.
    """
    game, plan, whole = controls.game, controls.session.plan, solver.HINT_LIMIT
    made = len(game.moves)
    total = (_BACK_MS - min(made, _MOST_FRAMES) * _UNDO_MS) * whole  # times are in ms * whole
    spent, unproved = 0, made + 1
    queue = [0] if _may_win(controls) else []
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
            yield from _think(controls, search, search.prove(limit), spent, total, False)
            spent += search.nodes * SEARCH_MS + (_SET_UP_MS + len(search.line)) * whole
            if search.verdict == WINNABLE:
                lasts = 0 if search.score is None else _LASTS  # no better score was looked for
                plan = Plan(game.moves[:after], search.line, WINNABLE, search.score, None, lasts)
            elif after or search.verdict == LOST:  # an unsettled opening rules out nothing later
                unproved = after
            del search
            yield  # so that its table can be collected before the next is made


def _followed(game: "Game", plan: Plan) -> int:
    """How many of the game's moves lie along a winning plan, or -1 without one."""
    if plan.verdict != WINNABLE:
        return -1
    count, most = 0, min(len(game.moves), len(plan.line))
    while count < most and plan.line[count] == game.moves[count]:
        count += 1
    return count


def _think(
    controls: "Controls",
    search: "Search",
    steps: "Iterator[None]",
    spent: int,
    total: int,
    tells: bool,
) -> "Iterator[None]":
    """Run a search, showing how much of the time has gone, and any verdict if it `tells`."""
    controls.search, shown = search, None
    for _ in steps:
        yield
        percent = min(95, (spent + search.nodes * SEARCH_MS) // (total // 19) * 5)
        verdict = search.verdict if tells else UNKNOWN
        if shown != (percent, verdict):  # drawn in a step of its own
            shown = percent, verdict
            news = "A win " if verdict == WINNABLE else "No win " if verdict == LOST else ""
            controls.prompt.say(f"Thinking\n{news}{percent}%", controls.prompt.keys)
            yield
    controls.search = None
    yield
