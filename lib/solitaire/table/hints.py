"""Asks the game's solver: for the next move, or for the way back to a winning position."""

from engine.games import GAMES
from engine.solvers.search import LOST, WINNABLE, Search
from solitaire.modules import load
from solitaire.ticks import advance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from solitaire.table.table import Table

_ADVICE = {WINNABLE: "This wins", LOST: "No win remains"}


def hint(table: "Table") -> "Iterator[None]":
    game = table.game
    if not game.plan:
        solver = yield from _solver(table)
        if not solver:
            return
        search = solver(game)
        if not (yield from _think(table, search, search.advise(), search.HINT_LIMIT, 0, 100)):
            return
        game.plan, game.verdict = search.line, search.verdict
    _point(table)


def back_to_a_win(table: "Table") -> "Iterator[None]":
    """Every position before a winnable one is winnable too, so halve the game to find the last."""
    game = table.game
    if game.plan and game.verdict == WINNABLE:
        _point(table)
        return
    solver = yield from _solver(table)
    if not solver:
        return
    proved, line, percent = -1, b"", 0
    unproved = len(game.moves) + 1
    while unproved - proved > 1:
        after = (proved + unproved) // 2 if unproved <= len(game.moves) else len(game.moves)
        # A whole hint's search here, to agree with Hint, and for the deal, to agree with the book.
        limit = solver.BACK_LIMIT if 0 < after < len(game.moves) else solver.HINT_LIMIT
        search = solver(game, after)
        start, percent = percent, percent + (100 - percent) // 5
        if not (yield from _think(table, search, search.prove(limit), limit, start, percent)):
            return
        if search.verdict == WINNABLE:
            proved, line = after, search.line
            while line and line[:1] == game.moves[proved : proved + 1]:  # the player went this way
                proved, line = proved + 1, line[1:]
        else:
            unproved = after
        del search
        yield  # so that its table can be collected before the next is made
    if proved < 0:
        table.refuse("No winning position found")
        return
    if proved < len(game.moves):
        count = len(game.moves) - proved
        game.undo(count)
        table.tell(f"Went back {count} move" + "s" * (count > 1))
        table.app.saver.touch()
        table.settle()
    game.plan, game.verdict = line, WINNABLE
    _point(table)


def _solver(table: "Table") -> "Generator[None, None, type[Search] | None]":
    game, name = table.game, "engine.solvers." + GAMES[table.app.player.kind][0]
    before = game.started, game.aided
    game.started = game.aided = True
    table.app.saver.touch()
    table.cursor.outline()
    table.say("Thinking", "Any button stops")
    yield
    if table.hurry:
        table.preview()
        return None
    try:
        solver: type[Search] = load(name).Solver
    except ImportError as error:
        if name not in str(error):  # there is a solver, and it is broken
            raise
        game.started, game.aided = before
        table.refuse("This game has no hints")
        return None
    return solver


def _think(
    table: "Table", search: Search, steps: "Iterator[None]", limit: int, start: int, end: int
) -> "Generator[None, None, bool]":
    """Run a search, showing a percentage that reaches `end` as it gives up. False if stopped."""
    shown = -1
    yield
    while not table.hurry and advance(steps):
        percent = start + (end - start) * search.nodes // limit & ~1
        if percent != shown:
            shown = percent
            table.message.show(f"Thinking\n{percent}%")
        yield
    if table.hurry:
        table.preview()
    return not table.hurry


def _point(table: "Table") -> None:
    game = table.game
    if game.plan:
        table.offer = [] if table.cursor.find(game.plan[0]) else [game.plan[0]]
    table.preview(_ADVICE.get(game.verdict, "Best guess"))
